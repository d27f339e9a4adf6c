//! A tree as it is parsed or generated, and its plainest spelling.

use super::generate::KEYWORD;
use super::number::Number;
use super::parser::SETTINGS;
use super::{MAX, MIN};
use crate::game::Side;

pub(super) const CHANCE_WORDS: [&str; 3] = ["chance", "exp", "avg"];
const SIDE_WORDS: [(&str, Side); 2] = [("max", MAX), ("min", MIN)];

/// Who picks a node's child.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Chooser {
    Side(Side),
    Chance,
    /// One of several, from 0.
    Player(usize),
}

impl Chooser {
    pub(super) fn words() -> impl Iterator<Item = &'static str> {
        SIDE_WORDS.into_iter().map(|(word, _)| word).chain(CHANCE_WORDS)
    }

    pub(super) fn named(word: &str) -> Option<Chooser> {
        let is = |known: &str| known.eq_ignore_ascii_case(word);
        let side = SIDE_WORDS.into_iter().find(|(known, _)| is(known));
        side.map(|(_, side)| Chooser::Side(side))
            .or(CHANCE_WORDS.into_iter().any(is).then_some(Chooser::Chance))
    }

    /// Who picks below it, unless the text says otherwise. Chance takes nobody's turn, so it was `due`.
    pub(super) fn next(self, due: Chooser, players: usize) -> Chooser {
        match self {
            Chooser::Side(side) => Chooser::Side(!side),
            Chooser::Chance => due,
            Chooser::Player(player) => Chooser::Player((player + 1) % players),
        }
    }
}

/// The value that is written at a node.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Given {
    Number(Number),
    /// One for each player.
    Tuple(Box<[Number]>),
    Unknown,
}

/// The simulations that have gone through a node, and how many of them were won.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    pub wins: Number,
    pub visits: u64,
}

/// The chance of a branch, and how it was written.
#[derive(Clone, Debug)]
pub(crate) struct Odds {
    pub number: Number,
    pub text: String,
}

/// What few nodes have.
#[derive(Clone, Debug, Default)]
pub(super) struct Details {
    pub name: Option<String>,
    pub odds: Option<Odds>,
    pub tally: Option<Tally>,
}

pub(super) struct Sketch {
    pub chooser: Chooser,
    pub given: Option<Given>,
    pub details: Option<Box<Details>>,
    pub children: Vec<Sketch>,
}

/// What is said before a tree.
#[derive(Clone, Debug, Default)]
pub(crate) struct Preamble {
    pub players: Option<usize>,
    /// The least and the most that a leaf can be.
    pub bounds: Option<[Number; 2]>,
    /// The C in `w/n + C·√(ln N / n)`.
    pub ucb: Option<Number>,
    /// Whether every tally counts MAX's wins, and not those of the side that moved there.
    pub wins_are_maxs: bool,
}

impl Preamble {
    pub(super) fn write(&self, text: &mut String) {
        let parts = [
            self.players.map(|players| format!("players={players},")),
            self.bounds.as_ref().map(|[low, high]| format!("bounds={}..{},", low.exact(), high.exact())),
            self.ucb.as_ref().map(|ucb| format!("ucb={},", ucb.exact())),
            self.wins_are_maxs.then(|| "wins=max,".to_owned()),
        ];
        text.extend(parts.into_iter().flatten());
    }
}

impl Sketch {
    /// Whether this name, with no kind before it, would be read as a word of the notation.
    fn is_misread_as(&self, name: &str) -> bool {
        let is = |word: &str| word.eq_ignore_ascii_case(name);
        let could_start_text = is(KEYWORD) || self.given.is_some() && SETTINGS.into_iter().any(is);
        Chooser::named(name).is_some() || could_start_text && matches!(self.chooser, Chooser::Side(_))
    }

    /// With no spaces, so that it is one field of a record. A kind is left out where it is the one that is `due`.
    pub fn write(&self, due: Chooser, players: usize, text: &mut String) {
        let Details { name, odds, tally } = self.details.as_deref().cloned().unwrap_or_default();
        text.extend(odds.map(|odds| odds.text + ":"));
        let is_inner = !self.children.is_empty();
        let needs_kind =
            is_inner && self.chooser != due || name.as_deref().is_some_and(|name| self.is_misread_as(name));
        let kind = needs_kind.then_some(match self.chooser {
            Chooser::Side(side) => SIDE_WORDS[side.index()].0,
            _ => CHANCE_WORDS[0],
        });
        let start = text.len();
        *text += &kind.filter(|_| is_inner).into_iter().chain(name.as_deref()).collect::<Vec<_>>().join(".");
        text.extend(tally.map(|Tally { wins, visits }| format!("{{{}/{visits}}}", wins.exact())));
        if let Some(given) = &self.given {
            text.extend((is_inner || text.len() > start).then_some('='));
            *text += &match given {
                Given::Number(number) => number.exact(),
                Given::Tuple(each) => {
                    format!("({})", each.iter().map(Number::exact).collect::<Vec<_>>().join(","))
                }
                Given::Unknown => "?".to_owned(),
            };
        }
        for (place, child) in self.children.iter().enumerate() {
            text.push(if place == 0 { '[' } else { ',' });
            child.write(self.chooser.next(due, players), players, text);
        }
        text.extend(is_inner.then_some(']'));
    }
}
