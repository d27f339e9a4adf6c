//! UCT from the wins and visits that an exercise gives.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::log::{Log, Place, remark};
use super::{children, joined, who};
use crate::any::Move;
use crate::game::tree::{Branch, Given, MAX, Tree};
use crate::game::{Game, Notation, Score, Side};
use crate::search::{Account, Algorithm, Event, Line, Remark, Samples, Task, Visit, Work};
use crate::text::figures::tally;

/// Of the steps that all simulations together may take.
const MOST_STEPS: usize = 50_000;

struct Simulator<'a, 'b> {
    log: &'a mut Log<'b>,
    task: &'a Task<Branch>,
    /// Wins and visits by a node's key, as the tree counts them.
    tallies: HashMap<u64, (f64, u64)>,
    /// The moves of the latest simulation, and each child that was weighed on the way.
    path: Vec<Branch>,
    weighed: Vec<Value>,
    steps: usize,
}

/// The formula's constant, and what stands before its logarithm.
fn constants(tree: &Tree, task: &Task<Branch>) -> (f64, f64) {
    tree.preamble().ucb.as_ref().map_or((task.options.sampling.exploration, 2.0), |ucb| (ucb.to_f64(), 1.0))
}

fn bonus_text((constant, factor): (f64, f64), all: &str, own: &str) -> String {
    format!("{constant}·√({}ln {all} / {own})", if factor == 1.0 { "" } else { "2 " })
}

impl Simulator<'_, '_> {
    /// The side whose wins a node's tally counts, if `mover` moved there.
    fn owner(node: &Tree, mover: Side) -> Side {
        if node.preamble().wins_are_maxs { MAX } else { mover }
    }

    /// An inner node with no tally of its own has had the simulations of its children.
    fn tally(&mut self, node: &Tree, mover: Side) -> (f64, u64) {
        if let Some(&known) = self.tallies.get(&node.key()) {
            return known;
        }
        let found = node.tally().map(|tally| (tally.wins.to_f64(), tally.visits)).unwrap_or_else(|| {
            let is_turned = Self::owner(node, mover) != Self::owner(node, node.side_to_move());
            let each =
                node.legal_moves().into_iter().map(|mv| self.tally(&node.play(mv), node.side_to_move()));
            let (wins, visits) = each.fold((0.0, 0), |sum, child| (sum.0 + child.0, sum.1 + child.1));
            (if is_turned { visits as f64 - wins } else { wins }, visits)
        });
        self.tallies.insert(node.key(), found);
        found
    }

    /// The child with the highest bound, and what is said on entering it.
    fn select(&mut self, place: Place, all: u64) -> ((Branch, Tree), Remark) {
        let (node, side, mut rows) = (place.node, place.node.side_to_move(), Vec::new());
        let (constants, mut rivals) = (constants(node, self.task), children(node, place.ply, self.task));
        let (mut best, mut tallies) = ((f64::MIN, 0), Vec::new());
        for (index, (mv, child)) in rivals.iter().enumerate() {
            let ((counted, visits), name) = (self.tally(child, side), child.name());
            let wins = if Self::owner(child, side) == side { counted } else { visits as f64 - counted };
            let (win_rate, bonus) = match visits as f64 {
                0.0 => (0.0, f64::INFINITY),
                own => (wins / own, constants.0 * (constants.1 * (all.max(1) as f64).ln() / own).sqrt()),
            };
            let (bound, formula) =
                (win_rate + bonus, bonus_text(constants, &all.to_string(), &visits.to_string()));
            rows.push(match visits {
                0 => format!("{name}: never tried, so ∞"),
                _ => format!(
                    "{name}: {} + {formula} = {win_rate:.3} + {bonus:.3} = {bound:.3}",
                    tally(wins, visits)
                ),
            });
            tallies.push(format!("{name} {}", tally(counted, visits)));
            best = if bound > best.0 { (bound, index) } else { best };
            self.weighed
                .push(json!({ "node": name, "wins": wins, "visits": visits, "bonus": bonus, "ucb": bound }));
            let event =
                Event::Weighed { mv: self.log.pack(*mv), samples: Samples { visits, win_rate }, bonus };
            self.log.say(place, event, Remark::default());
        }
        self.steps += rivals.len();
        let (chosen, me) = (rivals.swap_remove(best.1), who(node));
        let asked = format!(
            "{} has N = {all}, and the children {}. Which does {me} select?",
            node.name(),
            joined(&tallies, ", ")
        );
        let said = remark(1, format!("Select: {me} takes the highest bound. {}.", rows[best.1]));
        let question = Some((asked, chosen.1.name()));
        (chosen, Remark { working: rows, question, ..said })
    }

