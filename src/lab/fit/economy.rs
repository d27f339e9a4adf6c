//! What each depth is expected to cost and to buy in each position, and so which is the best buy.

use super::regression::{Column, Design, Solver, r_squared};
use super::survey::{BASE, EXTRAS, Sample};

const DEPTHS: usize = EXTRAS.len();
/// Gains are noisy, so their coefficients are held back, as if by so many positions that showed nothing:
/// a little where all depths share one, and more where a depth would have its own.
const SHARED_PENALTY: f64 = 500.0;
const OWN_PENALTY: f64 = 10_000.0;
const COST_PENALTY: f64 = 1.0;
/// A depth is passed over if its last ply buys less than this share of what the next one does.
const LEAST_STEP: f64 = 0.3;

/// Each table has a row for a position and a column for a depth.
pub struct Economy {
    /// The winning chance gained over the base depth.
    gains: Design,
    /// The nodes, carried to the base depth that the model is for.
    pub costs: Design,
    /// For the depth that was drawn 1, and for the others 0, less its chance.
    draws: Design,
    /// What is left of each move's surprise once its position and its depth are accounted for.
    residuals: Column,
    /// The mean gain of each depth.
    pub mean_gains: Column,
    /// The depths worth choosing.
    pub rungs: Vec<usize>,
    pub cost_fit: f64,
    pub gain_fit: f64,
}

/// Every column with mean 0 and spread 1, after a column of ones, so that one penalty suits them all.
fn standardised(mut traits: Design) -> Design {
    for mut column in traits.column_iter_mut() {
        let (mean, spread) = (column.mean(), column.variance().sqrt());
        column.apply(|value| *value = if spread > 1e-9 { (*value - mean) / spread } else { 0.0 });
    }
    traits.insert_column(0, 1.0)
}

/// The nodes of each depth in every position, learnt from those where it was drawn, and the held-out R² of
/// their logarithms.
fn learn_costs(samples: &[&Sample], traits: &Design, training: &Column) -> (Design, f64) {
    let nodes = Column::from_fn(samples.len(), |row, _| samples[row].nodes.max(1) as f64);
    let logs = nodes.map(f64::ln);
    let mut fitted_logs = Column::zeros(samples.len());
    let costs = (0..DEPTHS).map(|depth| {
        let drawn = Column::from_fn(samples.len(), |row, _| f64::from(samples[row].drawn == depth));
        // A search that is seldom drawn stands for the many like it that were not.
        let weights = Column::from_fn(samples.len(), |row, _| {
            drawn[row] * training[row] / f64::from(samples[row].chances[depth])
        });
        let fitted = traits * Solver::new(traits, &weights, &penalties(traits, COST_PENALTY)).solve(&logs);
        fitted_logs += fitted.component_mul(&drawn);
        // A fit to logarithms gives the median, which lies below the mean.
        let median = fitted.map(f64::exp);
        &median * (nodes.dot(&weights).max(1.0) / median.dot(&weights).max(1.0))
    });
    let costs = Design::from_columns(&costs.collect::<Vec<_>>());
    (costs, r_squared(&logs, &fitted_logs, &training.map(|weight| 1.0 - weight)))
}

/// The same penalty on every coefficient but the constant.
fn penalties(traits: &Design, each: f64) -> Column {
    Column::repeat(traits.ncols() - 1, each).insert_row(0, 0.0)
}

