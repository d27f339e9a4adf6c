//! Zhang, Zhang, Li and Shi: what vacancy ranking saves over a full search, and what it misses.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::any::{Move, Position};
use crate::engine::{Engine, Halt, Kind, Spec, Width};
use crate::game::Game;
use crate::game::History;
use crate::game::connect6::Connect6;
use crate::lab::Experiment;
use crate::lab::{Bench, Findings, Moment};
use crate::lab::{Chart, Table};
use crate::lab::{LabError, Openings, map_out};
use crate::search::depth::Policy;
use crate::search::{self, Report};
use crate::text::figures::{NONE, percent};
use crate::text::plot::Curve;

/// The full search takes its moves in the ranking's order too, so that only the width differs.
const ENGINE: &str = "pvs,ordering=on";
const POSITIONS: u32 = 12;
const MILLISECONDS: u32 = 4_000;
const PAPER_WIDTH: u32 = 14;
const WIDTHS: [u32; 5] = [4, 6, 10, PAPER_WIDTH, 20];
/// The depth in turns, and the paper's seconds for the full search and for the ranked one.
type Published = (u32, f64, f64);
const PUBLISHED: [Published; 3] = [(1, 2.0, 1.0), (2, 25.0, 5.0), (3, 1062.0, 21.0)];
/// The positions lie up to so many turns after a random opening, as played by `full` at this depth.
const MOST_TURNS: usize = 6;
const PLAYING_DEPTH: u32 = 2;
/// Enough to see a forced win that would end any search at once.
const PROVING_EFFORT: u32 = 500;

/// The searches of one position at one depth.
struct Trial {
    full: Report<Move>,
    ranked: Report<Move>,
    /// The least width that holds the full search's best turn, if that search finished.
    needed_width: Option<usize>,
}

fn positions(bench: &Bench, count: usize) -> Result<Vec<History<Position>>, LabError> {
    let player = Engine::new(Spec::new(Kind::Full), bench.settings)?;
    let openings = Openings::random(History::new(bench.settings.new_game()), bench.settings)?;
    let is_open = |game: &History<Position>| {
        game.ending().is_none() && player.evaluator().prove(game.position(), PROVING_EFFORT).is_none()
    };
    let mut table = search::Table::default();
    let play_on = |index: usize| {
        let mut game = openings.get(index, &AtomicBool::new(false))?;
        for _ in 0..index % MOST_TURNS {
            let (line, mut next) =
                (player.run_to(PLAYING_DEPTH, &mut table, &game, &mut ()).lines.swap_remove(0), game.clone());
            next.extend(game.position().turn_in(&line.moves).iter().copied());
            game = if is_open(&next) { next } else { game };
        }
        Some(game)
    };
    Ok((0..count).filter_map(play_on).collect())
}

pub(super) const EXPERIMENT: Experiment = Experiment {
    name: "vacancy-ranking",
    about: "ranked search against the full one (Zhang et al.)",
    game: Connect6::NAME,
    method: run,
};

fn run(bench: &mut Bench) -> Result<Findings, LabError> {
    let (spec, time) = (bench.engine_or(ENGINE)?, bench.scale.time.unwrap_or(MILLISECONDS));
    let positions = positions(bench, bench.scale.games.unwrap_or(POSITIONS) as usize)?;
    let mut cases = Vec::new();
    for (depth, ..) in PUBLISHED {
        let at_width = |width| Spec {
            policy: Some(Policy::Fixed),
            depth: Some(depth),
            time: Some(time),
            width: Some(width),
            ..spec.clone()
        };
        let [full, ranked] =
            [Width::All, Width::Best(PAPER_WIDTH)].map(|width| Engine::new(at_width(width), bench.settings));
        let engines = [full?, ranked?];
        cases.extend(positions.iter().map(|game| (game, engines.clone())));
    }
    let mut trials = Vec::new();
    let flow = map_out(
        &cases,
        bench.scale.concurrency,
        |(game, engines), table, halt| try_out(game, engines, table, halt),
        |trial| {
            trials.extend(trial);
            (bench.watcher)(Moment::Counted { unit: "searches", done: trials.len(), total: cases.len() })
        },
    );
    if flow == ControlFlow::Break(()) {
        return Err(LabError::Stopped);
    }
    let by_depth: Vec<_> = trials.chunks(positions.len().max(1)).collect();
    let curve = |(trials, (depth, ..)): (&&[Trial], Published)| Curve {
        name: format!("depth {depth}"),
        points: WIDTHS
            .iter()
            .filter_map(|&width| Some((width.into(), 100.0 * missed(trials, width)?)))
            .collect(),
    };
    Ok(Findings {
        method: format!(
            "{spec}, on {} positions of games by full from random openings, with at most {time} ms for a search. Figures are means \
             for a position, and a node is a stone. Where a full search was cut short, > marks a lower bound, and that position is left out of the misses.",
            positions.len()
        ),
        tables: vec![costs(&by_depth), misses(&by_depth)],
        chart: Chart {
            is_split: false,
            title: "How often a width misses the full search's best turn",
            axes: ["width", "missed %"],
            curves: by_depth
                .iter()
                .zip(PUBLISHED)
                .map(curve)
                .filter(|curve| !curve.points.is_empty())
                .collect(),
        },
    })
}

