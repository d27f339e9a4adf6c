//! The rules and notation of Surakarta.

use std::path::Path;

use plyscope::game::surakarta::*;
use plyscope::game::{Captures, EndReason, Evaluator, Game, Notation, Outcome, perft};
use proptest::prelude::*;

use crate::support::{assert_has, games, played, position, seeded, table};

pub fn check_perft_table(path: &Path) {
    for row in table(path) {
        let position = position(&row[0]);
        let mut moves: Vec<_> = position.legal_moves().into_iter().map(|mv| position.move_text(mv)).collect();
        moves.sort();
        let mut expected: Vec<_> = row[1].split_whitespace().collect();
        expected.sort();
        assert_eq!(moves, expected, "{}", row[0]);
        for depth in 1..=4 {
            assert_eq!(
                perft(&position, depth).to_string(),
                row[1 + depth as usize],
                "{} at depth {depth}",
                row[0]
            );
        }
    }
}

#[test]
fn every_row_of_the_perft_table_holds() {
    check_perft_table(Path::new("tests/data/surakarta-perft.tsv"));
}

#[test]
fn a_route_may_cross_its_origin_and_need_four_loops() {
    let position = position("6/6/6/6/bw4/1b4 w");
    let routes = position.routes(position.parse_move("b2xb1").unwrap());
    assert_eq!(routes.iter().map(Route::loops).collect::<Vec<_>>(), [3]);
    assert_eq!(routes[0].legs.iter().rev().nth(1).unwrap().to.to_string(), "b2");

    let position = crate::support::position("6/6/6/6/2wb2/6 w");
    assert_eq!(
        position.routes(position.parse_move("c2xd2").unwrap()).iter().map(Route::loops).max(),
        Some(4)
    );
}

#[test]
fn a_stalled_game_ends_as_the_settings_say() {
    let shuffle = "a1-a2 f6-f5 a2-a1 f5-f6 ".repeat(2);
    let ending = |rules: Rules, text, moves: &str| {
        let ending = played(Surakarta::parse_position(text, &rules).unwrap(), moves).ending();
        ending.map(|ending| (ending.outcome, ending.reason))
    };
    let (usual, mut drawing, mut endless) = (Rules::default(), Rules::default(), Rules::default());
    drawing.stalled = Stalled::Draw;
    (endless.quiet_plies, endless.repetitions) = (0, 0);

    let ahead = "5b/6/6/6/6/w4w w";
    assert_eq!(ending(usual, ahead, &shuffle[..24]), None);
    assert_eq!(ending(usual, ahead, &shuffle), Some((Outcome::Win(WHITE), EndReason::Repetition(3))));
    assert_eq!(ending(drawing, ahead, &shuffle), Some((Outcome::Draw, EndReason::Repetition(3))));
    assert_eq!(ending(endless, ahead, &shuffle.repeat(9)), None);
    assert_eq!(ending(usual, "5b/6/6/6/6/w5 w 48", "a1-a2"), None);
    assert_eq!(
        ending(usual, "5b/6/6/6/6/w5 w 49", "a1-a2"),
        Some((Outcome::Draw, EndReason::NoProgress(50)))
    );
    assert_eq!(ending(drawing, "4wb/4ww/6/6/ww4/bw4 b", ""), Some((Outcome::Win(WHITE), EndReason::NoMoves)));
}

#[test]
fn moves_read_in_every_spelling() {
    let position = position("6/6/6/6/w5/1b4 w");
    for text in ["a2b1", "A2-B1", "a2×b1", "a2–b1", "A2XB1"] {
        assert_eq!(position.move_text(position.parse_move(text).unwrap()), "a2xb1");
    }
}

