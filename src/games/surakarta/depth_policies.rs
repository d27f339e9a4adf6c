//! Qiu et al. (2012): fuzzy depth against fixed and linear, with each side moving first.

use crate::engine::{PAPER_MODEL, Spec};
use crate::game::Game;
use crate::game::surakarta::Surakarta;
use crate::lab::Experiment;
use crate::lab::Totals;
use crate::lab::{Bench, Findings};
use crate::lab::{Chart, Table};
use crate::lab::{Conditions, LabError, Results, Seat, Standing};
use crate::search::Switch;
use crate::search::depth::Policy;
use crate::text::plot::Curve;

const ENGINE: &str = "alphabeta,table=on,depth=5";
const GAMES: u32 = 200;
const ROWS: [&str; 6] = ["wins", "moves a game", "seconds a game", "seconds a move", "nodes a move", "draws"];
/// The paper's tables 1 to 4: the first four rows, for fuzzy and for its opponent.
const PUBLISHED: [[[f64; 2]; 4]; 4] = [
    [[10.0, 0.0], [22.0, 21.0], [535.0, 563.0], [24.3, 26.8]],
    [[10.0, 0.0], [26.0, 26.0], [624.0, 605.0], [24.0, 23.3]],
    [[10.0, 0.0], [35.0, 34.0], [854.0, 1510.0], [24.4, 44.4]],
    [[10.0, 0.0], [41.0, 41.0], [981.0, 1805.0], [23.9, 44.0]],
];

pub(super) const EXPERIMENT: Experiment = Experiment {
    name: "depth-policies",
    about: "fuzzy depth against fixed and linear (Qiu et al.)",
    game: Surakarta::NAME,
    method: run,
};

fn run(bench: &mut Bench) -> Result<Findings, LabError> {
    if bench.scale.time.is_some() {
        return Err(LabError::Unfit(
            "depth-policies has no time limit to set; scale it by its games or its engine".to_owned(),
        ));
    }
    let engine = bench.engine_or(ENGINE)?;
    let conditions = Conditions { games: bench.scale.games.unwrap_or(GAMES), ..Conditions::default() };
    let under = |policy: Policy| (policy.name(), Spec { policy: Some(policy), ..engine.clone() });
    let mut play = |first, second| bench.play([first, second], conditions);

    let fixed = play(under(Policy::Fuzzy), under(Policy::Fixed))?;
    let linear = play(under(Policy::Fuzzy), under(Policy::Linear))?;
    let paper_form = Spec { model: Some(PAPER_MODEL.into()), ..under(Policy::Fuzzy).1 };
    let paper = play(("paper's form", paper_form), under(Policy::Fixed))?;
    let spent = &fixed.standing.totals[Seat::B.index()];
    let budget = (spent.per_move(spent.nodes as f64) as u64).max(1);
    let deepening = Spec { depth: None, nodes: Some(budget), ..under(Policy::None).1 };
    let control = play(("deepening", deepening), under(Policy::Fixed))?;

    let mut live = under(Policy::Fuzzy).1;
    live.switch(Switch::Deepening, true);
    let live = play(("live fuzzy", live), under(Policy::Fixed))?;

    let halves = [&fixed, &linear].into_iter().flat_map(|results| Seat::BOTH.map(|first| (results, first)));
    let mut tables: Vec<Table> =
        halves.enumerate().map(|(index, (results, first))| table(index, results, first)).collect();
    tables.push(summary([&fixed, &linear, &paper, &control, &live]));
    let curve = |(results, seat): (&Results, Seat)| Curve {
        name: results.terms.names[seat.index()].clone(),
        points: results.standing.totals[seat.index()].depth_curve(),
    };
    Ok(Findings {
        method: format!(
            "{engine}, {} games a match from random balanced openings; the paper played 20, and does not say \
             how they began. Nodes include the fuzzy policy's probes. Deepening gets {budget} nodes a move, \
             the fixed policy's mean. Live fuzzy deepens, and decides after each iteration.",
            conditions.games
        ),
        tables,
        chart: Chart {
            is_split: false,
            title: "Depth by move",
            axes: ["move number", "mean depth"],
            curves: [(&fixed, Seat::A), (&fixed, Seat::B), (&linear, Seat::B), (&paper, Seat::A)]
                .map(curve)
                .to_vec(),
        },
    })
}

/// The games of a match in which one engine moves first.
fn table(index: usize, results: &Results, first: Seat) -> Table {
    let mut half = Standing::default();
    results.games.iter().filter(|game| game.first_side() == first).for_each(|game| half.add(game));
    let ([wins, draws, losses], games) = (half.record(), f64::from(half.games().max(1)));
    let figures = |wins: u32, totals: &Totals| {
        [
            wins.to_string(),
            format!("{:.0}", totals.moves as f64 / games),
            format!("{:.3}", totals.seconds / games),
            format!("{:.4}", totals.per_move(totals.seconds)),
            format!("{:.0}", totals.per_move(totals.nodes as f64)),
            draws.to_string(),
        ]
    };
    let (ours, names) =
        ([figures(wins, &half.totals[0]), figures(losses, &half.totals[1])], &results.terms.names);
    let published_names = names.iter().map(|name| format!("paper: {name}"));
    let mut rows = vec![[String::new()].into_iter().chain(names.clone()).chain(published_names).collect()];
    for (row, name) in ROWS.into_iter().enumerate() {
        let published = PUBLISHED[index].get(row).into_iter().flatten().map(f64::to_string);
        rows.push(
            [name.to_owned(), ours[0][row].clone(), ours[1][row].clone()]
                .into_iter()
                .chain(published)
                .collect(),
        );
    }
    Table {
        title: format!(
            "Table {}: {} against {}, {} first",
            index + 1,
            names[0],
            names[1],
            names[first.index()]
        ),
        rows,
    }
}

fn summary(matches: [&Results; 5]) -> Table {
    let mut rows =
        vec![["", "games", "score %", "Elo", "low", "high", "nodes %"].map(str::to_owned).to_vec()];
    for Results { terms, standing, .. } in matches {
        let elo = standing.elo();
        let mut row = vec![
            terms.names.join(" against "),
            standing.games().to_string(),
            format!("{:.1}", 100.0 * standing.score()),
        ];
        row.extend(
            [elo.value, elo.low, elo.high, 100.0 * standing.node_ratio().unwrap_or(0.0)]
                .map(|figure| (figure.round() + 0.0).to_string()),
        );
        rows.push(row);
    }
    Table {
        title: "Both colours: Elo with its 95% interval, and nodes as a share of the opponent's".to_owned(),
        rows,
    }
}
