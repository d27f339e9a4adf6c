//! The move that a search ends with, against the scores at its root.

use super::habits::Habit;
use super::moves::MoveId;
use super::node::{Charge, Node, Searched, Shown};
use crate::check::{Rule, Severity};

/// A search of the root that found a best move.
struct Iteration {
    id: u64,
    nodes: u64,
    moves: Vec<Searched>,
}

#[derive(Default)]
pub struct Choice {
    /// The last search of each move of the open root.
    moves: Vec<Searched>,
    decided: Option<Iteration>,
    /// Moves that have since led in a search that failed low or was cut short.
    rivals: Vec<MoveId>,
    /// Those that the iteration before would have chosen, for an engine that gives up the last one unmarked.
    earlier: Vec<MoveId>,
}

fn leaders(moves: &[Searched]) -> impl Iterator<Item = &Searched> {
    let best = moves.iter().map(|searched| searched.score).max();
    moves.iter().filter(move |searched| Some(searched.score) == best)
}

impl Choice {
    pub fn searched(&mut self, searched: Searched) {
        self.moves.retain(|earlier| earlier.mv != searched.mv);
        self.moves.push(searched);
    }

    pub fn close_root(&mut self, root: &Node, score: Option<i64>, nodes: u64) {
        let moves = std::mem::take(&mut self.moves);
        let best = leaders(&moves).next().map(|searched| searched.score);
        match best {
            _ if score.is_some() && (root.is_opaque || best.is_none()) => *self = Choice::default(),
            Some(best) if score.is_some() && best > root.entered.alpha => {
                let before = self.decided.replace(Iteration { id: root.id, nodes, moves });
                self.earlier = before
                    .iter()
                    .flat_map(|before| leaders(&before.moves))
                    .map(|searched| searched.mv)
                    .collect();
                self.rivals.clear();
            }
            _ => {
                let led = moves
                    .iter()
                    .filter(|searched| Some(searched.score) == best || searched.score > searched.asked.alpha);
                let new: Vec<_> =
                    led.map(|searched| searched.mv).filter(|mv| !self.rivals.contains(mv)).collect();
                self.rivals.extend(new);
            }
        }
    }

    /// What is wrong with choosing a move, with the id and the size of the root that shows it.
    pub fn check(&self, mv: MoveId, text: &str, is_cut_short: bool) -> Option<(u64, u64, Charge)> {
        let Iteration { id, nodes, moves } = self.decided.as_ref()?;
        let best = leaders(moves).next()?;
        let against = format!("{} gives {}", best.name, Shown(best.score));
        let charge = match moves.iter().find(|searched| searched.mv == mv) {
            _ if self.rivals.contains(&mv) || is_cut_short && self.earlier.contains(&mv) => return None,
            None => {
                let text = format!(
                    "The search chooses {text}, which is not among the moves of this root; {against}. Is the real root traced?"
                );
                Charge::new(Rule::BestMove, Severity::Warning, text)
            }
            Some(chosen) if chosen.score < best.score => {
                let text =
                    format!("The search chooses {text}, which gives {}, but {against}.", Shown(chosen.score));
                Charge::new(Rule::BestMove, Severity::Error, text)
            }
            Some(chosen) if chosen.score <= chosen.asked.alpha && !chosen.is_exact => {
                let text = format!(
                    "The search chooses {text}, which is known only to give {} or less, but {against}.",
                    Shown(chosen.score)
                );
                Charge::new(Rule::BestMove, Severity::Error, text).unless(Some(Habit::Strict))
            }
            Some(_) => return None,
        };
        Some((*id, *nodes, charge))
    }
}
