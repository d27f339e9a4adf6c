//! The engines' numeric parameters, as keys and as options.

use serde_json::Value;

use crate::support::{Home, assert_has};

const MIDDLE_GAME: &str = "--position 'b1bbb1/1bb1bb/2b1w1/1w1b2/w1ww1w/1www1w w'";

fn listed(home: &Home, flags: &str) -> Vec<Value> {
    home.json(&format!("params {flags}"))["params"].as_array().unwrap().clone()
}

fn keys(parameters: &[Value], field: &str) -> String {
    parameters.iter().map(|each| format!(",{}={}", each["name"].as_str().unwrap(), each[field])).collect()
}

#[test]
fn each_is_a_key_that_works_at_both_ends_of_its_range() {
    let home = Home::new();
    for (game, engine) in [
        ("surakarta", "full,depth=8,nodes=5000"),
        ("surakarta", "pvs,depth=3,policy=fuzzy,nodes=5000"),
        ("surakarta", "uct,nodes=50"),
        ("connect6", "full,nodes=500"),
        ("nogo", "full,nodes=100"),
        ("nogo", "alphabeta,depth=2"),
        ("tubstap", "full,nodes=100"),
    ] {
        let flags = format!("--game {game} --engine {engine}");
        let parameters = listed(&home, &flags);
        assert!(
            !parameters.is_empty()
                && parameters
                    .iter()
                    .all(|each| each["step"].as_f64().unwrap() > 0.0 && each["description"] != "")
        );
        let search = |keys: &str| {
            let report = home.json(&format!("analyze {flags}{keys}"));
            ["best_move", "nodes", "score"].map(|key| report[key].clone())
        };
        assert_eq!(search(&keys(&parameters, "value")), search(""), "{flags}");
        for end in ["min", "max"] {
            assert!(search(&keys(&parameters, end))[0].is_string(), "{flags}");
        }
    }
}

#[test]
fn a_key_changes_the_search_and_a_bad_one_is_named() {
    let home = Home::new();
    let nodes = |keys: &str| {
        home.json(&format!("analyze {MIDDLE_GAME} --engine full,depth=14{keys}"))["nodes"].as_u64().unwrap()
    };
    assert!(nodes(",lmr_base=0,lmr_growth=0") > nodes(""));
    assert_has(
        &home.failure("analyze --engine full,lmr_base=9000"),
        "lmr_base must be a whole number from 0 to 800",
    );
    assert_has(&home.failure("analyze --engine full,lmr_bsae=1"), "lmr_base");
}

#[test]
fn they_are_ugi_options() {
    let home = Home::new();
    let outside = format!("--engine 'external,depth=8,cmd={} engine'", env!("CARGO_BIN_EXE_plyscope"));
    let offered = listed(&home, &outside);
    for own in listed(&home, "--engine full,policy=fixed") {
        let option = offered
            .iter()
            .find(|option| option["name"] == format!("option.{}", own["name"].as_str().unwrap()))
            .unwrap();
        assert_eq!(
            ["value", "min", "max"].map(|key| &option[key]),
            ["value", "min", "max"].map(|key| &own[key])
        );
    }
    let nodes = |engine: &str| home.json(&format!("analyze {MIDDLE_GAME} {engine}"))["nodes"].clone();
    assert_eq!(
        nodes(&outside.replace("cmd=", "option.lmr_base=0,cmd=")),
        nodes("--engine full,depth=8,lmr_base=0")
    );
    assert_ne!(nodes(&outside), nodes("--engine full,depth=8,lmr_base=0"));
}
