//! What there is to know of a game without a position of it.

use std::any::Any;
use std::fmt;
use std::ops::Deref;

use super::definition::Configure;
use super::dialect::{Dialect, Goban};
use super::files::Files;
use super::{Catalogue, DepthInput, Form, Position, Rules, depth};
use crate::game::{Ending, History, Notation, Outcome, Score, Side};
use crate::record::ROOT;
use crate::search::depth::{Features, Policy, Shipped, USUAL_MODEL};
use crate::search::{Algorithm, Options, Switch};
use crate::text::unknown;

/// A file of positions or games that is built into the program.
#[derive(Clone, Copy)]
pub(crate) struct Example {
    pub name: &'static str,
    pub about: &'static str,
    pub text: &'static str,
}

/// An [`Example`] from a folder of `positions/`.
macro_rules! example {
    ($folder:literal, $name:literal, $about:literal) => {{
        let text = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/positions/", $folder, "/", $name));
        $crate::any::Example { name: $name, about: $about, text }
    }};
}
pub(crate) use example;

/// A page of the rules, with a position, and the moves to point out on it.
pub(crate) struct RulePage {
    pub title: &'static str,
    pub text: &'static str,
    pub position: &'static str,
    pub moves: &'static str,
}

/// A guided tour of the Steps view.
pub(crate) struct Lesson {
    pub name: &'static str,
    pub title: &'static str,
    pub prompts: &'static [Prompt],
}

/// What to press and to look for, and the search that this is about.
pub(crate) struct Prompt {
    pub position: &'static str,
    pub engine: &'static str,
    /// The presses of "step in" that lead to where it starts.
    pub step: usize,
    pub text: &'static str,
}

/// The part of a definition that needs no type.
pub(crate) struct Profile {
    pub name: &'static str,
    pub sides: [&'static str; 2],
    /// These four are as in [`crate::game::Game`].
    pub pairs: bool,
    pub long_turns: bool,
    pub decisive: bool,
    pub has_network: bool,
    pub looks_like_move: fn(&str) -> bool,
    pub looks_like_position: fn(&str) -> bool,
    pub write_score: fn(Score) -> String,
    pub why_over: fn(Outcome) -> &'static str,
    pub progress: &'static str,
    /// Whether a file or position that names no game is plainly of this one.
    pub claims: fn(&str) -> bool,

    /// Whether UCI can carry it. That is then its usual protocol.
    pub speaks_uci: bool,

    /// The search of the engine `full`, and the spec that `bench` runs.
    pub full: Options,
    pub bench: &'static str,
    /// Those that it has of the switches that need something of a game, such as captures.
    pub switches: &'static [Switch],
    /// Those of its features, in order. One must be `phase`, from 0 to 2, for a model to be fitted.
    pub depth_inputs: &'static [DepthInput],
    /// The FML of the fuzzy policy, for an engine with quiescence or without.
    pub depth_model: fn(Form, bool) -> &'static str,
    /// The live model, if its searches that deepen use one in that one's place.
    pub live_model: Option<&'static Shipped>,
    /// The points that are 1 of that model's military strength.
    pub piece_points: f64,
    /// Its default policy in an earlier release, under which the matches of that release go on.
    pub former_policy: Option<Policy>,
    /// If a fuzzy system rates its moves: the FML that evolution starts from.
    pub move_model: Option<&'static str>,

    pub examples: Vec<Example>,
    pub puzzles: Option<Example>,
    pub rule_pages: &'static [RulePage],
    pub lessons: &'static [Lesson],
    /// The matches that the Lab offers, each with what it shows.
    pub matches: &'static [(&'static str, &'static str)],
    /// For a newcomer: what the marks on the board mean, and what a score of 1.00 stands for.
    pub legend: &'static str,
    pub unit: &'static str,
    /// Whether its board can be turned round.
    pub can_flip: bool,
    /// If there are several: the letter and the name of each kind of piece that the position editor puts down.
    pub piece_kinds: &'static [(char, &'static str)],
    /// Whether typing this starts a move. Otherwise moves are typed after `:`.
    pub starts_move: fn(char) -> bool,
    /// The parts that only a higher layer has a type for: a book, experiments, and ways to train a network or build tables.
    pub extras: Vec<Box<dyn Any + Send + Sync>>,
}

