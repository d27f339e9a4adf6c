//! The whole program on the game of `examples/own_game.rs`.

use std::process::Command;

use serde_json::Value;

fn json(arguments: &str) -> Value {
    let home = tempfile::tempdir().unwrap();
    let output = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--example", "own_game", "--"])
        .args(arguments.replace("FOLDER", home.path().join("match").to_str().unwrap()).split(' '))
        .arg("--json")
        .envs(["XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"].map(|name| (name, home.path())))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn it_is_the_default_game_beside_the_built_in_ones() {
    let start = json("show");
    assert_eq!((&start["game"], start["legal_moves"].as_array().unwrap().len()), (&"domineering".into(), 30));
    assert_eq!(json("show --game nogo")["game"], "nogo");
}

#[test]
fn it_is_searched_under_each_policy_and_played() {
    let score = |engine| json(&format!("analyze --engine {engine},depth=3"))["score"].clone();
    assert_eq!(score("minimax"), score("alphabeta"));
    for policy in ["fixed", "linear", "fuzzy"] {
        assert_eq!(
            json(&format!("analyze --engine pvs,depth=3,policy={policy}"))["decision"]["policy"],
            policy
        );
    }
    assert_eq!(json("match --engine full,depth=3 --engine random --games 4 --out FOLDER")["games"], 4);
}
