//! A search that has been worked out beforehand, in values that a score cannot hold. It tells an observer the same
//! events as any other, and a [`Legend`] says what their scores stand for.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value};

use super::{Algorithm, Event, Line, Observer, Options, Progress, Report, Stop};
use crate::game::{Game, Legend};

/// A way to search a tree that is written out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Minimax,
    AlphaBeta,
    Expectimax,
    MaxN,
    Uct,
    /// Any other engine.
    Other,
}

/// What is to be worked out.
pub(crate) struct Task<M> {
    pub method: Method,
    pub options: Options,
    pub depth: u32,
    pub simulations: Option<u64>,
    /// The root moves to search; none for all.
    pub only: Vec<M>,
}

/// What there is to say of one step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Remark {
    pub sentence: String,
    /// Of the listing, from 0.
    pub line: usize,
    /// The arithmetic that is under way.
    pub working: Vec<String>,
    /// What may be asked before the step is shown, and the answer.
    pub question: Option<(String, String)>,
}

/// All of a worked search that needs no move.
#[derive(Debug, Default)]
pub(crate) struct Account {
    pub legend: Arc<Legend>,
    pub listing: Vec<String>,
    /// One for each event that is a step.
    pub remarks: Vec<Remark>,
    /// A sentence on what an exercise has to state beside its tree.
    pub setting: String,
    /// Whom the values are for.
    pub whose: &'static str,
    /// The result, in sentences, and as fields of JSON.
    pub findings: Vec<String>,
    pub fields: Map<String, Value>,
    /// Whether one move is best: not so at a chance node, or if that depends on an unknown.
    pub has_choice: bool,
    /// Whether it is several searches, one for each case of an unknown.
    pub has_cases: bool,
}

#[derive(Debug)]
pub(crate) struct Work<M: 'static> {
    /// Each with its ply.
    pub events: Vec<(usize, Event<'static, M>)>,
    pub line: Line<M>,
    /// The one whose steps are most like its own.
    pub algorithm: Algorithm,
    pub account: Account,
}

impl<M: Copy> Work<M> {
    pub fn replay<G: Game<Move = M>>(&self, root: &G, observer: &mut dyn Observer<G>) -> Report<M> {
        let count =
            |is: fn(&Event<M>) -> bool| self.events.iter().filter(|(_, event)| is(event)).count() as u64;
        let leaves = count(|event| matches!(event, Event::Evaluated { .. } | Event::PlayedOut { .. }));
        let nodes = if self.algorithm.samples() {
            leaves
        } else {
            count(|event| matches!(event, Event::Enter { .. }))
        };
        let (lines, progress) = (vec![self.line.clone()], Progress { nodes, ..Progress::default() });
        if !self.algorithm.samples() {
            observer.observe(root, 0, Event::IterationStarted { depth: self.line.depth });
        }
        self.events.iter().for_each(|&(ply, event)| observer.observe(root, ply, event));
        observer.observe(root, 0, Event::Lines { lines: &lines });
        observer.observe(root, 0, Event::IterationEnded { complete: true, progress });
        Report { leaves, ..Report::of_lines(lines, nodes, Duration::ZERO, Stop::Depth) }
    }
}
