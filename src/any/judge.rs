//! An evaluator of any game, with the searches that use it. Here a search crosses to the game's own types.

use std::any::Any;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::definition::Registered;
use super::{Move, Position, Rater};
use crate::dials::Dials;
use crate::fuzzy::{Explanation, ModelError, System};
use crate::game::{Captures, Evaluator, History, Notation, Score, SealError, Sieve, Term};
use crate::search::depth::Features;
use crate::search::depth::Pass;
use crate::search::{Event, Limits, MoveResult, Observer, Options, Progress, Pulse, Report, Request};
use crate::search::{Link, Outline, Solution, Statistics, Table, decide, move_results, solve};

/// The files that an engine is given beyond what is built in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kit<'a> {
    /// A network.
    pub weights: Option<&'a Path>,
    /// End-game tables: a file, or a folder of them.
    pub tablebase: Option<&'a Path>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum KitError {
    #[error("cannot use the network {}: {cause}; `plyscope train` makes one", .path.display())]
    Weights { path: PathBuf, cause: SealError },
    #[error("cannot use the end-game tables {}: {cause}; `plyscope tablebase` builds them anew", .path.display())]
    Tables { path: PathBuf, cause: SealError },
    #[error("there are no end-game tables at {}; `plyscope tablebase` builds them", .0.display())]
    NoTables(PathBuf),
    #[error("the game {0} has no use for {1}; leave that out")]
    NotTaken(&'static str, &'static str),
}

/// Gives an evaluator with a kit's files, and a digest of any that change how it plays a level game.
pub(super) type Equip<E> = fn(&E, Kit) -> Result<(E, Option<u64>), KitError>;

/// Shows an evaluator's weights, and gives it with them as they are then. It is told whether its network is in use.
pub(super) type Weigh<E> = fn(&E, &mut Dials, bool) -> E;

/// Is told how far a search has come and its passes, and can ask for its statistics so far.
pub(crate) type Onlooker<'a> = &'a mut dyn FnMut(Progress, &[Pass], &dyn Fn() -> Statistics<Move>) -> Pulse;

#[derive(Clone)]
pub(crate) struct Judge(Arc<dyn Backend>);

/// Most of it is as in [`Evaluator`] and in [`crate::search`].
pub(crate) trait Backend: Any + Send + Sync {
    /// The observer is given the root with every event, and not the position that the event is about.
    fn search(
        &self,
        request: &Request<Position>,
        table: &mut Table,
        observer: &mut dyn Observer<Position>,
    ) -> Report<Move>;
    /// A search with statistics. They are kept in the game's own moves, so that no event has to cross.
    fn measure(
        &self,
        request: &Request<Position>,
        table: &mut Table,
        onlooker: Onlooker,
    ) -> (Report<Move>, Statistics<Move>);
    /// In a decisive game, a proven result comes with the first plies of its proof, in fewer than `most_positions`.
    fn solve(
        &self,
        history: &History<Position>,
        terms: (&Options, &Limits),
        most_positions: Option<usize>,
        observer: &mut dyn Observer<Position>,
    ) -> (Solution<Move>, Vec<Link<Move>>);
    fn move_results(&self, history: &History<Position>) -> Vec<MoveResult<Move>>;
    fn features(&self, position: &Position) -> Features;
    fn probe(
        &self,
        features: &mut Features,
        history: &History<Position>,
        options: &Options,
        depth: u32,
        nodes: Option<u64>,
    );

    fn evaluate(&self, position: &Position) -> Score;
    fn learned(&self, position: &Position) -> Score;
    fn terms(&self, position: &Position) -> Vec<Term>;
    fn shortlist(&self, position: &Position, filter: Sieve) -> Vec<Move>;
    fn promise(&self, position: &Position) -> Vec<(Move, i32)>;
    fn prove(&self, position: &Position, effort: u32) -> Option<Vec<Move>>;
    fn rating(&self, position: &Position, mv: Move, possibility: Option<f64>) -> f64;
    fn explain_rating(&self, position: &Position, mv: Move, possibility: Option<f64>) -> Option<Explanation>;
    fn prepare(&self, position: &Position);

    fn evaluator(&self) -> &dyn Any;
    /// None if the kit is empty.
    fn equipped(&self, kit: Kit) -> Result<Option<(Judge, Option<u64>)>, KitError>;
    /// As in [`Weigh`]. None if it has no weights.
    fn weighed(&self, dials: &mut Dials, has_network: bool) -> Option<Judge>;
    fn move_model(&self) -> Option<&System>;
    /// The game must have a move model.
    fn rating_by(&self, system: System) -> Result<Judge, ModelError>;
}

