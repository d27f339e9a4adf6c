//! Reading and writing engine specs: `NAME[,key=value…]`.

use std::fmt;
use std::sync::LazyLock;

use super::{OPTION_PREFIX, Program, Spec, Width};
use crate::any::{AnyGame, GameSettings};
use crate::engine::{BookChoice, Kind, PROTOCOLS, Protocol, Tablebase, command, usual_protocol};
use crate::search::depth::Policy;
use crate::search::{MAX_DEPTH, Options, Switch};
use crate::settings::{Expand, MOST_HASH_MIB, MOST_MILLISECONDS, MOST_PLAYOUT_PLIES, MOST_THREADS, Playout};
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

    pub(super) fn parse_plain(text: &str, game: AnyGame) -> Result<Spec, SpecError> {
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
            COMMAND_KEY => self.program.command = command::split(value)?,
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

impl fmt::Display for Width {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Width::Best(count) = self { count.fmt(f) } else { f.write_str(ALL) }
    }
}
