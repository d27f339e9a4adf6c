//! A tree as text: any settings, `min:` for a MIN root, the tree or a recipe for one, and `@NAME` for a node inside it.

use std::sync::Arc;

use super::generate::{KEYWORD, Recipe};
use super::parser::{Parser, SETTINGS};
use super::shape::Shape;
use super::sketch::{CHANCE_WORDS, Chooser};
use super::{Branch, MAX, MIN, Tree, TreeError};
use crate::game::{BadRuleTag, Game, Notation, RuleTags, Score, Side};

/// The tree of a new game: small, and with one cut-off.
const START: &str = "[[3,12,8],[2,4,6],[14,5,2]]";

/// A tree has no rules to set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeRules {
    /// The seed of a generated tree that names none.
    pub seed: u64,
}

impl RuleTags for TreeRules {
    fn tags(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    fn read_tag(&mut self, _: &str, _: &str) -> Result<bool, BadRuleTag> {
        Ok(false)
    }
}

/// A move that names none of a node's children.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{node} has no child of that name")]
pub struct NoSuchChild {
    node: String,
}

/// What follows `word`, if the text starts with it in any letter case.
fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.trim_start().split_at_checked(word.len())?;
    (start.eq_ignore_ascii_case(word)
        && !rest.starts_with(|sign: char| sign.is_alphanumeric() || sign == '_'))
    .then(|| rest.trim_start())
}

/// The side of `min:`, or of a plain `min` before a recipe, and what follows. Any other kind is the root's own.
fn root_side(text: &str) -> Option<(Side, &str)> {
    Side::BOTH.into_iter().find_map(|side| {
        let rest = after_word(text, side.name::<Tree>())?;
        Some((side, rest.strip_prefix(':').or(after_word(rest, KEYWORD).map(|_| rest))?))
    })
}

impl Notation for Tree {
    type Rules = TreeRules;
    type PositionError = TreeError;
    type MoveError = NoSuchChild;

    fn start(rules: &TreeRules, first_mover: Side) -> Self {
        let text = format!("{}:{START}", first_mover.name::<Tree>());
        Self::parse_position(&text, rules).expect("the built-in tree is well formed")
    }

    fn rules(&self) -> TreeRules {
        TreeRules::default()
    }

    fn parse_position(text: &str, rules: &TreeRules) -> Result<Self, TreeError> {
        let (text, node) =
            text.split_once('@').map_or((text, None), |(text, name)| (text, Some(name.trim())));
        let (mut parser, mut plain) = (Parser::new(text), String::new());
        parser.settings()?;
        let side = root_side(parser.rest).map(|(side, rest)| (side, parser.rest = rest).0);
        let is_bare = parser.preamble.players.is_none() && parser.preamble.bounds.is_none();
        let recipe = after_word(parser.rest, KEYWORD).filter(|_| is_bare);
        let recipe =
            recipe.map(|pairs| Recipe::parse(pairs.trim_start_matches(':'), rules.seed)).transpose()?;
        let sketch = match &recipe {
            Some(recipe) => recipe.grow(side.unwrap_or(MAX)),
            None => parser.tree(side)?,
        };
        parser.preamble.write(&mut plain);
        let players = parser.preamble.players;
        let due = match sketch.chooser {
            Chooser::Chance => players.map_or(Chooser::Side(MAX), |_| Chooser::Player(0)),
            chooser => chooser,
        };
        plain.extend((due == Chooser::Side(MIN)).then_some("min:"));
        match recipe {
            Some(recipe) => plain += &recipe.to_string(),
            None => sketch.write(due, players.unwrap_or(2), &mut plain),
        }
        let doubt = parser.doubt();
        let mut shape = Shape::new(sketch, parser.preamble, plain)?;
        shape.doubt = doubt;
        let node = node
            .map_or(Ok(0), |name| shape.find(name).ok_or_else(|| TreeError::NoSuchNode(name.to_owned())))?;
        Ok(Tree { shape: Arc::new(shape), node })
    }

    fn position_text(&self) -> String {
        if self.node == 0 { self.shape.text.clone() } else { format!("{}@{}", self.shape.text, self.name()) }
    }

    fn parse_move(&self, text: &str) -> Result<Branch, NoSuchChild> {
        let moves = self.legal_moves();
        let exact = moves.iter().find(|&&mv| self.move_text(mv) == text);
        let found = exact.or_else(|| moves.iter().find(|&&mv| self.move_text(mv).eq_ignore_ascii_case(text)));
        found.copied().ok_or_else(|| NoSuchChild { node: self.name() })
    }

    fn move_text(&self, mv: Branch) -> String {
        self.shape.name(mv.child)
    }

    fn looks_like_move(text: &str) -> bool {
        text.starts_with(char::is_uppercase)
            && text.chars().skip(1).all(|letter| letter.is_uppercase() || letter.is_numeric())
    }

    fn looks_like_position(text: &str) -> bool {
        let is_tag = text
            .strip_prefix('[')
            .is_some_and(|name| !name.is_empty() && name.chars().all(char::is_alphabetic));
        text.contains('[') && !is_tag
            || ["min", "max", KEYWORD, CHANCE_WORDS[0]].iter().any(|word| after_word(text, word).is_some())
            || SETTINGS.iter().any(|word| after_word(text, word).is_some_and(|rest| rest.starts_with('=')))
    }

    fn move_number(&self) -> Option<u32> {
        None
    }

    fn score_text(score: Score) -> String {
        if score.max(-score) == Score::INFINITY { score.to_string() } else { score.points().to_string() }
    }
}
