//! What the user is doing.

use serde::{Deserialize, Serialize};

use super::{Setup, Walk};

/// Each mode has the state that ends with it. What outlasts a change of mode is with its view.
pub enum Mode {
    Analysis(Option<Walk>),
    Setup(Setup),
    Steps,
    Review(Option<Walk>),
    Lab,
    Play(Option<Walk>),
    /// Reading the page of the rules with this number, from 0.
    Rules(usize),
}

/// The five tabs. Each mode is under one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    Analysis,
    Steps,
    Review,
    Lab,
    Play,
}

impl Mode {
    pub fn view(&self) -> View {
        match self {
            Mode::Analysis(_) | Mode::Setup(_) => View::Analysis,
            Mode::Steps => View::Steps,
            Mode::Review(_) => View::Review,
            Mode::Lab => View::Lab,
            Mode::Play(_) | Mode::Rules(_) => View::Play,
        }
    }

    pub fn walk(&self) -> Option<&Walk> {
        if let Mode::Analysis(walk) | Mode::Review(walk) | Mode::Play(walk) = self {
            walk.as_ref()
        } else {
            None
        }
    }

    /// Returns the walk that it replaces. A mode that has no walks takes none.
    pub(super) fn set_walk(&mut self, new: Option<Walk>) -> Option<Walk> {
        let (Mode::Analysis(walk) | Mode::Review(walk) | Mode::Play(walk)) = self else { return None };
        std::mem::replace(walk, new)
    }
}
