//! All that makes a game part of the program, in the game's own types.

use std::sync::{Arc, OnceLock};

use super::dialect::{Dialect, Goban};
use super::judge::{Equip, Player, Weigh};
use super::profile::Erased;
use super::{AnyGame, Example, Extent, Move, Packer, Packing, Position, Profile, Rules, depth};
use crate::board::{Board, TextBoard};
use crate::fuzzy::{Explanation, ModelError, System};
use crate::game::{Captures, Evaluator, Game, Notation, Outcome, Side};
use crate::record::Format;
use crate::record::format::starts_with_word;
use crate::search::depth::Features;
use crate::search::{Switch, Task, Trials, Work};
use crate::settings::{Engines, Fault, Settings, Uct};

/// A game for the whole program: its rules and notation `G`, its evaluation `E`, and whatever else it has.
///
/// See [`Program`](crate::Program) for an example.
pub struct Definition<G: Notation + Captures, E> {
    pub(crate) profile: Profile,
    pub(crate) parts: Parts<G>,
    /// Reads the game's own section of the settings, and may lay its choices over the shared ones.
    pub(crate) configure: Box<Configurer<G, E>>,
    /// The position as the depth policies see it.
    pub(crate) features: fn(&G, &E) -> Features,
    pub(crate) equip: Option<Equip<E>>,
    pub(crate) rater: Option<Rater<G, E>>,
    pub(crate) weigh: Option<Weigh<E>>,
}

type Configurer<G, E> =
    dyn Fn(&mut Settings) -> Result<Local<<G as Notation>::Rules, E>, Fault> + Send + Sync;
pub(super) type Configure =
    Box<dyn Fn(&mut Settings) -> Result<Local<Rules, super::Judge>, Fault> + Send + Sync>;

type Worker<G> = fn(&G, &Task<<G as Game>::Move>, Packer<G>) -> Option<Work<Move>>;
type Finder<G> = fn(&G, &str) -> Option<Vec<<G as Game>::Move>>;

/// The typed parts that need no evaluator. The functions are as in [`super::position::State`].
pub(crate) struct Parts<G: Notation> {
    pub packing: Packing<G>,
    pub board: Box<dyn Board<G>>,
    /// Beside PGN and EPD.
    pub formats: &'static [Format<G>],
    pub sau: Option<Dialect<G>>,
    pub cloudict: Option<Dialect<G>>,
    pub gtp: Option<Goban<G>>,
    pub engine_text: fn(&G, G::Move) -> String,
    pub opening_moves: fn(&G) -> Vec<G::Move>,
    pub adjudication: fn(&G) -> Outcome,
    pub extent: fn(&G) -> Option<Extent>,
    pub work: Worker<G>,
    pub path_to: Finder<G>,
    pub turned: fn(&G) -> Option<G>,
    pub colour_flips: fn(&G) -> Vec<G>,
    pub canonical_key: fn(&G) -> u64,
    pub idle_move: fn(&G) -> Option<G::Move>,
    pub route_text: fn(&G, G::Move) -> String,
    pub material: fn(&G, Side) -> i32,
    pub victim: fn(&G, G::Move) -> (&'static str, String),
    pub circuits: fn(&G, Side) -> Vec<&'static str>,
}

/// What a game whose moves are rated by a fuzzy system has for that.
pub(crate) struct Rater<G: Game, E> {
    /// Makes an evaluator that rates by a system.
    pub install: fn(&E, System) -> Result<E, ModelError>,
    pub system: fn(&E) -> &System,
    /// Gives the reasons for [`Evaluator::rating`].
    pub explain: fn(&E, &G, G::Move, Option<f64>) -> Explanation,
}

/// What the settings mean for one game.
#[derive(Clone)]
pub(crate) struct Local<R, E> {
    pub rules: R,
    pub judge: E,
    pub first_mover: Side,
    pub engines: Engines,
    /// The built-in engines that sample otherwise than `[uct]` says, by name.
    pub samplings: Vec<(&'static str, Uct)>,
    pub trials: Trials,
}

impl<R: Default, E> Local<R, E> {
    pub fn new(judge: E, engines: Engines) -> Self {
        Local {
            rules: R::default(),
            judge,
            first_mover: Side::First,
            engines,
            samplings: Vec::new(),
            trials: Trials::default(),
        }
    }
}

impl<G: Notation + Captures, E: Evaluator<G> + Send + 'static> Definition<G, E> {
    /// A game that is judged by `evaluator`. Until it is given a board, it shows its position's text.
    pub fn new(evaluator: E) -> Self
    where
        E: Clone,
    {
        let mut definition =
            Definition::configured(move |_| Ok(Local::new(evaluator.clone(), Engines::USUAL)));
        definition.profile.switches = Switch::ALL;
        definition.profile.claims = |text| starts_with_word(text, G::looks_like_position);
        definition
    }

