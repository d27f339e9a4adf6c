//! Reading and writing engine specs: `NAME[,key=value…]`.

use std::fmt;
use std::path::PathBuf;

use crate::search::depth::Policy;
use crate::search::{Algorithm, MAX_DEPTH, Options, Switch};
use crate::settings::{EngineDefaults, Engines, Expand, Fault, MOST_HASH_MIB, MOST_MILLISECONDS, Settings};
use crate::text::{quoted, unknown};

const MOST_EXPLORATION: f64 = 1000.0;
const VALUE_KEYS: [&str; 9] = ["policy", "depth", "nodes", "time", "hash", "threads", "model", "c", "expand"];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SpecError {
    #[error("{0}")]
    Unknown(String),
    #[error("{} needs a value, as in depth=5 or table=on", quoted(.0))]
    NoValue(String),
    #[error("a spec starts with an engine's name, as in full,{0}")]
    NoName(String),
    #[error("{key} must be a whole number from 1 to {most}, not {}", quoted(.value))]
    BadNumber { key: String, value: String, most: u64 },
    #[error("search runs on one thread; leave threads out or set it to 1")]
    Threads,
    #[error("c must be a number from 0 to {MOST_EXPLORATION}, not {}", quoted(.0))]
    Exploration(String),
}

/// A built-in engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Minimax,
    AlphaBeta,
    Pvs,
    Full,
    Uct,
}

impl Kind {
    pub const ALL: &[Kind] = &[Kind::Minimax, Kind::AlphaBeta, Kind::Pvs, Kind::Full, Kind::Uct];

    pub fn name(self) -> &'static str {
        match self {
            Kind::Minimax => "minimax",
            Kind::AlphaBeta => "alphabeta",
            Kind::Pvs => "pvs",
            Kind::Full => "full",
            Kind::Uct => "uct",
        }
    }

    pub fn next(self) -> Kind {
        Kind::ALL[(self as usize + 1) % Kind::ALL.len()]
    }

    pub(super) fn options(self) -> Options {
        match self {
            Kind::Minimax => Options::textbook(Algorithm::Minimax),
            Kind::AlphaBeta => Options::textbook(Algorithm::AlphaBeta),
            Kind::Pvs => Options::textbook(Algorithm::Pvs),
            Kind::Full => Options::full(),
            Kind::Uct => Options::textbook(Algorithm::Uct),
        }
    }

    pub(super) fn defaults(self, engines: &Engines) -> EngineDefaults {
        match self {
            Kind::Minimax => engines.minimax,
            Kind::AlphaBeta => engines.alphabeta,
            Kind::Pvs => engines.pvs,
            // UCT chooses no depth, but the screen still shows what the policies would.
            Kind::Full | Kind::Uct => engines.full,
        }
    }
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
    pub model: Option<PathBuf>,
    pub exploration: Option<f64>,
    pub expand: Option<Expand>,
    pub switches: Vec<(Switch, bool)>,
}

