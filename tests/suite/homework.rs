//! The trees of a course, and its worksheets, through the command line.

use serde_json::{Value, json};

use crate::real_files::run;
use crate::support::{self, Home, assert_has, failure, table};

fn analysed(tree: &str, engine: &[&str]) -> Value {
    support::json(&[&["analyze", "--game", "tree", "--position", tree], engine].concat(), "")
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_berkeley_case_gives_its_move_and_its_nodes() {
    let rows = table("../shared/data/trees/berkeley.tsv");
    assert_eq!(rows.len(), 82);
    for row in rows {
        let found = analysed(&row[2], &["--engine", &row[1]]);
        let mut visited: Vec<_> =
            found["visited"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        visited.sort_unstable();
        assert_eq!(
            (found["best_move"].as_str().unwrap(), visited.join(" ")),
            (&*row[3], row[4].clone()),
            "{}",
            row[0]
        );
    }
}

#[test]
fn a_chance_node_is_averaged_and_other_engines_say_who_can() {
    let found = analysed("max[chance[10,8,3],5]", &[]);
    assert_eq!((&found["value"], &found["best_move"]), (&json!(7), &json!("B")));
    assert_eq!(found["visited"], json!(["A", "B", "D", "E", "F", "C"]));
    assert_eq!(analysed("avg[1/4:8, 3/4:min[2.5,6]]", &[])["value"], 3.875);
    for (tree, engine, why) in [
        ("max[chance[10,8,3],5]", "alphabeta", "has a chance node; expectimax can"),
        ("players=2 [(1,2),(2,1)]", "expectimax", "several players; maxn can"),
        ("[1,2]", "maxn", "no players=N; alphabeta can"),
        ("[x=?,2]", "full", "an unknown leaf; alphabeta can"),
        ("[{1/2},{0/1}]", "minimax", "wins and visits in place of values; uct can"),
    ] {
        assert_has(&failure(&["analyze", "--position", tree, "--engine", engine], "", 1), why);
    }
}

#[test]
fn values_are_exact_however_close_or_large() {
    let found = analysed("[[0.3333333,1],[1/3,900000],[-inf,2]]", &["--engine", "pvs"]);
    assert_eq!(
        (&found["best_move"], &found["value_text"], &found["score"]),
        (&json!("C"), &json!("1/3"), &json!(0))
    );
    let tie = analysed("[0.3,chance[0.1:1,0.2:1,0.7:0]]", &[]);
    assert_eq!((&tie["best_move"], &tie["value"]), (&json!("B"), &json!(0.3)));
    assert_eq!(analysed("[[inf],3]", &[])["pruned_leaves"], json!(["C"]));
}

#[test]
fn bounds_prune_below_chance_as_in_the_textbook() {
    let found = analysed("bounds=-2..2 [chance[min[2,2],min[1,2]],chance[min[a=0,b=2],min[c=-1,d=0]]]", &[]);
    assert_eq!((&found["value"], &found["pruned_leaves"]), (&json!(1.5), &json!(["b", "c", "d"])));
}

#[test]
fn inner_values_limit_the_depth_and_reorder_the_next_iteration() {
    let tree = "[b=1[2,5],c=4[12,8]]";
    assert_eq!(analysed(tree, &["--engine", "alphabeta,depth=1"])["value"], 4);
    let deepened = analysed(tree, &["--engine", "alphabeta,deepening=on"]);
    assert_eq!(deepened["visited"], json!(["A", "b", "c", "A", "c", "D", "E", "b", "B"]));
}

#[test]
fn several_players_an_unknown_and_given_tallies() {
    let maxn = analysed("players=3 [[(1,2,6),(4,3,3)],[(6,1,2),(7,4,1)]]", &[]);
    assert_eq!((&maxn["values"], &maxn["best_move"]), (&json!([7.0, 4.0, 1.0]), &json!("C")));
    let unknown = analysed("[[3,12],[x=?,y=5]]", &[]);
    assert_eq!(unknown["value_text"], "3 if x ≤ 3; x if 3 < x ≤ 5; 5 if x > 5");
    assert_eq!((&unknown["pruned_when"], &unknown["best_move"]), (&json!({ "y": "x ≤ 3" }), &Value::Null));
    // Russell and Norvig's example: the choice turns on the constant.
    let tallied = |ucb| {
        analysed(&format!("ucb={ucb} {{37/100}}[a{{60/79}},b{{1/10}},c{{2/11}}]"), &[])["selected"].clone()
    };
    assert_eq!([tallied(1.4), tallied(1.5)], [json!([["a"]]), json!([["c"]])]);
}

#[test]
fn round_brackets_that_look_like_tuples_get_a_notice() {
    let notices = |tree| {
        Home::new()
            .command(&format!("analyze --position {tree}"))
            .assert()
            .success()
            .get_output()
            .stderr
            .clone()
    };
    assert_has(&String::from_utf8(notices("[[(1,2,6),(4,2,3)],[(6,1,2),(7,4,1)]]")).unwrap(), "players=3");
    assert!(notices("[[1,2],[3,4]]").is_empty());
}

#[test]
fn earlier_spellings_mean_the_same() {
    for (text, plain) in [
        ("[avg=3, exp:4, inf=5]", "[avg=3,exp=4,inf=5]"),
        ("min: min[b=3 [1 2]]", "min:[b=3,[1,2]]"),
        ("MIN root (l:(5 2) r=[4])", "min:root[l[5,2],r[4]]"),
        ("max[min[max 3, 2], 7]", "[[3,2],7]"),
    ] {
        assert_eq!(support::json(&["show", "--game", "tree", "--position", text], "")["position"], plain);
    }
}

#[test]
fn a_worksheet_is_seeded_and_prunes_as_much_as_it_is_told() {
    let home = Home::new();
    for (out, seed) in [("a", 1), ("b", 1), ("c", 2)] {
        home.command(&format!("worksheet --depth 4 --pruning 50 --count 2 --seed {seed} --out {out}"))
            .assert()
            .success()
            .stderr("");
    }
    assert!(
        home.read("a/key.tex") == home.read("b/key.tex") && home.read("a/key.tex") != home.read("c/key.tex")
    );
    for index in [1, 2] {
        assert_eq!(
            home.json(&format!("analyze a/trees.epd --index {index}"))["pruned_leaves"]
                .as_array()
                .unwrap()
                .len(),
            8
        );
    }
    let [sheet, key] = ["a/sheet.svg", "a/key.svg"].map(|name| home.read(name));
    roxmltree::Document::parse(&key).unwrap();
    assert!(
        key.contains("Pruned leaves")
            && key.contains(",+∞]")
            && !sheet.contains("Pruned leaves")
            && !sheet.contains(",+∞]")
    );
    assert_has(&home.failure("worksheet --depth 6 --branching 3"), "729 leaves");
}

#[test]
fn every_kind_of_worksheet_can_be_read_back_and_solved() {
    let home = Home::new();
    for kind in ["minimax", "expectimax", "bounded", "maxn", "unknown", "uct"] {
        home.command(&format!("worksheet --kind {kind} --count 1 --out {kind}")).assert().success();
        let engine = home.json(&format!("analyze {kind}/trees.epd"))["engine"].to_string();
        let expected = match kind {
            "minimax" | "unknown" => "alphabeta",
            "bounded" => "expectimax",
            _ => kind,
        };
        assert_has(&engine, expected);
    }
}

#[test]
fn names_stay_text_in_latex_and_the_graph_names_the_pruned_leaves() {
    let home = Home::new();
    home.command("worksheet --position [[a_1=3],[2,x_y=4]]").assert().success();
    assert_has(&home.read("worksheet/key.tex"), "Pruned leaves: x\\_y.");
    let graph = home.command("trace --position [[3],[2,[p=4,q=5]]] --format dot").assert().success();
    assert_has(&String::from_utf8_lossy(&graph.get_output().stdout), "1 pruned\\np q");
}

#[test]
fn a_name_that_starts_like_a_kind_gets_a_notice_and_pruned_leaves_their_values() {
    let home = Home::new();
    let [_, notices] = run(&home, "analyze --position max[expect[10,8,3],5]");
    assert_has(&notices, "expect was read as a node's name; for a kind of node, write exp[");
    let [answer, notices] = run(&home, "analyze --position ((3,12,8),(2,4,6))");
    assert_has(&answer, "pruned leaves: H=4 I=6");
    assert_eq!(notices, "");
}
