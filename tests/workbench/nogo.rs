//! NoGo in each view.

use insta::assert_snapshot;

use super::*;

fn driver() -> Driver {
    let quick =
        "nogo.review.engine = 'full,nodes=100,hash=1'\nevolution = { models = 4, games = 1, playouts = 9 }";
    let folder = Rc::new(tempfile::tempdir().unwrap());
    let mut driver = Driver::start("new game", start_of("nogo"), "fml,nodes=500,model=start", quick, folder);
    driver.keys(":a8 j2 b9 h1 e5\n");
    driver
}

#[test]
fn the_board_has_its_marks_and_ratings_and_the_panel_follows_the_cursor() {
    let mut driver = driver();
    assert_snapshot!("analysis", driver.screen());
    driver.keys("\n").shows("no legal move under the cursor").keys("→").shows("f5 gets");
}

#[test]
fn steps_speaks_of_flat_search_and_of_rave() {
    let mut driver = driver();
    driver.keys("2:engine mc,nodes=9\n→→→").shows("whose turn it is");
    driver.keys(":engine full,nodes=9\n⇱→→→").shows("RAVE");
}

#[test]
fn the_lab_evolves() {
    driver().keys(":evolve 2\n").shows("The repository after round 2");
}

#[test]
fn a_game_is_played_and_reviewed() {
    let mut driver = driver();
    driver.keys(":play here white level3\n:e4\n").screen();
    assert_eq!(driver.app.bench.history().moves().len(), 7);
    driver.keys("3").shows("Accuracy");
}

#[test]
fn a_point_that_is_typed_without_the_colon_gets_a_reminder() {
    Driver::new().keys(":game nogo\ne").says(": types one");
}
