//! The fuzzy policy's decisions as they are made.

use super::Driver;

fn reached(driver: &mut Driver) -> (u32, u64) {
    driver.screen();
    let report = driver.app.bench.analysis().report().unwrap();
    (report.depth, report.nodes)
}

#[test]
fn the_depth_panel_has_a_row_for_each_iteration_and_a_sentence() {
    let mut driver = Driver::new();
    driver.keys(":engine full,policy=fuzzy,depth=10\n").shows("Stopped at").shows("go on").shows("seldep");
    insta::assert_snapshot!("brief", driver.screen());
    driver.keys("\t").shows("● target").shows("from -4 to 4").shows(" even ");
}

#[test]
fn another_policy_takes_the_same_search_further_or_leaves_it() {
    const DECIDED: &str = "bbb3/bb4/6/6/wwwwww/wwwwww w";
    let (mut driver, mut afresh) = (Driver::new(), Driver::new());
    driver.paste(DECIDED).keys(":engine full,policy=fuzzy,depth=12\n");
    afresh.paste(DECIDED).keys(":engine full,depth=12\n");
    assert!(reached(&mut driver).0 < 12);
    driver.keys("p").shows("would have stopped");
    assert_eq!(reached(&mut driver), reached(&mut afresh));
    // Had it started over, it would be back at the fuzzy policy's depth.
    driver.keys(":policy fuzzy\n").shows("Stopped at");
    assert_eq!(reached(&mut driver), reached(&mut afresh));
}

#[test]
fn the_chart_over_a_game_has_the_depths_that_searches_reach() {
    let mut driver = Driver::new();
    driver.paste("bbb3/bb4/6/6/wwwwww/wwwwww w").keys(":engine full,policy=fuzzy,depth=12\n");
    let (depth, _) = reached(&mut driver);
    let charted = |driver: &mut Driver| {
        driver.screen();
        driver.app.bench.analysis().curve.points[0].depths[2]
    };
    assert_eq!(charted(&mut driver), None, "it is not on the screen");
    driver.keys(" ").size = (160, 48);
    assert_eq!(charted(&mut driver), None, "the analysis is paused");
    assert_eq!(charted(driver.keys(" ")), Some(depth));
}

#[test]
fn each_decision_is_a_step_with_a_breakpoint() {
    let mut driver = Driver::new();
    driver
        .keys(":engine full,policy=fuzzy,depth=4\ni:break event decide\n")
        .keys("]")
        .shows("Going on from 1 to");
    driver.keys("]").shows("Going on from 2 to").keys("→").shows("iteration to depth 3");
}

#[test]
fn the_sentence_has_the_input_that_decides_in_nogo() {
    let mut driver = Driver::new();
    driver.size = (240, 60);
    driver.keys(":game nogo\n:engine classic\n").shows("Stopped at").shows("is 8.1.");
}
