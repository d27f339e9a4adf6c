//! What SPSA has made of its games so far.

use std::f64::consts::{LN_2, LN_10};

use serde::{Deserialize, Serialize};

use super::spsa::Spsa;
use crate::lab::{Chart, Findings, Played, Seat, Table, Totals};
use crate::text::plot::Curve;

/// Wins less losses in a game, for one Elo.
const LEAD_PER_ELO: f64 = LN_10 / 800.0;

/// An iteration's games, for the first of its two engines. The values follow from these.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Iteration {
    wins: u32,
    draws: u32,
    losses: u32,
    /// Of each engine.
    nodes: [u64; 2],
    faults: u32,
}

impl Iteration {
    pub fn add(&mut self, game: &Played) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][game.half_points()] += 1;
        Seat::BOTH
            .into_iter()
            .for_each(|seat| self.nodes[seat.index()] += Totals::of(game.efforts(), seat).nodes);
        self.faults += u32::from(game.fault);
    }

    pub fn games(&self) -> u32 {
        self.wins.saturating_add(self.draws).saturating_add(self.losses)
    }
}

/// The course of SPSA so far.
pub struct Course {
    pub spsa: Spsa,
    node_price: f64,
    games: u32,
    nodes: f64,
    pub faults: u32,
    curves: Vec<Curve>,
}

impl Course {
    pub fn new(spsa: Spsa, node_price: f64) -> Course {
        let curves = spsa
            .knobs
            .iter()
            .map(|knob| Curve { name: knob.name.clone(), points: vec![(0.0, knob.start)] })
            .collect();
        Course { spsa, node_price, games: 0, nodes: 0.0, faults: 0, curves }
    }

    pub fn learn(&mut self, iteration: Iteration, is_plotted: bool) {
        let [first, second] = iteration.nodes.map(|nodes| nodes as f64);
        (self.games, self.nodes) =
            (self.games.saturating_add(iteration.games()), self.nodes + first + second);
        // Against the mean of all games so far, so that a long game's nodes cost more than a short one's.
        let doublings = (first - second) / (self.nodes / f64::from(self.games) / 2.0).max(1.0) / LN_2;
        self.spsa.learn(
            f64::from(iteration.wins)
                - f64::from(iteration.losses)
                - LEAD_PER_ELO * self.node_price * doublings,
        );
        self.faults = self.faults.saturating_add(iteration.faults);
        for (curve, &value) in self.curves.iter_mut().zip(&self.spsa.values).filter(|_| is_plotted) {
            curve.points.push((self.games.into(), value));
        }
    }

    pub fn findings(&self) -> Findings {
        let mut rows =
            vec![["parameter", "start", "now", "min", "max", "c_end", "r_end"].map(str::to_owned).to_vec()];
        for (knob, now) in self.spsa.knobs.iter().zip(self.spsa.rounded()) {
            let numbers = [knob.start, now, knob.min, knob.max, knob.c_end, knob.r_end];
            rows.push(
                [knob.name.clone()].into_iter().chain(numbers.map(|number| number.to_string())).collect(),
            );
        }
        let price = if self.node_price > 0.0 {
            format!(" Twice the nodes cost {} Elo.", self.node_price)
        } else {
            String::new()
        };
        Findings {
            method: format!("SPSA, after {} games in {} iterations.{price}", self.games, self.spsa.done),
            tables: vec![Table { title: "Parameters".to_owned(), rows }],
            chart: Chart {
                title: "Each parameter",
                axes: ["games", "value"],
                curves: self.curves.clone(),
                is_split: true,
            },
        }
    }
}
