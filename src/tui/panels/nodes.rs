//! Where one iteration spent its nodes: at each ply, and under each root move.

use std::cmp::Reverse;

use ratatui::style::Stylize;

use super::MEASURING_HEIGHT;
use super::Measure;
use super::Panel;
use super::View;
use crate::any::Move;
use crate::board::theme::{ACCENT, GOOD, PAST};
use crate::game::Score;
use crate::search::{Iteration, RootMove};
use crate::text::figures;
use crate::tui::content::{Content, Room, Row, bar, beside, dim};

/// The text beside each kind of bar.
const PLY_TEXT_WIDTH: usize = 13;
const MOVE_TEXT_WIDTH: usize = 20;

#[derive(Debug)]
pub struct NodesPanel;

impl Panel for NodesPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        if view.bench.analysis().samples() {
            return super::samples::content(view, room);
        }
        let mut content = Content::titled("Nodes");
        let iterations = || view.bench.analysis().statistics().iterations();
        let Some(iteration) = iterations()
            .find(|iteration| Some(iteration.depth) == view.arrangement.iteration)
            .or(iterations().next_back())
        else {
            return content;
        };
        content.add(dim(format!(
            " · depth {}{} · < > for others",
            iteration.depth,
            if iteration.complete { "" } else { ", so far" }
        )));
        let bar_width = room.width.saturating_sub(PLY_TEXT_WIDTH + MOVE_TEXT_WIDTH) / 2;
        content.rows = beside(
            by_ply(iteration, bar_width),
            PLY_TEXT_WIDTH + bar_width,
            by_root_move(view, iteration, bar_width),
        );
        content
    }

    fn rows(&self, _: &View, _: Measure) -> (usize, usize) {
        (MEASURING_HEIGHT - 2, MEASURING_HEIGHT)
    }

    fn applies(&self, view: &View) -> bool {
        view.bench.insight().is_none() && super::TREE.applies(view)
    }
}

/// Plies past the horizon are marked `q`, for quiescence.
fn by_ply(iteration: &Iteration<Move>, bar_width: usize) -> Vec<Row> {
    let most = iteration.nodes_by_ply().iter().max().map_or(1.0, |&most| most as f64);
    let row = |(ply, &nodes): (usize, &u64)| {
        let (mark, colour) = if ply > iteration.depth as usize { ('q', PAST) } else { (' ', ACCENT) };
        let mut row = Row::from(vec![
            dim(format!("{ply:2}{mark}")),
            format!("{:>7} ", figures::count(nodes as f64)).into(),
        ]);
        row.extend(bar(nodes as f64 / most, bar_width, colour));
        row
    };
    [dim("at each ply").into()]
        .into_iter()
        .chain(iteration.nodes_by_ply().iter().enumerate().map(row))
        .collect()
}

fn by_root_move(view: &View, iteration: &Iteration<Move>, bar_width: usize) -> Vec<Row> {
    let (position, plan, turns) = (view.position(), view.bench.analysis().plan(), view.turns_scores());
    let text = |score: Score| plan.score_text(view.game(), score.flipped_if(turns));
    let mut moves = iteration.root_moves.clone();
    moves.sort_by_key(|root_move| Reverse(root_move.nodes));
    let most = moves.first().map_or(1, |root_move| root_move.nodes.max(1)) as f64;
    let row = |root_move: &RootMove<Move>| {
        let score = match root_move.score {
            Some(score) if root_move.exact => format!("{:>6} ", text(score)).into(),
            Some(score) => {
                dim(format!("{:>6} ", format!("{}{}", if turns { '≥' } else { '≤' }, text(score))))
            }
            None => format!("{:>6} ", "▸").fg(ACCENT),
        };
        let nodes = format!("{:>6} ", figures::count(root_move.nodes as f64));
        let mut row =
            Row::from(vec![format!("{} ", position.move_text(root_move.mv)).into(), score, nodes.into()]);
        row.extend(bar(root_move.nodes as f64 / most, bar_width, GOOD));
        row
    };
    [dim("under each root move").into()].into_iter().chain(moves.iter().map(row)).collect()
}
