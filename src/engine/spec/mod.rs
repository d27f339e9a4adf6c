//! An engine spec: what it holds, and the policy and limits that follow from that.

mod settings;
mod text;

use std::path::PathBuf;

pub use settings::check_settings;
pub use text::SpecError;

use super::{BookChoice, Controls, Kind, Protocol, Share, Tablebase};
use crate::any::GameSettings;
use crate::search::Switch;
use crate::search::depth::Policy;
use crate::settings::{Expand, MOST_MILLISECONDS, Playout};

pub const OPTION_PREFIX: &str = "option.";

/// The keys that only `external` has.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    pub protocol: &'static dyn Protocol,
    /// Names and values for `setoption`.
    pub options: Vec<(String, String)>,
    /// The program and its arguments. No shell sees them.
    pub command: Vec<String>,
}

/// How many of the best-ranked moves are searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    All,
    Best(u32),
}

/// An engine, and the keys that were set on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    pub kind: Kind,
    pub policy: Option<Policy>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// In milliseconds.
    pub time: Option<u32>,
    pub hash: Option<u32>,
    pub threads: Option<u32>,
    pub width: Option<Width>,
    pub shrink: Option<u32>,
    pub model: Option<PathBuf>,
    pub weights: Option<PathBuf>,
    pub tablebase: Option<Tablebase>,
    pub book: Option<BookChoice>,
    pub exploration: Option<f64>,
    pub expand: Option<Expand>,
    pub playout: Option<Playout>,
    /// The most plies of a playout.
    pub longest: Option<u32>,
    /// Which of these an engine has depends on its game and its model, so they are checked when it is made.
    pub params: Vec<(String, f64)>,
    pub switches: Vec<(Switch, bool)>,
    /// Those of them that a preset gave, and not the user.
    pub inherited: Vec<(Switch, bool)>,
    /// What to call it in a match.
    pub name: Option<String>,
    pub program: Program,
}

impl Spec {
    pub fn new(kind: Kind) -> Spec {
        Spec {
            kind,
            policy: None,
            depth: None,
            nodes: None,
            time: None,
            hash: None,
            threads: None,
            width: None,
            shrink: None,
            model: None,
            weights: None,
            tablebase: None,
            book: None,
            exploration: None,
            expand: None,
            playout: None,
            longest: None,
            params: Vec::new(),
            switches: Vec::new(),
            inherited: Vec::new(),
            name: None,
            program: Program::default(),
        }
    }

    pub fn is_external(&self) -> bool {
        self.kind == Kind::External
    }

    pub fn has_limit(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some() || self.time.is_some()
    }

    /// Whether another spec is the same program, set up in the same way.
    pub fn has_program_of(&self, other: &Spec) -> bool {
        (&self.program, self.hash, self.threads) == (&other.program, other.hash, other.threads)
    }

    /// Its name if it was given one, or else the whole spec.
    pub fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.to_string())
    }

    /// Another built-in engine under the same conventions.
    pub fn recast(&self, kind: Kind) -> Spec {
        let switches = self.switches.iter().copied().filter(|(switch, _)| switch.is_convention()).collect();
        Spec { switches, ..Spec::new(kind) }
    }

    /// Sets what `plyscope params` calls so, to a value that it can have.
    pub fn set_param(&mut self, name: &str, value: f64) {
        if name == "c" {
            self.exploration = Some(value);
        } else if let Some(option) = name.strip_prefix(OPTION_PREFIX) {
            self.program.options.retain(|(other, _)| !other.eq_ignore_ascii_case(option));
            self.program.options.push((option.to_owned(), value.to_string()));
        } else {
            self.params.retain(|(other, _)| other != name);
            self.params.push((name.to_owned(), value));
        }
    }

    pub fn switch(&mut self, switch: Switch, on: bool) {
        self.switches.retain(|(other, _)| *other != switch);
        self.switches.push((switch, on));
    }

    /// The policy that it names or implies.
    pub fn effective_policy(&self, settings: &GameSettings) -> Policy {
        match self.policy {
            Some(policy) => policy,
            None if self.depth.is_some() => Policy::Fixed,
            None if self.time.is_some() || self.nodes.is_some() || self.is_external() => Policy::None,
            None => settings.analysis.policy,
        }
    }

    /// This spec under a referee's controls: their depth, and the lower of each limit.
    pub fn under(self, controls: Controls) -> Spec {
        let time = controls.time.into_iter().chain(controls.share.and_then(Share::usual_time)).min();
        let time = time.map(|time| time.as_millis().clamp(1, MOST_MILLISECONDS.into()) as u32);
        Spec {
            depth: controls.depth.or(self.depth),
            nodes: controls
                .nodes
                .into_iter()
                .chain(self.nodes)
                .chain(controls.share.and_then(Share::usual_nodes))
                .min(),
            time: time.into_iter().chain(self.time).min(),
            ..self
        }
    }

    /// This spec with its policy spelled out and, if it sets no limit, the default time.
    pub fn settled(self, settings: &GameSettings) -> Spec {
        if self.kind == Kind::Random {
            return self;
        }
        let is_open = self.depth.is_none() && self.nodes.is_none();
        let default_time = Some(settings.analysis.time).filter(|&time| is_open && time > 0);
        Spec { policy: Some(self.effective_policy(settings)), time: self.time.or(default_time), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settled(text: &str) -> String {
        let settings = GameSettings::default();
        Spec::parse(text, &settings)
            .map_or_else(|error| error.to_string(), |spec| spec.settled(&settings).to_string())
    }

    #[test]
    fn limits_imply_the_policy() {
        assert_eq!(settled("full"), "full,policy=fuzzy,time=5000");
        assert_eq!(settled("PVS, depth=3"), "pvs,policy=fixed,depth=3");
        assert_eq!(settled("full,nodes=1_000"), "full,policy=none,nodes=1000");
        assert_eq!(settled("paper,policy=linear,table=off"), "alphabeta,policy=linear,depth=5,table=off");
    }

    #[test]
    fn cmd_takes_the_rest() {
        let text = "external,policy=none,time=9,protocol=ugi,option.Own Book=off,cmd=./engine --engine 'a b' x,time:3";
        assert_eq!(settled(text), text);
        assert!(settled("full,cmd=./engine").contains("a key of external engines"));
    }

    #[test]
    fn mistakes_are_named() {
        assert!(settled("alphabet").contains("did you mean \"alphabeta\""));
        assert!(settled("full,dept=3").contains("did you mean \"depth\""));
        assert!(settled("full,table=of").contains("did you mean \"off\""));
        assert_eq!(settled("full,depth=0"), "depth must be a whole number from 1 to 60, not \"0\"");
    }
}
