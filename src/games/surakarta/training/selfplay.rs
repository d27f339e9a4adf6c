//! Games of the engine against itself, and the samples that they give.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::sample::{Sample, chance_of};
use crate::game::surakarta::{Move, Surakarta};
use crate::game::{Captures, History, Score};
use crate::games::surakarta::judge::Judge;
use crate::lab::train::targets::Hindsight;
use crate::search::{Limits, Options, Request, Switch, Table};

/// A game starts with a number of random plies in this range.
const OPENING_PLIES: std::ops::RangeInclusive<u32> = 4..=10;
/// One later move in this many is random, so that the network also sees what good play avoids.
const MOVES_PER_SLIP: u32 = 25;
/// A game is broken off at this score, or after this many quiet plies: there is little more to learn.
const DECIDED: i32 = 200;
const MOST_QUIET_PLIES: u16 = 20;
const HASH_MIB: usize = 1;

/// A position of a game, and what was made of it.
struct Turn {
    position: Surakarta,
    score: Score,
    best: Move,
    /// Whether the search's best move was played.
    is_followed: bool,
}

fn random_move(position: &Surakarta, chance: &mut Xoshiro256PlusPlus) -> Move {
    position.random_move(false, |count| chance.random_range(0..count))
}

/// Plays one game at so many nodes a move.
pub fn play(
    evaluator: &Judge,
    options: Options,
    start: Surakarta,
    nodes: u64,
    seed: u64,
    table: &mut Table,
) -> Vec<Sample> {
    let (mut chance, mut history) = (Xoshiro256PlusPlus::seed_from_u64(seed), History::new(start));
    for _ in 0..chance.random_range(OPENING_PLIES) {
        if history.ending().is_none() {
            history.play(random_move(history.position(), &mut chance));
        }
    }
    // The network does not see the count of quiet plies, so its targets must not either.
    let mut options = options.without(Switch::Countdown);
    options.hash_mib = HASH_MIB;
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    table.wipe(HASH_MIB);
    let mut turns = Vec::new();
    loop {
        let (position, mut request) = (*history.position(), Request::new(&history, options, limits));
        request.carries_table = true;
        let report = request.run(evaluator, table, &mut ());
        let score = report.score();
        let goes_on = score.points().abs() <= DECIDED && position.setup().quiet_plies < MOST_QUIET_PLIES;
        let Some(best) = report.best_move().filter(|_| goes_on) else { return label(&turns, score) };
        let mv =
            if chance.random_ratio(1, MOVES_PER_SLIP) { random_move(&position, &mut chance) } else { best };
        turns.push(Turn { position, score, best, is_followed: mv == best });
        history.play(mv);
    }
}

fn label(turns: &[Turn], last_score: Score) -> Vec<Sample> {
    let (mut samples, mut hindsight) = (Vec::new(), Hindsight(chance_of(last_score)));
    for &Turn { position, score, best, is_followed } in turns.iter().rev() {
        let (target, is_step) = (hindsight.back(chance_of(score), is_followed), !position.is_capture(best));
        // Where the best move wins a piece at once, quiescence sees to the position.
        if is_step || position.exchange(best) == 0 {
            samples.push(Sample::new(&position, target, is_step.then_some(best)));
        }
    }
    samples
}
