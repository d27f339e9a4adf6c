//! Why the fuzzy model rates a move as it does.

use ratatui::style::Stylize;

use super::Measure;
use super::Panel;
use super::{View, fuzzy};
use crate::board::theme::GOOD;
use crate::game::Game;
use crate::tui::content::{Content, Room, dim};

const LEAST_ROWS: usize = 7;
/// Enough for the built-in model's inputs, and the strongest of its rules.
const LIKED_ROWS: usize = 22;
/// A short panel gives up inputs to show this much of the rules.
const LEAST_RULE_ROWS: usize = 3;

/// The move is the one under the cursor, or else the engine's best.
#[derive(Debug)]
pub struct RatingPanel;

impl Panel for RatingPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let (analysis, position, mut content) =
            (view.bench.analysis(), view.position(), Content::titled("Rating"));
        let chosen = match view.cursor {
            Some(cursor) => {
                position.legal_moves().into_iter().find(|&mv| position.picks(mv).last() == Some(&cursor))
            }
            None => analysis.lines().first().map(|line| line.moves[0]),
        };
        let Some((mv, why)) = chosen.and_then(|mv| Some((mv, analysis.explain_rating(position, mv)?))) else {
            content.push(dim(if view.cursor.is_some() {
                "no legal move under the cursor"
            } else if position.outcome().is_some() {
                "the game is over"
            } else {
                "no move yet"
            }));
            return content;
        };
        content.add(dim(format!(" · {} gets ", position.move_text(mv))));
        content.add(format!("{:.1}", why.value).fg(GOOD).bold());
        let conditions: Vec<_> =
            why.rules.iter().map(|rule| rule.condition.replace(" is ", " ").replace(" and ", ", ")).collect();
        let rules = conditions
            .iter()
            .zip(&why.rules)
            .map(|(words, rule)| (words.as_str(), rule.strength, format!("{:.0}", rule.value)));
        let inputs = |count: usize| fuzzy::memberships(&why.graded[..count], true, room.width);
        let fitting = (0..=why.graded.len())
            .rev()
            .map(inputs)
            .find(|rows| room.whole || rows.len() + LEAST_RULE_ROWS <= room.height);
        content.rows.extend(fitting.unwrap_or_default());
        content.rows.extend(fuzzy::rules(rules, "rating", room.width));
        content.cut_to(room)
    }

    fn rows(&self, _: &View, _: Measure) -> (usize, usize) {
        (LEAST_ROWS, LIKED_ROWS)
    }

    fn applies(&self, view: &View) -> bool {
        view.game().move_model.is_some()
    }
}