    /// The reward for MAX, if the tree says how the playout ends.
    fn simulate(&mut self, place: Place, mover: Side, opening: Remark) -> Option<f64> {
        let (node, name, (wins, visits)) = (place.node, place.node.name(), self.tally(place.node, mover));
        self.log.enter(place, None, Visit::Sampled, opening);
        self.path.extend(place.mv);
        self.steps += 1;
        let for_side = |reward: f64, side| if side == MAX { reward } else { 1.0 - reward };
        let reward = if node.outcome().is_none() && (visits > 0 || place.ply == 0) {
            let (child, said) = self.select(place, visits);
            self.simulate(place.below(&child), node.side_to_move(), said)
        } else if let Some(Given::Number(reward)) = node.given() {
            let said = remark(
                2,
                format!("Play out: the simulation from {name} ends with a reward of {reward} for MAX."),
            );
            self.log.say(
                place,
                Event::PlayedOut { reward: for_side(reward.to_f64(), node.side_to_move()) },
                said,
            );
            Some(reward.to_f64())
        } else {
            self.log.add_words(" The playout starts here.");
            None
        };
        if let Some(reward) = reward {
            let owner = Self::owner(node, mover);
            let (now, owner) = ((wins + for_side(reward, owner), visits + 1), owner.name::<Tree>());
            self.tallies.insert(node.key(), now);
            let (old, new) = (tally(wins, visits), tally(now.0, now.1));
            let asked = format!(
                "MAX's reward is {reward}. {name} has {old}, and counts {owner}'s wins. What has it now?"
            );
            let said =
                remark(3, format!("Back up: {name} counts {owner}'s wins, and goes from {old} to {new}."));
            let samples = Samples { visits: now.1, win_rate: now.0 / now.1 as f64 };
            self.log.say(place, Event::BackedUp { samples }, Remark { question: Some((asked, new)), ..said });
        }
        self.log.say(place, Event::Exit { score: Some(Score::ZERO) }, Remark::default());
        reward
    }
}

pub(super) fn work(tree: &Tree, task: &Task<Branch>, mut log: Log) -> Work<Move> {
    let (tallies, path, weighed) = Default::default();
    let mut simulator = Simulator { log: &mut log, task, tallies, path, weighed, steps: 0 };
    let (root, side) = (Place { node: tree, mv: None, ply: 0, depth: 0 }, tree.side_to_move());
    let (mut paths, mut findings, mut first) = (Vec::new(), Vec::new(), Vec::new());
    for number in 1..=task.simulations.unwrap_or(1) {
        let opening =
            remark(0, format!("Simulation {number} starts at the root, with {} to move.", who(tree)));
        let reward = simulator.simulate(root, !side, opening);
        let path = std::mem::take(&mut simulator.path);
        let names = tree.line_text(&path);
        first = if number == 1 { path } else { first };
        findings.push(format!("Simulation {number} selects {}.", names.join(", then ")));
        let last = names.last().cloned().unwrap_or_default();
        paths.push(names);
        if reward.is_none() {
            findings.push(format!(
                "Its result is not given; =1 after {last}'s wins and visits is a win for MAX."
            ));
        } else if simulator.steps > MOST_STEPS {
            findings.push("No more simulations are worked out.".to_owned());
        } else {
            continue;
        }
        break;
    }
    let (wins, visits) = simulator.tally(&tree.play(first[0]), side);
    let rate = wins / visits.max(1) as f64;
    let samples =
        Samples { visits, win_rate: if Simulator::owner(tree, side) == side { rate } else { 1.0 - rate } };
    let fields = [("selected", json!(paths)), ("bounds", json!(simulator.weighed))];
    let bound = format!("w/n + {}", bonus_text(constants(tree, task), "N", "n"));
    let whose = if tree.preamble().wins_are_maxs { "MAX" } else { "the side that moved there" };
    let setting = format!(
        "The bound is {bound}. A node counts the wins of {whose}. A box holds its playout's reward for MAX."
    );
    let formula = format!("  child = max {bound}");
    let listing =
        ["simulate(node):", &formula, "  if new or a leaf: r = play out", "  n += 1; w += r; return r"];
    let account = Account {
        listing: listing.map(str::to_owned).to_vec(),
        setting,
        whose: "MAX",
        findings,
        fields: fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect(),
        has_choice: true,
        ..Account::default()
    };
    let line = Line { samples: Some(samples), ..Line::new(Score::ZERO, first.len() as u32, first) };
    log.finish(Algorithm::Uct, line, account)
}
