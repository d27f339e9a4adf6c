//! The learned evaluation, its training, and the bench signature.

use plyscope::game::surakarta::Network;
use plyscope::game::{Captures, Evaluator, Game};
use proptest::prelude::*;

use crate::support::{Home, assert_has, games, position, seeded};

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_quick_ways_to_a_move_agree_with_the_list(game in games()) {
        let here = game.position();
        let moves = here.legal_moves();
        let ids: Vec<_> = (0..4096).filter_map(|id| here.move_with_id(id)).collect();
        prop_assert!(ids.len() == moves.len() && ids.iter().all(|mv| moves.contains(mv)));
        for guided in [false, true].into_iter().filter(|_| !moves.is_empty()) {
            let is_forced = guided && here.can_capture(here.side_to_move());
            let wanted: Vec<_> = moves.iter().copied().filter(|&mv| !is_forced || here.is_capture(mv)).collect();
            let draw = |lot| here.random_move(guided, |count| if count as usize == wanted.len() { lot } else { panic!("{count}") });
            let drawn: Vec<_> = (0..wanted.len() as u32).map(draw).collect();
            prop_assert!(wanted.iter().all(|mv| drawn.contains(mv)));
        }
    }

    #[test]
    fn a_capture_that_cannot_be_answered_wins_its_exchange(game in games()) {
        let here = game.position();
        for capture in here.legal_moves().into_iter().filter(|&mv| here.is_capture(mv)) {
            let child = here.play(capture);
            let replies: Vec<_> = child.legal_moves().into_iter().filter(|reply| reply.to == capture.to).collect();
            let gains: Vec<_> = replies.iter().map(|&reply| 100 - child.exchange(reply)).collect();
            prop_assert!(gains.contains(&here.exchange(capture)) || replies.is_empty() && here.exchange(capture) == 100);
        }
    }
}

#[test]
fn a_piece_is_worth_about_a_hundred_to_the_network() {
    let score = |text| Network::embedded().evaluate(&position(text)).points();
    let piece = (score("bbbbbb/bbbbb1/6/6/wwwwww/wwwwww w") - score("bbbbbb/bbbbbb/6/6/1wwwww/wwwwww w")) / 2;
    assert!((70..=140).contains(&piece), "{piece}");
}

#[test]
fn training_is_repeatable_and_gives_a_network_that_plays() {
    let home = Home::new();
    let train = |rest: &str| home.json(&format!("train --games 100 --nodes 100 --generations 1 {rest}"));
    train("--out one.nnue --concurrency 1");
    train("--out two.nnue --concurrency 2");
    let bytes = |name| std::fs::read(home.path(name)).unwrap();
    assert!(bytes("one.nnue") == bytes("two.nnue") && bytes("one.nnue").len() < 2_000_000);
    train("--out next.nnue --start one.nnue --seed 1");
    assert!(bytes("next.nnue") != bytes("one.nnue"));

    let nodes = |keys: &str| home.json(&format!("analyze --engine full,depth=6{keys}"))["nodes"].clone();
    assert_ne!(nodes(",weights=one.nnue"), nodes(""));
    assert_eq!(nodes(",weights=one.nnue,network=off"), nodes(",network=off"));
    std::fs::write(home.path("cut.nnue"), &bytes("one.nnue")[..9000]).unwrap();
    assert_has(&home.failure("analyze --engine full,weights=cut.nnue"), "cut.nnue: it is damaged");
    assert_has(
        &home.failure("train --game tree"),
        "has no network; use --game surakarta or chess or connect6",
    );

    let trained = home.json("train --game connect6 --games 100 --generations 2")["generations"][1].take();
    assert!(trained["error"].as_f64() < trained["hand_made_error"].as_f64(), "{trained}");
    let score = |keys: &str| {
        home.json(&format!("analyze --game connect6 --engine full,depth=2{keys}"))["score"].take()
    };
    assert_ne!(score(",weights=connect6.nnue"), score(""));
    assert_has(
        &home.failure("analyze --engine full,weights=connect6.nnue"),
        "not one of plyscope's network files",
    );
}

#[test]
fn training_that_is_stopped_or_shared_out_gives_the_same_network() {
    let home = Home::new();
    let line = |rest: &str| format!("train --game connect6 --games 1025 --nodes 100 {rest}");
    let whole = home.json(&line("--keep whole --generations 2 --out whole.nnue"));
    let shard = |number| {
        home.json(&line(&format!("--keep shared --generations 2 --out shared.nnue --shard {number}/2")))
    };
    let progress = |run: serde_json::Value| {
        (run["generations"].as_array().unwrap().len(), run["missing_parts"].as_u64().unwrap())
    };
    assert_eq!([shard(2), shard(2), shard(1)].map(progress), [(0, 1), (0, 1), (1, 1)]);
    assert_has(&home.failure(&line("--keep shared --seed 9")), "another game, seed or network");
    assert_has(&home.failure("train --game connect6 --keep shared"), "has 1025 games at 100 nodes");
    assert_eq!(shard(2)["generations"], whole["generations"]);
    let bytes = |name| std::fs::read(home.path(name)).unwrap();
    assert!(bytes("whole.nnue") == bytes("shared.nnue"));

    let part = "whole/generation-1-part-2.games";
    std::fs::write(home.path(part), &bytes(part)[..100]).unwrap();
    assert_has(&home.failure(&line("--keep whole")), "generation-1-part-2.games: it is damaged");
}

/// A change to search or evaluation changes the signature, and should say so in the manual.
#[test]
fn the_bench_signature_is_the_documented_one() {
    let row =
        include_str!("../../docs/performance.md").lines().find(|line| line.starts_with("| Bench signature"));
    let documented: String =
        row.unwrap().split('|').nth(2).unwrap().chars().filter(char::is_ascii_digit).collect();
    assert_eq!(Home::new().json("bench")["nodes"].to_string(), documented);
}
