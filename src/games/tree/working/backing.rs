//! Backing values up through MAX, MIN and chance nodes: minimax, alpha-beta and expectimax.

use std::cmp::Ordering;

use serde_json::json;

use super::linear::Linear;
use super::log::{Log, Place, Worth, remark};
use super::{children, joined, who};
use crate::any::Move;
use crate::game::tree::{Branch, Chooser, Given, MAX, Number, Tree};
use crate::game::{Game, Score, Side};
use crate::search::{Account, Algorithm, Event, Line, Method, Remark, Switch, Task, Visit, Work};

/// The lines of the listing, with pruning and without.
#[derive(Clone, Copy)]
pub(super) enum Code {
    Enter,
    Leaf,
    Max,
    Min,
    Chance,
    Cutoff,
    Return,
}

pub(super) fn listing(tree: &Tree, task: &Task<Branch>) -> Vec<String> {
    let (prunes, chance) = (prunes(tree, task), tree.features().chance);
    let test = if task.options.has(Switch::Strict) { '>' } else { '≥' };
    let lines = [
        format!("value(node{}):", if prunes { ", α, β" } else { "" }),
        "  if leaf: return its value".to_owned(),
        format!("  MAX: v = max(v, child){}", if prunes { "; α = max(α,v)" } else { "" }),
        format!("  MIN: v = min(v, child){}", if prunes { "; β = min(β,v)" } else { "" }),
        if chance { "  chance: v += p × child" } else { "" }.to_owned(),
        match (prunes, chance) {
            (true, true) => "  if v cannot end in [α, β]: break".to_owned(),
            (true, false) => format!("  if α {test} β: break"),
            (false, _) => String::new(),
        },
        "  return v".to_owned(),
    ];
    lines.to_vec()
}

pub(super) fn setting(tree: &Tree) -> String {
    tree.preamble()
        .bounds
        .iter()
        .map(|[low, high]| format!("Every leaf lies between {low} and {high}."))
        .collect()
}

pub(super) fn prunes(tree: &Tree, task: &Task<Branch>) -> bool {
    task.method == Method::AlphaBeta || task.method == Method::Expectimax && tree.preamble().bounds.is_some()
}

pub(super) fn algorithm(tree: &Tree, task: &Task<Branch>) -> Algorithm {
    if prunes(tree, task) { Algorithm::AlphaBeta } else { Algorithm::Minimax }
}

/// What the unknown leaf is taken to be.
#[derive(Clone)]
pub(super) struct Guess {
    pub name: String,
    pub sample: Number,
    /// Whether it stands for the values round it as well, and so is kept as a letter.
    pub is_open: bool,
}

/// What a search has found.
pub(super) struct Backed {
    pub value: Linear,
    pub score: Score,
    pub line: Vec<Branch>,
    pub entered: Vec<String>,
    /// The values of the unknown at which one of its comparisons would turn.
    pub crossings: Vec<Number>,
}

pub(super) type Window = [Linear; 2];

pub(super) struct Backing<'a, 'b> {
    pub log: &'a mut Log<'b>,
    pub task: &'a Task<Branch>,
    guess: &'a Guess,
    pub prunes: bool,
    /// Of every leaf.
    pub bounds: Window,
    entered: Vec<String>,
    crossings: Vec<Number>,
    last_score: Score,
}

pub(super) fn back_up(tree: &Tree, task: &Task<Branch>, guess: &Guess, log: &mut Log) -> Backed {
    let bounds = tree.preamble().bounds.clone().filter(|_| task.method == Method::Expectimax);
    let bounds = bounds.unwrap_or([Number::MinusInfinity, Number::Infinity]).map(Linear::from);
    let (prunes, (entered, crossings, last_score)) = (prunes(tree, task), Default::default());
    let mut backing =
        Backing { log, task, guess, prunes, bounds: bounds.clone(), entered, crossings, last_score };
    let root = Place { node: tree, mv: None, ply: 0, depth: task.depth.max(1) };
    let (value, line) = backing.visit(root, bounds, format!("The search enters the root, {}.", tree.name()));
    Backed { value, line, score: backing.last_score, entered: backing.entered, crossings: backing.crossings }
}

