//! A tree as text: `min:` for a MIN root, the tree or a recipe for one, and `@NAME` for a node inside it.

use std::sync::Arc;

use super::generate::{KEYWORD, Recipe};
use super::parser::Parser;
use super::shape::Shape;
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
    (start.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphanumeric))
        .then(|| rest.trim_start_matches([':', ' ']))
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
        let (side, tree) = match after_word(text, "min") {
            Some(tree) => (MIN, tree),
            None => (MAX, after_word(text, "max").unwrap_or(text)),
        };
        let mut plain = if side == MIN { "min:".to_owned() } else { String::new() };
        let sketch = match after_word(tree, KEYWORD) {
            Some(pairs) => {
                Recipe::parse(pairs, rules.seed).inspect(|recipe| plain += &recipe.to_string())?.grow(side)
            }
            None => Parser::parse(text, tree, side).inspect(|sketch| sketch.write(&mut plain))?,
        };
        let shape = Arc::new(Shape::new(sketch, side, plain));
        let (node, depth) = node.map_or(Ok((0, 0)), |name| {
            shape.find(name).ok_or_else(|| TreeError::NoSuchNode(name.to_owned()))
        })?;
        Ok(Tree { shape, node, side: if depth % 2 == 0 { side } else { !side } })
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
            || ["min", "max", KEYWORD].iter().any(|word| after_word(text, word).is_some())
    }

    fn move_number(&self) -> Option<u32> {
        None
    }

    fn score_text(score: Score) -> String {
        if score.max(-score) == Score::INFINITY { score.to_string() } else { score.points().to_string() }
    }
}
