//! A finished search, as text and as JSON.

use crate::trace::Tour;
use serde_json::{Map, Value, json};

use super::output::result_name;
use crate::any::{Move, Position};
use crate::engine::{Column, Plan, columns};
use crate::game::Game;
use crate::game::{History, Side};
use crate::search::depth::{Decision, MoveNumber, Pass, Policy};
use crate::search::{Algorithm, Bound, Candidate, Iteration, Line, MAX_DEPTH, Report, RootMove, Statistics};
use crate::text::{counted, figures};

/// A finished search.
pub struct Analysed {
    pub history: History<Position>,
    pub engine: String,
    /// With the decision as it stood at the end.
    pub plan: Plan,
    pub statistics: Statistics<Move>,
    pub report: Report<Move>,
    /// For a textbook tree.
    pub tour: Option<Tour>,
}

impl Analysed {
    pub fn text(&self) -> String {
        let Analysed { history, engine, plan: plan @ Plan { decision, .. }, statistics, report, tour } = self;
        let (position, game) = (history.position(), history.position().game());
        if let Some(ending) = history.ending() {
            return format!("The game is over. {}\n", game.ending_text(ending));
        }
        let mut rows = vec![format!("position  {}", position.position_text()), format!("engine    {engine}")];
        let pruned = tour.iter().map(|tour| match &tour.pruned_with_values()[..] {
            [] => "pruned leaves: none".to_owned(),
            names => format!("pruned leaves: {}", names.join(" ")),
        });
        if let Some(account) = plan.account() {
            let terms = account
                .remarks
                .iter()
                .filter(|_| plan.options.algorithm.samples())
                .flat_map(|own| &own.working);
            let pruned =
                pruned.filter(|_| plan.options.algorithm == Algorithm::AlphaBeta && !account.has_cases);
            rows.extend([String::new()].iter().chain(terms).chain(&account.findings).cloned().chain(pruned));
            return rows.join("\n") + "\n";
        } else if statistics.turns().1 > 0 && decision.depth < MAX_DEPTH {
            rows.extend(decision_text(decision));
        } else if statistics.iterations().next().is_some() && position.extent().is_none() {
            rows.extend(decision_text(decision));
            rows.push(String::new());
            let columns = columns(plan.options.is_selective());
            rows.push(Column::row(&columns, "depth", |column| column.heading.to_owned()));
            rows.extend(statistics.iterations().map(|iteration| {
                Column::row(&columns, &format!("{:5}", iteration.depth), |column| (column.figure)(iteration))
            }));
        }
        if let Some((pass, best)) = statistics.deciding().filter(|_| decision.policy == Policy::Fuzzy) {
            let sides = [position.side_to_move(), !position.side_to_move()].map(|side| game.side(side));
            rows.extend([String::new(), pass.sentence(sides, &position.move_text(best))]);
        }
        rows.push(String::new());
        // A textbook values every node for MAX.
        let side = if position.extent().is_some() { Side::First } else { position.side_to_move() };
        let value = |line: &Line<Move>| match line.samples {
            Some(samples) => format!("{:.1}% of {} visits", 100.0 * samples.win_rate, samples.visits),
            None if side == position.side_to_move() => line.score_text(|score| plan.score_text(game, score)),
            None => line.clone().turned().score_text(|score| plan.score_text(game, score)),
        };
        rows.extend(
            report
                .lines
                .iter()
                .map(|line| format!("{:>6}  {}", value(line), position.line_text(&line.moves).join(" "))),
        );
        let (best, time) = (&report.lines[0], figures::time(report.elapsed));
        let (mv, stop) = (position.move_text(best.moves[0]), report.stop.describe());
        rows.extend(statistics.candidates().iter().map(
            |Candidate { by, results: [wins, draws, losses], .. }| {
                format!("{}'s turn won {wins} playouts, drew {draws} and lost {losses}", by.name())
            },
        ));
        rows.push(match best.samples {
            None if let (_, all @ 1..) = statistics.turns() => format!(
                "\nbest move {mv}, {} for {}; {stop}; {} and {} in {time}",
                value(best),
                game.side(side),
                counted(all as usize, "turn"),
                counted(report.nodes as usize, "simulation"),
            ),
            Some(_) => format!("\nbest move {mv}; {stop}; {} simulations in {time}", report.nodes),
            None => format!(
                "\nbest move {mv}, {} for {}; {stop}, with depth {} finished; {} nodes and {} leaves in {time}",
                value(best),
                game.side(side),
                report.depth,
                report.nodes,
                report.leaves,
            ),
        });
        rows.extend(best.wdl_text().into_iter().chain(pruned));
        rows.join("\n") + "\n"
    }

