//! The exact result of every move, where an end-game table has the position.

use ratatui::style::Stylize;

use super::Measure;
use super::Panel;
use super::View;
use crate::any::Move;
use crate::board::theme::{BAD, GOOD, PAST};
use crate::game::Game;
use crate::game::Outcome;
use crate::search::MoveResult;
use crate::tui::content::{Content, Room, dim};

const LABEL_WIDTH: usize = 5;

#[derive(Debug)]
pub struct EndingPanel;

impl Panel for EndingPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let (position, results) = (view.position(), view.bench.analysis().move_results());
        let mut content = Content::titled("Ending");
        let Some(best) = results.first() else { return content };
        content.add(dim(" · "));
        content.add(view.game().outcome_text(best.outcome).bold());
        if results.iter().any(|result| result.plies.is_some()) {
            content.footer = dim("(plies to the next capture)").into();
        }
        let text = |result: &MoveResult<Move>| {
            position.move_text(result.mv) + &result.plies.map_or(String::new(), |plies| format!("({plies})"))
        };
        for alike in results.chunk_by(|a, b| a.outcome == b.outcome) {
            let (label, colour) = match alike[0].outcome {
                Outcome::Win(side) if side == position.side_to_move() => ("win", GOOD),
                Outcome::Win(_) => ("loss", BAD),
                Outcome::Draw => ("draw", PAST),
            };
            let texts: Vec<_> = alike.iter().map(text).collect();
            let widest = texts.iter().map(String::len).max().unwrap_or(0);
            for (row, texts) in
                texts.chunks((room.width.saturating_sub(LABEL_WIDTH - 1) / (widest + 1)).max(1)).enumerate()
            {
                content.push(
                    format!("{:1$}", if row == 0 { label } else { "" }, LABEL_WIDTH - 1).fg(colour).bold(),
                );
                texts.iter().for_each(|text| content.add(format!(" {text:widest$}")));
            }
        }
        content
    }

    fn rows(&self, _: &View, measured: Measure) -> (usize, usize) {
        (measured().min(12), measured())
    }

    fn applies(&self, view: &View) -> bool {
        !view.bench.analysis().move_results().is_empty()
    }
}
