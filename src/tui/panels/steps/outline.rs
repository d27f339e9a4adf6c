//! The search tree around the current path: what is done, what is open, what is pruned and what is to come.

use std::cmp::Reverse;

use ratatui::style::Stylize;
use ratatui::text::Span;

use crate::any::Move;
use crate::board::figure::Glyph;
use crate::board::theme::{ACCENT, BAD, PAST};
use crate::game::Captures;
use crate::game::Game;
use crate::search::{Leaf, Samples, Visit};
use crate::text::{counted, figures};
use crate::trace::{Child, Frame, Label, Tracker, Voice, glyph_of};
use crate::tui::content::{Content, Room, Row, clip, dim};
use crate::tui::panels::MEASURING_HEIGHT;
use crate::tui::panels::Measure;
use crate::tui::panels::Panel;
use crate::tui::panels::View;

/// How much a row is worth keeping when there is no room for all. Later variants are worth more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    /// By its parent's ply, then by how telling it is among its siblings.
    Sibling(usize, usize),
    /// The nearest of the path, and its root, outrank the rest of a long one.
    FarPath(usize),
    Near(usize),
    NearPath,
}

/// The nodes of the path that are always shown, counted from the current one.
const NEAR_PATH: usize = 3;
/// The current node's latest children, which are shown before the far end of the path.
const NEAR_CHILDREN: usize = 2;

#[derive(Debug)]
pub struct SearchPanel;

impl Panel for SearchPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let Some(steps) = view.bench.steps() else { return Content::default() };
        let (at, voice) = (steps.at(), steps.voice());
        let mut content = Content::titled("Search");
        content.add(dim(if voice.has_win_rates() {
            " · win rates for the mover".to_owned()
        } else {
            format!(" · values for {}", voice.whose())
        }));
        let indent = |ply: usize| {
            " ".repeat(if at.ply() < room.width / 8 {
                2 * ply
            } else {
                ply * (room.width / 4) / (at.ply() + 1)
            })
        };
        let mut rows: Vec<(Worth, Row)> = Vec::new();
        for (ply, frame) in at.frames.iter().enumerate() {
            let worth = if at.ply() - ply < NEAR_PATH { Worth::NearPath } else { Worth::FarPath(ply) };
            rows.push((worth, open_row(at, ply, voice, indent(ply))));
            let next = at.frames.get(ply + 1).and_then(|next| next.mv);
            let mut children: Vec<_> = at
                .children(ply)
                .iter()
                .filter(|child| child.bonus.is_none() || Some(child.mv) != next)
                .collect();
            // UCT's closest rivals go last, next to the move that it chose.
            let bound = |child: &Child| {
                child
                    .samples
                    .zip(child.bonus)
                    .map_or(f64::INFINITY, |(samples, bonus)| samples.win_rate + bonus)
            };
            children.sort_by(|a, b| bound(a).total_cmp(&bound(b)));
            for (place, child) in children.iter().enumerate() {
                let is_near = ply == at.ply() && place + NEAR_CHILDREN >= children.len();
                let worth = if is_near { Worth::Near(place) } else { Worth::Sibling(ply, place) };
                rows.push((worth, done_row(child, frame, voice, indent(ply + 1))));
            }
        }
        for ply in (0..at.frames.len()).rev() {
            let worth = if ply == at.ply() { Worth::Near(usize::MAX) } else { Worth::Sibling(ply, 0) };
            rows.extend(rest_row(at, ply, indent(ply + 1), room.width).map(|row| (worth, row)));
        }

        let mut ranked: Vec<usize> = (0..rows.len()).collect();
        ranked.sort_by_key(|&index| Reverse(rows[index].0));
        ranked.truncate(if room.whole { usize::MAX } else { room.height });
        if ranked.len() < rows.len() {
            content.footer = dim(format!("{} more; Tab", rows.len() - ranked.len())).into();
        }
        ranked.sort_unstable();
        content.rows.extend(ranked.into_iter().map(|index| std::mem::take(&mut rows[index].1)));
        content
    }

    fn rows(&self, _: &View, _: Measure) -> (usize, usize) {
        (6, MEASURING_HEIGHT)
    }
}

fn visit_note(visit: Visit) -> Span<'static> {
    match visit {
        Visit::Scout => " scout",
        Visit::Research => " again",
        Visit::Reduced => " reduced",
        Visit::Aspired => " narrow",
        Visit::Trial => " probcut",
        Visit::Rival => " rival",
        _ => "",
    }
    .fg(PAST)
}

pub fn terms(samples: Samples, bonus: f64) -> String {
    match samples.visits {
        0 => "never tried".to_owned(),
        visits => format!("{:.2}+{bonus:.2}={:.2} n={visits}", samples.win_rate, samples.win_rate + bonus),
    }
}

