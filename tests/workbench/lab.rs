//! The Lab view, outside engines and the user's own model.

use std::fs;

use super::Driver;
use crate::workbench::Lab;

#[test]
fn a_match_is_watched_and_its_games_open_in_analysis() {
    let mut driver = Driver::new();
    insta::assert_snapshot!("menu", driver.keys("4").screen());
    driver.keys("\x20").shows("nothing has been started").keys(":match full vs\n").shows("name two engines");
    driver.keys(":match 4 full,depth=3,policy=linear vs pvs,depth=2\n");
    insta::assert_snapshot!("finished", driver.screen());
    driver.keys("↑↑\n").shows("game 2").shows("Game · ply 0 of").keys("⇲").shows("has won");
    driver.keys("4").shows("4 of 4").click_on("   1 ").shows("game 1 ·");
    driver.keys("4n").shows("the games so far are in").shows("Play engines against each other");
}

#[test]
fn a_paused_match_goes_on_where_it_was() {
    let mut driver = Driver::new();
    driver.app.bench.with_lab(|lab| lab.start_match("6 full,depth=2 vs random")).unwrap();
    driver.app.bench.with_lab(Lab::pause).unwrap();
    driver
        .keys("4")
        .shows("Match · paused")
        .shows("Space resume")
        .keys(" ")
        .shows("6 of 6")
        .shows("+6 =0 -0");
}

#[test]
fn a_tournament_ends_in_a_cross_table() {
    let mut driver = Driver::new();
    driver.keys(":match 2 full,depth=2 vs random vs pvs,depth=1\n").click_on("see Results");
    driver.shows("Standings").shows("3 random").shows("0/2");
}

#[test]
fn tuning_charts_each_parameter() {
    let mut driver = Driver::new();
    driver.keys(":tune 16 lmr_bsae of full\n").shows("unknown parameter");
    driver.keys(":tune 16 lmr_base rfp_margin of full,nodes=100\n");
    driver.shows("Each parameter").shows("● lmr_base").shows("● rfp_margin");
}

#[test]
fn a_parameter_is_adjusted_live() {
    let mut driver = Driver::new();
    driver
        .keys(":engine full,depth=5\n:params\n↓↓↓↓↓↓↓↓→→")
        .shows("lmr_base=170")
        .keys("←")
        .shows("lmr_base=140");
    assert!(driver.keys("⎋").app.bench.engine().spec().to_string().ends_with("lmr_base=140"));
}

#[test]
fn an_experiment_ends_in_its_tables() {
    let mut driver = Driver::new();
    driver.keys(":experiment depth-policy\n").shows("did you mean \"depth-policies\"");
    driver.keys(":experiment depth-policies 2\n").shows("A live fuzzy").click_on("see Results");
    driver.shows("Table 1: fuzzy against fixed, fuzzy first").shows("paper: fuzzy");
    assert!(driver.path("state/lab/depth-policies/chart.svg").is_file());
}

#[cfg(unix)]
#[test]
fn an_outside_engine_analyses_with_its_traffic_on_view() {
    let mut driver = Driver::new();
    let script = driver.path("engine.sh");
    let replies = "ugi) echo ugiok;; isready) echo readyok;; go) echo info depth 9 score cp 42 pv b2-b3 e5-e4; echo bestmove b2-b3;;";
    fs::write(&script, format!("while read word rest; do case $word in {replies} esac; done")).unwrap();
    driver.keys(":engine external,depth=9,cmd=sh ").paste(&script.display().to_string()).keys("\n");
    driver.shows("1 +0.42 b2-b3 e5-e4").shows("> go depth 9").shows("< bestmove b2-b3");
    driver.keys("i").shows("cannot be looked into");
    driver.keys(".").shows("the engine failed").shows("illegal move \"b2-b3\"");
    assert!(
        fs::read_to_string(driver.path("state/engine.log"))
            .unwrap()
            .contains("> position startpos moves b2-b3")
    );
    driver.keys("n").shows("minimax").shows("nodes in");
}

#[test]
fn a_model_is_read_again_on_request() {
    const MODEL: &str = include_str!("../../src/games/tree/depth.fml");
    let mut driver = Driver::new();
    let path = driver.path("mine.fml");
    fs::write(&path, MODEL).unwrap();
    driver
        .keys("R")
        .shows("has a built-in model")
        .keys(":set model=")
        .paste(&path.display().to_string())
        .keys("\n");
    fs::write(&path, MODEL.replace("<tskValue>0<", "<tskValue>-2<")).unwrap();
    driver.shows("fuzzy 4.0 → 4").keys("R").shows("fuzzy 2.0 → 2");
    fs::write(&path, "<broken").unwrap();
    driver.keys("R").shows("bad XML").shows("fuzzy 2.0 → 2");
}
