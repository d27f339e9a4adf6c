//! Turning the lines of a JSON Lines trace into steps.

use std::sync::Arc;

use super::jsonl::*;
use super::step::Described;
use super::terms::Movers;
use super::values::{Points, Text, board_text};
use super::words::{BOUNDS, LEAVES, ORDERS, SHORTCUTS, VISITS};
use super::{Flow, Label, Step, Terms, TraceError, TraceFile, Tracker};
use crate::any::Position;
use crate::game::{Game, Score};
use crate::search::{Entry, Priority, Samples, Stop, Visit, Window};

/// Stands for the move of a node that has none, such as a second search of its parent's position.
const NO_MOVE: &str = "(none)";

pub fn replay(
    file: &TraceFile,
    tracker: Tracker,
    terms: Terms,
    sink: &mut dyn FnMut(Step) -> Flow,
) -> Result<(), TraceError> {
    let mut reader = Reader { tracker, terms, movers: Movers::new(&terms), sink, stopped: false };
    let outcome = file.read(&mut |record| {
        reader.take(record)?;
        Ok(if reader.stopped { Flow::Break(()) } else { Flow::Continue(()) })
    });
    reader.update_parent();
    let is_whole = outcome.is_ok() && reader.tracker.current().is_some_and(|root| root.value.is_some());
    reader.send(Step::End { stop: is_whole.then_some(Stop::Depth), choice: None });
    outcome
}

struct Reader<'a> {
    tracker: Tracker,
    terms: Terms,
    movers: Movers,
    sink: &'a mut dyn FnMut(Step) -> Flow,
    stopped: bool,
}

