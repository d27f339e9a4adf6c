//! Numbering the positions of one ending, so that those which a symmetry makes alike share a number.
//!
//! The larger side's pieces are turned into a standard *shape*. The smaller side's are turned with them, and
//! numbered among the points that are left.

use std::sync::OnceLock;

use super::MOST_PIECES;
use crate::game::surakarta::{Bitboard, Square, Symmetry};

const POINTS: usize = (Square::SIDE * Square::SIDE) as usize;
const MOST_OF_A_SIDE: usize = MOST_PIECES as usize - 1;

/// `CHOOSE[n][k]` is the number of ways to choose k of n.
static CHOOSE: [[u32; MOST_OF_A_SIDE + 1]; POINTS + 1] = {
    let (mut table, mut n) = ([[0; MOST_OF_A_SIDE + 1]; POINTS + 1], 0);
    while n <= POINTS {
        table[n][0] = 1;
        let mut k = 1;
        while n > 0 && k <= MOST_OF_A_SIDE {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

/// The place of a set among those of its size that can be made of `among`.
#[inline(always)]
fn rank(set: Bitboard, among: Bitboard) -> usize {
    let mut rank = 0;
    for (count, point) in (1..).zip(set) {
        let before = (among.bits() & (Bitboard::of(point).bits() - 1)).count_ones();
        rank += CHOOSE[before as usize][count];
    }
    rank as usize
}

/// The set of `size` points that has this [`rank`].
#[inline(always)]
fn unrank(mut rank: usize, size: usize, among: Bitboard) -> Bitboard {
    let (mut set, mut before) = (Bitboard::EMPTY, among.len() as usize);
    for count in (1..=size).rev() {
        while CHOOSE[before][count] as usize > rank {
            before -= 1;
        }
        rank -= CHOOSE[before][count] as usize;
        set.toggle(among.select(before as u32));
    }
    set
}

/// How many standard shapes so many pieces have, without finding them. By Burnside's lemma, that is the mean
/// number of sets that a symmetry leaves as they are.
fn count_shapes(size: usize) -> usize {
    let side = usize::from(Square::SIDE);
    // Such a set has some of the points that stay put, and whole cycles of the others.
    let kept = |fixed: usize, cycle: usize| -> usize {
        let sets =
            |cycles: usize| CHOOSE[(POINTS - fixed) / cycle][cycles] * CHOOSE[fixed][size - cycle * cycles];
        (0..=size / cycle).map(sets).sum::<u32>() as usize
    };
    // The identity; quarter turns; the half turn and the upright flips; the diagonal flips.
    (kept(0, 1) + 2 * kept(0, 4) + 3 * kept(0, 2) + 2 * kept(side, 2)) / usize::from(Symmetry::COUNT)
}

/// The standard shapes of so many pieces.
struct Shapes {
    standard: Vec<Bitboard>,
    /// By [`rank`]: the shape, above a byte with a bit for each symmetry that turns the set into it.
    of_set: Vec<u32>,
}

impl Shapes {
    fn of(size: usize) -> &'static Shapes {
        static BY_SIZE: [OnceLock<Shapes>; MOST_OF_A_SIDE + 1] =
            [const { OnceLock::new() }; MOST_OF_A_SIDE + 1];
        BY_SIZE[size].get_or_init(|| Shapes::find(size))
    }

    /// Of the images of a set, the standard one is that of the lowest rank, and so is met first.
    fn find(size: usize) -> Shapes {
        let mut shapes = Shapes { standard: Vec::new(), of_set: vec![0; CHOOSE[POINTS][size] as usize] };
        for first in 0..shapes.of_set.len() {
            if shapes.of_set[first] != 0 {
                continue;
            }
            let standard = unrank(first, size, Bitboard::ALL);
            for image in Symmetry::all().map(|symmetry| symmetry.of(standard)) {
                let back = Symmetry::all().enumerate().filter(|(_, symmetry)| symmetry.of(image) == standard);
                let symmetries: u32 = back.map(|(number, _)| 1 << number).sum();
                shapes.of_set[rank(image, Bitboard::ALL)] =
                    (shapes.standard.len() as u32) << u8::BITS | symmetries;
            }
            shapes.standard.push(standard);
        }
        shapes
    }
}

/// The numbering of the positions in which two sides have so many pieces.
#[derive(Clone, Copy)]
pub struct Layout {
    shapes: &'static Shapes,
    /// Which of the two sides is the larger, and the other's pieces.
    larger: usize,
    fewer: usize,
    per_shape: usize,
}

impl Layout {
    pub fn new(counts: [u32; 2]) -> Layout {
        let larger = usize::from(counts[1] > counts[0]);
        let (more, fewer) = (counts[larger] as usize, counts[1 - larger] as usize);
        Layout { shapes: Shapes::of(more), larger, fewer, per_shape: CHOOSE[POINTS - more][fewer] as usize }
    }

    /// How many indices there are.
    pub fn len(counts: [u32; 2]) -> usize {
        let [more, fewer] = [counts[0].max(counts[1]), counts[0].min(counts[1])].map(|count| count as usize);
        count_shapes(more) * CHOOSE[POINTS - more][fewer] as usize
    }

    #[inline(always)]
    pub fn index(&self, pieces: [Bitboard; 2]) -> usize {
        let found = self.shapes.of_set[rank(pieces[self.larger], Bitboard::ALL)];
        let (shape, mut symmetries) = ((found >> u8::BITS) as usize, found as u8);
        // A shape that is itself symmetric leaves a choice, and the lowest number is taken.
        let mut lowest = usize::MAX;
        while symmetries != 0 {
            let turned = Symmetry::numbered(symmetries.trailing_zeros()).of(pieces[1 - self.larger]);
            lowest = lowest.min(rank(turned, !self.shapes.standard[shape]));
            symmetries &= symmetries - 1;
        }
        shape * self.per_shape + lowest
    }

    /// The pieces at an index. A few indices are those of no position, and give one with a lower index.
    #[inline(always)]
    pub fn pieces(&self, index: usize) -> [Bitboard; 2] {
        let standard = self.shapes.standard[index / self.per_shape];
        let mut pieces = [unrank(index % self.per_shape, self.fewer, !standard); 2];
        pieces[self.larger] = standard;
        pieces
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shapes_are_as_many_as_counted() {
        assert!((1..=5).all(|size| Shapes::of(size).standard.len() == count_shapes(size)));
    }

    #[test]
    fn images_share_an_index_and_no_others_do() {
        for counts in [[1, 1], [1, 2], [2, 2]] {
            let (layout, mut positions) = (Layout::new(counts), 0);
            for index in (0..Layout::len(counts)).filter(|&index| layout.index(layout.pieces(index)) == index)
            {
                let images =
                    Symmetry::all().map(|symmetry| layout.pieces(index).map(|side| symmetry.of(side)));
                let images: std::collections::HashSet<_> = images.collect();
                assert!(images.iter().all(|&image| layout.index(image) == index));
                positions += images.len() as u32;
            }
            let [first, second] = counts.map(|count| count as usize);
            assert_eq!(positions, CHOOSE[POINTS][first] * CHOOSE[POINTS - first][second]);
        }
    }
}