impl Economy {
    /// `traits` describe the positions, and `stakes` say how open each game still is, from 0 to 1.
    /// `training` is 1 for those to learn from and 0 for those held out. The base depth lies `shift` plies
    /// beyond the depth that the games were played at.
    pub fn learn(
        samples: &[&Sample],
        surprises: &Column,
        traits: Design,
        stakes: &Column,
        training: &Column,
        shift: f64,
    ) -> Economy {
        let (traits, rows) = (standardised(traits), samples.len());
        let (mut costs, cost_fit) = learn_costs(samples, &traits, training);
        // Games at the base depth are too dear to play, so the mean growth of a ply carries the costs there.
        costs *= (costs.column(BASE + 1).sum() / costs.column(BASE - 1).sum()).powf(shift / 2.0);

        let draws = Design::from_fn(rows, DEPTHS, |row, depth| {
            f64::from(samples[row].drawn == depth) - f64::from(samples[row].chances[depth])
        });
        let unexplained = surprises
            - &traits * Solver::new(&traits, training, &Column::zeros(traits.ncols())).solve(surprises);
        let others = draws.clone().remove_column(BASE);
        let mean_gains = Solver::new(&others, training, &Column::zeros(DEPTHS - 1))
            .solve(&unexplained)
            .insert_row(BASE, 0.0);

        // The first block of coefficients scales all depths' mean gains alike; each depth has another of its own.
        let (width, shape) = (traits.ncols(), &mean_gains / mean_gains.amax().max(f64::MIN_POSITIVE));
        let doses = others.insert_column(0, 0.0).map_with_location(|row, block, dose| {
            if block == 0 { draws.row(row).tr_dot(&shape) } else { dose }
        });
        let blocks = Design::from_fn(rows, DEPTHS * width, |row, column| {
            stakes[row] * doses[(row, column / width)] * traits[(row, column % width)]
        });
        let (shared, own) = (penalties(&traits, SHARED_PENALTY), penalties(&traits, OWN_PENALTY));
        let block_penalties = Column::from_fn(blocks.ncols(), |column, _| {
            if column < width { shared[column] } else { own[column % width] }
        });
        let coefficients = Solver::new(&blocks, training, &block_penalties).solve(&unexplained);
        let fitted = blocks * &coefficients;
        let by_block = traits * Design::from_column_slice(width, DEPTHS, coefficients.as_slice());
        let gains = Design::from_fn(rows, DEPTHS, |row, depth| match depth {
            BASE => 0.0,
            _ => {
                stakes[row]
                    * (shape[depth] * by_block[(row, 0)] + by_block[(row, depth + usize::from(depth < BASE))])
            }
        });

        let step = |depth: usize| mean_gains[depth] - mean_gains[depth - 1];
        Economy {
            gain_fit: r_squared(&unexplained, &fitted, &training.map(|weight| 1.0 - weight)),
            rungs: (0..DEPTHS)
                .filter(|&depth| {
                    [0, BASE, DEPTHS - 1].contains(&depth) || step(depth) >= LEAST_STEP * step(depth + 1)
                })
                .collect(),
            residuals: unexplained - fitted,
            gains,
            costs,
            draws,
            mean_gains,
            cost_fit,
        }
    }

    /// For each position, the extra plies with the most gain less `price` times nodes.
    pub fn best_buys(&self, price: f64) -> Column {
        Column::from_fn(self.gains.nrows(), |row, _| {
            EXTRAS[self.best_rung(|depth| self.profit(row, depth, price))].into()
        })
    }

    /// For each position, how much less a choice is worth than the best buy.
    pub fn regrets(&self, chosen: &[usize], price: f64) -> Column {
        Column::from_fn(chosen.len(), |row, _| {
            let profit = |depth| self.profit(row, depth, price);
            profit(self.best_rung(profit)) - profit(chosen[row])
        })
    }

    fn profit(&self, row: usize, depth: usize, price: f64) -> f64 {
        self.gains[(row, depth)] - price * self.costs[(row, depth)]
    }

    /// The rung nearest to each number of extra plies.
    pub fn nearest_rungs(&self, extras: &Column) -> Vec<usize> {
        extras.iter().map(|extra| self.best_rung(|depth| -(f64::from(EXTRAS[depth]) - extra).abs())).collect()
    }

    fn best_rung(&self, merit: impl Fn(usize) -> f64) -> usize {
        self.rungs.iter().copied().max_by(|&a, &b| merit(a).total_cmp(&merit(b))).unwrap_or(BASE)
    }

    /// For each position, an estimate of what a choice gains there. The expected gain is corrected by what
    /// really happened where that depth or the base was drawn, so their mean does not rely on the regression.
    pub fn checked_gains(&self, samples: &[&Sample], chosen: &[usize]) -> Column {
        Column::from_fn(chosen.len(), |row, _| {
            let weight = |depth: usize| self.draws[(row, depth)] / f64::from(samples[row].chances[depth]);
            self.gains[(row, chosen[row])] + self.residuals[row] * (weight(chosen[row]) - weight(BASE))
        })
    }
}