impl Reader<'_> {
    fn send(&mut self, step: Step) {
        if !self.stopped {
            let is_end = matches!(step, Step::End { .. });
            self.tracker.apply(step.clone());
            self.stopped = (self.sink)(step).is_break() || is_end;
        }
    }

    /// The innermost node that has been entered and not left.
    fn open(&self) -> Option<&super::Frame> {
        self.tracker.frames.iter().rev().nth(matches!(self.tracker.step, Step::Exit { .. }).into())
    }

    fn position(&self) -> Option<&Position> {
        self.open()?.position.as_ref()
    }

    fn entry(&self, stored: &Stored) -> Result<Entry, String> {
        let (score, depth) = (self.terms.score(stored.score), stored.depth.clamp(0, u8::MAX.into()) as u8);
        Ok(Entry { score, bound: BOUNDS.value(Some(&stored.bound))?, depth, best: None })
    }

    /// A file has no updates, so each is worked out from the exit before it.
    fn update_parent(&mut self) {
        let (&Step::Exit { score: Some(score) }, Some(child), Some(parent)) =
            (&self.tracker.step, self.tracker.current(), self.tracker.parent())
        else {
            return;
        };
        if child.visit != Visit::Sampled && !child.visit.is_test() {
            let score = score.flipped_if(child.side != parent.side);
            let alpha =
                if self.tracker.prunes { parent.window.alpha.max(score) } else { parent.window.alpha };
            let best = parent.best.map_or(score, |best| best.max(score));
            self.send(Step::Update { score, best, window: Window { alpha, ..parent.window } });
        }
    }

    fn enter(&mut self, enter: Enter) -> Result<Step, String> {
        let Enter { id, mv, depth, alpha, beta, visit, order, history, side, board, moves, .. } = enter;
        let mv = self.open().map(|_| Label::read(mv.as_deref().unwrap_or(NO_MOVE), self.position()));
        let is_again = matches!(self.tracker.step, Step::Exit { .. })
            && self
                .tracker
                .current()
                .is_some_and(|left| mv.is_some() && left.mv == mv && !left.visit.is_test());
        let visit =
            if is_again && visit.is_none() { Visit::Research } else { VISITS.value(visit.as_deref())? };
        let window = Window {
            alpha: self.terms.score(alpha.unwrap_or(Points(-Points::INFINITY))),
            beta: self.terms.score(beta.unwrap_or(Points(Points::INFINITY))),
        };
        let priority = history.map_or(ORDERS.value(order.as_deref())?, Priority::History);
        let unchanged = self.open().map_or(self.tracker.root_side(), |parent| parent.side);
        let described = (side.is_some() || board.is_some() || moves.is_some()).then(|| {
            let labels = |moves: Vec<Text>| moves.iter().map(|mv| Label::read(mv, None)).collect();
            Arc::new(Described {
                side: side.and_then(|name| self.movers.side(&name, unchanged)),
                board: board.map(board_text),
                moves: moves.and_then(Text::list).map(labels),
            })
        });
        Ok(Step::Enter { id, mv, depth, window, visit, priority, described })
    }

    fn take(&mut self, record: Record) -> Result<(), String> {
        let (terms, samples) = (self.terms, |visits, win_rate| Samples { visits, win_rate });
        let step = match record {
            Record::Start(_) | Record::Unknown => return Ok(()),
            Record::Pass(Pass { depth }) => Step::Iteration { depth },
            Record::Enter(enter) => self.enter(enter)?,
            Record::Evaluate(Evaluate { score, leaf, moves, .. }) => {
                self.roll(&moves);
                Step::Evaluate { score: terms.score(score), leaf: LEAVES.value(leaf.as_deref())? }
            }
            Record::Probe(Probe { entry, settles, .. }) => Step::Probe {
                entry: entry.map(|stored| self.entry(&stored)).transpose()?,
                settles: settles.unwrap_or(false),
            },
            Record::Cutoff(Cutoff { skipped, .. }) => Step::Cutoff { skipped },
            Record::Prune(Prune { reason, score, mv, skipped, .. }) => Step::Prune {
                shortcut: SHORTCUTS.value(Some(&reason))?,
                score: terms.score(score),
                mv: mv.map(|mv| Label::read(&mv, self.position())),
                skipped,
            },
            Record::Store(Store { entry, .. }) => Step::Store { entry: self.entry(&entry)? },
            Record::Exit(Exit { score, .. }) => Step::Exit { score: score.map(|score| terms.score(score)) },
            Record::Weigh(Weigh { mv, visits, win_rate, bonus, .. }) => Step::Weigh {
                mv: Label::read(&mv, self.position()),
                samples: samples(visits, win_rate),
                bonus: bonus.unwrap_or(f64::INFINITY),
            },
            Record::Expand(Expand { children, .. }) => Step::Expand { children },
            Record::Playout(Playout { moves, reward, .. }) => {
                self.roll(&moves);
                Step::Playout { reward }
            }
            Record::Backup(Backup { visits, win_rate, .. }) => {
                Step::Backup { samples: samples(visits, win_rate) }
            }
            Record::End(end) => self.end(end),
        };
        if !matches!(step, Step::Enter { visit: Visit::Research, .. }) {
            self.update_parent();
        }
        self.send(step);
        Ok(())
    }

    fn end(&self, End { best_move, score, stopped, .. }: End) -> Step {
        let score: Option<Score> =
            score.map(|score| self.terms.score(score)).or(self.tracker.choice.map(|(_, score)| score));
        let stops = [Stop::Depth, Stop::Solved, Stop::Time, Stop::Nodes];
        Step::End {
            stop: stops.into_iter().find(|stop| stopped.as_deref().is_none_or(|name| name == stop.name())),
            choice: best_move.map(|mv| Label::read(&mv, self.tracker.root.as_ref())).zip(score),
        }
    }

    /// The moves of a playout, as far as they are legal.
    fn roll(&mut self, moves: &[String]) {
        let Some(mut position) = self
            .position()
            .filter(|_| {
                matches!(self.tracker.step, Step::Enter { .. }) || self.tracker.step.ends_simulation()
            })
            .cloned()
        else {
            return;
        };
        for word in moves {
            let Ok(mv) = position.parse_move(word) else { return };
            position = position.play(mv);
            self.send(Step::Roll { mv });
        }
    }
}
