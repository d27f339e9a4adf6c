//! The flags that all commands share, and the position that they describe.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;

use super::opened::Opened;
use super::output::notice;
use crate::any::{AnyGame, encoding_hint, game_named, identify};
use crate::any::{GameSettings, Position};
use crate::engine::{Engine, Spec, check_settings};
use crate::game::Game;
use crate::game::History;
use crate::record::{LARGEST_FILE_MIB, ReadError, Record, game_tag};
use crate::settings::{self, Layer};
use crate::text::{Decoded, Encoding, counted, decode, quoted, read_stream, unknown};
use crate::trace::{self, TraceFile};
use crate::tui;
use crate::workbench::{Document, FileProblem, Reach};
use std::sync::Arc;

const BATCH: usize = 256;

#[derive(Args, Clone, Default)]
pub struct Source {
    /// A file of games or positions, in any supported format; - is standard input
    file: Option<PathBuf>,
    /// The file's format, where its content leaves doubt: pgn, epd, ruc, contest, sgf, nctu or tbsmap
    #[arg(long, value_name = "FORMAT", requires = "file")]
    from: Option<String>,
    #[command(flatten)]
    encoding: InputEncoding,
    /// Which of the file's games or positions, counted from 1
    #[arg(long, value_name = "N", requires = "file")]
    index: Option<NonZeroUsize>,
    /// A position in the game's notation, instead of a file
    #[arg(long, value_name = "TEXT", conflicts_with = "file")]
    position: Option<String>,
    /// Moves to play from there, with spaces between them
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// Use the position after N moves of the file [default: its end; in the workbench, its start]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    #[command(flatten)]
    common: Common,
}

#[derive(Args, Clone, Copy, Default)]
pub struct InputEncoding {
    /// The encoding of the file that is read, such as gbk or shift_jis [default: the one that it shows]
    #[arg(long, value_name = "NAME")]
    pub input_encoding: Option<Encoding>,
}

/// The flags of a command that needs no position.
#[derive(Args, Clone, Default)]
pub struct Common {
    // Its help is made from the list of games.
    #[arg(long, value_name = "NAME")]
    pub game: Option<String>,
    /// A settings file to lay over the others
    #[arg(long, value_name = "FILE")]
    pub settings: Option<PathBuf>,
    /// The seed of all chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

impl From<Common> for Source {
    fn from(common: Common) -> Source {
        Source { common, ..Source::default() }
    }
}

impl Source {
    /// The flags again, but for the seed.
    pub fn flags(&self) -> Vec<String> {
        let path = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
        let given = [
            ("--game", self.common.game.clone()),
            ("--settings", path(&self.common.settings)),
            ("--from", self.from.clone()),
            ("--index", self.index.map(|index| index.to_string())),
            ("--ply", self.ply.map(|ply| ply.to_string())),
            ("--position", self.position.clone()),
            ("--moves", self.moves.clone()),
        ];
        given
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.to_owned(), value?]))
            .flatten()
            .chain(path(&self.file))
            .collect()
    }

    pub fn is_twofold(&self) -> bool {
        self.file.is_some() && self.position.is_some()
    }

    /// The flags of a command that takes no file of games.
    pub fn of(common: Common, position: Option<String>, moves: Option<String>) -> Source {
        Source { common, position, moves, ..Source::default() }
    }

    pub fn in_encoding(self, encoding: InputEncoding) -> Source {
        Source { encoding, ..self }
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub fn without_file(self) -> Source {
        Source { file: None, ..self }
    }
}

/// The flags, with the files that they name read in.
pub struct Input {
    source: Source,
    /// The file's name and text.
    file: Option<(String, Decoded)>,
    /// The file, if it is a search trace and so has not been read in.
    pub trace: Option<TraceFile>,
    pub settings: GameSettings,
    /// What the user should hear of, once there is somewhere to say it.
    pub notices: Vec<String>,
}

/// How a command treats a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    /// At the end of the game, which must be legal throughout.
    Strict,
    /// The same, for a command that goes on to the other games.
    Whole,
    /// At the start, with whatever part of it is legal.
    Lenient,
}

/// Some of a document's games. Each is read when it is asked for.
pub struct Records<'a> {
    document: &'a Document,
    indices: Range<usize>,
}

