//! The Play view: games against an engine or a person, puzzles, and the rules. Analysis rests meanwhile.

mod clock;
mod in_play;
mod menu;
mod mistakes;
mod opponent;
mod puzzle;
mod solved;

pub use clock::{GameClock, clock_text};
pub use in_play::{GameInPlay, Pairing};
pub use menu::{Item, Menu};
use mistakes::Mistakes;
pub use puzzle::{Attempt, Puzzle, Task};
use solved::Solved;

use super::Surroundings;
use super::worker::Worker;
use super::{Done, Refusal, View, Workbench};
use crate::any::{Move, RulePage};
use crate::engine::Fault;
use crate::game::Game;
use crate::record::ROOT;
use crate::study::Comparison;
use crate::workbench::Mode;

pub enum Activity {
    GameInPlay(Box<GameInPlay>),
    Puzzle(Puzzle),
}

/// How much of the best move has been asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Piece,
    Move,
}

/// The critic, as it gives hints and judges tries.
pub(super) struct Coach {
    hint: Option<Hint>,
    /// The move that a hint shows, once it is known.
    best: Option<Move>,
    is_busy: bool,
    /// A fault comes with the try that was asked about.
    worker: Worker<Result<Advice, (Fault, Vec<Move>)>>,
}

enum Advice {
    Best(Option<Move>),
    OnTry(Comparison),
}

impl Coach {
    pub fn dismiss(&mut self) {
        self.worker.cancel();
        (self.hint, self.best, self.is_busy) = (None, None, false);
    }
}

/// The Play view's own state.
pub(super) struct Play {
    menu: Menu,
    pub activity: Option<Activity>,
    pub coach: Coach,
    solved: Solved,
    mistakes: Mistakes,
}

impl Play {
    pub fn new(around: &Surroundings) -> Play {
        let coach = Coach { hint: None, best: None, is_busy: false, worker: around.worker() };
        Play {
            menu: Menu::new(&around.settings),
            activity: None,
            coach,
            solved: Solved::load(&around.state_folder),
            mistakes: Mistakes::load(&around.state_folder, &around.settings),
        }
    }

    /// Stops the clock and the opponent, for as long as another view is on show.
    pub fn leave(&mut self) {
        match &mut self.activity {
            Some(Activity::GameInPlay(playing)) => playing.hold(),
            Some(Activity::Puzzle(puzzle)) => puzzle.leave(),
            None => {}
        }
    }
}

impl Workbench {
    /// What is going on in the Play view, while that is on show.
    pub fn activity(&self) -> Option<&Activity> {
        self.play.activity.as_ref().filter(|_| self.view() == View::Play && !self.play.menu.covers_game())
    }

    /// The menu, while that is on show.
    pub fn menu(&self) -> Option<&Menu> {
        Some(&self.play.menu).filter(|_| self.view() == View::Play && self.activity().is_none())
    }

    pub fn show_play(&mut self) {
        if self.view() != View::Play {
            self.show_analysis();
        }
        (self.mode, self.autoplay) = (Mode::Play(None), None);
        self.play.menu.cover_game(false);
        match &self.play.activity {
            Some(Activity::GameInPlay(_)) => self.document.go_to(self.document.record().line_end(ROOT)),
            Some(Activity::Puzzle(puzzle)) if puzzle.is_of_file() => self.document.go_to(ROOT),
            Some(Activity::Puzzle(_)) => self.play.activity = None,
            None => {}
        }
        self.follow_document();
        self.run_game();
    }

    /// Goes back to the menu; from a retry, to the review. A game that is not over waits there.
    pub fn end_activity(&mut self) {
        match self.play.activity.take() {
            Some(Activity::Puzzle(Puzzle { task: Task::Retry { ply }, .. })) => {
                self.go_to_main_ply(ply + 1);
                self.show_review();
            }
            Some(Activity::GameInPlay(mut playing)) if self.document.record().outcome().is_none() => {
                playing.hold();
                self.play.activity = Some(Activity::GameInPlay(playing));
                self.play.menu.cover_game(true);
            }
            _ => {}
        }
        self.follow_document();
    }