impl Profile {
    pub fn of<G: Notation>() -> Profile {
        Profile {
            name: G::NAME,
            sides: G::SIDES,
            pairs: G::PAIRS,
            long_turns: G::LONG_TURNS,
            decisive: G::DECISIVE,
            has_network: G::HAS_NETWORK,
            looks_like_move: G::looks_like_move,
            looks_like_position: G::looks_like_position,
            write_score: G::score_text,
            why_over: G::why_over,
            progress: G::PROGRESS,
            claims: |_| false,
            speaks_uci: false,
            full: Options::full(),
            bench: "full,depth=8",
            switches: &[],
            depth_inputs: depth::INPUTS,
            depth_model: |_, _| depth::MODEL,
            live_model: Some(&USUAL_MODEL),
            piece_points: Features::UNIT,
            former_policy: None,
            move_model: None,
            examples: Vec::new(),
            puzzles: None,
            rule_pages: &[],
            lessons: &[],
            matches: &[
                (
                    "alphabeta,table=on,depth=5,policy=fuzzy vs alphabeta,table=on,depth=5",
                    "fuzzy depth against fixed",
                ),
                ("full,time=50 vs uct,time=50", "alpha-beta against UCT, slow enough to watch"),
            ],
            legend: "",
            unit: "100 points of the evaluation",
            can_flip: true,
            piece_kinds: &[],
            starts_move: |_| false,
            extras: Vec::new(),
        }
    }

    pub fn side(&self, side: Side) -> &'static str {
        self.sides[side.index()]
    }

    pub fn score_text(&self, score: Score) -> String {
        (self.write_score)(score)
    }

    pub fn outcome_text(&self, outcome: Outcome) -> String {
        outcome.text(self.sides)
    }

    pub fn ending_text(&self, ending: Ending) -> String {
        ending.text(self.sides, self.why_over, self.progress)
    }

    /// Whether a switch that an algorithm takes notice of finds anything to act on in this game.
    pub fn has_use_for(&self, switch: Switch, algorithm: Algorithm) -> bool {
        match switch {
            // Monte-Carlo search has a solver where the others have tables.
            Switch::Endings if algorithm.samples() => self.decisive,
            Switch::Network => self.has_network,
            Switch::Threats => self.pairs,
            Switch::Priors => self.move_model.is_some(),
            _ => !switch.needs_game() || self.switches.contains(&switch),
        }
    }

    /// Whether pieces can be under attack.
    pub fn has_attacks(&self) -> bool {
        self.switches.contains(&Switch::Quiescence)
    }

    pub fn extras<T: Any>(&self) -> impl Iterator<Item = &T> {
        self.extras.iter().filter_map(|extra| extra.downcast_ref())
    }
}

/// A definition with its types erased.
pub(crate) struct Erased {
    pub(super) profile: Profile,
    pub default_rules: Rules,
    pub files: &'static dyn Files,
    pub sau: Option<Dialect<Position>>,
    pub cloudict: Option<Dialect<Position>>,
    pub gtp: Option<Goban<Position>>,
    pub(super) configure: Configure,
}

/// A game. It has the fields of [`Erased`] and of [`Profile`].
#[derive(Clone, Copy)]
pub(crate) struct AnyGame(pub(super) &'static Erased);

impl Deref for AnyGame {
    type Target = Erased;

    fn deref(&self) -> &Erased {
        self.0
    }
}

impl Deref for Erased {
    type Target = Profile;

    fn deref(&self) -> &Profile {
        &self.profile
    }
}

impl AnyGame {
    /// Whether its positions are whole game trees.
    pub fn is_written_out(self) -> bool {
        self.default_rules.start(Side::First).extent().is_some()
    }

    /// Unlike a field, this outlives the handle.
    pub fn profile(self) -> &'static Profile {
        &self.0.profile
    }

    /// The examples that are single positions; with none, the start of a game.
    pub fn bundled_positions(self) -> Vec<History<Position>> {
        let mut positions = Vec::new();
        for file in self
            .examples
            .iter()
            .filter_map(|example| Catalogue::of_text(example.text, &self.default_rules).ok())
        {
            positions.extend(
                file.records().filter(|record| record.size() == 0).map(|record| record.history(ROOT)),
            );
        }
        if positions.is_empty() {
            positions.push(History::new(self.default_rules.start(Side::First)));
        }
        positions
    }
}

impl PartialEq for AnyGame {
    fn eq(&self, other: &AnyGame) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl fmt::Debug for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

pub(crate) fn game_named(games: &[AnyGame], name: &str) -> Result<AnyGame, String> {
    let found = games.iter().find(|game| game.name.eq_ignore_ascii_case(name.trim()));
    found
        .copied()
        .ok_or_else(|| unknown("game", name, &games.iter().map(|game| game.name).collect::<Vec<_>>()))
}
