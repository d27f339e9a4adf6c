//! Saving as it goes, and resuming.

use std::fs;

use super::*;
use crate::workbench::stored_work;

impl Driver {
    /// Another workbench, which has resumed the latest work. This one still runs.
    fn resumed(&mut self) -> Driver {
        self.screen();
        self.app.bench.keep_now().unwrap();
        let mut other = self.beside();
        other.keys(":resume\n\n").shows("resumed");
        other
    }

    fn stored(&self) -> usize {
        stored_work(&self.path("state")).len()
    }
}

#[test]
fn the_file_the_place_and_the_changes_come_back_even_if_the_file_is_gone() {
    let mut driver = Driver::new();
    fs::write(driver.path("two.pgn"), format!("a2-a3 * {GAME}")).unwrap();
    driver.run_on("open", "two.pgn").keys("]→→→↓b5b4\n;mine\n←p");
    fs::remove_file(driver.path("two.pgn")).unwrap();
    let mut other = driver.resumed();
    other.has_played("d2-d3 e5-d4 b2-b3").holds(&driver.movetext()).shows("2/2 (unsaved)").shows("[fixed]");
    other.keys("s[").holds("1. a2-a3 *");
    assert!(fs::read_to_string(other.path("two.pgn")).unwrap().starts_with("a2-a3 * \n[Event"));
}

#[test]
fn analysis_comes_back_without_a_search() {
    let mut driver = Driver::with_game();
    let lines = driver.keys("3⇲1").shows("depth reached").app.bench.analysis().lines().to_vec();
    driver.app.bench.keep_now().unwrap();
    let mut other = driver.beside();
    other.app.bench.toggle_pause();
    other.app.bench.resume_from(&stored_work(&driver.path("state"))[0].folder).unwrap();
    assert!(other.app.bench.analysis().is_recalling() && other.app.bench.analysis().lines() == lines);
    other.app.bench.show_review();
    assert!(other.app.bench.review().unwrap().is_complete());
}

#[test]
fn a_game_and_a_draft_come_back() {
    let mut driver = Driver::new();
    let mut other = driver.keys(":play black 5+3 level3\nb5b4\n").resumed();
    other.holds(&driver.movetext()).shows("Paused").keys(" c5c4\n").screen();
    assert_eq!(other.app.bench.history().moves().len(), 5);
    Driver::new().keys("Scw→b").resumed().shows("wb4/6/6/6/6/6 w");
}

#[test]
fn no_workbench_and_no_file_overwrites_other_work() {
    let mut first = Driver::new();
    let mut second = first.keys("a2a3\n").resumed();
    second.keys("a5a4\n:new\n").shows("are kept").keys("c2c3\n").app.bench.keep_now().unwrap();
    first.keys("b5b4\n").app.bench.keep_now().unwrap();
    let mut third = first.beside();
    let mut games: Vec<_> = stored_work(&first.path("state"))
        .iter()
        .map(|stored| third.app.bench.resume_from(&stored.folder).map(|()| third.movetext()).unwrap())
        .collect();
    games.sort();
    assert_eq!(games, ["1. a2-a3 a5-a4 *", "1. a2-a3 b5-b4 *", "1. c2-c3 *"]);
}

#[test]
fn only_work_with_nothing_unsaved_is_ever_dropped() {
    let mut driver = Driver::new();
    assert_eq!(driver.beside().keys("35").app.bench.keep_now().unwrap(), None);
    driver.keys("a2a3\n");
    (0..30).for_each(|_| driver.app.bench.new_game().unwrap());
    assert!(driver.stored() <= 23);
    driver.keys(":resume\nunsaved\n").has_played("a2-a3");
}

#[test]
fn changes_are_not_left_while_they_cannot_be_kept() {
    let mut driver = Driver::new();
    fs::write(driver.path("state"), "a file where the folder should be").unwrap();
    driver.keys("a2a3\n");
    while !driver.app.bench.keep() {
        std::thread::yield_now();
    }
    driver.shows("not being kept").keys(":new\n").shows("cannot write").has_played("a2-a3");
    fs::remove_file(driver.path("state")).unwrap();
    driver.keys(":new\n").has_played("").keys(":resume\n\n").has_played("a2-a3");
}

#[test]
fn damaged_or_newer_work_is_refused_by_name() {
    let mut driver = Driver::new();
    let file = driver.keys("a2a3\n").app.bench.keep_now().unwrap().unwrap().join("work.jsonl");
    let text = fs::read_to_string(&file).unwrap();
    for (text, says) in [
        (text.replace("\"plyscope_format\":2", "\"plyscope_format\":3"), "newer plyscope"),
        (text.replace("1. a2-a3", "1. a2-a5"), "damaged"),
        (text[..text.len() / 3].to_owned(), "damaged"),
    ] {
        fs::write(&file, text).unwrap();
        let mut other = driver.beside();
        other.size = (160, 24);
        other.keys(":resume\n\n").shows(says).has_played("");
    }
}
