//! UCI, as an engine and as a referee; and `check --engine` on engines of chess.

use serde_json::Value;

use super::START;
use crate::check::{broken, checked, errors, shell};
use crate::real_files::run;
use crate::support::{Home, assert_has};

const CHESS960: &str = "r1k4r/8/8/8/8/8/8/1R3KR1 w GBha - 0 1";

fn answers(commands: &str) -> String {
    let done = Home::new().command("engine --protocol uci").write_stdin(commands).assert().success();
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

/// An engine that declares some options, says these lines at each `go`, and keeps what it is told in `heard`.
fn mock(home: &Home, options: &[&str], lines: &[&str]) -> &'static str {
    let options: String =
        options.iter().map(|name| format!("echo option name {name} type check default false; ")).collect();
    let lines = lines.join("; echo ");
    let script = format!(
        "while read w r; do echo $w $r >>heard; case $w in uci) {options}echo uciok;; isready) echo readyok;; go) echo {lines};; quit) exit;; esac; done"
    );
    home.write("engine.sh", &script);
    "--engine 'external,depth=6,threads=2,cmd=/bin/sh engine.sh'"
}

#[test]
fn as_an_engine_it_writes_moves_as_uci_does() {
    let castles = "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1\ngo perft 1\n";
    assert_has(&answers(&format!("uci\nucinewgame\n{castles}")), "uciok\n");
    assert_has(&answers(castles), "e1g1: 1");
    assert_has(&answers(&format!("setoption name UCI_Chess960 value true\n{castles}")), "e1h1: 1");
    assert_has(&answers("position fen 8/3q1P1k/8/8/8/8/1P6/4K3 w - -\ngo depth 4\n"), "bestmove f7f8n");
    let mate =
        answers("position startpos moves f2f3 e7e5 g2g4\ngo wtime 900 btime 900 winc 0 binc 0 movestogo 1\n");
    assert!(mate.contains("score mate 1 ") && mate.ends_with("pv d8h4\nbestmove d8h4\n"), "{mate}");
    // A referee may go on after a third repetition.
    let repeated = "g1f3 g8f6 f3g1 f6g8 ".repeat(2);
    assert_has(&answers(&format!("position startpos moves {repeated}\ngo depth 3\n")), "info depth 3");
}

#[test]
fn an_outside_engine_gets_coordinates_and_its_scores_are_shown_as_players_know_them() {
    let home = Home::new();
    let lines = ["info depth 6 score mate 3 wdl 900 100 0 nodes 9 pv e8g8 d2d4", "bestmove e8g8 ponder d2d4"];
    let engine = mock(&home, &["UCI_ShowWDL"], &lines);
    let line = format!("analyze --game chess --moves 'e4 e5 Nf3 Nf6 Bc4 Bc5 O-O' {engine}");
    let [text, _] = run(&home, &line);
    assert!(text.contains("+M3  O-O d4") && text.contains("win 90% draw 10% loss 0%"), "{text}");
    for command in [
        "name Threads value 2",
        "name UCI_ShowWDL value true",
        "moves e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1g1\ngo depth 6",
    ] {
        assert_has(&home.read("heard"), command);
    }
    assert_eq!(home.json(&line)["lines"][0]["wdl"], serde_json::json!([0.9, 0.1, 0.0]));
}

#[test]
fn chess960_is_switched_on_and_a_null_move_is_never_sent() {
    let (home, line) = (Home::new(), format!("analyze --position '{CHESS960}'"));
    assert_has(
        &home.failure(&format!("{line} {}", mock(&home, &[], &["bestmove f1g1"]))),
        "no option UCI_Chess960",
    );
    assert_eq!(
        home.json(&format!("{line} {}", mock(&home, &["UCI_Chess960"], &["bestmove f1g1"])))["best_move"],
        "O-O"
    );
    assert_has(&home.read("heard"), "setoption name UCI_Chess960 value true\nposition fen r1k4r");

    home.write("g.pgn", "1. e4 -- 2. d4 *");
    home.json(&format!("analyze g.pgn {}", mock(&home, &[], &["bestmove e7e5"])));
    assert_has(&home.read("heard"), "4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2 moves d2d4\n");
}

#[test]
fn an_outside_engine_reviews_a_game_and_its_failure_is_told() {
    let home = Home::new();
    let ours =
        format!("--engine 'external,depth=3,cmd={} engine --game chess'", env!("CARGO_BIN_EXE_plyscope"));
    let line = "review --game chess --moves 'e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7'";
    assert_has(&run(&home, &format!("{line} {ours}"))[0], "3... Nf6??");
    let failure = home.failure(&format!("{line} {}", mock(&home, &[], &["bestmove a1a8"])));
    assert_has(&failure, "the engine failed: it played the illegal move");
}

#[test]
fn our_own_engine_passes() {
    assert_eq!(errors(&checked(&Home::new(), "--game chess --engine full,hash=1", "")), [&Value::Null; 0]);
}

#[test]
#[ignore = "needs rustc"]
fn each_bug_planted_in_a_small_engine_is_reduced_to_one_position_and_move() {
    let (home, source) = (Home::new(), include_str!("../../data/small_chess.rs"));
    let check = |source: &str| {
        home.write("small.rs", source);
        shell(&home, "rustc --edition 2024 -C opt-level=2 small.rs");
        checked(&home, "--game chess --engine external,cmd=./small", "")
    };
    assert_eq!(broken(&check(source)), [""; 0]);
    for (right, wrong, position, words) in [
        (
            " || self.passed == Some(to)",
            "",
            "4k3/2p5/8/3P1Pp1/4p3/8/3P4/4K3 w - g6",
            "It does not generate f5g6.",
        ),
        (
            "!self.is_attacked(king + step)",
            "true",
            "r3k2r/8/8/8/2b3B1/8/8/R3K2R w KQkq",
            "It generates e1g1, which is illegal",
        ),
        ("b\"qrbn\"", "b\"q\"", "1n2k2r/P1P3P1/8/8/8/8/1p4p1/R3K2N w", "It does not generate a7a8n."),
        (
            "(MATE - score.abs() + 1) / 2",
            "(MATE - score.abs() + 1) / 2 - 1",
            "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w",
            "The quickest win takes 1 ply",
        ),
    ] {
        assert!(source.contains(right), "{right}");
        let found = check(&source.replace(right, wrong));
        let is_it = |error: &&Value| {
            let [place, message] = ["position", "message"].map(|name| error[name].as_str().unwrap());
            place.starts_with(position) && !place.contains("moves") && message.contains(words)
        };
        assert!(errors(&found).iter().any(is_it), "{found}");
    }
}

#[test]
#[ignore = "needs stockfish and ethereal-chess"]
fn stockfish_and_ethereal_pass_the_checks_and_play_with_no_fault() {
    let home = Home::new();
    let [stockfish, ethereal] =
        ["stockfish", "ethereal-chess"].map(|name| format!("--engine external,depth=3,cmd={name}"));
    for engine in [&stockfish, &ethereal] {
        assert_eq!(
            errors(&checked(&home, &format!("--game chess {engine} --seconds 30"), "")),
            [&Value::Null; 0]
        );
    }
    let shuffled = START.replace("rnbqkbnr", "nbbrknrq").replace("RNBQKBNR", "NBBRKNRQ");
    for (out, start, games) in [("standard", START, 100), ("chess960", &shuffled, 10)] {
        home.json(&format!("match --position '{start}' {stockfish} {ethereal} --games {games} --out {out}"));
        let played = home.read(&format!("{out}/games.pgn"));
        assert!(played.matches("[Termination ").count() == games && !played.contains("forfeits"), "{played}");
    }
}
