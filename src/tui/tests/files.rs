//! Opening, pasting and saving.

use std::fs;

use super::*;

impl Driver {
    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}

#[test]
fn the_picker_offers_the_examples_and_then_their_positions() {
    let mut driver = Driver::new();
    driver.keys("o").shows("example: how captures").shows("Cargo.toml");
    driver
        .keys("loops\n")
        .shows("1. One loop")
        .keys("↓\n")
        .shows("loops.epd 2/")
        .keys("]")
        .shows("loops.epd 3/");
}

#[test]
fn a_paste_is_moves_a_position_or_a_game() {
    let mut driver = Driver::new();
    driver.paste("a2-a3\r\n").paste("a5-a4").has_played("a2-a3 a5-a4");
    driver.paste("2. b2-b3 b5-b9").shows("cannot play \"b5-b9\"").has_played("a2-a3 a5-a4");
    driver.paste("2. b2-b3").paste("2... b5-b4").has_played("a2-a3 a5-a4 b2-b3 b5-b4");
    driver.paste("1. c2-c3").has_played("").paste("A2-B3 E5-D4").shows("read as RUC");
    driver.paste(" 6/6/6/6/w5/1b4 w\r").shows("1 v 1").shows("best a2xb1");
    driver.paste("6/6/6/6/w5/1b3 w").shows("rank 1 has 5 points").shows("1 v 1");
    driver.keys("bbbbbb/6/6/6/6/w5 b\n").shows("1 v 6");
}

#[test]
fn a_game_with_an_illegal_move_opens_as_far_as_it_is_legal() {
    let mut driver = Driver::new();
    fs::write(driver.path("bad.pgn"), "1. a2-a3 a5-a4 2. a3-a5").unwrap();
    driver.run_on("open", "bad.pgn").shows("opened the legal part only").shows("\"a3-a5\"");
    driver.keys("⇲").has_played("a2-a3 a5-a4").run_on("save", "bad.pgn").shows("exists");
    assert!(driver.file("bad.pgn").ends_with("a3-a5"));
}

#[test]
fn saving_keeps_the_other_games_and_respects_other_writers() {
    let mut driver = Driver::new();
    fs::write(driver.path("two.pgn"), "[Mine \"kept\"] a2-a3 * [Event \"second\"] b2-b3 *").unwrap();
    driver.run_on("open", "two.pgn").keys("]c2c3\n").shows("(unsaved)").keys("s").shows("saved 2 games");
    let saved = driver.file("two.pgn");
    assert!(saved.contains("[Mine \"kept\"]") && saved.contains("1. b2-b3 (1. c2-c3) *"), "{saved}");

    fs::write(driver.path("two.pgn"), "theirs").unwrap();
    driver.keys("s").shows("changed on disk");
    assert_eq!(driver.file("two.pgn"), "theirs");
    assert_eq!(driver.keys(":save!\n").file("two.pgn"), saved);
    assert_eq!(
        driver.run_on("save", "here.epd").file("here.epd"),
        "bbbbbb/bbbbbb/6/2w3/ww1www/wwwwww b 1 1\n"
    );
    driver.run_on("save", "no/such.pgn").shows("cannot write");
}

#[test]
fn unsaved_moves_are_kept_when_another_game_is_opened() {
    let mut driver = Driver::new();
    fs::write(driver.path("state"), "a file where the folder should be").unwrap();
    driver.keys("a2a3\n:new\n").shows("cannot write").has_played("a2-a3");
    fs::remove_file(driver.path("state")).unwrap();
    driver.keys(":new\n").shows("your unsaved moves are in").has_played("");
    let rescued = fs::read_dir(driver.path("state/unsaved")).unwrap().next().unwrap().unwrap().path();
    assert!(fs::read_to_string(rescued).unwrap().contains("1. a2-a3"));
}
