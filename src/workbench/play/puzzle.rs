//! Finding a move with the answer hidden: a puzzle, or another try at a mistake. The game does not change.

use super::mistakes::OWN;
use super::{Activity, Hint};
use crate::any::{GRADE_TAG, Move, Position};
use crate::game::{Game, Score};
use crate::record::Record;
use crate::study::{Appraisal, Comparison, Course, Grade, SOLUTION_PLIES, SOLUTION_TAG, Verdict};
use crate::workbench::Document;
use crate::workbench::reviewing::no_review;
use crate::workbench::{Done, Refusal, View, Walk, Workbench};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Puzzle,
    /// One of the user's own, from an earlier game.
    Mistake,
    /// The game's move after `ply` others.
    Retry {
        ply: usize,
    },
}

/// How the latest try has gone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attempt {
    /// The turn is not whole yet.
    Begun,
    Judging,
    Wrong,
    /// Not the engine's choice, but as good or nearly.
    Good,
    Right,
    /// Right or as good, and answered: the gain is still to be made.
    Answered,
    GaveUp,
}

pub struct Puzzle {
    pub task: Task,
    pub attempt: Option<Attempt>,
    /// The moves of that try.
    pub turn: Vec<Move>,
    /// The moves of both sides that are on the board, while a solution of several moves is under way.
    pub played: Vec<Move>,
    /// From after those.
    pub(super) solution: Appraisal,
    /// The moves that are right without a search.
    best: Vec<Move>,
    /// Whether the answer has been given away.
    is_spoilt: bool,
}

impl Puzzle {
    /// Any position with `bm` is a puzzle.
    pub(in crate::workbench) fn of(record: &Record<Position>) -> Option<Self> {
        let best = Some(record.best_moves()).filter(|best| !best.is_empty())?;
        let line = record.tag(SOLUTION_TAG).and_then(|text| record.start().parse_line(text).ok());
        let moves = line
            .filter(|line| line.first().is_some_and(|mv| best.contains(mv)))
            .unwrap_or(try_in(record.start(), &best).to_vec());
        let solution = Appraisal { score: Score::ZERO, depth: 0, moves };
        Some(Puzzle::new(
            if record.tag(GRADE_TAG) == Some(OWN) { Task::Mistake } else { Task::Puzzle },
            solution,
            best,
        ))
    }

    /// Whether it is one of the open file's positions.
    pub fn is_of_file(&self) -> bool {
        !matches!(self.task, Task::Retry { .. })
    }

    fn new(task: Task, solution: Appraisal, best: Vec<Move>) -> Self {
        Puzzle { task, attempt: None, turn: Vec::new(), played: Vec::new(), solution, best, is_spoilt: false }
    }

    /// The other views show the answer.
    pub(super) fn leave(&mut self) {
        (self.attempt, self.is_spoilt) = (None, true);
    }

    /// Plays a good try, which `line` starts with, and the reply to it, unless that try has made the gain.
    fn go_on(&mut self, start: &Position, line: &Appraisal) -> bool {
        let (from, tried) = (self.played.len(), self.turn.len());
        let moves = if start.game().pairs {
            &line.moves
        } else {
            &line.moves[..line.moves.len().min(SOLUTION_PLIES)]
        };
        let course = Course::new(start, &[&self.played, moves].concat());
        if self.task != Task::Puzzle || start.game().long_turns || course.plies_to_gain() <= from + tried {
            return false;
        }
        let made = tried + course.positions[from + tried].turn_in(&line.moves[tried..]).len();
        self.played.extend(&line.moves[..made]);
        self.solution = Appraisal { moves: line.moves[made..].to_vec(), ..*line };
        self.best = self.best(&course.positions[from + made]).to_vec();
        true
    }

    pub fn is_over(&self) -> bool {
        matches!(self.attempt, Some(Attempt::Right | Attempt::Good | Attempt::GaveUp))
    }

    /// The turn to find, from the position that is asked about.
    pub fn best(&self, position: &Position) -> &[Move] {
        try_in(position, &self.solution.moves)
    }
}

