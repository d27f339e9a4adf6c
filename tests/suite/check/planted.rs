//! Each bug is found at its node, and no sound search is blamed.

use plyscope::search::Switch;
use proptest::prelude::*;
use serde_json::json;

use super::subject::{Bug, Style, Subject};
use super::{checked, errors};
use crate::support::{Home, assert_has, seeded};

#[test]
fn each_planted_bug_is_found_at_its_node() {
    let (home, plain) = (Home::new(), Style::default());
    let (table, bare) = (Style { table: true, ..plain }, Style { bare: true, ..plain });
    for (bug, style, rule) in [
        (Bug::NotNegatedWindow, bare, "window"),
        (Bug::NotSwappedWindow, bare, "window"),
        (Bug::MissedNegation, bare, "score"),
        (Bug::LastForBest, bare, "score"),
        (Bug::LastForBest, Style { minimax: true, ..bare }, "score"),
        (Bug::EarlyCutoff, bare, "cutoff"),
        (Bug::NoCutoff, bare, "missed_cutoff"),
        (Bug::NoScoutResearch, Style { pvs: true, ..bare }, "research"),
        (Bug::NoScoutResearch, Style { pvs: true, fail_hard: true, ..plain }, "research"),
        (Bug::NoReducedResearch, Style { reductions: true, ..plain }, "research"),
        (Bug::FailLowStoredExact, table, "store"),
        (Bug::FailLowStoredExact, Style { fail_hard: true, ..table }, "store"),
        (Bug::FailHighStoredUpper, table, "store"),
        (Bug::ShallowEntry, table, "probe_depth"),
        (Bug::WrongBound, table, "probe_bound"),
        (Bug::WrongBestMove, plain, "best_move"),
        (Bug::FlatMate, plain, "mate"),
        (Bug::MateThroughTable, table, "mate"),
        (Bug::SharedKey, plain, "key"),
        (Bug::DriftingEvaluation, plain, "evaluation"),
        (Bug::IllegalMove, plain, "illegal_move"),
        (Bug::DroppedMove, plain, "missed_move"),
    ] {
        let struck = (0..40)
            .map(|seed| Subject::run(style, seed, Some(bug)))
            .filter(|subject| subject.victim.is_some());
        let subjects: Vec<_> = struck.take(3).collect();
        assert!(!subjects.is_empty(), "{bug:?} never strikes");
        for Subject { victim, trace, .. } in subjects {
            let found = checked(&home, "-", &trace);
            let places: Vec<_> =
                errors(&found).iter().map(|error| json!([error["rule"], error["node"]])).collect();
            assert!(places.contains(&json!([rule, victim])), "{bug:?} at {victim:?}: {found}");
            // The next sighting of a position differs from the faulty one too.
            assert!(
                places.iter().all(|place| place[0] == rule
                    && (place[1] == json!(victim) || ["key", "evaluation"].contains(&rule))),
                "{bug:?}: {found}"
            );
        }
    }
}

#[test]
fn a_finding_gives_the_node_the_path_the_numbers_and_the_cure() {
    let lines = [
        r#"{"event":"enter","id":1,"depth":2}"#,
        r#"{"event":"enter","id":2,"parent":1,"move":"left","depth":1}"#,
        r#"{"event":"enter","id":3,"parent":2,"move":7,"depth":0}"#,
        r#"{"event":"exit","id":3,"score":-8}"#,
        r#"{"event":"enter","id":4,"parent":2,"move":8,"depth":0,"beta":-8}"#,
        r#"{"event":"exit","id":4,"score":-3}"#,
        r#"{"event":"exit","id":2,"score":3}"#,
        r#"{"event":"exit","id":1,"score":3}"#,
    ];
    let output =
        Home::new().command("check -").write_stdin(lines.join("\n")).assert().code(3).get_output().clone();
    assert_has(
        &String::from_utf8(output.stdout).unwrap(),
        "error[score]: a score is not the best of its children's (2 times)
  node 2, after left (3 nodes)
    It returns 3 in the window (-∞, +∞), but the best of its moves gives 8; that is the last move's score.
  node 1, the root
    It returns 3 in the window (-∞, +∞), but the best of its moves gives -3; that is the highest before they are negated.
  Usually a child's score is not negated",
    );
}

