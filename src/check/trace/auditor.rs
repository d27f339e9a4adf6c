//! Follows the lines of a trace, and puts each node to the rules.

use std::collections::BTreeMap;

use super::boards::{Boards, hash};
use super::choice::Choice;
use super::habits::{Habit, Habits};
use super::mates::Mates;
use super::moves::{self, MoveId, Moves};
use super::node::{Charge, Entry, INFINITY, Node, Searched, Window};
use super::{scores, table, windows};
use crate::any::Position;
use crate::check::{Finding, Group, Place, Rule, Severity, Verdict};
use crate::game::{Game, Side};
use crate::search::{Leaf, Shortcut, Visit};
use crate::text::counted;
use crate::trace::jsonl::{End, Enter, Evaluate, Exit, Probe, Prune, Record, Store, Stored};
use crate::trace::words::{BOUNDS, LEAVES, SHORTCUTS, VISITS};
use crate::trace::{Header, Movers, Name, board_text, name};

const NO_TABLE: &str = "No transposition table was checked, since the trace has no probe or store.";

pub struct Auditor {
    pub nodes: u64,
    /// Those whose score was held to their children's.
    compared: u64,
    has_table: bool,
    path: Vec<Node>,
    root: Option<Position>,
    root_board: Option<u64>,
    movers: Movers,
    habits: Habits,
    moves: Moves,
    boards: Boards,
    corrects: bool,
    mates: Mates,
    choice: Choice,
    groups: BTreeMap<(Rule, Severity, Option<Habit>), Group>,
}

fn entry(stored: &Stored) -> Result<Entry, String> {
    Ok(Entry { score: stored.score.0, bound: BOUNDS.value(Some(&stored.bound))?, depth: stored.depth })
}

impl Auditor {
    pub fn new(header: &Header) -> Auditor {
        Auditor {
            nodes: 0,
            compared: 0,
            has_table: false,
            path: Vec::new(),
            root: header.history.as_ref().map(|history| history.position().clone()),
            root_board: None,
            movers: Movers::new(&header.terms),
            habits: Habits::new(header.mate),
            moves: Moves::held_to(header.only.clone()),
            boards: Boards::default(),
            corrects: header.corrects,
            mates: Mates::default(),
            choice: Choice::default(),
            groups: BTreeMap::new(),
        }
    }

    pub fn verdict(mut self) -> Verdict {
        while let Some(node) = self.path.last() {
            self.exit(Exit { id: node.id, score: None });
        }
        if self.compared == 0 {
            let text = "No node has a score and a child with a move and a score, so alpha-beta's rules were not tested.";
            self.file(0, None, 0, Charge::new(Rule::Unchecked, Severity::Warning, text.to_owned()));
        }
        let stands = |unless: Option<Habit>| unless.is_none_or(|habit| !self.habits.has(habit));
        let groups = self.groups.into_iter().filter(|&((_, _, unless), _)| stands(unless));
        let verdict = Verdict::new(groups.map(|(_, group)| group), counted(self.nodes as usize, "node"));
        Verdict { left_out: (!self.has_table).then_some(NO_TABLE), ..verdict }
    }

    pub fn take(&mut self, record: Record) -> Result<(), String> {
        self.has_table |= matches!(record, Record::Probe(_) | Record::Store(_));
        match (record, self.path.last_mut()) {
            (Record::Enter(enter), _) => self.enter(enter)?,
            (Record::Exit(exit), _) => self.exit(exit),
            (Record::End(end), _) => self.end(end),
            // What follows a second header may be of any position.
            (Record::Start(_), _) if self.nodes > 0 => self.change_root(None),
            (Record::Evaluate(Evaluate { score, leaf, .. }), Some(node)) => {
                let leaf = leaf.map(|word| LEAVES.value(Some(&word))).transpose()?;
                node.evaluation = Some((score.0, leaf));
                if leaf == Some(Leaf::StandPat) {
                    node.best = node.best.max(Some(score.0));
                } else if node.depth <= 0 {
                    node.allowance = node.allowance.max(score.0);
                }
            }
            (Record::Probe(Probe { entry: Some(found), settles, .. }), Some(node)) => {
                table::found(node, entry(&found)?, settles)
            }
            (Record::Store(Store { entry: stored, .. }), Some(node)) => {
                (node.store, node.stores) = (Some(entry(&stored)?), node.stores.saturating_add(1))
            }
            (Record::Cutoff(_), Some(node)) => node.is_cut = true,
            (Record::Prune(Prune { reason, score, mv, .. }), Some(node)) => {
                self.habits.note(Habit::ReportsPruning);
                match (SHORTCUTS.value(Some(&reason))?, mv) {
                    (Shortcut::Unfamiliar, _) => {
                        node.depth = node.depth.saturating_sub(1);
                        return Ok(());
                    }
                    (_, Some(mv)) => drop(self.moves.note(node, moves::identify(node, &mv), &mv, false)),
                    (_, None) => node.prunes_rest = true,
                }
                (node.allowance, node.has_exact_children) = (node.allowance.max(score.0), false);
            }
            _ => {}
        }
        Ok(())
    }

