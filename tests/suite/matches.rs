//! `match` and `merge` between built-in engines.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use plyscope::game::Notation;
use plyscope::game::surakarta::{Rules, Surakarta};
use plyscope::record::{self, ROOT, Record};
use serde_json::Value;

use crate::support::{Home, assert_has, wait_until};

const PAIRING: &str = "match --engine full,nodes=400,hash=1 --engine uct,nodes=12 --opening-plies 4";

pub fn games_in(folder: &Path) -> Vec<Record<Surakarta>> {
    let text = fs::read_to_string(folder.join("games.pgn")).unwrap();
    let file = record::read::<Surakarta>(&text, None, &Rules::default()).unwrap();
    assert!(file.faults().next().is_none());
    file.entries.into_iter().map(|entry| entry.record).collect()
}

pub fn moves_of(game: &Record<Surakarta>) -> Vec<String> {
    game.start().line_text(game.history(game.line_end(ROOT)).moves())
}

fn all_moves(folder: &Path) -> Vec<Vec<String>> {
    games_in(folder).iter().map(moves_of).collect()
}

/// All of a result that does not depend on the time.
fn timeless(result: &Value) -> Vec<&Value> {
    let engines =
        [0, 1].into_iter().flat_map(|index| ["nodes", "moves"].map(|key| &result["engines"][index][key]));
    ["games", "wins", "draws", "losses", "elo", "elo_low", "elo_high"]
        .map(|key| &result[key])
        .into_iter()
        .chain(engines)
        .collect()
}

#[test]
fn each_opening_is_played_with_both_colours_and_written_down() {
    let home = Home::new();
    let result = home.json("match --engine full,depth=2,name==2+2 --engine random --games 6 --out m");
    assert_eq!([&result["wins"], &result["faults"]], [6, 0]);
    assert!(result["elo"].as_f64().unwrap() > 300.0 && result["elo_high"].is_f64());
    let games = games_in(&home.path("m"));
    let openings: Vec<_> = games.iter().map(|game| moves_of(game)[..6].to_vec()).collect();
    assert!(openings[0] == openings[1] && openings[1] != openings[2] && openings[4] == openings[5]);
    assert_eq!([games[0].tag("White"), games[1].tag("White")], [Some("=2+2"), Some("random")]);

    let comments = games.iter().enumerate().flat_map(|(index, game)| {
        let own = game.path(game.line_end(ROOT)).into_iter().skip(7 + index % 2).step_by(2);
        own.map(|node| game.annotation(node).comment.clone())
    });
    let comments: Vec<String> = comments.collect();
    assert!(comments.iter().all(|text| text.starts_with("[%eval ") && text.contains("] [%emt 0:00:0")));
    let nodes = comments.iter().map(|text| text.rsplit([' ', ']']).nth(1).unwrap().parse::<u64>().unwrap());
    assert_eq!(
        (result["engines"][0]["nodes"].as_u64(), result["engines"][0]["moves"].as_u64()),
        (Some(nodes.sum()), Some(comments.len() as u64))
    );

    let csv = home.read("m/games.csv");
    assert_eq!(csv.lines().count(), 7);
    assert!(csv.lines().nth(1).unwrap().starts_with("1,1,'=2+2,random,1-0,1,"), "{csv}");
}

#[test]
fn a_killed_match_resumes_with_no_game_lost_or_repeated() {
    let home = Home::new();
    let whole = home.json(&format!("{PAIRING} --games 24 --out whole"));
    let command = format!("{PAIRING} --games 24 --concurrency 2 --out killed");
    let journal = || fs::read_to_string(home.path("killed/match.jsonl")).unwrap_or_default();
    let mut child = home.process(&command).stdout(Stdio::null()).spawn().unwrap();
    wait_until("three games", || journal().matches('\n').count() > 3);
    child.kill().unwrap();
    child.wait().unwrap();

    // As if the kill had come in mid-write.
    let kept = journal()[..=journal().rfind('\n').unwrap()].to_owned();
    fs::write(home.path("killed/match.jsonl"), format!("{kept}{{\"number\":24,\"sta")).unwrap();
    fs::write(home.path("killed/games.pgn"), "[Event \"torn").unwrap();
    assert_eq!(timeless(&home.json(&command)), timeless(&whole));
    assert!(journal().starts_with(&kept) && journal().lines().count() == 25);
    assert_eq!(all_moves(&home.path("killed")), all_moves(&home.path("whole")));
}

