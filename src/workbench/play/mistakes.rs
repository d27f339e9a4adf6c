//! The user's own mistakes, kept as puzzles: a line of EPD each, in a file that is only ever added to.

use std::path::{Path, PathBuf};

use super::in_play::USER;
use super::puzzle::try_in;
use super::solved::{append, read_lines};
use crate::any::{Catalogue, GRADE_TAG, GameSettings, Position};
use crate::game::Side;
use crate::record::{BEST_MOVES, ROOT, Record};
use crate::study::{Judgement, SOLUTION_PLIES, SOLUTION_TAG, Verdict};
use crate::text::{Decoded, counted, unknown};
use crate::workbench::reviewing::no_review;
use crate::workbench::{Document, Done, Reach, Refusal, Workbench};

/// The grade of such a puzzle.
pub(super) const OWN: &str = "yours";

pub struct Mistakes {
    path: PathBuf,
    puzzles: Vec<Record<Position>>,
}

impl Mistakes {
    /// The format's version is in the file's name.
    pub fn load(folder: &Path, settings: &GameSettings) -> Mistakes {
        let path = folder.join(format!("mistakes-1-{}.epd", settings.game.name));
        let file = Catalogue::of_text(&read_lines(&path), settings.rules());
        Mistakes { puzzles: file.iter().flat_map(Catalogue::records).collect(), path }
    }
}

fn puzzle_of(judged: &Judgement, game: &Record<Position>) -> Record<Position> {
    let (position, moves) = (judged.position, &judged.comparison.better.moves);
    let texts = position.line_text(&moves[..moves.len().min(SOLUTION_PLIES)]);
    let mut puzzle = Record::new(position.clone());
    puzzle.set_tag("id", &game.title().unwrap_or("Your game".to_owned()));
    puzzle.set_tag(BEST_MOVES, &texts[..try_in(position, moves).len()].join(" "));
    puzzle.set_tag(GRADE_TAG, OWN);
    puzzle.set_tag(SOLUTION_TAG, &texts.join(" "));
    let played = game.cite(position, judged.ply, judged.played);
    puzzle.annotate(ROOT).remark(&format!("You played {played}. Find a better move."));
    puzzle
}

impl Workbench {
    pub fn unsolved_mistakes(&self) -> impl Iterator<Item = &Record<Position>> {
        self.play.mistakes.puzzles.iter().filter(|puzzle| !self.is_solved(puzzle))
    }

    /// Keeps the mistakes of the side that the game's tags call the user, if there is one.
    pub(in crate::workbench) fn keep_own_mistakes(&mut self) -> Done {
        let is_user =
            |name: &str| name == USER || name.eq_ignore_ascii_case(self.settings().play.name.trim());
        let is_own = |&side: &Side| self.document.record().tag(self.game().side(side)).is_some_and(is_user);
        Side::BOTH.into_iter().find(is_own).map_or(Ok(0), |side| self.keep_mistakes_of(side)).map(drop)
    }

    /// Returns how many are new.
    fn keep_mistakes_of(&mut self, side: Side) -> Result<usize, Refusal> {
        let review =
            self.reviewer.finished().ok_or_else(|| Refusal::because("the review is not finished yet"))?;
        let Mistakes { path, puzzles } = &mut self.play.mistakes;
        let known = puzzles.len();
        for judged in
            review.faults().filter(|judged| judged.side() == side && judged.verdict >= Verdict::Mistake)
        {
            let text = judged.position.position_text();
            if puzzles.iter().all(|puzzle| puzzle.start().position_text() != text) {
                let puzzle = puzzle_of(&judged, self.document.record());
                append(path, &puzzle.game().files.write_epd(&puzzle))?;
                puzzles.push(puzzle);
            }
        }
        let added = puzzles.len() - known;
        if added > 0 {
            self.say(format!("kept {} to practise; 5 lists them", counted(added, "mistake")));
        }
        Ok(added)
    }

    /// With a side's name, keeps that side's mistakes in the reviewed game. With none, sets those that are unsolved.
    pub fn practise(&mut self, side: &str) -> Done {
        if side.is_empty() {
            return self.start_mistakes();
        }
        self.review().ok_or_else(no_review)?;
        let names = self.game().sides.map(str::to_lowercase);
        let named = Side::BOTH.into_iter().find(|other| names[other.index()] == side.to_lowercase());
        let named =
            named.ok_or_else(|| Refusal::because(unknown("side", side, &[&*names[0], &*names[1]])))?;
        if self.keep_mistakes_of(named)? == 0 {
            self.say(format!("{} made no mistake that is not kept already", self.game().side(named)));
        }
        Ok(())
    }

    pub(super) fn start_mistakes(&mut self) -> Done {
        let text: String =
            self.unsolved_mistakes().map(|puzzle| self.game().files.write_epd(puzzle)).collect();
        if text.is_empty() {
            return Err(Refusal::because(
                "no mistake is left to solve; reviewing a game of yours keeps its mistakes",
            ));
        }
        let mut document = Document::parse(
            "your mistakes",
            Decoded::of_text(&text),
            None,
            self.settings().rules(),
            Reach::Whole,
        )?;
        document.is_loose = false;
        self.replace_document(document)?;
        self.start_puzzles(None)
    }
}
