//! The state of a running search, and its bookkeeping on entering and leaving a node.

use super::crew::Crew;
use super::meter::Meter;
use super::ordering::{MoveStack, Picker};
use super::pairs::Shortlists;
use super::repetition::Path;
use super::table::Table;
use super::variations::Variations;
use super::{Event, Leaf, MAX_PLY, Node, Observer, Options, Progress, Request, Stop, Switch, Visit};
use crate::game::count_moves;
use crate::game::{Captures, Evaluator, Score, Side};

/// A score, unless the search was cut short; `?` then unwinds it.
pub(super) type Searched = Result<Score, Stop>;

/// What is known of a node on the current path.
#[derive(Clone, Copy)]
pub(super) struct Footprint<M> {
    /// The move that led to it, unless it is the root or follows a pass.
    pub mv: Option<M>,
    pub static_eval: Score,
    /// Whether it is expected to be cut off.
    pub expects_cut: bool,
}

/// All memory is reserved here, so that nothing below the root allocates.
pub(super) struct Searcher<'a, G: Captures, E: Evaluator<G>, O> {
    pub options: Options,
    /// Whether inner nodes are evaluated too.
    pub is_guided: bool,
    pub pessimist: Option<Side>,
    pub evaluator: &'a E,
    /// The evaluator's working: the first is blank, and then there is one for each ply.
    pub memories: Vec<E::Memory>,
    pub observer: &'a mut O,
    pub meter: Meter,
    pub table: &'a Table,
    pub crew: Option<&'a Crew>,
    pub moves: MoveStack<G>,
    pub shortlists: Shortlists<G>,
    pub variations: Variations<G::Move>,
    pub path: Path,
    /// The depth of the current iteration.
    pub iteration: usize,
    pub trail: [Footprint<G::Move>; MAX_PLY + 1],
}

impl<'a, G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'a, G, E, O> {
    /// The game must not be over.
    pub fn new(request: &Request<'a, G>, evaluator: &'a E, table: &'a Table, observer: &'a mut O) -> Self {
        let Request { history, options, limits, .. } = *request;
        let guided =
            [Switch::Futility, Switch::NullMove, Switch::ProbCut, Switch::Network, Switch::Correction];
        Searcher {
            options,
            is_guided: guided.into_iter().any(|switch| options.has(switch)),
            pessimist: request.pessimist,
            evaluator,
            meter: Meter::start(limits),
            memories: vec![E::Memory::default(); MAX_PLY + 2],
            observer,
            table,
            crew: request.crew,
            moves: MoveStack::new(&options, request.root_moves()[0], table.take_kept()),
            shortlists: Shortlists::new(),
            variations: Variations::new(),
            path: Path::new(history),
            iteration: 0,
            trail: [Footprint { mv: None, static_eval: Score::ZERO, expects_cut: false }; MAX_PLY + 1],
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
        self.trail[node.ply].mv = mv;
        // A move that is only tested should be refuted. Under the first move of a node, the expectation turns round.
        let is_tested = !matches!(visit, Visit::Plain | Visit::Research);
        self.trail[node.ply].expects_cut =
            node.window.is_null() && (is_tested || !self.trail[node.ply.saturating_sub(1)].expects_cut);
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

    /// The number of moves that a picker gives in all, which only an observer needs.
    #[inline(always)]
    pub fn choices(&self, position: &G, picker: &Picker<G::Move>) -> usize {
        if G::PAIRS { picker.picked + picker.waiting } else { self.width(position) }
    }

    /// The number of legal moves, which only an observer needs.
    #[inline(always)]
    pub fn width(&self, position: &G) -> usize {
        if self.observer.watches_nodes() { count_moves(position) } else { 0 }
    }

    pub fn progress(&self) -> Progress {
        Progress {
            nodes: self.meter.nodes,
            elapsed: self.meter.elapsed(),
            table_fill: self.table.share(self.meter.slots),
        }
    }

    #[cold]
    #[inline(never)]
    pub fn pulse(&mut self) -> Result<(), Stop> {
        let progress = self.progress();
        self.meter.check(self.observer.pulse(progress))
    }
}
