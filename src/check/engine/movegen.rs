//! An engine's move generator against the rules, by perft, down to the one position and move that differ.

use std::time::Duration;

use super::{Examiner, Samples};
use crate::any::{GameSettings, Position};
use crate::check::{Rule, Severity, Verdict};
use crate::engine::{Divided, Engine, Fault, Traffic};
use crate::game::{Game, History};

/// Each position is counted as deep as gives about this many leaves.
const LEAVES: f64 = 30_000.0;
const MOST_DEPTH: u32 = 4;
/// One fault shows in many positions, and a few are enough to see what they share.
const MOST_FINDINGS: usize = 5;

pub fn test(examiner: &mut Examiner, samples: &Samples) -> Result<(), Fault> {
    let mut found = 0;
    for history in &samples.positions {
        let width = (history.position().count_moves() as f64).max(2.0);
        let depth = (LEAVES.log(width) as u32).clamp(1, MOST_DEPTH);
        let Some(divided) = ask(examiner, history, depth)? else { return Ok(()) };
        found += usize::from(bisect(examiner, history.clone(), depth, divided)?);
        if found == MOST_FINDINGS || !examiner.has_time() {
            break;
        }
    }
    Ok(())
}

/// One position, for as long as it takes. Returns the engine's count for each move too, if it has the command.
pub fn compare_perft(
    engine: &Engine,
    settings: &GameSettings,
    history: &History<Position>,
    depth: u32,
    time: Duration,
    log: Traffic,
) -> Result<Option<(Divided, Verdict)>, Fault> {
    let mut examiner = Examiner::new(engine, settings, log, 3 * time);
    let Some(divided) = examiner.program.perft(history, depth, time)? else { return Ok(None) };
    examiner.turn_to(history);
    bisect(&mut examiner, history.clone(), depth, divided.clone())?;
    Ok(Some((divided, examiner.verdict())))
}

fn ask(examiner: &mut Examiner, history: &History<Position>, depth: u32) -> Result<Option<Divided>, Fault> {
    examiner.turn_to(history);
    match examiner.program.perft(history, depth, examiner.patience()) {
        Ok(None) | Err(Fault::Silent { .. }) => {
            let text = "The engine does not answer `go perft N`, so its move generator is not checked.";
            examiner.find(Rule::Unchecked, Severity::Warning, text.to_owned());
            Ok(None)
        }
        answer => answer,
    }
}

/// Follows a wrong count down to its cause. Returns whether there was one.
fn bisect(
    examiner: &mut Examiner,
    mut history: History<Position>,
    mut depth: u32,
    mut divided: Divided,
) -> Result<bool, Fault> {
    let mut above = None;
    loop {
        let position = history.position().clone();
        if let Some(text) = wrong_moves(&position, &divided) {
            return blame(examiner, &history, text).map(|()| true);
        }
        let counts =
            divided.iter().filter_map(|(text, count)| Some((position.parse_move(text).ok()?, *count)));
        let mut wrong = counts
            .map(|(mv, count)| (mv, count, position.play(mv).perft(depth - 1)))
            .filter(|(_, theirs, ours)| theirs != ours);
        let Some((mv, theirs, ours)) = wrong.next() else {
            let Some(text) = above else { return Ok(false) };
            examiner.find(Rule::Movegen, Severity::Error, text);
            return Ok(true);
        };
        let counted = format!(
            "After {} it counts {theirs} at depth {}, and the rules give {ours}",
            position.engine_text(mv),
            depth - 1
        );
        if depth == 1 {
            examiner.find(Rule::Movegen, Severity::Error, counted + ".");
            return Ok(true);
        }
        above = Some(
            counted
                + ". Asked about this position it is right, so its perft counts the last ply wrongly, or a move is taken back wrongly.",
        );
        history.play(mv);
        depth -= 1;
        let Some(answer) = ask(examiner, &history, depth)? else { return Ok(true) };
        divided = answer;
    }
}

/// If the position is right when it is given as such, the fault is in making the moves that led to it.
fn blame(examiner: &mut Examiner, history: &History<Position>, mut text: String) -> Result<(), Fault> {
    let alone = History::new(history.position().clone());
    if !history.moves().is_empty()
        && ask(examiner, &alone, 1)?.is_some_and(|divided| wrong_moves(alone.position(), &divided).is_none())
    {
        examiner.turn_to(history);
        text += " Given the same position without the moves it is right, so it makes one of those wrongly.";
    }
    examiner.find(Rule::Movegen, Severity::Error, text);
    Ok(())
}

fn wrong_moves(position: &Position, divided: &Divided) -> Option<String> {
    let mut missing = position.legal_moves();
    for (text, _) in divided {
        match position.parse_move(text).map(|mv| missing.iter().position(|&legal| legal == mv)) {
            Ok(Some(index)) => drop(missing.remove(index)),
            Ok(None) => return Some(format!("It generates {text} twice.")),
            Err(cause) => return Some(format!("It generates {text}, which is illegal: {cause}.")),
        }
    }
    missing.first().map(|&mv| format!("It does not generate {}.", position.engine_text(mv)))
}