impl Records<'_> {
    pub fn len(&self) -> usize {
        self.indices.len()
    }

    pub fn get(&self, place: usize) -> Record<Position> {
        self.document.entry(self.indices.start + place).expect("a listed game can be read again").record
    }

    pub fn iter(&self) -> impl Iterator<Item = Record<Position>> {
        (0..self.len()).map(|place| self.get(place))
    }

    /// A few hundred at a time, for threads to share.
    pub fn batches(&self) -> impl Iterator<Item = Vec<Record<Position>>> {
        let mut records = self.iter();
        std::iter::from_fn(move || {
            Some(records.by_ref().take(BATCH).collect()).filter(|batch: &Vec<_>| !batch.is_empty())
        })
    }
}

/// Whether the locale is one whose terminals show nothing but ASCII.
fn is_ascii_locale() -> bool {
    let mut names = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().filter_map(std::env::var_os);
    names.find(|name| !name.is_empty()).is_some_and(|name| name == "C" || name == "POSIX")
}

/// The game named, or else the one that a text is plainly of, or else the first.
fn choose_game(games: &[AnyGame], named: Option<String>, text: Option<&str>) -> Result<AnyGame> {
    if let Some(name) = named {
        return game_named(games, &name).map_err(anyhow::Error::msg);
    }
    let Some(text) = text else { return Ok(games[0]) };
    let reads_it = |game: &&AnyGame| game.files.choose(text, None).is_ok_and(|(format, _)| format == "sgf");
    match identify(games, text) {
        None if games[0].files.is_sgf(text) => {
            let name = games.iter().find(reads_it).map_or("NAME", |game| game.name);
            bail!("this SGF file does not say which game it holds; add --game {name} if it is that")
        }
        claimant => Ok(claimant.unwrap_or(games[0])),
    }
}

impl Input {
    pub fn gather(source: &Source, games: &[AnyGame], usual_game: Option<String>) -> Result<Input> {
        let mut notices = Vec::new();
        let layers = Layer::discover(source.common.settings.as_deref(), &mut notices)?;
        let mut settings = settings::load(&layers, |shared| {
            games.iter().try_for_each(|&game| {
                let own = GameSettings::new(game, games.into(), Arc::new(shared.clone()))?;
                check_settings(&own).and(tui::check_settings(&own))
            })
        })?;
        settings.seed = source.common.seed;
        settings.input_encoding = source.encoding.input_encoding.or(settings.input_encoding);
        settings.workbench.ascii |= is_ascii_locale();
        let (file, trace) = match source.file.as_deref().map(Opened::of).transpose()? {
            Some(Opened::Trace(trace)) => (None, Some(trace)),
            Some(Opened::Other(name, stream)) => {
                let text = read_stream(stream, LARGEST_FILE_MIB).and_then(|bytes| {
                    decode(bytes, settings.input_encoding, &|start| encoding_hint(games, start))
                });
                (Some((name.clone(), text.with_context(|| format!("cannot read {name}"))?)), None)
            }
            None => (None, None),
        };
        let text = file.as_ref().map(|(_, file)| file.text());
        let traced = trace.as_ref().map(|trace| trace.game(games)).transpose()?.flatten();
        let named = source.common.game.clone().or_else(|| game_tag(text?));
        let named = named.or(traced.map(|game| game.name.to_owned())).or(usual_game);
        let game = choose_game(games, named, text.or(source.position.as_deref()))?;
        let settings = GameSettings::new(game, games.into(), Arc::new(settings))?;
        Ok(Input { source: source.clone(), file, trace, settings, notices })
    }

    /// For a command that needs something that only some games have.
    pub fn part<T>(&self, what: &str, find: impl Fn(AnyGame) -> Option<T>) -> Result<T> {
        self.print_own_notices();
        let others: Vec<_> =
            self.settings.games.iter().filter(|&&game| find(game).is_some()).map(|game| game.name).collect();
        let game = self.settings.game;
        find(game).with_context(|| {
            format!("{} has no {what}; use --game {}", quoted(game.name), others.join(" or "))
        })
    }

