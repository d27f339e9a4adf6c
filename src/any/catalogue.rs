//! A file of any size: its text, and where each game starts in it. A game is read when it is asked for.

use super::{Position, Rules};
use crate::game::Outcome;
use crate::record::scan::{Place, Scan};
use crate::record::{Entry, Problem, ReadError, Record, TERMINATION};
use crate::text::Decoded;

/// The tag that says how hard a puzzle is.
pub(crate) const GRADE_TAG: &str = "grade";
/// Parts the names of a row. No text has it.
const SEPARATOR: char = '\0';

/// What a game is found by.
pub(crate) struct Summary<'a> {
    pub title: &'a str,
    pub players: [&'a str; 2],
    pub grade: &'a str,
    pub result: Option<Outcome>,
}

impl<'a> Summary<'a> {
    pub fn of(record: &'a Record<Position>, title: &'a str) -> Self {
        let tag = |name| record.tag(name).unwrap_or_default();
        // Some formats say how a game ended, and leave the winner to be seen on the board.
        let result = if record.tag(TERMINATION).is_some() { record.outcome() } else { record.result };
        Summary { title, players: record.game().sides.map(tag), grade: tag(GRADE_TAG), result }
    }
}

struct Row {
    place: Place,
    /// Where its names end among those of all rows.
    names_end: u32,
    result: Option<Outcome>,
}

pub(crate) struct Catalogue {
    pub source: Decoded,
    pub format: &'static str,
    rules: Rules,
    /// There is at least one.
    rows: Vec<Row>,
    names: String,
    /// Whether the text has been listed to its end.
    pub is_complete: bool,
    pub has_moves: bool,
    /// The first thing wrong with a listed game.
    pub fault: Option<ReadError>,
    pub skipped: Option<Skipped>,
    pub notices: Vec<String>,
}

/// The items that had no start position to keep, and so are not listed.
pub(crate) struct Skipped {
    pub count: usize,
    pub first: ReadError,
    /// How many games are listed before the first.
    pub after: usize,
}

impl Catalogue {
    /// Lists games for as long as `goes_on`, which is told how many there are so far.
    pub fn list(
        source: Decoded,
        format: Option<&str>,
        rules: &Rules,
        goes_on: &dyn Fn(usize) -> bool,
    ) -> Result<Self, ReadError> {
        Catalogue::survey(source, format, rules, goes_on, &mut |_, _| ())
    }

    /// The same, showing each game to `visit` with its place, which saves reading them all again.
    pub fn survey(
        source: Decoded,
        format: Option<&str>,
        rules: &Rules,
        goes_on: &dyn Fn(usize) -> bool,
        visit: &mut dyn FnMut(usize, &Entry<Position>),
    ) -> Result<Self, ReadError> {
        let (format, doubt) = rules.game().files.choose(source.text(), format)?;
        let mut catalogue = Catalogue {
            source: source.clone(),
            format,
            rules: rules.clone(),
            rows: Vec::new(),
            names: String::new(),
            is_complete: false,
            has_moves: false,
            fault: None,
            skipped: None,
            notices: Vec::new(),
        };
        let mut scan = Scan::new(source.text(), Place::default());
        while !catalogue.is_complete && (catalogue.rows.is_empty() || goes_on(catalogue.len())) {
            let (place, after) = (scan.place(), catalogue.len());
            match rules.game().files.read(format, &mut scan, rules) {
                Some(Ok(entry)) => {
                    visit(after, &entry);
                    catalogue.add(place, entry)
                }
                Some(Err(first)) => {
                    catalogue.skipped.get_or_insert(Skipped { count: 0, first, after }).count += 1
                }
                None => catalogue.is_complete = true,
            }
        }
        if catalogue.rows.is_empty() {
            return Err(catalogue.skipped.map_or(Problem::Empty.at(1), |skipped| skipped.first));
        }
        catalogue.notices = scan.notices.into_iter().chain(doubt).collect();
        Ok(catalogue)
    }

    /// All of a text that is built into the program.
    pub fn of_text(text: &str, rules: &Rules) -> Result<Self, ReadError> {
        Catalogue::list(Decoded::of_text(text), None, rules, &|_| true)
    }

    pub fn records(&self) -> impl Iterator<Item = Record<Position>> {
        (0..self.len()).filter_map(|index| Some(self.entry(index)?.record))
    }

    /// The same text, listed anew.
    pub fn relist(&self, goes_on: &dyn Fn(usize) -> bool) -> Result<Self, ReadError> {
        Catalogue::list(self.source.clone(), Some(self.format), &self.rules, goes_on)
    }

    fn add(&mut self, place: Place, Entry { record, fault, .. }: Entry<Position>) {
        let title = record.title().unwrap_or_default();
        let Summary { title, players: [first, second], grade, result } = Summary::of(&record, &title);
        self.names += [title, first, second, grade].join(&SEPARATOR.to_string()).trim_end_matches(SEPARATOR);
        self.rows.push(Row { place, names_end: self.names.len() as u32, result });
        self.has_moves |= record.size() > 0;
        self.fault = self.fault.take().or(fault);
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn entry(&self, index: usize) -> Option<Entry<Position>> {
        self.rules
            .game()
            .files
            .read(self.format, &mut Scan::new(self.source.text(), self.rows.get(index)?.place), &self.rules)?
            .ok()
    }

    pub fn summary(&self, index: usize) -> Summary<'_> {
        let start = index.checked_sub(1).map_or(0, |before| self.rows[before].names_end);
        let Row { names_end, result, .. } = self.rows[index];
        let mut names = self.names[start as usize..names_end as usize].split(SEPARATOR);
        let [title, first, second, grade] = std::array::from_fn(|_| names.next().unwrap_or_default());
        Summary { title, players: [first, second], grade, result }
    }

    /// The first thing wrong with the file, as far as it is listed.
    pub fn first_fault(&self) -> Option<&ReadError> {
        self.skipped.as_ref().map(|skipped| &skipped.first).or(self.fault.as_ref())
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }
}
