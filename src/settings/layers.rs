//! Laying settings files over the defaults, so that each error still knows its file and line.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer, ValueDeserializer};

use super::Settings;
use crate::text::{FileError, line_at, read_file, unknown};

const DEFAULTS: &str = include_str!("../../settings.toml");
const FILE_NAME: &str = "settings.toml";
const VERSION: i64 = 1;
/// The keys and sections that are no game's own.
#[rustfmt::skip]
const SHARED: &[&str] = &[
    "version", "input_encoding", "analysis", "presets", "linear", "workbench", "review", "play", "colours", "keys",
    "uct", "evolution", "openings", "external",
];
const LARGEST_FILE_MIB: u64 = 1;
/// A section name this many letters or fewer from one of ours is a slip, not another program's.
const SLIP_LETTERS: usize = 2;

#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("cannot read {}: {cause}", .path.display())]
    Unreadable { path: PathBuf, cause: FileError },
    #[error("{}: line {line}: {message}", .path.display())]
    Invalid { path: PathBuf, line: usize, message: String },
}

/// What is wrong with some bytes of the newest layer.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    pub span: Range<usize>,
    pub message: String,
}

impl From<toml::de::Error> for Fault {
    fn from(error: toml::de::Error) -> Fault {
        Fault { span: error.span().unwrap_or_default(), message: reword(error.message()) }
    }
}

/// One settings file.
pub struct Layer {
    path: PathBuf,
    text: String,
    /// Why the text may be misread.
    doubt: Option<String>,
}

impl Layer {
    /// The files that apply, lowest first, with a notice for any that is skipped.
    pub fn discover(named: Option<&Path>, notices: &mut Vec<String>) -> Result<Vec<Layer>, SettingsError> {
        let mut layers = Vec::new();
        let config = etcetera::choose_base_strategy()
            .map(|folders| folders.config_dir().join("plyscope").join(FILE_NAME));
        if let Some(path) = config.ok().filter(|path| path.is_file()) {
            layers.push(Layer::read(&path)?);
        }
        if Path::new(FILE_NAME).is_file() {
            match Layer::read(Path::new(FILE_NAME)) {
                Ok(layer) if !layer.is_foreign() => layers.push(layer),
                Ok(_) => notices.push(format!("skipped ./{FILE_NAME}: it seems to be another program's")),
                Err(error) => notices.push(format!("skipped ./{FILE_NAME}: {error}")),
            }
        }
        layers.extend(named.map(Layer::read).transpose()?);
        notices.extend(layers.iter().filter_map(|layer| layer.doubt.clone()));
        Ok(layers)
    }

    #[cfg(test)]
    pub fn of_text(name: &str, text: &str) -> Layer {
        Layer { path: name.into(), text: text.to_owned(), doubt: None }
    }

    fn read(path: &Path) -> Result<Layer, SettingsError> {
        match read_file(path, LARGEST_FILE_MIB) {
            Ok(file) => {
                let doubt =
                    file.doubt.as_ref().map(|doubt| format!("{}: {doubt}; save it as UTF-8", path.display()));
                Ok(Layer { path: path.to_owned(), text: file.text().to_owned(), doubt })
            }
            Err(cause) => Err(SettingsError::Unreadable { path: path.to_owned(), cause }),
        }
    }

    /// Whether it has keys, and none of them is one of our sections.
    fn is_foreign(&self) -> bool {
        let (ours, (theirs, _)) = (defaults(), DeTable::parse_recoverable(&self.text));
        let sections = || ours.get_ref().keys().map(|name| name.get_ref()).filter(|name| *name != "version");
        // Two letters would turn a short name into many another word.
        let slip = |name: &str| if name.len() > 2 * SLIP_LETTERS { SLIP_LETTERS } else { 0 };
        let is_ours =
            |key: &str| sections().any(|name| strsim::osa_distance(&key.to_lowercase(), name) <= slip(name));
        let mut keys =
            theirs.get_ref().keys().map(|key| key.get_ref()).filter(|key| *key != "version").peekable();
        keys.peek().is_some() && !keys.any(|key| is_ours(key))
    }
}

