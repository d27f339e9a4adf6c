//! Textbook trees: homework must come out as each course does it.

use plyscope::game::tree::{Branch, LeafValues, Tree, TreeRules};
use plyscope::game::{Game, History, Notation};
use plyscope::search::*;
use proptest::prelude::*;
use serde_json::json;

use crate::support::{self, assert_has, failure, seeded};

const CLASSIC: &str = "[[3,12,8],[2,4,6],[14,5,2]]";

fn tree(text: &str) -> Tree {
    Tree::parse_position(text, &TreeRules::default()).unwrap()
}

/// The names of the leaves, as they are evaluated.
struct Leaves(Vec<String>);

impl Observer<Tree> for Leaves {
    fn observe(&mut self, position: &Tree, _: usize, event: Event<'_, Branch>) {
        self.0.extend(matches!(event, Event::Evaluated { .. }).then(|| position.name()));
    }
}

/// The value for MAX, and the leaves seen.
fn solve(tree: &Tree, options: Options) -> (i32, Vec<String>) {
    let (mut leaves, limits) = (Leaves(Vec::new()), Limits::depth(tree.height()));
    let report = search(&History::new(tree.clone()), &LeafValues, &options, &limits, &mut leaves);
    (report.score().flipped_if(tree.side_to_move().index() == 1).points(), leaves.0)
}

/// Alpha-beta as a course writes it, with a branch for each side, and with its conventions.
fn by_the_book(
    node: &Tree,
    (mut alpha, mut beta): (i32, i32),
    options: &Options,
    seen: &mut Vec<String>,
) -> i32 {
    if let Some(value) = node.value() {
        seen.push(node.name());
        return value;
    }
    let (is_max, (floor, ceiling)) = (node.side_to_move().index() == 0, (alpha, beta));
    let mut best = if is_max { i32::MIN } else { i32::MAX };
    let mut moves = node.legal_moves();
    if options.has(Switch::Reverse) {
        moves.reverse();
    }
    for mv in moves {
        let value = by_the_book(&node.play(mv), (alpha, beta), options, seen);
        if is_max {
            (best, alpha) = (best.max(value), alpha.max(value));
        } else {
            (best, beta) = (best.min(value), beta.min(value));
        }
        if options.algorithm != Algorithm::Minimax
            && (alpha > beta || alpha == beta && !options.has(Switch::Strict))
        {
            break;
        }
    }
    if options.has(Switch::FailHard) { best.clamp(floor, ceiling) } else { best }
}

/// Few distinct values, so that ties are common.
fn ragged() -> impl Strategy<Value = Tree> {
    let branch = |children: Vec<String>| format!("[{}]", children.join(","));
    let subtree = (-4..5)
        .prop_map(|value: i32| value.to_string())
        .prop_recursive(5, 60, 4, move |inner| prop::collection::vec(inner, 1..5).prop_map(branch));
    (prop::collection::vec(subtree, 1..5), any::<bool>()).prop_map(move |(children, min)| {
        tree(&format!("{}{}", if min { "min " } else { "" }, branch(children)))
    })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn ragged_trees_agree_with_minimax_and_prune_by_the_book(tree in ragged(), conventions in prop::sample::subsequence(&[Switch::FailHard, Switch::Strict, Switch::Reverse][..], 0..=3)) {
        let with = |options: Options| conventions.iter().fold(options, |options, &switch| options.with(switch));
        let (everything, mut seen) = ((i32::MIN, i32::MAX), Vec::new());
        let value = by_the_book(&tree, everything, &Options::textbook(Algorithm::Minimax), &mut Vec::new());
        let alphabeta = with(Options::textbook(Algorithm::AlphaBeta));
        by_the_book(&tree, everything, &alphabeta, &mut seen);
        prop_assert_eq!(solve(&tree, alphabeta), (value, seen));
        let mut full = with(Options::thorough());
        full.hash_mib = 1;
        for options in [with(Options::textbook(Algorithm::Minimax)), with(Options::textbook(Algorithm::Pvs)), full] {
            prop_assert_eq!(solve(&tree, options).0, value);
        }
    }

    #[test]
    fn a_tree_round_trips_from_any_node(tree in ragged()) {
        let node = tree.play(tree.legal_moves()[0]);
        let again = self::tree(&node.position_text());
        prop_assert_eq!((again.position_text(), again.key(), again.side_to_move()), (node.position_text(), node.key(), node.side_to_move()));
    }
}