fn choose<T: Copy>(
    what: &str,
    word: &str,
    all: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T, SpecError> {
    let names = || all.iter().map(|&each| name(each)).collect::<Vec<_>>();
    let found = all.iter().copied().find(|&each| name(each).eq_ignore_ascii_case(word));
    found.ok_or_else(|| SpecError::Unknown(unknown(what, word, &names())))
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
            model: None,
            exploration: None,
            expand: None,
            switches: Vec::new(),
        }
    }

    /// The built-in engines, then the presets.
    pub fn names(settings: &Settings) -> Vec<&str> {
        Kind::ALL.iter().map(|kind| kind.name()).chain(settings.presets.keys().map(String::as_str)).collect()
    }

    pub fn keys() -> Vec<&'static str> {
        VALUE_KEYS.into_iter().chain(Switch::ALL.iter().map(|switch| switch.name())).collect()
    }

    /// Reads a spec whose name is a built-in engine or a preset.
    pub fn parse(text: &str, settings: &Settings) -> Result<Spec, SpecError> {
        let (name, keys) = text.split_once(',').unwrap_or((text, ""));
        match settings.presets.get(name.trim()) {
            None if name.contains('=') => Err(SpecError::NoName(text.to_owned())),
            Some(preset) => Spec::parse_plain(preset.get_ref())?.with_keys(keys),
            None => Spec::parse_plain(name)
                .map_err(|_| SpecError::Unknown(unknown("engine", name.trim(), &Spec::names(settings))))?
                .with_keys(keys),
        }
    }

    fn parse_plain(text: &str) -> Result<Spec, SpecError> {
        let (name, keys) = text.split_once(',').unwrap_or((text, ""));
        Spec::new(choose("engine", name.trim(), Kind::ALL, Kind::name)?).with_keys(keys)
    }

    /// This spec with more `key=value` pairs, between commas.
    pub fn with_keys(mut self, keys: &str) -> Result<Spec, SpecError> {
        for pair in keys.split(',').map(str::trim).filter(|pair| !pair.is_empty()) {
            let (key, value) = pair.split_once('=').ok_or_else(|| SpecError::NoValue(pair.to_owned()))?;
            self.set(&key.trim().to_ascii_lowercase(), value.trim())?;
        }
        Ok(self)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), SpecError> {
        let number = |most: u64| {
            let number = value.replace('_', "").parse().ok().filter(|number| (1..=most).contains(number));
            number.ok_or_else(|| SpecError::BadNumber { key: key.to_owned(), value: value.to_owned(), most })
        };
        let small = |most: u32| number(most.into()).map(|number| Some(number as u32));
        match key {
            "policy" => self.policy = Some(choose(key, value, Policy::ALL, Policy::name)?),
            "depth" => self.depth = small(MAX_DEPTH)?,
            "nodes" => self.nodes = Some(number(u64::MAX)?),
            "time" => self.time = small(MOST_MILLISECONDS)?,
            "hash" => self.hash = small(MOST_HASH_MIB)?,
            "threads" if value == "1" => {}
            "threads" => return Err(SpecError::Threads),
            "c" => {
                let c = value.parse().ok().filter(|c| (0.0..=MOST_EXPLORATION).contains(c));
                self.exploration = Some(c.ok_or_else(|| SpecError::Exploration(value.to_owned()))?);
            }
            "expand" => self.expand = Some(choose(key, value, &[Expand::All, Expand::One], expand_name)?),
            "model" => self.model = Some(value.into()),
            _ => {
                let switch = choose(key, key, Switch::ALL, Switch::name)
                    .map_err(|_| SpecError::Unknown(unknown("key", key, &Spec::keys())))?;
                self.switch(switch, choose("setting", value, &[true, false], on_or_off)?);
            }
        }
        Ok(())
    }

    pub fn switch(&mut self, switch: Switch, on: bool) {
        self.switches.retain(|(other, _)| *other != switch);
        self.switches.push((switch, on));
    }

    /// The policy that it names or implies.
    pub fn effective_policy(&self, settings: &Settings) -> Policy {
        match self.policy {
            Some(policy) => policy,
            None if self.depth.is_some() => Policy::Fixed,
            None if self.time.is_some() || self.nodes.is_some() => Policy::None,
            None => settings.analysis.policy,
        }
    }

    /// This spec with its policy spelled out and, if it sets no limit, the default time.
    pub fn settled(self, settings: &Settings) -> Spec {
        let is_open = self.depth.is_none() && self.nodes.is_none();
        let default_time = Some(settings.analysis.time).filter(|&time| is_open && time > 0);
        Spec { policy: Some(self.effective_policy(settings)), time: self.time.or(default_time), ..self }
    }
}

fn expand_name(expand: Expand) -> &'static str {
    match expand {
        Expand::All => "all",
        Expand::One => "one",
    }
}

fn on_or_off(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn key(f: &mut fmt::Formatter<'_>, name: &str, value: Option<impl fmt::Display>) -> fmt::Result {
            value.map_or(Ok(()), |value| write!(f, ",{name}={value}"))
        }
        f.write_str(self.kind.name())?;
        key(f, "policy", self.policy.map(Policy::name))?;
        key(f, "depth", self.depth)?;
        key(f, "nodes", self.nodes)?;
        key(f, "time", self.time)?;
        key(f, "hash", self.hash)?;
        key(f, "c", self.exploration)?;
        key(f, "expand", self.expand.map(expand_name))?;
        self.switches.iter().try_for_each(|&(switch, on)| key(f, switch.name(), Some(on_or_off(on))))?;
        key(f, "model", self.model.as_ref().map(|path| path.display()))
    }
}

/// Checks the specs in the settings, which cannot read them themselves.
pub fn check_settings(settings: &Settings) -> Result<(), Fault> {
    for (name, text) in &settings.presets {
        let fault = |message| Fault { span: text.span(), message };
        if Spec::parse_plain(name).is_ok() {
            return Err(fault(format!(
                "{} is a built-in engine; give the preset another name",
                quoted(name)
            )));
        }
        Spec::parse_plain(text.get_ref()).map_err(|error| fault(error.to_string()))?;
    }
    for text in settings.specs() {
        Spec::parse(text.get_ref(), settings)
            .map_err(|error| Fault { span: text.span(), message: error.to_string() })?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settled(text: &str) -> String {
        let settings = Settings::default();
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
    fn mistakes_are_named() {
        assert!(settled("alphabet").contains("did you mean \"alphabeta\""));
        assert!(settled("full,dept=3").contains("did you mean \"depth\""));
        assert!(settled("full,table=of").contains("did you mean \"off\""));
        assert_eq!(settled("full,depth=0"), "depth must be a whole number from 1 to 60, not \"0\"");
    }
}
