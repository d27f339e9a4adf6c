//! `settings.toml`: its keys, and how several such files are laid over each other.

mod layers;

use std::collections::BTreeMap;
use std::num::NonZeroU16;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Deserializer};
use toml::Spanned;

#[cfg(test)]
pub use layers::SettingsError;
pub use layers::{Fault, Layer, cache_folder, load, state_folder};

use crate::fuzzy::Mutation;
use crate::search::MAX_DEPTH;
use crate::search::depth::{Cost, Linear, Policy};
use crate::text::{Encoding, positive, weight, within};

pub const MOST_HASH_MIB: u32 = 16_384;
pub const MOST_THREADS: u16 = 256;
pub const MOST_LINES: u32 = 128;
pub const MOST_OPENING_PLIES: u32 = 100;
pub const MOST_ROUNDS: u32 = 100_000;
pub const MOST_PLAYOUT_PLIES: u32 = 10_000;
/// A week.
pub const MOST_MILLISECONDS: u32 = 7 * 24 * 3_600_000;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(deserialize_with = "unless_auto")]
    pub input_encoding: Option<Encoding>,
    pub analysis: Analysis,
    pub presets: Presets,
    pub linear: Linear,
    pub workbench: Workbench,
    pub review: Review,
    pub play: Play,
    pub colours: BTreeMap<Spanned<String>, Spanned<String>>,
    pub keys: BTreeMap<Spanned<String>, Spanned<String>>,
    pub uct: Uct,
    pub evolution: Evolution,
    pub openings: Openings,
    pub external: Patience,
    /// The games' own sections, which each game reads by [`Settings::section`].
    #[serde(skip)]
    sections: Arc<toml::de::DeTable<'static>>,
    /// The seed of all chance, which the command line gives.
    #[serde(skip)]
    pub seed: u64,
    /// The settings that are not at their defaults, by dotted key, as TOML.
    #[serde(skip)]
    pub changed: BTreeMap<String, String>,
}

fn unless_auto<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Encoding>, D::Error> {
    let name = String::deserialize(deserializer)?;
    (name != "auto").then(|| name.parse().map_err(serde::de::Error::custom)).transpose()
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Analysis {
    pub engine: Spanned<String>,
    pub policy: Policy,
    #[serde(deserialize_with = "within::<_, 0, MOST_MILLISECONDS>")]
    pub time: u32,
    #[serde(deserialize_with = "within::<_, 1, MOST_HASH_MIB>")]
    pub hash: u32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Uct {
    #[serde(deserialize_with = "weight")]
    pub c: f64,
    pub expand: Expand,
    pub playout: Playout,
    #[serde(deserialize_with = "within::<_, 1, MOST_PLAYOUT_PLIES>")]
    pub longest: u32,
    #[serde(deserialize_with = "within::<_, 1, { u32::MAX }>")]
    pub simulations: u32,
    #[serde(deserialize_with = "within::<_, 1, { u32::MAX }>")]
    pub ripe: u32,
    #[serde(deserialize_with = "weight")]
    pub rave_bias: f64,
    #[serde(deserialize_with = "weight")]
    pub prior_weight: f64,
    pub solver_moves: u32,
}

/// The genetic algorithm of `evolve`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Evolution {
    #[serde(deserialize_with = "within::<_, 4, 1_000>")]
    pub models: u32,
    #[serde(deserialize_with = "within::<_, 1, MOST_ROUNDS>")]
    pub rounds: u32,
    #[serde(deserialize_with = "within::<_, 1, 100_000>")]
    pub games: u32,
    #[serde(deserialize_with = "within::<_, 1, { u32::MAX }>")]
    pub playouts: u32,
    pub mutation: Mutation,
}

/// The random openings of a match.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Openings {
    #[serde(deserialize_with = "within::<_, 0, MOST_OPENING_PLIES>")]
    pub plies: u32,
    #[serde(deserialize_with = "within::<_, 1, MAX_DEPTH>")]
    pub depth: u32,
    pub balance: u32,
    pub judge: OpeningJudge,
}

/// The search that says whether an opening is balanced.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OpeningJudge {
    Classic,
    Full,
}

/// How long outside engines are waited for, in milliseconds.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patience {
    #[serde(deserialize_with = "within::<_, 1, MOST_MILLISECONDS>")]
    handshake: u32,
    #[serde(deserialize_with = "within::<_, 0, MOST_MILLISECONDS>")]
    margin: u32,
    #[serde(deserialize_with = "within::<_, 1, MOST_MILLISECONDS>")]
    answer: u32,
}

impl Patience {
    pub fn handshake(self) -> Duration {
        Duration::from_millis(self.handshake.into())
    }

    pub fn margin(self) -> Duration {
        Duration::from_millis(self.margin.into())
    }

    pub fn answer(self) -> Duration {
        Duration::from_millis(self.answer.into())
    }
}

/// How many children of a newly expanded node get a playout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Expand {
    All,
    One,
}