#[test]
fn a_folder_refuses_other_terms_and_other_peoples_files() {
    let home = Home::new();
    home.json(&format!("{PAIRING} --games 2 --out m"));
    let before = home.read("m/match.jsonl");
    home.write("weights.toml", "[surakarta.evaluation.middle]\nmobility = 9");
    for (change, named) in [
        ("--games 4", "games is 2 there, and 4 here"),
        ("--games 2 --seed 1", "seed is 0 there"),
        ("--games 2 --depth 3", "engines is"),
        ("--games 2 --settings weights.toml", "surakarta.evaluation.middle.mobility is not set there"),
    ] {
        assert_has(&home.failure(&format!("{PAIRING} {change} --out m")), named);
    }
    assert_eq!(home.read("m/match.jsonl"), before);
    home.write("m/match.jsonl", before.trim_end());
    home.json(&format!("{PAIRING} --games 2 --out m"));
    assert_eq!(home.read("m/match.jsonl"), before);

    home.write("m/match.jsonl", &before.replace("\"plyscope_format\":1", "\"plyscope_format\":2"));
    assert_has(&home.failure("merge m --out n"), "newer plyscope");
    home.write("m/match.jsonl", &before.replacen("{\"number\":1", "{\"numbr\":1", 1));
    assert_has(&home.failure("merge m --out n"), "is damaged: line 2");
    home.write("games.pgn", "mine");
    assert_has(&home.failure(&format!("{PAIRING} --out .")), "it has a games.pgn");
    assert_eq!(home.read("games.pgn"), "mine");
}

#[test]
fn merged_shards_equal_the_whole_match() {
    let home = Home::new();
    let command = format!("{PAIRING} --games 11 --seed 5");
    let whole = home.json(&format!("{command} --out whole"));
    let games = [1, 2, 3]
        .map(|shard| home.json(&format!("{command} --shard {shard}/3 --out s{shard}"))["games"].clone());
    assert_eq!(games, [4, 4, 3]);
    let partial = home.json("merge s3 s1 s1 --out merged");
    assert_eq!((&partial["games"], &partial["complete"]), (&7.into(), &false.into()));
    assert_eq!(timeless(&home.json("merge s1 s2 s3 --out merged")), timeless(&whole));
    assert_eq!(all_moves(&home.path("merged")), all_moves(&home.path("whole")));

    home.json(&format!("{PAIRING} --games 11 --shard 2/3 --out stray"));
    assert_has(&home.failure("merge s1 stray --out mixed"), "seed is 0 there, and 5 here");
}

#[test]
fn a_sequential_test_stops_early_and_stays_stopped() {
    let home = Home::new();
    let command =
        "match --engine random --engine full,depth=1 --games 2000 --sprt 0,100 --concurrency 2 --out m";
    let result = home.json(command);
    assert_eq!(result["sprt"]["accepted"], "H0");
    assert!(result["games"].as_u64().is_some_and(|games| games < 500 && games % 2 == 0), "{result}");
    assert_eq!(timeless(&home.json(command)), timeless(&result));
}

#[test]
fn a_book_gives_the_openings_and_a_game_out_of_time_goes_by_pieces() {
    let home = Home::new();
    home.write("book.epd", "bbbbbb/6/6/6/6/www3 w\n");
    let result = home.json("match --engine minimax --engine minimax --time 5 --games 2 --book book.epd --game-time 0.00002 --out m");
    assert_eq!([&result["wins"], &result["losses"]], [1, 1]);
    for game in games_in(&home.path("m")) {
        assert_eq!((game.size(), game.tag("Termination")), (1, Some("Black wins: the game's time is up")));
    }
    home.write("book.epd", "bbbbbb/6/6/6/6/www3 w\nbbbbbb/6/6/6/6/6 w\n");
    assert_has(
        &home.failure("match --engine full --engine full --book book.epd --out n"),
        "item 2 is a finished game",
    );
}

#[test]
fn games_that_repeat_get_a_warning() {
    let home = Home::new();
    let done = home
        .command("match --engine pvs --engine full --depth 1 --opening-plies 0 --games 6 --out m")
        .assert()
        .success();
    assert_has(&String::from_utf8_lossy(&done.get_output().stderr), "4 of the games repeat");
}

#[test]
fn any_game_can_be_played() {
    let result = Home::new().json("match --game tree --position [[3,-12,8],[2,4,6],[14,-5,2]] --engine pvs --engine random --opening-plies 0 --games 8 --out m");
    assert!(result["wins"].as_u64().unwrap() >= 4 && result["games"] == 8, "{result}");
}
