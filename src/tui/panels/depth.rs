//! The depth decision, with its reasons.

use ratatui::style::Stylize;
use ratatui::text::Span;

use super::Measure;
use super::Panel;
use super::{View, fuzzy, passes};
use crate::board::theme::{ACCENT, DIM, GOOD, PAST};
use crate::engine::Plan;
use crate::search::depth::{Decision, MoveNumber, Policy};
use crate::text::figures;
use crate::tui::action::Action;
use crate::tui::content::{Content, Room, Row, clip, dim};

const BRIEF_ROWS: usize = 6;
/// The phase, the choices and the budget.
const ROWS_BESIDE_MEMBERSHIPS: usize = 3;
/// Enough for the built-in model, in which at most four rules fire together.
const FULL_ROWS: usize = 16;
/// In a panel narrower than this, words give way to figures.
const ROOMY_WIDTH: usize = 38;

#[derive(Debug)]
pub struct DepthPanel;

impl Panel for DepthPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let plan = view.bench.analysis().plan();
        let (decision, full) = (&plan.decision, room.whole || room.height >= FULL_ROWS);
        let is_roomy = room.width >= ROOMY_WIDTH;
        let mut content = Content::titled("Depth");
        for policy in Policy::COMPARED {
            content.add(" ");
            let name = policy.name();
            let span =
                if policy == decision.policy { format!("[{name}]").fg(ACCENT).bold() } else { dim(name) };
            content.button(span, Action::SetPolicy(policy));
        }
        if plan.steering.is_some() {
            passes::fill(&mut content, view, room);
            return content;
        }
        content.footer = match decision.capped && decision.policy == Policy::Fuzzy {
            true => "cut to fit the limit".fg(PAST).into(),
            false => dim(clip(&format!("model: {}", decision.reasoning.model), room.width)).into(),
        };

        content.push(vec![
            dim("phase "),
            decision.features.phase.bold(),
            dim(if is_roomy { " · military strength " } else { " · strength " }),
            format!("{:+.2}", decision.reasoning.strength).bold(),
        ]);
        if full {
            content.push_wrapped(
                &format!("= {}", decision.reasoning.term_texts().join(" ")),
                room.width,
                DIM,
            );
            if let Some(probe) = decision.features.probe_text() {
                content.push_wrapped(&format!("probe: {probe}"), room.width, DIM);
            }
        }
        content.rows.extend(fuzzy::memberships(&decision.reasoning.graded, false, room.width));
        if full {
            let rules = decision
                .reasoning
                .rules
                .iter()
                .map(|rule| (&*rule.name, rule.strength, format!("{:+.1}", rule.value)));
            content.rows.extend(fuzzy::rules(rules, "depth", room.width));
            content.rows.extend(Policy::COMPARED.map(|policy| choice_in_full(decision, policy)));
        } else {
            content.push(
                Policy::COMPARED
                    .into_iter()
                    .flat_map(|policy| choice_in_brief(decision, policy, is_roomy))
                    .collect::<Row>(),
            );
        }
        content.push(budget(view, plan, is_roomy));
        content
    }

    fn rows(&self, view: &View, _: Measure) -> (usize, usize) {
        let plan = view.bench.analysis().plan();
        let memberships = fuzzy::memberships(&plan.decision.reasoning.graded, false, ROOMY_WIDTH).len();
        let brief = BRIEF_ROWS.max(ROWS_BESIDE_MEMBERSHIPS + memberships);
        (if plan.steering.is_some() { passes::BRIEF_ROWS } else { brief }, FULL_ROWS)
    }

    fn grows_by_rows(&self) -> bool {
        false
    }

    fn applies(&self, view: &View) -> bool {
        view.bench.insight().is_none() && view.position().extent().is_none()
    }
}

fn chosen(decision: &Decision, policy: Policy, text: String) -> Span<'static> {
    if policy == decision.policy { text.fg(GOOD).bold() } else { text.into() }
}

fn choice_in_brief(decision: &Decision, policy: Policy, is_roomy: bool) -> [Span<'static>; 2] {
    let (name, depth) = (policy.name(), decision.depth_of(policy));
    let text = match (policy, decision.features.move_number) {
        (Policy::Fuzzy, _) if is_roomy => format!("{name} {:.1} → {depth}", decision.wanted()),
        (Policy::Linear, MoveNumber::Estimated(_)) => format!("{name} ~{depth}"),
        _ => format!("{name} {depth}"),
    };
    [chosen(decision, policy, text), "  ".into()]
}

fn choice_in_full(decision: &Decision, policy: Policy) -> Row {
    let (base, rise) = (decision.fixed, decision.linear - decision.fixed);
    let reason = match (policy, decision.features.move_number) {
        (Policy::Linear, _) if decision.features.taken == 0 => "nothing is taken yet".to_owned(),
        (Policy::Linear, MoveNumber::Known(number)) => format!("{base} +{rise} at move {number}"),
        (Policy::Linear, MoveNumber::Estimated(number)) => {
            format!("{base} +{rise} at move {number}, estimated")
        }
        (Policy::Fuzzy, _) => {
            let capped = if decision.capped { ", over budget" } else { "" };
            format!("{base} {:+.1} = {:.1}{capped}", decision.reasoning.extra, decision.wanted())
        }
        _ => "the base depth".to_owned(),
    };
    let marker = if policy == decision.policy { '▸' } else { ' ' };
    vec![
        chosen(decision, policy, format!("{marker}{:6} {:2}  ", policy.name(), decision.depth_of(policy))),
        dim(reason),
    ]
    .into()
}

fn budget(view: &View, plan: &Plan, is_roomy: bool) -> Row {
    let limits = [
        plan.limits.time.map(figures::time),
        plan.limits.nodes.map(|nodes| format!("{} nodes", figures::count(nodes as f64))),
    ];
    let limits = limits.into_iter().flatten().collect::<Vec<_>>().join(" or ");
    let analysis = view.bench.analysis();
    let actual = analysis.report().map_or(analysis.statistics().progress().elapsed, |report| report.elapsed);
    let spent =
        [dim(if analysis.report().is_some() { ", took " } else { ", now " }), figures::time(actual).bold()];
    let mut row = match (plan.expected_time.map(figures::time), limits.is_empty()) {
        _ if analysis.is_unlimited() => return "unlimited analysis; u ends it".fg(PAST).into(),
        (Some(expected), _) => Row::from(vec![dim("expected "), expected.into()]),
        (None, false) => vec![dim("at most "), limits.clone().into()].into(),
        (None, true) => dim(format!("to depth {}", plan.limits.depth)).into(),
    };
    row.extend(spent);
    if is_roomy && plan.expected_time.is_some() && !limits.is_empty() {
        row.extend([dim(" of "), limits.into()]);
    }
    row
}
