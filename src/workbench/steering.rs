//! The actions that change how the position is analysed.

use super::{Done, Studied, Workbench};
use crate::engine::{Engine, Spec};
use crate::search::MAX_DEPTH;
use crate::search::depth::Policy;
use crate::settings::MOST_LINES;

/// The time limits that a key steps through, in milliseconds. No limit comes after the last.
const TIME_LADDER: [u32; 11] = [50, 100, 200, 500, 1_000, 2_000, 5_000, 10_000, 30_000, 60_000, 300_000];

impl<G: Studied> Workbench<G> {
    /// Any change of engine ends unlimited analysis, which would otherwise hide its effect.
    fn use_spec(&mut self, spec: Spec) -> Done {
        self.analysis.engine = Engine::new(spec, &self.around.settings)?;
        self.analysis.unlimited = false;
        self.restart();
        Ok(())
    }

    fn spec(&self) -> Spec {
        self.analysis.engine.spec().clone()
    }

    pub fn set_engine(&mut self, text: &str) -> Done {
        let settings = &self.around.settings;
        self.use_spec(Spec::parse(text, settings)?.settled(settings))
    }

    /// Changes some `key=value` pairs of the engine's spec.
    pub fn set_keys(&mut self, keys: &str) -> Done {
        self.use_spec(self.spec().with_keys(keys)?)
    }

    /// The next built-in engine, at its own base depth, under the same policy and limits.
    pub fn next_engine(&mut self) -> Done {
        let old = self.spec();
        self.use_spec(Spec { kind: old.kind.next(), depth: None, switches: Vec::new(), ..old })
    }

    pub fn next_policy(&mut self) -> Done {
        self.use_spec(Spec { policy: Some(self.analysis.engine.policy().next()), ..self.spec() })
    }

    pub fn change_depth(&mut self, by: i32) -> Done {
        let depth = self.analysis.engine.base_depth().saturating_add_signed(by).clamp(1, MAX_DEPTH);
        self.use_spec(Spec { depth: Some(depth), ..self.spec() })
    }

    pub fn more_time(&mut self) -> Done {
        let time = self.spec().time.and_then(|now| TIME_LADDER.into_iter().find(|&time| time > now));
        self.use_spec(Spec { time, ..self.spec() })
    }

    pub fn less_time(&mut self) -> Done {
        let now = self.spec().time;
        let time = TIME_LADDER.into_iter().rfind(|&time| now.is_none_or(|now| time < now)).or(now);
        self.use_spec(Spec { time, ..self.spec() })
    }

    pub fn lift_time_limit(&mut self) -> Done {
        self.use_spec(Spec { time: None, ..self.spec() })
    }

    pub fn set_lines(&mut self, lines: usize) {
        self.analysis.lines = lines.clamp(1, MOST_LINES as usize);
        self.restart();
    }

    pub fn toggle_unlimited(&mut self) {
        self.analysis.unlimited = !self.analysis.unlimited;
        self.restart();
    }

    /// A paused search keeps its place, and goes on from there.
    pub fn toggle_pause(&mut self) {
        self.analysis.set_paused(!self.analysis.is_paused());
        self.autoplay = None;
    }

    /// Runs all three policies on the position.
    pub fn compare_policies(&mut self) -> Done {
        let policy = Some(self.analysis.engine.policy()).filter(|&policy| policy != Policy::None);
        self.use_spec(Spec { policy: policy.or(Some(Policy::Fuzzy)), ..self.spec() })?;
        self.analysis.set_paused(false);
        self.analysis.compare(&self.history);
        Ok(())
    }
}
