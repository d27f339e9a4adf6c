//! The state of a search at one step: the path from the root, and what each node on it has learnt.

use super::frame::NodeType;
use super::{Child, Frame, Label, Step, Value};
use crate::any::{Move, Position};
use crate::game::{Game, Score, Side};
use crate::search::{Algorithm, Bound, Leaf, Options, Shortcut, Visit, Window};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub nodes: u64,
    pub leaves: u64,
    pub cutoffs: u64,
    pub quiescence: u64,
    pub researches: u64,
    pub table_answers: u64,
}

#[derive(Clone, Debug)]
pub struct Tracker {
    /// How many steps have been applied.
    pub index: u64,
    pub step: Step,
    /// None in a game that is not ours.
    pub root: Option<Position>,
    /// The path. A node stays on it for its own `Exit`, and the root for the `End`.
    pub frames: Vec<Frame>,
    pub totals: Totals,
    /// The current node's window before the latest `Update`.
    pub window_before: Window,
    /// The moves of the latest playout.
    pub playout: Vec<Move>,
    /// The best root move so far, and its score.
    pub choice: Option<(Label, Score)>,
    /// Whether a better score narrows the window.
    pub prunes: bool,
    /// The children of every frame, outermost first.
    children: Vec<Child>,
}

impl Tracker {
    pub fn new(root: Option<Position>, options: &Options) -> Self {
        Tracker {
            prunes: options.algorithm != Algorithm::Minimax,
            index: 0,
            step: Step::Start,
            root,
            frames: Vec::new(),
            totals: Totals::default(),
            window_before: Window::FULL,
            playout: Vec::new(),
            choice: None,
            children: Vec::new(),
        }
    }

    pub fn root_side(&self) -> Side {
        self.root.as_ref().map_or(Side::First, Position::side_to_move)
    }

    pub fn current(&self) -> Option<&Frame> {
        self.frames.last()
    }

    pub fn parent(&self) -> Option<&Frame> {
        self.frames.iter().rev().nth(1)
    }

    pub fn ply(&self) -> usize {
        self.frames.len().saturating_sub(1)
    }

    /// The children that the node at `ply` has finished with.
    pub fn children(&self, ply: usize) -> &[Child] {
        let start = |ply: usize| self.frames.get(ply).map_or(self.children.len(), |frame| frame.first_child);
        &self.children[start(ply)..start(ply + 1)]
    }

    /// The moves from the root to the current node.
    pub fn path(&self) -> impl Iterator<Item = Label> {
        self.frames.iter().filter_map(|frame| frame.mv)
    }

    /// The texts of a run of moves from the root.
    pub fn texts(&self, moves: impl IntoIterator<Item = Label>) -> Vec<String> {
        let mut position = self.root.clone();
        let describe = |mv: Label| {
            let text = mv.text(position.as_ref());
            position = mv.play(position.as_ref());
            text
        };
        moves.into_iter().map(describe).collect()
    }

    /// The text of the move to the current node.
    pub fn move_text(&self) -> Option<String> {
        Some(self.current()?.mv?.text(self.parent()?.position.as_ref()))
    }

    /// Whether a person would want to stop at this step. Leaving a leaf, for one, says nothing new.
    pub fn is_notable(&self) -> bool {
        match (&self.step, self.current()) {
            (Step::Weigh { .. } | Step::Roll { .. } | Step::Exit { score: None }, _) => false,
            // A turn is judged at its end, and that is heard of at the root.
            (Step::Exit { .. }, Some(frame)) if frame.visit.is_in_turn() => {
                frame.leaf == Some(Leaf::Simulated)
            }
            (Step::Update { .. }, Some(frame)) if frame.visit.is_in_turn() => self.ply() == 0,
            (Step::Exit { .. }, Some(frame)) => {
                let is_leaf = frame.leaf.is_some() && self.children(self.ply()).is_empty();
                !is_leaf && !frame.settled && frame.visit != Visit::Sampled
            }
            _ => true,
        }
    }

    pub fn apply(&mut self, step: Step) {
        let keeps_root = matches!(step, Step::End { .. } | Step::Decide { .. }) && self.frames.len() == 1;
        if matches!(self.step, Step::Exit { .. } | Step::Decide { .. }) && !keeps_root {
            self.leave();
        }
        if self.step.ends_simulation() {
            self.playout.clear();
        }
        match step {
            Step::Enter { .. } => self.enter(&step),
            Step::Exit { score: Some(score) } => self.conclude(score),
            Step::Roll { mv } => self.playout.push(mv),
            Step::End { choice, .. } => self.choice = choice.or(self.choice),
            _ => self.note(&step),
        }
        (self.index, self.step) = (self.index + 1, step);
    }

    fn enter(&mut self, step: &Step) {
        let &Step::Enter { id, mv, depth, window, visit, priority, ref described } = step else { return };
        let stated_side = described.as_ref().and_then(|described| described.side);
        let (position, side, expected) = match (self.frames.last(), mv) {
            (Some(parent), Some(mv)) => {
                let position = mv.play(parent.position.as_ref());
                let side =
                    position.as_ref().map(Position::side_to_move).or(stated_side).unwrap_or(!parent.side);
                let is_first = self.children[parent.first_child..].iter().all(|child| child.visit.is_test());
                let expected = match parent.expected {
                    NodeType::Pv if is_first || matches!(visit, Visit::Research | Visit::Aspired) => {
                        NodeType::Pv
                    }
                    NodeType::Cut if is_first => NodeType::All,
                    _ => NodeType::Cut,
                };
                (position, side, expected)
            }
            _ => (self.root.clone(), self.root_side(), NodeType::Pv),
        };
        self.frames.push(Frame {
            id,
            mv,
            position,
            described: described.clone(),
            side,
            depth,
            visit,
            priority,
            expected,
            entered: window,
            window,
            best: None,
            improved: false,
            leaf: None,
            settled: false,
            shortcut: None,
            skipped: None,
            samples: None,
            simulations: 0,
            value: None,
            first_child: self.children.len(),
            nodes_before: self.totals.nodes,
        });
        self.playout.clear();
        self.totals.nodes += 1;
        self.totals.quiescence += u64::from(depth < 0);
        self.totals.researches += u64::from(visit == Visit::Research);
    }

