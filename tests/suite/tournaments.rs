//! `match` and `merge` with three engines or more.

use crate::matches::all_moves;
use crate::support::{Home, assert_has};

const FIELD: &str = "match --engine alphabeta,depth=1 --engine full,depth=3,hash=1 --engine random";

#[test]
fn a_round_robin_ranks_its_engines() {
    let result = Home::new().json(&format!("{FIELD} --games 8 --out t"));
    let standings = result["standings"].as_array().unwrap();
    let names: Vec<_> = standings.iter().map(|row| &row["name"].as_str().unwrap()[..4]).collect();
    assert_eq!(names, ["full", "alph", "rand"]);
    for row in standings {
        let [low, elo, high] = ["elo_low", "elo", "elo_high"].map(|key| row[key].as_f64().unwrap());
        assert!(low < elo && elo < high && row["games"] == 16, "{row}");
    }
}

#[test]
fn in_a_gauntlet_only_the_first_engine_meets_all() {
    let result = Home::new().json(&format!("{FIELD} --gauntlet --games 2 --out t"));
    let games = |row: &serde_json::Value| {
        (row["name"].as_str().unwrap().starts_with("alphabeta"), row["games"].as_u64().unwrap())
    };
    let mut games: Vec<_> = result["standings"].as_array().unwrap().iter().map(games).collect();
    games.sort_unstable();
    assert_eq!(games, [(false, 2), (false, 2), (true, 4)]);
}

#[test]
fn a_tournament_in_shards_or_in_stages_equals_the_whole() {
    let home = Home::new();
    let whole = home.json(&format!("{FIELD} --games 6 --out whole"));
    for shard in [1, 2] {
        home.json(&format!("{FIELD} --games 6 --shard {shard}/2 --out s{shard}"));
    }
    assert_eq!(home.json("merge s2 s1 --out merged")["standings"], whole["standings"]);
    home.json(&format!("{FIELD} --games 2 --out grown"));
    assert_eq!(home.json(&format!("{FIELD} --games 6 --out grown"))["standings"], whole["standings"]);
    for folder in ["merged", "grown"] {
        assert_eq!(all_moves(&home.path(folder)), all_moves(&home.path("whole")));
    }
    assert_has(&home.failure(&format!("{FIELD} --engine pvs,depth=1 --games 6 --out whole")), "names is");
}
