//! Zhang, Jiang and Li: alpha-beta against UCT, at three time limits.

use crate::engine::Spec;
use crate::game::Game;
use crate::game::surakarta::Surakarta;
use crate::lab::Experiment;
use crate::lab::{Bench, Findings};
use crate::lab::{Chart, Table};
use crate::lab::{Conditions, LabError, Standing};
use crate::search::depth::Policy;
use crate::settings::MOST_MILLISECONDS;
use crate::text::plot::Curve;

/// Iterative deepening comes with the time limit. Knowing how a stalled game ends is our reading of the
/// paper's end-game knowledge.
const ENGINE: &str = "alphabeta,repetition=on";
/// The paper's UCT wins no game here. This one captures when it can, and counts the pieces after a short playout.
const STRONG_UCT: &str = "uct,playout=guided,longest=10,c=0.3,expand=one";
/// Each with its name and its games. A close match needs more of them.
const OPPONENTS: [(&str, &str, u32); 2] = [("uct", "uct", GAMES), ("strong uct", STRONG_UCT, 3 * GAMES)];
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
    let time_of = |multiple: u32| shortest.saturating_mul(multiple).min(MOST_MILLISECONDS);
    let (mut tables, mut curves) = (Vec::new(), Vec::new());
    for (name, opponent, games) in OPPONENTS {
        let games = bench.scale.games.unwrap_or(games);
        let conditions =
            Conditions { games, game_milliseconds: Some(THIRTY_MINUTES), ..Conditions::default() };
        let (opponent, mut points) = (Spec::parse(opponent, bench.settings)?, Vec::new());
        for (multiple, seconds, their_wins) in PUBLISHED {
            let time = time_of(multiple);
            let timed = |spec: &Spec| Spec { policy: Some(Policy::None), time: Some(time), ..spec.clone() };
            let engines =
                [(engine.kind.name(), timed(&engine)), (&format!("{name} at {time} ms"), timed(&opponent))];
            let standing = bench.play(engines, conditions)?.standing;
            tables.push(Table {
                title: format!("Table {}: {time} ms a move (paper: {seconds} s)", tables.len() + 1),
                rows: rows([engine.kind.name(), name], &standing, their_wins),
            });
            points.push((time.into(), rate(standing.record()[0], games)));
        }
        curves.push(Curve {
            name: if curves.is_empty() { "ours".to_owned() } else { format!("against {name}") },
            points,
        });
    }
    let points = PUBLISHED.map(|(multiple, _, wins)| (time_of(multiple).into(), rate(wins, GAMES)));
    curves.insert(1, Curve { name: "paper".to_owned(), points: points.to_vec() });
    Ok(Findings {
        method: format!(
            "{engine} with deepening against uct, from random balanced openings, \
             under the 30-minute rule. The times keep the paper's 1:2:4. UCT's nodes are simulations. The last three \
             tables are against a stronger UCT than the paper's: {STRONG_UCT}."
        ),
        tables,
        chart: Chart {
            is_split: false,
            title: "Alpha-beta's winning rate",
            axes: ["milliseconds a move (the paper's, scaled)", "win %"],
            curves,
        },
    })
}

fn rate(wins: u32, games: u32) -> f64 {
    100.0 * f64::from(wins) / f64::from(games)
}

fn rows(names: [&str; 2], standing: &Standing, their_wins: u32) -> Vec<Vec<String>> {
    let [wins, draws, losses] = standing.record();
    let row = |seat: usize, [wins, losses]: [u32; 2], their_wins: u32| {
        let totals = &standing.totals[seat];
        let share = rate(wins, wins + draws + losses);
        let ours = [wins.into(), draws.into(), losses.into(), share, totals.per_move(totals.nodes as f64)];
        let figures = ours.into_iter().chain([their_wins.into(), rate(their_wins, GAMES)]);
        [names[seat].to_owned()].into_iter().chain(figures.map(|figure| format!("{figure:.0}"))).collect()
    };
    let headings = ["", "wins", "draws", "losses", "win %", "nodes a move", "paper: wins", "paper: win %"];
    vec![
        headings.map(str::to_owned).to_vec(),
        row(0, [wins, losses], their_wins),
        row(1, [losses, wins], GAMES - their_wins),
    ]
}
