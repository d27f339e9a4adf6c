//! What users have stored with a release must open in every later one. `tests/stored/N` has samples of version N.

use std::fs;
use std::path::Path;

use crate::matches::all_moves;
use crate::support::{Home, assert_has};

const FIT: &str = "fit --engine alphabeta,depth=4,hash=1 --games 3 --paper --samples samples.jsonl";
const EVOLVE: &str = "evolve --out evolution --rounds 1 --games 1 --playouts 9 --settings four.toml";

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

fn home() -> Home {
    let home = Home::new();
    copy_folder(Path::new("tests/stored/1"), &home.path(""));
    // It would be laid under every command's settings.
    fs::rename(home.path("settings.toml"), home.path("old.toml")).unwrap();
    home.write("four.toml", "evolution.models = 4");
    home
}

#[test]
fn games_read_whole() {
    let home = home();
    for name in ["surakarta.pgn", "connect6.pgn", "nogo.pgn", "tubstap.pgn"] {
        // Version 2's samples are the same games as version 1's.
        let latest = fs::read_to_string(format!("tests/stored/2/{name}")).unwrap();
        home.write("latest.pgn", &latest);
        for file in [name, "latest.pgn"] {
            home.command(&format!("convert {file} --to pgn"))
                .assert()
                .success()
                .stdout(latest.clone())
                .stderr("");
        }
    }
    for name in ["chess.pgn", "trees.pgn", "tictactoe.pgn", "nim.pgn", "connect4.pgn"] {
        let text = fs::read_to_string(format!("tests/stored/2/{name}")).unwrap();
        home.command("convert - --to pgn")
            .write_stdin(text.clone())
            .assert()
            .success()
            .stdout(text)
            .stderr("");
    }
}

#[test]
fn settings_models_networks_and_tables_are_used() {
    let home = home();
    for flags in [
        "--settings old.toml --engine paper,depth=1",
        "--engine alphabeta,depth=1,policy=fuzzy,model=depth.fml",
        "--engine full,depth=3,policy=fuzzy,model=live.fml",
        "--game nogo --engine fml,nodes=9,model=moves.fml",
        "--engine full,depth=1,weights=surakarta.nnue",
        "--game connect6 --engine full,depth=1,weights=connect6.nnue",
        "--game chess --engine full,depth=1,weights=chess.weights",
        "--position '6/6/6/2b3/w5/3w2 w' --engine full,depth=1,tablebase=three.endings",
    ] {
        assert!(home.json(&format!("analyze {flags}"))["best_move"].is_string(), "{flags}");
    }
}

/// The release that wrote version 1 searches so many nodes with it, so the wider network that it becomes has its scores.
#[test]
fn a_network_of_version_1_keeps_its_scores() {
    let bench = home().json("bench --engine pvs,network=on,quiescence=on,depth=3,weights=surakarta.nnue");
    assert_eq!(bench["nodes"], 35_836);
}

#[test]
fn networks_and_tables_of_version_2_are_used() {
    let home = Home::new();
    copy_folder(Path::new("tests/stored/2"), &home.path(""));
    assert!(home.json("analyze --engine full,depth=2,weights=surakarta.nnue")["best_move"].is_string());
    home.json("analyze --position '6/6/6/2b3/w5/3w2 w' --engine full,depth=1,tablebase=three.endings");
}

#[test]
fn a_book_is_shown_and_grows() {
    let home = home();
    assert_eq!(home.json("book opening.book")["positions"], 30);
    assert_eq!(home.json("book opening.book --positions 33")["positions"], 33);
}

#[test]
fn a_proof_still_holds() {
    assert_eq!(home().json("solve --check proof.book")["winner"], "black");
}

#[test]
fn the_games_of_training_are_learnt_from_and_not_played_again() {
    let home = home();
    for (game, positions) in [("surakarta", 528), ("chess", 1505), ("connect6", 111)] {
        let trained = home.json(&format!(
            "train --game {game} --keep training-{game} --games 25 --nodes 100 --generations 1"
        ));
        assert_eq!(trained["generations"][0]["positions"], positions);
    }
}

