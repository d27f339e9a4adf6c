//! Connect6 in each view.

use insta::assert_snapshot;

use super::*;

fn driver() -> Driver {
    let quick = "connect6.review.engine = 'full,nodes=300,hash=1'";
    let folder = Rc::new(tempfile::tempdir().unwrap());
    let mut driver =
        Driver::start("new game", start_of("connect6"), "full,depth=2,time=60000,hash=1", quick, folder);
    driver.keys(":j10 k11 l10 i9 j9 k9 k10\n");
    driver
}

#[test]
fn the_board_fits_80_by_24_with_the_ranking() {
    let mut driver = driver();
    assert_snapshot!("analysis", driver.screen());
    driver.keys(":why a1\n").shows("outside the width of 20");
    assert_snapshot!("steps", driver.keys("⎋1←←2→→→→").screen());
}

#[test]
fn a_turn_is_two_clicks_and_is_taken_back_whole() {
    let mut driver = driver();
    driver.keys(":play here black level3\n").click((5, 2)).shows("1 stone to place").click((7, 2)).screen();
    assert_eq!(driver.app.bench.history().moves().len(), 11);
    driver.keys("z").has_played("j10 k11 l10 i9 j9 k9 k10").keys("3").shows("Accuracy");
}

#[test]
fn a_puzzle_takes_its_two_stones_in_either_order() {
    let mut driver = driver();
    let turn = driver.keys(":puzzles\n").app.bench.document().record().tag("bm").unwrap().to_owned();
    let (first, second) = turn.split_once(' ').unwrap();
    driver.keys(":a1 s19\n").shows("Not a1 s19").keys(&format!(":{second}\n")).shows("and then?");
    driver.keys(&format!(":{first}\n")).shows("Right so far");
}