    fn change_root(&mut self, root: Option<Position>) {
        (self.root, self.boards, self.mates, self.choice) =
            (root, Boards::default(), Mates::default(), Choice::default());
    }

    fn enter(&mut self, enter: Enter) -> Result<(), String> {
        let visit = VISITS.value(enter.visit.as_deref())?;
        let (text, board) = (
            enter.mv.as_deref(),
            enter.board.map(|board| board.get()).filter(|board| *board != "\"\"").map(hash),
        );
        if self.path.is_empty() && std::mem::replace(&mut self.root_board, board) != board && self.nodes > 0 {
            let read = |root: &Position| root.rules().parse_position(&board_text(enter.board?)).ok();
            self.change_root(self.root.as_ref().and_then(read));
        }
        let parent = self.path.last();
        let mv = parent.zip(text).map_or(MoveId::Other(0), |(parent, text)| moves::identify(parent, text));
        let position = match (parent, mv) {
            (None, _) => self.root.clone(),
            (Some(Node { position: Some(position), .. }), MoveId::Legal(mv)) => Some(position.play(mv)),
            (Some(parent), _) if text.is_some_and(moves::is_pass) => {
                parent.position.as_ref().and_then(|position| position.turned())
            }
            _ => None,
        };
        let unchanged = parent.map_or(Side::First, |parent| parent.side);
        let stated = enter.side.and_then(|side| self.movers.side(&side, unchanged));
        let alternate = if parent.is_some() { !unchanged } else { unchanged };
        let entered = Window {
            alpha: enter.alpha.map_or(-INFINITY, |alpha| alpha.0),
            beta: enter.beta.map_or(INFINITY, |beta| beta.0),
        };
        let mut node = Node {
            id: enter.id,
            ply: self.path.len(),
            mv,
            name: name(text.unwrap_or("(none)")),
            side: position.as_ref().map(Position::side_to_move).or(stated).unwrap_or(alternate),
            depth: enter.depth,
            asked_depth: enter.depth,
            visit,
            is_test: false,
            position,
            board,
            key: enter.key.as_deref().map(hash),
            nodes_before: self.nodes,
            lists: (0, 0),
            lists_moves: false,
            entered,
            narrowed: entered,
            best: None,
            worst: None,
            allowance: -INFINITY,
            latest: None,
            first_depth: None,
            has_children: false,
            has_exact_children: true,
            is_opaque: visit == Visit::Sampled || visit.is_in_turn() || entered.alpha > entered.beta,
            is_cut: false,
            prunes_rest: false,
            evaluation: None,
            probe: None,
            store: None,
            stores: 0,
            charges: Vec::new(),
        };
        self.nodes += 1;
        self.adopt(&mut node, text);
        self.moves.open(&mut node, enter.moves);
        // Beneath a node without a move, even the side to move is a guess.
        if let Some(key) = enter.key.filter(|_| text.is_some() || node.ply == 0) {
            self.boards.check_key(&mut node, &key, enter.board);
        }
        self.path.push(node);
        Ok(())
    }

    /// Checks a node against its parent, if it has one.
    fn adopt(&mut self, child: &mut Node, text: Option<&str>) {
        let Some(parent) = self.path.last_mut() else { return };
        if !std::mem::replace(&mut parent.has_children, true) {
            table::allow_narrowing(parent);
        }
        let Some(text) = text else { return child.is_test = true };
        let asked = child.entered.flipped_if(child.side != parent.side);
        let is_listed = parent.lists_moves && self.moves.is_listed(parent, text);
        let is_null_move = moves::is_pass(text) && !is_listed && !matches!(child.mv, MoveId::Legal(_));
        // No first move is reduced, so that is a null move or ProbCut by another name.
        let is_cheap_try = !parent.has_moves()
            && asked.is_null()
            && asked.beta >= parent.entered.beta
            && child.depth < parent.depth.saturating_sub(1);
        let is_same_board = child.board.is_some() && child.board == parent.board && !is_listed;
        child.is_test = child.visit.is_test() || is_null_move || is_cheap_try || is_same_board;
        if !is_null_move && child.visit != Visit::Passed {
            moves::check_legal(parent, child, text, is_listed);
        }
        parent.is_opaque |= child.visit == Visit::Sampled || child.visit.is_in_turn();
        if parent.visit == Visit::Sampled {
            return;
        }
        let is_again = parent.latest.is_some_and(|latest| latest.mv == child.mv);
        let is_repeated = self.moves.note(parent, child.mv, text, !child.is_test);
        if child.is_test {
            return;
        }
        if parent.has_moves() {
            windows::widen(parent, asked);
        }
        if let Some(earlier) = parent.latest.take_if(|_| is_again) {
            parent.allowance = parent.allowance.max(earlier.score);
            if earlier.depth == child.depth && earlier.asked.is_null() {
                self.habits.note(if earlier.depth > 0 { Habit::Researches } else { Habit::ResearchesLeaves });
            }
            return if !parent.is_opaque {
                windows::second_search(child)
            };
        }
        // The node has begun anew, with a wider window, more depth or more moves.
        parent.is_opaque |= is_repeated;
        self.close_latest();
        let Some(parent) = self.path.last_mut() else { return };
        if !parent.is_opaque {
            scores::going_on(parent, asked.alpha > asked.beta, &mut self.habits);
        }
        if !parent.is_opaque {
            windows::first_search(parent, child, &self.habits);
        }
        parent.first_depth.get_or_insert(child.asked_depth);
    }

