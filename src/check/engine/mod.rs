//! Questioning an engine as it runs.

mod conduct;
mod examiner;
mod mates;
mod movegen;
mod samples;
mod symmetry;

use std::time::Duration;

use super::Verdict;
use crate::any::{GameSettings, Position};
use crate::engine::{Engine, Fault, Traffic};
use crate::game::History;
use examiner::Examiner;
pub use movegen::compare_perft;
use samples::Samples;

type Test = fn(&mut Examiner, &Samples) -> Result<(), Fault>;

/// The move generator is early, since a fault there explains many others.
const TESTS: [Test; 6] = [
    movegen::test,
    conduct::moves_and_lines,
    symmetry::test,
    mates::test,
    conduct::time_limits,
    conduct::interruptions,
];

/// `engine` is an outside one. It is asked about `given` too. It is an error only if it cannot be started.
pub fn question(
    engine: &Engine,
    settings: &GameSettings,
    given: &History<Position>,
    time: Duration,
    log: Traffic,
) -> Result<Verdict, Fault> {
    let mut examiner = Examiner::new(engine, settings, log, time / TESTS.len() as u32);
    match examiner.new_game() {
        Err(fault @ Fault::CannotStart { .. }) => return Err(fault),
        Err(fault) => examiner.blame(&fault),
        Ok(()) => {
            let samples = Samples::draw(settings, given);
            for test in TESTS {
                examiner.begin_test();
                test(&mut examiner, &samples).unwrap_or_else(|fault| examiner.blame(&fault));
            }
        }
    }
    Ok(examiner.verdict())
}
