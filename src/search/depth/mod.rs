//! How deep to search: the fixed, linear and fuzzy policies of Qiu et al. (2012).
//!
//! A policy is a pure function from a position's [`Features`] and a budget in nodes to a [`Decision`],
//! which carries its own reasons. For a search that deepens, the fuzzy policy decides after each iteration instead,
//! and each such decision is a [`Pass`].

mod cost;
mod features;
mod linear;
mod live;
mod model;
mod pass;
mod planner;
mod policy;
mod probe;

pub use cost::Cost;
pub use features::{Features, MoveNumber};
pub use linear::Linear;
pub(crate) use live::{Finding, LiveModel, Shipped, Steering, USUAL_MODEL};
pub use model::{DepthModel, Reasoning};
pub use pass::Pass;
pub use planner::{Decision, Planner};
pub use policy::Policy;