/// How a playout draws its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Playout {
    Uniform,
    /// The game's urgent moves first.
    Guided,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Workbench {
    pub steps: Spanned<String>,
    #[serde(deserialize_with = "within::<_, 1, MOST_LINES>")]
    pub lines: u32,
    #[serde(deserialize_with = "within::<_, 50, MOST_MILLISECONDS>")]
    pub autoplay: u32,
    #[serde(deserialize_with = "within::<_, 1, 60>")]
    pub refresh: u32,
    pub mouse: bool,
    pub ascii: bool,
    pub theme: Scheme,
    pub scores: Perspective,
    pub layout: Layout,
}

/// How Analysis and Review are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    Search,
    Player,
}

impl Layout {
    pub fn name(self) -> &'static str {
        ["search", "player"][self as usize]
    }

    pub fn other(self) -> Layout {
        [Layout::Player, Layout::Search][self as usize]
    }
}

/// Whose scores the screen shows. In a game with no White, the first side stands in for that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Perspective {
    White,
    Black,
    Mover,
}

/// A built-in set of colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scheme {
    Default,
    #[serde(alias = "color-blind")]
    ColourBlind,
    Plain,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Review {
    pub engine: Spanned<String>,
    #[serde(deserialize_with = "positive")]
    pub scale: f64,
    #[serde(deserialize_with = "positive")]
    pub firm: f64,
    /// These three are in percent.
    #[serde(deserialize_with = "within::<_, 1, 100>")]
    pub inaccuracy: u32,
    #[serde(deserialize_with = "within::<_, 1, 100>")]
    pub mistake: u32,
    #[serde(deserialize_with = "within::<_, 1, 100>")]
    pub blunder: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Play {
    pub opponent: Spanned<String>,
    #[serde(deserialize_with = "within::<_, 0, 10_000>")]
    pub pause: u32,
    pub name: String,
}

impl Settings {
    /// Has `full` judge the random openings, where `classic` did. Its plies are cheap, so it goes twice as deep.
    pub fn level_openings(&mut self) {
        if matches!(self.openings.judge, OpeningJudge::Classic) {
            (self.openings.judge, self.openings.depth) =
                (OpeningJudge::Full, (2 * self.openings.depth).min(MAX_DEPTH));
            let changes =
                [("openings.judge", "full".to_owned()), ("openings.depth", self.openings.depth.to_string())];
            self.changed.extend(changes.map(|(key, value)| (key.to_owned(), value)));
        }
    }

    /// The changed settings that can change how a game between two given specs goes.
    pub fn changes_to_play(&self) -> BTreeMap<String, String> {
        #[rustfmt::skip]
        const OTHERS: &[&str] = &[
            "workbench.", "review.", "play.", "colours.", "keys.", "presets.", "external.", "evolution.",
            "version", "input_encoding",
        ];
        let mut changes = self.changed.clone();
        let names_engine = |key: &str| matches!(key.split_once('.'), Some((_, "engine")));
        changes.retain(|key, _| !names_engine(key) && !OTHERS.iter().any(|other| key.starts_with(other)));
        changes
    }

    /// Every engine spec in the settings but the presets.
    pub fn specs(&self) -> [&Spanned<String>; 4] {
        [&self.analysis.engine, &self.workbench.steps, &self.review.engine, &self.play.opponent]
    }

    /// Takes what a game's section has in place of the settings that all games share.
    pub fn lay_over(
        &mut self,
        policy: Policy,
        steps: Spanned<String>,
        review: Review,
        presets: Presets,
        openings: Openings,
    ) {
        (self.analysis.policy, self.workbench.steps, self.review, self.openings) =
            (policy, steps, review, openings);
        self.presets.extend(presets);
    }
}

/// Engine specs by name.
pub type Presets = BTreeMap<String, Spanned<String>>;

/// One game's settings for each built-in engine.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Engines {
    pub minimax: EngineDefaults,
    pub alphabeta: EngineDefaults,
    pub pvs: EngineDefaults,
    pub full: EngineDefaults,
    /// In a game whose outside engines are known to search deeper than `pvs`.
    pub external: Option<EngineDefaults>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EngineDefaults {
    #[serde(deserialize_with = "within::<_, 1, MAX_DEPTH>")]
    pub depth: u32,
    /// Nodes a second.
    #[serde(deserialize_with = "positive")]
    pub speed: f64,
    pub cost: Cost,
    /// In a game whose moves are ranked.
    pub width: Option<NonZeroU16>,
    #[serde(default)]
    pub shrink: u16,
}

impl Engines {
    /// For a game that nobody has measured.
    pub const USUAL: Engines = {
        const fn engine(depth: u32, exponent: f64) -> EngineDefaults {
            EngineDefaults { depth, speed: 2e6, cost: Cost { scale: 2.0, exponent }, width: None, shrink: 0 }
        }
        Engines {
            minimax: engine(4, 1.0),
            alphabeta: engine(6, 0.75),
            pvs: engine(6, 0.7),
            full: engine(10, 0.5),
            external: None,
        }
    };
}
