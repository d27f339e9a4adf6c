//! Surakarta's moves in SAU: two points, each a column and a row in capitals, from `AA` at the top left.

use crate::any::dialect::{Dialect, leading};
use crate::game::Side;
use crate::game::surakarta::{BLACK, Move, Square, Surakarta};

pub(super) const SAU: Dialect<Surakarta> =
    Dialect { black: BLACK, write: &write, read: &read, irregular: &|_, _| None };

/// Turns ranks into rows, or back. The first mover starts at the top.
fn turned(square: Square, black: Side) -> Square {
    if black == BLACK { square.mirrored() } else { square }
}

fn write(turn: &[Move], black: Side) -> String {
    let points = turn.iter().flat_map(|mv| [mv.from, mv.to]).map(|square| turned(square, black));
    points.flat_map(|point| [point.file(), point.rank()]).map(|index| char::from(b'A' + index)).collect()
}

fn read(position: &Surakarta, text: &str, black: Side) -> Result<Vec<Move>, String> {
    let point = |letters: &[u8]| {
        let [file, row] =
            [letters[0], letters[1]].map(|letter| letter.to_ascii_uppercase().wrapping_sub(b'A'));
        Square::new(file, row).map(|square| turned(square, black))
    };
    let points = Some(leading(text, 4).as_bytes()).filter(|letters| letters.len() == 4);
    let (from, to) = points
        .and_then(|letters| point(&letters[..2]).zip(point(&letters[2..])))
        .ok_or("a move is four letters from A to F")?;
    position.check(Move { from, to }).map(|mv| vec![mv]).map_err(|cause| cause.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Notation;
    use crate::game::surakarta::{Rules, WHITE};

    #[test]
    fn the_first_mover_is_at_the_top() {
        for (black, ours) in [(BLACK, "a5-a4"), (WHITE, "a2-a3")] {
            let start = Surakarta::start(&Rules::default(), black);
            let mv = read(&start, "ABAC", black).unwrap()[0];
            assert_eq!((start.move_text(mv), write(&[mv], black)), (ours.to_owned(), "ABAC".to_owned()));
            assert!(["ABAG", "AB", "ÄÄ", "AEAD"].iter().all(|text| read(&start, text, black).is_err()));
        }
    }
}
