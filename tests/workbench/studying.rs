//! The player's layout, the side that scores are for, the explorer, and practice.

use super::*;

const ANNOTATED: &str =
    "1. d2-d3 {A usual start.} e5-d4 2. c2-c3 (2. b2-b3 {quieter} a5-a4 (2... b5-b4)) d4-e3 3. d1xe3 1-0";
/// White's first move misses a piece that hangs.
const MISSED: &str =
    "[White \"Ann\"] [Black \"Bo\"] [FEN \"2bbbb/b1bbbb/6/w1bww1/1wwww1/2w1ww w 2 11\"] 11. f1-f2 a5-b5 *";

#[test]
fn the_players_layout_is_remembered_until_the_setting_changes() {
    let mut driver = Driver::new();
    insta::assert_snapshot!(driver.paste(ANNOTATED).keys("→→→↓L").hides("Depth").screen());
    driver.click_on("b5-b4").has_played("d2-d3 e5-d4 b2-b3 b5-b4");
    driver.beside().hides("Depth");
    let with_setting = |driver: &Driver| {
        Driver::start(
            "new game",
            start_of("surakarta"),
            ENGINE,
            "workbench.layout = 'player'",
            Rc::clone(&driver.folder),
        )
    };
    with_setting(&driver).hides("Depth").keys("L").shows("Depth");
    with_setting(&driver).shows("Depth");
}

#[test]
fn the_first_screen_points_to_the_layout_the_rules_and_the_lesson() {
    let mut driver = Driver::new();
    driver.app.greet();
    driver.shows("L player's layout · :rules shows the rules · :lesson in alpha-beta");
}

#[test]
fn scores_are_for_one_side_whoever_is_to_move() {
    for (setting, signs) in [("white", "++"), ("black", "--"), ("mover", "+-")] {
        let mut driver = Driver::with_settings(&format!("workbench.scores = '{setting}'"));
        driver.paste("bbbbbb/6/6/6/wwwwww/wwwwww w");
        for sign in signs.chars() {
            driver.shows(&format!("│ 1 {sign}")).keys(".");
        }
    }
}

#[test]
fn the_explorer_lists_moves_and_opens_the_games() {
    let mut driver = Driver::new();
    std::fs::create_dir(driver.path("games")).unwrap();
    std::fs::write(driver.path("games/a.pgn"), "[White \"Ann\"] [Black \"Bo\"] 1. a2-a3 a5-a4 2. b2-b3 1-0")
        .unwrap();
    std::fs::write(
        driver.path("games/b.pgn"),
        "[White \"Cy\"] [Black \"Di\"] 1. f2-f3 f5-f4 2. c2-c3 0-1 1. b2-b3 *",
    )
    .unwrap();
    driver.run_on("open", "games").shows("the explorer has 3 games in 2 files");
    insta::assert_snapshot!(driver.keys("a2a3\n").shows("2 of 3 games").screen());
    driver.keys("Iwinner:di").shows("Cy – Di").hides("Ann").keys("\n").has_played("f2-f3").shows("b.pgn 1/2");
    driver.shows("2 of 3 games").keys("X").hides("Explorer");
}

#[test]
fn with_no_collection_the_explorer_follows_the_open_file() {
    let mut driver = Driver::new();
    driver
        .paste("1. a2-a3 a5-a4 1-0 1. a2-a3 b5-b4 0-1")
        .keys("X→")
        .shows("2 of 2 games")
        .keys("→")
        .shows("1 of 2 games");
    driver.paste(GAME).shows("1 of 1 game");
}

#[test]
fn the_explorers_columns_stay_apart_with_many_games() {
    Driver::new().paste(&"1. a2-a3 1-0\n".repeat(10_000)).keys("X").shows("a2-a3 10000 10000     0     0");
}

#[test]
fn a_puzzle_goes_on_until_the_gain_is_made() {
    let mut driver = Driver::open("new game", start_of("chess"), ENGINE);
    driver
        .paste("r3k3/8/8/3N4/8/8/P7/4K3 w - - bm Nc7+; grade \"easy\"; pv Nc7+ Kd7 Nxa8 Kc6;")
        .keys(":puzzles\nNc7\n");
    driver.shows("So far: Nc7+ Kd7").hides("solved").hides("Nxa8").keys("Ke2\n").shows("Not Ke2");
    driver.keys("⎋Nxa8\n").shows("Right: Nxa8").shows("solved");
}

#[test]
fn your_own_mistakes_come_back_until_they_are_solved() {
    let mut driver = Driver::with_settings("play.name = 'ann'");
    driver.paste(MISSED).keys("3").shows("kept 1 mistake");
    let mut later = driver.beside();
    later.keys("5").shows("1 to solve").keys(":practise\n").shows("You played 11. f1-f2");
    later.keys("e1f2\n").shows("Not e1-f2").keys("⎋b2a5\n").shows("Right").hides("solved");
    later.keys("nb2a5\n").shows("solved").keys("n").shows("no mistake is left");
}

#[test]
fn another_players_mistakes_are_kept_only_if_asked() {
    let mut driver = Driver::new();
    driver.paste(MISSED).keys("3").hides("kept").keys(":practise white\n").shows("kept 1 mistake");
    driver.keys(":practise white\n").shows("no mistake that is not kept already");
}

#[test]
fn a_retry_keeps_the_players_large_board() {
    Driver::new().paste(MISSED).keys("L3nt").shows("Try again").shows("▐ W ▌");
}
