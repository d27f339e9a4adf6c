//! Reading `A[B[3,12,8], C[x=2,4,6]]`.

use std::collections::HashSet;

use super::Tree;
use super::shape::{MOST_CHILDREN, MOST_HEIGHT, MOST_NODES, Sketch};
use crate::game::{Score, Side};
use crate::text::is_dash;

const LONGEST_NAME: usize = 12;

/// Why a text is not a tree.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum TreeError {
    #[error("at character {at} of the tree: {cause}")]
    Syntax { at: usize, cause: String },
    #[error("{0}; write generate(branching=3,depth=4,order=best,seed=1), with order best, worst or random")]
    Recipe(String),
    #[error(
        "a tree may have at most {MOST_NODES} nodes, {MOST_HEIGHT} levels, and {MOST_CHILDREN} children to a node"
    )]
    TooLarge,
    #[error("no node is named {0:?}")]
    NoSuchNode(String),
}

pub(super) struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    names: HashSet<&'a str>,
    nodes: usize,
}

impl<'a> Parser<'a> {
    /// Reads a tree that takes up the whole of `tree`, which is the end of `text`.
    pub fn parse(text: &'a str, tree: &'a str, root_side: Side) -> Result<Sketch, TreeError> {
        let mut parser = Parser { text, rest: tree, names: HashSet::new(), nodes: 0 };
        let root = parser.node(0, root_side)?;
        parser.rest = parser.rest.trim_start();
        if parser.rest.is_empty() {
            Ok(root)
        } else {
            Err(parser.error("the tree has ended, but more follows"))
        }
    }

    fn error(&self, cause: impl Into<String>) -> TreeError {
        TreeError::Syntax {
            at: 1 + self.text[..self.text.len() - self.rest.len()].chars().count(),
            cause: cause.into(),
        }
    }

    fn eat(&mut self, wanted: impl Fn(char) -> bool) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|letter| !belongs(letter)).unwrap_or(self.rest.len()));
        taken
    }

    fn node(&mut self, depth: usize, side: Side) -> Result<Sketch, TreeError> {
        self.nodes += 1;
        if depth > MOST_HEIGHT || self.nodes > MOST_NODES {
            return Err(TreeError::TooLarge);
        }
        let mut sketch = Sketch { name: self.name(side)?, ..Sketch::default() };
        if !self.eat(|letter| letter == '[' || letter == '(') {
            sketch.value = self.value()?;
            return Ok(sketch);
        }
        while !self.eat(|letter| letter == ']' || letter == ')') {
            if self.rest.is_empty() {
                return Err(self.error("a ] is missing"));
            }
            sketch.children.push(self.node(depth + 1, !side)?);
            self.eat(|letter| letter == ',');
        }
        match sketch.children.len() {
            0 => Err(self.error("[] has no children; a leaf is a number")),
            1..=MOST_CHILDREN => Ok(sketch),
            _ => Err(TreeError::TooLarge),
        }
    }

    /// `max` and `min` are no names: they label the node, and must be true of it.
    fn name(&mut self, side: Side) -> Result<Option<String>, TreeError> {
        self.rest = self.rest.trim_start();
        if !self.rest.starts_with(char::is_alphabetic) {
            return Ok(None);
        }
        let name = self.take(|letter| letter.is_alphanumeric() || letter == '_');
        if let Some(claimed) =
            Side::BOTH.into_iter().find(|claimed| claimed.name::<Tree>().eq_ignore_ascii_case(name))
        {
            return if claimed == side {
                Ok(None)
            } else {
                Err(self
                    .error(format!("this level is {}'s, since the two sides alternate", side.name::<Tree>())))
            };
        }
        if name.chars().count() > LONGEST_NAME {
            return Err(self.error(format!("a name may have at most {LONGEST_NAME} characters")));
        }
        if !self.names.insert(name) {
            return Err(self.error(format!("two nodes are named {name}")));
        }
        if !self.eat(|letter| letter == '=' || letter == ':') && !self.rest.starts_with(['[', '(']) {
            return Err(
                self.error(format!("write a named leaf as {name}=3, and a named node as {name}[3,5]"))
            );
        }
        Ok(Some(name.to_owned()))
    }

    fn value(&mut self) -> Result<i32, TreeError> {
        let sign = if self.eat(is_dash) { -1 } else { 1 };
        self.eat(|letter| letter == '+' && sign > 0);
        let (most, before) = (Score::MOST.points(), self.rest);
        let size = self
            .take(|letter| letter.is_alphanumeric() || letter == '.')
            .parse()
            .ok()
            .filter(|size| *size <= most);
        size.map(|size: i32| sign * size).ok_or_else(|| {
            self.rest = before;
            self.error(format!("expected [ or a whole number from -{most} to {most}"))
        })
    }
}

impl Sketch {
    /// The tree in its plainest spelling, with no spaces.
    pub(super) fn write(&self, text: &mut String) {
        let name = self.name.as_deref().unwrap_or_default();
        if self.children.is_empty() {
            *text += &format!("{name}{}{}", if name.is_empty() { "" } else { "=" }, self.value);
            return;
        }
        *text += name;
        for (place, child) in self.children.iter().enumerate() {
            text.push(if place == 0 { '[' } else { ',' });
            child.write(text);
        }
        text.push(']');
    }
}
