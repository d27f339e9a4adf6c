//! The threats and captures in a position, and its moves in order.

use ratatui::style::Stylize;

use super::Measure;
use super::Panel;
use super::View;
use super::review::colour;
use crate::board::theme::{BAD, GOOD};
use crate::game::Captures;
use crate::game::Game;
use crate::study::{Appraisal, Comparison, Verdict};
use crate::tui::action::Action;
use crate::tui::content::{Content, Room, clip, dim};

const THREAT_ROWS: usize = 3;
const THREAT_PLIES: usize = 3;
const SCORE_WIDTH: usize = 5;
const SIGN_WIDTH: usize = 2;

#[derive(Debug)]
pub struct ThreatsPanel;

impl Panel for ThreatsPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let mut content = Content::titled("Threats");
        let Some(insight) = view.bench.insight() else { return content };
        let (position, mover) = (view.position(), view.position().side_to_move());
        let other = view.game().side(!mover);
        content.push(match (&insight.findings, position.turned()) {
            (None, _) => dim("searching"),
            (Some(findings), Some(turned)) if let Some(threat) = &findings.threat => {
                let line = turned.line_text(&threat.moves[..threat.moves.len().min(THREAT_PLIES)]).join(" ");
                clip(
                    &format!("{other} threatens {} {line}", view.score_text(threat.score, !mover)),
                    room.width,
                )
                .fg(BAD)
                .bold()
            }
            _ => dim(format!("{other} has no threat")),
        });
        for attack in &insight.attacks {
            let (side, capture) = (attack.position.side_to_move(), attack.capture);
            let worth = match attack.position.exchange(capture) {
                _ if view.game().long_turns => "".into(),
                1.. => "wins it".bold(),
                _ => dim("a trade"),
            };
            content.push(vec![
                view.game().side(side).fg(if side == mover { GOOD } else { BAD }),
                format!(" {} ", attack.position.move_text(capture)).into(),
                worth,
                dim(format!("  {}", attack.position.route_text(capture))),
            ]);
        }
        if insight.attacks.is_empty() && view.game().has_attacks() {
            content.push(dim("no piece is under attack"));
        }
        content
    }

    fn rows(&self, _: &View, measured: Measure) -> (usize, usize) {
        (THREAT_ROWS, measured())
    }

    fn applies(&self, view: &View) -> bool {
        view.bench.insight().is_some()
    }
}

#[derive(Debug)]
pub struct MovesPanel;

impl Panel for MovesPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let mut content = Content::titled("Moves");
        let findings = view.bench.insight().and_then(|insight| insight.findings.as_ref());
        let Some(ranking @ [best, ..]) = findings.map(|findings| &findings.ranking[..]) else {
            return content;
        };
        let which = if ranking.len() < view.position().count_moves() { "the best" } else { "all" };
        content.add(dim(format!(" · {which} {}, at depth {}", ranking.len(), best.depth)));
        let (position, yardstick) = (view.position(), view.bench.yardstick());
        let texts: Vec<_> = ranking.iter().map(|line| position.move_text(line.moves[0])).collect();
        let widest = texts.iter().map(String::len).max().unwrap_or(0);
        let columns = ((room.width + 1) / (widest + SIGN_WIDTH + SCORE_WIDTH + 2)).max(1);
        // Down each column, so that the best moves stand together.
        let rows = ranking.len().div_ceil(columns).max(room.height.min(ranking.len()));
        for row in 0..rows {
            content.push("");
            for place in (row..ranking.len()).step_by(rows) {
                let score = ranking[place].score;
                let [better, tried] = [best, &ranking[place]].map(|line| Appraisal::of_line(line.clone()));
                let verdict = Comparison { better, tried }.verdict(position, 1, yardstick);
                let text = format!(
                    "{:1$}",
                    texts[place].clone() + verdict.sign().unwrap_or_default(),
                    widest + SIGN_WIDTH
                );
                let span = match verdict {
                    _ if place == 0 => text.fg(GOOD).bold(),
                    Verdict::Ok => text.into(),
                    _ => text.fg(colour(verdict)),
                };
                content
                    .add(dim(format!("{:>SCORE_WIDTH$} ", view.score_text(score, position.side_to_move()))));
                content.button(span, Action::WalkRanked(place));
                content.add(" ");
            }
        }
        content
    }

    fn rows(&self, _: &View, _: Measure) -> (usize, usize) {
        (10, 0)
    }

    fn applies(&self, view: &View) -> bool {
        view.bench.insight().is_some()
    }
}
