//! The tables against a forward search that shares nothing with them but the rules.

use std::collections::HashMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::entries::Entries;
use super::*;
use crate::game::surakarta::{Bitboard, Rules, Setup, Stalled};
use crate::game::{Evaluator, Game, History, Outcome, Side};

/// The result for the side to move, from -1 to 1, by trying every move to the end of the game.
fn forward(position: &Surakarta, known: &mut HashMap<(u64, u16), i8>) -> i8 {
    let worth = |outcome| match outcome {
        Outcome::Win(side) if side == position.side_to_move() => 1,
        Outcome::Win(_) => -1,
        Outcome::Draw => 0,
    };
    let Setup { quiet_plies, rules, .. } = position.setup();
    if let Some(outcome) =
        position.outcome().or((quiet_plies >= rules.quiet_plies).then(|| position.stalled_outcome()))
    {
        return worth(outcome);
    }
    if let Some(&value) = known.get(&(position.key(), quiet_plies)) {
        return value;
    }
    let mut best = -1;
    for mv in position.legal_moves() {
        if best < 1 {
            best = best.max(-forward(&position.play(mv), known));
        }
    }
    known.insert((position.key(), quiet_plies), best);
    best
}

fn random_position(pieces: usize, rules: Rules, chance: &mut Xoshiro256PlusPlus) -> Surakarta {
    let (mut points, mut setup) = (Bitboard::ALL.collect::<Vec<_>>(), Setup { rules, ..Setup::default() });
    points.shuffle(chance);
    let (white, black) = points[..pieces].split_at(chance.random_range(1..pieces));
    setup.pieces =
        [white, black].map(|side| side.iter().fold(Bitboard::EMPTY, |set, &point| set | Bitboard::of(point)));
    setup.side_to_move = Side::BOTH[chance.random_range(0..2)];
    setup.try_into().unwrap()
}

fn with_quiet_plies(position: &Surakarta, quiet_plies: u16) -> Surakarta {
    Setup { quiet_plies, ..position.setup() }.try_into().unwrap()
}

/// Checks random positions, and each forced one just in time and a ply too late. Returns the longest.
fn check(tables: &Tables, pieces: usize, positions: usize) -> u16 {
    let rules =
        Rules { quiet_plies: tables.terms.quiet_plies, repetitions: 0, stalled: tables.terms.stalled };
    let (mut chance, mut known, mut longest) = (Xoshiro256PlusPlus::seed_from_u64(1), HashMap::new(), 0);
    for _ in 0..positions {
        let fresh = random_position(pieces, rules, &mut chance);
        let needed = tables.verdict(&fresh).unwrap().forced_within.filter(|&plies| plies > 0);
        longest = longest.max(needed.unwrap_or(0));
        let edge = needed.map(|plies| [0, 1].map(|late| rules.quiet_plies - plies + late));
        for quiet_plies in edge.into_iter().flatten().chain([0]).filter(|&plies| plies < rules.quiet_plies) {
            let position = with_quiet_plies(&fresh, quiet_plies);
            let expected = match forward(&position, &mut known) {
                0 => Outcome::Draw,
                value => {
                    Outcome::Win(if value > 0 { position.side_to_move() } else { !position.side_to_move() })
                }
            };
            assert!(
                position.outcome().is_some() || tables.verdict(&position).unwrap().outcome == expected,
                "{position:?}"
            );
        }
    }
    longest
}

#[test]
fn three_pieces_agree_with_forward_search_under_the_fifty_ply_rule() {
    for stalled in [Stalled::Count, Stalled::Draw] {
        assert!(check(built_in(Terms { quiet_plies: 50, stalled }), 3, 2000) >= 3);
    }
}

#[test]
fn four_pieces_agree_under_a_short_limit() {
    for stalled in [Stalled::Count, Stalled::Draw] {
        assert!(check(built_in(Terms { quiet_plies: 5, stalled }), 4, 60) >= 3);
    }
}

