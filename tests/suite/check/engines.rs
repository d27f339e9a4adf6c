//! `check --engine`, and the five bugs planted in an independent engine.

use serde_json::Value;

use super::emitters::{save_emitter, shell};
use super::{broken, checked, errors};
use crate::support::{Home, assert_has};

const MIDDLE_GAME: &str = "bb2bb/1bb1bw/1bb1b1/1www2/1wwww1/ww2w1 b";

/// An engine that is ours, with a filter on what it says.
fn filtered(home: &Home, script: &str) -> String {
    home.write(
        "engine.sh",
        &format!("{} engine --engine classic,hash=1 | sed -u '{script}'", env!("CARGO_BIN_EXE_plyscope")),
    );
    "--engine 'external,cmd=sh engine.sh'".to_owned()
}

#[test]
fn our_own_engine_passes() {
    assert_eq!(errors(&checked(&Home::new(), "--engine full,hash=1", "")), [&Value::Null; 0]);
}

#[test]
#[ignore = "needs GNU sed"]
fn an_engine_is_blamed_for_its_lines_its_moves_its_mates_and_its_silence() {
    let home = Home::new();
    for (script, rule, words) in [
        ("s/\\( pv .*\\)/\\1 a1-f6/", "illegal_line", "a1-f6, whose last move is illegal"),
        ("s/^bestmove .*/bestmove a1-f6/", "illegal_move", "the illegal move \"a1-f6\""),
        ("s/score mate [0-9]*/score mate 1/", "mate", "it reports a win in 1 ply"),
        ("/^c2-c3: /d", "movegen", "It does not generate c2-c3."),
        ("/^bestmove/d", "time", "no bestmove"),
        ("s/ugiok/ok/", "protocol", "no ugiok"),
    ] {
        home.write("settings.toml", "external.handshake = 2000");
        let found = checked(&home, &format!("{} --seconds 30", filtered(&home, script)), "");
        let error = errors(&found)
            .into_iter()
            .find(|error| error["rule"] == rule)
            .unwrap_or_else(|| panic!("{found}"));
        assert_has(error["message"].as_str().unwrap(), words);
    }
}

/// What traces the baseline, as pairs of its text and what comes in its place.
const TRACING: [(&str, &str); 8] = [
    ("use std::io::BufRead;", "mod plytrace; use std::io::BufRead;"),
    (
        "-> i32 {\n        self.nodes += 1;",
        "-> i32 { plytrace::node!(self.quiesce(pos, alpha, beta, ply), 0, alpha, beta); self.nodes += 1;",
    ),
    ("alpha = alpha.max(best);", "alpha = alpha.max(best); plytrace::trace!(play(pos.name(m)));"),
    (
        "let key = pos.key();",
        "plytrace::node!(self.search(pos, depth, alpha, beta, ply), depth, alpha, beta); let key = pos.key(); plytrace::trace!(key(key));",
    ),
    ("let mut score =\n", "plytrace::trace!(play(pos.name(m))); let mut score =\n"),
    (
        "return known;",
        "plytrace::trace!(probe(known, [\"upper\", \"exact\", \"lower\"][(entry.bound + 1) as usize], entry.depth, true)); return known;",
    ),
    (
        "self.table[index] = Entry",
        "plytrace::trace!(store(best, [\"upper\", \"exact\", \"lower\"][(bound + 1) as usize], depth)); self.table[index] = Entry",
    ),
    (
        "let mut done = (0, 0);",
        "plytrace::trace!(start(\"surakarta\", [\"White\", \"Black\"], 100, WIN)); let mut done = (0, 0);",
    ),
];

/// Builds the baseline with some changes, and returns the flag that names it.
fn baseline(home: &Home, changes: &[(&str, &str)], environment: &str) -> &'static str {
    let source = std::fs::read_to_string("../shared/tools/baseline.rs").unwrap();
    let changed = changes.iter().fold(source, |source, (old, new)| {
        assert!(source.contains(old), "{old}");
        source.replace(old, new)
    });
    home.write("baseline.rs", &changed);
    shell(home, &format!("{environment} rustc --edition 2021 -C opt-level=1 baseline.rs"));
    "--engine external,cmd=./baseline"
}

#[test]
#[ignore = "needs ../shared/tools"]
fn questioning_finds_three_of_the_baselines_planted_bugs() {
    let home = Home::new();
    assert_eq!(broken(&checked(&home, baseline(&home, &[], ""), "")), [""; 0]);
    assert_eq!(home.json("perft 4 --engine external,cmd=./baseline")["engine_nodes"], 111_122);
    for (change, rule) in [
        (("return ply - WIN;", "return -WIN;"), "mate"),
        (
            ("self.men[s] & 0x001e_1e1e_1e00", "self.men[s] & [0x001e_1e1e_1e00, 0x0000_1e1e_1e00][s]"),
            "symmetry",
        ),
        (("slot % 6 + up >= 6", "slot % 6 + up > 6"), "movegen"),
    ] {
        let found = checked(&home, baseline(&home, &[change], ""), "");
        assert!(
            broken(&found).contains(&rule) && (rule == "movegen" || broken(&found).len() == 1),
            "{found}"
        );
    }
    let output =
        home.command("perft 5 --engine external,cmd=./baseline").assert().code(3).get_output().clone();
    assert_has(&String::from_utf8(output.stdout).unwrap(), "It does not generate ");
}

#[test]
#[ignore = "needs ../shared/tools"]
fn a_trace_shows_the_other_two_and_the_missed_captures() {
    let home = Home::new();
    save_emitter(&home, "rust", "plytrace.rs");
    for (change, rules) in [
        (None, &[][..]),
        (Some(("best <= floor {\n                -1", "best <= floor {\n                0")), &["store"]),
        (Some(("i == 0 || alpha < score && score < beta", "i == 0")), &["research"]),
        (Some(("slot % 6 + up >= 6", "slot % 6 + up > 6")), &["missed_move"]),
    ] {
        baseline(&home, &TRACING.into_iter().chain(change).collect::<Vec<_>>(), "PLYTRACE=t");
        shell(&home, &format!("printf 'position fen {MIDDLE_GAME}\\ngo depth 5\\n' | ./baseline"));
        assert_eq!(broken(&checked(&home, &format!("t --position '{MIDDLE_GAME}'"), "")), rules);
    }
}
