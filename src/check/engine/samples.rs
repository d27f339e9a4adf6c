//! The positions that an engine is asked about: the examples, and seeded random games.

use std::collections::HashSet;

use crate::any::{Catalogue, GameSettings, Position};
use crate::game::{Captures, Game, History, mixed};

const GAMES: u64 = 60;
const MOST_PLIES: usize = 400;
/// Engines differ on when a game has stalled, so no position is near that.
const MOST_QUIET_PLIES: u16 = 20;
const POSITIONS_PER_GAME: usize = 6;

pub struct Samples {
    /// None is over. The user's own comes first, then the examples.
    pub positions: Vec<History<Position>>,
    pub examples: Vec<Position>,
    /// From the usual start.
    pub games: Vec<History<Position>>,
}

pub fn is_lively(position: &Position) -> bool {
    position.outcome().is_none()
        && !position.is_mid_turn()
        && position.stall_clock().is_none_or(|clock| {
            clock.quiet_plies <= MOST_QUIET_PLIES && !clock.runs_out_within(MOST_QUIET_PLIES)
        })
}

impl Samples {
    pub fn draw(settings: &GameSettings, given: &History<Position>) -> Samples {
        let games: Vec<_> = (0..GAMES).map(|number| random_game(settings, number)).collect();
        let files = settings
            .game
            .examples
            .iter()
            .filter_map(|example| Catalogue::of_text(example.text, settings.rules()).ok());
        let examples: Vec<_> = files
            .flat_map(|file| file.records().map(|record| record.start().clone()).collect::<Vec<_>>())
            .collect();
        // An engine is not told the rules, or the size of a board that has no size in its text.
        let is_usual = |position: &Position| {
            position.rules().tags() == settings.rules().tags() && position.grid() == given.position().grid()
        };
        let played = games.iter().flat_map(|game| {
            let positions = game.positions();
            let step = positions.len().div_ceil(POSITIONS_PER_GAME);
            positions.into_iter().rev().skip(1).step_by(step)
        });
        let mut keys = HashSet::from([given.position().key()]);
        let examples: Vec<_> = examples.into_iter().filter(is_usual).collect();
        let drawn = examples.iter().cloned().chain(played).filter(is_lively);
        let drawn = drawn.filter(|position| keys.insert(position.key())).map(History::new);
        let given = Some(given.clone()).filter(|given| given.ending().is_none());
        Samples { positions: given.into_iter().chain(drawn).collect(), examples, games }
    }
}

/// The games differ in how greedy they are, so that boards both crowded and bare come up.
fn random_game(settings: &GameSettings, number: u64) -> History<Position> {
    let (mut game, mut draws) = (History::new(settings.new_game()), 0);
    while game.ending().is_none() && game.moves().len() < MOST_PLIES {
        let mut below = |count: u32| {
            draws += 1;
            (mixed([settings.seed, number, draws]) % u64::from(count)) as u32
        };
        let is_greedy = u64::from(below(4)) <= number % 4;
        game.play(game.position().random_move(is_greedy, below));
    }
    game
}
