//! The kinds of ground.

/// What a cell is made of. The order is that of the codes in a map file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Terrain {
    Barrier,
    Plain,
    Sea,
    Forest,
    Mountain,
    Road,
    Fortress,
}

/// How a unit gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gait {
    Air,
    Wheels,
    Foot,
}

impl Gait {
    pub const ALL: [Gait; 3] = [Gait::Air, Gait::Wheels, Gait::Foot];
}

impl Terrain {
    /// Every terrain, at its code.
    pub const ALL: [Terrain; 7] = {
        use Terrain::*;
        [Barrier, Plain, Sea, Forest, Mountain, Road, Fortress]
    };

    /// The cover that it gives to a unit on the ground.
    #[inline(always)]
    pub fn stars(self) -> u8 {
        [0, 1, 0, 3, 4, 0, 4][self as usize]
    }

    /// Its letter in a position's text.
    pub fn letter(self) -> char {
        ['x', 'p', 's', 'f', 'm', 'r', 'c'][self as usize]
    }

    /// The movement that it takes to enter, if that can be done.
    pub(super) fn cost(self, gait: Gait) -> Option<u8> {
        match (self, gait) {
            (Terrain::Barrier, _) => None,
            (_, Gait::Air) => Some(1),
            (Terrain::Sea, _) | (Terrain::Mountain, Gait::Wheels) => None,
            (Terrain::Forest, Gait::Wheels) | (Terrain::Mountain, Gait::Foot) => Some(2),
            _ => Some(1),
        }
    }
}