    /// The innermost node is done with its latest move. Returns that move's score.
    fn close_latest(&mut self) -> Option<i64> {
        let node = self.path.last_mut()?;
        let last = node.latest.take()?;
        let charge = scores::unverified(node, &last);
        node.best = node.best.max(Some(last.score));
        node.worst = Some(node.worst.map_or(last.score, |worst| worst.min(last.score)));
        node.has_exact_children &= last.is_exact;
        if let Some(charge) = charge {
            self.file(last.id, Some(last.name), last.nodes, charge);
        }
        Some(last.score)
    }

    fn exit(&mut self, Exit { score, .. }: Exit) {
        let score = score.map(|score| score.0);
        self.path.last_mut().into_iter().for_each(|node| node.is_opaque |= score.is_none());
        let last = self.close_latest();
        let Some(node) = self.path.last_mut() else { return };
        if let Some(score) = score.filter(|_| !node.is_opaque) {
            table::used(node, score, &self.habits);
            if !node.has_children {
                table::allow_narrowing(node);
            }
            scores::result(node, score, last, &mut self.habits);
            table::stored(node, score, &self.habits);
            self.mates.check(node, score, &mut self.habits);
            if !self.corrects {
                self.boards.check_evaluation(node, score, &self.habits);
            }
            let is_enough = |best: i64| {
                best.max(node.allowance) >= node.narrowed.beta || best > 0 && self.habits.is_mate(best)
            };
            if node.is_cut {
                scores::cutoff(node, &self.habits);
            } else if node.depth > 0
                && node.has_moves()
                && !node.prunes_rest
                && !node.best.is_some_and(is_enough)
            {
                self.moves.check_all_tried(node, &self.habits);
            }
            self.compared += u64::from(node.has_moves());
        }
        let (id, nodes) = (node.id, self.nodes - node.nodes_before);
        let is_misasked = node
            .charges
            .iter()
            .any(|charge| (charge.rule, charge.severity) == (Rule::Window, Severity::Error));
        for charge in std::mem::take(&mut node.charges) {
            self.file(id, None, nodes, charge);
        }
        let Some(node) = self.path.pop() else { return };
        self.moves.close(&node);
        self.report(&node, score, nodes, is_misasked);
    }

    /// Tells a node's parent of its result.
    fn report(&mut self, node: &Node, result: Option<i64>, nodes: u64, is_misasked: bool) {
        let Some(parent) = self.path.last_mut() else { return self.choice.close_root(node, result, nodes) };
        let Some(result) = result else { return parent.is_opaque = true };
        let flips = node.side != parent.side;
        let score = if flips { -result } else { result };
        if node.is_test {
            // Without a move, it may be the same position, whose score needs no negation.
            let score = if node.mv == MoveId::Other(0) || node.board == parent.board && node.board.is_some() {
                score.abs()
            } else {
                score
            };
            return (parent.allowance, parent.has_exact_children) = (parent.allowance.max(score), false);
        }
        let Node { id, mv, name, asked_depth: depth, visit, .. } = *node;
        let (asked, is_exact) = (node.entered.flipped_if(flips), node.is_exact(result));
        let searched = *parent.latest.insert(Searched {
            id,
            nodes,
            mv,
            name,
            asked,
            score,
            depth,
            visit,
            is_exact,
            is_misasked,
        });
        if parent.ply == 0 {
            self.choice.searched(searched);
        }
    }

    fn end(&mut self, End { best_move, stopped, .. }: End) {
        let Some(text) = best_move else { return };
        let legal = self.root.as_ref().and_then(|root| root.parse_move(&text).ok());
        let mv = legal.map_or_else(|| MoveId::Other(hash(&*text)), MoveId::Legal);
        let is_cut_short = stopped.is_some_and(|why| !["depth", "solved"].contains(&&*why));
        if let Some((id, nodes, charge)) =
            self.choice.check(mv, &name(&text), is_cut_short).filter(|_| self.path.is_empty())
        {
            self.file(id, None, nodes, charge);
        }
    }

    /// Files a finding at the innermost node, or at its child by the move `below`.
    fn file(
        &mut self,
        id: u64,
        below: Option<Name>,
        nodes: u64,
        Charge { rule, severity, unless, text }: Charge,
    ) {
        let group = self.groups.entry((rule, severity, unless)).or_insert_with(|| Group::new(rule, severity));
        let names = self.path.iter().skip(1).map(|node| node.name).chain(below);
        group.add(nodes, || Finding {
            place: Place::Node { id, path: names.map(|name| name.to_string()).collect(), nodes },
            text,
        });
    }
}