    pub fn json(&self) -> Value {
        let Analysed { history, engine, plan: plan @ Plan { decision, .. }, statistics, report, tour } = self;
        let (position, game) = (history.position(), history.position().game());
        let pv = |line: &Line<Move>| position.line_text(&line.moves);
        let line = |line| {
            let mut fields = json!({ "pv": pv(line), "score": plan.points(line.score), "depth": line.depth, "bound": bound_name(line) });
            if let Some(points) = line.off_scale {
                fields["reported_score"] = json!(points);
            }
            if let Some(chances) = line.wdl {
                fields["wdl"] = json!(chances);
            }
            if let Some(samples) = line.samples {
                (fields["win_rate"], fields["visits"]) = (json!(samples.win_rate), json!(samples.visits));
            }
            fields
        };
        let mut fields = json!({
            "best_move": report.best_move().map(|mv| position.move_text(mv)),
            "score": plan.points(report.score()),
            "bound": report.lines.first().map_or("exact", bound_name),
            "pv": report.lines.first().map(pv).unwrap_or_default(),
            "depth": report.depth,
            "nodes": report.nodes,
            "leaves": report.leaves,
            "seconds": report.elapsed.as_secs_f64(),
            "stopped": report.stop.name(),
            "result": result_name(game, history.ending().map(|ending| ending.outcome)),
            "engine": engine,
            "decision": decision_json(decision, statistics.passes()),
            "lines": report.lines.iter().map(line).collect::<Vec<_>>(),
            "iterations": statistics.iterations().map(|iteration| iteration_json(iteration, &|mv| position.move_text(mv))).collect::<Vec<_>>(),
        });
        if let Some(samples) = report.lines.first().and_then(|line| line.samples) {
            fields["win_rate"] = json!(samples.win_rate);
        }
        if !statistics.candidates().is_empty() {
            let candidate = |Candidate { by, moves, results: [wins, draws, losses], .. }: &Candidate<
                Move,
            >| {
                json!({ "by": by.name(), "turn": position.line_text(moves), "wins": wins, "draws": draws, "losses": losses })
            };
            fields["candidates"] = statistics.candidates().iter().map(candidate).collect();
        }
        if let Some(tour) = tour {
            let value = report.score().flipped_if(position.side_to_move() != Side::First);
            fields["value"] =
                plan.legend.as_ref().map_or(json!(value.points()), |legend| number(legend.number(value)));
            fields["value_text"] = json!(plan.score_text(game, value));
            (fields["pruned_leaves"], fields["visited"]) = (json!(tour.pruned_leaves()), json!(tour.visited));
        }
        if let Some(account) = plan.account() {
            account.fields.iter().for_each(|(name, value)| fields[name] = value.clone());
            if !account.has_choice {
                fields["best_move"] = Value::Null;
            }
        }
        fields
    }
}

/// JSON has no infinity, so that is its largest number. A whole number is written as one.
fn number(value: Option<f64>) -> Value {
    match value {
        Some(value) if value == f64::from(value as i32) => json!(value as i32),
        _ => json!(value.map(|value| value.clamp(f64::MIN, f64::MAX))),
    }
}

/// A score beyond our scale is a bound too, since only its nearer end is given.
fn bound_name(line: &Line<Move>) -> &'static str {
    match (line.bound, line.off_scale) {
        (Bound::Exact, None) => "exact",
        (Bound::Lower, _) | (Bound::Exact, Some(0..)) => "lower",
        (Bound::Upper, _) | (Bound::Exact, Some(_)) => "upper",
    }
}

