//! A reader's place in a text. Each format reads one game at a time from there.

/// Further notices would only bury the first.
const MOST_NOTICES: usize = 20;

/// Where reading an item starts. It is small, since a catalogue has one for every game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    offset: u32,
    lines_before: u32,
}

#[derive(Clone)]
pub(crate) struct Scan<'a> {
    pub text: &'a str,
    pub offset: usize,
    /// Counted from 1.
    pub line: usize,
    /// The choices made so far, which the user should hear of.
    pub notices: Vec<String>,
}

impl<'a> Scan<'a> {
    pub fn new(text: &'a str, place: Place) -> Self {
        Scan {
            text,
            offset: place.offset as usize,
            line: 1 + place.lines_before as usize,
            notices: Vec::new(),
        }
    }

    pub fn place(&self) -> Place {
        Place { offset: self.offset as u32, lines_before: self.line as u32 - 1 }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    pub fn take(&mut self, bytes: usize) -> &'a str {
        let taken = &self.rest()[..bytes];
        self.offset += bytes;
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }

    pub fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest().find(|letter| !belongs(letter)).unwrap_or(self.rest().len()))
    }

    /// The next line that is not blank, trimmed and with its number, if it is wanted.
    pub fn line_if(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<(usize, &'a str)> {
        self.take_while(char::is_whitespace);
        let line = self.rest().lines().next().filter(|line| is_wanted(line.trim_end()))?;
        Some((self.line, self.take(line.len()).trim_end()))
    }

    /// At the start of the text, takes the lines before the first that `starts_content`.
    pub fn take_title(&mut self, starts_content: impl Fn(&str) -> bool) -> &'a str {
        let title = self
            .text
            .split_inclusive('\n')
            .take_while(|line| self.offset == 0 && !starts_content(line.trim()));
        self.take(title.map(str::len).sum())
    }

    pub fn note(&mut self, line: usize, notice: &str) {
        match self.notices.len() {
            ..MOST_NOTICES => self.notices.push(format!("line {line}: {notice}")),
            MOST_NOTICES => {
                self.notices.push(format!("from line {line} on there are further notices, not shown"))
            }
            _ => {}
        }
    }
}
