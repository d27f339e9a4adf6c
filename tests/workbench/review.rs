//! Reviewing a game, and trying its mistakes again.

use super::*;

/// White's first move misses a piece that hangs.
const MISSED: &str = "[FEN \"2bbbb/b1bbbb/6/w1bww1/1wwww1/2w1ww w 2 11\"] 11. f1-f2 a5-b5 12. f2-f1 *";

fn reviewed() -> Driver {
    let mut driver = Driver::new();
    driver.paste(MISSED).keys("3");
    driver
}

#[test]
fn the_next_mistake_is_found_by_key_and_on_the_graph() {
    let mut driver = reviewed();
    insta::assert_snapshot!(driver.keys("n").has_played("f1-f2").shows("11. f1-f2?? · Blunder").screen());
    driver.keys("N").shows("no mistake before").keys("⇱").click((45, 3)).has_played("f1-f2");
    driver
        .keys("w")
        .shows("Best line, 1 of")
        .shows("last b2xa5")
        .keys("⎋W")
        .shows("Refutation, 2 of")
        .has_played("f1-f2");
    driver.keys("w\n").has_played("b2xa5").shows("Lines for Black");
}

#[test]
fn a_retry_hides_the_answer_and_leaves_the_game_alone() {
    let mut driver = reviewed();
    let game = driver.keys("v").movetext();
    driver.keys("t").has_played("").shows("White played 11. f1-f2").hides("b2xa5");
    driver
        .keys("e1f2\n")
        .shows("Not e1-f2")
        .keys("H")
        .shows("»")
        .hides("b2xa5")
        .keys("H")
        .shows("best b2xa5");
    driver.keys("b2a5\n").shows("Right: b2xa5").keys("x").shows("Blunder").holds(&game);
}

#[test]
fn annotating_twice_adds_nothing_and_can_be_undone() {
    let mut driver = reviewed();
    let (plain, annotated) = (driver.movetext(), driver.keys("v").movetext());
    for part in
        ["f1-f2?? {[%eval", "b2xa5 was better", "({Better.} 11. b2xa5", "({The refutation.} 11. f1-f2"]
    {
        assert!(annotated.contains(part), "{part}: {annotated}");
    }
    assert_eq!(driver.app.bench.document().game().moves().len(), 3);
    driver.keys("v").holds(&annotated).keys("z").holds(&plain);
}

#[test]
fn after_a_retry_the_board_lies_as_before() {
    let mut driver = reviewed();
    assert!(!driver.keys("nr").shows("Blunder").keys("t").shows("Try again").app.arrangement.flipped);
    assert!(driver.keys("x").shows("Blunder").app.arrangement.flipped);
}