    /// An engine with the cache's end-game tables. If those are refused it does without, and says so.
    pub fn with_cached_tables(&mut self, engine: Engine) -> Engine {
        engine.with_cached_tables().unwrap_or_else(|refusal| {
            self.notices.push(format!("{refusal}. Going on without them"));
            engine
        })
    }

    pub fn settings_file(&self) -> Option<PathBuf> {
        self.source.common.settings.clone()
    }

    /// Whether the flags ask for anything but the start of a game.
    pub fn names_position(&self) -> bool {
        self.source.file.is_some() || self.source.position.is_some() || self.source.moves.is_some()
    }

    /// Whether the flags single out one position of the file.
    pub fn narrows_file(&self) -> bool {
        self.source.ply.is_some() || self.source.moves.is_some()
    }

    pub fn names_entry(&self) -> bool {
        self.source.index.is_some()
    }

    /// The spec that a flag gives, or else the one in the settings.
    pub fn spec(&self, flag: Option<&str>) -> Result<Spec> {
        Spec::parse(flag.unwrap_or(self.settings.analysis.engine.get_ref()), &self.settings)
            .context("--engine")
    }

    /// That spec's engine, which must be built in.
    pub fn engine(&self, flag: Option<&str>) -> Result<Engine> {
        Ok(Engine::new(self.spec(flag)?.settled(&self.settings), &self.settings)?)
    }

    /// That spec's engine, which may be another program.
    pub fn any_engine(&self, flag: Option<&str>) -> Result<Engine> {
        Ok(Engine::any(self.spec(flag)?.settled(&self.settings), &self.settings)?)
    }

    /// An engine that was not asked for by name gives way to the one that a tree needs.
    pub fn suited(&self, engine: Engine, is_named: bool, position: &Position) -> Result<Engine> {
        match engine.spec().kind.check(position) {
            Ok(()) => Ok(engine),
            Err(misfit) if is_named => Err(misfit).context("--engine"),
            Err(misfit) => {
                Ok(Engine::new(engine.spec().recast(misfit.instead).settled(&self.settings), &self.settings)?)
            }
        }
    }

    /// A trace as a search to follow. One that names no root is of the position that the flags name, if they do.
    pub fn traced(&self, file: TraceFile) -> Result<trace::Source> {
        let is_named = self.source.position.is_some()
            || self.source.moves.is_some()
            || self.source.common.game.is_some();
        let here =
            is_named.then(|| self.document(Opening::Lenient)).transpose()?.map(|document| document.history());
        let header = file.header(&self.settings, here.as_ref())?;
        self.print_own_notices();
        if header.is_root_assumed
            && header.history.is_some()
            && self.source.moves.is_none()
            && self.source.position.is_none()
        {
            notice(&format!(
                "{} names no position, so its root is taken to be the start of a game. If its rules or notation are not ours, give its game another name",
                file.name
            ));
        }
        Ok(trace::Source::file(file, header, &self.settings))
    }

    /// The position for a command that prints its result.
    pub fn history(&self) -> Result<History<Position>> {
        Ok(self.history_in(&self.document(Opening::Strict)?))
    }

    /// The same, of a document that has been read already.
    pub fn history_in(&self, document: &Document) -> History<Position> {
        self.print_notices(document);
        if document.len() > 1 && !self.names_entry() {
            let at_least = if document.is_partly_listed() { "at least " } else { "" };
            notice(&format!(
                "{}: using the first of {at_least}{} items; --index chooses another",
                document.name(),
                document.len()
            ));
        }
        document.history()
    }

