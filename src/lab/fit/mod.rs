//! Fitting the fuzzy depth policy to games. `live` makes a model that decides after each iteration; the rest, one
//! that decides once.
//!
//! Military strength is regressed on a deep search's score. The nodes and the gain of each depth are
//! regressed on the position, which gives each position a best depth at any price of a node. The rules are
//! regressed on those depths, at the price that just spends the budget.

mod economy;
mod live;
mod outcomes;
mod regression;
mod rules;
mod survey;

pub use live::{Fitted, LiveFit};
pub use survey::Survey;

use super::LabError;
use crate::any::Form;
use crate::fuzzy::System;
use crate::search::depth::{DepthModel, Features};
use economy::Economy;
use regression::{Column, Design, Solver, r_squared};
use rules::{Blueprint, Conclusions};
use survey::{BASE, EXTRAS, Sample, Surveyed};

/// One game in this many is held out.
const HELD_OUT: u32 = 5;
const LEAST_POSITIONS: usize = 200;
/// A greater score says little more than that the game is decided, so strength is not fitted to it.
const MOST_FITTED_STRENGTH: f64 = 6.0;
/// How quickly a game stops being open as strength grows, in logits to its unit.
const STAKE_DECAY: f64 = 1.0;
/// Keeps a rule that seldom fires from taking wild coefficients.
const RULE_PENALTY: f64 = 0.05;
/// The natural logarithms between which the price of a node, in winning chance, is sought.
const LOG_PRICES: [f64; 2] = [-32.0, -8.0];
const BISECTIONS: usize = 12;
/// The rules are fitted again this many times, with more weight where their choice was a costly miss.
const REFITS: usize = 2;
/// The weight that each refit adds, on average, to a position.
const REGRET_WEIGHT: f64 = 0.5;