pub(super) fn work(tree: &Tree, task: &Task<Branch>, mut log: Log) -> Work<Move> {
    let guess = Guess { name: String::new(), sample: 0.into(), is_open: false };
    let Backed { value, score, line, .. } = log.record(|log| back_up(tree, task, &guess, log));
    let (value, has_choice) = (value.constant, tree.chooser() != Chooser::Chance);
    let rounded =
        if value.to_string().contains('/') { format!(" ≈ {:.4}", value.to_f64()) } else { String::new() };
    let finding = match tree.play(line[0]).name() {
        best if has_choice => format!("{} plays {best}, worth {value}{rounded} to MAX.", who(tree)),
        _ => format!("The root is worth {value}{rounded} to MAX."),
    };
    let fields = [("value_text".to_owned(), json!(value.exact()))].into_iter().collect();
    let (listing, findings) = (listing(tree, task), vec![finding]);
    let account = Account {
        listing,
        setting: setting(tree),
        whose: "MAX",
        findings,
        fields,
        has_choice,
        ..Account::default()
    };
    log.finish(algorithm(tree, task), Line::new(score, task.depth.max(1), line), account)
}

impl Backing<'_, '_> {
    pub fn text(&self, value: &Linear) -> String {
        value.text(&self.guess.name)
    }

    pub fn worth(&self, value: &Linear) -> Worth {
        value.worth(&self.guess.name, &self.guess.sample)
    }

    pub fn ends(&self, window: &Window) -> Option<[Worth; 2]> {
        self.prunes.then(|| window.each_ref().map(|end| self.worth(end)))
    }

    pub fn window_text(&self, [alpha, beta]: &Window) -> String {
        format!("α = {} and β = {}", self.text(alpha), self.text(beta))
    }

    /// How one value compares with another, for a side.
    fn order(&mut self, side: Side, one: &Linear, other: &Linear) -> Ordering {
        self.crossings.extend(one.crossing(other));
        let order = one.at(&self.guess.sample).cmp(&other.at(&self.guess.sample));
        if side == MAX { order } else { order.reverse() }
    }

    pub fn better(&mut self, side: Side, one: &Linear, other: &Linear) -> Linear {
        if self.order(side, other, one).is_gt() { other } else { one }.clone()
    }

    /// Whether a value is too good for a side to be allowed, given the other side's end of the window.
    pub fn passes(&mut self, side: Side, value: &Linear, limit: &Linear) -> bool {
        let order = self.prunes.then(|| self.order(side, value, limit));
        order.is_some_and(|order| order.is_gt() || order.is_eq() && !self.task.options.has(Switch::Strict))
    }

    pub fn visit(&mut self, place: Place, window: Window, opening: String) -> (Linear, Vec<Branch>) {
        let (node, name) = (place.node, place.node.name());
        let with = if self.prunes { format!(", with {}", self.window_text(&window)) } else { String::new() };
        let role = match node.chooser() {
            _ if place.is_leaf() => String::new(),
            Chooser::Chance => format!(" It is a chance node{with}: its value is a weighted sum."),
            _ => format!(" {} is to move{with}.", who(node)),
        };
        self.log.enter(
            place,
            self.ends(&window),
            Visit::Plain,
            remark(Code::Enter as usize, opening + &role),
        );
        self.entered.push(name.clone());
        if place.is_leaf() {
            let value = match node.given() {
                Some(Given::Number(number)) => number.clone().into(),
                Some(_) if self.guess.is_open => Linear { constant: 0.into(), slope: 1.into() },
                Some(_) => self.guess.sample.clone().into(),
                None => Number::from(0)
                    .clamp(self.bounds[0].constant.clone(), self.bounds[1].constant.clone())
                    .into(),
            };
            self.log.evaluate(place, self.worth(&value), Code::Leaf as usize);
            return (value, Vec::new());
        }
        let (mut value, line, mut said) = match node.chooser() {
            Chooser::Side(side) => self.choose(place, side, window.clone()),
            _ => self.average(place, &window),
        };
        if self.prunes && self.task.options.has(Switch::FailHard) {
            let raised = self.better(MAX, &value, &window[0]);
            let clamped = self.better(!MAX, &raised, &window[1]);
            if clamped != value {
                said.sentence += &format!(" Fail-hard returns the window's edge, {}.", self.text(&clamped));
            }
            value = clamped;
        }
        self.last_score = self.log.exit(place, self.worth(&value), said);
        (value, line)
    }

