//! TUBSTAP in each view.

use insta::assert_snapshot;

use super::*;
use crate::game::Game;
use crate::game::tubstap::Tubstap;

const SKIRMISH: &str = "5x3:ppfpp/rrrrr/psmcp 1,1:P10/1,2:U10/1,3:I10 4,1:P8/5,3:I10 r 0/6 0";

fn driver(spec: &str) -> Driver {
    let quick = "tubstap.review.engine = 'full,nodes=50'";
    let start = position_of("tubstap", SKIRMISH);
    Driver::start("new game", start, spec, quick, Rc::new(tempfile::tempdir().unwrap()))
}

#[test]
fn the_analysis_has_the_hybrids_candidates_and_dlmcs_turns() {
    assert_snapshot!("analysis", driver("hybrid,nodes=1000").screen());
}

#[test]
fn an_attack_shows_its_damage_before_it_is_made() {
    let mut driver = driver("dlmc,nodes=50");
    driver.keys("\n\n").shows("1,1: pick where it goes").keys("→→\n→").shows("×4,1 deals 5, takes 1");
    driver.keys("\n").has_played("1,1-3,1x4,1");
}

#[test]
fn a_game_is_stepped_by_action_or_by_turn() {
    let mut driver = driver("dlmc,nodes=50");
    let mut ply_after = |keys| driver.keys(keys).app.bench.history().moves().len();
    assert_eq!([":1,3-2,2\nN", "N", "{", "←", "{", "}"].map(&mut ply_after), [3, 5, 3, 2, 0, 3]);
}

#[test]
fn steps_walks_through_a_decision() {
    let mut driver = driver("dlmc,nodes=50");
    driver
        .keys("2→")
        .shows("DLMC draws whole turns")
        .keys("→→→")
        .shows("That ends it")
        .keys("→")
        .shows("Simulation 1:");
    driver.keys("↑").shows("The mean of 50").keys("→").shows("Turn 1 is worth");
    for engine in ["uct", "uct-pw", "attack", "hybrid", "full"] {
        driver.keys(&format!(":engine {engine},nodes=60\n⇲")).shows("Done: after");
    }
}

#[test]
fn a_game_is_played_and_reviewed() {
    let mut driver = driver("dlmc,nodes=50");
    driver.keys(":play here red level5\nN").screen();
    let position = driver.app.bench.history().position();
    assert!(position.typed::<Tubstap>().turn() == 2 && !position.is_mid_turn());
    driver.keys("3").shows("Accuracy");
}

#[test]
fn a_mistake_is_tried_again_as_one_action() {
    let mut driver = driver("dlmc,nodes=50");
    driver.keys("NNNN3⇱t");
    assert!(driver.app.bench.puzzle().is_some());
    let position = driver.app.bench.history().position().clone();
    for action in position.legal_moves().into_iter().take(2) {
        driver.app.bench.play(action).unwrap();
        driver.screen();
        assert_eq!(driver.app.bench.puzzle().unwrap().turn, [action]);
    }
}
