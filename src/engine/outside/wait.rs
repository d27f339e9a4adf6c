//! Waiting for an outside engine's answer, without losing sight of the time or of the user.

use std::time::{Duration, Instant};

use super::{Fault, Process};
use crate::search::Pulse;

/// How often the user is asked whether to go on.
const PULSE_INTERVAL: Duration = Duration::from_millis(10);

pub struct Wait {
    awaited: &'static str,
    allowed: Option<Duration>,
    began: Instant,
}

impl Wait {
    /// Starts to wait for the message called `awaited`.
    pub fn begin(awaited: &'static str, allowed: Option<Duration>) -> Wait {
        Wait { awaited, allowed, began: Instant::now() }
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// The engine's next line. Meanwhile `pulse` is told the time that has passed, and may cancel.
    pub fn line(
        &mut self,
        process: &mut Process,
        pulse: &mut dyn FnMut(Duration) -> Pulse,
    ) -> Result<String, Fault> {
        loop {
            match pulse(self.elapsed()) {
                Pulse::Go => {}
                Pulse::Rested(rest) => self.began += rest,
                Pulse::Stop => return Err(Fault::Cancelled),
            }
            if let Some(waited) = self.allowed.filter(|&allowed| self.elapsed() > allowed) {
                return Err(Fault::Silent { awaited: self.awaited, waited });
            }
            if let Some(line) = process.receive(PULSE_INTERVAL)? {
                return Ok(line);
            }
        }
    }

    /// The lines before the one that starts with the awaited word, and the rest of that one.
    pub fn answer(
        mut self,
        process: &mut Process,
        pulse: &mut dyn FnMut(Duration) -> Pulse,
    ) -> Result<(Vec<String>, String), Fault> {
        let mut before = Vec::new();
        loop {
            let line = self.line(process, pulse)?;
            let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
            if word == self.awaited {
                return Ok((before, rest.trim().to_owned()));
            }
            before.push(line);
        }
    }
}
