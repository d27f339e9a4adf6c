//! The prompt, the lists and the help, and their actions.

use super::action::Action;
use super::app::{App, Flow};
use super::commands;
use super::picker::{Choice, Picker};
use super::prompt::Prompt;
use crate::workbench::Done;

/// What has the keyboard, above the view.
pub enum Overlay {
    Prompt(Prompt),
    Picker(Picker),
    Help,
}

impl App {
    pub fn open_prompt(&mut self, text: &str, for_move: bool) {
        self.bench.end_walk();
        self.bench.stop_autoplay();
        self.overlay = Some(Overlay::Prompt(Prompt::new(text, for_move, &self.bench)));
    }

    pub fn run_command(&mut self, line: &str) -> Flow {
        if !line.trim().is_empty() {
            self.command_history.retain(|earlier| earlier != line);
            self.command_history.push(line.to_owned());
        }
        match commands::run(&mut self.bench, line) {
            Ok(Some(action)) => self.perform(action),
            outcome => self.report(outcome.map(drop)),
        }
    }

    pub fn perform_in_overlay(&mut self, action: Action, mut overlay: Overlay) -> Done {
        let choice = match (action, &mut overlay) {
            (Action::Confirm, Overlay::Picker(picker)) => picker.choice(None),
            (Action::Choose(place), Overlay::Picker(picker)) => picker.choice(Some(place)),
            _ => None,
        };
        match (action, &mut overlay) {
            (Action::Complete, Overlay::Prompt(prompt)) => prompt.complete(&self.bench),
            (Action::Select(by), Overlay::Prompt(prompt)) => {
                prompt.recall(by, &self.command_history, &self.bench)
            }
            (Action::Select(by) | Action::Scroll(by), Overlay::Picker(picker)) => picker.select(by),
            (Action::Scroll(by), Overlay::Help) => self.scroll(by),
            _ => {}
        }
        self.overlay = Some(overlay);
        choice.map_or(Ok(()), |choice| self.choose(choice))
    }

    /// If the choice cannot be opened, the list stays.
    fn choose(&mut self, choice: Choice) -> Done {
        match &choice {
            Choice::Folder(folder) => {
                return Picker::files(folder, None)
                    .map(|picker| self.overlay = Some(Overlay::Picker(picker)));
            }
            Choice::Shelf => return self.perform_in_view(Action::ListWork),
            Choice::Work(folder) => return self.bench.resume_from(folder).map(|()| self.overlay = None),
            Choice::Entry(index) => return self.bench.select_entry(*index).map(|()| self.overlay = None),
            Choice::Sighting(sighting) => {
                return self.bench.open_sighting(*sighting).map(|()| self.overlay = None);
            }
            Choice::Lesson(name) => return self.bench.start_lesson(name).map(|()| self.overlay = None),
            Choice::Example(game, index) => self.bench.open_example(*game, game.examples[*index])?,
            Choice::File(path) => self.bench.open_file(path)?,
        }
        let document = self.bench.document();
        let is_trace = self.bench.steps().is_some_and(|steps| steps.source().is_file());
        self.overlay = (document.len() > 1 && !is_trace && self.bench.errand().is_none())
            .then(|| Overlay::Picker(Picker::entries(&self.bench)));
        Ok(())
    }
}