fn try_out(
    game: &History<Position>,
    engines: &[Engine; 2],
    table: &mut search::Table,
    halt: &mut Halt,
) -> Trial {
    let [full, ranked] =
        engines.each_ref().map(|engine| engine.run(table, game, &engine.plan_to_play(game, 1, &[]), halt));
    let (ranking, best) =
        (engines[0].evaluator().promise(game.position()), game.position().turn_in(&full.lines[0].moves));
    let last_place = ranking.iter().rposition(|(mv, _)| best.contains(mv));
    Trial { needed_width: last_place.filter(|_| full.stop.is_whole()).map(|place| place + 1), full, ranked }
}

fn missed(trials: &[Trial], width: u32) -> Option<f64> {
    let needed: Vec<_> = trials.iter().filter_map(|trial| trial.needed_width).collect();
    (!needed.is_empty()).then(|| {
        needed.iter().filter(|&&needed| needed > width as usize).count() as f64 / needed.len() as f64
    })
}

fn costs(by_depth: &[&[Trial]]) -> Table {
    let row = |(trials, (depth, full_seconds, ranked_seconds)): (&&[Trial], Published)| {
        let total = |report: fn(&Trial) -> &Report<Move>| {
            let reports = || trials.iter().map(report);
            let bound = if reports().all(|report| report.stop.is_whole()) { "" } else { ">" };
            let milliseconds =
                1000.0 * reports().map(|report| report.elapsed).sum::<Duration>().as_secs_f64();
            (
                bound,
                milliseconds / trials.len() as f64,
                reports().map(|report| report.nodes).sum::<u64>() / trials.len() as u64,
            )
        };
        let ((over, full_time, full_nodes), (ranked_over, ranked_time, ranked_nodes)) =
            (total(|trial| &trial.full), total(|trial| &trial.ranked));
        vec![
            depth.to_string(),
            format!("{over}{full_time:.1}"),
            format!("{ranked_over}{ranked_time:.2}"),
            if ranked_over.is_empty() {
                format!("{over}{:.0}", full_time / ranked_time)
            } else {
                NONE.to_owned()
            },
            format!("{over}{full_nodes}"),
            format!("{ranked_over}{ranked_nodes}"),
            format!("{full_seconds}/{ranked_seconds}"),
            format!("{:.0}", full_seconds / ranked_seconds),
        ]
    };
    let headings =
        ["depth", "full ms", "ranked ms", "ratio", "full nodes", "ranked nodes", "paper s", "its ratio"];
    Table {
        title: format!("Table 1: the full search against width {PAPER_WIDTH}"),
        rows: [headings.map(str::to_owned).to_vec()]
            .into_iter()
            .chain(by_depth.iter().zip(PUBLISHED).map(row))
            .collect(),
    }
}

fn misses(by_depth: &[&[Trial]]) -> Table {
    let row = |(trials, (depth, ..)): (&&[Trial], Published)| {
        let finished = trials.iter().filter(|trial| trial.needed_width.is_some()).count();
        [depth.to_string(), finished.to_string()]
            .into_iter()
            .chain(WIDTHS.map(|width| percent(missed(trials, width))))
            .collect()
    };
    let headings = ["depth", "positions"]
        .map(str::to_owned)
        .into_iter()
        .chain(WIDTHS.map(|width| format!("width {width}")));
    Table {
        title: "Table 2: how often the full search's best turn lies outside the width".to_owned(),
        rows: [headings.collect()].into_iter().chain(by_depth.iter().zip(PUBLISHED).map(row)).collect(),
    }
}
