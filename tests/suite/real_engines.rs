//! Engines and referees as they really behave.

use std::os::unix::fs::symlink;

use crate::matches::games_in;
use crate::real_files::{home, run};
use crate::support::{Home, assert_has};

/// The spec of an engine that says these lines when it is asked for a move.
fn saying(home: &Home, lines: &[&str]) -> &'static str {
    let lines = lines.join("; echo ");
    let script = format!(
        "while read w r; do case $w in ugi) echo ugiok;; isready) echo readyok;; go) echo {lines};; esac; done"
    );
    home.write("engine.sh", &script);
    "'external,depth=6,cmd=/bin/sh engine.sh'"
}

#[test]
fn a_bound_is_shown_as_one() {
    let (home, line) = (home(), "analyze --engine 'external,depth=6,cmd=bash ugi-bound.sh'");
    assert_has(&run(&home, line)[0], "≥+9.00 for White; answered, with depth 5 finished");
    assert_eq!(home.json(line)["bound"], "lower");
}

#[test]
fn a_score_stands_only_beside_its_own_move() {
    let home = Home::new();
    let reports = ["info depth 6 score cp 12 pv b2-b3 e5-e4", "info depth 7 score cp 99 pv c2-c3"];
    for (best, shown) in [("bestmove b2-b3", "+0.12  b2-b3 e5-e4\n"), ("bestmove a2-a3", "–  a2-a3\n")] {
        let engine = saying(&home, &[reports[0], reports[1], best]);
        let [text, _] = run(&home, &format!("analyze --engine {engine}"));
        assert!(text.contains(shown) && !text.contains("0.99"), "{text}");
    }
}

#[test]
fn a_score_beyond_our_scale_keeps_its_figure() {
    let home = Home::new();
    let line = format!(
        "analyze --engine {}",
        saying(&home, &["info depth 2 score cp -31000 pv a2-a3", "bestmove a2-a3"])
    );
    let [text, notices] = run(&home, &line);
    assert!(text.contains("-310.00") && notices.contains("-31000 is beyond"), "{text}{notices}");
    let result = home.json(&line);
    assert_eq!(
        (&result["bound"], &result["lines"][0]["reported_score"]),
        (&"upper".into(), &(-31_000).into())
    );
}

#[test]
fn an_exit_is_noticed_though_a_child_holds_the_pipe() {
    let home = home();
    home.json(
        "match --engine 'external,depth=1,cmd=bash crash-with-helper.sh' --engine random --games 2 --out m",
    );
    assert_has(games_in(&home.path("m"))[0].tag("Termination").unwrap(), "it ended (exit status: 3)");
}

#[test]
fn a_program_that_is_no_engine_ends_the_match() {
    let message =
        Home::new().failure("match --engine 'external,cmd=ls no-such-file' --engine random --out m");
    assert!(message.contains("failed its first handshake") && message.contains("no-such-file"), "{message}");
}

#[test]
fn a_copy_named_for_a_protocol_is_that_engine() {
    let home = Home::new();
    symlink(env!("CARGO_BIN_EXE_plyscope"), home.path("Plyscope-Connect6-SAU")).unwrap();
    home.write("Plyscope-Connect6-SAU.toml", "analysis.engine = 'full,depth=1,hash=1'");
    let mut copy = assert_cmd::Command::new(home.path("Plyscope-Connect6-SAU"));
    copy.env_clear()
        .env("HOME", home.path(""))
        .write_stdin("name?\nnew white\nmove JJAA\nmove AA@@ junk\nmove SSSRjunk\n");
    let answers = String::from_utf8(copy.output().unwrap().stdout).unwrap();
    let shapes: Vec<_> = answers.lines().map(|line| (&line[..4], line.len())).collect();
    assert_eq!(shapes, [("name", 13), ("move", 9), ("move", 9), ("move", 9)], "{answers}");
}

#[test]
fn a_switch_that_does_nothing_gets_a_notice_and_sampling_takes_no_probe() {
    let home = Home::new();
    for (flags, notice) in [
        ("--engine uct,nodes=9,table=on", "the switch table does nothing for the engine uct"),
        (
            "--game nogo --engine pvs,depth=1,quiescence=on",
            "the switch quiescence does nothing for pvs in nogo",
        ),
        ("--game nogo --engine classic,depth=1", ""),
        ("--engine pvs,depth=1,quiescence=on", ""),
    ] {
        assert_eq!(
            run(&home, &format!("analyze {flags}"))[1].trim_start_matches("plyscope: ").trim(),
            notice
        );
    }
    assert_eq!(home.json("analyze --engine uct,nodes=900")["decision"]["probe_nodes"], 0);
}
