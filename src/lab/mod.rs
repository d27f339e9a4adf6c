//! Measuring engines: matches, tournaments and their statistics, tuning, fitting the depth model, training the network,
//! evolving the move model, growing an opening book, and the papers' experiments.

mod book;
mod elo;
mod error;
mod evolve;
mod experiment;
mod findings;
mod fit;
mod journal;
mod matches;
mod openings;
mod pool;
mod proofs;
mod ratings;
mod signature;
mod tables;
mod tournament;
pub mod train;
mod tune;
mod watch;

pub use book::Growth;
pub use elo::{Elo, Hypothesis, Pentanomial, Sprt, Z_95};
pub use error::LabError;
pub use evolve::{BEST_FILE, Evolution, Tally};
pub use experiment::{Bench, Experiment, Scale};
pub use findings::{Chart, Findings, Table};
pub use fit::{Fit, Fitted, LiveFit, Survey};
pub(crate) use matches::Shard;
pub use matches::{
    Adjudication, Clock, Conditions, Live, MOST_GAMES, Match, NodeAllowance, Played, Results, Seat, Sight,
    Standing, Totals, merge,
};
pub use openings::Openings;
pub use pool::{all_cores, map_out};
pub use proofs::{Claim, ProofChecker};
pub use tables::{Built, Order, TableBuilder, TableSize};
pub use tournament::{CrossTable, Entrant, MOST_ENGINES, Tournament};
pub use tune::{Knob, MOST_VALUES, Schedule, Tuned, Tuner, USUAL_PAIRS, usual_values};
pub use watch::{Moment, Watcher};
