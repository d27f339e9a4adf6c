//! Reviews, puzzles, suites, levels and conversion, from the command line.

use plyscope::game::surakarta::{Rules, Surakarta};
use plyscope::game::{Game, Notation};
use plyscope::record::{self, Collection, Loss, ROOT, Record};
use proptest::prelude::*;

use crate::support::{Home, assert_has, games, seeded};

const QUICK: &str = "--engine full,nodes=5000,hash=1";

fn output(home: &Home, line: &str) -> (String, String) {
    let done = home.command(line).assert().success();
    let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
    (text(&done.get_output().stdout), text(&done.get_output().stderr))
}

fn read(text: &str) -> Collection<Surakarta> {
    let file = record::read(text, None, &Rules::default()).unwrap();
    assert_eq!(file.faults().count(), 0, "{text}");
    file
}

/// Eight moves of the engine against itself; then a step that the engine finds to lose a piece, and two more.
fn game_with_planted_blunder(home: &Home) -> Vec<String> {
    let mut moves: Vec<String> = Vec::new();
    for ply in 0..11 {
        let found = home
            .json(&format!("analyze --moves '{}' --lines 128 --engine full,depth=6,hash=1", moves.join(" ")));
        let line = if ply == 8 { found["lines"].as_array().unwrap().last().unwrap() } else { &found };
        assert!(
            ply != 8 || found["score"].as_i64().unwrap() - line["score"].as_i64().unwrap() > 70,
            "{found}"
        );
        moves.push(line["pv"][0].as_str().unwrap().to_owned());
    }
    moves
}

#[test]
fn a_planted_blunder_is_flagged_in_a_file_of_many_games() {
    let home = Home::new();
    let moves = game_with_planted_blunder(&home);
    home.write("two.pgn", &format!("[Mine \"kept\"] {} * 1. a2-a3 {{mine}} *", moves.join(" ")));
    let review = home.json(&format!("review two.pgn {QUICK} --concurrency 2"));
    let judged = review["moves"].as_array().unwrap();
    let blunders: Vec<_> = (0..judged.len()).filter(|&ply| judged[ply]["verdict"] == "blunder").collect();
    assert_eq!(blunders, [8], "{review}");
    assert!(
        judged[8]["move"] == moves[8]
            && judged[8]["best_move"] != moves[8]
            && judged[8]["loss"].as_f64().unwrap() > 0.15
    );
    assert!(review["accuracy"]["white"].as_f64() < review["accuracy"]["black"].as_f64());
    assert_eq!(review["games"][1]["moves"].as_array().unwrap().len(), 1);
    assert_eq!(home.json(&format!("review two.pgn {QUICK} --concurrency 1")), review);

    let (annotated, _) = output(&home, &format!("review two.pgn {QUICK} --pgn"));
    let file = read(&annotated);
    let (game, line) = (&file.entries[0].record, file.entries[0].record.main_line());
    assert_eq!(
        (game.annotation(line[9]).sign(), game.children(line[8]).len(), line.len()),
        (Some("??"), 3, 12)
    );
    assert!(
        game.tag("Mine").is_some()
            && file.entries[1]
                .record
                .annotation(file.entries[1].record.line_end(ROOT))
                .prose()
                .starts_with("mine")
    );
    home.write("again.pgn", &annotated);
    assert_eq!(output(&home, &format!("review again.pgn {QUICK} --pgn")).0, annotated);
}

#[test]
fn puzzles_are_mined_alike_on_any_threads_and_a_suite_is_scored() {
    let home = Home::new();
    home.json("match --engine level5 --engine level4 --games 40 --seed 1 --out games");
    let mine = |threads| {
        output(&home, &format!("puzzles games/games.pgn --count 2 {QUICK} --concurrency {threads}")).0
    };
    let puzzles = mine(1);
    assert_eq!(mine(2), puzzles);
    let grades: Vec<_> =
        read(&puzzles).entries.iter().map(|entry| entry.record.tag("grade").unwrap().to_owned()).collect();
    assert_eq!(grades, ["easy", "medium"]);

    home.write("suite.epd", &format!("{puzzles}6/6/6/6/w5/1b4 w bm a2-a3;\n6/6/6/6/w5/1b4 b\n"));
    let suite = home.json("analyze suite.epd --engine full,nodes=50000,hash=1");
    assert_eq!(
        (&suite["found"], &suite["total"], &suite["positions"][2]["bm_found"]),
        (&2.into(), &3.into(), &false.into())
    );
    assert_has(&output(&home, &format!("analyze suite.epd {QUICK}")).0, "of 3 best moves");
}

