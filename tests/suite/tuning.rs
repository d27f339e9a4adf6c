//! `tune`

use std::fs;
use std::process::Stdio;

use crate::support::{Home, assert_has, wait_until};

const TUNE: &str = "tune --engine full,nodes=150,hash=1 --param lmr_base --param rfp_margin --pairs 1";

#[test]
fn a_killed_run_resumes_to_the_same_values_whatever_the_concurrency() {
    let home = Home::new();
    let whole = home.json(&format!("{TUNE} --games 60 --out whole"));
    let command = format!("{TUNE} --games 60 --concurrency 2 --out killed");
    let journal = || fs::read_to_string(home.path("killed/tune.jsonl")).unwrap_or_default();
    let mut child = home.process(&command).stdout(Stdio::null()).spawn().unwrap();
    wait_until("three iterations", || journal().matches('\n').count() > 3);
    child.kill().unwrap();
    child.wait().unwrap();
    home.write("killed/tune.jsonl", &format!("{}{{\"wi", &journal()[..=journal().rfind('\n').unwrap()]));
    assert_eq!(home.json(&command)["params"], whole["params"]);
    assert_eq!(journal(), home.read("whole/tune.jsonl"));

    assert_ne!(whole["params"]["lmr_base"], 100);
    assert_has(whole["spec"].as_str().unwrap(), &format!("lmr_base={}", whole["params"]["lmr_base"]));
    assert_has(&home.read("whole/chart.svg"), "rfp_margin");
    assert_has(&home.failure(&format!("{TUNE} --games 80 --out whole")), "games is 60 there");
    let confirm = whole["confirm"].as_str().unwrap().strip_prefix("plyscope ").unwrap();
    assert_eq!(home.json(&confirm.replace("--games 1000", "--games 2"))["games"], 2);
}

#[test]
fn a_price_on_nodes_makes_a_search_prune_more() {
    let command = "tune --engine full,depth=7,hash=1 --param 'lmr_base, int, 50, 0, 400, 50, 0.01' --games 40 --node-price 5000 --out t";
    assert!(Home::new().json(command)["params"]["lmr_base"].as_i64().unwrap() > 80);
}

#[test]
fn the_numbers_of_a_model_are_tuned_into_a_new_one() {
    let home = Home::new();
    let engine = "--engine alphabeta,depth=1,policy=fuzzy,model=paper";
    let tuned = home.json(&format!("tune {engine} --param 'fml.*' --games 8 --r-end 0.5 --out t"));
    let values = |flags: &str| {
        let listed = home.json(&format!("params {flags}"))["params"].as_array().unwrap().clone();
        listed.iter().map(|each| each["value"].clone()).collect::<Vec<_>>()
    };
    let by_keys = values(&format!("--engine {}", tuned["spec"].as_str().unwrap()));
    assert_ne!(by_keys, values(engine));
    assert_eq!(by_keys, values(&engine.replace("paper", "t/tuned.fml")));
}

#[test]
fn an_outside_engine_is_tuned_by_openbenchs_lines() {
    let home = Home::new();
    let command = format!(
        "tune --engine 'external,nodes=150,cmd={} engine' --params lines.txt --games 8 --out t",
        env!("CARGO_BIN_EXE_plyscope")
    );
    home.write("lines.txt", "\u{feff}lmr_base, int, 100.0, 0.0, 300.0, 50.0, 0.5\r\n\r\n");
    let value = home.json(&command)["params"]["option.lmr_base"].as_i64().unwrap();
    assert_eq!(home.read("t/tuned.txt"), format!("lmr_base, int, {value}, 0, 300, 50, 0.5\n"));
    assert_has(&home.read("t/engines.log"), "setoption name lmr_base value 1");
    home.write("lines.txt", "# mine\nlmr_base, int, 100, 0, x, 50, 0.5");
    assert_has(&home.failure(&command), "lines.txt: line 2: \"x\" is no number");
}

#[test]
fn a_sweep_gives_elo_with_intervals_for_each_value() {
    let home = Home::new();
    let swept = home.json("tune --engine full,nodes=150,hash=1 --sweep lmr_base=0,400 --games 6 --out s");
    assert_eq!(swept["games"], 12);
    let alone = home.json(
        "match --engine full,nodes=150,hash=1,lmr_base=400 --engine full,nodes=150,hash=1 --games 6 --out m",
    );
    let [elo, low, high] =
        ["elo", "elo_low", "elo_high"].map(|key| alone[key].as_f64().unwrap().round() + 0.0);
    assert_has(&swept["tables"].to_string(), &format!("[400,{elo},{low},{high},"));
}
