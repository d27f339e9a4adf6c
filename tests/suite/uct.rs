//! Monte-Carlo tree search.

use plyscope::game::History;
use plyscope::game::surakarta::{HandMade, Move, Surakarta};
use plyscope::search::{Algorithm, Event, Limits, Observer, Options, search};
use serde_json::Value;

use crate::support;

fn analyze(position: &str, keys: &str, seed: &str) -> Value {
    support::json(
        &[
            "analyze",
            "--position",
            position,
            "--engine",
            &format!("uct,{keys}"),
            "--lines",
            "99",
            "--seed",
            seed,
        ],
        "",
    )
}

fn visits(found: &Value) -> Vec<u64> {
    found["lines"].as_array().unwrap().iter().map(|line| line["visits"].as_u64().unwrap()).collect()
}

#[test]
fn it_makes_exactly_its_simulations_and_follows_its_seed() {
    let start = "bbbbbb/bbbbbb/6/6/wwwwww/wwwwww w";
    for (keys, simulations) in [("nodes=1", 1), ("nodes=500", 500), ("nodes=500,expand=one", 500)] {
        let found = analyze(start, keys, "1");
        assert_eq!((found["nodes"].as_u64(), visits(&found).iter().sum()), (Some(simulations), simulations));
    }
    let lines = |seed| analyze(start, "nodes=500", seed)["lines"].take();
    assert!(lines("1") == lines("1") && lines("1") != lines("2"));
}

/// Counts the moves that it is told were weighed.
struct Scales {
    is_watching: bool,
    weighed: u64,
}

impl Observer<Surakarta> for Scales {
    fn observe(&mut self, _: &Surakarta, _: usize, event: Event<'_, Move>) {
        self.weighed += u64::from(matches!(event, Event::Weighed { .. }));
    }

    fn watches_weighing(&self) -> bool {
        self.is_watching
    }
}

#[test]
fn it_grows_the_same_tree_whether_or_not_its_weighing_is_watched() {
    let (start, mut options) = (History::new(Surakarta::default()), Options::textbook(Algorithm::Uct));
    (options.lines, options.sampling.expand_all) = (99, false);
    let mut limits = Limits::default();
    limits.nodes = Some(3000);
    let [(watched, told), (unwatched, untold)] = [true, false].map(|is_watching| {
        let mut scales = Scales { is_watching, weighed: 0 };
        let report = search(&start, &HandMade::default(), &options, &limits, &mut scales);
        (report.lines, scales.weighed)
    });
    assert_eq!(watched, unwatched);
    assert!(told > 3000 && untold == 0, "{told} {untold}");
}

#[test]
fn it_takes_a_win_for_either_side() {
    for (position, capture) in [("6/6/6/6/w5/1b4 w", "a2xb1"), ("6/6/6/6/w5/1b4 b", "b1xa2")] {
        let found = analyze(position, "nodes=300", "1");
        assert_eq!((found["best_move"].as_str(), found["win_rate"].as_f64()), (Some(capture), Some(1.0)));
    }
}

#[test]
fn it_converges_on_the_minimax_move_and_c_spreads_the_visits() {
    // C has the best mean, but MIN would answer it with the 0.
    let tree = "[[6,7,6],[10,10,0],[2,3,1]]";
    let (keen, curious) = (analyze(tree, "nodes=3000", "1"), analyze(tree, "nodes=3000,c=50", "1"));
    assert_eq!(keen["best_move"], "B");
    assert!(visits(&keen)[0] > 2500 && visits(&curious)[0] < 1500, "{keen} {curious}");
}
