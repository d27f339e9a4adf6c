//! Measuring engines: matches and their statistics, fitting the depth model, training the network,
//! evolving the move model, and the papers' experiments.

mod crew;
mod elo;
mod error;
mod evolve;
mod experiment;
mod fit;
mod journal;
mod matches;
mod openings;
mod train;

pub use crew::{all_cores, lock, map_out};
pub use elo::{Elo, Hypothesis, Pentanomial, Sprt};
pub use error::LabError;
pub use evolve::{BEST_FILE, Evolution};
pub use experiment::{Experiment, Findings, Moment, Scale};
pub use fit::{Fit, Survey};
pub(crate) use matches::Shard;
pub use matches::{
    Clock, Conditions, Live, MOST_GAMES, Match, Played, Results, Seat, Sight, Standing, merge,
};
pub use openings::Openings;
pub use train::{Connect6Pupil, Generation, Pupil, Stage, SurakartaPupil, Training};