fn decision_text(decision: &Decision) -> Vec<String> {
    let reasoning = &decision.reasoning;
    let list = |items: Vec<String>| items.join(", ");
    let degrees =
        reasoning.graded.iter().flat_map(|input| &input.memberships).filter(|(_, degree)| *degree > 0.0);
    let choice = |policy: Policy| {
        let remark = match (policy, decision.features.move_number) {
            (Policy::Fuzzy, _) if decision.capped => {
                format!(" ({:.1}, cut to fit the limit)", decision.wanted())
            }
            (Policy::Fuzzy, _) => format!(" ({:.1})", decision.wanted()),
            (Policy::Linear, MoveNumber::Estimated(number)) => format!(" (move {number}, estimated)"),
            _ => String::new(),
        };
        format!("{} {}{remark}", policy.name(), decision.depth_of(policy))
    };
    let mut rows = vec![
        format!("strength  {:+.2} = {}", reasoning.strength, list(reasoning.term_texts())),
        format!(
            "phase     {}; degrees: {}",
            decision.features.phase,
            list(degrees.map(|(name, degree)| format!("{name} {degree:.2}")).collect())
        ),
        format!("model     {}", reasoning.model),
        format!("depth     {}", list(Policy::COMPARED.map(choice).to_vec())),
    ];
    rows.splice(..0, decision.features.probe_text().map(|probe| format!("probe     {probe}")));
    rows
}

fn pass_json(pass: &Pass) -> Value {
    let rules = pass
        .explanation()
        .rules
        .into_iter()
        .map(|rule| json!({ "name": rule.name, "strength": rule.strength, "doublings": rule.value }));
    json!({
        "depth": pass.depth,
        "inputs": pass.inputs().map(|(name, value)| (name.to_owned(), json!(value))).collect::<Map<_, _>>(),
        "rules": rules.collect::<Vec<_>>(),
        "target": pass.target,
        "continues": pass.continues,
    })
}

fn decision_json(decision: &Decision, passes: &[Pass]) -> Value {
    let reasoning = &decision.reasoning;
    let mut memberships = Map::new();
    for input in &reasoning.graded {
        for (name, degree) in &input.memberships {
            // Two inputs of a user's model may name their sets alike.
            let key =
                if memberships.contains_key(name) { format!("{} {name}", input.name) } else { name.clone() };
            memberships.insert(key, json!(degree));
        }
    }
    let rules = reasoning
        .rules
        .iter()
        .map(|rule| json!({ "name": rule.name, "strength": rule.strength, "extra": rule.value }));
    json!({
        "policy": decision.policy.name(),
        "depth": decision.depth,
        "phase": decision.features.phase,
        "military_strength": reasoning.strength,
        "memberships": memberships,
        "strength_terms": reasoning.strength_terms.iter().map(|(name, part)| (name.clone(), json!(part))).collect::<Map<_, _>>(),
        "rules": rules.collect::<Vec<_>>(),
        "model": reasoning.model,
        "choices": Policy::COMPARED.map(|policy| (policy.name().to_owned(), json!(decision.depth_of(policy)))).into_iter().collect::<Map<_, _>>(),
        "inputs": decision.features.inputs.iter().map(|&(name, value)| (name.to_owned(), json!(value))).collect::<Map<_, _>>(),
        "passes": passes.iter().map(pass_json).collect::<Vec<_>>(),
        "probe_nodes": decision.features.probe_nodes,
        "capped": decision.capped,
        "expected_nodes": decision.expected_nodes.map(f64::round),
        "move_number": decision.features.move_number.get(),
        "move_number_estimated": matches!(decision.features.move_number, MoveNumber::Estimated(_)),
    })
}

pub fn iteration_json<M: Copy>(iteration: &Iteration<M>, move_text: &dyn Fn(M) -> String) -> Value {
    let root_move =
        |root_move: &RootMove<M>| json!({ "move": move_text(root_move.mv), "nodes": root_move.nodes });
    json!({
        "depth": iteration.depth,
        "complete": iteration.complete,
        "nodes": iteration.nodes(),
        "seconds": iteration.elapsed.as_secs_f64(),
        "branching": iteration.effective_branching(),
        "cutoffs": iteration.cutoffs,
        "first_move_cutoffs": iteration.first_move_cutoffs,
        "table_probes": iteration.probes,
        "table_hits": iteration.hits,
        "table_fill": iteration.table_fill,
        "quiescence_nodes": iteration.quiescence_nodes,
        "horizon_nodes": iteration.horizon_nodes,
        "ideal_leaves": iteration.ideal_leaves(),
        "nodes_by_ply": iteration.nodes_by_ply(),
        "root_moves": iteration.root_moves.iter().map(root_move).collect::<Vec<_>>(),
    })
}
