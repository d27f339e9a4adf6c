//! Changing a game, and setting up a position.

use super::*;

#[test]
fn variations_are_promoted_and_deleted_and_all_of_it_is_undone() {
    let mut driver = Driver::new();
    driver.paste("[Event \"x\"] 1. a2-a3 (1. b2-b3 b5-b4 (1... c5-c4 2. c2-c3)) a5-a4 *");
    let first = driver.movetext();
    driver.keys("↓↓").has_played("a2-a3").keys("↓→↓^").has_played("b2-b3 c5-c4");
    driver.holds("1. a2-a3 (1. b2-b3 c5-c4 (1... b5-b4) 2. c2-c3) 1... a5-a4 *");
    driver
        .keys("^")
        .holds("1. b2-b3 (1. a2-a3 a5-a4) 1... c5-c4 (1... b5-b4) 2. c2-c3 *")
        .keys("^")
        .shows("main line already");
    let last = "1. b2-b3 (1. a2-a3 a5-a4) 1... b5-b4 *";
    driver.keys("x").shows("deleted 2 moves").has_played("b2-b3").holds(last).shows("(unsaved)");
    driver
        .keys("z")
        .has_played("b2-b3 c5-c4")
        .keys("zz")
        .holds(&first)
        .hides("(unsaved)")
        .keys("z")
        .shows("nothing to undo");
    driver.keys("ZZZ").holds(last).keys("zd2d3\nZ").shows("nothing to redo");
}

#[test]
fn comments_marks_and_tags_read_back() {
    let mut driver = Driver::new();
    driver.paste("[Event \"x\"] 1. a2-a3 $14 {[%clk 0:01:00] old} *").keys("→; and new\n!!");
    driver.holds("1. a2-a3? $14 {[%clk 0:01:00] old and new} *");
    driver.keys(":comment\n:mark none\n").holds("1. a2-a3 $14 {[%clk 0:01:00]} *");
    driver.keys(":tag FEN x\n").shows("cannot be changed").keys(":tag Result 2-0\n").shows("a result is");
    for comment in ["a } b { c", "a2-a3; a5-a4", "50% [% off"] {
        let (mut driver, mut other) = (Driver::new(), Driver::new());
        driver.keys(&format!("a2a3\n;{comment}\n:tag White A \"B\"]\n:tag Result 0-1\nG"));
        other.paste(&driver.app.clipboard.take().unwrap()).keys("→");
        assert_eq!(other.app.bench.comment(), comment);
        assert!(
            other.app.bench.document().record().tag("White") == Some("A \"B\"]")
                && other.movetext().ends_with("0-1")
        );
    }
}

#[test]
fn a_position_is_set_up_by_cursor_and_mouse_and_checked() {
    let mut driver = Driver::new();
    driver.keys("S↓↓w").shows("White has 13 pieces").keys("\n").shows("Set up a position");
    driver.keys("c").shows("the board is empty").keys(" ").shows("would be over");
    driver.click((16, 12)).click((16, 12)).keys("t→bz");
    insta::assert_snapshot!(driver.screen());
    assert_eq!(
        driver.keys("\n").shows("Lines for Black").app.bench.history().position().position_text(),
        "6/6/w5/6/2b3/6 b"
    );
    driver.keys("Sc⎋").shows("1 v 1");
}
