//! Another engine's trace in the Steps view.

use std::fs;

use serde_json::json;

use super::Driver;

/// A game that is not ours. Node 3 gets a window that is not negated, and the root returns its last move's score.
pub fn theirs(last_score: i32) -> String {
    let lines = [
        json!({"event": "start", "game": "duel", "sides": ["Red", "Blue"], "unit": 10, "mate": 100_000}),
        json!({"event": "enter", "id": 1, "depth": 1, "board": ". . .\n. . .", "moves": ["a2-a3", "up", "down"]}),
        json!({"event": "enter", "id": 2, "parent": 1, "move": "a2-a3", "depth": 0, "board": "R . .\n. . ."}),
        json!({"event": "exit", "id": 2, "score": -40_005}),
        json!({"event": "enter", "id": 3, "parent": 1, "move": "up", "depth": 0, "alpha": 40_005, "board": ". R .\n. . ."}),
        json!({"event": "exit", "id": 3, "score": 1}),
        json!({"event": "enter", "id": 4, "parent": 1, "move": "down", "depth": 0, "alpha": -40_006, "beta": -40_005, "board": ". . .\n. R \u{1b}"}),
        json!({"event": "exit", "id": 4, "score": last_score}),
        json!({"event": "exit", "id": 1, "score": -last_score}),
    ];
    lines.map(|line| line.to_string() + "\n").concat()
}

fn opened(text: &str) -> Driver {
    let mut driver = Driver::new();
    fs::write(driver.path("theirs.jsonl"), text).unwrap();
    driver.run_on("open", "theirs.jsonl");
    driver
}

#[test]
fn a_game_that_is_not_ours_is_shown_in_its_own_terms() {
    let mut driver = opened(&theirs(7));
    driver.shows("theirs.jsonl · duel").shows("Red to move").shows(". . .");
    driver.keys("→→").shows("Blue to move").shows("R . .").shows("2 moves left: up down");
    driver.keys("→→").says("α rises from -∞ to +4000.5");
    for _ in 0..5 {
        driver.keys("\t").hides("White").hides("surakarta").hides("Eval").hides("b2-b3");
    }
    driver.keys("n").says("our engines do not play duel").keys(":perft 1\n").says("position is not known");
    driver.keys(":why down\n").says("down was tried as move 3 of its node, with a null window");
}

#[test]
fn a_trace_that_names_no_game_gets_our_board_only_if_it_fits() {
    let bare = |mv| {
        let enter = json!({"event": "enter", "id": 2, "parent": 1, "move": mv, "depth": 0});
        format!("{}\n{enter}\n", json!({"event": "enter", "id": 1, "depth": 1}))
    };
    opened(&bare("a2-a3")).shows("White to move");
    opened(&bare("e2e4")).shows("an unknown game").keys("→").shows("First");
}

#[test]
fn a_key_goes_from_finding_to_finding() {
    let mut driver = opened(&theirs(7));
    driver.shows("2 errors and 0 warnings").shows("node 3, after up");
    driver
        .keys("e")
        .shows("Node 3")
        .shows("[negamax]")
        .shows(". R .")
        .says("it is passed on as it is. Usually");
    insta::assert_snapshot!(driver.screen());
    driver.keys("e").shows("Node 1").says("that is the last move's score");
    driver.keys("e").shows("Node 3").keys("E").shows("Node 1");
    driver.keys("K").shows("▸ node 3").keys("K").shows("▸ node 1");
    Driver::new().keys("2e").says("findings are for a trace from a file");
}

#[test]
fn versus_takes_a_second_trace() {
    let mut driver = opened(&theirs(7));
    fs::write(driver.path("other.jsonl"), theirs(9)).unwrap();
    driver
        .run_on("versus", "other.jsonl")
        .says("the same nodes in the same order")
        .says("differs is after down");
    driver.keys("\n").shows("Node 4");
}

#[test]
fn analysis_opens_at_the_root_of_a_trace_of_our_game() {
    let lines = [
        json!({"event": "start", "game": "surakarta", "moves": ["b2-b3", "e5-e4", "c2-c3"]}),
        json!({"event": "enter", "id": 1, "depth": 0}),
        json!({"event": "exit", "id": 1, "score": 0}),
    ];
    opened(&lines.map(|line| line.to_string()).join("\n")).keys("1").shows("Black to move").shows("c2-c3");
}
