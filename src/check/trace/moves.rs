//! The moves that each open node has, and those that it has tried.

use serde_json::value::RawValue;

use super::boards::hash;
use super::habits::{Habit, Habits};
use super::node::Node;
use crate::any::Move;
use crate::check::{Rule, Severity};
use crate::game::Game;
use crate::text::quoted;
use crate::trace::{Name, Text, name};

const MOST_NAMED: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveId {
    Legal(Move),
    /// A hash of its text.
    Other(u64),
}

/// The lists of all open nodes, the outermost first.
#[derive(Default)]
pub struct Moves {
    /// Those that the trace says are legal, each with the hash of its text.
    listed: Vec<(u64, Name)>,
    tried: Vec<Tried>,
    /// The root moves that the search was held to.
    only: Vec<Move>,
}

struct Tried {
    mv: MoveId,
    text: u64,
    /// As opposed to tested or pruned.
    is_searched: bool,
}

pub fn identify(node: &Node, text: &str) -> MoveId {
    let legal = node.position.as_ref().and_then(|position| position.parse_move(text).ok());
    legal.map_or_else(|| MoveId::Other(hash(text)), MoveId::Legal)
}

/// What engines call a null move.
pub fn is_pass(text: &str) -> bool {
    ["pass", "null", "nullmove", "0000", "--", "none"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

pub fn check_legal(parent: &mut Node, child: &mut Node, text: &str, is_listed: bool) {
    let why = match (&parent.position, child.mv) {
        (Some(position), MoveId::Other(_))
            if !(position.game().looks_like_move)(text) && parent.ply == 0 && !parent.has_moves() =>
        {
            let text = format!(
                "{} is not written as a move of {}, so no move is checked against the rules.",
                quoted(text),
                position.game().name
            );
            parent.position = None;
            return child.charge(Rule::Unchecked, Severity::Warning, text);
        }
        (Some(position), MoveId::Other(_)) => {
            position.parse_move(text).err().map(|cause| format!("in {}: {cause}", position.position_text()))
        }
        _ => {
            (parent.lists_moves && !is_listed).then(|| "there: it is not among its parent's moves".to_owned())
        }
    };
    if let Some(why) = why {
        child.charge(Rule::IllegalMove, Severity::Error, format!("{} is illegal {why}.", child.name));
    }
}

impl Moves {
    pub fn held_to(only: Vec<Move>) -> Moves {
        Moves { only, ..Moves::default() }
    }

    pub fn open(&mut self, node: &mut Node, listed: Option<&RawValue>) {
        node.lists = (self.listed.len(), self.tried.len());
        if let Some(moves) = listed.and_then(Text::list) {
            self.listed.extend(moves.iter().map(|mv| (hash(&**mv), name(mv))));
            node.lists_moves = true;
        }
    }

    pub fn close(&mut self, node: &Node) {
        self.listed.truncate(node.lists.0);
        self.tried.truncate(node.lists.1);
    }

    /// Notes a move of the innermost node. Returns whether that has searched it before.
    pub fn note(&mut self, node: &Node, mv: MoveId, text: &str, is_searched: bool) -> bool {
        let is_repeated = self.tried[node.lists.1..].iter().any(|tried| tried.mv == mv && tried.is_searched);
        self.tried.push(Tried { mv, text: if node.lists_moves { hash(text) } else { 0 }, is_searched });
        is_repeated
    }

    pub fn is_listed(&self, node: &Node, text: &str) -> bool {
        let text = hash(text);
        self.listed[node.lists.0..].iter().any(|&(listed, _)| listed == text)
    }

    /// Checks that the innermost node, which has ended with no cut-off, has left no move out.
    pub fn check_all_tried(&self, node: &mut Node, habits: &Habits) {
        let tried = &self.tried[node.lists.1..];
        let mut missed: Vec<String> = Vec::new();
        // Where a turn is several moves, any engine searches a shortlist.
        if let Some(position) =
            node.position.as_ref().filter(|position| !position.game().pairs && !position.game().long_turns)
        {
            let is_wanted = |mv| node.ply > 0 || self.only.is_empty() || self.only.contains(&mv);
            position.visit_moves(|mv| {
                if is_wanted(mv) && tried.iter().all(|tried| tried.mv != MoveId::Legal(mv)) {
                    missed.push(position.move_text(mv));
                }
            });
        } else {
            let untried = self.listed[node.lists.0..]
                .iter()
                .filter(|(text, _)| tried.iter().all(|tried| tried.text != *text));
            missed.extend(untried.map(|(_, name)| name.to_string()));
        }
        if missed.is_empty() {
            return;
        }
        let more = missed
            .len()
            .checked_sub(MOST_NAMED + 1)
            .map_or(String::new(), |rest| format!(" and {} more", rest + 1));
        missed.truncate(MOST_NAMED);
        let text = format!("It ends with no cut-off, but never tries {}{more}.", missed.join(" "));
        // Forward pruning is usual under a null window, and a trace need not show it.
        let is_certain = !node.entered.is_null() || node.ply == 0 || habits.has(Habit::ReportsPruning);
        node.charge(Rule::MissedMove, Severity::error_if(is_certain), text);
    }
}
