//! A model's trial: games as White against a baseline.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use crate::any::{GameSettings, Position};
use crate::engine::{Engine, Halt, Kind, Spec};
use crate::game::Game;
use crate::game::{History, Outcome, Side, mixed};
use crate::lab::elo::Z_95;
use crate::lab::{LabError, map_out};
use crate::search::{Stop, Table};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub wins: u32,
    pub games: u32,
}

impl Tally {
    pub fn plus(self, other: Tally) -> Tally {
        Tally { wins: self.wins.saturating_add(other.wins), games: self.games.saturating_add(other.games) }
    }

    /// The winning rate in percent.
    pub fn rate(self) -> f64 {
        100.0 * f64::from(self.wins) / f64::from(self.games.max(1))
    }

    /// Wilson's 95% interval, in percent.
    pub fn interval(self) -> [f64; 2] {
        let (games, share, spread) = (f64::from(self.games.max(1)), self.rate() / 100.0, Z_95 * Z_95);
        let margin = Z_95 * (games * share * (1.0 - share) + spread / 4.0).sqrt();
        [-margin, margin]
            .map(|margin| 100.0 * (f64::from(self.wins) + spread / 2.0 + margin) / (games + spread))
    }

    pub fn row(self, name: &str) -> Vec<String> {
        let [low, high] = self.interval();
        vec![
            name.to_owned(),
            self.games.to_string(),
            format!("{:.1}", self.rate()),
            format!("{low:.0} to {high:.0}"),
        ]
    }

    pub fn headings() -> Vec<String> {
        ["", "games", "win %", "at 95%"].map(str::to_owned).to_vec()
    }
}

pub struct Arena {
    pub baseline: Engine,
    /// With the built-in model.
    pub steered: Engine,
    start: Position,
    threads: usize,
}

impl Arena {
    /// A baseline with no limit of its own gets as many playouts as the models.
    pub fn new(baseline: Spec, settings: &GameSettings, threads: usize) -> Result<Self, LabError> {
        let engine = |spec: Spec| {
            let nodes = if spec.has_limit() { spec.nodes } else { Some(settings.evolution.playouts.into()) };
            Engine::new(Spec { nodes, ..spec }, settings)
        };
        Ok(Arena {
            baseline: engine(baseline)?,
            steered: engine(Spec::new(Kind::Fml))?,
            start: settings.new_game(),
            threads,
        })
    }

    /// Whether White wins; nothing if the game is stopped.
    fn game(&self, white: &Engine, seed: u64, table: &mut Table, halt: &mut Halt) -> Option<bool> {
        let mut game = History::new(self.start.clone());
        while game.ending().is_none() {
            let engine = [&self.baseline, white][game.position().side_to_move().index()];
            let mut plan = engine.plan_to_play(&game, 1, &[]);
            plan.options.sampling.seed = mixed([seed, game.moves().len() as u64]);
            let report = engine.run(table, &game, &plan, halt);
            game.play(report.best_move().filter(|_| report.stop != Stop::Cancelled)?);
        }
        Some(game.ending()?.outcome == Outcome::Win(Side::Second))
    }

    /// The result depends on the seed, and not on the threads. `tick` is told the games so far, and may stop the rest.
    pub fn trial(
        &self,
        white: &Engine,
        games: u32,
        seed: u64,
        tick: &mut dyn FnMut(u32) -> ControlFlow<()>,
    ) -> Result<Tally, LabError> {
        let (seeds, mut tally) =
            ((0..games).map(|game| mixed([seed, game.into()])).collect::<Vec<_>>(), Tally::default());
        let flow = map_out(
            &seeds,
            self.threads,
            |&seed, table, halt| self.game(white, seed, table, halt),
            |won| {
                tally = won.flatten().map_or(tally, |won| tally.plus(Tally { wins: won.into(), games: 1 }));
                tick(tally.games)
            },
        );
        flow.continue_value().map(|()| tally).ok_or(LabError::Interrupted)
    }
}
