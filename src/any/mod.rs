//! Any game, as a value. A [`Definition`] is typed; all that is made of it here is not, so the layers above are
//! compiled once. Only a search crosses back to the game's own types, once at its start.

mod catalogue;
mod definition;
mod depth;
pub(crate) mod dialect;
mod extent;
mod files;
mod judge;
mod moves;
mod position;
mod profile;
mod rules;
mod settings;

pub(crate) use catalogue::{Catalogue, GRADE_TAG, Summary};
pub use definition::Definition;
pub(crate) use definition::{Local, Rater};
pub(crate) use depth::{DepthInput, Form, usual_features};
pub(crate) use extent::Extent;
pub(crate) use files::{encoding_hint, identify};
pub(crate) use judge::{Judge, Kit, KitError, Onlooker};
pub(crate) use moves::{Move, Packer, Packing};
pub(crate) use position::Position;
pub(crate) use profile::{AnyGame, Example, Lesson, Profile, Prompt, RulePage, example, game_named};
pub(crate) use rules::Rules;
pub(crate) use settings::GameSettings;

/// Why a game refuses a move or a position, in its own words.
pub(crate) type Reason = Box<dyn std::error::Error + Send + Sync>;
