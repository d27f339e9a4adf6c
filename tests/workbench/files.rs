//! Opening, pasting and saving.

use std::fs;

use super::*;
use crate::text::Encoding;
use crate::workbench::Errand;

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
    driver.paste("1. b2-b3 e5-e4 2. a1-a6").shows("legal part only").keys("⇲").has_played("b2-b3 e5-e4");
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
    driver.keys("⇲").has_played("a2-a3 a5-a4").keys("b2b3\ns").shows("would drop what could not be read");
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
        "bbbbbb/bbbbbb/6/2w3/ww1www/wwwwww b 1 1 id \"second\";\n"
    );
    driver.run_on("save", "no/such.pgn").shows("cannot write");
}

#[test]
fn saving_one_game_leaves_the_text_of_the_others_as_it_was() {
    let (before, after) =
        ("% a remark\n[A \"1\"]  a2a3  a5a9 *\n[Game \"shogi\"] 1. e4 *\n", "\n\n[Odd \"x\"]  c2c3 ;hm\n");
    let mut driver = Driver::new();
    fs::write(driver.path("mixed.pgn"), format!("{before}[Mine \"kept\"] b2-b3 *{after}")).unwrap();
    driver.run_on("open", "mixed.pgn").keys("]⇲");
    for (keys, moves) in [("b5b4\ns", "1. b2-b3 b5-b4 *"), ("xs", "1. b2-b3 *")] {
        let saved = driver.keys(keys).shows("saved 3 games").file("mixed.pgn");
        assert!(
            saved.starts_with(&format!("{before}[Event \"?\"]\n"))
                && saved.ends_with(&format!("{moves}{after}")),
            "{saved}"
        );
    }
}

#[test]
fn a_position_or_a_game_is_exported_or_copied() {
    let mut driver = Driver::with_game();
    assert!(driver.keys("⇲").run_on("save", "a.svg").file("a.svg").contains("full – pvs · White to move"));
    driver.run_on("export text", "a.svg").shows("exists").run_on("export ruc", "a.txt").shows("cannot hold");
    assert!(driver.file("a.txt").starts_with("D2-D3 E5-D4"));
    for keys in ["Y", "G"] {
        let (copied, mut other) = (driver.keys(keys).app.clipboard.take().unwrap(), Driver::new());
        assert_eq!(
            other.paste(&copied).keys("⇲").app.bench.history().position().position_text(),
            driver.app.bench.history().position().position_text()
        );
    }
}

#[test]
fn games_are_found_by_player_and_result() {
    let mut driver = Driver::new();
    let game = |(white, black, result)| format!("[White \"{white}\"] [Black \"{black}\"] a2-a3 {result}\n");
    driver.paste(
        &[("Ann Lee", "Bo", "1-0"), ("Bo", "Ann Lee", "1-0"), ("Cy", "Bo", "1/2-1/2")].map(game).concat(),
    );
    for (words, found) in [("winner:lee", 1), ("black:ann", 2), ("ann 1-0 white:bo", 2), ("draw", 3)] {
        driver.keys(&format!("/{words}")).shows("1 of 1").keys("\n");
        assert_eq!(driver.app.bench.document().index() + 1, found, "{words}");
    }
}

#[test]
fn a_part_never_replaces_the_open_file_and_a_paste_is_saved_whole() {
    let (mut driver, text) = (Driver::new(), "6/6/6/6/w5/1b4 w game 12; result win;\n6/6/6/6/w5/1b4 b\n");
    fs::write(driver.path("two.epd"), text).unwrap();
    assert_eq!(driver.run_on("open", "two.epd").run_on("save!", "two.epd").file("two.epd"), text);
    driver.run_on("save", "two.pgn").run_on("open", "two.pgn").shows("two.pgn 1/2");
    driver.paste("[Event \"x\"] a2-a3 a5-a9 b2-b3 *").run_on("save", "pasted.pgn");
    assert!(driver.file("pasted.pgn").contains("a5-a9 b2-b3"));
}

fn encoded(encoding: &str, text: &str) -> Vec<u8> {
    encoding.parse::<Encoding>().unwrap().encode(text).unwrap()
}

