//! What the screen looks like.

use insta::assert_snapshot;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use ratatui::style::Color;

use super::*;
use crate::game::Game;

#[test]
fn the_first_screen() {
    assert_snapshot!(Driver::new().screen());
}

#[test]
fn each_panel_at_80_by_24() {
    let mut driver = Driver::with_game();
    assert_snapshot!("overview", driver.keys("⇲P").screen());
    for name in ["depth", "tree", "nodes", "chart", "compare", "evaluation", "game"] {
        assert_snapshot!(name, driver.keys("\t").screen());
    }
}

#[test]
fn large_and_narrow_screens() {
    let mut driver = Driver::with_game();
    for (width, height) in [(160, 48), (120, 36), (50, 30)] {
        driver.size = (width, height);
        assert_snapshot!(format!("{width}x{height}"), driver.keys("⇲").screen());
    }
}

#[test]
fn help_lists_every_key_and_command() {
    let mut driver = Driver::new();
    driver.size = (80, 300);
    assert_snapshot!(
        driver
            .keys("?")
            .screen()
            .lines()
            .filter(|line| line.chars().any(char::is_alphanumeric))
            .collect::<Vec<_>>()
            .join("\n")
    );
}

#[test]
fn ascii_and_no_colour_leave_nothing_else_behind() {
    let mut driver = Driver::with_game();
    (driver.app.theme.colour, driver.app.theme.ascii) = (false, true);
    assert_snapshot!(driver.keys("⇲r").screen());
    for key in "\t\t\t\t\t\t\t\tw⎋\n\n⎋c2⎋O⎋2→→→→→cCm\t\t\t⎋x".chars() {
        let screen = driver.keys(&key.to_string()).screen().replace("? help", "");
        assert!(screen.is_ascii() && !screen.contains('?'), "{screen}");
        assert!(
            driver.buffer().content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
        );
    }
}

#[test]
fn a_files_escape_sequences_never_reach_the_screen() {
    let mut driver = Driver::new();
    driver.paste("[Event \"a\x1b]0;b\x07\"] {c\x1b[2J\u{9b}} 1. a2-a3 \x1bd");
    for keys in ["", "\t\t\t\t\t\t\t", "O"] {
        assert!(!driver.keys(keys).screen().contains(['\x1b', '\x07', '\u{9b}']));
    }
}

#[test]
fn no_size_panics_in_any_mode() {
    let widths = [1, 2, 3, 4, 5, 8, 13, 33, 35, 74, 75, 80, 131, 480];
    let heights = [1, 2, 3, 4, 5, 9, 19, 20, 21, 24, 37, 154];
    let mut driver = Driver::with_game();
    for keys in [
        "⇲P",
        "\t",
        "\t",
        "\t",
        "\t",
        "\t",
        "\t",
        "\t",
        "\t",
        "\t",
        "⎋w",
        "⎋\n\n",
        "⎋:se",
        "\n",
        "O",
        "⎋?",
        "⎋⎋2→→→→",
        "\t",
        "\t",
        "\t",
        "\t",
        "⎋a",
        "⎋z→→",
        "⎋z1v",
        "v3",
        "\t",
        "⎋S",
        "⎋5",
        ":rules\n",
        "⎋:play 5+3\n",
        ":puzzles\nv",
    ] {
        driver.size = (60, 24);
        driver.keys(keys).screen();
        for size in widths.into_iter().flat_map(|width| heights.map(|height| (width, height))) {
            driver.size = size;
            assert_eq!(driver.buffer().area.as_size(), size.into());
        }
    }
}

#[test]
fn random_keys_clicks_and_sizes_keep_the_board_and_the_game_in_step() {
    let keys: Vec<char> = "←→→↑↓⇱⇲⎋⎋⌫\n\n\n\t[]g.wpP -tTmM<>rO?ab2311icxz35vnNtWHZ^!S".chars().collect();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut driver = Driver::with_settings(
        "review.scale = 30\nsurakarta.engines.full.depth = 6\n[presets]\nlevel8 = 'random'\nlevel7 = 'random'",
    );
    driver.paste(GAME);
    for _ in 0..600 * mutation::effort() {
        match random.random_range(0..10) {
            0 => driver.size = (random.random_range(1..140), random.random_range(1..50)),
            // The bottom line is left out: its buttons would reach the real file system.
            1 | 2 => drop(driver.click((
                random.random_range(0..driver.size.0),
                random.random_range(0..driver.size.1).wrapping_sub(1),
            ))),
            _ => drop(driver.keys(&keys[random.random_range(0..keys.len())].to_string())),
        }
        assert_eq!(
            driver.app.bench.history().position().key(),
            driver.app.bench.document().history().position().key()
        );
    }
}

#[test]
fn an_ending_shows_the_result_of_every_move() {
    let mut driver = Driver::new();
    driver.keys(":position 6/4b1/3w2/6/1b4/3w2 w\n").shows("solved");
    insta::assert_snapshot!(driver.screen());
}

#[test]
fn the_threats_and_every_move() {
    let mut driver = Driver::new();
    driver
        .keys(":position 2bbbb/b1bbbb/6/w1bww1/1wwww1/2w1ww b\nv")
        .shows("White threatens")
        .shows("b2xa5 wins it");
    assert_snapshot!(driver.screen());
    driver.size = (160, 48);
    let position = driver.app.bench.history().position().clone();
    for mv in position.legal_moves() {
        driver.shows(&position.move_text(mv));
    }
    driver.click_on("f5-f4").shows("Choice ").keys("\n").has_played("f5-f4");
}
