//! Each worked search against a plain evaluation of the whole tree.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::game::tree::{Given, MAX, Number, TreeRules};
use crate::game::{Notation, Side};
use crate::games::SHIPPED;
use crate::search::{Algorithm, Event, Options};

const CONVENTIONS: [Switch; 3] = [Switch::FailHard, Switch::Strict, Switch::Reverse];

fn tree(text: &str) -> Tree {
    Tree::parse_position(text, &TreeRules::default()).unwrap_or_else(|cause| panic!("{text}: {cause}"))
}

fn worked(text: &str, method: Method, conventions: &[Switch]) -> Work<Move> {
    let game = SHIPPED.iter().find(|game| game.is_written_out()).unwrap();
    let options = conventions.iter().copied().fold(Options::textbook(Algorithm::AlphaBeta), Options::with);
    let task = Task { method, options, depth: 60, simulations: None, only: Vec::new() };
    game.default_rules.parse_position(text).unwrap().work(&task).unwrap()
}

/// Every value of a node, with no pruning.
fn plain(node: &Tree) -> Vec<Number> {
    let below: Vec<_> = node.legal_moves().into_iter().map(|mv| node.play(mv)).collect();
    let values = below.iter().map(plain);
    match (node.given(), node.chooser()) {
        (Some(Given::Number(number)), _) => vec![number.clone()],
        (Some(Given::Tuple(each)), _) => each.to_vec(),
        (_, Chooser::Side(MAX)) => values.max().unwrap(),
        (_, Chooser::Side(Side::Second)) => values.min().unwrap(),
        (_, Chooser::Player(own)) => values.rev().max_by_key(|each| each[own].clone()).unwrap(),
        (_, Chooser::Chance) => {
            let weighted = |(each, child): (Vec<Number>, &Tree)| {
                each.iter().map(|value| value * &child.odds().unwrap().number).collect()
            };
            let add = |sums: Vec<Number>, each: Vec<Number>| {
                sums.iter().zip(&each).map(|(sum, value)| sum + value).collect()
            };
            values.zip(&below).map(weighted).reduce(add).unwrap()
        }
    }
}

fn trees(
    leaf: impl Strategy<Value = String> + 'static,
    kinds: &'static [&'static str],
) -> impl Strategy<Value = String> {
    let node = move |inner: BoxedStrategy<String>| {
        let children = prop::collection::vec((inner, 0..4_u32), 1..4);
        (prop::sample::select(kinds), children).prop_map(|(kind, children)| {
            let all: u32 = children.iter().map(|child| child.1).sum();
            let odds =
                |weight| if kind == "chance" && all > 0 { format!("{weight}/{all}:") } else { String::new() };
            format!(
                "{kind}[{}]",
                children.iter().map(|(text, weight)| odds(weight) + text).collect::<Vec<_>>().join(",")
            )
        })
    };
    node(leaf.prop_recursive(3, 30, 3, node).boxed())
}

fn halves() -> impl Strategy<Value = String> {
    (-6..=6).prop_map(|halves: i32| format!("{halves}/2"))
}

fn conventions() -> impl Strategy<Value = Vec<Switch>> {
    prop::sample::subsequence(&CONVENTIONS[..], 0..=3)
}

fn entered(work: &Work<Move>) -> usize {
    work.events.iter().filter(|(_, event)| matches!(event, Event::Enter { .. })).count()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn expectimax_is_exact_with_pruning_and_without(text in trees(halves(), &["", "max", "min", "chance"]), conventions in conventions()) {
        let (whole, value) = (worked(&text, Method::Expectimax, &conventions), plain(&tree(&text))[0].exact());
        let pruned = worked(&format!("bounds=-3..3 {text}"), Method::Expectimax, &conventions);
        prop_assert_eq!([&whole.account.fields["value_text"], &pruned.account.fields["value_text"]], [&value; 2]);
        prop_assert_eq!(entered(&whole), tree(&text).size());
        prop_assert!(!whole.account.has_choice || whole.line.moves[0] == pruned.line.moves[0]);
    }

    #[test]
    fn alpha_beta_is_exact_with_infinite_leaves(text in trees(prop_oneof![3 => halves(), 1 => "-?inf"], &["", "max", "min"]), conventions in conventions()) {
        let text = format!("[-inf,{text}]");
        let work = worked(&text, Method::AlphaBeta, &conventions);
        prop_assert_eq!(&work.account.fields["value_text"], &plain(&tree(&text))[0].exact());
    }

    #[test]
    fn maxn_backs_up_each_players_own_best(text in trees("\\([0-3],[0-3],[0-3]\\)", &["", "", "chance"])) {
        let text = format!("players=3 {text}");
        let values: Vec<_> = plain(&tree(&text)).iter().map(Number::to_f64).collect();
        prop_assert_eq!(&worked(&text, Method::MaxN, &[]).account.fields["values"], &serde_json::json!(values));
    }

    #[test]
    fn each_case_of_an_unknown_holds_for_the_values_in_it(
        text in trees(prop_oneof![3 => halves(), 1 => Just("#".to_owned())], &["", "min", "chance"]).prop_filter("it has a place", |text| text.contains('#')),
        conventions in conventions(),
    ) {
        let with = |leaf: &str| format!("bounds=-3..3 {}", text.replacen('#', &format!("x={leaf}"), 1).replace('#', "1"));
        let work = worked(&with("?"), Method::Expectimax, &conventions);
        for quarters in -12..=12 {
            let (x, known) = (f64::from(quarters) / 4.0, with(&format!("{quarters}/4")));
            let holds = |end: &serde_json::Value, sign: f64| end["value"].as_f64().is_none_or(|at| sign * x > sign * at || x == at && end["included"] == true);
            let cases: Vec<_> = work.account.fields["cases"].as_array().unwrap().iter().filter(|case| holds(&case["from"], 1.0) && holds(&case["to"], -1.0)).collect();
            prop_assert_eq!(cases.len(), 1);
            prop_assert_eq!(cases[0]["visited"].as_array().unwrap().len(), entered(&worked(&known, Method::Expectimax, &conventions)));
            let number = |text: &str| text.split('/').map(|part| part.trim_matches(['(', ')', '≈']).parse::<f64>().unwrap()).reduce(|above, below| above / below);
            let value = match cases[0]["value"].as_str().unwrap().split_once('x') {
                Some((slope, rest)) => x * if slope.is_empty() { 1.0 } else { number(slope).unwrap() } + if rest.is_empty() { 0.0 } else { number(rest).unwrap() },
                None => number(cases[0]["value"].as_str().unwrap()).unwrap(),
            };
            prop_assert!((value - plain(&tree(&known))[0].to_f64()).abs() < 1e-3, "{known}: {value}");
        }
    }

    #[test]
    fn a_tree_reads_back_from_its_plainest_spelling(text in trees(halves(), &["", "max", "min", "chance"])) {
        let (first, again) = (tree(&text), tree(&tree(&text).position_text()));
        prop_assert_eq!((again.position_text(), plain(&again)), (first.position_text(), plain(&first)));
        prop_assert!(!first.position_text().contains(' '));
    }
}
