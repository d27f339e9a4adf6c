//! Reading `A[B[3,12,8], chance C[1/4:x=2, 3/4:4.5]]`.

use std::collections::HashSet;

use super::error::Doubt;
use super::number::{MOST_DIGITS, Number};
use super::shape::{MOST_CHILDREN, MOST_HEIGHT, MOST_NODES};
use super::sketch::{Chooser, Details, Given, Odds, Preamble, Sketch, Tally};
use super::{MAX, TreeError};
use crate::game::Side;
use crate::text::is_dash;

const LONGEST_NAME: usize = 12;
const MOST_PLAYERS: usize = 9;
const UNKNOWN: &str = "x";
pub(super) const SETTINGS: [&str; 4] = ["players", "bounds", "ucb", "wins"];

type Parsed<T> = Result<T, TreeError>;

pub(super) struct Parser<'a> {
    text: &'a str,
    pub rest: &'a str,
    pub preamble: Preamble,
    names: HashSet<&'a str>,
    nodes: usize,
    has_unknown: bool,
    /// The length of each list of bare numbers in round brackets.
    round_lists: Vec<usize>,
    /// The first inner node with no kind whose name starts like one, and that kind.
    near_kind: Option<(&'a str, &'static str)>,
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        let (preamble, names, round_lists) = Default::default();
        Parser {
            text,
            rest: text,
            preamble,
            names,
            nodes: 0,
            has_unknown: false,
            round_lists,
            near_kind: None,
        }
    }

    fn error(&self, cause: impl Into<String>) -> TreeError {
        TreeError::Syntax {
            at: 1 + self.text[..self.text.len() - self.rest.len()].chars().count(),
            cause: cause.into(),
        }
    }

    fn eat(&mut self, wanted: impl Fn(char) -> bool) -> bool {
        self.rest.trim_start().strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, wanted: char, usage: &str) -> Parsed<()> {
        if self.eat(|letter| letter == wanted) { Ok(()) } else { Err(self.error(format!("write {usage}"))) }
    }

    /// The word that comes next, if it starts with a letter; and what follows it.
    fn peek_word(&self) -> (&'a str, &'a str) {
        let rest = self.rest.trim_start();
        let end = rest.find(|letter| !is_word(letter)).unwrap_or(rest.len());
        rest.split_at(if rest.starts_with(char::is_alphabetic) { end } else { 0 })
    }

    /// Reads `players=3` and the like. A root may still be named so, as in `wins=[1,2]`, or a lone leaf, as in `wins=3`.
    pub fn settings(&mut self) -> Parsed<()> {
        loop {
            let (word, after) = self.peek_word();
            let key = SETTINGS.into_iter().find(|key| key.eq_ignore_ascii_case(word));
            let value = after.trim_start().strip_prefix(['=', ':']).filter(|value| {
                !value.trim().starts_with(['[', '(']) && value.trim().parse::<i64>().is_err()
            });
            let Some((key, value)) = key.zip(value) else { return Ok(()) };
            self.rest = value;
            match key {
                "players" => {
                    let count = self.number()?.whole().and_then(|count| usize::try_from(count).ok());
                    let count = count.filter(|count| (2..=MOST_PLAYERS).contains(count));
                    let refusal = || self.error(format!("players must be from 2 to {MOST_PLAYERS}"));
                    self.preamble.players = Some(count.ok_or_else(refusal)?);
                }
                "bounds" => {
                    const USAGE: &str = "the lowest and the highest finite value, as in bounds=-2..2";
                    let low = self.number()?;
                    self.expect('.', USAGE).and(self.expect('.', USAGE))?;
                    let high = self.number()?;
                    if low >= high || low.finite().and(high.finite()).is_none() {
                        return Err(self.error(format!("write {USAGE}")));
                    }
                    self.preamble.bounds = Some([low, high]);
                }
                "ucb" => self.preamble.ucb = Some(self.amount()?),
                _ => {
                    let whose;
                    (whose, self.rest) = self.peek_word();
                    self.preamble.wins_are_maxs = Chooser::named(whose) == Some(Chooser::Side(MAX));
                    if !self.preamble.wins_are_maxs {
                        return Err(self.error("write wins=max, or leave it out"));
                    }
                }
            }
            self.eat(|letter| letter == ',');
        }
    }

    /// Reads a tree that takes up all the rest. `side` is the one that the text has put at the root, if any.
    pub fn tree(&mut self, side: Option<Side>) -> Parsed<Sketch> {
        let due = self.preamble.players.map_or(Chooser::Side(side.unwrap_or(MAX)), |_| Chooser::Player(0));
        let root = self.node(0, due)?;
        self.rest = self.rest.trim_start();
        if side.is_some_and(|side| root.chooser != Chooser::Side(side)) {
            Err(self.error("the root is given two kinds"))
        } else if root.details.as_ref().is_some_and(|details| details.odds.is_some()) {
            Err(self.error("the root has no probability"))
        } else if self.rest.is_empty() {
            Ok(root)
        } else {
            Err(self.error("the tree has ended, but more follows"))
        }
    }

    pub fn doubt(&self) -> Option<Doubt> {
        self.near_kind
            .map(|(name, kind)| Doubt::Kind { name: name.to_owned(), kind })
            .or(self.likely_players().map(Doubt::Players))
    }

    /// The number of players, if round brackets seem to hold a value for each, though they were read as nodes.
    fn likely_players(&self) -> Option<usize> {
        let &[length, ref others @ ..] = &self.round_lists[..] else { return None };
        let is_even = !others.is_empty() && others.iter().all(|&other| other == length);
        (is_even && (2..=MOST_PLAYERS).contains(&length) && self.text.contains('[')).then_some(length)
    }

    fn node(&mut self, depth: usize, due: Chooser) -> Parsed<Sketch> {
        self.nodes += 1;
        if depth > MOST_HEIGHT || self.nodes > MOST_NODES {
            return Err(TreeError::TooLarge);
        }
        let (odds, kind) = (self.odds()?, self.kind()?);
        let mut details = Details { odds, name: self.name(kind.is_some())?, tally: self.tally()? };
        let is_assigned = self.eat(|letter| letter == '=' || letter == ':');
        let has_tuples = self.preamble.players.is_some();
        let opens = |letter| letter == '[' || letter == '(' && !has_tuples;
        let is_bare = self.rest.trim_start().starts_with(opens) || details.tally.is_some() && !is_assigned;
        if let Some(name) = details.name.as_ref().filter(|_| !is_bare && !is_assigned) {
            return Err(self.error(format!(
                "write a named leaf as {name}=3, an unknown as {name}=?, and a named node as {name}[3,5]"
            )));
        }
        let given = if is_bare { None } else { Some(self.value()?) };
        // Spaces part siblings as well as commas do, so `b=3 [1 2]` is two of them.
        let has_children = match given {
            Some(_) if kind.is_none() && depth > 0 => self.rest.starts_with('['),
            _ => self.rest.trim_start().starts_with(opens),
        };
        if given == Some(Given::Unknown) {
            if std::mem::replace(&mut self.has_unknown, true) || has_children {
                return Err(self.error("only one node can be unknown, and it must be a leaf"));
            } else if details.name.is_none() && self.names.insert(UNKNOWN) {
                details.name = Some(UNKNOWN.to_owned());
            }
        }
        let chooser = kind.filter(|_| has_children).unwrap_or(due);
        let children = if has_children { self.children(depth, chooser, due)? } else { Vec::new() };
        let has_details = details.name.is_some() || details.odds.is_some() || details.tally.is_some();
        Ok(Sketch { chooser, given, details: has_details.then(|| details.into()), children })
    }

    fn children(&mut self, depth: usize, chooser: Chooser, due: Chooser) -> Parsed<Vec<Sketch>> {
        let is_round = !self.eat(|letter| letter == '[') && self.eat(|letter| letter == '(');
        let mut children = Vec::new();
        while !self.eat(|letter| letter == ']' || letter == ')') {
            if self.rest.trim().is_empty() {
                return Err(self.error("a ] is missing"));
            }
            children.push(self.node(depth + 1, chooser.next(due, self.preamble.players.unwrap_or(2)))?);
            self.eat(|letter| letter == ',');
        }
        if is_round && children.iter().all(|child| child.children.is_empty() && child.details.is_none()) {
            self.round_lists.push(children.len());
        }
        let odds: Vec<_> =
            children.iter().filter_map(|child| child.details.as_ref()?.odds.as_ref()).collect();
        let sum = || odds.iter().fold(Number::from(0), |sum, odds| &sum + &odds.number);
        match (children.len(), odds.len()) {
            (0, _) => Err(self.error("[] has no children; a leaf is a number")),
            (count, _) if count > MOST_CHILDREN => Err(TreeError::TooLarge),
            (_, 0) => Ok(children),
            _ if chooser != Chooser::Chance => {
                Err(self.error("only a chance node's children have probabilities"))
            }
            (count, with_odds) if with_odds < count => {
                Err(self.error("give every child a probability, or none"))
            }
            _ if sum() == 1.into() => Ok(children),
            _ => Err(self.error(format!("these probabilities add up to {}, not 1; a third is 1/3", sum()))),
        }
    }

    fn odds(&mut self) -> Parsed<Option<Odds>> {
        let rest = self.rest.trim_start();
        let after = rest.trim_start_matches(|sign: char| sign.is_ascii_digit() || "./".contains(sign));
        let text = &rest[..rest.len() - after.len()];
        let Some(after) = after.trim_start().strip_prefix(':').filter(|_| !text.is_empty()) else {
            return Ok(None);
        };
        let odds = Odds { number: self.number()?, text: text.to_owned() };
        self.rest = after;
        Ok(Some(odds))
    }

    /// A leaf may be named as a kind is, as in `avg=3`.
    fn kind(&mut self) -> Parsed<Option<Chooser>> {
        let (word, after) = self.peek_word();
        let value = after.trim_start().strip_prefix(['=', ':']).map(str::trim_start);
        let ends_leaf = |letter: char| ",[]".contains(letter) || letter.is_whitespace();
        let names_leaf = value.is_some_and(|value| match self.preamble.players {
            Some(_) => {
                value.starts_with('(') && !value.split_once(')').unwrap_or_default().1.starts_with('[')
            }
            None => {
                !value.starts_with('(') && !value.trim_start_matches(|sign| !ends_leaf(sign)).starts_with('[')
            }
        });
        let Some(kind) = Chooser::named(word).filter(|_| !names_leaf) else { return Ok(None) };
        if self.preamble.players.is_some() && kind != Chooser::Chance {
            return Err(self.error("several players take turns, so no node is max or min"));
        }
        self.rest = after.strip_prefix('.').unwrap_or(after);
        Ok(Some(kind))
    }

    fn name(&mut self, has_kind: bool) -> Parsed<Option<String>> {
        let (name, after) = self.peek_word();
        let is_named_so = after.trim_start().starts_with(['=', ':', '{']) || after.starts_with(['[', '(']);
        if name.is_empty() || Number::parse(name).is_some() && !is_named_so {
            return Ok(None);
        }
        self.rest = after;
        if !has_kind && after.trim_start().starts_with(['[', '(']) {
            let lower = name.to_lowercase();
            let near = Chooser::words().find(|word| lower.starts_with(word));
            self.near_kind = self.near_kind.or(near.map(|kind| (name, kind)));
        }
        if name.chars().count() > LONGEST_NAME {
            Err(self.error(format!("a name may have at most {LONGEST_NAME} characters")))
        } else if !self.names.insert(name) {
            let hint = if has_kind && Chooser::named(name).is_some() { "; a node has one kind" } else { "" };
            Err(self.error(format!("two nodes are named {name}{hint}")))
        } else {
            Ok(Some(name.to_owned()))
        }
    }

    fn tally(&mut self) -> Parsed<Option<Tally>> {
        if !self.eat(|letter| letter == '{') {
            return Ok(None);
        }
        let read = |(text, rest): (&str, &'a str)| {
            let (wins, visits) = text.split_once('/')?;
            let visits: u32 = visits.trim().parse().ok()?;
            let wins = Number::parse(wins.trim()).filter(|wins| *wins <= i64::from(visits).into())?;
            Some((Tally { wins, visits: visits.into() }, rest))
        };
        let refusal = || self.error("write wins and visits as in {3/8}, with no more wins than visits");
        let tally;
        (tally, self.rest) = self.rest.split_once('}').and_then(read).ok_or_else(refusal)?;
        Ok(Some(tally))
    }

    fn value(&mut self) -> Parsed<Given> {
        let Some(players) = self.preamble.players else {
            return if self.eat(|letter| letter == '?') {
                Ok(Given::Unknown)
            } else {
                self.leaf().map(Given::Number)
            };
        };
        let (usage, mut each) =
            (format!("a value for each of the {players} players, in round brackets"), Vec::new());
        self.expect('(', &usage)?;
        while each.len() < players && !self.rest.trim_start().starts_with(')') {
            each.push(self.leaf()?);
            self.eat(|letter| letter == ',');
        }
        self.expect(if each.len() == players { ')' } else { ',' }, &usage)?;
        Ok(Given::Tuple(each.into()))
    }

    fn leaf(&mut self) -> Parsed<Number> {
        match (self.number()?, &self.preamble.bounds) {
            (number, Some([low, high])) if number < *low || number > *high => {
                Err(self.error(format!("{number} lies outside the bounds, {low} to {high}")))
            }
            (number, _) => Ok(number),
        }
    }

    fn amount(&mut self) -> Parsed<Number> {
        let number = Some(self.number()?).filter(|number| !number.is_negative() && number.finite().is_some());
        number.ok_or_else(|| self.error("expected a finite number from 0 up"))
    }

    fn number(&mut self) -> Parsed<Number> {
        let is_negative = self.eat(is_dash);
        self.eat(|letter| letter == '+' && !is_negative);
        self.rest = self.rest.trim_start();
        let end = self.rest.find(|sign: char| !sign.is_alphanumeric() && !"./∞".contains(sign));
        let text = self.rest[..end.unwrap_or(self.rest.len())].split("..").next().unwrap_or_default();
        let size = Number::parse(text).ok_or_else(|| {
            self.error(format!(
                "expected [ or a number of up to {MOST_DIGITS} digits, such as 3, 2.5, -1/2 or inf"
            ))
        })?;
        self.rest = &self.rest[text.len()..];
        Ok(if is_negative { -&size } else { size })
    }
}
