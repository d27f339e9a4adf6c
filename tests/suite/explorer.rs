//! `plyscope explore`, against a plain count.

use std::collections::{BTreeMap, BTreeSet};

use plyscope::game::surakarta::{Rules, Surakarta};
use plyscope::game::{Game, Notation, Outcome};
use plyscope::record::{self, ROOT};
use serde_json::{Value, json};

use crate::support::{Home, assert_has, played};

fn counts(explored: &Value) -> BTreeMap<String, [u64; 4]> {
    let row = |row: &Value| {
        (
            row["move"].as_str().unwrap().to_owned(),
            ["games", "wins", "draws", "losses"].map(|name| row[name].as_u64().unwrap()),
        )
    };
    explored["moves"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn the_counts_are_those_of_a_plain_count() {
    let home = Home::new();
    home.json("match --engine level2 --engine random --games 120 --opening-plies 0 --seed 1 --out games");
    let file = record::read::<Surakarta>(&home.read("games/games.pgn"), None, &Rules::default()).unwrap();
    let games: Vec<_> = file
        .entries
        .iter()
        .map(|entry| (entry.record.history(entry.record.line_end(ROOT)), entry.record.outcome()))
        .collect();
    for ply in [0, 1, 2, 5, games[0].0.moves().len() - 2] {
        let position = games[0].0.positions()[ply];
        let mut expected = BTreeMap::<String, [u64; 4]>::new();
        for (game, outcome) in &games {
            let steps = game.positions().into_iter().zip(game.moves());
            let made = steps
                .filter(|(before, _)| before.key() == position.key())
                .map(|(before, &mv)| before.move_text(mv));
            for mv in made.collect::<BTreeSet<_>>() {
                let column = match outcome.unwrap() {
                    Outcome::Win(side) if side == position.side_to_move() => 1,
                    Outcome::Draw => 2,
                    Outcome::Win(_) => 3,
                };
                [0, column]
                    .into_iter()
                    .for_each(|column| expected.entry(mv.clone()).or_default()[column] += 1);
            }
        }
        // The folder also has a journal and a table, which are no games.
        let explored =
            home.json(&format!("explore games --no-symmetry --position '{}'", position.position_text()));
        assert_eq!((counts(&explored), &explored["indexed"]), (expected, &json!(120)), "ply {ply}");
    }
    let merged = counts(&home.json("explore games/games.pgn"));
    assert_eq!((merged.len(), merged.values().map(|row| row[0]).sum::<u64>() >= 120), (8, true));
}

#[test]
fn transpositions_mirror_images_and_swapped_colours_are_one() {
    let home = Home::new();
    home.write(
        "a.pgn",
        "1. a2-a3 a5-a4 2. b2-b3 b5-b4 1-0\n1. b2-b3 a5-a4 2. a2-a3 b5-b4 0-1\n1. a2-a3 a5-a4 2. a3-a6 *",
    );
    home.write("b.pgn", "1. f2-f3 f5-f4 2. e2-e3 e5-e4 1/2-1/2\n1. a2-a3 a5-a4 2. b2-b3 c5-c4 *");
    home.write("c.txt", "A2-A3 A5-A4 B2-B3 B5-B4 R#");
    let position = played(Surakarta::default(), "a2-a3 a5-a4 b2-b3").position().position_text();
    let line = format!("explore a.pgn b.pgn c.txt a.pgn --position '{position}'");
    let rows = |pairs: [(&str, [u64; 4]); 2]| pairs.map(|(mv, row)| (mv.to_owned(), row)).into();
    assert_eq!(counts(&home.json(&line)), rows([("b5-b4", [4, 1, 1, 1]), ("c5-c4", [1, 0, 0, 0])]));
    let plain = home.json(&format!("{line} --no-symmetry"));
    assert_eq!(counts(&plain), rows([("b5-b4", [2, 1, 0, 1]), ("c5-c4", [1, 0, 0, 0])]));
    assert_eq!(
        plain["games"][2],
        json!({ "file": "b.pgn", "index": 2, "ply": 3, "title": null, "result": "none" })
    );
    let text = home.command(&line).assert().success().get_output().stdout.clone();
    assert_has(&String::from_utf8(text).unwrap(), "5 games in 3 files; left out 1 game with an error");
}

#[test]
fn every_game_can_be_explored() {
    for (game, engine, distinct) in [
        ("chess", "random", 20),
        ("connect6", "random", 55),
        ("nogo", "random", 15),
        ("tubstap", "random", 99),
        ("tictactoe", "random", 3),
        ("connect4", "random", 4),
        ("nim", "random", 99),
    ] {
        let home = Home::new();
        home.json(&format!("match --game {game} --engine {engine} --engine {engine},name=b --games 12 --opening-plies 0 --out games"));
        let rows = counts(&home.json("explore games"));
        assert!(
            rows.len() <= distinct && rows.values().map(|row| row[0]).sum::<u64>() >= 12,
            "{game}: {rows:?}"
        );
    }
}

#[test]
fn the_book_needs_no_file_and_a_wrong_file_is_named() {
    let home = Home::new();
    assert_eq!(home.json("explore")["book"].as_array().unwrap().len(), 8);
    home.write("ours.pgn", "1. a2-a3 *");
    home.write("chess.pgn", "1. e4 e5 2. Nf3 Nc6 *");
    assert_has(&home.failure("explore ours.pgn chess.pgn --game surakarta"), "chess.pgn holds chess");
    assert_has(&home.failure("explore missing.pgn"), "cannot read missing.pgn");
}