#[test]
fn best_order_gives_the_ideal_count_and_worst_order_far_more() {
    for (branching, depth, seed) in [(2, 1, 1), (2, 7, 2), (3, 4, 3), (3, 5, 4), (5, 3, 5), (10, 5, 6)] {
        for root in ["max", "min"] {
            let leaves = |order| {
                let tree = tree(&format!(
                    "{root} generate branching={branching} depth={depth} order={order} seed={seed}"
                ));
                solve(&tree, Options::textbook(Algorithm::AlphaBeta)).1.len() as f64
            };
            assert_eq!(leaves("best"), ideal_leaves(f64::from(branching), depth));
            assert!(depth == 1 || leaves("worst") > leaves("best"));
        }
    }
}

#[test]
fn the_classic_tree_gives_3_from_7_leaves() {
    let found = support::json(&["analyze", "--game", "tree", "--position", CLASSIC], "");
    assert_eq!([&found["score"], &found["leaves"], &found["nodes"]], [3, 7, 11]);
    assert_eq!((&found["best_move"], &found["pruned_leaves"]), (&json!("B"), &json!(["I", "J"])));
}

#[test]
fn names_a_min_root_and_each_convention_show_in_the_pruned_leaves() {
    let file =
        "Exercise 2\n\nMIN\nroot [\n  left[a=5, b=2],  # first\n  mid[c=5, d=1],\n  right[e: −4, f: 6]\n]\n";
    let pruned = |keys: &str| {
        let found = support::json(&["analyze", "-", "--engine", &format!("alphabeta,{keys}")], file);
        assert_eq!([&found["value"], &found["score"]], [5, -5]);
        found["pruned_leaves"].clone()
    };
    assert_eq!([pruned(""), pruned("strict=on"), pruned("reverse=on")], [json!(["d"]), json!([]), json!([])]);
}

#[test]
fn a_root_may_be_named_as_a_setting_is() {
    assert_eq!(tree("players:2 [(1,2),(2,1)]").position_text(), "players=2,[(1,2),(2,1)]");
    for text in ["max.players=3[1,2]", "max.ucb=1[1,2]", "max.generate[1,2]", "wins[1,2]", "wins=3", "ucb=-3"]
    {
        assert_eq!(tree(text).position_text(), text);
    }
}

#[test]
fn a_bad_tree_says_where_and_why() {
    for (text, why) in [
        ("[[1,2],\n[3,4.5.6]]", "line 2: bad position: at character 12 of the tree: expected [ or a number"),
        ("[[1,2],[3]", "a ] is missing"),
        ("[a=1,a=2]", "two nodes are named a"),
        ("[A [B 3 5] [C 2 9]]", "write a named leaf as B=3"),
        ("chance[0.33:1,0.33:2,0.33:3]", "add up to 0.99, not 1"),
        ("chance[1/2:1,2]", "every child a probability"),
        ("[1/2:1,1/2:2]", "only a chance node's children"),
        ("chance[inf,-inf]", "whose mean is undefined"),
        ("players=3 [(1,2),(3,4,5)]", "each of the 3 players"),
        ("bounds=0..5 [7]", "7 lies outside the bounds"),
        ("[x=?,y=?]", "only one node can be unknown"),
        ("[{3/2}]", "no more wins than visits"),
        ("[1/0]", "expected [ or a number"),
        ("[[],1]", "[] has no children"),
        (&"[".repeat(100_000), "at most 1000000 nodes, 60 levels"),
        ("generate branching=30 depth=30", "at most 1000000 nodes"),
        ("generate brunching=3", "did you mean \"branching\""),
    ] {
        assert_has(&failure(&["show", "--game", "tree", "-"], text, 1), why);
    }
}
