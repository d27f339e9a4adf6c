//! Connect6's two kinds of SGF. Little Golem's has a node a turn, as in `W[k11l10]`, and names no game.
//! NCTU's has `GM[511]` and a node a stone, in capitals: `JL` is j12. One reader takes both.

use crate::game::connect6::{Connect6, MoveError, Point};
use crate::game::{Game, Side};
use crate::record::sgf::{self, Dialect, Node, Setup, has_value, property};
use crate::record::{Format, Problem, Record};

const GAME: &str = "511";
/// What Little Golem writes in place of a turn.
const RESIGNATION: &str = "resign";

const DIALECT: Dialect<Connect6> = Dialect {
    rules: None,
    points: |value| points(value).into_iter().collect::<Option<_>>().ok_or(MoveError::Unreadable.to_string()),
    start: read_start,
    moves: read_turn,
};

pub(super) const LITTLE_GOLEM: Format<Connect6> = sgf::format(
    "sgf",
    |text| has_value::<Connect6>(text, is_numbered_stone),
    |scan, _| DIALECT.read(scan),
    |record| {
        Ok(sgf::write(record, &setup(record, |point| point.to_string()), true, |point| point.to_string()))
    },
);

pub(super) const NCTU: Format<Connect6> = sgf::format(
    "nctu",
    |text| has_value::<Connect6>(text, |name, value| (name, value) == ("GM", GAME)),
    |scan, _| DIALECT.read(scan),
    |record| {
        Ok(sgf::write(
            record,
            &(property("GM", GAME) + &setup(record, Point::letters)),
            false,
            Point::letters,
        ))
    },
);

/// Other games' SGF has letters alone.
fn is_numbered_stone(name: &str, value: &str) -> bool {
    matches!(name, "B" | "W" | "AB" | "AW")
        && matches!(value.as_bytes(), [column, row, ..] if column.is_ascii_alphabetic() && row.is_ascii_digit())
}

/// The points of a value in either spelling; none for a part that is no point.
fn points(value: &str) -> Vec<Option<Point>> {
    if !value.contains(|letter: char| letter.is_ascii_digit()) {
        return value.as_bytes().chunks(2).map(Point::of_letters).collect();
    }
    let words = value.as_bytes().chunk_by(|_, next| next.is_ascii_digit());
    words.filter(|word| word != b" ").map(|word| Point::parse(std::str::from_utf8(word).ok()?)).collect()
}

fn read_turn(position: &Connect6, ply: usize, side: Side, value: &str) -> Result<Vec<Point>, Problem> {
    let (mut position, mut turn) = (position.clone(), Vec::new());
    for point in points(value).into_iter().filter(|_| !value.eq_ignore_ascii_case(RESIGNATION)) {
        let point = position
            .check_for(side, point)
            .map_err(|cause| Problem::illegal_move(ply + turn.len() + 1, value, cause))?;
        position = position.play(point);
        turn.push(point);
    }
    Ok(turn)
}

fn read_start(
    root: &Node,
    Setup { stones, side_to_move, first_turn }: Setup<Point>,
) -> Result<Connect6, Problem> {
    for (name, expected) in [("GM", GAME), ("SZ", "19")] {
        if let Some(value) = root.value(name).filter(|&value| value != expected) {
            return Err(Problem::bad_value(name, value, format!("Connect6 has {expected}")));
        }
    }
    match first_turn {
        Some(left @ 1..=2) if !stones.is_empty() => Connect6::new(stones, side_to_move, left as u8),
        _ => Connect6::at_usual_turn(stones, side_to_move),
    }
    .map_err(Problem::bad_position)
}

/// The properties that set up a start other than the empty board.
fn setup(record: &Record<Connect6>, spell: fn(Point) -> String) -> String {
    let start = record.start();
    if *start == Connect6::default() {
        return String::new();
    }
    sgf::setup(
        &start.stones().map(|(point, side)| (spell(point), side)).collect::<Vec<_>>(),
        start.side_to_move(),
    )
}
