//! The Depth panel of a search whose fuzzy policy decides after each iteration.

use ratatui::style::Stylize;

use super::{View, fuzzy};
use crate::board::theme::{ACCENT, DIM, GOOD, PAST};
use crate::game::Game;
use crate::search::depth::{LiveModel, Pass, Policy};
use crate::text::figures;
use crate::text::plot::Curve;
use crate::tui::content::{Content, Room, Row, bar, clip, dim, wrap};

pub const BRIEF_ROWS: usize = 8;
const SENTENCE_ROWS: usize = 2;
/// With its legend and its axis.
const CHART_ROWS: usize = 7;
const LEAST_PASSES: usize = 3;
const INPUT_WIDTH: usize = 6;
const RULE_WIDTH: usize = 7;
/// Of the depth, the rule, the target and the verdict.
const FIXED_WIDTH: usize = 2 + 1 + RULE_WIDTH + " target go on".len();

pub fn fill(content: &mut Content, view: &View, room: Room) {
    let analysis = view.bench.analysis();
    let (decision, passes) = (&analysis.plan().decision, analysis.statistics().passes());
    let Some((pass, best)) = analysis.statistics().deciding() else {
        let has_ended = analysis.report().is_some();
        let text = if has_ended {
            "The search ended before there was anything to decide."
        } else {
            "The fuzzy policy decides after each iteration."
        };
        return content.push_wrapped(text, room.width, DIM);
    };
    let (position, is_fuzzy) = (view.position(), decision.policy == Policy::Fuzzy);
    let goal = if is_fuzzy { pass.last_depth() } else { decision.depth };
    let sides = [position.side_to_move(), !position.side_to_move()].map(|side| view.game().side(side));
    let sentence = match analysis.report().filter(|_| pass.continues) {
        Some(report) if is_fuzzy => {
            format!("Ended at {}, short of {goal}: {}.", report.depth, report.stop.describe())
        }
        _ if is_fuzzy => pass.sentence(sides, &position.move_text(best)),
        _ if pass.continues => format!("The fuzzy policy would go on to {}.", pass.last_depth()),
        _ => format!("The fuzzy policy would have stopped at {}.", pass.depth),
    };
    let mut said = wrap(&sentence, room.width);
    said.resize(said.len().max(SENTENCE_ROWS), String::new());
    content.rows.extend(said.into_iter().map(Row::from));
    content.footer = timing(view, passes, goal);

    let left = room.height.saturating_sub(content.rows.len() + 2);
    let has_chart = room.whole || left >= CHART_ROWS + LEAST_PASSES;
    let shown = if has_chart { left.saturating_sub(CHART_ROWS) } else { left.saturating_sub(1) };
    let choices = Policy::COMPARED.into_iter().zip([decision.fixed, decision.linear, pass.last_depth()]);
    let choice = |(policy, depth): (Policy, u32)| {
        let text = format!("{} {depth}  ", policy.name());
        if policy == decision.policy { text.fg(GOOD).bold() } else { text.into() }
    };
    content.push(choices.map(choice).collect::<Row>());
    if has_chart {
        content.rows.extend(chart(passes, room.width));
    } else {
        content.push(gauge(&passes[passes.len() - 1], room.width));
    }
    if room.whole {
        let working = pass.explanation();
        content.rows.extend(fuzzy::sets(pass.system(), &working.graded, room.width));
        let rules = working
            .rules
            .iter()
            .map(|rule| (&*rule.name, rule.strength, format!("×{:.2}", rule.value.exp2())));
        content.rows.extend(fuzzy::rules(rules, "nodes", room.width));
        content.push(dim(clip(&format!("model: {}", pass.system().name()), room.width)));
    }
    content.rows.extend(table(
        &passes[if room.whole { 0 } else { passes.len().saturating_sub(shown) }..],
        room.width,
    ));
}

fn table(passes: &[Pass], width: usize) -> Vec<Row> {
    let Some(first) = passes.first() else { return Vec::new() };
    let count = width.saturating_sub(FIXED_WIDTH) / INPUT_WIDTH;
    let cell = INPUT_WIDTH + usize::from(count > first.inputs().count());
    let name = |(name, _): (&str, f64)| {
        format!("{:>cell$}", clip(if name == LiveModel::STRENGTH { "lead" } else { name }, cell - 1))
    };
    let heading = format!(
        "at{} {:RULE_WIDTH$} target",
        first.inputs().take(count).map(name).collect::<String>(),
        "rule"
    );
    let row = |pass: &Pass| {
        let inputs: String = pass.inputs().take(count).map(|(_, value)| format!("{value:cell$.2}")).collect();
        let rule = pass
            .explanation()
            .rules
            .first()
            .map_or(figures::NONE.to_owned(), |rule| clip(&rule.name, RULE_WIDTH));
        let verdict = if pass.continues { " go on".fg(DIM) } else { " stop".fg(PAST).bold() };
        Row::from(vec![
            format!("{:2}{inputs} {rule:RULE_WIDTH$}{:7.1}", pass.depth, pass.target).into(),
            verdict,
        ])
    };
    [dim(heading).into()].into_iter().chain(passes.iter().map(row)).collect()
}

/// The depth reached, as a part of the target.
fn gauge(pass: &Pass, width: usize) -> Row {
    let label = format!(" {} of {:.1}", pass.depth, pass.target);
    let share = (f64::from(pass.depth) / pass.target).min(1.0);
    bar(share, width.saturating_sub(" 29 of 29.0".len()), ACCENT).into_iter().chain([dim(label)]).collect()
}

fn chart(passes: &[Pass], width: usize) -> Vec<Row> {
    let curve = |name: &str, value: fn(&Pass) -> f64| Curve {
        name: name.to_owned(),
        points: passes.iter().map(|pass| (pass.depth.into(), value(pass))).collect(),
    };
    let curves = [curve("target", |pass| pass.target), curve("depth reached", |pass| pass.depth.into())];
    super::lab::chart(&curves, 0, width, CHART_ROWS).collect()
}

fn timing(view: &View, passes: &[Pass], goal: u32) -> Row {
    let analysis = view.bench.analysis();
    let now = analysis.statistics().progress().elapsed;
    let limit = analysis.plan().limits.time;
    let mut row = match (analysis.report(), passes.last()) {
        _ if analysis.is_unlimited() => return "unlimited analysis; u ends it".fg(PAST).into(),
        (Some(report), _) => Row::from(vec![dim("took "), figures::time(report.elapsed).bold()]),
        (None, last) => {
            let whole = last.map(|pass| pass.time_to(goal)).into_iter().chain(limit).min().unwrap_or(now);
            vec![dim("about "), figures::time(whole.saturating_sub(now)).bold(), dim(" to come")].into()
        }
    };
    row.extend(limit.map(|limit| dim(format!(", limit {}", figures::time(limit)))));
    row
}
