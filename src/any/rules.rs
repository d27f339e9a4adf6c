//! The rule settings of any game, from which its positions are made.

use std::any::Any;
use std::ops::Deref;
use std::sync::Arc;

use super::definition::Registered;
use super::{AnyGame, Position, Reason};
use crate::game::{BadRuleTag, Captures, Notation, RuleTags, Side};

#[derive(Clone)]
pub(crate) struct Rules(Arc<dyn RuleSet>);

pub(crate) trait RuleSet: Any + Send + Sync {
    fn game(&self) -> AnyGame;
    fn tags(&self) -> Vec<(&'static str, String)>;
    /// These rules as a tag changes them. One that is no rule setting changes nothing.
    fn with_tag(&self, name: &str, value: &str) -> Result<Rules, BadRuleTag>;
    fn start(&self, first_mover: Side) -> Position;
    fn parse_position(&self, text: &str) -> Result<Position, Reason>;
}

struct Typed<G: Notation + Captures>(G::Rules, &'static Registered<G>);

impl<G: Notation + Captures> RuleSet for Typed<G> {
    fn game(&self) -> AnyGame {
        self.1.game()
    }

    fn tags(&self) -> Vec<(&'static str, String)> {
        self.0.tags()
    }

    fn with_tag(&self, name: &str, value: &str) -> Result<Rules, BadRuleTag> {
        let mut rules = self.0.clone();
        rules.read_tag(name, value).map(|_| self.1.rules(rules))
    }

    fn start(&self, first_mover: Side) -> Position {
        self.1.position(G::start(&self.0, first_mover))
    }

    fn parse_position(&self, text: &str) -> Result<Position, Reason> {
        Ok(self.1.position(G::parse_position(text, &self.0)?))
    }
}

impl Rules {
    pub(super) fn new<G: Notation + Captures>(rules: G::Rules, of: &'static Registered<G>) -> Rules {
        Rules(Arc::new(Typed(rules, of)))
    }

    /// Them in their own type, which the caller must know.
    pub fn typed<G: Notation + Captures>(&self) -> &G::Rules {
        &(&*self.0 as &dyn Any).downcast_ref::<Typed<G>>().expect("rules are given only to their own game").0
    }
}

impl Deref for Rules {
    type Target = dyn RuleSet;

    fn deref(&self) -> &dyn RuleSet {
        &*self.0
    }
}
