//! Splitting PGN into tokens.

use super::results::parse_result;
use crate::game::Outcome;
use crate::record::annotation::MARK_SIGNS;

/// Word processors curl quotation marks.
pub const QUOTES: [char; 3] = ['"', '“', '”'];

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    Tag(&'a str, String),
    Comment(&'a str, Delimiter),
    /// A comment that runs into the next game, or to the end.
    Unclosed,
    /// A move number. It carries no information that the position lacks.
    Number,
    /// A move number with no dot, unless the game's moves are numbers.
    Digits(&'a str),
    /// A move, or text that should have been one.
    Word(&'a str),
    Mark(u8),
    Open,
    Close,
    Result(Option<Outcome>),
    /// What is wrong with text that is no token.
    Broken(&'static str),
}

/// How a comment is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Delimiter {
    Braces,
    Semicolon,
}

/// Yields each token with the line on which it starts.
#[derive(Clone)]
pub struct Lexer<'a> {
    rest: &'a str,
    line: usize,
    at_line_start: bool,
}

pub fn is_tag_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
}

/// A value in quotes, on one line.
pub fn quote(value: &str) -> String {
    format!("\"{}\"", value.replace('\\', "\\\\").replace('"', "\\\"").replace(['\n', '\r'], " "))
}

/// The value of the quoted text at the start of `text`, and what follows it.
///
/// People leave inner quotes unescaped, so the closing one is the first that one of `enders` follows; an
/// empty ender stands for the end of the text.
pub fn unquote<'a>(text: &'a str, enders: &[&str]) -> Option<(String, &'a str)> {
    let closers: &[char] = if text.starts_with('"') { &['"'] } else { &QUOTES };
    let mut chars = text.strip_prefix(QUOTES)?.chars();
    let mut value = String::new();
    while let Some(c) = chars.next().filter(|&c| c != '\n') {
        if c == '\\' && chars.as_str().starts_with(['"', '\\']) {
            value.extend(chars.next());
            continue;
        }
        if closers.contains(&c) {
            let after = chars.as_str().trim_start_matches([' ', '\t']);
            let is_ender =
                |ender: &&&str| if ender.is_empty() { after.is_empty() } else { after.starts_with(**ender) };
            if let Some(ender) = enders.iter().find(is_ender) {
                return Some((value, &after[ender.len()..]));
            }
        }
        value.push(c);
    }
    None
}