/// Where the program keeps work in progress, logs and the Lab's matches.
pub fn state_folder() -> PathBuf {
    let state = etcetera::choose_base_strategy()
        .map(|folders| folders.state_dir().unwrap_or_else(|| folders.data_dir()));
    state.unwrap_or_else(|_| std::env::temp_dir()).join("plyscope")
}

/// Where the program keeps what it can build again: the end-game tables.
pub fn cache_folder() -> PathBuf {
    etcetera::choose_base_strategy()
        .map_or_else(|_| std::env::temp_dir(), |folders| folders.cache_dir())
        .join("plyscope")
}

fn defaults() -> Spanned<DeTable<'static>> {
    DeTable::parse(DEFAULTS).expect("the built-in settings are TOML")
}

impl Default for Settings {
    fn default() -> Self {
        Settings::read(defaults()).expect("the built-in settings are complete")
    }
}

impl Settings {
    fn read(whole: Spanned<DeTable<'static>>) -> Result<Settings, Fault> {
        let (span, known) = (whole.span(), defaults().into_inner());
        if let Some(key) = whole.get_ref().keys().find(|&key| !known.contains_key(key)) {
            let choices: Vec<&str> = known.keys().map(|key| &**key.get_ref()).collect();
            return Err(Fault { span: key.span(), message: unknown_key(key.get_ref(), &choices) });
        }
        let (shared, sections): (Vec<_>, Vec<_>) =
            whole.into_inner().into_iter().partition(|(key, _)| SHARED.contains(&&**key.get_ref()));
        let shared =
            Settings::deserialize(Deserializer::from(Spanned::new(span, DeTable::from_iter(shared))))?;
        Ok(Settings { sections: DeTable::from_iter(sections).into(), ..shared })
    }

    /// The section of a game that has one in the built-in settings.
    pub fn section<T: DeserializeOwned>(&self, game: &str) -> Result<T, Fault> {
        Ok(T::deserialize(ValueDeserializer::from(self.sections[game].clone()))?)
    }
}

/// The defaults with `layers` over them.
///
/// The whole is read and passed to `check` after each layer, so a fault can only lie in the newest.
pub fn load(
    layers: &[Layer],
    check: impl Fn(&Settings) -> Result<(), Fault>,
) -> Result<Settings, SettingsError> {
    let (mut merged, mut settings) = (defaults(), Settings::default());
    for layer in layers {
        let mut apply = || {
            // The games read their sections for as long as the program runs.
            let table = DeTable::parse(layer.text.clone().leak())?.into_inner();
            check_version(&table)?;
            overlay(merged.get_mut(), table);
            settings = Settings::read(merged.clone())?;
            check(&settings)
        };
        apply().map_err(|Fault { span, message }| SettingsError::Invalid {
            path: layer.path.clone(),
            line: line_at(&layer.text, span.start),
            message,
        })?;
    }
    let (mut usual, mut chosen) = (BTreeMap::new(), BTreeMap::new());
    flatten("", defaults().get_ref(), &mut usual);
    flatten("", merged.get_ref(), &mut chosen);
    chosen.retain(|key, value| usual.get(key) != Some(value));
    Ok(Settings { changed: chosen, ..settings })
}

/// Adds a table's values to `flat`, by dotted key.
fn flatten(prefix: &str, table: &DeTable, flat: &mut BTreeMap<String, String>) {
    for (key, value) in table {
        let key = format!("{prefix}{}", key.get_ref());
        let text = match value.get_ref() {
            DeValue::Table(inner) => {
                flatten(&format!("{key}."), inner, flat);
                continue;
            }
            DeValue::String(text) => text.to_string(),
            DeValue::Integer(number) => number.to_string(),
            DeValue::Float(number) => number.to_string(),
            DeValue::Boolean(flag) => flag.to_string(),
            DeValue::Array(items) => {
                let numbers = items.iter().filter_map(|item| Some(item.get_ref().as_integer()?.to_string()));
                format!("[{}]", numbers.collect::<Vec<_>>().join(", "))
            }
            DeValue::Datetime(_) => continue,
        };
        flat.insert(key, text);
    }
}

/// Comes first, because a newer file would otherwise be blamed for its unknown keys.
fn check_version(table: &DeTable) -> Result<(), Fault> {
    let Some(version) = table.get("version") else { return Ok(()) };
    match version.get_ref().as_integer().and_then(|number| number.as_str().parse().ok()) {
        Some(1..=VERSION) => Ok(()),
        _ => Err(Fault {
            span: version.span(),
            message: format!(
                "this plyscope reads settings of version {VERSION}, written version = {VERSION}"
            ),
        }),
    }
}

