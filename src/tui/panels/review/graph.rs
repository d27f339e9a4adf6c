//! One side's winning chance over the game, with the bad moves marked under it.

use ratatui::style::Stylize;

use super::colour;
use crate::board::theme::{ACCENT, DIM, GRID};
use crate::study::Verdict;
use crate::text::figures::percent;
use crate::tui::action::Action;
use crate::tui::content::EIGHTHS;
use crate::tui::content::{Content, Room, dim};
use crate::tui::panels::Measure;
use crate::tui::panels::Panel;
use crate::tui::panels::View;

const MARKS: [&str; 4] = [" ", "i", "m", "B"];
const AXIS_WIDTH: usize = 4;
/// A narrower panel has a shorter title.
const ROOMY_WIDTH: usize = 35;
const LABEL_SPACING: usize = 6;
const MOST_COLUMNS_PER_PLY: usize = 4;

#[derive(Debug)]
pub struct GraphPanel;

impl Panel for GraphPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let Some(review) = view.bench.review() else { return Content::default() };
        // A graph for the side to move would be a saw.
        let side = view.bench.settings().viewpoint(review.position(0));
        let chance = if room.width >= ROOMY_WIDTH { "winning chance" } else { "chance" };
        let mut content = Content::titled(format!("{}'s {chance}", view.game().side(side)));
        let record = view.bench.document().record();
        let (points, here) = (review.plies() + 1, view.bench.ply_on_main_line());
        match review.inquiries().count() {
            0 => {
                content.add(dim(format!(" · {}", percent(review.chance(here, side).map(|chance| chance.0)))))
            }
            missing => content.add(format!(" · {} of {points}", points - missing).fg(ACCENT)),
        }
        content.footer = dim("inaccuracy, mistake, Blunder").into();
        let verdict = |ply: usize| {
            ply.checked_sub(1)
                .and_then(|ply| review.judgement(ply))
                .map_or(Verdict::Ok, |judged| judged.verdict)
        };
        let width = room.width.saturating_sub(AXIS_WIDTH).clamp(1, points * MOST_COLUMNS_PER_PLY);
        // A column that stands for several moves shows the worst of them.
        let column = |column: usize| {
            let first = column * points / width;
            let plies = first..((column + 1) * points / width).max(first + 1);
            (plies.clone().max_by_key(|&ply| verdict(ply)).unwrap_or(first), plies.contains(&here))
        };
        let columns: Vec<_> = (0..width).map(column).collect();
        // An odd number, so that one row is the middle.
        let rows = room.height.saturating_sub(2) | 1;
        for row in (0..rows).rev() {
            let label =
                [(rows / 2, "50"), (rows - 1, "100"), (0, "0")].into_iter().find(|&(place, _)| place == row);
            content.push(dim(format!("{:>3} ", label.map_or("", |(_, label)| label))));
            for &(ply, is_here) in &columns {
                let height = review
                    .chance(ply, side)
                    .map_or(0.0, |chance| (chance.0 * (8 * rows) as f64).round().max(1.0));
                let symbol = match EIGHTHS[(height as usize).saturating_sub(8 * row).min(8)] {
                    " " if is_here => "│".fg(ACCENT),
                    " " if row == rows / 2 => "·".fg(GRID),
                    bar => bar.fg(if is_here { ACCENT } else { DIM }),
                };
                content.button(symbol, Action::GoToMainPly(ply));
            }
        }
        content.push(" ".repeat(AXIS_WIDTH));
        for (index, &(ply, is_here)) in columns.iter().enumerate() {
            let is_first = index == 0 || columns[index - 1].0 != ply;
            let mark = match verdict(ply) {
                _ if !is_first => " ".into(),
                Verdict::Ok if is_here => "▲".fg(ACCENT),
                verdict if is_here => MARKS[verdict as usize].fg(colour(verdict)).reversed(),
                verdict => MARKS[verdict as usize].fg(colour(verdict)).bold(),
            };
            content.button(mark, Action::GoToMainPly(ply));
        }
        let mut last = None;
        let number = |&(ply, _): &(usize, bool)| {
            let number = record.move_number(review.position(ply).move_number(), ply);
            let label = if last.replace(number) == Some(number) { String::new() } else { number.to_string() };
            format!("{label:<LABEL_SPACING$}")
        };
        let labels =
            columns[..width.saturating_sub(LABEL_SPACING / 2)].iter().step_by(LABEL_SPACING).map(number);
        content.push(dim(" ".repeat(AXIS_WIDTH) + &labels.collect::<String>()));
        content.keep(0..room.height);
        content
    }

    fn rows(&self, _: &View, _: Measure) -> (usize, usize) {
        (5, 13)
    }
}