/// The name and value of the tag at the start of `text`, and what follows it. Programs put any signs in a name.
fn tag_in(text: &str) -> Option<(&str, String, &str)> {
    let (name, value) = text[1..].split_at(text[1..].find(|c| QUOTES.contains(&c) || "[]\n".contains(c))?);
    let (value, after) = unquote(value, &["]"])?;
    Some((name.trim(), value, after))
        .filter(|(name, ..)| name.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, first_line: usize) -> Self {
        Lexer { rest: text, line: first_line, at_line_start: true }
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.at_line_start = taken.ends_with('\n') || self.at_line_start && taken.is_empty();
        taken
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len()))
    }

    fn take_line(&mut self) -> &'a str {
        self.take_while(|c| c != '\n')
    }

    fn skip_blanks(&mut self) {
        self.take_while(char::is_whitespace);
        // PGN's escape, a remark, and the fence of a Markdown block.
        while self.at_line_start && self.rest.starts_with(['%', '#', '`']) {
            self.take_line();
            self.take_while(char::is_whitespace);
        }
    }

    fn tag(&mut self) -> Token<'a> {
        match tag_in(self.rest) {
            Some((name, value, after)) => {
                self.take(self.rest.len() - after.len());
                Token::Tag(name, value)
            }
            None => {
                self.take_line();
                Token::Broken("a tag is written [Name \"value\"], on one line")
            }
        }
    }

    /// A comment may hold a `{`, but not after a line of tags: that is the next game, and its comment.
    fn comment(&mut self) -> Token<'a> {
        let mut end = 0;
        loop {
            let start = end + 1;
            end = self.rest[start..].find(['{', '}']).map_or(self.rest.len(), |at| start + at);
            if self.rest[end..].starts_with('}') {
                return Token::Comment(&self.take(end + 1)[1..end], Delimiter::Braces);
            }
            let mut line_starts = self.rest[start..end].match_indices("\n[").map(|(at, _)| start + at + 1);
            let next_game = line_starts.find(|&at| tag_in(&self.rest[at..]).is_some());
            if let Some(end) = next_game.or((end == self.rest.len()).then_some(end)) {
                self.take(end);
                return Token::Unclosed;
            }
        }
    }

    fn word(&mut self) -> Token<'a> {
        let is_dot = |c| matches!(c, '.' | '…');
        let after_digits = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        if after_digits.starts_with(is_dot) {
            self.take(self.rest.len() - after_digits.trim_start_matches(is_dot).len());
            return Token::Number;
        }
        let word = self.take_while(|c| !c.is_whitespace() && !"{}();[$!?".contains(c));
        match parse_result(word) {
            Some(result) => Token::Result(result),
            None if word.bytes().all(|byte| byte.is_ascii_digit()) => Token::Digits(word),
            None => Token::Word(word.trim_end_matches(',')),
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = (usize, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        self.skip_blanks();
        let line = self.line;
        let token = match self.rest.chars().next()? {
            '[' => self.tag(),
            '{' => self.comment(),
            ';' => Token::Comment(&self.take_line()[1..], Delimiter::Semicolon),
            '(' | ')' | '}' => match self.take(1) {
                "(" => Token::Open,
                ")" => Token::Close,
                _ => Token::Broken("this } closes no comment"),
            },
            '$' => {
                self.take(1);
                self.take_while(|c| c.is_ascii_digit())
                    .parse()
                    .map_or(Token::Broken("a mark is $0 to $255"), Token::Mark)
            }
            '!' | '?' => {
                let sign = self.take_while(|c| matches!(c, '!' | '?'));
                let mark = MARK_SIGNS.iter().position(|known| *known == sign);
                mark.map_or(Token::Broken("a mark is one of ! ? !! ?? !? ?!"), |index| {
                    Token::Mark(index as u8 + 1)
                })
            }
            _ => self.word(),
        };
        Some((line, token))
    }
}

/// A text's tokens with one in hand, and the byte offsets at which they lie.
#[derive(Clone)]
pub struct Tokens<'a> {
    lexer: Lexer<'a>,
    length: usize,
    next: Option<(usize, Token<'a>)>,
    pub next_start: usize,
    pub last_end: usize,
}

impl<'a> Tokens<'a> {
    /// Starts at a byte offset, which lies on `first_line`.
    pub fn new(text: &'a str, offset: usize, first_line: usize) -> Self {
        let at_line_start = offset == 0 || text[..offset].ends_with('\n');
        let lexer = Lexer { at_line_start, ..Lexer::new(&text[offset..], first_line) };
        let mut tokens = Tokens { lexer, length: text.len(), next: None, next_start: 0, last_end: 0 };
        tokens.advance();
        tokens
    }

    fn advance(&mut self) -> Option<(usize, Token<'a>)> {
        self.last_end = self.length - self.lexer.rest.len();
        self.lexer.skip_blanks();
        self.next_start = self.length - self.lexer.rest.len();
        std::mem::replace(&mut self.next, self.lexer.next())
    }

    /// The line of the token in hand.
    pub fn next_line(&self) -> usize {
        self.next.as_ref().map_or(self.lexer.line, |(line, _)| *line)
    }

    pub fn is_empty(&self) -> bool {
        self.next.is_none()
    }

    pub fn next_if(&mut self, is_wanted: impl Fn(&Token) -> bool) -> Option<(usize, Token<'a>)> {
        self.next.as_ref().filter(|(_, token)| is_wanted(token))?;
        self.advance()
    }
}