fn overlay<'a>(below: &mut DeTable<'a>, above: DeTable<'a>) {
    for (key, mut value) in above {
        match (below.get_mut(&key).map(Spanned::get_mut), value.get_mut()) {
            (Some(DeValue::Table(below)), DeValue::Table(above)) => overlay(below, std::mem::take(above)),
            _ => drop(below.insert(key, value)),
        }
    }
}

/// Names the one section that has this key, or else the nearest choice.
fn unknown_key(key: &str, choices: &[&str]) -> String {
    let mut holders =
        defaults().into_inner().into_iter().filter(|(_, value)| value.get_ref().get(key).is_some());
    match (holders.next(), holders.next()) {
        (Some((section, _)), None) => format!("the key \"{key}\" belongs under [{}]", section.get_ref()),
        _ => unknown("key", key, choices),
    }
}

/// Turns serde's list of what it expected into a suggestion, and its type names into words.
fn reword(message: &str) -> String {
    let names: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    match (message.split(" `").next(), names.split_first()) {
        (Some("unknown field"), Some((word, choices))) => unknown_key(word, choices),
        (Some("invalid boolean, expected" | "invalid float, expected"), _) => {
            "text must be in quotes".to_owned()
        }
        (Some("key with no value, expected"), _) => {
            "a line is KEY = VALUE or a [section]; start a title or a remark with #".to_owned()
        }
        (Some("unknown variant"), Some((word, choices))) => unknown("value", word, choices),
        _ => [
            ("expected i64", "expected a whole number"),
            ("expected u32", "expected a whole number, 0 or more"),
            ("expected a nonzero u32", "expected a whole number, 1 or more"),
            ("expected u16", "expected a whole number from 0 to 65535"),
            ("expected i16", "expected a whole number from -32768 to 32767"),
            ("expected f64", "expected a number"),
            ("expected a boolean", "expected true or false"),
            ("expected struct", "expected a table of"),
        ]
        .iter()
        .fold(message.to_owned(), |message, (jargon, words)| message.replace(jargon, words)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layer(text: &str) -> Layer {
        Layer::of_text("mine.toml", text)
    }

    fn error(text: &str) -> String {
        load(&[layer("[analysis]\nhash = 8"), layer(text)], |_| Ok(())).unwrap_err().to_string()
    }

    #[test]
    fn a_layer_changes_only_its_own_keys() {
        let layers = [layer("[analysis]\nhash = 8\ntime = 1"), layer("analysis.time = 2")];
        let settings = load(&layers, |_| Ok(())).unwrap();
        assert_eq!((settings.analysis.hash, settings.analysis.time, settings.workbench.lines), (8, 2, 3));
    }

    #[test]
    fn errors_give_the_line_and_the_nearest_choice() {
        for (text, start) in [
            ("\n[analysis]\npolcy = 'fixed'", "line 3: unknown key \"polcy\"; did you mean \"policy\"?"),
            ("[analysis]\n\n\npolicy = 'fuzy'", "line 4: unknown value \"fuzy\"; did you mean \"fuzzy\"?"),
            ("\n[evoluton]", "line 2: unknown key \"evoluton\"; did you mean \"evolution\"?"),
            ("[openings]\ndepth = 99", "line 2: 99 is outside 1 to 60; the nearest valid value is 60"),
            ("[workbench]\nmouse = 'yes'", "line 2: invalid type: string \"yes\", expected true or false"),
            ("time = 100", "line 1: the key \"time\" belongs under [analysis]"),
            ("[analysis]\npolicy = fuzzy", "line 2: text must be in quotes"),
            ("version = 2\n[future]", "line 1: this plyscope reads settings of version 1"),
        ] {
            assert!(error(text).starts_with(&format!("mine.toml: {start}")), "{}", error(text));
        }
    }

    #[test]
    fn only_another_programs_file_is_foreign() {
        assert!(layer("version = 3\n[database]\nport = 1").is_foreign());
        assert!(!layer("[analisys]\ntime = 1").is_foreign());
        assert!(!layer("# nothing yet").is_foreign());
    }
}
