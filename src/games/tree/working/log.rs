//! Turns a search in exact values into events.
//!
//! A score has to keep its value's order, which is known only once all values are. So each search is run twice: the
//! first run collects the values, and the second is written down.

use std::collections::BTreeMap;

use crate::any::{Move, Packer};
use crate::game::tree::{Branch, MIN, Number, Tree};
use crate::game::{Game, Legend, Meaning, Score};
use crate::search::{Account, Algorithm, Event, Leaf, Line, Node, Priority, Remark, Visit, Window, Work};

/// Beyond every score of a legend.
const UNBOUNDED: Score = Score::from_points(1 << 29);

/// A value for MAX: what it is ordered by, and how it reads.
pub(super) type Worth = (Vec<Number>, Meaning);

pub(super) struct Log<'a> {
    pack: Packer<'a, Tree>,
    events: Vec<(usize, Event<'static, Move>)>,
    remarks: Vec<Remark>,
    /// Opens each sentence and question, while one of several cases is searched.
    pub case: String,
    legend: Legend,
    /// Those of the search under way.
    values: BTreeMap<Vec<Number>, (Meaning, Score)>,
    /// It is put before whichever step comes next.
    pub question: Option<(String, String)>,
}

/// A node as it is searched.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub node: &'a Tree,
    pub mv: Option<Branch>,
    pub ply: usize,
    pub depth: u32,
}

impl Place<'_> {
    pub fn below<'a>(self, (mv, node): &'a (Branch, Tree)) -> Place<'a> {
        Place { node, mv: Some(*mv), ply: self.ply + 1, depth: self.depth.saturating_sub(1) }
    }

    pub fn is_leaf(self) -> bool {
        self.depth == 0 || self.node.outcome().is_some()
    }
}

pub(super) fn remark(line: usize, sentence: String) -> Remark {
    Remark { line, sentence, ..Remark::default() }
}

impl<'a> Log<'a> {
    pub fn new(pack: Packer<'a, Tree>) -> Self {
        let (events, remarks, legend, values) = Default::default();
        Log { pack, events, remarks, legend, values, question: None, case: String::new() }
    }

    /// Runs a search and writes nothing down.
    pub fn rehearse<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let lengths = (self.events.len(), self.remarks.len());
        self.values.clear();
        let found = search(self);
        self.events.truncate(lengths.0);
        self.remarks.truncate(lengths.1);
        found
    }

    pub fn record<T>(&mut self, search: impl Fn(&mut Self) -> T) -> T {
        self.rehearse(&search);
        for (meaning, score) in self.values.values_mut() {
            *score = Legend::score(self.legend.0.len());
            self.legend.0.push(meaning.clone());
        }
        search(self)
    }

    /// For the side to move at a node.
    pub fn score(&mut self, node: &Tree, (key, meaning): Worth) -> Score {
        self.values.entry(key).or_insert((meaning, Score::ZERO)).1.flipped_if(node.side_to_move() == MIN)
    }

    /// The score of something that no step has.
    pub fn add_meaning(&mut self, text: String) -> Score {
        self.legend.0.push(Meaning { negated: text.clone(), text, number: None });
        Legend::score(self.legend.0.len() - 1)
    }

    fn window(&mut self, node: &Tree, ends: Option<[Worth; 2]>) -> Window {
        let [one, other] = ends.map_or([-UNBOUNDED, UNBOUNDED], |ends| ends.map(|end| self.score(node, end)));
        let is_turned = node.side_to_move() == MIN && other != UNBOUNDED;
        if is_turned { Window { alpha: other, beta: one } } else { Window { alpha: one, beta: other } }
    }

    pub fn pack(&self, mv: Branch) -> Move {
        (self.pack)(mv)
    }

    pub fn say(&mut self, place: Place, event: Event<'static, Move>, remark: Remark) {
        self.events.push((place.ply, event));
        let question = self.question.take().or(remark.question);
        let question = question.map(|(text, answer)| (format!("{}{text}", self.case), answer));
        self.remarks.push(Remark {
            sentence: format!("{}{}", self.case, remark.sentence),
            question,
            ..remark
        });
    }

    /// Goes on with the sentence of the latest step.
    pub fn add_words(&mut self, words: &str) {
        self.remarks.last_mut().into_iter().for_each(|last| last.sentence += words);
    }

    pub fn enter(&mut self, place: Place, ends: Option<[Worth; 2]>, visit: Visit, remark: Remark) {
        let (mv, window) = (place.mv.map(self.pack), self.window(place.node, ends));
        let chose = |mv| (place.ply - 1, Event::Chose { mv, index: 0, priority: Priority::Generated });
        self.events.extend(mv.map(chose));
        let node = Node { ply: place.ply, depth: place.depth as i32, window };
        self.say(place, Event::Enter { mv, node, visit }, remark);
    }

    /// Evaluates a node, and leaves it.
    pub fn evaluate(&mut self, place: Place, worth: Worth, line: usize) {
        let (name, text, score) = (place.node.name(), worth.1.text.clone(), self.score(place.node, worth));
        let (leaf, sentence) = match (place.node.outcome(), place.node.given()) {
            (Some(_), _) => (Leaf::GameOver, format!("{name} is a leaf, worth {text}.")),
            (None, Some(_)) => {
                (Leaf::Horizon, format!("No depth is left, so {name} counts as its own value, {text}."))
            }
            (None, None) => {
                (Leaf::Horizon, format!("No depth is left, and {name} has no value, so it counts as {text}."))
            }
        };
        self.say(place, Event::Evaluated { score, leaf }, remark(line, sentence));
        self.say(place, Event::Exit { score: Some(score) }, Remark::default());
    }

    /// `worths` are those of the move, and of the node so far.
    pub fn update(
        &mut self,
        place: Place,
        mv: Branch,
        worths: [Worth; 2],
        ends: Option<[Worth; 2]>,
        remark: Remark,
    ) {
        let ([score, best], window) =
            (worths.map(|worth| self.score(place.node, worth)), self.window(place.node, ends));
        self.say(place, Event::Scored { mv: self.pack(mv), score, best, window }, remark);
    }

    pub fn exit(&mut self, place: Place, worth: Worth, remark: Remark) -> Score {
        let score = self.score(place.node, worth);
        self.say(place, Event::Exit { score: Some(score) }, remark);
        score
    }

    pub fn finish(self, algorithm: Algorithm, line: Line<Branch>, account: Account) -> Work<Move> {
        let (line, account) =
            (line.map(self.pack), Account { legend: self.legend.into(), remarks: self.remarks, ..account });
        Work { events: self.events, line, algorithm, account }
    }
}
