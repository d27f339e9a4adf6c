//! The JSON Lines format of a trace, for writing and for reading. docs/traces.md describes it.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::file::Damage;
use super::values::{Points, Text};

pub const VERSION: u32 = 1;

/// One line. Readers ignore fields and events that they do not know.
#[derive(Debug, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Record<'a> {
    Start(Box<Start>),
    Pass(Pass),
    Enter(Enter<'a>),
    Evaluate(Evaluate<'a>),
    Probe(Probe<'a>),
    Cutoff(Cutoff),
    Prune(Prune<'a>),
    Store(Store<'a>),
    Exit(Exit),
    Weigh(Weigh<'a>),
    Expand(Expand),
    Playout(Playout),
    Backup(Backup),
    End(End<'a>),
    Unknown,
}

/// The fields that are any `Value` came later. An older file may use their names for something else.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Start {
    pub version: Option<u32>,
    pub game: Option<String>,
    pub position: Option<String>,
    pub moves: Vec<String>,
    pub rules: BTreeMap<String, String>,
    pub engine: Option<String>,
    #[serde(skip_serializing_if = "Value::is_null")]
    pub sides: Value,
    #[serde(skip_serializing_if = "Value::is_null")]
    pub unit: Value,
    pub mate: Value,
    #[serde(skip_serializing_if = "Value::is_null")]
    pub only: Value,
    #[serde(skip_serializing_if = "Value::is_null")]
    pub corrects: Value,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Pass {
    pub depth: u32,
}

/// The raw fields are parsed only where they are needed.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Enter<'a> {
    pub id: u64,
    pub parent: Option<u64>,
    #[serde(borrow, rename = "move")]
    pub mv: Option<Text<'a>>,
    pub depth: i32,
    pub alpha: Option<Points>,
    pub beta: Option<Points>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visit: Option<Text<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<Text<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub history: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<Text<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<Text<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<&'a RawValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<&'a RawValue>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Evaluate<'a> {
    pub id: u64,
    pub score: Points,
    #[serde(borrow)]
    pub leaf: Option<Text<'a>>,
    /// Those of a simulation.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Probe<'a> {
    pub id: u64,
    #[serde(borrow)]
    pub entry: Option<Stored<'a>>,
    pub settles: Option<bool>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Cutoff {
    pub id: u64,
    pub skipped: Option<usize>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Prune<'a> {
    pub id: u64,
    #[serde(borrow)]
    pub reason: Text<'a>,
    pub score: Points,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub mv: Option<Text<'a>>,
    pub skipped: Option<usize>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Store<'a> {
    pub id: u64,
    #[serde(borrow)]
    pub entry: Stored<'a>,
}

/// An entry of the transposition table.
#[derive(Debug, Serialize, Deserialize)]
pub struct Stored<'a> {
    pub score: Points,
    #[serde(borrow)]
    pub bound: Text<'a>,
    pub depth: i32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Exit {
    pub id: u64,
    pub score: Option<Points>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Weigh<'a> {
    pub id: u64,
    #[serde(borrow, rename = "move")]
    pub mv: Text<'a>,
    pub visits: u64,
    pub win_rate: f64,
    /// JSON has no infinity, so an untried move has none.
    pub bonus: Option<f64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Expand {
    pub id: u64,
    pub children: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Playout {
    pub id: u64,
    #[serde(default)]
    pub moves: Vec<String>,
    pub reward: f64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Backup {
    pub id: u64,
    pub visits: u64,
    pub win_rate: f64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct End<'a> {
    #[serde(borrow)]
    pub best_move: Option<Text<'a>>,
    pub score: Option<Points>,
    pub stopped: Option<Text<'a>>,
    pub nodes: Option<u64>,
}

#[derive(Deserialize)]
struct Tag<'a> {
    #[serde(borrow)]
    event: Text<'a>,
}

impl<'a> Record<'a> {
    /// A derived reader would copy each line's fields before it knew the event, at a third of the speed.
    pub fn parse(line: &'a str) -> Result<Record<'a>, Damage> {
        let leading =
            line.strip_prefix(r#"{"event":"#).and_then(|rest| rest.trim_ascii_start().strip_prefix('"'));
        let event = match leading.and_then(|rest| Some(&rest[..rest.bytes().position(|byte| byte == b'"')?]))
        {
            Some(event) => event.into(),
            None => fields::<Tag>(line)?.event,
        };
        Ok(match &*event {
            "enter" => Record::Enter(fields(line)?),
            "exit" => Record::Exit(fields(line)?),
            "evaluate" => Record::Evaluate(fields(line)?),
            "cutoff" => Record::Cutoff(fields(line)?),
            "probe" => Record::Probe(fields(line)?),
            "store" => Record::Store(fields(line)?),
            "prune" => Record::Prune(fields(line)?),
            "weigh" => Record::Weigh(fields(line)?),
            "expand" => Record::Expand(fields(line)?),
            "playout" => Record::Playout(fields(line)?),
            "backup" => Record::Backup(fields(line)?),
            "start" => Record::Start(fields(line)?),
            "pass" => Record::Pass(fields(line)?),
            "end" => Record::End(fields(line)?),
            _ => fields(line).map(|IgnoredAny| Record::Unknown)?,
        })
    }

    /// The node that it is about.
    pub fn id(&self) -> Option<u64> {
        match *self {
            Record::Enter(Enter { id, .. })
            | Record::Evaluate(Evaluate { id, .. })
            | Record::Probe(Probe { id, .. })
            | Record::Cutoff(Cutoff { id, .. })
            | Record::Prune(Prune { id, .. })
            | Record::Store(Store { id, .. })
            | Record::Exit(Exit { id, .. })
            | Record::Weigh(Weigh { id, .. })
            | Record::Expand(Expand { id, .. })
            | Record::Playout(Playout { id, .. })
            | Record::Backup(Backup { id, .. }) => Some(id),
            Record::Start(_) | Record::Pass(_) | Record::End(_) | Record::Unknown => None,
        }
    }
}

fn fields<'a, T: Deserialize<'a>>(line: &'a str) -> Result<T, Damage> {
    serde_json::from_str(line).map_err(|cause| match cause.is_data() {
        true => cause.to_string().replace(" at line 1 column ", " at column ").into(),
        false => Damage::NotJson(cause.column()),
    })
}
