//! Outside data in `../shared/data`, which is not ours to ship. `.ci/run` runs these.

use std::fs;
use std::path::{Path, PathBuf};

use plyscope::fuzzy::System;
use plyscope::game::Notation;
use plyscope::game::surakarta::{Rules, Surakarta};
use plyscope::record::{self, Problem, ROOT};

use crate::support::table;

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
fn a_tsk_system_gives_what_jfml_gives() {
    let system = System::from_fml(&fs::read_to_string(data("fml/TipperTSK.xml")).unwrap()).unwrap();
    let values = |pairs: &str| {
        pairs.split(';').map(|pair| pair.split_once('=').unwrap().1.parse().unwrap()).collect::<Vec<f64>>()
    };
    let cases: Vec<_> =
        table(data("fml/cases.tsv")).into_iter().filter(|row| row[0] == "TipperTSK.xml").collect();
    assert!(!cases.is_empty());
    for row in cases {
        let (ours, theirs) = (system.infer(&values(&row[1])).outputs[0].value, values(&row[2])[0]);
        assert!((ours - theirs).abs() <= 1e-5 * theirs.abs().max(1.0), "{row:?}: {ours}");
    }
}
