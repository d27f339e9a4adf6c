//! Changing from one game to another.

use std::fs;

use super::*;

impl Driver {
    #[track_caller]
    fn is_in(&mut self, game: &str) -> &mut Self {
        self.screen();
        assert_eq!(self.app.bench.game().name, game);
        self
    }
}

#[test]
fn work_in_the_old_game_is_kept_and_comes_back() {
    let mut driver = Driver::new();
    driver.keys("b2b3\n:game nogo\n").is_in("nogo").shows("are kept").keys(":e5\n").has_played("e5");
    driver
        .keys(":resume\n")
        .shows("surakarta: new game (unsaved)")
        .keys("\n")
        .is_in("surakarta")
        .has_played("b2-b3");
    driver.keys(":resume\n\n").is_in("nogo").has_played("e5");
    driver.keys(":game nog\n").shows("did you mean \"nogo\"").has_played("e5");
}

#[test]
fn the_cursor_and_a_turned_board_stay_behind() {
    let mut driver = Driver::new();
    driver.keys("r\n:game tubstap\n").is_in("tubstap");
    assert!(driver.app.cursor.is_none() && !driver.app.arrangement.flipped);
}

#[test]
fn a_number_still_chooses_a_game_of_the_file() {
    Driver::new().paste("1. b2-b3 *\n\n[Event \"two\"]\n1. c2-c3 *").keys(":game 2\n⇲").has_played("c2-c3");
}

#[test]
fn every_example_opens_in_its_own_game_from_every_other() {
    for from in *SHIPPED {
        let mut driver = Driver::new();
        for (game, example) in
            SHIPPED.iter().flat_map(|game| game.examples.iter().map(move |example| (game, example)))
        {
            driver.app.bench.change_game(from.name).unwrap();
            driver.app.bench.paste(example.text).unwrap();
            assert_eq!(driver.app.bench.game(), *game, "{} in {from:?}", example.name);
        }
    }
}

#[test]
fn the_picker_offers_other_games_and_the_lesson() {
    let mut driver = Driver::new();
    driver.keys("onogo/small\n⎋").is_in("nogo").shows("small.epd");
    driver.keys("olesson\n").is_in("tree").keys("→").screen();
    assert!(driver.app.bench.steps().is_some_and(|steps| steps.at().index == 1));
}

#[test]
fn a_stray_move_or_a_bad_file_changes_nothing() {
    let mut driver = Driver::new();
    driver.paste("j10").is_in("surakarta").shows("error");
    fs::write(driver.path("bad.pgn"), "[Game \"nogo\"]\n[FEN \"x\"]\n*").unwrap();
    driver.run_on("open", "bad.pgn").is_in("surakarta").shows("bad position");
}

#[test]
fn a_trace_of_another_game_opens_in_that_game() {
    let mut driver = Driver::open("new game", start_of("nogo"), "alphabeta,depth=1");
    driver.keys(":open tests/stored/1/trace.jsonl\n").is_in("surakarta").keys("⇲").shows("Black plays");
}
