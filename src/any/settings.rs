//! The settings as one game sees them.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::{AnyGame, Judge, Local, Position, Rules};
use crate::game::{Game, Side};
use crate::record::Viewpoint;
use crate::settings::{Fault, Perspective, Settings, Uct};

/// It has the fields of [`Settings`], with the game's own choices laid over them.
#[derive(Clone)]
pub(crate) struct GameSettings {
    pub game: AnyGame,
    pub local: Local<Rules, Judge>,
    own: Settings,
    /// Every game of the program, the usual one first, and the settings that they share.
    pub games: Arc<[AnyGame]>,
    shared: Arc<Settings>,
}

impl GameSettings {
    pub fn new(game: AnyGame, games: Arc<[AnyGame]>, shared: Arc<Settings>) -> Result<Self, Fault> {
        let mut own = (*shared).clone();
        Ok(GameSettings { game, local: (game.configure)(&mut own)?, own, games, shared })
    }

    /// The same settings for another of the games.
    pub fn for_game(&self, game: AnyGame) -> GameSettings {
        GameSettings::new(game, self.games.clone(), self.shared.clone())
            .expect("loading has checked every game's section")
    }

    pub fn rules(&self) -> &Rules {
        &self.local.rules
    }

    pub fn new_game(&self) -> Position {
        self.rules().start(self.local.first_mover)
    }

    /// The side that the screen shows a position's scores for. A tree that is written out has its root's.
    pub fn viewpoint(&self, position: &Position) -> Side {
        let Viewpoint(white) = Viewpoint::of_white(self.game.sides);
        match self.workbench.scores {
            _ if position.extent().is_some() => position.side_to_move(),
            Perspective::White => white,
            Perspective::Black => !white,
            Perspective::Mover => position.side_to_move(),
        }
    }

    /// How the built-in engine of this name samples, if it does.
    pub fn sampling(&self, engine: &str) -> Uct {
        self.local.samplings.iter().find(|(name, _)| *name == engine).map_or(self.uct, |(_, uct)| *uct)
    }
}

impl Deref for GameSettings {
    type Target = Settings;

    fn deref(&self) -> &Settings {
        &self.own
    }
}

impl DerefMut for GameSettings {
    fn deref_mut(&mut self) -> &mut Settings {
        &mut self.own
    }
}
