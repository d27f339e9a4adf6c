//! The three policies, each run on the position.

use ratatui::style::Stylize;

use super::Panel;
use super::View;
use crate::board::theme::{ACCENT, GOOD};
use crate::game::Game;
use crate::search::depth::Policy;
use crate::text::figures;
use crate::tui::action::Action;
use crate::tui::content::{Content, Room, dim};

#[derive(Debug)]
pub struct ComparePanel;

impl Panel for ComparePanel {
    fn content(&self, view: &View, _: Room) -> Content {
        let analysis = view.bench.analysis();
        let mut content = Content::titled("Compare");
        if !analysis.is_comparing() {
            content.push("");
            content.button("P runs all three policies here.".fg(ACCENT), Action::Compare);
            return content;
        }
        content.push(dim("policy depth  move   score   nodes   time"));
        for (plan, report) in Policy::COMPARED.into_iter().filter_map(|policy| analysis.compared(policy)) {
            let (policy, depth) = (plan.decision.policy, plan.decision.depth);
            let is_live = policy == Policy::Fuzzy && plan.steering.is_some();
            let name = format!("{:6}", policy.name());
            content.push(if policy == analysis.engine().policy() {
                name.fg(GOOD).bold()
            } else {
                name.into()
            });
            let Some(report) = report else {
                content
                    .add(dim(format!("{:>6}  …", if is_live { String::new() } else { depth.to_string() })));
                continue;
            };
            // A search that was cut short shows how far it got.
            let reached = match report.stop.is_limit() {
                _ if is_live => report.depth.to_string(),
                true => format!("{}/{depth}", report.depth),
                false => depth.to_string(),
            };
            let mv = report.best_move().map_or(figures::NONE.to_owned(), |mv| view.position().move_text(mv));
            let (nodes, time) = (figures::count(report.nodes as f64), figures::time(report.elapsed));
            content.add(format!(
                "{reached:>6}  {mv:5} {:>6} {nodes:>7} {time:>6}",
                report.lines.first().map_or_else(
                    || view.score_text(report.score(), view.position().side_to_move()),
                    |line| view.shown(line).score_text(view.game().write_score)
                )
            ));
        }
        content
    }

    fn grows_by_rows(&self) -> bool {
        false
    }

    fn applies(&self, view: &View) -> bool {
        view.bench.insight().is_none() && view.position().extent().is_none()
    }
}
