//! `tablebase` and `solve`, and who uses the tables.

use serde_json::json;

use crate::support::{Home, assert_has};

/// White is a piece down, with five on the board, and wins by best play.
const FIVE: &str = "--position 'b1b2b/6/6/6/6/w4w w'";
const FILE: &str = ".cache/plyscope/surakarta-50-count.endings";

#[test]
fn small_endings_need_no_set_up() {
    let home = Home::new();
    let winner = |position: &str| home.json(&format!("solve --position '{position}'"))["winner"].clone();
    assert_eq!(winner("6/4b1/3w2/6/1b4/3w2 w"), "draw");
    // Black's pieces must leave their corners, and are taken as they do: in time, or a ply too late.
    assert_eq!(
        ["w 0", "w 47", "w 48", "b 0"].map(|rest| winner(&format!("b4b/6/6/6/6/w5 {rest}"))),
        ["white", "white", "black", "black"]
    );
    let analysed = home.json("analyze --position 'b4b/6/6/6/6/w5 b'");
    assert_eq!((&analysed["stopped"], &analysed["depth"]), (&json!("solved"), &json!(1)));
}

#[test]
fn solve_proves_wins_and_draws_by_search_and_admits_the_rest() {
    let home = Home::new();
    let solved = |flags: &str| home.json(&format!("solve {flags}"));
    let won = solved("--position '6/6/6/6/w5/1b4 w' --engine full,endings=off");
    assert_eq!((&won["winner"], &won["best_move"]), (&json!("white"), &json!("a2xb1")));
    assert_eq!(solved("--position 'bbbbbb/bbbbbb/6/6/wwwwww/wwwwww w 48'")["winner"], "draw");
    assert_eq!(solved("--position 'bbbbbb/bbbbb1/6/6/wwwwww/wwwwww b 48'")["winner"], "white");
    assert_eq!(solved("--engine full,depth=4")["winner"], "unknown");
    assert_eq!(solved("--game tree --position '[[3,-12],[2,4]]'")["winner"], "max");
    let over = solved("--position '6/6/6/6/6/1b4 w'");
    assert_eq!((&over["winner"], &over["best_move"]), (&json!("black"), &json!(null)));
}

#[test]
fn the_cache_serves_analysis_stays_out_of_measurements_and_is_refused_when_damaged() {
    let home = Home::new();
    let nodes = |line: &str| home.json(&format!("{line} {FIVE}"))["nodes"].as_u64().unwrap();
    let (solve, bench) = (format!("solve {FIVE} --engine full,depth=4"), "bench --engine full,depth=6");
    let without = nodes(bench);
    assert_eq!(home.json(&solve)["winner"], "unknown");
    assert_has(&home.failure("bench --engine full,tablebase=cache"), "there are no end-game tables");

    assert_eq!(home.json("tablebase --pieces 5")["built"], true);
    assert_eq!(home.json("tablebase --pieces 5")["built"], false);
    assert_eq!(home.json(&solve)["winner"], "white");
    assert_eq!(nodes(bench), without);
    assert!(nodes("analyze --engine full,depth=6") < 20 && nodes(&format!("{bench},tablebase=cache")) < 20);
    assert_eq!(nodes("analyze --engine full,depth=6,tablebase=off"), without);
    home.write("other.toml", "[surakarta.rules]\nquiet_plies = 40\n");
    assert_eq!(home.json(&format!("{solve} --settings other.toml"))["winner"], "unknown");

    let mut bytes = std::fs::read(home.path(FILE)).unwrap();
    bytes[100_000] ^= 1;
    std::fs::write(home.path(FILE), bytes).unwrap();
    let refusal = "surakarta-50-count.endings: it is damaged";
    assert_has(&home.failure("bench --engine full,tablebase=cache"), refusal);
    let carried_on = home.command(&solve).assert().success();
    assert_has(&String::from_utf8_lossy(&carried_on.get_output().stderr), refusal);
    assert_has(&String::from_utf8_lossy(&carried_on.get_output().stdout), "Unknown");
    assert_eq!(home.json("tablebase --pieces 4")["built"], true);
}
