//! Ending a game early, when both engines' scores agree on its result.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Conditions, Effort, PlayedMove, Seat};

const USUAL_MOVES: u16 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjudication {
    /// In points.
    score: u16,
    /// For so many moves of each engine in a row, the last of which has at least this number.
    moves: u16,
    from_move: u16,
}

impl Adjudication {
    /// Whether both engines' latest scores, each as A sees it, are as `fits` wants.
    fn holds(self, moves: &[PlayedMove], fits: impl Fn(i32) -> bool) -> bool {
        let agrees = |seat: Seat| {
            let mut own =
                moves.iter().rev().filter_map(|mv| mv.effort).filter(|effort| effort.by == seat).peekable();
            // The moves of one turn are one opinion.
            let turns = std::iter::from_fn(|| {
                let effort = own.next()?;
                while own
                    .next_if(|earlier| earlier.move_number == effort.move_number && effort.microseconds == 0)
                    .is_some()
                {}
                Some(effort)
            });
            let for_a = |effort: Effort| {
                effort.score.map(|score| i32::from(score) * if seat == Seat::A { 1 } else { -1 })
            };
            turns.take(self.moves.into()).filter(|&effort| for_a(effort).is_some_and(&fits)).count()
                == usize::from(self.moves)
        };
        let is_late =
            moves.last().and_then(|mv| mv.effort).is_some_and(|effort| effort.move_number >= self.from_move);
        is_late && Seat::BOTH.into_iter().all(agrees)
    }
}

impl Conditions {
    /// The winner, if any, and the reason.
    pub(super) fn adjudicate(&self, moves: &[PlayedMove]) -> Option<(Option<Seat>, String)> {
        let won = self.resign.and_then(|rule| {
            let leads = |&(_, sign): &(Seat, i32)| {
                rule.holds(moves, |score| sign * score >= i32::from(rule.score).max(1))
            };
            let (winner, _) = [(Seat::A, 1), (Seat::B, -1)].into_iter().find(leads)?;
            Some((Some(winner), format!("both engines see a lead of {} points or more", rule.score)))
        });
        let drawn = self.draw.filter(|rule| rule.holds(moves, |score| score.abs() <= rule.score.into()));
        won.or_else(|| Some((None, format!("both engines see a lead of {} points or less", drawn?.score))))
    }
}

impl FromStr for Adjudication {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Adjudication, Self::Err> {
        let numbers: Option<Vec<u16>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
        match numbers.as_deref() {
            Some(&[score]) => Ok(Adjudication { score, moves: USUAL_MOVES, from_move: 1 }),
            Some(&[score, moves]) if moves > 0 => Ok(Adjudication { score, moves, from_move: 1 }),
            Some(&[score, moves, from_move]) if moves > 0 => Ok(Adjudication { score, moves, from_move }),
            _ => Err("expected POINTS, POINTS,MOVES or POINTS,MOVES,FROM in whole numbers, as in 300,4"),
        }
    }
}

impl fmt::Display for Adjudication {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.score, self.moves, self.from_move)
    }
}