/// The start of a line that makes one try. The moves of a long turn are judged, and so tried, one by one.
pub(super) fn try_in<'a>(position: &Position, moves: &'a [Move]) -> &'a [Move] {
    if position.game().long_turns { &moves[..moves.len().min(1)] } else { position.turn_in(moves) }
}

fn walk_of(name: &str, line: Appraisal, played: usize) -> Option<Walk> {
    line.into_line().map(|line| Walk::named(name, line, played))
}

impl Workbench {
    /// The puzzle or retry, while the Play view is on show.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        if let Activity::Puzzle(puzzle) = self.activity()? { Some(puzzle) } else { None }
    }

    /// Opens the built-in puzzles at the first of a grade that is unsolved. With no grade, the open file's
    /// positions are the puzzles, if it has any.
    pub fn start_puzzles(&mut self, grade: Option<Grade>) -> Done {
        if grade.is_some() || self.document.record().best_moves().is_empty() {
            let none = || {
                Refusal::because(format!(
                    "{} has no puzzles built in; open positions that have a best move, bm",
                    self.game().name
                ))
            };
            let puzzles = self.game().puzzles.ok_or_else(none)?;
            let mut document = Document::of_example(puzzles, self.settings().rules())?;
            let records = self.play.menu.puzzles.iter().enumerate();
            let graded = records
                .filter(|(_, record)| grade.is_none_or(|grade| record.tag(GRADE_TAG) == Some(grade.name())));
            let first = graded.min_by_key(|(_, record)| self.is_solved(record)).map_or(0, |(index, _)| index);
            let _ = document.select(first);
            self.replace_document(document)?;
        }
        self.show_analysis();
        self.play.activity = Puzzle::of(self.document.record()).map(Activity::Puzzle);
        self.show_play();
        Ok(())
    }

    pub fn is_solved(&self, puzzle: &Record<Position>) -> bool {
        self.play.solved.has(puzzle.start())
    }

    /// How many of the built-in puzzles of a grade are solved, and how many there are.
    pub fn solved_of(&self, grade: Grade) -> (usize, usize) {
        let graded =
            self.play.menu.puzzles.iter().filter(|record| record.tag(GRADE_TAG) == Some(grade.name()));
        graded.fold((0, 0), |(solved, all), record| (solved + usize::from(self.is_solved(record)), all + 1))
    }

    /// Tries the last move again if it was a bad one, or else the next one that was.
    pub fn retry(&mut self) -> Done {
        let review = self.review().ok_or_else(no_review)?;
        let from = self.ply_on_main_line();
        let judged = review.faults().find(|judged| judged.ply + 1 >= from);
        let judged = judged.ok_or_else(|| Refusal::because("there is no mistake from here on"))?;
        let (ply, solution) = (judged.ply, judged.comparison.better);
        if matches!(self.play.activity.take(), Some(Activity::GameInPlay(_)))
            && self.document.record().outcome().is_none()
        {
            self.say("this ends the game in progress; :play here starts another from any position");
        }
        self.show_play();
        self.go_to_main_ply(ply);
        let best = try_in(self.history.position(), &solution.moves).to_vec();
        self.play.activity = Some(Activity::Puzzle(Puzzle::new(Task::Retry { ply }, solution, best)));
        Ok(())
    }

    /// The next puzzle or mistake; with `by` below 0, the one before.
    pub fn next_puzzle(&mut self, by: isize) -> Done {
        match self.puzzle().map(|puzzle| puzzle.task) {
            Some(Task::Retry { ply }) => {
                self.end_activity();
                self.go_to_fault(by)?;
                if self.history.moves().len() == ply + 1 { Ok(()) } else { self.retry() }
            }
            Some(Task::Mistake) if by > 0 && self.document.index() + 1 == self.document.len() => {
                self.start_mistakes()
            }
            _ => self.select_entry(self.document.index().wrapping_add_signed(by)),
        }
    }

    pub(super) fn try_move(&mut self, mv: Move) -> Done {
        let was_told = self.play.coach.hint == Some(Hint::Move);
        self.play.coach.dismiss();
        let Some(Activity::Puzzle(puzzle)) = &mut self.play.activity else { return Ok(()) };
        puzzle.is_spoilt |= was_told;
        if puzzle.attempt != Some(Attempt::Begun) || puzzle.turn.contains(&mv) {
            puzzle.turn.clear();
        }
        puzzle.turn.push(mv);
        let mut after = self.history.clone();
        after.extend(puzzle.turn.iter().copied());
        if after.start().game().pairs && after.position().is_mid_turn() && after.ending().is_none() {
            puzzle.attempt = Some(Attempt::Begun);
            self.end_walk();
        } else if puzzle.turn.iter().all(|mv| puzzle.best.contains(mv)) {
            let is_solution = puzzle.best(self.history.position()).iter().all(|mv| puzzle.turn.contains(mv));
            let rest = if is_solution { &puzzle.solution.moves[puzzle.turn.len()..] } else { &[] };
            let line = Appraisal { moves: [&puzzle.turn, rest].concat(), ..puzzle.solution };
            self.conclude(Attempt::Right, line)?;
        } else {
            puzzle.attempt = Some(Attempt::Judging);
            let turn = puzzle.turn.clone();
            self.consult(turn);
        }
        Ok(())
    }

    /// Shows what follows a try. `line` starts with that.
    fn conclude(&mut self, attempt: Attempt, line: Appraisal) -> Done {
        let Some(Activity::Puzzle(puzzle)) = &mut self.play.activity else { return Ok(()) };
        let start = self.document.history().position().clone();
        if attempt != Attempt::Wrong && puzzle.go_on(&start, &line) {
            puzzle.attempt = Some(Attempt::Answered);
            self.follow_document();
            return Ok(());
        }
        puzzle.attempt = Some(attempt);
        // A mistake comes back until it is put right at the first try.
        puzzle.is_spoilt |= attempt == Attempt::Wrong && puzzle.task == Task::Mistake;
        self.mode.set_walk(walk_of(
            if attempt == Attempt::Right { "Solution" } else { "Your try" },
            line,
            puzzle.turn.len(),
        ));
        if attempt != Attempt::Wrong && puzzle.is_of_file() && !puzzle.is_spoilt {
            self.play.solved.add(&start)?;
        }
        Ok(())
    }

    pub(super) fn judge_try(&mut self, comparison: Comparison) {
        let Some(Activity::Puzzle(puzzle)) = &self.play.activity else { return };
        let is_sound = comparison.verdict(self.history.position(), puzzle.turn.len(), self.critic.yardstick)
            == Verdict::Ok;
        let is_good = match puzzle.task {
            Task::Mistake | Task::Retry { .. } => is_sound,
            // A win by threats can often be begun in several ways.
            Task::Puzzle if self.game().pairs => {
                comparison.tried.score.proof().is_some_and(|proof| proof.winning)
            }
            // Only its first move is the one good move.
            Task::Puzzle => is_sound && !puzzle.played.is_empty(),
        };
        self.conclude(if is_good { Attempt::Good } else { Attempt::Wrong }, comparison.tried)
            .unwrap_or_else(|refusal| self.complain(refusal));
    }

    pub fn give_up(&mut self) -> Done {
        self.play.coach.dismiss();
        let (View::Play, Some(Activity::Puzzle(puzzle))) = (self.mode.view(), &mut self.play.activity) else {
            return Err(Refusal::because("there is no puzzle to solve"));
        };
        if puzzle.attempt != Some(Attempt::Right) {
            puzzle.attempt = Some(Attempt::GaveUp);
        }
        puzzle.is_spoilt = true;
        self.mode.set_walk(walk_of(
            "Solution",
            puzzle.solution.clone(),
            puzzle.best(self.history.position()).len(),
        ));
        Ok(())
    }
}
