//! The actions of the Play view.

use super::action::Action;
use super::app::{App, Arrangement};
use super::export::Clip;
use crate::game::Game;
use crate::game::Side;
use crate::workbench::{Done, Menu, Refusal};

impl App {
    pub fn perform_in_play(&mut self, action: Action) -> Done {
        let (has_menu, bench) = (self.bench.menu().is_some(), &mut self.bench);
        match action {
            Action::TurnPage(by) | Action::Scroll(by) if bench.rules().is_some() => {
                bench.turn_page(by.signum())
            }
            Action::Close if bench.rules().is_some() => bench.close_rules(),
            Action::Close if bench.menu().is_some_and(Menu::covers_game) => bench.show_play(),
            Action::Select(by) if has_menu => bench.menu_mut().select(by),
            Action::Adjust(row, by) => bench.menu_mut().adjust(row, by),
            Action::Confirm if has_menu => bench.choose_in_menu(None)?,
            Action::Choose(row) if has_menu => bench.choose_in_menu(Some(row))?,
            Action::Pause => bench.pause_game()?,
            Action::Undo if bench.game_in_play().is_some() => bench.take_back()?,
            Action::CopyOut(Clip::Game) if bench.puzzle().is_some() => {
                return Err(Refusal::because("that would show the answer; leave the puzzle first"));
            }
            Action::GiveUp => bench.give_up()?,
            Action::NextPuzzle(by) => bench.next_puzzle(by)?,
            Action::EndActivity => {
                bench.end_activity();
                self.cursor = None;
            }
            // The wheel would leave the position that is asked about.
            Action::Step(_) if bench.puzzle().is_some() => {}
            Action::CopyCommand | Action::Compare | Action::GoToPly(_) => {
                return Err(Refusal::because("that is for the Analysis view, which 1 shows"));
            }
            _ => self.perform_in_view(action)?,
        }
        Ok(())
    }

    /// Turns the board for the user's side whenever a game or a puzzle changes that, and back after a puzzle.
    pub fn face_the_player(&mut self) {
        let solver = self.bench.puzzle().map(|_| self.bench.history().position().side_to_move());
        let Arrangement { flipped, was_flipped, .. } = &mut self.arrangement;
        match solver {
            Some(_) => *was_flipped = was_flipped.or(Some(*flipped)),
            None => *flipped = was_flipped.take().unwrap_or(*flipped),
        }
        let facing = self.bench.game_in_play().map(|playing| playing.side).or(solver);
        if std::mem::replace(&mut self.arrangement.facing, facing) != facing && facing.is_some() {
            self.arrangement.flipped = facing == Some(Side::Second);
        }
    }
}