    fn note(&mut self, step: &Step) {
        let is_root = self.frames.len() == 1;
        let Some(frame) = self.frames.last_mut() else { return };
        match *step {
            Step::Evaluate { score, leaf } => {
                (frame.leaf, frame.best) = (Some(leaf), Some(score));
                frame.simulations += 1;
                if leaf == Leaf::StandPat && self.prunes {
                    frame.window.alpha = frame.window.alpha.max(score);
                }
                self.totals.leaves += 1;
            }
            Step::Probe { settles, .. } => {
                frame.settled = settles;
                self.totals.table_answers += u64::from(settles);
            }
            Step::Update { best, window, .. } => {
                (frame.improved, self.window_before) = (frame.best != Some(best), frame.window);
                (frame.best, frame.window) = (Some(best), window);
                if is_root && frame.improved {
                    self.choice = self.children.last().map(|child| (child.mv, best));
                }
            }
            Step::Cutoff { skipped } => {
                frame.skipped = skipped.or(Some(0));
                self.totals.cutoffs += 1;
            }
            Step::Prune { shortcut: Shortcut::Unfamiliar, .. } => frame.depth = frame.depth.saturating_sub(1),
            Step::Prune { shortcut, score, mv, skipped } => {
                frame.best = frame.best.max(Some(score));
                if mv.is_none() {
                    (frame.shortcut, frame.skipped) = (Some(shortcut), skipped.or(Some(0)));
                }
            }
            Step::Weigh { mv, samples, bonus } => {
                let (samples, bonus, side, visit) = (Some(samples), Some(bonus), !frame.side, Visit::Sampled);
                self.children.push(Child {
                    mv,
                    side,
                    visit,
                    value: None,
                    nodes: 0,
                    skipped: None,
                    samples,
                    bonus,
                });
            }
            Step::Playout { .. } => {
                (frame.simulations, self.totals.leaves) = (frame.simulations + 1, self.totals.leaves + 1)
            }
            Step::Backup { samples } => frame.samples = Some(samples),
            _ => {}
        }
    }

    fn conclude(&mut self, score: Score) {
        let children = self.children(self.ply());
        let Some(frame) = self.frames.last() else { return };
        // A score outside the window is exact all the same if it is the best of every child's exact value.
        let exact_value = |child: &Child| {
            let value = child.value.filter(|value| {
                value.bound == Bound::Exact && child.visit != Visit::Reduced && !child.visit.is_test()
            })?;
            Some(value.score.flipped_if(child.side != frame.side))
        };
        let is_exact = match frame.leaf {
            // Another engine may evaluate a node that it goes on to search, or clamp the result.
            Some(leaf) => {
                leaf != Leaf::StandPat
                    && children.is_empty()
                    && (frame.best == Some(score) || leaf == Leaf::Simulated)
            }
            None => {
                let best = children
                    .iter()
                    .try_fold(None, |best: Option<_>, child| Some(best.max(Some(exact_value(child)?))));
                best.flatten() == Some(score)
                    && frame
                        .position
                        .as_ref()
                        .is_some_and(|position| position.count_moves() == children.len())
            }
        };
        // Another engine's trace need not mark its evaluations.
        let is_end = || {
            frame.depth <= 0 || frame.position.as_ref().is_some_and(|position| position.outcome().is_some())
        };
        let is_unmarked_leaf = frame.leaf.is_none()
            && children.is_empty()
            && is_end()
            && !frame.settled
            && frame.shortcut.is_none()
            && frame.visit != Visit::Sampled
            && !frame.visit.is_in_turn();
        let may_be_clamped = score == frame.entered.alpha || score == frame.entered.beta;
        let is_exact = is_exact || is_unmarked_leaf && !may_be_clamped;
        let value = Value { score, bound: if is_exact { Bound::Exact } else { frame.entered.bound(score) } };
        self.frames.last_mut().into_iter().for_each(|frame| frame.value = Some(value));
        self.totals.leaves += u64::from(is_unmarked_leaf);
    }

    fn leave(&mut self) {
        let Some(frame) = self.frames.pop() else { return };
        self.children.truncate(frame.first_child);
        let (Some(mv), Some(parent)) = (frame.mv, self.frames.last()) else { return };
        let Frame { side, visit, value, skipped, samples, .. } = frame;
        let nodes = self.totals.nodes - frame.nodes_before;
        let child = Child { mv, side, visit, value, nodes, skipped, samples, bonus: None };
        let siblings = &mut self.children[parent.first_child..];
        match siblings.iter_mut().take_while(|_| visit == Visit::Sampled).find(|weighed| weighed.mv == mv) {
            Some(weighed) => *weighed = child,
            None => self.children.push(child),
        }
    }
}
