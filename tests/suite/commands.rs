//! The commands, as a script sees them.

use std::fs;

use serde_json::{Value, json};

use crate::support::{self, assert_has, failure, plyscope};

#[test]
fn show_follows_the_file_the_ply_and_the_moves() {
    let shown = support::json(&["show", "-", "--ply", "1", "--moves", "F5F4"], "1. a2-a3 a5-a4 *");
    assert_eq!(shown["position"], "bbbbbb/bbbbb1/5b/w5/1wwwww/wwwwww w 2 2");
    assert_eq!([&shown["game"], &shown["to_move"], &shown["result"]], ["surakarta", "white", "none"]);
    assert_eq!(shown["moves"], json!(["a2-a3", "f5-f4"]));

    let over = support::json(&["show", "--position", "6/6/6/6/w5/1b4 b", "--moves", "b1xa2"], "");
    assert_eq!((&over["result"], &over["legal_moves"]), (&json!("black"), &json!([])));
    assert_eq!(support::json(&["show", "-", "--index", "2"], "a2-a3 * b2-b3 *")["moves"], json!(["b2-b3"]));
}

#[test]
fn perft_divides() {
    let counted = support::json(&["perft", "5", "--divide"], "");
    let parts = counted["divide"].as_object().unwrap();
    assert_eq!((counted["nodes"].as_u64(), parts.len()), (Some(2_572_484), 16));
    assert_eq!(parts.values().filter_map(Value::as_u64).sum::<u64>(), 2_572_484);
}

#[test]
fn analyze_is_repeatable_and_says_why_it_stopped() {
    let analyze = |engine| support::json(&["analyze", "--engine", engine, "--lines", "2"], "");
    let (first, second) = (analyze("full,nodes=20000"), analyze("full,nodes=20000"));
    for field in ["best_move", "score", "pv", "depth", "nodes", "leaves", "lines", "decision"] {
        assert!(!first[field].is_null() && first[field] == second[field], "{field}");
    }
    assert_eq!(
        [&first["stopped"], &first["decision"]["policy"], &first["decision"]["phase"]],
        ["nodes", "none", "opening"]
    );
    assert_eq!((&first["nodes"], &first["best_move"]), (&json!(20_000), &first["pv"][0]));
    let cut = analyze("minimax,depth=30,time=20");
    assert!(cut["stopped"] == "time" && cut["best_move"].is_string());
}

#[test]
fn bench_has_a_repeatable_signature() {
    let nodes = || support::json(&["bench", "--engine", "full,depth=3"], "")["nodes"].as_u64().unwrap();
    assert!(nodes() > 1000 && nodes() == nodes());
}

#[test]
fn convert_writes_pgn_and_epd() {
    let folder = tempfile::tempdir().unwrap();
    let convert = |to| {
        let done = plyscope(folder.path(), &["convert", "-", "--to", to])
            .write_stdin("A2-B3 E5-D4 R#")
            .assert()
            .success();
        String::from_utf8(done.get_output().stdout.clone()).unwrap()
    };
    assert_eq!(convert("epd"), "bbbbbb/1bbbbb/1b4/3w2/wwww1w/wwwwww b 2 2\n");
    assert_eq!(support::json(&["show", "-"], &convert("pgn"))["moves"], json!(["a5-b4", "e2-d3"]));
}

#[test]
fn errors_name_the_place_and_set_the_status() {
    for (arguments, input, status, said) in [
        (
            &["show", "-"][..],
            "a2-a3\na3-a4",
            1,
            "standard input: line 2: move 2, \"a3-a4\", is illegal: the piece on a3 is White's",
        ),
        (&["show", "-"], "hello", 1, "found no game or position"),
        (&["show", "-"], "a2-a3 \x1b[2J", 1, "\u{fffd}"),
        (&["show", "-"], "[Game \"shogi\"]", 1, "unknown game \"shogi\""),
        (&["show", "-", "--from", "rux"], "a2-a3", 1, "did you mean \"ruc\""),
        (&["show", "-", "--ply", "2"], "a2-a3", 1, "the game has 1 ply"),
        (&["show", "gone.pgn"], "", 1, "cannot read gone.pgn"),
        (
            &["show", "--moves", "a2-a3 a2-a3"],
            "",
            1,
            "--moves: move 2, \"a2-a3\", is illegal: there is no piece on a2",
        ),
        (&["analyze", "--engine", "ful"], "", 1, "did you mean \"full\""),
        (&["perft"], "", 2, "<DEPTH>"),
        (&[], "", 1, "needs a terminal; `plyscope analyze`"),
    ] {
        assert_has(&failure(arguments, input, status), said);
    }
}

#[test]
fn settings_are_layered_and_a_strangers_are_skipped() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let run = |more: &[&str]| plyscope(folder.path(), &["analyze", "--json"]).args(more).output().unwrap();
    let engine = |more: &[&str]| serde_json::from_slice::<Value>(&run(more).stdout).unwrap()["engine"].take();
    let said = |more: &[&str]| String::from_utf8(run(more).stderr).unwrap();

    fs::create_dir_all(folder.path().join(".config/plyscope")).unwrap();
    write(".config/plyscope/settings.toml", "presets.mine = 'pvs,depth=1'\nanalysis.engine = 'mine'");
    assert_eq!(engine(&[]), "pvs,policy=fixed,depth=1");
    write("settings.toml", "\u{feff}[presets]\r\nmine = 'pvs,depth=2'");
    assert_eq!(engine(&[]), "pvs,policy=fixed,depth=2");
    write("named.toml", "presets.mine = 'pvs,depth=3'");
    assert_eq!(engine(&["--settings", "named.toml"]), "pvs,policy=fixed,depth=3");

    write("named.toml", "[analysis]\n\nengine = 'mien'");
    assert_has(
        &said(&["--settings", "named.toml"]),
        "named.toml: line 3: unknown engine \"mien\"; did you mean \"mine\"?",
    );
    write("settings.toml", "[database]\nport = 5432");
    assert_has(&said(&[]), "skipped ./settings.toml");
    assert_eq!(engine(&[]), "pvs,policy=fixed,depth=1");
}

#[test]
fn completions_and_man_pages_know_the_commands() {
    let home = support::Home::new();
    let printed =
        |line| String::from_utf8(home.command(line).assert().success().get_output().stdout.clone()).unwrap();
    support::assert_has(&printed("completions bash"), "--opening-plies");
    support::assert_has(&printed("manual"), ".TH plyscope 1");
    printed("manual --out man1");
    support::assert_has(&home.read("man1/plyscope-analyze.1"), "engine");
}

#[test]
fn json_escapes_what_a_terminal_would_act_on() {
    let home = support::Home::new();
    home.write("game.pgn", "[Event \"a\u{9b}2J\u{202e}\"]\n1. a2-a3");
    let output = home.command("review game.pgn --engine alphabeta,depth=1 --json").output().unwrap().stdout;
    support::assert_has(&String::from_utf8(output).unwrap(), "a\\u009b2J\\u202e");
}
