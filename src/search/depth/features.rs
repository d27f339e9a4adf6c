//! What a depth policy knows of a position.

/// A position's move number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveNumber {
    /// The position carries it.
    Known(u32),
    /// It is guessed from the pieces taken.
    Estimated(u32),
}

impl MoveNumber {
    /// The number, known or not.
    pub fn get(self) -> u32 {
        match self {
            MoveNumber::Known(number) | MoveNumber::Estimated(number) => number,
        }
    }
}

/// A position as the depth policies see it, from the side to move.
#[derive(Clone, Debug, PartialEq)]
pub struct Features {
    /// The name of the phase.
    pub phase: &'static str,
    /// The move number.
    pub move_number: MoveNumber,
    /// How many pieces have been taken.
    pub taken: u32,
    /// The number of moves to expect at a node of the tree.
    pub branching: f64,
    /// The named numbers that a fuzzy model may take as inputs.
    pub inputs: Vec<(&'static str, f64)>,
    /// The nodes that were searched to find them.
    pub probe_nodes: u64,
}
