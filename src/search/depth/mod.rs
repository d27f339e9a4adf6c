//! How deep to search: the fixed, linear and fuzzy policies of Qiu et al. (2012).
//!
//! A policy is a pure function from a position's [`Features`] and a budget in nodes to a [`Decision`],
//! which carries its own reasons.

mod cost;
mod features;
mod linear;
mod model;
mod planner;
mod policy;
mod probe;

pub use cost::Cost;
pub use features::{Features, MoveNumber};
pub use linear::Linear;
pub use model::{DepthModel, Reasoning};
pub use planner::{Decision, Planner};
pub use policy::Policy;
