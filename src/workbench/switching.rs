//! Changing from one game to another.

use super::Lab;
use super::{Document, Done, Refusal, Surroundings, Workbench};
use crate::any::{AnyGame, game_named};
use crate::engine::{Engine, Spec};
use crate::study::Critic;

impl Workbench {
    /// Starts a new game of the kind with this name.
    pub fn change_game(&mut self, name: &str) -> Done {
        let game = game_named(&self.settings().games, name).map_err(Refusal::Because)?;
        self.open(Document::starting_at("new game", self.settings().for_game(game).new_game()))?;
        self.start_blank();
        // A tree that is written out is there to be stepped through.
        if self.history.position().extent().is_some() { self.show_steps() } else { Ok(()) }
    }

    /// Leaves the present work on the shelf, and sets every view up afresh for a document of another game.
    pub(super) fn switch_to(&mut self, game: AnyGame, document: Document) -> Done {
        let settings = self.settings().for_game(game);
        let engine = Engine::new(
            Spec::parse(settings.analysis.engine.get_ref(), &settings)?.settled(&settings),
            &settings,
        )?;
        let (engine, critic) = (
            engine.with_cached_tables().unwrap_or(engine),
            Critic::new(None, &settings, &self.around.state_folder.join(super::ENGINE_LOG))?,
        );
        self.shelve()?;
        self.with_lab(Lab::leave);
        let around = Surroundings { settings, ..self.around.clone() };
        let old = std::mem::replace(self, Workbench::new(around, document, engine, critic));
        (self.autosave, self.notice) = (old.autosave, old.notice);
        self.say(format!("the game is now {}", game.name));
        Ok(())
    }
}