/// Run by hand on tables that `plyscope tablebase` has built: each result must be the best of its moves'.
/// By induction on the plies left, tables with that property everywhere are right.
#[test]
#[ignore = "needs PLYSCOPE_TABLES to name a file of tables"]
fn built_tables_follow_from_their_moves() {
    let path = std::env::var_os("PLYSCOPE_TABLES").expect("PLYSCOPE_TABLES names a file");
    let tables = Tables::read(path.as_ref()).unwrap();
    follows_from_moves(&tables, 2_000_000);
}

#[test]
fn small_tables_follow_from_their_moves() {
    follows_from_moves(built_in(Terms { quiet_plies: 50, stalled: Stalled::Count }), 5_000);
}

fn follows_from_moves(tables: &Tables, positions: usize) {
    let rules =
        Rules { quiet_plies: tables.terms.quiet_plies, repetitions: 0, stalled: tables.terms.stalled };
    let result = |position: &Surakarta| {
        History::new(*position)
            .ending()
            .map_or_else(|| tables.verdict(position).unwrap().outcome, |end| end.outcome)
    };
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(2);
    for _ in 0..positions {
        let pieces = tables.pieces as usize - chance.random_range(0..3);
        let fresh = random_position(pieces, rules, &mut chance);
        // Half of the clocks are set where the result is about to change.
        let edge = tables.verdict(&fresh).unwrap().forced_within.filter(|_| chance.random());
        let left = edge
            .unwrap_or_else(|| chance.random_range(1..=rules.quiet_plies))
            .saturating_sub(chance.random_range(0..2))
            .max(1);
        let (position, side) = (with_quiet_plies(&fresh, rules.quiet_plies - left), fresh.side_to_move());
        let liking = |outcome: &Outcome| {
            [Outcome::Win(!side), Outcome::Draw, Outcome::Win(side)].iter().position(|each| each == outcome)
        };
        let best = position.legal_moves().into_iter().map(|mv| result(&position.play(mv))).max_by_key(liking);
        assert!(best.is_none_or(|best| best == result(&position)), "{position:?}");
    }
}

/// Following the best moves must really bring the result about, with repetitions counted.
#[test]
fn best_play_reaches_the_promised_result() {
    let judge = crate::games::surakarta::Judge::new(Default::default());
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(3);
    let positions = std::iter::repeat_with(|| random_position(4, Rules::default(), &mut chance));
    let is_long = |position: &Surakarta| judge.look_up(position).unwrap().forced_within >= Some(4);
    for position in positions.filter(is_long).take(30) {
        let mut history = History::new(position);
        while let Some(results) = crate::search::move_results(&history, &judge) {
            history.play(results[0].mv);
        }
        assert_eq!(
            history.ending().unwrap().outcome,
            judge.look_up(&position).unwrap().outcome,
            "{position:?}"
        );
    }
}

#[test]
fn a_damaged_block_gives_no_answer_and_spoils_no_other() {
    let terms = Terms { quiet_plies: 50, stalled: Stalled::Count };
    let (sound, folder) = (built_in(terms), tempfile::tempdir().unwrap());
    let path = folder.path().join("tables");
    sound.write(&path).unwrap();
    let mapped = Tables::read(&path).unwrap();
    let Entries::Mapped { map, start, mut blocks } = mapped.entries else { panic!("a file is mapped") };
    blocks[2] = (!blocks[2].0, OnceLock::new());
    let damaged = Tables::new(terms, sound.pieces, Entries::Mapped { map, start, blocks }).unwrap();
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(4);
    let positions = std::iter::repeat_with(|| random_position(4, Rules::default(), &mut chance)).take(2_000);
    let (missing, found): (Vec<_>, Vec<_>) =
        positions.partition(|position| damaged.verdict(position).is_none());
    assert!((1..found.len()).contains(&missing.len()), "{}", missing.len());
    assert!(found.iter().all(|position| damaged.verdict(position) == sound.verdict(position)));
    assert!(damaged.checked(usize::MAX).is_err());
}