    /// After the document may have gone to another of the file's games.
    pub(super) fn follow_entry(&mut self, old_index: usize) {
        if old_index == self.document.index() && self.puzzle().is_none() {
            return self.follow_document();
        }
        let was_puzzle =
            matches!(self.play.activity.take(), Some(Activity::Puzzle(puzzle)) if puzzle.is_of_file());
        self.play.activity =
            was_puzzle.then(|| Puzzle::of(self.document.record())).flatten().map(Activity::Puzzle);
        if self.view() == View::Play && self.play.activity.is_none() {
            self.mode = Mode::Analysis(None);
        }
        self.follow_document();
    }

    pub fn show_rules(&mut self) -> Done {
        if self.game().rule_pages.is_empty() {
            return Err(Refusal::because(format!("{} has no page of rules", self.game().name)));
        }
        self.show_play();
        self.mode = Mode::Rules(0);
        self.run_game();
        Ok(())
    }

    /// The page of the rules that is on show, and its number from 0.
    pub fn rules(&self) -> Option<(usize, &'static RulePage)> {
        let Mode::Rules(page) = self.mode else { return None };
        Some((page, &self.game().rule_pages[page]))
    }

    pub fn turn_page(&mut self, by: isize) {
        if let Mode::Rules(page) = self.mode {
            self.mode = Mode::Rules(page.saturating_add_signed(by).min(self.game().rule_pages.len() - 1));
        }
    }

    pub fn close_rules(&mut self) {
        self.mode = Mode::Play(None);
        self.run_game();
    }

    /// The first call shows the piece to move, and the second the move.
    pub fn ask_hint(&mut self) -> Done {
        match self.activity() {
            Some(Activity::GameInPlay(_)) => self.check_turn()?,
            Some(Activity::Puzzle(puzzle)) => {
                let is_begun = |mv: &Move| puzzle.attempt == Some(Attempt::Begun) && puzzle.turn.contains(mv);
                self.play.coach.best =
                    puzzle.best(self.history.position()).iter().copied().find(|mv| !is_begun(mv))
            }
            _ => return Err(Refusal::because("hints are for games and puzzles; 5 starts one")),
        }
        self.end_walk();
        self.play.coach.hint = Some(self.play.coach.hint.map_or(Hint::Piece, |_| Hint::Move));
        if self.play.coach.best.is_none() && !self.play.coach.is_busy {
            self.consult(Vec::new());
        }
        Ok(())
    }

    pub fn hint(&self) -> Option<(Hint, Move)> {
        self.play.coach.hint.zip(self.play.coach.best)
    }

    /// Asks about a try; with no moves, for the best one.
    fn consult(&mut self, tried: Vec<Move>) {
        let (critic, history) = (self.critic.clone(), self.history.clone());
        self.play.coach.is_busy = true;
        self.play.coach.worker.submit(move |link, table| {
            let advice = match tried.is_empty() {
                true => critic
                    .appraise(&history, table, link)
                    .map(|found| Advice::Best(found.moves.first().copied())),
                false => critic.judge(&history, &tried, table, link).map(Advice::OnTry),
            };
            link.post(advice.map_err(|fault| (fault, tried)));
        });
    }

    pub(super) fn poll_play(&mut self) -> bool {
        let Some(advice) = self.play.coach.worker.take_news() else { return self.poll_game() };
        self.play.coach.is_busy = false;
        match advice {
            Err((fault, tried)) => {
                self.blame_critic(&fault);
                self.consult(tried);
            }
            Ok(Advice::OnTry(comparison)) => self.judge_try(comparison),
            Ok(Advice::Best(best)) => self.play.coach.best = best,
        }
        self.poll_game();
        true
    }

    /// A move that the user has entered in the Play view.
    pub(super) fn play_in_activity(&mut self, moves: &[Move]) -> Done {
        match self.activity() {
            None => Err(Refusal::because("start a game first, or make free moves in view 1")),
            _ if self.history.position().turn_in(moves).len() < moves.len() => {
                Err(Refusal::because("play one turn at a time"))
            }
            Some(Activity::Puzzle(_))
                if puzzle::try_in(self.history.position(), moves).len() < moves.len() =>
            {
                Err(Refusal::because("try one move at a time"))
            }
            Some(Activity::GameInPlay(_)) => moves.iter().try_for_each(|&mv| self.play_in_game(mv)),
            Some(Activity::Puzzle(_)) => moves.iter().try_for_each(|&mv| self.try_move(mv)),
        }
    }

    #[cfg(test)]
    pub(super) fn awaits_engine(&self) -> bool {
        self.play.coach.is_busy || self.game_in_play().is_some_and(|playing| playing.is_thinking())
    }
}
