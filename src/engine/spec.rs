//! Reading and writing engine specs: `NAME[,key=value…]`.

use std::fmt;
use std::path::PathBuf;
use std::sync::LazyLock;

use super::PROTOCOLS;
use super::Share;
use super::{BookChoice, Controls, Kind, Protocol, Tablebase, usual_protocol};
use crate::any::{AnyGame, GameSettings};
use crate::search::Options;
use crate::search::depth::Policy;
use crate::search::{MAX_DEPTH, Switch};
use crate::settings::{
    Expand, Fault, MOST_HASH_MIB, MOST_MILLISECONDS, MOST_PLAYOUT_PLIES, MOST_THREADS, Playout,
};
use crate::text::{one_line, printable, quoted, unknown};

const MOST_EXPLORATION: f64 = 1000.0;
#[rustfmt::skip]
const VALUE_KEYS: [&str; 19] = [
    "width", "shrink", "policy", "depth", "nodes", "time", "hash", "threads", "model", "weights", "tablebase",
    "book", "c", "expand", "playout", "longest", "name", "protocol", "cmd",
];
static PARAMETERS: LazyLock<Vec<String>> = LazyLock::new(Options::parameter_names);
const MOST_WIDTH: u32 = 1_000;
const ALL: &str = "all";
const COMMAND_KEY: &str = "cmd";
pub const OPTION_PREFIX: &str = "option.";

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
    #[error("c must be a number from 0 to {MOST_EXPLORATION}, not {}", quoted(.0))]
    Exploration(String),
    #[error("{} is a key of external engines, as in external,protocol=ugi,cmd=./engine", quoted(.0))]
    NotExternal(String),
    #[error("width must be all, or a whole number from 2 to {MOST_WIDTH}, not {}", quoted(.0))]
    Width(String),
    #[error("{key} must be a number, not {}", quoted(.value))]
    NoNumber { key: String, value: String },
    #[error("cmd has a quote that is not closed")]
    OpenQuote,
}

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

impl fmt::Display for Width {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Width::Best(count) = self { count.fmt(f) } else { f.write_str(ALL) }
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

    /// The built-in engines, then the presets.
    pub fn names(settings: &GameSettings) -> Vec<&str> {
        Kind::ALL.iter().map(|kind| kind.name()).chain(settings.presets.keys().map(String::as_str)).collect()
    }

    pub fn keys() -> Vec<&'static str> {
        let mut keys: Vec<_> =
            VALUE_KEYS.into_iter().chain(Switch::ALL.iter().map(|switch| switch.name())).collect();
        keys.extend(PARAMETERS.iter().map(String::as_str));
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    /// Reads a spec whose name is a built-in engine or a preset.
    pub fn parse(text: &str, settings: &GameSettings) -> Result<Spec, SpecError> {
        let (name, keys) = text.split_once(',').unwrap_or((text, ""));
        match settings.presets.get(name.trim()) {
            None if name.contains('=') => Err(SpecError::NoName(text.to_owned())),
            Some(preset) => {
                let preset = Spec::parse_plain(preset.get_ref(), settings.game)?;
                Spec { inherited: preset.switches.clone(), ..preset }.with_keys(keys)
            }
            None => Spec::parse_plain(name, settings.game)
                .map_err(|_| SpecError::Unknown(unknown("engine", name.trim(), &Spec::names(settings))))?
                .with_keys(keys),
        }
    }

    fn parse_plain(text: &str, game: AnyGame) -> Result<Spec, SpecError> {
        let (name, keys) = text.split_once(',').unwrap_or((text, ""));
        let mut spec = Spec::new(choose("engine", name.trim(), Kind::ALL, Kind::name)?);
        if spec.is_external() {
            spec.program.protocol = usual_protocol(game);
        }
        spec.with_keys(keys)
    }

    /// This spec with more `key=value` pairs, between commas. `cmd` takes all that follows it.
    pub fn with_keys(mut self, mut keys: &str) -> Result<Spec, SpecError> {
        while !keys.is_empty() {
            let is_command =
                keys.split_once('=').is_some_and(|(key, _)| key.trim().eq_ignore_ascii_case(COMMAND_KEY));
            let pair;
            (pair, keys) = keys.split_once(',').filter(|_| !is_command).unwrap_or((keys, ""));
            match pair.split_once('=') {
                Some((key, value)) => self.set(key.trim(), value.trim())?,
                None if pair.trim().is_empty() => {}
                None => return Err(SpecError::NoValue(pair.trim().to_owned())),
            }
        }
        Ok(self)
    }