impl Judge {
    /// The evaluator in its own type, which the caller must know.
    pub fn typed<E: Any>(&self) -> &E {
        self.evaluator().downcast_ref().expect("an evaluator is given only to its own game")
    }
}

impl Deref for Judge {
    type Target = dyn Backend;

    fn deref(&self) -> &dyn Backend {
        &*self.0
    }
}

/// The parts of a definition that go with its evaluator.
pub(super) struct Player<G: Notation, E> {
    pub of: &'static Registered<G>,
    pub features: fn(&G, &E) -> Features,
    pub equip: Option<Equip<E>>,
    pub rater: Option<Rater<G, E>>,
    pub weigh: Option<Weigh<E>>,
}

impl<G: Notation + Captures, E: Evaluator<G> + Send + 'static> Player<G, E> {
    pub fn with(self: &Arc<Self>, evaluator: E) -> Judge {
        Judge(Arc::new(Typed { of: self.of, player: Arc::clone(self), evaluator }))
    }
}

struct Typed<G: Notation, E> {
    of: &'static Registered<G>,
    player: Arc<Player<G, E>>,
    evaluator: E,
}

impl<G: Notation + Captures, E: Evaluator<G>> Typed<G, E> {
    fn history(&self, history: &History<Position>) -> History<G> {
        let mut typed = History::new(history.start().typed::<G>().clone());
        typed.extend(self.of.unpack_all(history.moves()));
        typed
    }

    fn run(
        &self,
        request: &Request<Position>,
        table: &mut Table,
        observer: &mut impl Observer<G>,
    ) -> Report<Move> {
        let (history, only) = (self.history(request.history), self.of.unpack_all(request.only));
        request.of(&history, &only).run(&self.evaluator, table, observer).map(&|mv| self.of.pack(mv))
    }
}