    /// For a command that takes a whole file: all of it, or the one item that the flags single out.
    pub fn records<'a>(&self, document: &'a Document) -> Result<Records<'a>> {
        let is_narrowed = self.names_entry() || self.narrows_file();
        if let Some(fault) = document.catalogue().filter(|_| !is_narrowed).and_then(|all| all.first_fault()) {
            return Err(self.refusal(fault));
        }
        self.print_notices(document);
        Ok(Records {
            document,
            indices: if is_narrowed { document.index()..document.index() + 1 } else { 0..document.len() },
        })
    }

    fn refusal(&self, fault: &ReadError) -> anyhow::Error {
        let (name, doubt) =
            self.file.as_ref().map(|(name, file)| (name.clone(), file.notice())).unwrap_or_default();
        FileProblem::Invalid { name, cause: fault.clone().into(), doubt }.into()
    }

    pub fn print_own_notices(&self) {
        self.notices.iter().for_each(|text| notice(text));
    }

    pub fn print_notices(&self, document: &Document) {
        self.print_own_notices();
        let Some(catalogue) = document.catalogue() else { return };
        let skipped = catalogue
            .skipped
            .as_ref()
            .map(|skipped| format!("a later item cannot be read: {}", skipped.first));
        for text in catalogue.source.notice().iter().chain(&catalogue.notices).chain(&skipped) {
            notice(&format!("{}: {text}", document.name()));
        }
    }

    /// The file or position, at the place that `--index`, `--ply` and `--moves` lead to.
    pub fn document(&self, opening: Opening) -> Result<Document> {
        if let Some(trace) = self.trace.as_ref().filter(|_| opening != Opening::Lenient) {
            bail!(
                "{0} is a search trace; `plyscope {0}` steps through it, and `plyscope check {0}` checks it",
                trace.name
            );
        }
        let rules = self.settings.rules().clone();
        let mut document = match (&self.file, &self.source.position) {
            (Some((name, text)), _) => self.open_file(name, text, opening)?,
            (None, Some(text)) => Document::starting_at(
                "position",
                rules.parse_position(text).map_err(anyhow::Error::from_boxed).context("--position")?,
            ),
            (None, None) => Document::starting_at("new game", self.settings.new_game()),
        };
        // Without a file, --ply counts along --moves.
        if self.file.is_none() {
            self.play_moves(&mut document)?;
            document.forget_changes();
        }
        let line = document.line();
        let at_start = opening == Opening::Lenient && self.file.is_some() && self.source.moves.is_none();
        let ply = self.source.ply.unwrap_or(if at_start { 0 } else { line.len() - 1 });
        let node = line.get(ply).ok_or_else(|| {
            anyhow!("--ply {ply} is past the end: the game has {}", counted(line.len() - 1, "ply"))
        })?;
        document.go_to(*node);
        if self.file.is_some() {
            self.play_moves(&mut document)?;
        }
        Ok(document)
    }

    fn open_file(&self, name: &str, text: &Decoded, opening: Opening) -> Result<Document> {
        let formats = self.settings.game.files.formats();
        let format = self.source.from.as_deref();
        if let Some(format) = format.filter(|format| !formats.contains(&format.to_lowercase().as_str())) {
            bail!("--from: {}", unknown("format", format, &formats));
        }
        let index = self.source.index.map_or(1, NonZeroUsize::get);
        let is_whole = opening == Opening::Whole && !self.names_entry() && !self.narrows_file();
        let reach = if is_whole { Reach::Whole } else { Reach::Entry(index - 1) };
        let mut document = Document::parse(name, text.clone(), format, self.settings.rules(), reach)?;
        if let Some(path) = self.source.file.as_deref().filter(|path| path.is_file()) {
            document = document.read_from(path);
        }
        let exists = document.select(index - 1);
        // An item that was left out shifts those after it, so none of them can be trusted to be the one meant.
        let skipped =
            document.catalogue().and_then(|all| all.skipped.as_ref()).filter(|skipped| skipped.after < index);
        match skipped.map(|skipped| &skipped.first).or(document.fault().filter(|_| exists)) {
            Some(fault) if opening != Opening::Lenient => Err(self.refusal(fault)),
            _ if !exists => {
                bail!("--index {index} is past the end: {name} has {}", counted(document.len(), "item"))
            }
            _ => Ok(document),
        }
    }

    fn play_moves(&self, document: &mut Document) -> Result<()> {
        let mut position = document.history().position().clone();
        for (number, word) in (1..).zip(self.source.moves.iter().flat_map(|moves| moves.split_whitespace())) {
            let mv = position
                .parse_move(word)
                .map_err(anyhow::Error::from_boxed)
                .with_context(|| format!("--moves: move {number}, {}, is illegal", quoted(word)))?;
            document.play(&[mv]).context("--moves")?;
            position = position.play(mv);
        }
        Ok(())
    }
}