#[test]
fn in_a_game_of_ours_the_rules_give_the_moves() {
    let home = Home::new();
    let trace = home.command("trace --engine alphabeta,depth=1 --json").output().unwrap().stdout;
    let found = checked(&home, "-", &String::from_utf8(trace).unwrap().replace("\"f2-f3\"", "\"f2-f4\""));
    let messages: Vec<_> = errors(&found).iter().map(|error| error["message"].as_str().unwrap()).collect();
    assert_has(messages[0], "f2-f4 is illegal");
    assert_has(messages[1], "never tries f2-f3.");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_sound_search_is_blamed(seed: u64, flags: [bool; 11], rare in 0..8) {
        let [fail_hard, strict, table, narrows, pvs, aspiration, mtdf, reductions, null_move, quiescence, bare] = flags;
        let style = match rare {
            0 => Style { minimax: true, quiescence, bare, ..Style::default() },
            _ => Style { minimax: false, fail_hard, strict, table, narrows, pvs, trusts_scouts: rare == 1 && !fail_hard && !quiescence && !mtdf && !aspiration, aspiration, mtdf: mtdf && !strict && !fail_hard, reductions, null_move, quiescence, bare },
        };
        let found = checked(&Home::new(), "-", &Subject::run(style, seed, None).trace);
        prop_assert_eq!(errors(&found).first().copied(), None, "{:?}", style);
        // Only what the trace leaves out may raise a doubt.
        prop_assert!(found["warnings"] == 0 || bare || strict, "{:?}: {}", style, found["findings"][0]);
    }
}

/// Each game, with a file of positions, and the engines and the depth to try.
const GAMES: [(&str, &[&str], u32); 6] = [
    ("surakarta/tactics.epd", &["minimax", "alphabeta", "pvs", "full", "uct"], 7),
    ("surakarta/endings.epd", &["alphabeta", "pvs", "full"], 9),
    ("connect6/puzzles.epd", &["alphabeta", "pvs", "full", "uct"], 3),
    ("nogo/small.epd", &["minimax", "alphabeta", "pvs", "full", "mc"], 8),
    ("tubstap/defences.epd", &["alphabeta", "pvs", "full", "hybrid", "uct-pw"], 4),
    ("tree/trees.epd", &["minimax", "alphabeta", "pvs", "full", "uct"], 6),
];

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn our_own_traces_have_no_error(game in 0..GAMES.len(), picks: [usize; 4], switches in prop::sample::subsequence(Switch::ALL, 0..=12), values: u32) {
        let ((file, engines, most_depth), home) = (GAMES[game], Home::new());
        let (engine, depth) = (engines[picks[0] % engines.len()], 1 + picks[1] % most_depth as usize);
        let keys = switches.iter().enumerate().map(|(index, switch)| format!(",{}={}", switch.name(), if values >> (2 * index) & 3 == 0 { "off" } else { "on" }));
        let nodes = if engine.starts_with("uct") || file.starts_with("tub") { 300 } else { 4_000 };
        let command = format!(
            "trace {}/positions/{file} --game {} --index {} --lines {} --json --engine {engine},hash=1,depth={depth},nodes={nodes}{}",
            env!("CARGO_MANIFEST_DIR"), file.split('/').next().unwrap(), 1 + picks[2] % 3, 1 + picks[3] % 3, keys.collect::<String>()
        );
        let trace = home.command(&command).assert().success().get_output().stdout.clone();
        let found = checked(&home, "-", &String::from_utf8(trace).unwrap());
        prop_assert_eq!(errors(&found).first().copied(), None, "{}", command);
    }
}

#[test]
fn a_node_that_reduces_itself_is_not_taken_for_a_reduced_search() {
    let home = Home::new();
    let trace = home
        .command("trace --moves 'b2-b3 e5-e4 e2-e3 b5-b4' --engine full,depth=12 --json")
        .output()
        .unwrap()
        .stdout;
    let trace = String::from_utf8(trace).unwrap();
    assert_has(&trace, "unfamiliar");
    assert_eq!(checked(&home, "-", &trace)["findings"], json!([]));
}