    pub fn cut_off(
        &mut self,
        place: Place,
        searched: usize,
        all: usize,
        reason: String,
        working: Vec<String>,
    ) {
        let sentence = match all - searched {
            0 => format!("{reason}. That is a cut-off, but no branch was left to skip."),
            1 => format!("{reason}, so the other branch here is skipped."),
            skipped => format!("{reason}, so the other {skipped} branches here are skipped."),
        };
        let event = Event::Cutoff { searched, skipped: all - searched, quiescence: false };
        self.log.say(place, event, Remark { working, ..remark(Code::Cutoff as usize, sentence) });
    }

    pub fn ask_cut_off(&mut self, facts: String, cuts: bool) {
        let answer = if cuts { "yes" } else { "no" };
        self.log.question =
            Some((format!("{facts}. Is there a cut-off here? Answer y or n."), answer.to_owned()));
    }

    fn choose(&mut self, place: Place, side: Side, mut window: Window) -> (Linear, Vec<Branch>, Remark) {
        let (name, me, own) = (place.node.name(), who(place.node), side.index());
        let (all, floor) = (children(place.node, place.ply, self.task), window[own].clone());
        let (mut best, mut line, mut texts) = (None::<Linear>, Vec::new(), Vec::new());
        let mut is_cut = false;
        for child in &all {
            let (value, rest) =
                self.visit(place.below(child), window.clone(), format!("{me} tries {}.", child.1.name()));
            texts.push(self.text(&value));
            let news = format!("{} returns {}", child.1.name(), self.text(&value));
            let mut said = remark([Code::Max, Code::Min][own] as usize, String::new());
            said.sentence = match best.as_ref().filter(|best| self.order(side, &value, best).is_le()) {
                Some(best) => format!("{news}: no better for {me} than {}.", self.text(best)),
                None => {
                    (best, line) = (Some(value.clone()), [vec![child.0], rest].concat());
                    format!("{news}: the best so far for {me}.")
                }
            };
            let best = best.as_ref().unwrap_or(&value);
            if self.prunes {
                let (letter, had) = (['α', 'β'][own], self.window_text(&window));
                let narrowed = self.better(side, &window[own], best);
                if narrowed != window[own] {
                    let (goes, old, new) =
                        (["rises", "falls"][own], self.text(&window[own]), self.text(&narrowed));
                    said.sentence += &format!(" So {letter} {goes} from {old} to {new}.");
                }
                said.question = Some((
                    format!("{news} to {me}, who had {had}. What is {letter} now?"),
                    self.text(&narrowed),
                ));
                window[own] = narrowed;
            } else if texts.len() == all.len() {
                let asked = format!("{me} can choose from {}. What is {name} worth?", joined(&texts, ", "));
                said.question = Some((asked, self.text(best)));
            }
            self.log.update(
                place,
                child.0,
                [&value, best].map(|each| self.worth(each)),
                self.ends(&window),
                said,
            );
            let (limit, has_more) = (&window[1 - own], texts.len() < all.len());
            is_cut = self.passes(side, best, limit);
            if self.prunes && has_more && (limit.is_finite() || is_cut) {
                self.ask_cut_off(format!("Now {}", self.window_text(&window)), is_cut);
            }
            if is_cut {
                let (best, limit) = (self.text(best), self.text(limit));
                let reason = format!(
                    "{me} is sure of {best} here, and nothing {} {limit} can matter",
                    ["above", "below"][own]
                );
                self.cut_off(place, texts.len(), all.len(), reason, Vec::new());
                break;
            }
        }
        let best = best.expect("an inner node has a child");
        let bound = match () {
            _ if is_cut && texts.len() < all.len() => ["at least ", "at most "][own],
            _ if self.prunes && self.order(side, &best, &floor).is_lt() => ["at most ", "at least "][own],
            _ => "",
        };
        let sentence = format!("{name} is done: it is worth {bound}{}.", self.text(&best));
        (best, line, remark(Code::Return as usize, sentence))
    }
}
