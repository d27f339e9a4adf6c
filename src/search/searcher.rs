//! The state of a running search, and its bookkeeping on entering and leaving a node.

use super::meter::Meter;
use super::ordering::MoveStack;
use super::repetition::Path;
use super::table::Table;
use super::variations::Variations;
use super::{Event, Leaf, Node, Observer, Options, Progress, Request, Stop, Switch, Visit};
use crate::game::{Captures, Evaluator, Score};

/// A score, unless the search was cut short; `?` then unwinds it.
pub(super) type Searched = Result<Score, Stop>;

/// All memory is reserved here, so that nothing below the root allocates.
pub(super) struct Searcher<'a, G: Captures, E, O> {
    pub options: Options,
    pub evaluator: &'a E,
    pub observer: &'a mut O,
    pub meter: Meter,
    pub table: &'a mut Table,
    pub moves: MoveStack<G>,
    pub variations: Variations<G::Move>,
    pub path: Path,
}

impl<'a, G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'a, G, E, O> {
    pub fn new(request: &Request<G>, evaluator: &'a E, table: &'a mut Table, observer: &'a mut O) -> Self {
        let Request { history, options, limits, .. } = *request;
        table.reset(if options.has(Switch::Table) { options.hash_mib } else { 0 });
        Searcher {
            options,
            evaluator,
            observer,
            meter: Meter::start(limits),
            table,
            moves: MoveStack::new(&options),
            variations: Variations::new(),
            path: Path::new(history),
        }
    }

    /// Counts a node, and runs `search` on it between an `Enter` and an `Exit`.
    #[inline(always)]
    pub fn visit(
        &mut self,
        position: &G,
        mv: Option<G::Move>,
        node: Node,
        visit: Visit,
        search: impl FnOnce(&mut Self) -> Searched,
    ) -> Searched {
        if self.meter.pulse_is_due() {
            self.pulse()?;
        }
        self.meter.nodes += 1;
        self.variations.clear(node.ply);
        self.tell(position, node, Event::Enter { mv, node, visit });
        let searched = search(self);
        self.tell(position, node, Event::Exit { score: searched.ok() });
        searched
    }

    /// Counts a leaf.
    #[inline(always)]
    pub fn leaf(&mut self, position: &G, node: Node, leaf: Leaf, score: Score) -> Score {
        self.meter.leaves += 1;
        self.tell(position, node, Event::Evaluated { score, leaf });
        score
    }

    #[inline(always)]
    pub fn tell(&mut self, position: &G, node: Node, event: Event<'_, G::Move>) {
        self.observer.observe(position, node.ply, event);
    }

    pub fn progress(&self) -> Progress {
        Progress { nodes: self.meter.nodes, elapsed: self.meter.elapsed(), table_fill: self.table.fill() }
    }

    #[cold]
    fn pulse(&mut self) -> Result<(), Stop> {
        let progress = self.progress();
        self.meter.check(self.observer.pulse(progress))
    }
}
