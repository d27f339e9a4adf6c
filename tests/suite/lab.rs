//! `fit` and `experiment`.

use serde_json::Value;

use crate::support::{Home, assert_has};

#[test]
fn a_fitted_model_is_repeatable_and_decides_as_its_coefficients_say() {
    let home = Home::new();
    let command =
        "fit --engine alphabeta,table=on,depth=4,hash=1 --samples samples.jsonl --settings quick.toml";
    home.write("quick.toml", "[openings]\ndepth = 2");
    home.json(&format!("{command} --games 30 --out half.fml"));
    let fit = home.json(&format!("{command} --games 40 --out resumed.fml"));
    home.json(&format!(
        "{} --games 40 --concurrency 1 --out fresh.fml",
        command.replace("samples.jsonl", "other.jsonl")
    ));
    assert!(
        home.read("resumed.fml") == home.read("fresh.fml") && home.read("half.fml") != home.read("fresh.fml")
    );
    assert!(fit["r_squared"]["cost"].as_f64().unwrap() > 0.8, "{fit}");
    let costs: Vec<f64> =
        fit["depths"].as_array().unwrap().iter().map(|depth| depth["nodes"].as_f64().unwrap()).collect();
    assert!(costs.is_sorted() && costs[3] == 1.0, "{costs:?}");

    // At the start only the opening's rule fires.
    let decision =
        home.json("analyze --engine alphabeta,depth=4,policy=fuzzy,model=fresh.fml")["decision"].take();
    let value = |name: &str| match name {
        "constant" => 1.0,
        "strength" => decision["military_strength"].as_f64().unwrap(),
        _ => decision["inputs"][name].as_f64().unwrap(),
    };
    let terms = fit["coefficients"]["extra depth"]["opening"].as_object().unwrap();
    let expected: f64 =
        terms.iter().map(|(name, coefficient)| coefficient.as_f64().unwrap() * value(name)).sum();
    assert!((decision["rules"][0]["extra"].as_f64().unwrap() - expected).abs() < 1e-9, "{decision}");

    assert_has(&home.failure(&format!("{command} --seed 1")), "seed is 0 there");
    assert_has(&home.failure(&format!("{command} --games 2")), "too few");
    assert_has(&home.failure("fit --out nowhere/model.fml"), "a folder that exists");
}

#[test]
fn probes_count_towards_the_nodes_of_a_match_and_stay_within_a_node_limit() {
    let home = Home::new();
    let analysed = |keys: &str| {
        home.json(&format!(
            "analyze --moves 'b2-b3 e5-e4' --engine full,deepening=off,policy=fuzzy,depth=5{keys}"
        ))
    };
    let spent = |result: &Value| {
        result["nodes"].as_u64().unwrap() + result["decision"]["probe_nodes"].as_u64().unwrap()
    };
    let (free, paper) = (analysed(""), analysed(",model=paper"));
    assert!(free["decision"]["probe_nodes"].as_u64().unwrap() > 100 && paper["decision"]["probe_nodes"] == 0);
    for limit in [1, 3, 50, 2000] {
        assert!(spent(&analysed(&format!(",nodes={limit}"))) <= limit);
    }
    home.json("match --moves 'b2-b3 e5-e4' --opening-plies 0 --engine full,deepening=off,policy=fuzzy,depth=5 --engine random --games 1 --out m");
    let game: Value = serde_json::from_str(home.read("m/match.jsonl").lines().nth(1).unwrap()).unwrap();
    assert_eq!(game["moves"][2]["nodes"], spent(&free));
}

#[test]
fn a_probe_that_has_used_up_its_nodes_leaves_a_sampling_search_its_own() {
    assert_eq!(Home::new().json("analyze --engine uct,nodes=40")["nodes"], 40);
}

#[test]
fn depth_policies_sets_our_four_tables_beside_the_papers() {
    let home = Home::new();
    let found = home.json("experiment depth-policies --games 4 --engine pvs,depth=2 --out e");
    let tables = found["tables"].as_array().unwrap();
    assert_eq!(tables[3]["title"], "Table 4: fuzzy against linear, linear first");
    assert_eq!(tables[3]["rows"][2].as_array().unwrap()[3..], [981, 1805]);
    for table in &tables[..4] {
        let count = |row: usize, column: usize| table["rows"][row][column].as_u64().unwrap();
        assert_eq!(count(0, 1) + count(0, 2) + count(5, 1), 2);
    }
    assert_eq!(tables[4]["rows"][3][0], "deepening against fixed");
    assert_has(&home.read("e/chart.csv"), "\nfixed,4,2.000\n");
    assert_has(&home.read("e/tables.csv"), "fuzzy first\",seconds a game,paper: fuzzy,535\n");
    let svg = home.read("e/chart.svg");
    let chart = roxmltree::Document::parse(&svg).unwrap();
    assert!(chart.descendants().any(|node| node.text().is_some_and(|text| text.trim() == "paper's form")));
}

#[test]
fn alphabeta_against_uct_keeps_the_ratio_of_the_times() {
    let found = Home::new().json("experiment alphabeta-uct --games 2 --time 1");
    let titles = [0, 1, 2].map(|index| found["tables"][index]["title"].as_str().unwrap().to_owned());
    assert_eq!(titles[2], "Table 3: 4 ms a move (paper: 120 s)");
    assert_eq!(found["curves"][1]["points"], serde_json::json!([[1.0, 80.0], [2.0, 85.0], [4.0, 95.0]]));
}
