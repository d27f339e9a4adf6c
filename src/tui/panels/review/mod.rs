//! The panels of the Review view.

pub mod graph;

use ratatui::style::{Color, Style, Stylize};

use super::Measure;
use super::{Panel, View};
use crate::board::theme::{ACCENT, BAD, GOOD, PAST};
use crate::game::Side;
use crate::study::{Appraisal, Judgement, Lesson, Verdict};
use crate::text::figures::percent;
use crate::tui::action::Action;
use crate::tui::content::{Content, Room, clip, dim};

/// Enough for most reasons and the two lines, so that the panel seldom changes its size.
const VERDICT_ROWS: usize = 4;
/// The columns of figures in the Accuracy panel.
const FIGURES_WIDTH: usize = 18;
const LONGEST_NAME: usize = 40;

pub fn colour(verdict: Verdict) -> Color {
    [GOOD, ACCENT, PAST, BAD][verdict as usize]
}

fn cited(view: &View, judged: &Judgement) -> String {
    view.bench.document().record().cite(judged.position, judged.ply, judged.played)
        + judged.verdict.sign().unwrap_or_default()
}

#[derive(Debug)]
pub struct VerdictPanel;

impl Panel for VerdictPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let Some(review) = view.bench.review() else { return Content::default() };
        let Some(judged) = view.bench.judgement() else {
            let mut content = Content::titled("Move");
            let next = view.keymap.key_of(Action::Fault(1));
            let advice = match review.plies() {
                0 => "There are no moves to review yet. Open or paste a game, or play one.".to_owned(),
                _ if view.bench.history().moves().is_empty() => {
                    format!("Press {next} for the first mistake. A click on the graph goes to that move.")
                }
                _ => "This move has not been judged yet.".to_owned(),
            };
            content.push_wrapped(&advice, room.width, Style::new());
            return content;
        };
        let mut content = Content::titled(cited(view, &judged));
        let is_best = judged.best() == Some(judged.played);
        content.add(dim(" · "));
        content.add(
            if is_best { "Best move" } else { judged.verdict.heading() }.fg(colour(judged.verdict)).bold(),
        );
        let side = view.bench.settings().viewpoint(judged.position);
        let [from, to] = [judged.best_chance, judged.chance]
            .map(|chance| percent(Some(chance.flipped_if(side != judged.side()).0)));
        content.footer = dim(format!("{}'s chance {from} → {to}", view.game().side(side))).into();
        if let Some(reason) = judged.reason() {
            content.push_wrapped(&reason.sentence, room.width, Style::new());
        }
        for (name, lesson) in [("best  ", Lesson::Better), ("played", Lesson::Refutation)]
            .into_iter()
            .take(if is_best { 1 } else { 2 })
        {
            let Appraisal { score, moves, .. } = judged.line(lesson).clone();
            let walk = view.bench.walk().filter(|walk| walk.back > 0 && walk.line.moves == moves);
            content.push(vec![
                dim(name),
                format!(" {:>5}", view.game().score_text(score.flipped_if(side != judged.side()))).bold(),
            ]);
            let (texts, current) = (judged.position.line_text(&moves), walk.map_or(0, |walk| walk.played));
            content.add_line(texts, current, room.width, |played| Action::WalkLesson(lesson, played));
        }
        let prose = view.bench.comment();
        if !prose.is_empty() {
            content.push(clip(&prose, room.width).italic());
        }
        content
    }

    fn rows(&self, _: &View, measured: Measure) -> (usize, usize) {
        (measured().max(VERDICT_ROWS), 0)
    }

    fn grows_by_rows(&self) -> bool {
        false
    }
}

#[derive(Debug)]
pub struct AccuracyPanel;

impl Panel for AccuracyPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let Some(review) = view.bench.review() else { return Content::default() };
        let mut content = Content::titled("Accuracy");
        let width = room.width.saturating_sub(FIGURES_WIDTH).min(LONGEST_NAME);
        content.push(" ".repeat(width + 6));
        for verdict in Verdict::BAD {
            content.add(format!("{:>4}", verdict.sign().unwrap_or_default()).fg(colour(verdict)));
        }
        for side in Side::BOTH {
            let player = view.bench.document().record().tag(view.game().side(side)).unwrap_or_default();
            let name = clip(&format!("{} {player}", view.game().side(side)), width);
            content.push(name);
            content.add(" ".repeat(width.saturating_sub(content.rows[content.rows.len() - 1].width())));
            content.add(format!("{:>6}", percent(review.accuracy(side))).bold());
            Verdict::BAD
                .into_iter()
                .for_each(|verdict| content.add(format!("{:4}", review.count(side, verdict))));
        }
        content
    }

    fn grows_by_rows(&self) -> bool {
        false
    }
}

#[derive(Debug)]
pub struct MistakesPanel;

impl Panel for MistakesPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let Some(review) = view.bench.review() else { return Content::default() };
        let mut content = Content::titled("Mistakes");
        let (here, mut passed) = (view.bench.ply_on_main_line(), 0_usize);
        let widest = review.faults().map(|judged| cited(view, &judged).len()).max().unwrap_or(0);
        for judged in review.faults() {
            passed += usize::from(judged.ply < here);
            let text = format!("{:widest$}", cited(view, &judged));
            content.push(if judged.ply + 1 == here { "▸ " } else { "  " });
            content.button(text.fg(colour(judged.verdict)), Action::GoToMainPly(judged.ply + 1));
            let best = judged.best().map(|mv| judged.position.move_text(mv)).unwrap_or_default();
            content.add(dim(format!(
                " {:5} −{:<4} best {best}",
                view.game().side(judged.side()),
                percent(Some(judged.loss))
            )));
        }
        if content.rows.is_empty() && review.is_complete() {
            content.push(dim("none"));
        }
        if !room.whole {
            content.keep(
                passed
                    .saturating_sub(room.height.div_ceil(2))
                    .min(content.rows.len().saturating_sub(room.height))..usize::MAX,
            );
        }
        content
    }

    fn rows(&self, _: &View, _: Measure) -> (usize, usize) {
        (3, 0)
    }
}
