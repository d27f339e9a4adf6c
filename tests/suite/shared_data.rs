//! Outside data in `../shared/data`, which is not ours to ship. `.ci/run` runs these.

use std::fs;
use std::path::{Path, PathBuf};

use plyscope::fuzzy::System;
use plyscope::game::connect6::{Connect6, RoadCounter};
use plyscope::game::nogo::NoGo;
use plyscope::game::surakarta::{Rules, Surakarta};
use plyscope::game::{Evaluator, Game, Notation, Outcome};
use plyscope::record::{self, Problem, ROOT};

use plyscope::search::{Algorithm, Limits, Options, search};

use crate::connect6::game;
use crate::support::{Home, table};

fn data(name: &str) -> PathBuf {
    Path::new("../shared/data").join(name)
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_row_of_the_perft_table_holds() {
    crate::rules::check_perft_table(&data("surakarta/perft.tsv"));
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_real_record_replays_as_far_as_stated() {
    for row in table(data("surakarta/records.tsv")) {
        let text = fs::read_to_string(data("surakarta/records").join(&row[0])).unwrap();
        let file = record::read::<Surakarta>(&text, None, &Rules::default()).unwrap();
        let [entry] = &file.entries[..] else { panic!("{} is one game", row[0]) };
        let game = entry.record.history(entry.record.line_end(ROOT));
        assert_eq!((file.format, game.moves().len().to_string()), ("ruc", row[1].clone()), "{}", row[0]);
        assert!(game.position().position_text().starts_with(&row[2]), "{}", row[0]);
        let then = match entry.fault.as_ref().map(|fault| &fault.problem) {
            None => "end",
            Some(Problem::IllegalMove { ply, .. }) if *ply == game.moves().len() + 1 => "illegal move",
            Some(other) => panic!("{}: {other}", row[0]),
        };
        assert_eq!(then, row[3], "{}", row[0]);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_fuzzy_system_gives_what_jfml_gives_and_reads_back() {
    let read = |file: &str| System::from_fml(&fs::read_to_string(data("fml").join(file)).unwrap());
    let values = |pairs: &str| {
        pairs.split(';').map(|pair| pair.split_once('=').unwrap().1.parse().unwrap()).collect::<Vec<f64>>()
    };
    for cases in table(data("fml/cases.tsv")).chunk_by(|a, b| a[0] == b[0]) {
        let system = read(&cases[0][0]).unwrap();
        assert_eq!(System::from_fml(&system.to_fml("")).as_ref(), Ok(&system));
        for row in cases {
            let found = system.infer(&values(&row[1])).outputs;
            for ((ours, theirs), output) in found.iter().zip(values(&row[2])).zip(system.outputs()) {
                let tolerance = output
                    .domain()
                    .map_or(1e-5 * theirs.abs().max(1.0), |domain| 0.002 * (domain.end() - domain.start()));
                assert!((ours.value - theirs).abs() <= tolerance, "{row:?}: {}", ours.value);
            }
        }
    }
    assert!(
        read("TipperTsukamoto1.xml").unwrap_err().cause.starts_with("Tsukamoto systems are not supported")
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn nogo_has_the_reference_moves_counts_and_records() {
    for row in table(data("nogo/perft.tsv")) {
        let position = NoGo::parse_position(&row[0], &Default::default()).unwrap();
        let mut moves: Vec<_> = position.legal_moves().into_iter().map(|mv| position.move_text(mv)).collect();
        moves.sort();
        assert_eq!(moves.join(" "), row[1]);
        assert_eq!(
            [1, 2, 3].map(|depth| plyscope::game::perft(&position, depth).to_string()),
            row[2..],
            "{}",
            row[0]
        );
    }
    for row in table(data("nogo/records.tsv")) {
        let file = data("nogo/records").join(&row[0]).canonicalize().unwrap();
        let shown = Home::new().json(&format!("show --game nogo '{}'", file.display()));
        assert_eq!(
            [&shown["moves"].as_array().unwrap().len().to_string(), shown["position"].as_str().unwrap()],
            [&row[1], &row[2]]
        );
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_connect6_game_replays_to_its_stated_result() {
    let home = Home::new();
    for row in table(data("connect6/records.tsv")) {
        let shown = home.json(&format!(
            "show '{}'",
            data("connect6/records").join(&row[0]).canonicalize().unwrap().display()
        ));
        assert_eq!(
            (shown["moves"].as_array().unwrap().len().to_string(), &shown["result"]),
            (row[1].clone(), &row[2].as_str().into()),
            "{}",
            row[0]
        );
    }
    for row in table(data("connect6/games.tsv")) {
        let Some(Outcome::Win(side)) = game(&row[0]).position().outcome() else { panic!("{}", row[0]) };
        assert_eq!(side.name::<Connect6>().to_lowercase(), row[1]);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn solve_proves_each_forced_win() {
    for row in table(data("connect6/forced-wins.tsv")) {
        let solved = Home::new().json(&format!("solve --game connect6 --moves '{}'", row[0]));
        let turns = solved["pv"].as_array().unwrap().len().div_ceil(4);
        assert!(
            solved["winner"].as_str().unwrap().starts_with(&row[1]) && turns <= row[2].parse().unwrap(),
            "{solved}"
        );
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_fourteen_best_points_hold_the_full_searchs_best_pair() {
    let (rows, evaluator) = (table(data("connect6/games.tsv")), RoadCounter::default());
    let is_held = |&(index, row): &(usize, &Vec<String>)| {
        let whole = game(&row[0]);
        let game = whole.until(3 + 2 * (index % ((whole.moves().len() - 3) / 2)));
        let best =
            search(&game, &evaluator, &Options::textbook(Algorithm::AlphaBeta), &Limits::depth(1), &mut ());
        let ranking = evaluator.promise(game.position());
        best.lines[0].moves.iter().all(|point| ranking[..14].iter().any(|(other, _)| other == point))
    };
    let held = rows.iter().enumerate().filter(is_held).count();
    println!("held in {held} of {}", rows.len());
    assert!(10 * held >= 9 * rows.len());
}
