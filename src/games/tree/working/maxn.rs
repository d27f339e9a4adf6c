//! Max^n: each of several players picks the child that is best in that player's own value.

use serde_json::json;

use super::log::{Log, Place, Worth, remark};
use super::{children, joined, who};
use crate::any::Move;
use crate::game::tree::{Branch, Chooser, Given, Number, Tree};
use crate::game::{Game, Meaning};
use crate::search::{Account, Algorithm, Line, Task, Visit, Work};

const LISTING: [&str; 5] = [
    "maxn(node):",
    "  if leaf: return its values",
    "  if child[mover] > v[mover]: v = child",
    "  chance: v += p × child",
    "  return v",
];

fn text(values: &[Number]) -> String {
    format!("({})", values.iter().map(Number::to_string).collect::<Vec<_>>().join(","))
}

fn worth(values: &[Number]) -> Worth {
    (values.to_vec(), Meaning { text: text(values), negated: text(values), number: None })
}

fn visit(place: Place, opening: String, task: &Task<Branch>, log: &mut Log) -> (Vec<Number>, Vec<Branch>) {
    let (node, name, me) = (place.node, place.node.name(), who(place.node));
    let mut best = vec![Number::from(0); node.preamble().players.unwrap_or(0)];
    let role = match node.chooser() {
        _ if place.is_leaf() => String::new(),
        Chooser::Player(own) => format!(" There {me} picks, and looks at value number {} alone.", own + 1),
        _ => " It is a chance node: each of its values is a weighted sum.".to_owned(),
    };
    log.enter(place, None, Visit::Plain, remark(0, opening + &role));
    if place.is_leaf() {
        let values = if let Some(Given::Tuple(each)) = node.given() { each.to_vec() } else { best };
        log.evaluate(place, worth(&values), 1);
        return (values, Vec::new());
    }
    let (all, mut line, mut seen) = (children(node, place.ply, task), Vec::new(), Vec::new());
    for child in &all {
        let (values, rest) =
            visit(place.below(child), format!("From {name}, {me} goes to {}.", child.1.name()), task, log);
        let (news, is_first) = (format!("{} returns {}", child.1.name(), text(&values)), line.is_empty());
        let mut said = match (node.chooser(), child.1.odds()) {
            (Chooser::Player(own), _) if !is_first && values[own] <= best[own] => {
                remark(2, format!("{news}. For {me}, {} is no better than {}.", values[own], best[own]))
            }
            (Chooser::Player(own), _) => {
                (best, line) = (values.clone(), [vec![child.0], rest].concat());
                remark(
                    2,
                    format!(
                        "{news}. For {me}, {} is the best so far, so {name} takes all its values.",
                        values[own]
                    ),
                )
            }
            (_, odds) => {
                let odds = odds.expect("a chance node's child has odds");
                best.iter_mut().zip(&values).for_each(|(sum, value)| *sum = &*sum + &(&odds.number * value));
                line = if is_first { vec![child.0] } else { line };
                remark(
                    3,
                    format!("{news}, with probability {}. The sums are now {}.", odds.text, text(&best)),
                )
            }
        };
        seen.push(child.1.odds().map_or(String::new(), |odds| odds.text + " × ") + &text(&values));
        said.working = vec![format!("{me}: {}", joined(&seen, " ")), format!("{name} has {}", text(&best))];
        let asked = format!("At {name}, {me} has {}. What is {name} worth?", joined(&seen, ", "));
        said.question = (seen.len() == all.len()).then(|| (asked, text(&best)));
        log.update(place, child.0, [worth(&values), worth(&best)], None, said);
    }
    log.exit(place, worth(&best), remark(4, format!("{name} is done: it is worth {}.", text(&best))));
    (best, line)
}

pub(super) fn work(tree: &Tree, task: &Task<Branch>, mut log: Log) -> Work<Move> {
    let root = Place { node: tree, mv: None, ply: 0, depth: task.depth.max(1) };
    let (values, line) =
        log.record(|log| visit(root, format!("The search enters the root, {}.", tree.name()), task, log));
    let (own, finding) = match tree.chooser() {
        Chooser::Player(own) => {
            (own, format!("Player {} plays {}, worth {}.", own + 1, tree.play(line[0]).name(), text(&values)))
        }
        _ => (0, format!("The root is worth {}.", text(&values))),
    };
    let numbers: Vec<_> = values.iter().map(|value| value.to_f64().clamp(f64::MIN, f64::MAX)).collect();
    let fields =
        [("value", json!(numbers[own])), ("values", json!(numbers)), ("value_text", json!(text(&values)))];
    let has_chance = tree.features().chance;
    let account = Account {
        listing: LISTING
            .map(|line| if has_chance || !line.contains("chance") { line } else { "" }.to_owned())
            .to_vec(),
        setting: "The number in a node is the player who picks there.".to_owned(),
        whose: "each player",
        findings: vec![finding],
        fields: fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect(),
        has_choice: tree.chooser() != Chooser::Chance,
        ..Account::default()
    };
    let score = log.score(tree, worth(&values));
    log.finish(Algorithm::Minimax, Line::new(score, root.depth, line), account)
}