impl<G: Notation + Captures, E: Evaluator<G> + Send + 'static> Backend for Typed<G, E> {
    fn search(
        &self,
        request: &Request<Position>,
        table: &mut Table,
        observer: &mut dyn Observer<Position>,
    ) -> Report<Move> {
        self.run(request, table, &mut Bridge { of: self.of, root: request.history.position(), observer })
    }

    fn measure(
        &self,
        request: &Request<Position>,
        table: &mut Table,
        onlooker: Onlooker,
    ) -> (Report<Move>, Statistics<Move>) {
        let mut tally = Tally { of: self.of, statistics: Statistics::default(), onlooker };
        (self.run(request, table, &mut tally), tally.statistics.map(&|mv| self.of.pack(mv)))
    }

    fn solve(
        &self,
        history: &History<Position>,
        (options, limits): (&Options, &Limits),
        most_positions: Option<usize>,
        observer: &mut dyn Observer<Position>,
    ) -> (Solution<Move>, Vec<Link<Move>>) {
        let (typed, pack) = (self.history(history), |mv| self.of.pack(mv));
        let observer = &mut Bridge { of: self.of, root: history.position(), observer };
        let outline =
            most_positions.map(|most_positions| Outline { most_positions, key: self.of.parts.canonical_key });
        let (solution, links) = match G::DECISIVE && outline.is_some() {
            true => decide(&typed, &self.evaluator, (options, limits), outline, observer),
            false => (solve(&typed, &self.evaluator, options, limits, observer), Vec::new()),
        };
        (solution.map(&pack), links.into_iter().map(|(place, mv)| (place, pack(mv))).collect())
    }

    fn move_results(&self, history: &History<Position>) -> Vec<MoveResult<Move>> {
        let results = move_results(&self.history(history), &self.evaluator).unwrap_or_default().into_iter();
        results
            .map(|MoveResult { mv, outcome, plies }| MoveResult { mv: self.of.pack(mv), outcome, plies })
            .collect()
    }

    fn features(&self, position: &Position) -> Features {
        (self.player.features)(position.typed(), &self.evaluator)
    }

    fn probe(
        &self,
        features: &mut Features,
        history: &History<Position>,
        options: &Options,
        depth: u32,
        nodes: Option<u64>,
    ) {
        features.probe(&self.history(history), &self.evaluator, options, depth, nodes);
    }

    fn evaluate(&self, position: &Position) -> Score {
        self.evaluator.evaluate(position.typed())
    }

    fn learned(&self, position: &Position) -> Score {
        self.evaluator.learned(position.typed(), &E::Memory::default(), &mut E::Memory::default())
    }

    fn terms(&self, position: &Position) -> Vec<Term> {
        self.evaluator.terms(position.typed())
    }

    fn shortlist(&self, position: &Position, filter: Sieve) -> Vec<Move> {
        let mut list = Vec::new();
        self.evaluator.shortlist(position.typed(), filter, &mut list);
        self.of.pack_all(&list)
    }

    fn promise(&self, position: &Position) -> Vec<(Move, i32)> {
        self.evaluator
            .promise(position.typed())
            .into_iter()
            .map(|(mv, figure)| (self.of.pack(mv), figure))
            .collect()
    }

    fn prove(&self, position: &Position, effort: u32) -> Option<Vec<Move>> {
        let mut line = Vec::new();
        self.evaluator.prove(position.typed(), effort, &mut |mv| line.push(self.of.pack(mv))).then_some(line)
    }

    fn rating(&self, position: &Position, mv: Move, possibility: Option<f64>) -> f64 {
        self.evaluator.rating(position.typed(), self.of.unpack(mv), possibility)
    }

    fn explain_rating(&self, position: &Position, mv: Move, possibility: Option<f64>) -> Option<Explanation> {
        Some((self.player.rater.as_ref()?.explain)(
            &self.evaluator,
            position.typed(),
            self.of.unpack(mv),
            possibility,
        ))
    }

    fn prepare(&self, position: &Position) {
        self.evaluator.prepare(position.typed());
    }

    fn evaluator(&self) -> &dyn Any {
        &self.evaluator
    }

    fn equipped(&self, kit: Kit) -> Result<Option<(Judge, Option<u64>)>, KitError> {
        let Some(key) = kit.weights.map(|_| "weights").or(kit.tablebase.map(|_| "tablebase")) else {
            return Ok(None);
        };
        let (evaluator, digest) =
            self.player.equip.ok_or(KitError::NotTaken(G::NAME, key))?(&self.evaluator, kit)?;
        Ok(Some((self.player.with(evaluator), digest)))
    }

    fn weighed(&self, dials: &mut Dials, has_network: bool) -> Option<Judge> {
        Some(self.player.with(self.player.weigh?(&self.evaluator, dials, has_network)))
    }

    fn move_model(&self) -> Option<&System> {
        Some((self.player.rater.as_ref()?.system)(&self.evaluator))
    }

    fn rating_by(&self, system: System) -> Result<Judge, ModelError> {
        let rater = self.player.rater.as_ref().expect("only a game with a move model is given one");
        Ok(self.player.with((rater.install)(&self.evaluator, system)?))
    }
}

/// Passes a search's events on to an observer of any game.
struct Bridge<'a, G: Notation> {
    of: &'static Registered<G>,
    root: &'a Position,
    observer: &'a mut dyn Observer<Position>,
}

impl<G: Notation + Captures> Observer<G> for Bridge<'_, G> {
    fn observe(&mut self, _: &G, ply: usize, event: Event<'_, G::Move>) {
        event.map(&|mv| self.of.pack(mv), |event| self.observer.observe(self.root, ply, event));
    }

    fn watches_nodes(&self) -> bool {
        self.observer.watches_nodes()
    }

    fn watches_weighing(&self) -> bool {
        self.observer.watches_weighing()
    }

    fn pulse(&mut self, progress: Progress) -> Pulse {
        self.observer.pulse(progress)
    }
}

struct Tally<'a, G: Notation> {
    of: &'static Registered<G>,
    statistics: Statistics<G::Move>,
    onlooker: Onlooker<'a>,
}

impl<G: Notation + Captures> Observer<G> for Tally<'_, G> {
    fn observe(&mut self, position: &G, ply: usize, event: Event<'_, G::Move>) {
        self.statistics.observe(position, ply, event);
    }

    fn watches_weighing(&self) -> bool {
        false
    }

    fn pulse(&mut self, progress: Progress) -> Pulse {
        Observer::<G>::pulse(&mut self.statistics, progress);
        (self.onlooker)(progress, self.statistics.passes(), &|| self.statistics.map(&|mv| self.of.pack(mv)))
    }
}
