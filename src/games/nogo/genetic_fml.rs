//! Lee et al.: the best model's winning rate as evolution goes on, measured on fresh games.

use crate::engine::Engine;
use crate::game::Game;
use crate::game::nogo::NoGo;
use crate::game::{digest, mixed};
use crate::lab::Experiment;
use crate::lab::LabError;
use crate::lab::{Bench, Findings, Moment};
use crate::lab::{Chart, Table};
use crate::lab::{Evolution, Tally};
use crate::text::plot::Curve;

/// The first mutants already win every game against the paper's `mc`. This one has no priors, so no model steers it.
const BASELINE: &str = "full,nodes=400,priors=off,endings=off,hash=1";
const GAMES: u32 = 200;
/// The best model is measured at the start, and after each of so many parts of the rounds.
const PARTS: usize = 5;
const FOLDER: &str = "evolution";

pub(super) const EXPERIMENT: Experiment = Experiment {
    name: "genetic-fml",
    about: "evolved fuzzy models against Monte-Carlo (Lee et al.)",
    game: NoGo::NAME,
    method: run,
};

fn run(bench: &mut Bench) -> Result<Findings, LabError> {
    let (games, plan) = (bench.scale.games.unwrap_or(GAMES), bench.settings.evolution);
    let evolution =
        Evolution::new(None, Some(bench.engine_or(BASELINE)?), bench.settings, bench.scale.concurrency)?;
    let folder = bench.folder.join(match &evolution.against {
        None => FOLDER.to_owned(),
        Some(baseline) => format!("{FOLDER}-{:08x}", digest(baseline) as u32),
    });
    let repository = evolution.run(&folder, bench.watcher)?;
    let mut rounds: Vec<_> = (0..=PARTS).map(|part| plan.rounds as usize * part / PARTS).collect();
    rounds.dedup();
    let mut players: Vec<(String, Engine)> = vec![
        ("baseline".to_owned(), evolution.arena.baseline.clone()),
        ("starting model".to_owned(), evolution.engine(&evolution.start)?),
    ];
    for &round in &rounds {
        players.push((
            format!("best after round {round}"),
            evolution.engine(&repository.history[round].leader.system)?,
        ));
    }
    players.push(("built-in model".to_owned(), evolution.arena.steered.clone()));
    let (total, mut tallies) = (players.len() * games as usize, Vec::new());
    for (index, (name, engine)) in players.iter().enumerate() {
        let mut tick = |done| {
            (bench.watcher)(Moment::Counted {
                done: index * games as usize + done as usize,
                total,
                unit: "fresh games",
            })
        };
        tallies.push(evolution.arena.trial(
            engine,
            games,
            mixed([bench.settings.seed, digest(name)]),
            &mut tick,
        )?);
    }
    let level = |index: usize| Curve {
        name: players[index].0.clone(),
        points: rounds.iter().map(|&round| (round as f64, tallies[index].rate())).collect(),
    };
    let evolved = rounds.iter().zip(&tallies[2..]).map(|(&round, tally)| (round as f64, tally.rate()));
    let rows = players.iter().zip(&tallies).map(|((name, _), tally)| tally.row(name));
    Ok(Findings {
        method: format!(
            "{} rounds of evolution. Then each player has {games} games as White at {} playouts a move, against {}, \
             with seeds that no trial had. Only the paper's opening pages are at hand: its curve ends well above the \
             baseline's, and its variables, patterns and rates are unknown.",
            plan.rounds,
            plan.playouts,
            evolution.arena.baseline.spec()
        ),
        tables: vec![Table {
            title: "On fresh games".to_owned(),
            rows: [Tally::headings()].into_iter().chain(rows).collect(),
        }],
        chart: Chart {
            is_split: false,
            title: "Winning rate as White against the baseline",
            axes: ["round", "win %"],
            curves: vec![Curve { name: "evolved".to_owned(), points: evolved.collect() }, level(1), level(0)],
        },
    })
}
