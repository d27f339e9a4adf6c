//! A small engine that searches in many sound ways, writes its trace, and can be given one bug at one node.

use std::collections::HashMap;
use std::fmt::Write;

use serde_json::{Value, json};

const WIN: i64 = 1_000_000;
const INFINITY: i64 = 2_000_000;
const DEPTH: i32 = 6;
/// A bug waits for this node, so that it is not at the edge of the tree.
const FIRST_VICTIM: u64 = 150;

/// Take one or two counters from a heap; whoever takes the last wins. It transposes, also between plies.
type Heaps = [u8; 3];

#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub minimax: bool,
    pub fail_hard: bool,
    pub strict: bool,
    pub table: bool,
    pub narrows: bool,
    pub pvs: bool,
    /// Whether it takes a scout at the horizon for exact, as NegaScout does.
    pub trusts_scouts: bool,
    pub aspiration: bool,
    pub mtdf: bool,
    pub reductions: bool,
    pub null_move: bool,
    pub quiescence: bool,
    /// Whether it writes only `enter`, `cutoff` and `exit`, with no optional field.
    pub bare: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    NotNegatedWindow,
    NotSwappedWindow,
    MissedNegation,
    LastForBest,
    EarlyCutoff,
    NoCutoff,
    NoScoutResearch,
    NoReducedResearch,
    FailLowStoredExact,
    FailHighStoredUpper,
    ShallowEntry,
    WrongBound,
    WrongBestMove,
    FlatMate,
    MateThroughTable,
    SharedKey,
    DriftingEvaluation,
    IllegalMove,
    DroppedMove,
}

#[derive(Clone, Copy)]
struct Entry {
    score: i64,
    bound: &'static str,
    depth: i32,
    ply: i64,
}

#[derive(Default)]
pub struct Subject {
    style: Style,
    seed: u64,
    bug: Option<Bug>,
    pub victim: Option<u64>,
    pub trace: String,
    nodes: u64,
    path: Vec<u64>,
    table: HashMap<(Heaps, i64), Entry>,
    evaluated: Vec<(Heaps, i64)>,
    root_scores: Vec<(String, i64)>,
}

fn moves(heaps: Heaps) -> Vec<(String, Heaps)> {
    let takes = (0..3).flat_map(|heap| (1..=heaps[heap].min(2)).map(move |taken| (heap, taken)));
    let play = |(heap, taken): (usize, u8)| {
        let mut rest = heaps;
        rest[heap] -= taken;
        (format!("{}{taken}", ["a", "b", "c"][heap]), rest)
    };
    takes.map(play).collect()
}

/// A mate that is so many plies nearer.
fn nearer(score: i64, plies: i64) -> i64 {
    if score.abs() > WIN / 2 { score + score.signum() * plies } else { score }
}

impl Subject {
    pub fn run(style: Style, seed: u64, bug: Option<Bug>) -> Subject {
        let mut subject = Subject { style, seed, bug, ..Subject::default() };
        subject.detail(json!({"event": "start", "game": "counters", "sides": ["Ann", "Ben"], "mate": WIN}));
        let heaps = [2 + seed as u8 % 2, 3, 4];
        let (mut score, mut best) = (0, String::new());
        for depth in 1..=DEPTH {
            let (mut low, mut high) = (-INFINITY, INFINITY);
            let mut window = if style.aspiration { (score - 5, score + 5) } else { (low, high) };
            loop {
                if style.mtdf {
                    let beta = score.clamp(low + 1, high);
                    window = (beta - 1, beta);
                }
                let root = subject.nodes + 1;
                subject.root_scores.clear();
                score = subject.search(heaps, None, "", depth, window, 0);
                let is_low = score < window.0 || score == window.0 && !style.strict;
                let is_high = score > window.1 || score == window.1 && !style.strict;
                if !is_low {
                    best =
                        subject.root_scores.iter().rev().max_by_key(|(_, score)| *score).unwrap().0.clone();
                }
                let worse = subject.root_scores.iter().find(|(_, other)| *other < score).cloned();
                if let Some((worse, _)) = worse.filter(|_| depth == DEPTH && bug == Some(Bug::WrongBestMove))
                {
                    (best, subject.victim) = (worse, Some(root));
                }
                (low, high) = (if is_high { score } else { low }, if is_low { score } else { high });
                window = (-INFINITY, INFINITY);
                if !is_low && !is_high || style.mtdf && low >= high {
                    break;
                }
            }
        }
        subject.detail(json!({"event": "end", "best_move": best}));
        subject
    }

    fn write(&mut self, line: Value) {
        writeln!(self.trace, "{line}").unwrap();
    }

    fn detail(&mut self, line: Value) {
        if !self.style.bare {
            self.write(line);
        }
    }

