//! The files of any game. Each format reads and writes in its game's own types, and records are converted.

use super::definition::Registered;
use super::{AnyGame, Move, Position, Rules};
use crate::game::{Captures, Game, Notation};
use crate::record::scan::Scan;
use crate::record::{
    self, BEST_MOVES, Entry, Format, ReadError, Record, TagError, Viewpoint, WriteError, Written,
};
use crate::text::{Encoding, Hint};

/// Formats go by their names, which must be among [`Files::formats`].
pub(crate) trait Files: Sync {
    /// In the order in which they are tried: the game's own, then EPD and PGN.
    fn formats(&self) -> Vec<&'static str>;
    /// The format named, or else the one that a text shows, with a notice if that is in doubt.
    fn choose(&self, text: &str, name: Option<&str>) -> Result<(&'static str, Option<String>), ReadError>;
    fn read(
        &'static self,
        format: &str,
        scan: &mut Scan,
        rules: &Rules,
    ) -> Option<Result<Entry<Position>, ReadError>>;
    /// Writes so many records, each of which is asked for twice.
    fn write(
        &self,
        format: &str,
        count: usize,
        record: &dyn Fn(usize) -> Record<Position>,
    ) -> Result<Written, WriteError>;
    /// A text that a format wrote, for a file in some encoding.
    fn declaring(&self, format: &str, text: &str, encoding: Encoding) -> Option<String>;
    fn encoding_hint(&self, start: &str) -> Option<Hint>;
    /// Whether a text is SGF, and not this game's PGN.
    fn is_sgf(&self, text: &str) -> bool;
    fn write_pgn(&self, record: &Record<Position>) -> String;
    fn write_epd(&self, record: &Record<Position>) -> String;
    fn edit_tag(&self, record: &mut Record<Position>, name: &str, value: &str) -> Result<(), TagError>;
}

impl<G: Notation + Captures> Registered<G> {
    fn all_formats(&self) -> impl Iterator<Item = &'static Format<G>> + Clone + use<G> {
        record::with_common_formats(self.parts.formats)
    }

    fn format(&self, name: &str) -> Option<&'static Format<G>> {
        self.all_formats().find(|known| known.name.eq_ignore_ascii_case(name))
    }

    fn typed(&self, record: Record<Position>) -> Record<G> {
        record.map(|start| start.typed::<G>().clone(), &|mv| self.unpack(mv))
    }
}

impl<G: Notation + Captures> Files for Registered<G> {
    fn formats(&self) -> Vec<&'static str> {
        self.all_formats().map(|format| format.name).collect()
    }

    fn choose(&self, text: &str, name: Option<&str>) -> Result<(&'static str, Option<String>), ReadError> {
        record::choose_format(self.all_formats(), text, name).map(|(format, doubt)| (format.name, doubt))
    }

    fn read(
        &'static self,
        format: &str,
        scan: &mut Scan,
        rules: &Rules,
    ) -> Option<Result<Entry<Position>, ReadError>> {
        let erased = |Entry { record, fault, span }: Entry<G>| Entry {
            record: record.map(|start| self.position(start), &|mv| self.pack(mv)),
            fault,
            span,
        };
        Some((self.format(format)?.read)(scan, rules.typed::<G>())?.map(erased))
    }

    fn write(
        &self,
        format: &str,
        count: usize,
        record: &dyn Fn(usize) -> Record<Position>,
    ) -> Result<Written, WriteError> {
        record::write_each(self.all_formats(), format, (0..count).map(|index| self.typed(record(index))))
    }

    fn declaring(&self, format: &str, text: &str, encoding: Encoding) -> Option<String> {
        Some((self.format(format)?.declaring)(text, encoding))
    }

    fn encoding_hint(&self, start: &str) -> Option<Hint> {
        (self.parts.formats.iter().find(|known| (known.recognises)(start))?.encoding)(start)
    }

    fn is_sgf(&self, text: &str) -> bool {
        record::is_sgf::<G>(text)
    }

    fn write_pgn(&self, record: &Record<Position>) -> String {
        record::write_pgn(&self.typed(record.clone()))
    }

    fn write_epd(&self, record: &Record<Position>) -> String {
        record::write_epd(&self.typed(record.clone()))
    }

    fn edit_tag(&self, record: &mut Record<Position>, name: &str, value: &str) -> Result<(), TagError> {
        let mut typed = self.typed(record.clone());
        record::edit_tag(&mut typed, name, value)
            .map(|()| (record.tags, record.result) = (typed.tags, typed.result))
    }
}

/// What a file's format says of its encoding, before its game is known.
pub(crate) fn encoding_hint(games: &[AnyGame], start: &str) -> Option<Hint> {
    games.iter().find_map(|game| game.files.encoding_hint(start))
}

/// The game that a text is plainly of, though it names none.
pub(crate) fn identify(games: &[AnyGame], text: &str) -> Option<AnyGame> {
    games.iter().copied().find(|game| (game.claims)(text))
}

impl Record<Position> {
    pub(crate) fn game(&self) -> AnyGame {
        self.start().game()
    }

    pub(crate) fn to_pgn(&self) -> String {
        self.game().files.write_pgn(self)
    }

    /// `1-0` for a win by White, and so on.
    pub(crate) fn result_text(&self) -> &'static str {
        Viewpoint::of_white(self.start().sides()).result_text(self.outcome())
    }

    /// What a list calls it: its title, or else its first moves, or else its position.
    pub(crate) fn label(&self) -> String {
        const PLIES: usize = 6;
        let moves: Vec<_> =
            self.main_line().into_iter().filter_map(|node| self.move_to(node)).take(PLIES).collect();
        self.title().unwrap_or_else(|| match moves.is_empty() {
            true => self.start().position_text(),
            false => self.start().line_text(&moves).join(" "),
        })
    }

    /// The moves that `bm` calls best in the start position.
    pub(crate) fn best_moves(&self) -> Vec<Move> {
        self.moves_of(BEST_MOVES)
    }

    /// The moves of the start position that an operation lists.
    pub(crate) fn moves_of(&self, operation: &str) -> Vec<Move> {
        let words = self.tag(operation).into_iter().flat_map(str::split_whitespace);
        words.filter_map(|word| self.start().parse_move(word).ok()).collect()
    }

    /// `12.` or `12...`, for the move from `position`, which lies `ply` moves into the record.
    pub(crate) fn number_text(&self, position: &Position, ply: usize) -> String {
        self.numbered(position.move_number(), position.side_to_move(), ply)
    }

    /// A move as people cite it, such as `12... b5-b4`.
    pub(crate) fn cite(&self, position: &Position, ply: usize, mv: Move) -> String {
        format!("{} {}", self.number_text(position, ply), position.move_text(mv))
    }
}
