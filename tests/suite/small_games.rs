//! Tic-tac-toe, Nim and Connect Four.

use std::collections::HashMap;

use plyscope::game::connect4::{Connect4, OpenFours};
use plyscope::game::nim::Nim;
use plyscope::game::tictactoe::{OpenLines, TicTacToe};
use plyscope::game::{Game, History, NoRules, Notation, Outcome, Score, Side, perft};
use plyscope::search::{Algorithm, Limits, Options, search, solve};

use crate::support::{Home, assert_has, table};

#[test]
fn the_published_counts_of_games_hold() {
    // Games of tic-tac-toe that last 5 to 9 plies or more, and of Connect Four once a column can fill.
    let start = TicTacToe::start(&NoRules, Side::First);
    assert_eq!(
        [5, 6, 7, 8, 9].map(|depth| perft(&start, depth)),
        [15_120, 54_720, 148_176, 200_448, 127_872]
    );
    assert_eq!(
        [7, 8].map(|depth| perft(&Connect4::start(&NoRules, Side::First), depth)),
        [823_536, 5_673_234]
    );
}

#[test]
fn the_exact_solver_agrees_with_minimax_in_tic_tac_toe() {
    let (start, plain) = (TicTacToe::start(&NoRules, Side::First), Options::textbook(Algorithm::AlphaBeta));
    for first in start.legal_moves().into_iter().map(|mv| start.play(mv)) {
        for mut game in first.legal_moves().into_iter().map(|mv| History::new(first.play(mv))) {
            let solution = solve(&game, &OpenLines, &plain, &Limits::default(), &mut ());
            let line = solution.line.unwrap();
            assert_eq!(line.score, search(&game, &OpenLines, &plain, &Limits::depth(9), &mut ()).score());
            game.extend(line.moves);
            assert_eq!(game.position().outcome(), solution.outcome);
        }
    }
}

#[test]
fn boutons_theorem_names_the_winner_under_each_rule() {
    fn wins(position: &Nim, is_misere: bool, known: &mut HashMap<u64, bool>) -> bool {
        if let Some(&wins) = known.get(&position.key()) {
            return wins;
        }
        let moves = position.legal_moves();
        let found = moves.is_empty() && is_misere
            || moves.into_iter().any(|mv| !wins(&position.play(mv), is_misere, known));
        assert_eq!(position.winner() == position.side_to_move(), found, "{}", position.position_text());
        *known.entry(position.key()).or_insert(found)
    }
    for rules in ["", ":misere", ":take2", ":misere:take3"] {
        for heaps in (0..512).map(|code| format!("{}/{}/{}{rules}", code % 8, code / 8 % 8, code / 64)) {
            wins(
                &Nim::parse_position(&heaps, &NoRules).unwrap(),
                rules.contains("misere"),
                &mut HashMap::new(),
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_benchmark_position_of_connect_four_gets_its_exact_score() {
    for row in table("../shared/data/connect4/positions.tsv") {
        let position = Connect4::parse_position(&row[1], &NoRules).unwrap();
        let solution =
            solve(&History::new(position), &OpenFours, &Options::full(), &Limits::default(), &mut ());
        let (score, side) = (solution.line.unwrap().score, position.side_to_move());
        // The benchmark counts the discs that the winner has left, and one more.
        let left = |plies: u32| (44 - row[1].len() as i32 - plies as i32) / 2;
        let (outcome, theirs) = match score.proof() {
            Some(proof) if proof.winning => (Outcome::Win(side), left(proof.plies)),
            Some(proof) => (Outcome::Win(!side), -left(proof.plies)),
            None => (Outcome::Draw, Score::points(score)),
        };
        assert_eq!((solution.outcome, theirs.to_string()), (Some(outcome), row[2].clone()), "{}", row[1]);
    }
}

#[test]
fn the_commands_know_their_sides_and_refuse_impossible_boards() {
    let home = Home::new();
    assert_eq!(home.json("solve --game tictactoe")["winner"], "draw");
    assert_eq!(home.json("solve --game nim")["winner"], "first");
    assert_eq!(home.json("solve --position '1/3/5/7:misere f'")["winner"], "second");
    assert_eq!(home.json("solve --game connect4 --moves '3 3 4 4'")["winner"], "red");
    assert_eq!(home.json("solve --game connect4 --engine full,nodes=1000")["winner"], "unknown");
    home.write("columns.txt", "1. 4 4 2. 5 3\n");
    assert_eq!(
        home.json("show --game connect4 columns.txt")["moves"],
        serde_json::json!(["4", "4", "5", "3"])
    );
    assert_has(&home.failure("show --game connect4 --position 1111111"), "that has room");
    assert_has(
        &home.failure("show --position r....../......./......./......./......./......."),
        "empty square below",
    );
    assert_has(&home.failure("show --position xx./.../..."), "take turns");
}