    /// Whether the bug strikes now, at a node. It does so once.
    fn strikes(&mut self, bug: Bug, node: u64) -> bool {
        let strikes = self.bug == Some(bug) && self.victim.is_none() && self.nodes > FIRST_VICTIM;
        self.victim = self.victim.or(strikes.then_some(node));
        strikes
    }

    fn search(
        &mut self,
        heaps: Heaps,
        mv: Option<&str>,
        visit: &str,
        depth: i32,
        window: (i64, i64),
        ply: i64,
    ) -> i64 {
        self.nodes += 1;
        let (id, finite) = (self.nodes, |edge: i64| Some(edge).filter(|edge| edge.abs() < INFINITY));
        let mut line = json!({
            "event": "enter", "id": id, "parent": self.path.last(), "move": mv, "depth": depth,
            "alpha": finite(window.0), "beta": finite(window.1),
        });
        if !self.style.bare {
            let is_shared = heaps[0] == 0 && heaps[1] == 1 && self.strikes(Bug::SharedKey, id);
            line["key"] = json!(format!(
                "{:?}{}",
                if is_shared { [2 + self.seed as u8 % 2, 3, 4] } else { heaps },
                ply % 2 * i64::from(!is_shared)
            ));
            line["board"] = json!(heaps.map(|heap| "|".repeat(heap.into())).join("\n"));
            line["moves"] = moves(heaps).into_iter().map(|(name, _)| name).collect();
            line["visit"] = json!(Some(visit).filter(|visit| !visit.is_empty()));
        }
        self.write(line);
        self.path.push(id);
        let score = self.score(id, heaps, depth, window, ply);
        let score = if self.style.fail_hard { score.max(window.0).min(window.1) } else { score };
        self.path.pop();
        self.write(json!({"event": "exit", "id": id, "score": score}));
        score
    }

    fn cuts(&self, best: i64, beta: i64) -> bool {
        best > beta || best == beta && !self.style.strict
    }

    fn evaluate(&mut self, id: u64, heaps: Heaps, (alpha, beta): (i64, i64), ply: i64) -> i64 {
        let bits = u64::from(u32::from_le_bytes([heaps[0], heaps[1], heaps[2], self.seed as u8]));
        let mut score = (bits.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58) as i64 - 32;
        if self.evaluated.contains(&(heaps, ply % 2))
            && alpha < score
            && score < beta
            && self.strikes(Bug::DriftingEvaluation, id)
        {
            score += 100;
        }
        self.evaluated.push((heaps, ply % 2));
        let leaf = if self.style.quiescence { "standpat" } else { "horizon" };
        self.detail(json!({"event": "evaluate", "id": id, "score": score, "leaf": leaf}));
        score
    }

    /// The score if an entry settles the node. Otherwise it may narrow the window.
    fn probe(&mut self, id: u64, entry: Entry, depth: i32, window: &mut (i64, i64), ply: i64) -> Option<i64> {
        let Entry { bound, .. } = entry;
        let mut score = nearer(entry.score, -ply);
        let (is_deep, is_mate) = (entry.depth >= depth, score.abs() > WIN / 2);
        let answers = bound == "exact"
            || bound == "lower" && self.cuts(score, window.1)
            || bound == "upper" && self.cuts(-score, -window.0);
        let settles = is_deep && answers
            || !is_mate && answers && self.strikes(Bug::ShallowEntry, id)
            || !is_mate && is_deep && self.strikes(Bug::WrongBound, id);
        if settles && is_mate && entry.ply != ply && self.strikes(Bug::MateThroughTable, id) {
            score = nearer(entry.score, -entry.ply);
        }
        let shown = json!({"score": entry.score, "bound": bound, "depth": entry.depth});
        self.detail(json!({"event": "probe", "id": id, "entry": shown, "settles": settles}));
        match bound {
            "lower" if is_deep && self.style.narrows => window.0 = window.0.max(score),
            "upper" if is_deep && self.style.narrows => window.1 = window.1.min(score),
            _ => {}
        }
        settles.then_some(score)
    }

