//! For a search of whole turns: the hybrid's two candidates, and the best of the turns that were judged.

use ratatui::style::Stylize;

use super::Measure;
use super::Panel;
use super::View;
use super::tree::{LEAST_ROWS, LIKED_ROWS};
use crate::any::Move;
use crate::board::theme::GOOD;
use crate::game::Game;
use crate::search::{Algorithm, Candidate};
use crate::text::{counted, figures};
use crate::tui::content::{Content, Room, dim};

#[derive(Debug)]
pub struct TurnsPanel;

impl Panel for TurnsPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let (analysis, mut content) = (view.bench.analysis(), Content::titled("Turns"));
        let (statistics, algorithm) = (analysis.statistics(), analysis.plan().options.algorithm);
        let ((turns, all), progress) = (statistics.turns(), statistics.progress());
        let (count, time) = (figures::count(progress.nodes as f64), figures::time(progress.elapsed));
        content.add(dim(format!(" · {count} simulations in {time}")));
        // An enlarged panel has room for the whole of each turn.
        let add_turn = |content: &mut Content, moves: &[Move]| {
            let indent = content.rows.last().map_or(0, |row| row.width());
            for text in view.position().line_text(moves) {
                let is_full =
                    content.rows.last().is_some_and(|row| row.width() + 1 + text.len() >= room.width);
                if is_full && !room.whole {
                    return content.add(dim("…"));
                } else if is_full {
                    content.push(" ".repeat(indent));
                }
                content.add(format!(" {text}"));
            }
        };
        for (place, candidate) in statistics.candidates().iter().enumerate() {
            let Candidate { by, results: [wins, draws, losses], .. } = candidate;
            let rate = figures::percent(Some(candidate.samples().win_rate));
            let verdict =
                format!("{:4} {rate:>4}  won {wins} drew {draws} lost {losses}", by.name().to_uppercase());
            content.push(if place == 0 {
                format!("▸{verdict}").fg(GOOD).bold()
            } else {
                format!(" {verdict}").into()
            });
            content.push("     ");
            add_turn(&mut content, &candidate.moves);
        }
        let whose =
            if matches!(algorithm, Algorithm::Dlmc | Algorithm::Hybrid) { "DLMC drew" } else { "it judged" };
        content.push(dim(match all {
            0 => "no turn has been judged yet".to_owned(),
            _ => format!("{whose} {}; the best:", counted(all as usize, "turn")),
        }));
        for turn in turns.iter().take(if room.whole { usize::MAX } else { room.height }) {
            let flattery = analysis.flattery().filter(|_| turn.score.is_estimate());
            let score = flattery.map_or(turn.score, |points| turn.score.plus(-points));
            content.push(format!("{:>5}", view.score_text(score, view.position().side_to_move())).bold());
            add_turn(&mut content, &turn.moves);
        }
        content.cut_to(room)
    }

    fn rows(&self, _: &View, _: Measure) -> (usize, usize) {
        (LEAST_ROWS, LIKED_ROWS)
    }

    fn applies(&self, view: &View) -> bool {
        view.bench.analysis().traffic().is_none()
            && view.bench.analysis().plan().options.algorithm.judges_turns()
    }
}
