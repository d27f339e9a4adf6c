//! The bundled examples say only what is true.

use plyscope::game::Notation;
use plyscope::game::surakarta::{HandMade, Rules, Surakarta};
use plyscope::record::{self, Collection, ROOT};
use plyscope::search::{Limits, Options, search};

/// How far ahead of every other move a `bm` must be, and at what depth.
const MARGIN: i32 = 50;
const DEPTH: u32 = 7;

fn read(name: &str) -> Collection<Surakarta> {
    let file = record::read(
        &std::fs::read_to_string(format!("positions/surakarta/{name}")).unwrap(),
        None,
        &Rules::default(),
    )
    .unwrap();
    assert_eq!(file.faults().count(), 0, "{name}");
    file
}

#[test]
fn every_position_is_described_and_its_best_moves_are_best() {
    let entries: Vec<_> = ["loops.epd", "openings.epd", "tactics.epd", "endings.epd"]
        .into_iter()
        .flat_map(|name| read(name).entries)
        .collect();
    assert!(entries.len() >= 30);
    for record in entries.iter().map(|entry| &entry.record) {
        let id = record.tag("id").unwrap();
        assert!(!record.annotation(ROOT).comment.is_empty(), "{id}");
        let Some(best) = record.tag("bm").map(|moves| moves.split(' ').collect::<Vec<_>>()) else { continue };
        let mut options = Options::thorough();
        options.lines = best.len() + 1;
        let lines =
            search(&record.history(ROOT), &HandMade::default(), &options, &Limits::depth(DEPTH), &mut ())
                .lines;
        let (ours, other) = lines.split_at(best.len());
        assert!(
            ours.iter().all(|line| best.contains(&record.start().move_text(line.moves[0]).as_str())),
            "{id}: {lines:?}"
        );
        let (ours, other) = (ours[ours.len() - 1].score, other[0].score);
        assert!(
            ours.points() - other.points() >= MARGIN || ours.proof().is_some() && ours > other,
            "{id}: {lines:?}"
        );
    }
}

#[test]
fn every_game_is_played_to_its_stated_result() {
    let games = read("games.pgn").entries;
    assert!(games.len() >= 3);
    for record in games.iter().map(|entry| &entry.record) {
        let ending = record.history(record.line_end(ROOT)).ending().unwrap();
        assert_eq!(Some(ending.outcome), record.result);
    }
}