#[test]
fn saving_keeps_the_bytes_the_encoding_and_the_line_ends() {
    let (first, last) =
        ("[White \"刘洋\"]\r\n\r\n1.\u{3000}a2-a3 *\r\n\r\n", "\r\n\r\n[Black \"陈静\"] c2-c3 *");
    for (encoding, mark) in [("gbk", ""), ("utf-16le", "\u{feff}"), ("utf-8", "\u{feff}")] {
        let mut driver = Driver::new();
        fs::write(
            driver.path("a.pgn"),
            encoded(encoding, &format!("{mark}{first}[Event \"Two\"] b2-b3 *{last}")),
        )
        .unwrap();
        driver
            .run_on("open", "a.pgn")
            .keys(&format!(":encoding {encoding}\n]:comment 好\ns"))
            .shows("saved 3 games");
        let saved = fs::read(driver.path("a.pgn")).unwrap();
        assert!(
            saved.starts_with(&encoded(encoding, &format!("{mark}{first}[Event \"Two\"]\r\n"))),
            "{encoding}"
        );
        assert!(saved.ends_with(&encoded(encoding, &format!("\r\n{{好}} 1. b2-b3 *{last}"))), "{encoding}");
    }
}

#[test]
fn a_wrong_guess_or_a_stray_byte_is_never_saved_over_another_game() {
    for name in ["gbk-names.pgn", "mixed-encoding.pgn"] {
        let (mut driver, bytes) = (Driver::new(), fs::read(format!("tests/data/faults/{name}")).unwrap());
        fs::write(driver.path(name), &bytes).unwrap();
        driver.run_on("open", name).shows("--input-encoding").keys("]c2c3\n");
        // The bytes outlast a restart too.
        let folder = driver.app.bench.keep_now().unwrap().unwrap();
        let mut driver = driver.beside();
        driver.app.bench.resume_from(&folder).unwrap();
        driver.keys(":save!\n").shows("saved 2 games");
        let first_game = bytes.windows(3).position(|end| end == b" *\n").unwrap();
        assert!(fs::read(driver.path(name)).unwrap().starts_with(&bytes[..first_game]));
    }
}

#[test]
fn text_that_the_encoding_lacks_is_refused_with_a_way_out() {
    let (mut driver, bytes) =
        (Driver::with_settings("input_encoding = 'latin1'"), encoded("latin1", "[White \"Zoë\"] a2-a3 *"));
    fs::write(driver.path("a.pgn"), &bytes).unwrap();
    driver.run_on("open", "a.pgn").keys(":comment 好\ns").shows("windows-1252 has").shows(":recode");
    assert_eq!(fs::read(driver.path("a.pgn")).unwrap(), bytes);
    let saved = driver.keys(":recode\n").file("a.pgn");
    assert!(saved.contains("Zoë") && saved.contains("{好}"), "{saved}");
}

#[test]
fn reopening_a_file_mentions_its_kept_edits() {
    let mut driver = Driver::new();
    fs::write(driver.path("a.pgn"), "[Event \"x\"] a2-a3 *").unwrap();
    driver.run_on("open", "a.pgn").hides("are kept").keys("b2b3\n:new\n");
    driver.run_on("open", "a.pgn").shows("unsaved edits to this file from just now are kept");
}

#[test]
fn a_large_file_is_opened_and_saved_while_keys_are_answered() {
    let (mut driver, game) = (Driver::new(), format!("[Event \"x\"] a2-a3 {{{}}} *\n", "la".repeat(2_000)));
    fs::write(driver.path("big.pgn"), game.repeat(300)).unwrap();
    assert_eq!(driver.run_on("open", "big.pgn").app.bench.errand(), Some(Errand::Opening));
    driver.shows("big.pgn 1/300 ").keys(":game 300\nb2b3\ns");
    assert_eq!(driver.app.bench.errand(), Some(Errand::Saving));
    driver.app.bench.play_text("b5-b4").unwrap();
    driver.shows("saved 300 games").shows("(unsaved)");
    assert!(driver.file("big.pgn").ends_with("(1. b2-b3) *\n"));
    let saved = driver.keys("s").hides("(unsaved)").file("big.pgn");
    assert!(saved.starts_with(&game.repeat(299)) && saved.ends_with("(1. b2-b3 b5-b4) *\n"));
}