#[test]
fn journals_are_taken_up_with_no_work_done_again() {
    let home = home();
    let journals =
        || ["match/match.jsonl", "samples.jsonl", "evolution/evolution.jsonl"].map(|name| home.read(name));
    let before = journals();
    assert_eq!(home.json("merge match --out merged")["games"], 2);
    assert_eq!(
        home.json("match --engine alphabeta,depth=1 --engine random --games 2 --out match")["games"],
        2
    );
    assert_has(&home.failure(FIT), "188 positions");
    assert!(home.json(EVOLVE)["model"].is_string());
    assert!(journals() == before);
}

#[test]
fn a_match_of_version_1_grows() {
    let (home, command) = (home(), "match --engine alphabeta,depth=1 --engine random --games 6 --out");
    home.json(&format!("{command} match"));
    home.json(&format!("{command} anew"));
    assert_eq!(all_moves(&home.path("match")), all_moves(&home.path("anew")));
}

#[test]
fn a_match_of_nogo_goes_on_under_the_policy_that_was_then_the_default() {
    let (home, command) = (home(), "match --game nogo --engine alphabeta --engine random --out match-nogo");
    for games in [2, 4, 6] {
        assert_eq!(home.json(&format!("{command} --games {games}"))["games"], games);
    }
    let other = command.replace("alphabeta", "alphabeta,policy=fuzzy");
    assert_has(&home.failure(&other), "alphabeta,policy=fixed");
}

#[test]
fn later_journals_are_taken_up_too() {
    let home = home();
    copy_folder(Path::new("tests/stored/2/match"), &home.path("second"));
    let journals = || {
        ["second/match.jsonl", "tournament/2-3/match.jsonl", "tune/tune.jsonl", "against/evolution.jsonl"]
            .map(|name| home.read(name))
    };
    let (before, pairing) = (journals(), "match --engine alphabeta,depth=1 --engine random --games 2");
    assert_eq!(home.json(&format!("{pairing} --node-clock 9000+90 --resign 300 --out second"))["games"], 2);
    assert_eq!(
        home.json(&format!("{pairing} --engine pvs,depth=2 --out tournament"))["standings"][0]["games"],
        4
    );
    assert_eq!(
        home.json(
            "tune --engine full,nodes=100 --param 'lmr_base, int, 100, 0, 800, 30, 0.2' --games 16 --out tune"
        )["params"]["lmr_base"],
        94
    );
    let against = EVOLVE.replace("--out evolution", "--out against --against uct");
    assert!(home.json(&against)["model"].is_string());
    assert!(journals() == before);
}

#[test]
fn a_newer_version_is_refused_as_such() {
    let journal = ("\"plyscope_format\":1", "\"plyscope_format\":99");
    let sealed = |magic: &str| (format!("{magic}\u{1}"), format!("{magic}c"));
    let texts = [
        ("surakarta.pgn", ("Format \"1\"", "Format \"99\""), "show surakarta.pgn"),
        ("old.toml", ("version = 1", "version = 99"), "show --settings old.toml"),
        ("match/match.jsonl", journal, "merge match --out merged"),
        ("samples.jsonl", journal, FIT),
        ("evolution/evolution.jsonl", journal, EVOLVE),
    ];
    let cases = texts
        .map(|(name, (old, new), line)| (name, (old.to_owned(), new.to_owned()), line))
        .into_iter()
        .chain([
            ("surakarta.nnue", sealed("PLYSNNUE"), "analyze --engine full,weights=surakarta.nnue"),
            (
                "connect6.nnue",
                sealed("PLYSCON6"),
                "analyze --game connect6 --engine full,weights=connect6.nnue",
            ),
            ("chess.weights", sealed("PLYSCHSS"), "analyze --game chess --engine full,weights=chess.weights"),
            (
                "training-surakarta/generation-1-part-1.games",
                sealed("PLYSGAME"),
                "train --keep training-surakarta --games 25 --nodes 100",
            ),
            ("opening.book", sealed("PLYSBOOK"), "book opening.book"),
            ("three.endings", sealed("PLYSENDS"), "analyze --engine full,tablebase=three.endings"),
        ]);
    for (name, (old, new), line) in cases {
        let home = home();
        let mut bytes = fs::read(home.path(name)).unwrap();
        let at = bytes.windows(old.len()).position(|part| part == old.as_bytes()).unwrap();
        bytes.splice(at..at + old.len(), new.bytes());
        fs::write(home.path(name), bytes).unwrap();
        let message = home.failure(line);
        assert!(message.contains("newer") || message.contains("version"), "{name}: {message}");
    }
}
