//! Games of the engine against itself, and the samples that they give.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::game::connect6::network::{Inputs, POINTS_PER_LOGIT, inputs};
use crate::game::connect6::{Connect6, Crossings, certain_winner};
use crate::game::{Evaluator, Game, History, Score};
use crate::games::connect6::judge::Judge;
use crate::games::connect6::player::opening_moves;
use crate::lab::train;
use crate::lab::train::targets::{Hindsight, is_chance, winning_chance};
use crate::search::{Limits, Options, Request, Table};

/// After the first stone, a game starts with a number of random turns in this range.
const OPENING_TURNS: std::ops::RangeInclusive<usize> = 1..=3;
/// In one turn of so many, the second stone is drawn from so many of the best-ranked points. So the network
/// also sees what good play avoids.
const TURNS_PER_SLIP: u32 = 8;
const SLIP_WIDTH: usize = 12;
/// A game is broken off at so many stones.
const MOST_STONES: usize = 100;
/// The least at which a search sees the other side's wins by threats.
const DEPTH: u32 = 2;

#[derive(Clone, Copy)]
pub struct Sample {
    pub inputs: Inputs,
    pub hand_made: Score,
    /// The winning chance of the side to move.
    pub target: f32,
}

impl train::Sample for Sample {
    type Plain = (Inputs, i32, f32);

    fn to_plain(&self) -> Self::Plain {
        (self.inputs, self.hand_made.points(), self.target)
    }

    fn from_plain((inputs, hand_made, target): Self::Plain) -> Option<Sample> {
        is_chance(target).then_some(Sample { inputs, hand_made: Score::estimate(hand_made), target })
    }
}

pub fn chance_of(score: Score) -> f32 {
    winning_chance(score.points() as f32 / POINTS_PER_LOGIT as f32)
}

/// Plays one game with at most so many nodes a turn.
pub fn play(judge: &Judge, options: Options, nodes: u64, seed: u64, table: &mut Table) -> Vec<Sample> {
    let (mut chance, mut history) =
        (Xoshiro256PlusPlus::seed_from_u64(seed), History::new(Connect6::default()));
    for _ in 0..=2 * chance.random_range(OPENING_TURNS) {
        history.extend(opening_moves(history.position()).choose(&mut chance).copied());
    }
    let limits = Limits { nodes: Some(nodes), ..Limits::depth(DEPTH) };
    let (mut turns, mut crossings, mut hindsight) = (Vec::new(), Crossings::default(), Hindsight(0.5));
    table.wipe(options.hash_mib);
    while history.position().placed() < MOST_STONES {
        let (position, mut request) = (history.position(), Request::new(&history, options, limits));
        request.carries_table = true;
        let report = request.run(judge, table, &mut ());
        let (score, side) = (report.score(), position.side_to_move());
        hindsight = Hindsight(chance_of(score));
        let Some(line) = report.lines.first().filter(|_| certain_winner(position).is_none()) else { break };
        let mut turn = position.turn_in(&line.moves).to_vec();
        let may_slip = position.threats(!side) < 2 && score.is_estimate();
        let slips = turn.len() < 2 || may_slip && chance.random_ratio(1, TURNS_PER_SLIP);
        if slips {
            turn =
                vec![turn[0], judge.promise(&position.play(turn[0]))[chance.random_range(0..SLIP_WIDTH)].0];
        }
        let inputs = inputs(position, &crossings.clone(), &mut crossings);
        turns
            .push((Sample { inputs, hand_made: judge.evaluate(position), target: chance_of(score) }, !slips));
        hindsight = Hindsight(chance_of(-score));
        if score.proof().is_some_and(|proof| proof.winning) {
            break;
        }
        history.extend(turn);
    }
    let label = |(sample, is_followed): (Sample, bool)| Sample {
        target: hindsight.back(sample.target, is_followed),
        ..sample
    };
    turns.into_iter().rev().map(label).collect()
}
