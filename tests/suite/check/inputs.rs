//! Traces as they come, and what `analyze`, `trace` and `diff` make of them.

use std::io::Write;

use serde_json::{Value, json};

use super::checked;
use super::subject::{Bug, Style, Subject};
use crate::support::{Home, assert_has};

fn zstd(text: &str) -> Vec<u8> {
    ruzstd::encoding::compress_to_vec(text.as_bytes(), ruzstd::encoding::CompressionLevel::Fastest)
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn stdout(home: &Home, line: &str) -> String {
    String::from_utf8(home.command(line).assert().success().get_output().stdout.clone()).unwrap()
}

#[test]
fn a_trace_reads_alike_compressed_in_parts_or_through_a_pipe() {
    let (home, Subject { trace, .. }) =
        (Home::new(), Subject::run(Style { minimax: true, ..Style::default() }, 1, Some(Bug::LastForBest)));
    assert!(trace.len() > 1 << 20, "it must outlast what is read ahead");
    let (start, rest) = trace.split_at(1000);
    let skipped = [0x50, 0x2a, 0x4d, 0x18, 1, 0, 0, 0, 7].to_vec();
    let expected = checked(&home, "-", &trace);
    assert_eq!(expected["errors"], 1);
    home.write("plain", &trace);
    for bytes in [
        [gzip(start), gzip(rest)].concat(),
        [skipped, zstd(start), zstd(rest)].concat(),
        trace.replace('\n', "\r\n").into(),
    ] {
        std::fs::write(home.path("packed"), &bytes).unwrap();
        assert_eq!(checked(&home, "packed", ""), expected);
        let piped = home
            .command("diff - plain --json")
            .write_stdin(bytes.clone())
            .assert()
            .success()
            .get_output()
            .stdout
            .clone();
        assert_eq!(serde_json::from_slice::<Value>(&piped).unwrap()["first_order"], Value::Null);
        std::fs::write(home.path("cut"), &bytes[..bytes.len() * 2 / 3]).unwrap();
        assert_has(&home.failure("check cut --json"), "cut: line ");
    }
}

#[test]
fn bad_input_is_refused_at_its_line() {
    let home = Home::new();
    let root = r#"{"event":"enter","id":1,"depth":1}"#;
    for (second, cause) in [
        (r#"{"event":"exit","id":1,"score":0.5}"#, "a score is a whole number"),
        (r#"{"event":"exit","id":1,"score":Infinity}"#, "infinity is null"),
        (r#"{"event":"exit","id":2}"#, "about node 2, but node 1 is open"),
        (r#"{"event":"enter","id":2,"parent":1}"#, "missing field `depth`"),
        (
            r#"{"event":"store","id":1,"entry":{"score":1,"bound":"lowr","depth":1}}"#,
            "did you mean \"lower\"",
        ),
        (r#"{"event":"thinking","score":"high"}"#, "the file ends before node 1 has its exit"),
    ] {
        home.write("t", &format!("{root}\n{second}\n"));
        for command in ["check t", "analyze t", "diff t t"] {
            let complaint = home.failure(command);
            assert_has(&complaint, "t: line 2: ");
            assert_has(&complaint, cause);
        }
    }
    home.write("t", "1. a2-a3");
    assert_has(&home.failure("check t"), "is no trace");
    assert_has(&home.failure("diff nowhere.jsonl full"), "cannot read nowhere.jsonl");
}

#[test]
fn a_trace_has_the_statistics_outline_and_graph_of_its_search() {
    let home = Home::new();
    let flags = "--moves 'b2-b3 e5-e4' --engine full,depth=6";
    home.write("t", &stdout(&home, &format!("trace {flags} --json")));
    let (read, live) = (home.json("analyze t"), home.json(&format!("analyze {flags}")));
    for field in ["best_move", "score", "depth", "nodes", "leaves", "stopped"] {
        assert_eq!(read[field], live[field], "{field}");
    }
    for field in
        ["nodes_by_ply", "cutoffs", "first_move_cutoffs", "table_hits", "quiescence_nodes", "root_moves"]
    {
        assert_eq!(read["iterations"][5][field], live["iterations"][5][field], "{field}");
    }
    for format in ["text", "dot"] {
        let body = |flags: &str| {
            stdout(&home, &format!("trace {flags} --format {format}"))
                .lines()
                .skip(2)
                .collect::<Vec<_>>()
                .join("\n")
        };
        assert_eq!(body("t"), body(flags));
    }
    assert_has(&home.failure("analyze t --engine full"), "do not apply");
}

#[test]
fn another_game_keeps_its_own_sides_and_scores() {
    let home = Home::new();
    let lines = [
        json!({"event": "start", "game": "duel", "sides": ["Red\u{1b}", "Blue"], "unit": 1000, "mate": 100_000}),
        json!({"event": "enter", "id": 1, "depth": 2}),
        json!({"event": "enter", "id": 2, "parent": 1, "move": "a2-a3", "depth": 1, "side": "Red\u{1b}"}),
        json!({"event": "exit", "id": 2, "score": 40_500}),
        json!({"event": "enter", "id": 3, "parent": 1, "move": "\"b\"", "depth": 1, "beta": -40_500}),
        json!({"event": "exit", "id": 3, "score": -99_997}),
        json!({"event": "exit", "id": 1, "score": 99_997}),
    ];
    home.write("t", &lines.map(|line| line.to_string()).join("\n"));
    assert_eq!(checked(&home, "t", "")["findings"], json!([]));
    let outline = stdout(&home, "trace t");
    assert_has(&outline, "#2 a2-a3, Red\u{fffd} to move");
    assert_has(&outline, "#3 \"b\", Blue to move, depth 1, α = +40.500 and β = +∞");
    assert_has(&outline, "Done: Red\u{fffd} plays \"b\", worth +#3");
    assert_has(&stdout(&home, "trace t --format dot"), r#"n1 -> n3 [label="\"b\""]"#);
    assert_eq!(home.json("analyze t")["score"], 99_997);
    assert_has(&home.failure("diff t full"), "our engines do not play");
}

#[test]
fn diff_finds_the_first_change_of_order_and_the_smallest_change_of_value() {
    let home = Home::new();
    for (name, tree, keys) in [
        ("a", "[P[s=3,t=5],Q[u=4,v=8]]", ""),
        ("b", "[P[s=3,t=5],Q[u=4,v=8]]", ",reverse=on"),
        ("c", "[P[s=3,t=5],Q[u=4,v=1]]", ",reverse=on"),
    ] {
        let trace =
            stdout(&home, &format!("trace --game tree --position '{tree}' --engine alphabeta{keys} --json"));
        // Without its first line it is of no game of ours.
        home.write(name, trace.split_once('\n').unwrap().1);
    }
    let same = home.json("diff a a");
    assert_eq!([&same["first_order"], &same["first_value"]], [&Value::Null; 2]);
    let (reversed, changed) = (home.json("diff a b"), home.json("diff a c"));
    let told = |found: &Value| json!([found["path"], found["a"], found["b"]]);
    assert_eq!(
        [told(&reversed["first_order"]), reversed["first_value"].clone()],
        [json!([[], "P", "Q"]), Value::Null]
    );
    assert_eq!(told(&changed["first_value"]), json!([["Q", "v"], 8, 1]));

    let cut = home.json("diff minimax alphabeta --game tree");
    assert_eq!(
        [told(&cut["first_order"]), cut["first_value"].clone()],
        [json!([["C"], "I", null]), Value::Null]
    );
    home.write("t", &stdout(&home, "trace --moves b2-b3 --engine alphabeta,depth=3 --json"));
    assert_eq!(home.json("diff t alphabeta,depth=3")["first_order"], Value::Null);
    assert_has(
        &stdout(&home, "diff t alphabeta,depth=3,quiescence=on"),
        "The smallest subtree whose value differs is after",
    );
}

#[test]
fn the_stored_traces_pass() {
    for name in ["trace", "heaps"] {
        let found = checked(
            &Home::new(),
            "-",
            &std::fs::read_to_string(format!("tests/stored/1/{name}.jsonl")).unwrap(),
        );
        assert_eq!(found["findings"], json!([]));
    }
}

#[test]
fn a_clean_report_says_when_it_has_seen_no_table() {
    let home = Home::new();
    for (table, is_left_out) in [("off", true), ("on", false)] {
        home.write(
            "t",
            &stdout(&home, &format!("trace --engine alphabeta,depth=2,table={table} --format jsonl")),
        );
        assert_eq!(stdout(&home, "check t").contains("No transposition table was checked"), is_left_out);
    }
}