/// A fitted model, and how well it does on the games that were held out.
pub struct Fit {
    pub fml: String,
    pub positions: usize,
    pub held_out: usize,
    pub conclusions: [Conclusions; 2],
    /// By what was regressed.
    pub r_squared: [(&'static str, f64); 4],
    pub rungs: Vec<Rung>,
    /// The winning chance that the fuzzy policy gains over the fixed one with a move, and its standard error.
    pub gain: [f64; 2],
    /// The fuzzy policy's nodes, probes included, as a multiple of the fixed one's.
    pub node_ratio: f64,
}

/// One of the measured depths, over all positions.
pub struct Rung {
    pub extra: i32,
    /// As a multiple of the base depth's.
    pub nodes: f64,
    /// The winning chance gained over the base depth.
    pub gain: f64,
    /// The share of positions in which the model chooses it.
    pub share: f64,
}

fn chosen_mean(table: &Design, chosen: &[usize], weights: &Column) -> f64 {
    Column::from_fn(chosen.len(), |row, _| table[(row, chosen[row])]).dot(weights) / weights.sum()
}

fn column(samples: &[&Sample], figure: impl Fn(&Sample) -> f64) -> Column {
    Column::from_fn(samples.len(), |row, _| figure(samples[row]))
}

/// The coefficients of military strength, and their held-out R².
fn fit_strength(design: &Design, samples: &[&Sample], training: &Column) -> (Column, f64) {
    let scores = column(samples, |sample| f64::from(sample.deep_score.unwrap_or(i32::MAX)) / Features::UNIT);
    let scored = scores.map(|score| f64::from(score.abs() <= MOST_FITTED_STRENGTH));
    let learnt = training.component_mul(&scored);
    let coefficients = Solver::new(design, &learnt, &Column::zeros(design.ncols())).solve(&scores);
    let explained = r_squared(&scores, &(design * &coefficients), &(scored - learnt));
    (coefficients, explained)
}

/// The coefficients with which the rules come nearest to the best buys at a price.
fn fit_rules(design: &Design, economy: &Economy, training: &Column, price: f64) -> Column {
    let (buys, penalties) = (economy.best_buys(price), Column::repeat(design.ncols(), RULE_PENALTY));
    let mut weights = training.clone();
    for _ in 0..REFITS {
        let extras = design * Solver::new(design, &weights, &penalties).solve(&buys);
        let regrets = economy.regrets(&economy.nearest_rungs(&extras), price).component_mul(training);
        weights += &regrets * (REGRET_WEIGHT * training.sum() / regrets.sum().max(1e-12));
    }
    Solver::new(design, &weights, &penalties).solve(&buys)
}

impl Survey<'_> {
    /// Fits a model that spends `budget` times the nodes of the fixed policy.
    pub fn fit(&self, games: &[Surveyed], form: Form, budget: f64) -> Result<Fit, LabError> {
        let rows = || games.iter().flat_map(|game| game.samples.iter().map(|sample| (game.number, sample)));
        let samples: Vec<&Sample> = rows().map(|(_, sample)| sample).collect();
        let training =
            Column::from_iterator(samples.len(), rows().map(|(number, _)| f64::from(number % HELD_OUT != 1)));
        let held_out = training.map(|weight| 1.0 - weight);
        if training.sum().min(held_out.sum()) < LEAST_POSITIONS as f64 {
            return Err(LabError::Unfit(format!(
                "{} positions are too few to fit and to check a model; play more games",
                samples.len()
            )));
        }
        let blueprint = Blueprint::of(self.engine.game(), form);

        let names = self.input_names();
        let positions: Vec<_> = samples.iter().map(|sample| blueprint.values(sample, &names, 0.0)).collect();
        let design = blueprint.design(&blueprint.strength, &positions);
        let (strength_fit, strength_r_squared) = fit_strength(&design, &samples, &training);
        let strengths = design * &strength_fit;

        let positions: Vec<_> = samples
            .iter()
            .zip(&strengths)
            .map(|(sample, &strength)| blueprint.values(sample, &names, strength))
            .collect();
        let stakes = strengths.map(|strength| (STAKE_DECAY * strength / 2.0).cosh().powi(-2));
        let shift = f64::from(self.base_depth) - f64::from(self.depth);
        let economy = Economy::learn(
            &samples,
            &outcomes::surprises(games),
            blueprint.traits(&positions),
            &stakes,
            &training,
            shift,
        );
        let probes =
            column(&samples, |sample| if form == Form::Probed { sample.probe_nodes as f64 } else { 0.0 });
        let fixed = vec![BASE; samples.len()];
        let node_ratio = |chosen: &[usize], weights: &Column| {
            (chosen_mean(&economy.costs, chosen, weights) + probes.dot(weights) / weights.sum())
                / chosen_mean(&economy.costs, &fixed, weights)
        };

        let design = blueprint.design(&blueprint.depth, &positions);
        let [mut cheap, mut dear] = LOG_PRICES;
        for _ in 0..BISECTIONS {
            let price = f64::midpoint(cheap, dear);
            let chosen =
                economy.nearest_rungs(&(&design * fit_rules(&design, &economy, &training, price.exp())));
            *(if node_ratio(&chosen, &training) > budget { &mut cheap } else { &mut dear }) = price;
        }
        let buys = economy.best_buys(dear.exp());
        let depth_fit = fit_rules(&design, &economy, &training, dear.exp());
        let extras = design * &depth_fit;
        let chosen = economy.nearest_rungs(&extras);

        let mut system = System::new(&self.model_name(form), blueprint.inputs.clone());
        let conclusions = [(&blueprint.strength, &strength_fit), (&blueprint.depth, &depth_fit)]
            .map(|(base, fitted)| blueprint.conclude(base, fitted, &mut system));
        for extra in economy.rungs.iter().map(|&rung| f64::from(EXTRAS[rung])) {
            system.add_formula(DepthModel::RUNGS_OUTPUT, &format!("{extra} plies"), extra, Vec::new());
        }
        let rung = |index: usize| Rung {
            extra: EXTRAS[index],
            nodes: economy.costs.column(index).sum() / economy.costs.column(BASE).sum(),
            gain: economy.mean_gains[index],
            share: chosen.iter().filter(|&&rung| rung == index).count() as f64 / chosen.len() as f64,
        };
        let gains = economy.checked_gains(&samples, &chosen);
        let gain = gains.dot(&held_out) / held_out.sum();
        let spread = gains.map(|each| (each - gain).powi(2)).dot(&held_out).sqrt() / held_out.sum();
        Ok(Fit {
            fml: system.to_fml(&self.provenance(games.len(), samples.len(), budget)),
            positions: samples.len(),
            held_out: held_out.sum() as usize,
            conclusions,
            r_squared: [
                ("strength", strength_r_squared),
                ("cost", economy.cost_fit),
                ("gain", economy.gain_fit),
                ("depth", r_squared(&buys, &extras, &held_out)),
            ],
            rungs: (0..EXTRAS.len()).map(rung).collect(),
            gain: [gain, spread],
            node_ratio: node_ratio(&chosen, &held_out),
        })
    }

    fn model_name(&self, form: Form) -> String {
        let form = if form == Form::Paper { "paper's form, " } else { "" };
        format!("{form}fitted to {} at depth {}", self.engine.spec().kind.name(), self.base_depth)
    }

    fn provenance(&self, games: usize, positions: usize, budget: f64) -> String {
        format!(
            "A depth model for {}, written by plyscope fit for {}.\n\
             {positions} positions of {games} games at depth {} with seed {}; budget {budget}.\n\
             The values of a term are a constant, then a coefficient for each input.",
            self.engine.game().name,
            self.engine.spec(),
            self.depth,
            self.settings.seed,
        )
    }
}