    /// Draws a position as lines of plain text, the top one first.
    #[must_use]
    pub fn text_board(mut self, draw: fn(&G) -> String) -> Self {
        self.parts.board = Box::new(TextBoard(draw));
        self
    }

    /// Adds a file of PGN or EPD to the examples that the workbench offers.
    #[must_use]
    pub fn example(mut self, name: &'static str, about: &'static str, text: &'static str) -> Self {
        self.profile.examples.push(Example { name, about, text });
        self
    }

    pub(crate) fn configured(
        configure: impl Fn(&mut Settings) -> Result<Local<G::Rules, E>, Fault> + Send + Sync + 'static,
    ) -> Self {
        let parts = Parts {
            packing: Packing::numbered(),
            board: Box::new(TextBoard(G::position_text)),
            formats: &[],
            sau: None,
            cloudict: None,
            gtp: None,
            engine_text: G::move_text,
            opening_moves: G::legal_moves,
            adjudication: |_| Outcome::Draw,
            extent: |_| None,
            work: |_, _, _| None,
            path_to: |_, _| None,
            turned: G::pass,
            colour_flips: |_| Vec::new(),
            canonical_key: G::key,
            idle_move: |_| None,
            route_text: |_, _| String::new(),
            material: |_, _| 0,
            victim: |_, _| Default::default(),
            circuits: |_, _| Vec::new(),
        };
        let (profile, configure) = (Profile::of::<G>(), Box::new(configure));
        Definition {
            profile,
            parts,
            configure,
            features: depth::usual_features,
            equip: None,
            rater: None,
            weigh: None,
        }
    }

    /// Erases its types. What that makes lasts as long as the program does.
    pub(crate) fn register(self) -> AnyGame {
        let Definition { profile, parts, configure, features, equip, rater, weigh } = self;
        let of: &'static Registered<G> = Box::leak(Box::new(Registered { parts, erased: OnceLock::new() }));
        let player = Arc::new(Player { of, features, equip, rater, weigh });
        let configure = move |settings: &mut Settings| {
            let Local { rules, judge, first_mover, engines, samplings, trials } = configure(settings)?;
            Ok(Local {
                rules: of.rules(rules),
                judge: player.with(judge),
                first_mover,
                engines,
                samplings,
                trials,
            })
        };
        AnyGame(of.erased.get_or_init(|| Erased {
            profile,
            default_rules: of.rules(G::Rules::default()),
            files: of,
            sau: of.parts.sau.map(|dialect| dialect.erased(of)),
            cloudict: of.parts.cloudict.map(|dialect| dialect.erased(of)),
            gtp: of.parts.gtp.map(|goban| goban.erased(of)),
            configure: Box::new(configure),
        }))
    }
}

/// The way between a game's own types and the erased ones.
pub(crate) struct Registered<G: Notation> {
    pub(super) parts: Parts<G>,
    erased: OnceLock<Erased>,
}

impl<G: Notation + Captures> Registered<G> {
    pub(super) fn game(&'static self) -> AnyGame {
        AnyGame(self.erased.wait())
    }

    pub(super) fn position(&'static self, position: G) -> Position {
        Position::new(position, self)
    }

    pub(super) fn rules(&'static self, rules: G::Rules) -> Rules {
        Rules::new(rules, self)
    }

    pub(super) fn pack(&self, mv: G::Move) -> Move {
        self.parts.packing.pack(mv)
    }

    pub(super) fn unpack(&self, mv: Move) -> G::Move {
        self.parts.packing.unpack(mv)
    }

    pub(super) fn pack_all(&self, moves: &[G::Move]) -> Vec<Move> {
        moves.iter().map(|&mv| self.pack(mv)).collect()
    }

    pub(super) fn unpack_all(&self, moves: &[Move]) -> Vec<G::Move> {
        moves.iter().map(|&mv| self.unpack(mv)).collect()
    }
}
