//! What a tree has beyond MAX, MIN and numbers.

use super::TreeError;
use super::number::Number;
use super::shape::Node;
use super::sketch::{Chooser, Given, Preamble};

/// The most nodes of a tree whose search is worked out in exact numbers.
pub(crate) const MOST_WORKED_NODES: usize = 2_000;
/// An unknown makes a search for each of its cases.
const MOST_NODES_WITH_UNKNOWN: usize = 200;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Features {
    pub chance: bool,
    pub players: bool,
    pub unknown: bool,
    pub tallies: bool,
    pub infinities: bool,
}

impl Features {
    pub(super) fn of(nodes: &[Node], preamble: &Preamble) -> Result<Features, TreeError> {
        let has = |number: Number| {
            nodes.iter().any(|node| match &node.given {
                Some(Given::Number(given)) => *given == number,
                Some(Given::Tuple(each)) => each.contains(&number),
                _ => false,
            })
        };
        let infinities = [Number::Infinity, Number::MinusInfinity].map(has);
        let features = Features {
            chance: nodes.iter().any(|node| node.chooser == Chooser::Chance),
            players: preamble.players.is_some(),
            unknown: nodes.iter().any(|node| node.given == Some(Given::Unknown)),
            tallies: nodes.iter().any(|node| node.details.as_ref().is_some_and(|own| own.tally.is_some())),
            infinities: infinities.contains(&true),
        };
        let tallies = (features.tallies, "wins and visits");
        let (chance, players) = ((features.chance, "chance nodes"), (features.players, "several players"));
        let unknown = (features.unknown, "an unknown leaf");
        let is_reward = |node: &Node| match &node.given {
            Some(Given::Number(number)) => (0.0..=1.0).contains(&number.to_f64()),
            _ => true,
        };
        let clashes = [
            (tallies, chance),
            (tallies, players),
            (tallies, unknown),
            (tallies, (!nodes.iter().all(is_reward), "a value outside 0 to 1, which is a playout's result")),
            (players, (preamble.bounds.is_some(), "bounds")),
            (chance, (infinities == [true; 2], "the two infinities, whose mean is undefined")),
            (
                (preamble.ucb.is_some() || preamble.wins_are_maxs, "a setting for UCT"),
                (!features.tallies, "no {wins/visits}"),
            ),
        ];
        if let Some((one, other)) = clashes.into_iter().find(|(one, other)| one.0 && other.0) {
            return Err(TreeError::Clash(one.1, other.1));
        }
        let worked = [tallies, chance, players, (preamble.bounds.is_some(), "bounds")]
            .map(|each| (each, MOST_WORKED_NODES));
        let mut limits = [(unknown, MOST_NODES_WITH_UNKNOWN)].into_iter().chain(worked);
        match limits.find(|&((is_there, _), most)| is_there && nodes.len() > most) {
            Some(((_, has), most)) => Err(TreeError::TooLargeWith { has, most, of: "nodes" }),
            None => Ok(features),
        }
    }
}
