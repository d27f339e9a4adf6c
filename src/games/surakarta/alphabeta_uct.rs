//! Zhang, Jiang and Li: alpha-beta against UCT, at three time limits.

use crate::engine::{Kind, Spec};
use crate::game::Game;
use crate::game::surakarta::Surakarta;
use crate::lab::Experiment;
use crate::lab::{Bench, Findings};
use crate::lab::{Chart, Table};
use crate::lab::{Conditions, LabError};
use crate::search::depth::Policy;
use crate::settings::MOST_MILLISECONDS;
use crate::text::plot::Curve;

/// Iterative deepening comes with the time limit. Knowing how a stalled game ends is our reading of the
/// paper's end-game knowledge.
const ENGINE: &str = "alphabeta,repetition=on";
const GAMES: u32 = 20;
const MILLISECONDS: u32 = 20;
const THIRTY_MINUTES: u64 = 30 * 60_000;
/// The multiple of the shortest time, the paper's seconds, and alpha-beta's wins in its 20 games.
const PUBLISHED: [(u32, u32, u32); 3] = [(1, 30, 16), (2, 60, 17), (4, 120, 19)];

pub(super) const EXPERIMENT: Experiment = Experiment {
    name: "alphabeta-uct",
    about: "alpha-beta against UCT at three times (Zhang et al.)",
    game: Surakarta::NAME,
    method: run,
};

fn run(bench: &mut Bench) -> Result<Findings, LabError> {
    let (engine, shortest) = (bench.engine_or(ENGINE)?, bench.scale.time.unwrap_or(MILLISECONDS));
    let games = bench.scale.games.unwrap_or(GAMES);
    let conditions = Conditions { games, game_milliseconds: Some(THIRTY_MINUTES), ..Conditions::default() };
    let mut curves = ["ours", "paper"].map(|name| Curve { name: name.to_owned(), points: Vec::new() });
    let mut tables = Vec::new();
    for (multiple, seconds, their_wins) in PUBLISHED {
        let time = shortest.saturating_mul(multiple).min(MOST_MILLISECONDS);
        let timed = |spec: Spec| Spec { policy: Some(Policy::None), time: Some(time), ..spec };
        let engines = [
            (engine.kind.name(), timed(engine.clone())),
            (&format!("uct at {time} ms"), timed(Spec::new(Kind::Uct))),
        ];
        let standing = bench.play(engines, conditions)?.standing;
        let [wins, draws, losses] = standing.record();
        let rate = |wins: u32, games: u32| 100.0 * f64::from(wins) / f64::from(games);
        let row = |name: &str, seat: usize, [wins, losses]: [u32; 2], their_wins: u32| {
            let totals = &standing.totals[seat];
            let ours = [
                wins.into(),
                draws.into(),
                losses.into(),
                rate(wins, games),
                totals.per_move(totals.nodes as f64),
            ];
            let figures = ours.into_iter().chain([their_wins.into(), rate(their_wins, GAMES)]);
            [name.to_owned()].into_iter().chain(figures.map(|figure| format!("{figure:.0}"))).collect()
        };
        let headings =
            ["", "wins", "draws", "losses", "win %", "nodes a move", "paper: wins", "paper: win %"];
        tables.push(Table {
            title: format!("Table {}: {time} ms a move (paper: {seconds} s)", tables.len() + 1),
            rows: vec![
                headings.map(str::to_owned).to_vec(),
                row(engine.kind.name(), 0, [wins, losses], their_wins),
                row("uct", 1, [losses, wins], GAMES - their_wins),
            ],
        });
        curves[0].points.push((time.into(), rate(wins, games)));
        curves[1].points.push((time.into(), rate(their_wins, GAMES)));
    }
    Ok(Findings {
        method: format!(
            "{engine} with deepening against uct, {games} games at each time from random balanced openings, \
             under the 30-minute rule. The times keep the paper's 1:2:4. UCT's nodes are simulations."
        ),
        tables,
        chart: Chart {
            is_split: false,
            title: "Alpha-beta's winning rate",
            axes: ["milliseconds a move (the paper's, scaled)", "win %"],
            curves: curves.to_vec(),
        },
    })
}
