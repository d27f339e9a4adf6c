//! A request for a move, and the wait for its answer.

use std::time::Duration;

use crate::any::Position;
use crate::engine::{Clocks, Plan};
use crate::game::History;
use crate::search::{Observer, Progress, Pulse};

/// What an outside engine is asked for.
pub struct Question<'a> {
    pub history: &'a History<Position>,
    pub plan: &'a Plan,
    pub clocks: Option<Clocks>,
    /// How long its answer is waited for; none for ever.
    pub allowed: Option<Duration>,
}

/// Asks an observer whether to go on waiting.
pub fn pulse_of(observer: &mut dyn Observer<Position>, nodes: u64) -> impl FnMut(Duration) -> Pulse {
    move |elapsed| observer.pulse(Progress { nodes, elapsed, table_fill: 0.0 })
}
