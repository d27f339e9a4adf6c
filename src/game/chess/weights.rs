//! The weights of the evaluation, and their file.

use std::path::Path;

use cozy_chess::Piece;

use crate::text::sealed::{self, Seal, SealError};

/// Declares where each feature's weights begin, and how many it has.
macro_rules! layout {
    ($start:expr;) => { pub const COUNT: usize = $start; };
    ($start:expr; $(#[$doc:meta])* $name:ident: $count:expr, $($rest:tt)*) => {
        $(#[$doc])* pub const $name: usize = $start;
        layout!($name + $count; $($rest)*);
    };
}

layout! { 0;
    /// From the pawn to the queen.
    MATERIAL: 5,
    BISHOP_PAIR: 1,
    /// For each piece, the squares of the queen's side. Those of the king's side mirror them.
    PLACEMENT: Piece::NUM * HALF_BOARD,
    /// From the knight to the queen, one for each degree of it.
    MOBILITY: 4 * MOBILITIES,
    /// One for each degree of the attack on the other king.
    KING_DANGER: DANGERS,
    OPEN_FILE: 1,
    HALF_OPEN_FILE: 1,
    /// For a knight, and for a bishop.
    OUTPOST: 2,
    /// For each pawn of its side on the bishop's colour.
    BAD_BISHOP: 1,
    DOUBLED: 1,
    ISOLATED: 1,
    SUPPORTED: 1,
    PHALANX: 1,
    /// From the second rank to the seventh.
    PASSED: 6,
    /// These four grow with the pawn's rank.
    BLOCKADED: 1,
    FREE_TO_GO: 1,
    OWN_KING_FAR: 1,
    ENEMY_KING_FAR: 1,
    /// One rank before the king, and two.
    SHIELD: 2,
    OPEN_KING_FILE: 1,
    /// Beside the other king, attacked, and defended by it alone.
    WEAK_SQUARE: 1,
    /// From the knight to the queen.
    SAFE_CHECK: 4,
    THREAT_BY_PAWN: 1,
    THREAT_BY_PIECE: 1,
    HANGING: 1,
    TEMPO: 1,
}

pub const MOBILITIES: usize = 9;
pub const DANGERS: usize = 10;
pub const HALF_BOARD: usize = 32;

const SEAL: Seal = Seal { name: "chess weights", magic: *b"PLYSCHSS", version: 1 };
const BYTES: usize = COUNT * 2 * size_of::<i16>();

/// A tapered evaluation: each feature has a weight for the middle game and one for the ending, and the two are
/// mixed by the pieces that are left. The default is the tuned one that comes with plyscope.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tapered {
    /// The ending's weight is in the upper half, so that one addition sums both.
    pub(super) packed: [i64; COUNT],
}

impl Default for Tapered {
    fn default() -> Self {
        Tapered::from_bytes(include_bytes!("chess.weights")).expect("the embedded weights are sound")
    }
}

/// The middle game's part of a sum of packed weights, and the ending's.
#[inline(always)]
pub(super) fn unpacked(sum: i64) -> [i32; 2] {
    [sum as i32, ((sum - i64::from(sum as i32)) >> i32::BITS) as i32]
}

impl Tapered {
    pub(crate) fn new(weights: [[i16; 2]; COUNT]) -> Tapered {
        Tapered { packed: weights.map(|[middle, end]| i64::from(middle) + (i64::from(end) << i32::BITS)) }
    }

    pub(crate) fn weights(&self) -> [[i16; 2]; COUNT] {
        self.packed.map(|pair| unpacked(pair).map(|weight| weight as i16))
    }

    /// The textbook's values of the pieces and nothing else. Tuning starts from it.
    pub fn material() -> Tapered {
        let mut weights = [[0; 2]; COUNT];
        weights[MATERIAL..BISHOP_PAIR].copy_from_slice(&[100, 300, 300, 500, 900].map(|value| [value; 2]));
        Tapered::new(weights)
    }

    /// Reads a file that `plyscope train` wrote.
    pub fn read(path: &Path) -> Result<Tapered, SealError> {
        Tapered::from_bytes(&sealed::read(path, BYTES)?)
    }

    fn from_bytes(bytes: &[u8]) -> Result<Tapered, SealError> {
        let pairs = SEAL.open_sized(bytes, BYTES)?.as_chunks().0.as_chunks::<2>().0;
        Ok(Tapered::new(std::array::from_fn(|index| pairs[index].map(i16::from_le_bytes))))
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let words = self.weights().into_iter().flatten();
        SEAL.close(&[&words.flat_map(i16::to_le_bytes).collect::<Vec<_>>()])
    }
}
