//! An engine spec such as `alphabeta,depth=5,table=on`, and the engine that it describes.

mod builtin;
mod columns;
mod spec;

pub use builtin::{Engine, EngineError, Plan};
pub use columns::{Column, columns};
pub use spec::{Kind, Spec, SpecError, check_settings};
