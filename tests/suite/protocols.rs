//! Being an engine, and driving outside ones, sound and faulty.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::Value;

use crate::matches::{games_in, moves_of};
use crate::support::{Home, assert_has, wait_until};

const PROGRAM: &str = env!("CARGO_BIN_EXE_plyscope");

fn ourselves(keys: &str, protocol: &str, engine: &str) -> String {
    format!(
        "\"external,{keys}protocol={protocol},cmd='{PROGRAM}' engine --protocol {protocol} --engine {engine}\""
    )
}

fn answers(command: &str, input: &str) -> Vec<String> {
    let output =
        Home::new().command(command).write_stdin(input).assert().success().get_output().stdout.clone();
    String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn ugi_answers_isready_and_stop_during_a_search() {
    let home = Home::new();
    let mut child =
        home.process("engine --protocol ugi").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut exchange = |command: &str, awaited: &str| {
        writeln!(input, "{command}").unwrap();
        let ends = |line: &String| line.starts_with(awaited) || line.starts_with("bestmove");
        let line = output.by_ref().map(Result::unwrap).find(ends).unwrap();
        assert!(line.starts_with(awaited), "{line} came before {awaited}");
    };
    exchange("ugi", "ugiok");
    exchange("position startpos moves b2-b3\ngo infinite", "info depth 3");
    exchange("isready", "readyok");
    exchange("query p1turn", "response false");
    exchange("stop", "bestmove");
    // Even a search that has nothing left to do waits to be stopped.
    exchange("position fen 6/6/6/6/w5/1b4 w\ngo infinite", "info depth 1 multipv 1 score mate 1");
    exchange("isready", "readyok");
    exchange("stop", "bestmove a2xb1");
    writeln!(input, "go depth 60\nquit").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn ugi_judges_games_and_refuses_bad_input_in_band() {
    let repeated = "a2-a3 a5-a4 a3-a2 a4-a5 ".repeat(2);
    let input = format!(
        "query result\r\nposition startpos moves {repeated}\nquery gameover\nquery result\n\
         position fen 6/6/6/6/w5/1b4 w moves a2b1\nquery result\nposition startpos moves a1-a6\ngo depth 1\n\
         setoption name tabel value true\nuginewgame\ngo depth x\n"
    );
    let lines = answers("engine", &input);
    assert_eq!(lines[..4], ["response none", "response true", "response draw", "response p1win"]);
    for (line, part) in lines[4..].iter().zip([
        "move 1, \"a1-a6\"",
        "bestmove 0000",
        "no position",
        "\"table\"",
        "0000",
        "depth needs",
    ]) {
        assert_has(line, part);
    }
    assert_eq!(lines.len(), 10);
}

#[test]
fn sau_plays_black_from_the_top_and_moves_again_after_an_error() {
    let lines = answers(
        "engine --protocol sau --engine full,depth=2",
        "name?\nnew black\nerror\nend white\nnew white\nmove ABAC\nquit\nnew black\n",
    );
    assert_eq!((lines.len(), lines[0].as_str()), (4, "name plyscope"));
    let rows = lines[1..].iter().map(|line| line.strip_prefix("move ").unwrap().as_bytes()[1]);
    assert_eq!((rows.collect::<Vec<_>>(), lines[1] == lines[2]), (b"BBE".to_vec(), false));
}

#[test]
fn an_engine_plays_the_same_games_over_ugi() {
    let home = Home::new();
    let play = |engine: &str, out: &str| {
        home.json(&format!("match --engine {engine} --engine pvs,depth=2 --games 2 --out {out}"))
    };
    let (inside, outside) =
        (play("full,depth=3,hash=1", "in"), play(&ourselves("depth=3,hash=1,", "ugi", "full"), "out"));
    assert_eq!(inside["engines"][0]["nodes"], outside["engines"][0]["nodes"]);
    let games = |folder| games_in(&home.path(folder)).iter().map(moves_of).collect::<Vec<_>>();
    assert_eq!(games("in"), games("out"));
    assert_has(&home.read("out/engines.log"), "game 2 A > go depth 3\n");

    let analysed = |engine: &str| {
        home.json(&format!("analyze --moves b2-b3 --lines 2 --engine {engine}"))["lines"].take()
    };
    assert_eq!(analysed(&ourselves("depth=4,", "ugi", "full")), analysed("full,depth=4"));
}

#[test]
fn an_sau_engine_plays_both_colours_but_cannot_be_led_astray() {
    let (home, engine) = (Home::new(), ourselves("", "sau", "full,depth=2"));
    let result = home.json(&format!("match --engine {engine} --engine random --games 4 --out m"));
    assert_eq!([&result["wins"], &result["faults"]], [4, 0]);
    assert!(home.json(&format!("analyze --moves b2-b3 --engine {engine}"))["best_move"].is_string());
    assert_has(
        &home.failure(&format!("analyze --moves 'a2-a3 a5-a4' --engine {engine}")),
        "not the game's a2-a3",
    );
}

/// An engine that starts a child of its own, notes both process ids, and does `on_go` when asked for a move.
fn faulty(home: &Home, keys: &str, on_go: &str) -> String {
    let script = format!(
        "sleep 600 >/dev/null 2>&1 & echo $$ $! >> pids\n\
         while read word rest; do case $word in ugi) echo ugiok;; isready) echo readyok;; go) {on_go};; esac; done"
    );
    home.write("engine.sh", &script);
    format!("match --engine 'external,{keys}cmd=/bin/sh engine.sh' --engine random --games 2 --out m")
}

fn await_no_children(home: &Home) {
    let pids = home.read("pids");
    // A zombie has ended; reaping it is up to whoever adopted it.
    let is_alive = |pid: &str| {
        let state =
            std::process::Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
        state.trim_ascii().first().is_some_and(|&state| state != b'Z')
    };
    assert!(!pids.is_empty() && is_alive(&std::process::id().to_string()));
    wait_until("the engines to end", || !pids.split_whitespace().any(is_alive));
}

#[test]
fn a_faulty_engine_forfeits_and_leaves_nothing_running() {
    for (keys, on_go, reason) in [
        (
            "depth=1,",
            "echo out of cheese >&2; exit 3",
            "it ended (exit status: 3) after saying \"out of cheese\"",
        ),
        ("time=10,", "trap '' TERM; sleep 600", "it sent no bestmove within 510 ms"),
        ("depth=1,", "yes info", "it flooded its output: over 100000 lines"),
        ("depth=1,", "cat /dev/zero >&2", "it flooded its output: a line of over 256 KiB"),
        ("depth=1,", "printf 'bestmove \\033[2Ja1-a6\\n'", "it played the illegal move \"\u{fffd}[2Ja1-a6\""),
    ] {
        let home = Home::new();
        let result: Value = home.json(&faulty(&home, keys, on_go));
        assert_eq!([&result["games"], &result["losses"], &result["faults"]], [2, 2, 2]);
        assert_has(
            games_in(&home.path("m"))[1].tag("Termination").unwrap(),
            &format!("Black forfeits: {reason}"),
        );
        let log = home.read("m/engines.log");
        assert_has(&log, &format!("game 1 A # White forfeits: {reason}"));
        assert!(log.len() < 4 << 20 && !log.contains('\x1b'));
        await_no_children(&home);
    }
}

#[test]
fn a_second_answer_is_not_taken_for_the_next_move() {
    let home = Home::new();
    let twice = "[ -e asked ] && exit; touch asked; echo bestmove a2-a3; echo bestmove a2-a3";
    home.json(&format!("{} --opening-plies 0", faulty(&home, "depth=1,", twice)));
    assert_has(games_in(&home.path("m"))[0].tag("Termination").unwrap(), "it ended (exit status: 0)");
}

#[test]
fn an_engine_gets_the_clocks_and_loses_when_its_own_runs_out() {
    let home = Home::new();
    let result = home.json(&format!("{} --clock 0.05+0.01", faulty(&home, "", "sleep 600")));
    assert_eq!(result["faults"], 2);
    assert_has(&home.read("m/engines.log"), "game 1 A > go p1time 50 p2time 50 p1inc 10 p2inc 10\n");
}

#[test]
fn engines_do_not_outlive_a_killed_match() {
    let home = Home::new();
    let command = faulty(&home, "depth=1,", "touch asked; sleep 600");
    // GNU timeout moves to a process group of its own.
    let command =
        if cfg!(target_os = "linux") { command.replace("cmd=", "cmd=timeout 600 ") } else { command };
    let mut child = home.process(&command).spawn().unwrap();
    wait_until("a move to be asked for", || home.path("asked").exists());
    assert_has(&home.failure(&command), "in use by another plyscope");
    child.kill().unwrap();
    child.wait().unwrap();
    await_no_children(&home);
}

#[test]
fn no_program_starts_unless_it_is_named() {
    let home = Home::new();
    assert_has(
        &home.failure("match --engine external,cmd=./missing --engine random --out m"),
        "no program \"./missing\"",
    );
    assert!(!home.path("m").exists());
    home.write("settings.toml", "[presets]\nmine = 'external,cmd=touch ran'\n[analysis]\nengine = 'mine'");
    assert_has(&home.failure("analyze"), "line 4: an external engine cannot be a default");
    assert!(!home.path("ran").exists());
}
