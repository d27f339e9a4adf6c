//! One key for all the mirror images of a board of stones.

use super::Side;
use super::hashing::random;

/// Of any board that is mirrored here.
const LONGEST_SIDE: usize = 19;

static KEYS: [[[u64; LONGEST_SIDE]; LONGEST_SIDE]; 2] = {
    let (mut keys, mut place) = ([[[0; LONGEST_SIDE]; LONGEST_SIDE]; 2], 0);
    while place < 2 * LONGEST_SIDE * LONGEST_SIDE {
        keys[place % 2][place / 2 % LONGEST_SIDE][place / 2 / LONGEST_SIDE] = random(place as u64);
        place += 1;
    }
    keys
};

/// The ways in which a game's board can be turned with no change to the game.
#[derive(Clone, Copy)]
pub enum Mirrors {
    /// Only from side to side, as where pieces fall.
    Upright,
    /// All that its shape has.
    All,
}

pub struct Likeness {
    /// The least of any image.
    pub key: u64,
    /// The other images that are the same as the board itself.
    pub symmetries: usize,
}

impl Mirrors {
    /// The least key of any image of some stones, each with its column and row.
    pub fn least_key(self, size: (u8, u8), stones: impl Iterator<Item = ((u8, u8), Side)>) -> u64 {
        self.likeness(size, stones).key
    }

    pub fn likeness(
        self,
        (columns, rows): (u8, u8),
        stones: impl Iterator<Item = ((u8, u8), Side)>,
    ) -> Likeness {
        let mut images = [0; 8];
        for ((column, row), side) in stones {
            let [x, y, far_x, far_y] = [column, row, columns - 1 - column, rows - 1 - row].map(usize::from);
            let places = [
                (x, y),
                (far_x, y),
                (x, far_y),
                (far_x, far_y),
                (y, x),
                (y, far_x),
                (far_y, x),
                (far_y, far_x),
            ];
            images.iter_mut().zip(places).for_each(|(image, (x, y))| *image ^= KEYS[side.index()][x][y]);
        }
        let count = match self {
            Mirrors::Upright => 2,
            Mirrors::All if columns == rows => 8,
            Mirrors::All => 4,
        };
        Likeness {
            key: images.into_iter().take(count).fold(u64::MAX, u64::min),
            symmetries: images[1..count].iter().filter(|&&image| image == images[0]).count(),
        }
    }
}