    fn set(&mut self, written: &str, value: &str) -> Result<(), SpecError> {
        let key = &*written.to_ascii_lowercase();
        let option = key.starts_with(OPTION_PREFIX).then(|| &written[OPTION_PREFIX.len()..]);
        if (option.is_some() || matches!(key, "protocol" | COMMAND_KEY)) && !self.is_external() {
            return Err(SpecError::NotExternal(written.to_owned()));
        }
        let plain = |text: &str| printable(&one_line(text));
        if let Some(name) = option.map(plain) {
            self.program.options.retain(|(other, _)| *other != name);
            self.program.options.push((name, plain(value)));
            return Ok(());
        }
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
            "threads" => self.threads = small(MOST_THREADS.into())?,
            "width" if value.eq_ignore_ascii_case(ALL) => self.width = Some(Width::All),
            "width" => {
                let count = small(MOST_WIDTH).ok().flatten().filter(|&count| count > 1);
                self.width = Some(Width::Best(count.ok_or_else(|| SpecError::Width(value.to_owned()))?));
            }
            "shrink" => self.shrink = if value == "0" { Some(0) } else { small(MOST_WIDTH)? },
            "longest" => self.longest = small(MOST_PLAYOUT_PLIES)?,
            "playout" => {
                self.playout = Some(choose(key, value, &[Playout::Uniform, Playout::Guided], playout_name)?)
            }
            "weights" => self.weights = Some(value.into()),
            "tablebase" => self.tablebase = Some(Tablebase::read(value)),
            "book" => self.book = Some(BookChoice::read(value)),
            "c" => {
                let c = value.parse().ok().filter(|c| (0.0..=MOST_EXPLORATION).contains(c));
                self.exploration = Some(c.ok_or_else(|| SpecError::Exploration(value.to_owned()))?);
            }
            "expand" => self.expand = Some(choose(key, value, &[Expand::All, Expand::One], expand_name)?),
            "model" => self.model = Some(value.into()),
            "name" => self.name = Some(plain(value)).filter(|name| !name.is_empty()),
            "protocol" => self.program.protocol = choose(key, value, PROTOCOLS, Protocol::name)?,
            COMMAND_KEY => self.program.command = super::command::split(value)?,
            _ if key.contains('.') || PARAMETERS.iter().any(|name| name == key) => {
                let number = value.replace('_', "").parse().ok().filter(|number: &f64| number.is_finite());
                self.set_param(
                    key,
                    number.ok_or_else(|| SpecError::NoNumber {
                        key: key.to_owned(),
                        value: value.to_owned(),
                    })?,
                );
            }
            _ => {
                let switch = choose(key, key, Switch::ALL, Switch::name)
                    .map_err(|_| SpecError::Unknown(unknown("key", key, &Spec::keys())))?;
                self.switch(switch, choose("setting", value, &[true, false], on_or_off)?);
            }
        }
        Ok(())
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

fn expand_name(expand: Expand) -> &'static str {
    match expand {
        Expand::All => "all",
        Expand::One => "one",
    }
}

fn playout_name(playout: Playout) -> &'static str {
    match playout {
        Playout::Uniform => "uniform",
        Playout::Guided => "guided",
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
        key(f, "threads", self.threads)?;
        key(f, "width", self.width)?;
        key(f, "shrink", self.shrink)?;
        key(f, "c", self.exploration)?;
        key(f, "expand", self.expand.map(expand_name))?;
        key(f, "playout", self.playout.map(playout_name))?;
        key(f, "longest", self.longest)?;
        self.switches.iter().try_for_each(|&(switch, on)| key(f, switch.name(), Some(on_or_off(on))))?;
        self.params.iter().try_for_each(|(name, value)| key(f, name, Some(value)))?;
        key(f, "model", self.model.as_ref().map(|path| path.display()))?;
        key(f, "weights", self.weights.as_ref().map(|path| path.display()))?;
        key(f, "tablebase", self.tablebase.as_ref())?;
        key(f, "book", self.book.as_ref())?;
        key(f, "name", self.name.as_ref())?;
        let Program { protocol, options, command } = &self.program;
        key(f, "protocol", self.is_external().then(|| protocol.name()))?;
        options
            .iter()
            .try_for_each(|(name, value)| key(f, &format!("{OPTION_PREFIX}{name}"), Some(value)))?;
        key(f, COMMAND_KEY, self.is_external().then(|| shell_words::join(command)))
    }
}

/// Checks the specs in the settings, which cannot read them themselves.
pub fn check_settings(settings: &GameSettings) -> Result<(), Fault> {
    for (name, text) in &settings.presets {
        let fault = |message| Fault { span: text.span(), message };
        if Spec::parse_plain(name, settings.game).is_ok() {
            return Err(fault(format!(
                "{} is a built-in engine; give the preset another name",
                quoted(name)
            )));
        }
        Spec::parse_plain(text.get_ref(), settings.game).map_err(|error| fault(error.to_string()))?;
    }
    for text in settings.specs() {
        let fault = |message: String| Fault { span: text.span(), message };
        // A settings file can lie in any folder, so it must not start a program unasked.
        if Spec::parse(text.get_ref(), settings).map_err(|error| fault(error.to_string()))?.is_external() {
            return Err(fault(
                "an external engine cannot be a default; make it a preset, and name that with --engine"
                    .to_owned(),
            ));
        }
    }
    Ok(())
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
