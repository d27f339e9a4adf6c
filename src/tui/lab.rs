//! The actions of the Lab view.

use super::action::Action;
use super::app::App;
use super::panels;
use crate::engine::Tablebase;
use crate::workbench::{Done, Lab};

impl App {
    pub fn perform_in_lab(&mut self, action: Action) -> Done {
        match action {
            Action::Select(by) | Action::Scroll(by) if self.arrangement.focus == Some(panels::RESULTS) => {
                self.scroll(by)
            }
            Action::Select(by) | Action::Scroll(by) => self.bench.with_lab(|lab| lab.select(by)),
            Action::Choose(_) | Action::Confirm => {
                self.focus(None);
                self.bench.choose_in_lab(if let Action::Choose(row) = action { Some(row) } else { None })?
            }
            Action::Pause => self.bench.with_lab(Lab::pause)?,
            Action::NewMatch => {
                // Analysis takes the cache's tables unasked, which a match must not.
                let mut spec = self.bench.engine().spec().clone();
                spec.tablebase.take_if(|tables| *tables == Tablebase::Cache);
                self.open_prompt(&format!("match {spec} vs "), false)
            }
            Action::LabMenu => {
                self.focus(None);
                self.bench.with_lab(Lab::leave)
            }
            _ => self.perform_in_view(action)?,
        }
        Ok(())
    }
}
