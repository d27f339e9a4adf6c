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

pub fn all_moves(folder: &Path) -> Vec<Vec<String>> {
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
        ("--games 1", "games is 2 there, and 1 here"),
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

    home.write("m/match.jsonl", &before.replace("\"plyscope_format\":2", "\"plyscope_format\":99"));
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

    home.json(&format!("{command} --depth 2 --shard 2/3 --out stray"));
    assert_has(&home.failure("merge s1 stray --out mixed"), "engines is");
}

#[test]
fn a_match_that_grows_equals_the_one_played_at_once() {
    let home = Home::new();
    let whole = home.json(&format!("{PAIRING} --games 12 --out whole"));
    home.json(&format!("{PAIRING} --games 5 --out grown"));
    assert_eq!(timeless(&home.json(&format!("{PAIRING} --games 12 --out grown"))), timeless(&whole));
    assert_eq!(all_moves(&home.path("grown")), all_moves(&home.path("whole")));

    let command = "match --engine random --engine full,depth=1";
    let tested =
        |folder: &str| home.json(&format!("{command} --games 400 --sprt 0,50 --normalised --out {folder}"));
    home.json(&format!("{command} --games 4 --out later"));
    let (later, at_once) = (tested("later"), tested("at-once"));
    assert_eq!(later["sprt"], at_once["sprt"]);
    assert_eq!(later["sprt"]["accepted"], "H0");
}

#[test]
fn runs_with_other_seeds_merge() {
    let home = Home::new();
    let runs = [(1, 3), (2, 6)]
        .map(|(seed, games)| home.json(&format!("{PAIRING} --games {games} --seed {seed} --out s{seed}")));
    let merged = home.json("merge s2 s1 s2 --out both");
    for key in ["games", "wins", "draws", "losses"] {
        assert_eq!(merged[key], runs.iter().map(|run| run[key].as_u64().unwrap()).sum::<u64>(), "{key}");
    }
    assert_eq!(timeless(&home.json("merge both s1 --out again")), timeless(&merged));
    assert_eq!(
        all_moves(&home.path("both")),
        [all_moves(&home.path("s1")), all_moves(&home.path("s2"))].concat()
    );
}

#[test]
fn a_changed_signature_is_pointed_out() {
    let home = Home::new();
    home.json(&format!("{PAIRING} --games 2 --out m"));
    let journal = home.read("m/match.jsonl");
    let (heading, games) = journal.split_once('\n').unwrap();
    let mut heading: Value = serde_json::from_str(heading).unwrap();
    heading["signatures"][0] = "123".into();
    home.write("m/match.jsonl", &format!("{heading}\n{games}"));
    let done = home.command(&format!("{PAIRING} --games 6 --out m")).assert().success();
    assert_has(
        &String::from_utf8_lossy(&done.get_output().stderr),
        "signature of engine A has changed from 123",
    );
    home.command(&format!("{PAIRING} --games 8 --out m"))
        .assert()
        .success()
        .stderr("plyscope: m already has 6 games\n");
}

#[test]
fn games_are_adjudicated_when_both_engines_agree() {
    let home = Home::new();
    let command = "match --engine full,depth=3,hash=1 --engine alphabeta,depth=1 --games 4";
    home.json(&format!("{command} --out whole"));
    home.json(&format!("{command} --resign 200,2 --out resigned"));
    for (short, whole) in all_moves(&home.path("resigned")).iter().zip(all_moves(&home.path("whole"))) {
        assert!(whole.starts_with(short) && short.len() < whole.len());
    }
    assert_has(&home.read("resigned/games.pgn"), "both engines see a lead of 200 points or more");
    assert_eq!(home.json(&format!("{command} --draw 5000,2,8 --out drawn"))["draws"], 4);
    assert!(all_moves(&home.path("drawn")).iter().all(|moves| moves.len() == 15));
}

#[test]
fn each_engine_may_have_its_own_clock_and_one_of_nodes_repeats() {
    let home = Home::new();
    let command = "match --engine full,hash=1 --engine full,hash=1 --games 2 --node-clock 20000+200 --node-clock 2000+20";
    let result = home.json(&format!("{command} --out one"));
    assert_eq!(timeless(&home.json(&format!("{command} --concurrency 2 --out two"))), timeless(&result));
    let [rich, poor] =
        [0, 1].map(|seat| ["nodes", "moves"].map(|key| result["engines"][seat][key].as_u64().unwrap()));
    assert!(rich[0] > 4 * poor[0] && rich[0] <= 2 * 20_000 + 200 * rich[1], "{rich:?} {poor:?}");
    assert_eq!(result["faults"], 0);

    home.json("match --engine full --engine full --depth 1 --games 2 --clock 100+1 --clock 50 --out timed");
    assert_has(&home.read("timed/games.pgn"), "100+1");
    assert_has(
        &home.failure("match --engine full --engine full --clock 1 --clock 2 --clock 3 --out n"),
        "once for each engine",
    );
}

#[test]
fn level_openings_are_other_openings() {
    let home = Home::new();
    for (folder, flag) in [("any", ""), ("level", "--level-openings")] {
        home.json(&format!("match --engine random --engine random --games 12 {flag} --out {folder}"));
    }
    assert_ne!(all_moves(&home.path("any")), all_moves(&home.path("level")));
    assert_has(&home.failure("match --engine random --engine random --games 12 --out level"), "openings");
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