fn open_row(at: &Tracker, ply: usize, voice: Voice, indent: String) -> Row {
    let frame = &at.frames[ply];
    let parent = ply.checked_sub(1).map(|above| (&at.frames[above], at.children(above)));
    let name =
        parent.zip(frame.mv).map_or("root".to_owned(), |((parent, _), mv)| mv.text(parent.position.as_ref()));
    let name = format!("{}{name}", frame.glyph(voice).symbol()).fg(ACCENT).bold();
    let mut row = Row::from(vec![indent.into(), if ply == at.ply() { name.reversed() } else { name }]);
    let weighed = parent.and_then(|(_, siblings)| siblings.iter().find(|child| Some(child.mv) == frame.mv));
    let weight = weighed.and_then(|child| child.samples.zip(child.bonus)).filter(|_| frame.samples.is_none());
    let value = weight.map_or_else(|| frame.value_text(voice), |(samples, bonus)| terms(samples, bonus));
    for part in [value.bold(), dim(frame.window_text(voice))].into_iter().filter(|part| part.width() > 0) {
        row.extend([" ".into(), part]);
    }
    row.extend([visit_note(frame.visit), if frame.depth < 0 { " q".fg(PAST) } else { "".into() }]);
    row
}

fn done_row(child: &Child, parent: &Frame, voice: Voice, indent: String) -> Row {
    let position = voice.account.and_then(|_| child.mv.play(parent.position.as_ref()));
    let glyph = glyph_of(position.as_ref(), voice).unwrap_or(Glyph::Side(child.side));
    let mut row =
        Row::from(format!("{indent}{}{} ", glyph.symbol(), child.mv.text(parent.position.as_ref())));
    row.push_span(match (child.samples, child.bonus, child.value) {
        (Some(samples), Some(bonus), _) => terms(samples, bonus),
        (Some(samples), None, _) => format!("{:.2} n={}", samples.win_rate, samples.visits),
        (None, _, value) => value.map_or(String::new(), |value| voice.value(child.side, value)),
    });
    row.push_span(visit_note(child.visit));
    if let Some(skipped @ 1..) = child.skipped {
        row.push_span(format!(" × {skipped} pruned").fg(BAD));
    }
    if child.nodes > 1 && child.samples.is_none() && !child.visit.is_in_turn() {
        row.push_span(dim(format!(" {} nodes", figures::count(child.nodes as f64))));
    }
    row
}

/// The moves of a node that have not been searched: pruned, or still to come.
fn rest_row(at: &Tracker, ply: usize, indent: String, width: usize) -> Option<Row> {
    let frame = &at.frames[ply];
    let tried = || {
        at.children(ply).iter().map(|child| child.mv).chain(at.frames.get(ply + 1).and_then(|next| next.mv))
    };
    let theirs = frame
        .described
        .as_ref()
        .and_then(|described| described.moves.as_ref())
        .filter(|_| frame.position.is_none());
    let mut moves = theirs.filter(|_| frame.depth > 0).cloned().unwrap_or_default();
    if let Some(position) = &frame.position {
        let is_tried_here =
            |&mv: &Move| frame.depth > 0 || frame.leaf == Some(Leaf::StandPat) && position.is_capture(mv);
        moves.extend(position.legal_moves().into_iter().filter(is_tried_here).map(Label::Legal));
    }
    moves.retain(|&mv| tried().all(|other| other != mv));
    let names: Vec<_> = moves.iter().map(|mv| mv.text(frame.position.as_ref())).collect();
    let listed =
        |label: &str| clip(&names.join(" "), width.saturating_sub(indent.len() + label.chars().count()));
    let has_foreign_moves = theirs.is_none()
        && at
            .children(ply)
            .iter()
            .map(|child| child.mv)
            .chain(at.path())
            .any(|mv| matches!(mv, Label::Text(_)));
    // A trace may not count what a cut-off skips.
    match frame.skipped.map(|count| if count == 0 && theirs.is_some() { names.len() } else { count }) {
        // A trace that leaves nodes out does not show which moves these were.
        Some(skipped @ 1..) if skipped != names.len() => {
            Some(format!("{indent}× {skipped} pruned").fg(BAD).bold().into())
        }
        Some(skipped @ 1..) => {
            let label = format!("× {skipped} pruned: ");
            Some(
                vec![
                    indent.clone().into(),
                    label.clone().fg(BAD).bold(),
                    listed(&label).fg(BAD).crossed_out(),
                ]
                .into(),
            )
        }
        // Which moves a shortlist has is not among the steps.
        None if at.root.as_ref().is_some_and(|root| root.game().pairs) => None,
        None if !names.is_empty() && !has_foreign_moves && frame.value.is_none() && !frame.settled => {
            let label = format!("{} left: ", counted(names.len(), "move"));
            Some(dim(format!("{indent}{label}{}", listed(&label))).into())
        }
        _ => None,
    }
}
