//! Entering a move by picking points on the board.

use crate::any::{Move, Position};
use crate::board::Point;
use crate::game::Game;
use crate::workbench::Refusal;

pub struct Cursor {
    pub point: Point,
    /// Whether a click brought it up, in which case it goes once the move is made.
    pub by_mouse: bool,
    picked: Vec<Point>,
    /// The key of the position in which they were picked.
    picked_in: u64,
}

impl Cursor {
    pub fn at(point: Point, by_mouse: bool) -> Cursor {
        Cursor { point, by_mouse, picked: Vec::new(), picked_in: 0 }
    }

    pub fn start(position: &Position) -> Cursor {
        Cursor::at(position.first_point().unwrap_or(Point { column: 0, row: 0 }), false)
    }

    pub fn shift(&mut self, right: i16, down: i16, position: &Position) {
        let grid = position.grid();
        self.point.column = self.point.column.saturating_add_signed(right).min(grid.width - 1);
        self.point.row = self.point.row.saturating_add_signed(down).min(grid.height - 1);
    }

    pub fn picked(&self, position: &Position) -> &[Point] {
        if self.picked_in == position.key() { &self.picked } else { &[] }
    }

    /// The legal moves that the points picked so far can lead to.
    pub fn choices(&self, position: &Position) -> Vec<Move> {
        match self.picked(position) {
            [] => Vec::new(),
            picked => starting_with(position, picked),
        }
    }

    /// Picks the point under the cursor. Returns the move once it is whole.
    ///
    /// Picking the last point again lets go of it, and one that starts another move starts over.
    pub fn pick(&mut self, position: &Position) -> Result<Option<Move>, Refusal> {
        let so_far = self.picked(position).to_vec();
        (self.picked, self.picked_in) = (so_far.clone(), position.key());
        let point = position.picked_at(self.point);
        for attempt in [[&so_far[..], &[point]].concat(), vec![point]] {
            let moves = starting_with(position, &attempt);
            if let Some(&mv) = moves.iter().find(|&&mv| position.picks(mv) == attempt) {
                self.picked.clear();
                return Ok(Some(mv));
            }
            if !moves.is_empty() {
                self.picked = if attempt == so_far { Vec::new() } else { attempt };
                return Ok(None);
            }
        }
        let side = position.mover_name();
        Err(Refusal::because(match so_far.is_empty() {
            true => format!("no move of {side}'s starts there"),
            false => "that is not one of the marked targets".to_owned(),
        }))
    }
}

fn starting_with(position: &Position, points: &[Point]) -> Vec<Move> {
    position.legal_moves().into_iter().filter(|&mv| position.picks(mv).starts_with(points)).collect()
}
