//! Connect6's two kinds of SGF. Little Golem's has a node a turn, as in `W[k11l10]`, and names no game.
//! NCTU's has `GM[511]` and a node a stone, in capitals: `JL` is j12. One reader takes both.

use crate::game::NoRules;
use crate::game::connect6::{Connect6, MoveError, Point};
use crate::game::{Game, Side};
use crate::record::sgf::{self, Node, is_sgf, property};
use crate::record::{Collection, Format, Problem, Record};

const GAME: &str = "511";
/// What Little Golem writes in place of a turn.
const RESIGNATION: &str = "resign";

pub(super) const LITTLE_GOLEM: Format<Connect6> = Format {
    name: "sgf",
    recognises: |text| is_sgf::<Connect6>(text) && has_numbered_stone(text),
    read,
    write: |record| {
        Ok(sgf::write(record, &setup(record, |point| point.to_string()), true, |point| point.to_string()))
    },
    doubt: |_| None,
};

pub(super) const NCTU: Format<Connect6> = Format {
    name: "nctu",
    recognises: |text| is_sgf::<Connect6>(text) && text.to_ascii_uppercase().contains(&property("GM", GAME)),
    read,
    write: |record| {
        Ok(sgf::write(
            record,
            &(property("GM", GAME) + &setup(record, Point::letters)),
            false,
            Point::letters,
        ))
    },
    doubt: |_| None,
};

/// Other games' SGF has letters alone.
fn has_numbered_stone(text: &str) -> bool {
    let is_numbered = |rest: &str| matches!(rest.as_bytes(), [column, row, ..] if column.is_ascii_alphabetic() && row.is_ascii_digit());
    text.to_ascii_uppercase().split("B[").skip(1).any(is_numbered)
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

fn read_start(root: &Node) -> Result<Connect6, Problem> {
    for (name, expected) in [("GM", GAME), ("SZ", "19")] {
        if let Some(value) = root.values(name).find(|value| value.trim() != expected) {
            return Err(Problem::bad_value(name, value, format!("Connect6 has {expected}")));
        }
    }
    let (stones, side) = root.setup(|value| {
        points(value).into_iter().collect::<Option<_>>().ok_or(MoveError::Unreadable.to_string())
    })?;
    Connect6::at_usual_turn(stones, side).map_err(Problem::bad_position)
}

fn read(text: &str, _: &NoRules, collection: &mut Collection<Connect6>) {
    sgf::read(text, collection, read_start, read_turn);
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
