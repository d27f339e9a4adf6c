//! The moves that a collection of games has played here, beside the book's, and the games themselves.

use ratatui::style::Stylize;

use super::{Measure, Panel, View};
use crate::board::theme::{ACCENT, DIM};
use crate::study::Tally;
use crate::text::{counted, figures};
use crate::tui::action::Action;
use crate::tui::content::{Content, Room, clip, dim};
use crate::workbench::Explorer;

const LEAST_ROWS: usize = 4;
const LIKED_ROWS: usize = 9;
/// Each is read from its file again, so only a screenful is listed. The list of games has the rest.
const MOST_GAMES: usize = 40;
/// From this width on, the results are given as three counts and not as one score.
const ROOMY_WIDTH: usize = 36;
/// Of a column, unless its counts need more.
const LEAST_COLUMN: usize = 6;

#[derive(Debug)]
pub struct ExplorerPanel;

impl Panel for ExplorerPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let mut content = Content::titled("Explorer");
        let Some(explorer) = view.bench.explorer() else { return content };
        let (survey, all) = (&explorer.survey, explorer.collection.as_ref().map_or(0, |all| all.index.len()));
        if explorer.is_reading {
            content.add(" · reading".fg(ACCENT));
        } else if all > 0 {
            content.add(dim(format!(" · {} of {}", survey.sightings.len(), counted(all, "game"))));
        }
        add_moves(&mut content, view, explorer, room.width);
        if all == 0 && !explorer.is_reading {
            content.push_wrapped(":explore opens files or a folder of games.", room.width, DIM);
        }
        let shown = if room.whole {
            MOST_GAMES
        } else {
            room.height.saturating_sub(content.rows.len()).min(MOST_GAMES)
        };
        for &sighting in survey.sightings.iter().take(shown) {
            let Some(record) = explorer.collection.as_ref().and_then(|all| all.record(sighting.game)) else {
                continue;
            };
            let result = record.result_text();
            content.push(dim(format!("{:4}", result.replace("1/2-1/2", "draw")) + " "));
            content.button(
                clip(&record.label(), room.width.saturating_sub(5)).into(),
                Action::OpenSighting(sighting),
            );
        }
        if !survey.sightings.is_empty() {
            content.footer =
                dim(format!("{} lists the games", view.keymap.key_of(Action::ListSightings))).into();
        }
        content
    }

    fn rows(&self, _: &View, _: Measure) -> (usize, usize) {
        (LEAST_ROWS, LIKED_ROWS)
    }

    fn applies(&self, view: &View) -> bool {
        view.bench.explorer().is_some()
    }
}

/// Results and scores are for the side of the screen's scores.
fn add_moves(content: &mut Content, view: &View, explorer: &Explorer, width: usize) {
    let (position, book) = (view.position(), view.bench.analysis().book_moves());
    let rows = explorer.survey.beside(book);
    let Some(widest) = rows.iter().map(|&(mv, ..)| position.move_text(mv).len().max("move".len())).max()
    else {
        return;
    };
    let column =
        rows.iter().map(|(_, tally, _)| tally.games.to_string().len() + 1).fold(LEAST_COLUMN, usize::max);
    let is_roomy = width >= ROOMY_WIDTH + 4 * (column - LEAST_COLUMN);
    let [own, other] = [view.viewpoint(), !view.viewpoint()].map(|side| view.game().side(side));
    let results = if is_roomy {
        format!("{own:>column$.5}{:>column$}{other:>column$.5}", "draw")
    } else {
        format!("{own:>6.5}")
    };
    content.push(dim(format!(
        "{:widest$}{:>column$}{results}{:>6}",
        "move",
        "games",
        if book.is_empty() { "" } else { "book" }
    )));
    for (mv, Tally { games, wins, draws, losses }, score) in rows {
        let (wins, losses) = if view.turns_scores() { (losses, wins) } else { (wins, losses) };
        let cell =
            |count: usize| format!("{:>column$}", if games == 0 { String::new() } else { count.to_string() });
        let share = Some((2 * wins + draws) as f64 / (2 * (wins + draws + losses)) as f64)
            .filter(|share| share.is_finite());
        let results = if is_roomy {
            [wins, draws, losses].map(cell).concat()
        } else {
            format!("{:>6}", figures::percent(share))
        };
        let score = score.map(|score| view.book_text(score));
        content.push("");
        content.button(format!("{:widest$}", position.move_text(mv)).bold(), Action::Play(mv));
        content.add(cell(games) + &results);
        content.add(format!("{:>6}", score.unwrap_or_default()).fg(ACCENT));
    }
}