#[test]
fn a_bad_move_or_position_says_why() {
    let start = Surakarta::default();
    for (text, why) in [
        ("a3-a4", "no piece on a3"),
        ("a5-a4", "is Black's, and White is to move"),
        ("a1-a2", "same side"),
        ("a2-a4", "a4 is not next to a2"),
        ("a2xa3", "nothing to capture on a3"),
        ("a1xa6", "no circuit joins a1 and a6"),
        ("b2xb5", "no open route"),
        ("g2-g3", "from a1 to f6"),
    ] {
        assert_has(&start.parse_move(text).unwrap_err().to_string(), why);
    }
    for (text, why) in [
        ("6/6/6/6/w5 w", "found 5"),
        ("6/6/6/6/w4/b5 w", "rank 2 has 5 points"),
        ("6/6/6/6/q5/b5 w", "rank 2 has 'q'"),
        ("6/6/6/6/w5/b5", "side to move"),
        ("6/6/6/6/w5/b5 w 0 0", "move number"),
        ("b5/6/6/w5/wwwwww/wwwwww w", "White has 13 pieces"),
    ] {
        assert_has(&Surakarta::parse_position(text, &Rules::default()).unwrap_err().to_string(), why);
    }
}

#[test]
fn the_phase_follows_captures_and_circuits() {
    for (text, phase) in [
        ("bbbbbb/bbbbbb/6/6/wwwwww/wwwwww w", Phase::Opening),
        ("bbbbbb/bbbbbb/w5/6/1wwwww/wwwwww w", Phase::Middle),
        ("bbbbbb/bbbbb1/6/6/wwwwww/wwwwww w", Phase::Middle),
        ("bb2bb/bb2bb/6/6/wwwwww/wwwwww w", Phase::End),
        ("6/b5/6/6/w5/6 w", Phase::End),
    ] {
        assert_eq!(position(text).phase(), phase, "{text}");
    }
}

/// Any number of pieces anywhere, with sparse boards as likely as crowded ones.
fn scattered() -> impl Strategy<Value = Surakarta> {
    (Just(Bitboard::ALL.collect::<Vec<_>>()).prop_shuffle(), 1..=12_usize, 1..=12_usize, 0..3_u32).prop_map(
        |(squares, white, black, thinning)| {
            let mut setup = Setup::default();
            setup.pieces = [Bitboard::EMPTY; 2];
            squares[..white.div_ceil(1 << thinning)]
                .iter()
                .for_each(|&square| setup.pieces[0].toggle(square));
            squares[12..12 + black.div_ceil(1 << thinning)]
                .iter()
                .for_each(|&square| setup.pieces[1].toggle(square));
            setup.try_into().unwrap()
        },
    )
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_generator_finds_the_captures_that_walking_finds(position in scattered()) {
        let pairs = position.pieces(WHITE).flat_map(|from| position.pieces(BLACK).map(move |to| Move { from, to }));
        let walked: Vec<_> = pairs.filter(|&mv| !position.routes(mv).is_empty()).collect();
        let mut generated = Vec::new();
        position.visit_captures(|mv| generated.push(mv));
        generated.sort_by_key(|mv| (mv.from, mv.to));
        prop_assert_eq!(generated, walked);
        prop_assert_eq!(position.count_moves(), position.legal_moves().len());
        prop_assert_eq!(position.outcome().is_some(), position.count_moves() == 0);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_incremental_hash_equals_a_fresh_one(game in games()) {
        let fresh = Surakarta::try_from(game.position().setup()).unwrap();
        prop_assert_eq!(game.position().key(), fresh.key());
        prop_assert_eq!(game.position(), &fresh);
    }

    #[test]
    fn notation_round_trips(game in games()) {
        let here = game.position();
        prop_assert_eq!(&position(&here.position_text()), here);
        for mv in here.legal_moves() {
            prop_assert_eq!(here.parse_move(&here.move_text(mv)), Ok(mv));
        }
    }

    #[test]
    fn the_evaluation_is_its_terms_and_treats_both_colours_alike(game in games()) {
        let (here, evaluator) = (game.position(), HandMade::default());
        let score = evaluator.evaluate(here);
        prop_assert_eq!(evaluator.terms(here).iter().map(|term| term.own - term.enemy).sum::<i32>(), score.points());
        let mut swapped = here.setup();
        swapped.pieces.reverse();
        swapped.side_to_move = !swapped.side_to_move;
        prop_assert_eq!(evaluator.evaluate(&swapped.try_into().unwrap()), score);
    }
}
