//! The fuzzy policy that decides after each iteration.

use serde_json::Value;

use crate::support::{Home, assert_has};

const LEVEL: &str = "--moves 'b2-b3 e5-e4'";
const DECIDED: &str = "--position 'bbb3/bb4/6/6/wwwwww/wwwwww w'";

fn passes(report: &Value) -> &Vec<Value> {
    report["decision"]["passes"].as_array().unwrap()
}

#[test]
fn it_decides_after_each_iteration_and_searches_as_a_fixed_depth_would() {
    let home = Home::new();
    for flags in ["", "--lines 3"] {
        let report = home.json(&format!("analyze {LEVEL} --engine full,policy=fuzzy,depth=10 {flags}"));
        let depth = report["depth"].as_u64().unwrap();
        assert_eq!(passes(&report).len() as u64, depth);
        for (pass, at) in passes(&report).iter().zip(1..) {
            assert_eq!((&pass["depth"], &pass["continues"]), (&at.into(), &(at < depth).into()));
            assert_eq!(pass["target"].as_f64().unwrap().round() > at as f64, at < depth);
            assert!(pass["inputs"]["share"].is_f64() && pass["rules"][0]["name"].is_string());
        }
        assert_eq!([&report["decision"]["depth"], &report["decision"]["probe_nodes"]], [depth, 0]);
        let fixed = home.json(&format!("analyze {LEVEL} --engine full,depth={depth} {flags}"));
        assert_eq!(["nodes", "lines"].map(|key| &report[key]), ["nodes", "lines"].map(|key| &fixed[key]));
        assert_eq!(fixed["decision"]["passes"][0]["inputs"], passes(&report)[0]["inputs"]);
    }
}

#[test]
fn a_decided_game_is_searched_less_deeply_on_any_number_of_threads() {
    let home = Home::new();
    for threads in [1, 2] {
        let depth = |position| {
            home.json(&format!("analyze {position} --engine full,policy=fuzzy,depth=14,threads={threads}"))["depth"].as_u64().unwrap()
        };
        assert!(depth(DECIDED) + 3 < depth(LEVEL));
    }
    let said =
        home.command(&format!("analyze {DECIDED} --engine full,policy=fuzzy,depth=14")).assert().success();
    assert_has(&String::from_utf8_lossy(&said.get_output().stdout), "White is clearly ahead, and ");
}

#[test]
fn older_models_and_engines_that_do_not_deepen_decide_once() {
    let home = Home::new();
    std::fs::copy("tests/stored/1/depth.fml", home.path("old.fml")).unwrap();
    for engine in ["full,model=paper", "full,model=old.fml", "alphabeta", "full,deepening=off"] {
        let report = home.json(&format!("analyze {LEVEL} --engine {engine},policy=fuzzy,depth=4"));
        assert!(passes(&report).is_empty() && report["depth"] == report["decision"]["depth"], "{engine}");
    }
}

#[cfg(unix)]
#[test]
fn an_outside_engine_is_judged_by_its_info_lines_and_stopped() {
    let home = Home::new();
    // It deepens a ply for every 20 ms, until it is told to stop.
    home.write(
        "engine.sh",
        "while read -r word rest; do case $word in ugi) echo ugiok;; isready) echo readyok;; go)
           for depth in $(seq 1 60); do
             echo info depth $depth score cp $1 nodes $((100 << depth / 2)) pv b2-b3
             read -r -t 0.02 word && break
           done
           echo bestmove b2-b3;; esac; done",
    );
    let stopped_at = |score: i32| {
        let report = home
            .json(&format!("analyze --engine 'external,policy=fuzzy,depth=20,cmd=bash engine.sh {score}'"));
        assert!(
            report["depth"].as_u64().unwrap() < 60 && passes(&report).last().unwrap()["continues"] == false
        );
        report["decision"]["depth"].as_u64().unwrap()
    };
    assert!(stopped_at(400) + 4 < stopped_at(0));
}

#[test]
fn on_a_clock_the_same_model_paces_the_search() {
    let home = Home::new();
    let nodes = |keys: &str| {
        let out = keys.len();
        let result = home.json(&format!("match --engine full,hash=1,policy=fuzzy{keys} --engine random --node-clock 200000 --games 2 --out {out}"));
        result["engines"][0]["nodes"].as_u64().unwrap()
    };
    let thrifty: String =
        ["settled", "doubt", "ahead", "behind"].map(|rule| format!(",fml.extra_effort.{rule}=-8")).concat();
    assert!(4 * nodes(&thrifty) < nodes(""));
}

#[test]
fn fit_makes_a_live_model_that_another_search_can_use() {
    let home = Home::new();
    let command = "fit --live --engine full,depth=3,hash=1 --games 16 --samples kept --out live.fml";
    let fitted = home.json(command);
    assert!(fitted["params"]["fml.extra_effort.ahead"].is_f64() && fitted["node_ratio"].is_f64());
    assert_eq!(home.json(command), fitted);
    let report = home.json("analyze --engine pvs,depth=3,policy=fuzzy,model=live.fml");
    assert_eq!(report["decision"]["model"], "live, tuned for full at depth 3");
    assert!(!passes(&report).is_empty());
}
