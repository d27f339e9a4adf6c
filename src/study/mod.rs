//! What an engine can tell a player: how good each move of a game was, and which positions make puzzles.

mod annotate;
mod calibration;
mod chance;
mod course;
mod critic;
mod exercises;
mod explorer;
mod flattery;
mod puzzles;
mod reason;
mod review;

pub use calibration::{Calibration, Observation};
pub use chance::{Chance, Verdict, Yardstick};
pub use course::Course;
pub use critic::{Appraisal, Comparison, Critic};
pub use exercises::{Exercises, Miss, Order, Topic};
pub use explorer::{Index, Sighting, Survey, Tally};
pub use flattery::deflate;
pub use puzzles::{Grade, Puzzle, SOLUTION_PLIES, SOLUTION_TAG, puzzles_in};
pub use reason::Reason;
pub use review::{Finding, Judgement, Lesson, Review};
