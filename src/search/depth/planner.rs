//! From features and a budget to a depth.

use std::sync::Arc;

use super::{Cost, DepthModel, Features, Linear, Pass, Policy, Reasoning};
use crate::search::MAX_DEPTH;

/// All three policies, with their settings.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Planner {
    /// The depth that the fixed policy uses and the others start from.
    pub base_depth: u32,
    /// The linear policy's settings.
    pub linear: Linear,
    /// The fuzzy policy's model.
    pub model: Arc<DepthModel>,
    /// What a depth costs the engine in use.
    pub cost: Cost,
}

/// A depth, the reasons for it, and what the other policies would choose.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The policy that decided.
    pub policy: Policy,
    /// The depth that it chose.
    pub depth: u32,
    /// The position as the policies saw it.
    pub features: Features,
    /// The base depth, which is the fixed policy's choice.
    pub fixed: u32,
    /// The linear policy's choice.
    pub linear: u32,
    /// The fuzzy policy's choice.
    pub fuzzy: u32,
    /// The fuzzy model's working.
    pub reasoning: Reasoning,
    /// Whether the budget held the fuzzy policy below the depth that its rules wanted.
    pub capped: bool,
    /// The nodes that `depth` is expected to take, unless the policy is [`Policy::None`].
    pub expected_nodes: Option<f64>,
}

impl Decision {
    /// The depth that a policy chooses here.
    pub fn depth_of(&self, policy: Policy) -> u32 {
        match policy {
            Policy::Fixed => self.fixed,
            Policy::Linear => self.linear,
            Policy::Fuzzy => self.fuzzy,
            Policy::None => MAX_DEPTH,
        }
    }

    /// This decision before a live model, of this name, has been asked.
    pub(crate) fn pending(mut self, model: &str) -> Decision {
        let (strength_terms, graded, rules) = Default::default();
        self.reasoning =
            Reasoning { model: model.to_owned(), strength: 0.0, strength_terms, graded, rules, extra: 0.0 };
        (self.fuzzy, self.capped) = (self.fixed, false);
        Decision { depth: self.depth_of(self.policy), ..self }
    }

    /// This decision with the fuzzy policy's part taken from a search's passes, if it has any.
    pub(crate) fn after(mut self, passes: &[Pass]) -> Decision {
        let Some(pass) = Pass::deciding(passes) else { return self };
        (self.fuzzy, self.reasoning) = (pass.last_depth(), pass.reasoning(self.fixed));
        if self.policy == Policy::Fuzzy {
            (self.fuzzy, self.depth, self.capped) = (pass.depth, pass.depth, pass.continues);
        }
        self
    }

    /// The nodes of probing that count towards the search: only the fuzzy policy has a use for them.
    pub fn probe_cost(&self) -> u64 {
        if self.policy == Policy::Fuzzy { self.features.probe_nodes } else { 0 }
    }

    /// The depth that the fuzzy rules wanted, before rounding and the budget.
    pub fn wanted(&self) -> f64 {
        f64::from(self.fixed) + self.reasoning.extra
    }
}

impl Planner {
    /// A planner with the default linear policy.
    pub fn new(base_depth: u32, model: Arc<DepthModel>, cost: Cost) -> Planner {
        Planner { base_depth, linear: Linear::default(), model, cost }
    }

    /// Chooses a depth. Only the fuzzy policy looks at the budget.
    pub fn decide(&self, policy: Policy, features: Features, budget_nodes: Option<u64>) -> Decision {
        let reasoning = self.model.reason(&features);
        let fixed = self.base_depth.clamp(1, MAX_DEPTH);
        let linear = fixed.saturating_add(self.linear.extra(&features)).min(MAX_DEPTH);
        let wanted = ((f64::from(fixed) + self.model.rounded(reasoning.extra)) as u32).clamp(1, MAX_DEPTH);
        let branching = features.branching;
        let budget_nodes = budget_nodes.map(|budget| budget.saturating_sub(features.probe_nodes));
        let fits = |&depth: &u32| {
            budget_nodes.is_none_or(|budget| self.cost.nodes(branching, depth) <= budget as f64)
        };
        let fuzzy = (1..=wanted).rev().find(fits).unwrap_or(1);
        let capped = fuzzy < wanted;
        let mut decision = Decision {
            policy,
            depth: 0,
            features,
            fixed,
            linear,
            fuzzy,
            reasoning,
            capped,
            expected_nodes: None,
        };
        decision.depth = decision.depth_of(policy);
        decision.expected_nodes =
            (policy != Policy::None).then(|| self.cost.nodes(branching, decision.depth));
        decision
    }
}
