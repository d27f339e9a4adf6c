//! `plyscope book`, and engines that play from one.

use serde_json::Value;

use crate::support::{Home, assert_has};

const QUICK: &str = "--engine full,nodes=300,hash=1";

fn moves(shown: &Value) -> Vec<(&str, i64)> {
    let moves = shown["moves"].as_array().unwrap().iter();
    moves.map(|found| (found["move"].as_str().unwrap(), found["score"].as_i64().unwrap())).collect()
}

#[test]
fn a_value_is_the_minimax_of_the_replies_and_mirror_images_are_one() {
    let home = Home::new();
    let shown = home.json(&format!("book my.book --positions 120 {QUICK}"));
    assert_eq!((shown["positions"].as_u64(), moves(&shown).len()), (Some(120), 8));
    for (mv, score) in moves(&shown) {
        assert_eq!(moves(&home.json(&format!("book my.book --moves {mv}")))[0].1, -score, "{mv}");
    }
    let scores = |line: &str| {
        moves(&home.json(&format!("book my.book --moves '{line}'")))
            .iter()
            .map(|found| found.1)
            .collect::<Vec<_>>()
    };
    assert_eq!(scores("b2-b3"), scores("e2-e3"));
}

#[test]
fn a_book_of_a_small_game_solves_it() {
    let shown = Home::new()
        .json("book my.book --game tictactoe --positions 900 --engine alphabeta,depth=9 --moves 'b2 b1'");
    assert!(moves(&shown)[0].1 > 20_000, "{shown}");
}

#[test]
fn growth_goes_on_where_it_stopped_whatever_the_threads() {
    let home = Home::new();
    home.json(&format!("book whole.book --positions 65 --concurrency 1 {QUICK}"));
    let first = home.json(&format!("book parts.book --positions 2 --concurrency 2 {QUICK}"));
    assert_eq!(first["positions"], 2);
    home.json("book parts.book --positions 65");
    assert_eq!(
        std::fs::read(home.path("whole.book")).unwrap(),
        std::fs::read(home.path("parts.book")).unwrap()
    );
    assert_has(&home.failure("book parts.book --positions 70 --engine full,nodes=9"), "was grown by full");
}

#[test]
fn shards_grow_apart_and_join() {
    let home = Home::new();
    for shard in 1..=2 {
        home.json(&format!("book {shard}.book --positions 200 --ply-cost 1 --shard {shard}/2 {QUICK}"));
    }
    let joined = home.json("book all.book --positions 1 --join 1.book --join 2.book");
    assert!((230..400).contains(&joined["positions"].as_u64().unwrap()), "{joined}");
    let (mv, score) = moves(&joined)[0];
    assert_eq!(moves(&home.json(&format!("book all.book --moves {mv}")))[0].1, -score);
}

#[test]
fn only_an_engine_that_asks_for_the_book_plays_from_it() {
    let home = Home::new();
    let shipped = home.json("book");
    assert!(shipped["positions"].as_u64().unwrap() >= 20_000);
    let nodes = |spec: &str| {
        let folder = spec.replace([',', '='], "-");
        home.json(&format!(
            "match --engine {spec} --engine random --games 2 --opening-plies 0 --out {folder}"
        ));
        let games = home.read(&format!("{folder}/games.pgn"));
        games.split("[%nodes").nth(1).unwrap().split(']').next().unwrap().trim().parse::<u64>().unwrap()
    };
    assert_eq!(nodes("full,nodes=20000,hash=1"), 20_000);
    assert!(nodes("full,nodes=20000,hash=1,book=on") < 10_000);
}

#[test]
fn a_book_that_does_not_fit_is_refused() {
    let home = Home::new();
    home.json(&format!("book my.book --positions 3 {QUICK}"));
    assert_has(
        &home.failure("analyze --game chess --engine full,book=my.book"),
        "for the game \"surakarta\"",
    );
    assert_has(&home.failure("book other.book --game connect6 --positions 3"), "turns of one move");
    home.write("rules.toml", "surakarta.rules.stalled = 'draw'");
    assert_has(&home.failure("book my.book --settings rules.toml"), "other rules");
    let bytes = std::fs::read(home.path("my.book")).unwrap();
    std::fs::write(home.path("my.book"), &bytes[..bytes.len() - 1]).unwrap();
    assert_has(&home.failure("book my.book --positions 9"), "my.book: it is damaged");
}
