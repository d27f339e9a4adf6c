//! `plyscope trace`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{self, assert_has, plyscope};

const MIDDLE_GAME: &str = "bb2bb/1bb1bw/1bb1b1/1www2/1wwww1/ww2w1 b";

fn trace(arguments: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    String::from_utf8(
        plyscope(folder.path(), &["trace"]).args(arguments).assert().success().get_output().stdout.clone(),
    )
    .unwrap()
}

/// The records, once it is checked that every node is entered from its parent and left.
fn records(arguments: &[&str]) -> Vec<Value> {
    let records: Vec<Value> = trace(&[arguments, &["--format", "jsonl"]].concat())
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let mut open = vec![&Value::Null];
    for record in &records {
        match record["event"].as_str().unwrap() {
            "enter" => {
                assert_eq!(&record["parent"], open[open.len() - 1]);
                open.push(&record["id"]);
            }
            "exit" => assert_eq!(Some(&record["id"]), open.pop()),
            _ => {}
        }
    }
    assert_eq!(open.len(), 1);
    records
}

fn of<'a>(records: &'a [Value], event: &str) -> Vec<&'a Value> {
    records.iter().filter(|record| record["event"] == event).collect()
}

#[test]
fn a_traced_search_has_the_nodes_and_result_of_an_untraced_one() {
    for engine in [
        "minimax,depth=2",
        "alphabeta,depth=3",
        "pvs,depth=3,table=on",
        "full,depth=4,reductions=on",
        "full,nodes=3000",
        "full,policy=fuzzy,depth=2",
        "uct,nodes=40",
    ] {
        let flags = ["--position", MIDDLE_GAME, "--engine", engine, "--lines", "2"];
        let (records, untraced) = (records(&flags), support::json(&[&["analyze"], &flags[..]].concat(), ""));
        let (node, leaf) =
            if engine.starts_with("uct") { ("playout", "playout") } else { ("enter", "evaluate") };
        assert_eq!(
            [&untraced["nodes"], &untraced["leaves"]],
            [of(&records, node).len(), of(&records, leaf).len()],
            "{engine}"
        );
        let end = of(&records, "end")[0];
        assert_eq!(
            [&end["best_move"], &end["score"]],
            [&untraced["best_move"], &untraced["score"]],
            "{engine}"
        );
    }
}

#[test]
fn the_classic_tree_in_each_format() {
    let records = records(&["--game", "tree"]);
    assert_eq!(
        of(&records, "enter")[5],
        &json!({"event": "enter", "id": 6, "parent": 1, "move": "C", "depth": 1, "alpha": -32000, "beta": -3})
    );
    assert_eq!(of(&records, "cutoff")[0], &json!({"event": "cutoff", "id": 6, "skipped": 2}));
    assert_has(
        &trace(&["--game", "tree"]),
        "  #6 C, MIN to move, depth 1, α = 3 and β = +∞\n    #7 H, MAX to move, depth 0, α = 3 and β = +∞\n      evaluated 2 (over)\n    cut-off, 2 skipped\n    returns ≤2\n",
    );
    assert_has(&trace(&["--game", "tree", "--negamax"]), "cut-off, 2 skipped\n    returns ≥-2\n");
    assert_has(&trace(&["--game", "tree", "--format", "dot"]), "n6 -> cut6");
}

#[test]
fn caps_and_root_moves_limit_a_trace_and_leave_it_well_formed() {
    let entered =
        |more: &[&str]| of(&records(&[&["--engine", "alphabeta,depth=3"], more].concat()), "enter").len();
    assert_eq!(
        [
            entered(&["--max-ply", "1"]),
            entered(&["--max-nodes", "40"]),
            entered(&["--max-ply", "1", "--max-nodes", "5"])
        ],
        [17, 40, 5]
    );
    assert_eq!(entered(&["--max-ply", "1", "--only", "a2-a3 f2f3"]), 3);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plyscope"));
    let mut child = command
        .args(["trace", "--engine", "minimax,depth=30"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(3).count(), 3);
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr.as_slice()), (Some(0), &b""[..]));
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_renders_the_export() {
    for (flags, nodes) in [
        (&["--game", "tree"][..], 12),
        (&["--engine", "full,depth=2", "--max-ply", "0"], 2),
        (&["--engine", "minimax,depth=3", "--max-nodes", "30"], 30),
    ] {
        let graph = trace(&[flags, &["--format", "dot"]].concat());
        let drawn =
            assert_cmd::Command::new("dot").arg("-Tsvg").write_stdin(graph).assert().success().stderr("");
        assert_eq!(
            String::from_utf8_lossy(&drawn.get_output().stdout).matches("class=\"node\"").count(),
            nodes
        );
    }
}