#[test]
fn the_shipped_puzzles_hold_under_a_search_that_leaves_nothing_out() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/positions/surakarta/puzzles.epd");
    let suite = Home::new()
        .json(&format!("analyze '{path}' --engine full,reductions=off,futility=off,depth=7,hash=1"));
    // The hardest need more depth than a test can afford.
    assert!(suite["total"] == 100 && suite["found"].as_u64() >= Some(95), "{}", suite["found"]);
}

#[test]
fn each_low_level_beats_the_one_below() {
    let home = Home::new();
    for level in 2..=5 {
        let line = format!(
            "match --engine level{level} --engine level{} --games 40 --seed 1 --out {level}",
            level - 1
        );
        assert!(home.json(&line)["score"].as_f64().unwrap() > 0.5, "level {level}");
    }
}

#[test]
fn convert_says_what_a_format_cannot_hold() {
    let home = Home::new();
    home.write(
        "game.pgn",
        "[White \"<A & B>\"] [Black \"C\"] [Date \"2020.01.02\"] 1. a2-a3 {hm} (1. b2-b3) a5-a4 1-0",
    );
    let (text, notice) = output(&home, "convert game.pgn --to contest");
    assert!(text.starts_with("#2020.01.02|\n!BBBBBB") && text.ends_with("R4A-3A\nB1A-2A\n"), "{text}");
    assert_has(
        &notice,
        "contest cannot hold variations; comments and marks; the result; the tag Black; the tag White",
    );
    assert_has(&output(&home, "convert game.pgn --to ruc").1, "colours are swapped");
    assert_eq!(output(&home, "convert game.pgn --to pgn").1, "");
    assert_has(&output(&home, "convert game.pgn --to text --ascii --ply 1").0, "Black to move");
    let picture = output(&home, "convert game.pgn --to svg").0;
    let picture = roxmltree::Document::parse(&picture).unwrap();
    assert_eq!(picture.descendants().filter(|node| node.has_tag_name("circle")).count(), 24 + 1);
    assert!(picture.descendants().any(|node| node.text().is_some_and(|text| text.contains("<A & B> – C"))));
    assert_eq!(output(&home, "convert --position [[1,2],[3]] --to tree").0, "[[1,2],[3]]\n");

    assert_has(&home.failure("convert --position '6/6/6/6/w5/1b4 w' --moves a2-a3 --to ruc"), "usual start");
    home.write("two.pgn", "a2-a3 * b2-b3 *");
    assert_has(&home.failure("convert two.pgn --to ruc"), "cannot keep these 2 items apart");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_game_comes_back_from_each_format(game in games()) {
        prop_assume!(!game.moves().is_empty());
        let mut record = Record::new(*game.start());
        game.moves().iter().try_fold(ROOT, |node, &mv| record.play(node, mv)).unwrap();
        let end = |record: &Record<Surakarta>| *record.history(record.line_end(ROOT)).position();
        let contest = record::write(&[&record], "contest").unwrap();
        prop_assert!(contest.losses.is_empty() && end(&read(&contest.text).entries[0].record) == *game.position());

        // With the colours swapped once, it is a game that RUC can hold as it is.
        let swapped = read(&record::write(&[&record], "ruc").unwrap().text).entries.remove(0).record;
        prop_assert_eq!((swapped.size(), end(&swapped).count_moves()), (record.size(), game.position().count_moves()));
        let again = record::write(&[&swapped], "ruc").unwrap();
        prop_assert!(!again.losses.contains(&Loss::FirstMover));
        prop_assert_eq!(end(&read(&again.text).entries[0].record).position_text(), end(&swapped).position_text());
    }
}
