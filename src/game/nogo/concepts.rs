//! The ontology: what there is to say about a move, in small whole numbers. docs/nogo.md explains each.

use super::{NoGo, Point, Points};
use crate::game::{Game, Side};

/// The phase counts the filled share of the board in so many parts.
const PHASE_PARTS: u32 = 10;

/// Each concept's name and greatest value.
pub const CONCEPTS: [(&str, u8); 7] = [
    ("denied", 4),
    ("spent", 3),
    ("mouths", 2),
    ("spoiled", 2),
    ("liberties", 6),
    ("joins", 3),
    ("phase", 8),
];

/// The pattern of an eye to be: an empty point with one empty neighbour, and else only a side's stones or the edge.
#[inline(always)]
pub(super) fn mouths(position: &NoGo, side: Side) -> Points {
    let empty = position.empty();
    (empty & empty.around()) - empty.twice_around() - position.stones(!side).around()
}

/// The values of [`CONCEPTS`] for a legal move.
#[inline(always)]
pub fn concepts(before: &NoGo, point: Point) -> [u8; CONCEPTS.len()] {
    let (side, after, stone) = (before.side_to_move(), before.play(point), Points::from(point));
    let values = [
        (before.playable(!side) - after.playable(!side)).len(),
        (before.playable(side) - after.playable(side) - stone).len(),
        (mouths(&after, side) - mouths(before, side)).len(),
        (mouths(before, !side) - mouths(&after, !side)).len(),
        after.liberties(point, after.stones(side)).len(),
        (stone.around() & before.stones(side)).len(),
        PHASE_PARTS * before.placed() / before.size().area(),
    ];
    std::array::from_fn(|index| values[index].min(CONCEPTS[index].1.into()) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Notation;

    #[test]
    fn each_concept_counts_what_its_name_says() {
        let position = NoGo::parse_position("1b3/5/5/5/3w1 b", &Default::default()).unwrap();
        let of = |text| concepts(&position, position.parse_move(text).unwrap());
        // An eye in the corner; a mouth on the edge; a stone in White's mouth, whose last liberty White cannot take.
        assert_eq!(of("a4"), [2, 0, 0, 0, 3, 0, 0]);
        assert_eq!(of("d5"), [1, 0, 2, 0, 3, 0, 0]);
        assert_eq!(of("e1"), [2, 0, 0, 1, 1, 0, 0]);
        assert_eq!(of("b4")[4..], [5, 1, 0]);
    }
}
