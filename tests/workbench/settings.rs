//! Keys and colours from the settings.

use ratatui::style::Color;

use super::*;
use crate::board::theme::{GOOD, PAST};

#[test]
fn keys_are_changed_and_swapped_and_the_screen_says_so() {
    let mut driver = Driver::with_settings("[keys]\npolicy = 'o'\nopen = 'p F2'\nquit = ''");
    driver
        .shows("o policy")
        .shows("p open")
        .hides("quit")
        .keys("o")
        .shows("[fixed]")
        .keys("p")
        .shows("earlier work");
}

#[test]
fn a_key_that_a_setting_has_taken_is_not_claimed_by_a_later_release() {
    Driver::with_settings("[keys]\nsteps_quiz = 'e'").keys("2e").shows("quiz 0 of 0");
}

#[test]
fn the_listed_keys_are_valid_settings() {
    let usual = Keymap::new(&GameSettings::default()).unwrap().to_toml();
    assert_eq!(
        Keymap::new(&Driver::with_settings(&usual).app.bench.settings().clone()).unwrap().to_toml(),
        usual
    );
}

#[test]
fn bad_keys_and_colours_are_refused_with_their_line() {
    for (text, says) in [
        ("[keys]\npolcy = 'K'", "did you mean \"policy\"?"),
        ("[keys]\npolicy = 'q'", "q would be both policy and quit"),
        ("[keys]\nstep = 'K'", "in sets of 2"),
        ("[keys]\nflip = 'Entr'", "did you mean \"Enter\"?"),
        ("[keys]\nprompt_run = 'K'", "cannot be a character"),
        ("[keys]\npolicy = 'f'", "f starts a move"),
        ("[colours]\ngood = 'greenish'", "is no colour"),
    ] {
        let error = settings_with(text).unwrap_err().to_string();
        assert!(error.starts_with("mine.toml: line 4: ") && error.contains(says), "{error}");
    }
}

#[test]
fn a_theme_replaces_the_colours() {
    let colours = |settings| {
        let mut driver = Driver::with_settings(settings);
        driver.paste(GAME).keys("⇲").screen();
        driver.buffer().content.iter().map(|cell| cell.fg).collect::<Vec<_>>()
    };
    let (usual, own) = (colours(""), colours("workbench.theme = 'colour-blind'\ncolours.past = '#010203'"));
    assert!([GOOD, PAST].iter().all(|colour| usual.contains(colour) && !own.contains(colour)));
    assert!(own.contains(&Color::Rgb(1, 2, 3)));
}
