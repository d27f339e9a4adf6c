//! Writing a review into its game, as marks, comments and variations.

use super::{Judgement, Lesson, Review};
use crate::any::{Move, Position};
use crate::game::Game;
use crate::game::Side;
use crate::record::{NodeId, Record, TreeLimit, eval_command};
use crate::text::figures::percent;

/// The far end of an engine's line is seldom sound.
const VARIATION_PLIES: usize = 8;
const BETTER: &str = "Better.";
const REFUTATION: &str = "The refutation.";

impl Review {
    /// `record` must be the game reviewed. Its own marks and comments stay, and a second call adds nothing.
    pub fn annotate(&self, record: &mut Record<Position>, annotator: &str) -> Result<(), TreeLimit> {
        let line = record.main_line();
        for judged in self.judgements() {
            let (fork, after) = (line[judged.ply], judged.ply + 1);
            let annotation = record.annotate(line[after]);
            let found = self.appraisal(after).filter(|found| !found.moves.is_empty());
            if let Some(found) = found {
                annotation.set_eval(&eval_command(
                    found.score,
                    self.position(after).side_to_move(),
                    found.depth,
                ));
            }
            let Some(sign) = judged.verdict.sign() else { continue };
            annotation.set_sign(annotation.sign().or(Some(sign)));
            let sentence = judged.sentence();
            if !annotation.prose().contains(&sentence) {
                annotation.remark(&sentence);
            }
            add_variation(record, fork, BETTER, &judged.line(Lesson::Better).moves)?;
            if found.is_some() {
                add_variation(record, fork, REFUTATION, &judged.line(Lesson::Refutation).moves)?;
            }
        }
        if record.tag("Annotator").is_none() {
            record.set_tag("Annotator", annotator);
        }
        for side in Side::BOTH {
            let accuracy = self.accuracy(side).map(|accuracy| percent(Some(accuracy)));
            record.set_tag(&format!("{}Accuracy", record.game().side(side)), &accuracy.unwrap_or_default());
        }
        Ok(())
    }
}

impl Judgement<'_> {
    /// Such as `Blunder (52% to 27%): b2-b3 was better.`, and then the reason.
    fn sentence(&self) -> String {
        let [from, to] = [self.best_chance, self.chance].map(|chance| percent(Some(chance.0)));
        let best = self.best().map(|mv| self.position.move_text(mv)).unwrap_or_default();
        let reason = self.reason().map(|reason| reason.sentence).unwrap_or_default();
        format!("{} ({from} to {to}): {best} was better. {reason}", self.verdict.heading())
    }
}

/// The variation stands alone even if it starts like another, so that it never lengthens the game itself.
fn add_variation(
    record: &mut Record<Position>,
    fork: NodeId,
    preface: &str,
    moves: &[Move],
) -> Result<(), TreeLimit> {
    let is_there = |&child: &NodeId| {
        record.move_to(child) == Some(moves[0]) && record.annotation(child).prose().starts_with(preface)
    };
    if !record.children(fork).iter().any(is_there) {
        let first = record.append(fork, moves[0])?;
        record.annotate(first).preface = preface.to_owned();
        moves.iter().take(VARIATION_PLIES).skip(1).try_fold(first, |node, &mv| record.play(node, mv))?;
    }
    Ok(())
}