    fn score(&mut self, id: u64, heaps: Heaps, depth: i32, entered: (i64, i64), ply: i64) -> i64 {
        let (style, mut window, mut best, mut list) = (self.style, entered, -INFINITY, moves(heaps));
        if list.is_empty() {
            return if self.strikes(Bug::FlatMate, id) { -WIN } else { ply - WIN };
        } else if depth <= 0 {
            best = self.evaluate(id, heaps, window, ply);
            if !style.quiescence || self.cuts(best, window.1) {
                return best;
            }
            list.retain(|(name, rest)| name.ends_with('2') && rest.contains(&0));
        } else if let Some(&entry) = self.table.get(&(heaps, ply % 2)).filter(|_| ply > 0)
            && let Some(score) = self.probe(id, entry, depth, &mut window, ply)
        {
            return score;
        }
        let beta = window.1;
        if style.null_move && depth > 2 && ply > 0 && beta.abs() < WIN / 2 {
            let score = -self.search(heaps, Some("pass"), "passed", depth - 3, (-beta, 1 - beta), ply + 1);
            if score >= beta {
                self.detail(json!({"event": "prune", "id": id, "reason": "nullmove", "score": beta, "skipped": list.len()}));
                return beta;
            }
        }
        let is_full = entered == (-INFINITY, INFINITY) && list.len() > 1;
        if is_full && depth > 0 && self.strikes(Bug::DroppedMove, id) {
            list.pop();
        } else if depth > 0 && self.strikes(Bug::IllegalMove, id + 1) {
            list.insert(0, ("d1".to_owned(), list[0].1));
        }
        let (mut last, mut highest, mut is_cut) = (best, -INFINITY, false);
        for (index, (mv, rest)) in list.iter().enumerate() {
            let alpha = if style.minimax { window.0 } else { window.0.max(best) };
            last = self.search_move(*rest, mv, index, depth, (alpha, beta), ply);
            (best, highest) = (best.max(last), highest.max(-last));
            self.root_scores.extend((ply == 0).then(|| (mv.clone(), last)));
            let skipped = list.len() - index - 1;
            is_cut = match self.cuts(best, beta) {
                true => !(best > beta && skipped > 0 && ply > 0 && self.strikes(Bug::NoCutoff, id)),
                false => skipped > 0 && best < WIN / 2 && self.strikes(Bug::EarlyCutoff, id),
            };
            if is_cut {
                self.write(json!({"event": "cutoff", "id": id, "skipped": skipped}));
                break;
            }
        }
        if !is_cut && last < best && self.strikes(Bug::LastForBest, id) {
            best = last;
        } else if depth > 0
            && (highest < best.min(beta) || highest > best.max(window.0))
            && self.strikes(Bug::MissedNegation, id)
        {
            best = highest;
        }
        if style.table && depth > 0 && window.0 < window.1 {
            self.store(id, heaps, depth, window, best, ply);
        }
        best
    }

    fn search_move(
        &mut self,
        heaps: Heaps,
        mv: &str,
        index: usize,
        depth: i32,
        (alpha, beta): (i64, i64),
        ply: i64,
    ) -> i64 {
        let (next, scout) = (self.nodes + 1, (-alpha - 1, -alpha));
        let mut visit = "";
        if self.style.reductions && index > 1 && depth > 2 {
            let score = -self.search(heaps, Some(mv), "reduced", depth - 2, scout, ply + 1);
            if score <= alpha && !self.style.strict
                || score < alpha
                || self.strikes(Bug::NoReducedResearch, next)
            {
                return score;
            }
            visit = "research";
        }
        if self.style.pvs && index > 0 && depth > 0 && beta - alpha > 1 {
            let next = self.nodes + 1;
            let score = -self.search(heaps, Some(mv), "scout", depth - 1, scout, ply + 1);
            let falls_short = score < alpha || score == alpha && !self.style.strict;
            if falls_short
                || self.cuts(score, beta)
                || depth == 1 && self.style.trusts_scouts
                || depth > 2 && self.strikes(Bug::NoScoutResearch, next)
            {
                return score;
            }
            visit = "research";
        }
        let window = match alpha + beta != 0 && alpha < beta {
            true if self.strikes(Bug::NotNegatedWindow, next) => (alpha, beta),
            true if self.strikes(Bug::NotSwappedWindow, next) => (-alpha, -beta),
            _ => (-beta, -alpha),
        };
        -self.search(heaps, Some(mv), visit, depth - 1, window, ply + 1)
    }

    fn store(&mut self, id: u64, heaps: Heaps, depth: i32, (alpha, beta): (i64, i64), best: i64, ply: i64) {
        let score = if self.style.fail_hard { best.clamp(alpha, beta) } else { best };
        let is_low = best < alpha || best == alpha && !self.style.strict;
        let is_plain = score.abs() < WIN / 2;
        let bound = match (is_low, best >= beta && (self.cuts(best, beta) || self.style.fail_hard)) {
            (true, _) if is_plain && self.strikes(Bug::FailLowStoredExact, id) => "exact",
            (_, true) if is_plain && self.strikes(Bug::FailHighStoredUpper, id) => "upper",
            (true, _) => "upper",
            (_, true) => "lower",
            _ if best == alpha && self.style.fail_hard => "upper",
            _ => "exact",
        };
        let entry = Entry { score: nearer(score, ply), bound, depth, ply };
        self.table.insert((heaps, ply % 2), entry);
        self.detail(json!({"event": "store", "id": id, "entry": {"score": entry.score, "bound": bound, "depth": depth}}));
    }
}
