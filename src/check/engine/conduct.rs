//! Whether an engine answers with legal moves, alike each time, in time, and when it is interrupted.

use std::time::Duration;

use super::{Examiner, Samples};
use crate::any::{Move, Position};
use crate::check::{Rule, Severity};
use crate::engine::{Clocks, Controls, Fault, Interruption};
use crate::game::{Game, History};
use crate::search::Report;
use crate::text::figures;

const SEARCHES: usize = 24;
const DEPTH: u32 = 4;
const MOVE_TIME: Duration = Duration::from_millis(100);
const CLOCK: Duration = Duration::from_secs(1);
/// A busy machine can delay any one answer, so only the least delay of these counts.
const TRIES: usize = 3;
const TOLERANCE: Duration = Duration::from_millis(50);
const REACTION: Duration = Duration::from_secs(1);

pub fn moves_and_lines(examiner: &mut Examiner, samples: &Samples) -> Result<(), Fault> {
    let protocol = examiner.protocol();
    let begun = samples.games.iter().enumerate().map(|(index, game)| {
        let is_start = |&plies: &usize| !game.until(plies).position().is_mid_turn();
        let plies = (0..game.moves().len().min(index + 1)).rfind(is_start).filter(|_| protocol.takes_moves());
        game.until(plies.unwrap_or(0))
    });
    let set_up = samples
        .positions
        .iter()
        .step_by(samples.positions.len().div_ceil(SEARCHES).max(1))
        .filter(|_| protocol.sets_up());
    // An engine that lacks a move would only choke on a game that has it.
    let games = if examiner.has_found(Rule::Movegen) { 0 } else { SEARCHES / 2 };
    for history in begun.take(games).chain(set_up.cloned()) {
        if !examiner.has_time() {
            break;
        }
        let first = examiner.search_to(&history, DEPTH)?;
        if first.depth == DEPTH && examiner.is_repeatable {
            let second = examiner.search_to(&history, DEPTH)?;
            let result = |report: &Report<Move>| {
                let (position, line) = (history.position(), &report.lines[0]);
                format!(
                    "{}, {} and {} nodes",
                    position.engine_text(line.moves[0]),
                    line.score_text(position.game().write_score),
                    report.nodes
                )
            };
            if second.depth == DEPTH && result(&first) != result(&second) {
                let text = format!(
                    "At depth {DEPTH} it gives {}; after a new game, {}.",
                    result(&first),
                    result(&second)
                );
                examiner.find(Rule::Repeat, Severity::Warning, text);
                examiner.is_repeatable = first.score() == second.score();
            }
        }
    }
    Ok(())
}

/// A position in which no search ends soon by itself.
fn open_position(examiner: &Examiner) -> History<Position> {
    History::new(examiner.settings.new_game())
}

pub fn time_limits(examiner: &mut Examiner, _: &Samples) -> Result<(), Fault> {
    if !examiner.protocol().sets_up() {
        return Ok(());
    }
    let history = open_position(examiner);
    let clocks = Clocks { left: [CLOCK; 2], increment: [Duration::ZERO; 2] };
    for (name, time, clocks) in
        [("for the move", Some(MOVE_TIME), None), ("on its clock", None, Some(clocks))]
    {
        let (limit, mut least) = (time.unwrap_or(CLOCK), Duration::MAX);
        let allowed = limit + if clocks.is_some() { Duration::ZERO } else { TOLERANCE };
        for _ in 0..TRIES {
            least = least
                .min(examiner.search(&history, Controls { time, ..Controls::default() }, clocks)?.elapsed);
            if least <= allowed {
                break;
            }
        }
        if least > allowed {
            let text = format!(
                "With {} {name} it takes {}, at the best of {TRIES} tries.",
                figures::time(limit),
                figures::time(least)
            );
            examiner.find(Rule::Time, Severity::error_if(clocks.is_some() || least > 2 * limit), text);
        }
    }
    Ok(())
}

/// A simple engine reads no command while it searches. It can play all the same, so that is only a warning.
pub fn interruptions(examiner: &mut Examiner, _: &Samples) -> Result<(), Fault> {
    let history = open_position(examiner);
    for (how, command) in [(Interruption::Stop, "stop"), (Interruption::Ping, "isready")] {
        examiner.turn_to(&history);
        let text = match examiner.program.interrupt(&history, how, REACTION) {
            Err(fault @ Fault::Silent { .. }) => format!("After `{command}` during `go infinite`, {fault}."),
            Err(Fault::Unbidden) => {
                examiner.find(
                    Rule::Protocol,
                    Severity::Warning,
                    "It answers `go infinite` before `stop`.".to_owned(),
                );
                break;
            }
            outcome => {
                outcome?;
                continue;
            }
        };
        examiner.find(Rule::Protocol, Severity::Warning, text);
    }
    Ok(())
}
