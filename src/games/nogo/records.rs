//! The formats that NoGo is recorded in: Go's SGF, and the Chinese contests'.

use crate::game::nogo::{MoveError, NoGo, Point, Size};
use crate::game::{Game, Notation, Side};
use crate::record::contest::{Style, usual_encoding};
use crate::record::format::starts_with_word;
use crate::record::sgf::{self, Dialect, Node, Setup, has_value, is_sgf, property};
use crate::record::{Format, Problem, Record, Recorded};

/// SGF has no number for NoGo, so we write Go's, and this as the rules.
const GO: &str = "1";
const RULES: &str = "NoGo";
/// Go's size where a file gives none.
const UNSTATED_SIZE: &str = "19";

/// `([NG][black][white][result][date place][event];B[D5]MARK[1];W[E5];…)`. `A1` is at the top left, and there is a column `I`.
const CONTEST: Style<NoGo> = Style {
    game: "[NG]",
    brackets: ['(', ')'],
    point_brackets: ['[', ']'],
    example: "B[D5]",
    read: |position, side, text| {
        let &[column, row] = text.as_bytes() else { return Err(MoveError::OffBoard) };
        position.check_for(side, Point::new(column.wrapping_sub(b'A'), row.wrapping_sub(b'1')))
    },
    write: |point| format!("{}{}", &point.letters()[..1], point.row() + 1),
};

const SGF: Dialect<NoGo> = Dialect {
    rules: Some(RULES),
    points: |value| points(value).ok_or(MoveError::OffBoard.to_string()),
    start: read_start,
    moves: read_move,
};

impl Recorded for NoGo {
    const OWN_FORMATS: &'static [Format<Self>] = &[
        Format {
            encoding: usual_encoding,
            ..Format::new(
                "contest",
                |text| CONTEST.start_of(text).is_some(),
                |scan, _| CONTEST.read(scan).map(Ok),
                |record| CONTEST.write(record),
            )
        },
        sgf::format("sgf", is_sgf::<NoGo>, |scan, _| SGF.read(scan), |record| Ok(write_sgf(record))),
    ];

    /// A smaller board could be another game's.
    fn claims(text: &str) -> bool {
        let is_full_board = |word: &str| {
            NoGo::looks_like_position(word) && word.split('/').count() == usize::from(Size::default().rows())
        };
        let names_rules =
            || has_value::<NoGo>(text, |name, value| name == "RU" && value.eq_ignore_ascii_case(RULES));
        CONTEST.start_of(text).is_some() || names_rules() || starts_with_word(text, is_full_board)
    }
}

/// A point, or a rectangle of them as in `aa:cb`.
fn points(value: &str) -> Option<Vec<Point>> {
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    let (first, last) = (Point::of_letters(first.trim())?, Point::of_letters(last.trim())?);
    let row = |row| (first.column()..=last.column()).map(move |column| Point::new(column, row));
    (first.row()..=last.row()).flat_map(row).collect()
}

fn read_start(root: &Node, setup: Setup<Point>) -> Result<NoGo, Problem> {
    if let Some(game) = root.value("GM").filter(|&game| game != GO) {
        return Err(Problem::bad_value("GM", game, format!("NoGo is recorded as Go, which is {GO}")));
    }
    let size = root.value("SZ").unwrap_or(UNSTATED_SIZE);
    let size = Size::parse(size).map_err(|cause| Problem::bad_value("SZ", size, cause))?;
    NoGo::new(size, setup.stones, setup.side_to_move).map_err(Problem::bad_position)
}

fn read_move(position: &NoGo, ply: usize, side: Side, value: &str) -> Result<Vec<Point>, Problem> {
    // Go programs record a pass for the side that cannot move.
    if matches!(value, "" | "tt" | "pass") && position.outcome().is_some()
        || value.eq_ignore_ascii_case("resign")
    {
        return Ok(Vec::new());
    }
    let point = position.check_for(side, Point::of_letters(value));
    Ok(vec![point.map_err(|cause| Problem::illegal_move(ply + 1, value, cause))?])
}

fn write_sgf(record: &Record<NoGo>) -> String {
    let (start, spell) = (record.start(), |point: Point| point.letters().to_lowercase());
    let size = start.size().text(':');
    let mut root =
        [("GM", GO), ("SZ", &size), ("RU", RULES)].map(|(name, value)| property(name, value)).concat();
    if *start != NoGo::empty_board(start.size()) {
        let stones = start.all_stones().map(|(point, side)| (spell(point), side));
        root += &sgf::setup(&stones.collect::<Vec<_>>(), start.side_to_move());
    }
    sgf::write(record, &root, false, spell)
}
