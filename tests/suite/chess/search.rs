//! What the search knows of check, and the evaluation with its tuning.

use plyscope::game::chess::{Chess, Tapered};
use plyscope::game::{Evaluator, Game, History, Notation};
use plyscope::search::{Algorithm, Event, Leaf, Limits, Observer, Options, Shortcut, Switch, Visit, search};

use super::{fen, played};
use crate::check::{broken, checked};
use crate::real_files::run;
use crate::support::{Home, assert_has, every_enhancement};

const SHARP: &str = "r1b1k2r/ppp2ppp/2n5/2bqp3/4n3/2P2N2/PP1PQPPP/RNB1KB1R w KQkq - 0 8";

/// Counts the nodes that are in check, and what must not happen in one.
#[derive(Default)]
struct Watch {
    is_in_check: Vec<bool>,
    checks: usize,
    shortcuts: usize,
}

impl Observer<Chess> for Watch {
    fn observe(&mut self, position: &Chess, ply: usize, event: Event<'_, <Chess as Game>::Move>) {
        let is_shortcut = match event {
            Event::Enter { visit, .. } => {
                self.is_in_check.truncate(ply);
                self.is_in_check.push(position.is_in_check());
                self.checks += usize::from(position.is_in_check());
                matches!(visit, Visit::Passed | Visit::Reduced | Visit::Trial) && self.is_in_check[ply - 1]
            }
            Event::Evaluated { leaf, .. } => leaf == Leaf::StandPat && position.is_in_check(),
            Event::Pruned { shortcut: Shortcut::MultiCut, .. } => false,
            Event::Pruned { skipped, .. } => skipped > 0 && position.is_in_check(),
            _ => false,
        };
        self.shortcuts += usize::from(is_shortcut);
    }
}

#[test]
fn a_side_in_check_never_stands_pat_passes_or_has_moves_pruned() {
    let mut watch = Watch::default();
    search(
        &History::new(fen(SHARP)),
        &Tapered::default(),
        &every_enhancement(),
        &Limits::depth(12),
        &mut watch,
    );
    assert!(watch.checks > 100 && watch.shortcuts == 0, "{} of {}", watch.shortcuts, watch.checks);
}

#[test]
fn quiescence_sees_a_mate_by_a_capture_and_the_extension_one_by_checks() {
    let plain = Options::textbook(Algorithm::AlphaBeta);
    let score = |history: &History<Chess>, options, depth| {
        Chess::score_text(
            search(history, &Tapered::material(), &options, &Limits::depth(depth), &mut ()).score(),
        )
    };
    let smothered = played("3r3k/6pp/7N/8/8/1Q6/6PP/7K w", "");
    assert_eq!(
        [plain, plain.with(Switch::Extensions)].map(|options| score(&smothered, options, 2)),
        ["+7.00", "+M2"]
    );
    // The rook can be put between, but is then taken with mate.
    let back_rank = played("6k1/5ppp/2r5/8/8/8/5PPP/R5K1 w", "");
    assert_eq!(
        [plain, plain.with(Switch::Quiescence)].map(|options| score(&back_rank, options, 1)),
        ["0.00", "+M2"]
    );
}

#[test]
fn our_own_trace_has_no_fault_and_one_that_lacks_a_move_has() {
    let home = Home::new();
    let [trace, _] = run(&home, &format!("trace --position '{SHARP}' --engine full,depth=6 --format jsonl"));
    assert_eq!(broken(&checked(&home, "-", &trace)), [""; 0]);

    let mut lines = vec![
        r#"{"event":"start","game":"chess"}"#.to_owned(),
        r#"{"event":"enter","id":0,"depth":1,"board":"8/P7/8/8/8/8/5k2/7K w - - 0 1"}"#.to_owned(),
    ];
    for (id, mv) in (1..).zip(["h1h2", "a7a8q", "a7a8r", "a7a8b"]) {
        let window = if id == 1 { "" } else { r#","beta":0"# };
        lines.push(format!(r#"{{"event":"enter","id":{id},"parent":0,"move":"{mv}","depth":0{window}}}"#));
        lines.push(format!(r#"{{"event":"exit","id":{id},"score":0}}"#));
    }
    lines.push(r#"{"event":"exit","id":0,"score":0}"#.to_owned());
    let found = checked(&home, "-", &lines.join("\n"));
    assert_has(found["findings"][0]["message"].as_str().unwrap(), "but never tries a8=N.");
}

#[test]
fn the_evaluation_is_the_same_for_either_colour_and_knows_two_kinds_of_ending() {
    let points = |text| Tapered::default().evaluate(&fen(text)).points();
    assert_eq!(points(SHARP), points("rnb1kb1r/pp1pqppp/2p2n2/4N3/2BQP3/2N5/PPP2PPP/R1B1K2R b KQkq - 0 8"));
    assert!(points("4k3/8/8/8/8/8/8/2N1K1N1 w") < 150 && points("4k3/8/8/8/8/8/8/R3K3 w") > 300);
    assert!(points("k7/8/2K5/8/8/8/8/7R w") > points("8/8/8/3k4/8/8/8/K6R w") + 50);
}

#[test]
fn tuning_learns_where_a_knight_belongs_and_its_file_is_used() {
    let home = Home::new();
    home.json("train --game chess --generations 2 --games 300 --nodes 200");
    let gain = |weights: Tapered| {
        let [centre, corner] = ["4k3/pppp4/8/8/3N4/8/4PPPP/4K3 w", "4k3/pppp4/8/8/8/8/4PPPP/N3K3 w"];
        weights.evaluate(&fen(centre)).points() - weights.evaluate(&fen(corner)).points()
    };
    assert!(gain(Tapered::material()) == 0 && gain(Tapered::read(&home.path("chess.weights")).unwrap()) > 10);
    let score = |keys: &str| {
        home.json(&format!("analyze --position '{SHARP}' --engine full,depth=2{keys}"))["score"].clone()
    };
    assert_ne!(score(",weights=chess.weights"), score(""));
    assert_ne!(score(",eval.middle.tempo=150"), score(""));
}
