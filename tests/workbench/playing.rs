//! Games, puzzles and the rules.

use std::time::Duration;

use super::*;
use crate::game::{Game, Outcome, Side};

impl Driver {
    fn plies(&mut self) -> usize {
        self.screen();
        self.app.bench.document().game().moves().len()
    }
}

#[test]
fn the_menu_starts_a_game_with_hints_take_backs_and_no_analysis() {
    let mut driver = Driver::new();
    insta::assert_snapshot!("menu", driver.keys("5→↓→").shows("level3").screen());
    assert_eq!(driver.keys("\n").hides("best").plies(), 1);
    assert!(driver.app.arrangement.flipped);
    assert_eq!(driver.keys("z").shows("no move to take back").keys("b5b4\n").plies(), 3);
    insta::assert_snapshot!("game", driver.keys("HH").shows("◆ best").screen());
    assert_eq!(driver.keys("←c5c4\n").plies(), 3);
    assert_eq!(driver.keys("z").plies(), 1);
    driver.keys("R").shows("White wins: Black has resigned").keys("c5c4\n").shows("the game is over");
    assert_eq!(driver.keys("zc5c4\n1").shows("Lines for").keys("5").shows("Black's move").plies(), 3);
}

#[test]
fn a_move_for_the_engines_side_is_refused_even_if_its_reply_is_waiting() {
    let mut driver = Driver::new();
    let (app, start) = (&mut driver.keys(":play black level1").app, start_of("surakarta"));
    app.handle(Event::Key(KeyCode::Enter.into()));
    std::thread::sleep(Duration::from_millis(200));
    assert!(app.bench.play(start.legal_moves()[0]).is_err());
    assert_eq!(driver.plies(), 1);
}

#[test]
fn two_people_share_the_keyboard_and_a_game_can_start_anywhere() {
    let mut driver = Driver::new();
    driver.keys(":position 6/6/6/6/w5/1b3b b\n:play human here\nf1f2\n").shows("White's move");
    driver.keys("a2b1\nz").has_played("f1-f2").keys("R").shows("Black wins: White has resigned");
    driver.keys(":play level9\n").shows("unknown engine").has_played("f1-f2");
}

#[test]
fn a_toss_falls_both_ways() {
    let mut driver = Driver::new();
    let mut toss = || driver.keys(":play toss level1\n").app.bench.game_in_play().unwrap().side;
    let first = toss();
    assert!((0..60).any(|_| toss() != first));
}

#[test]
fn a_clock_gains_its_increment_stops_at_a_pause_and_ends_the_game() {
    let mut driver = Driver::new();
    let clock = |driver: &Driver| driver.app.bench.game_in_play().unwrap().clock.unwrap();
    driver.keys(":play human 10+600\na2a3\n");
    assert!(
        clock(&driver).left(Side::First) > Duration::from_secs(601)
            && clock(&driver).runner() == Some(Side::Second)
    );
    assert_eq!(clock(driver.keys(" a5a4\n").shows("paused")).runner(), None);
    driver.keys(":play human 0.0001\n");
    while driver.app.bench.document().record().result.is_none() {
        driver.app.bench.poll();
    }
    assert_eq!(
        driver.shows("White has run out of time").app.bench.document().record().result,
        Some(Outcome::Win(Side::Second))
    );
}

#[test]
fn a_puzzle_counts_as_solved_only_without_the_answer() {
    let mut driver = Driver::new();
    let best = |driver: &Driver| driver.app.bench.document().record().tag("bm").unwrap().to_owned() + "\n";
    let solution = best(driver.keys(":puzzles\n").shows("Puzzle 1 · easy"));
    let position = driver.app.bench.history().position().clone();
    let wrong = position
        .legal_moves()
        .into_iter()
        .map(|mv| position.move_text(mv) + "\n")
        .find(|text| *text != solution);
    driver
        .hides(solution.trim())
        .keys(&wrong.unwrap())
        .shows("Try again")
        .keys(&solution)
        .shows("Right")
        .shows("solved");
    insta::assert_snapshot!("puzzle", driver.screen());
    let solution = best(driver.keys("nv").shows("The move is"));
    driver.keys(&solution).shows("Right").hides("solved").hides("(unsaved)");
    driver.beside().keys("5").shows("1 of 34 done").click_on("Puzzles: easy").shows("Puzzle 2 ");
}

#[test]
fn every_page_of_the_rules_has_legal_moves() {
    for (game, page) in SHIPPED.iter().flat_map(|game| game.rule_pages.iter().map(move |page| (game, page))) {
        let position = game.default_rules.parse_position(page.position).unwrap();
        assert!(
            page.moves.split_whitespace().all(|word| position.parse_move(word).is_ok()),
            "{}",
            page.title
        );
    }
    insta::assert_snapshot!("rules", Driver::new().keys(":rules\n→").screen());
}

#[test]
fn nothing_but_its_own_keys_changes_or_ends_a_game() {
    let mut driver = Driver::new();
    driver.keys(":play 9+0 level3\na2a3\n:delete\n").shows("edited in the Analysis view").keys(" ");
    assert_eq!(driver.paste("b2-b3").shows("is paused").keys(" /\n:rules\n").plies(), 2);
    assert_eq!(driver.app.bench.game_in_play().unwrap().clock.unwrap().runner(), None);
    assert_eq!(driver.keys("⎋:undo\n").shows("White's move").plies(), 0);
}

#[test]
fn a_game_waits_under_the_menu() {
    let mut driver = Driver::new();
    driver
        .keys(":play 9+0 level3\na2a3\nn")
        .shows("Go on with the game")
        .keys(":b2b3\n")
        .shows("start a game first");
    assert_eq!(driver.keys("⎋b2b3\nn\n").shows("White's move").plies(), 4);
    assert_eq!(driver.keys("n↓\n").plies(), 0);
}
