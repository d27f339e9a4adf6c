//! `plyscope [FILE]`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail};

use super::Run;
use super::input::{Input, Opening, Source};
use super::output::{notice, print};
use crate::any::AnyGame;
use crate::any::GameSettings;
use crate::board::theme::Theme;
use crate::book::Book;
use crate::engine::{BookChoice, Engine};
use crate::settings::state_folder;
use crate::study::Critic;
use crate::trace::TraceFile;
use crate::tui::{self, Keymap};
use crate::workbench::{Document, ENGINE_LOG, Resumed, Surroundings, Workbench, stored_work};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Further files or folders. They all open in the explorer, and so does a FILE that is a folder
    #[arg(value_name = "MORE")]
    more: Vec<PathBuf>,
    /// NAME[,key=value…], such as alphabeta,depth=5,table=on [default: full]
    #[arg(long, value_name = "SPEC")]
    engine: Option<String>,
    /// Take up the latest work again, as it was at a quit, a crash or a dropped link
    #[arg(long, conflicts_with_all = ["file", "position", "moves", "ply"])]
    resume: bool,
    /// Draw with ASCII alone
    #[arg(long)]
    ascii: bool,
    /// Leave the mouse to the terminal
    #[arg(long)]
    no_mouse: bool,
}

impl Arguments {
    /// The file, if it is a book or a proof.
    fn book(&self) -> Option<&Path> {
        self.source.file().filter(|path| Book::is_at(path))
    }

    /// The files and folders for the explorer, unless there is only one file.
    fn collection(&self) -> Vec<PathBuf> {
        let first = self.source.file().filter(|first| first.is_dir() || !self.more.is_empty());
        first.map(Path::to_owned).into_iter().chain(self.more.iter().cloned()).collect()
    }
}

impl Run for Arguments {
    fn source(&self) -> Source {
        let source = self.source.clone();
        if source.file().is_some_and(Path::is_dir) || self.book().is_some() {
            source.without_file()
        } else {
            source
        }
    }

    fn usual_game(&self, games: &[AnyGame]) -> Option<String> {
        if let Some(path) = self.book() {
            return Some(Book::read(path, games).ok()?.root().game().name.to_owned());
        }
        let latest = self.resume.then(|| stored_work(&state_folder()).into_iter().next())??;
        Some(latest.heading.ok()?.game)
    }

    fn run(&self, mut input: Input) -> Result<ExitCode> {
        let mut spec = input.spec(self.engine.as_deref())?;
        spec.book = self.book().map(|path| BookChoice::At(path.to_owned())).or(spec.book);
        let engine = Engine::any(spec.settled(&input.settings), &input.settings)?;
        let engine = input.with_cached_tables(engine);
        input.notices.extend(engine.idle_switches());
        let document = match self.book().and_then(|_| engine.book_to_show()) {
            Some(book) => Document::starting_at("book", book.root().clone()),
            _ => input.document(Opening::Lenient)?,
        };
        let engine = input.suited(engine, self.engine.is_some(), document.history().position())?;
        let critic = Critic::new(None, &input.settings, &state_folder().join(ENGINE_LOG))
            .context("review.engine in the settings")?;
        let resumed = self.resume.then(|| latest_work(&input.settings)).transpose()?;
        let (keymap, mut theme) =
            (Keymap::new(&input.settings)?, Theme::new(&input.settings)?.in_environment());
        theme.ascii |= self.ascii;
        if !io::stdout().is_terminal() || std::env::var_os("TERM").is_some_and(|name| name == "dumb") {
            bail!(
                "the workbench needs a terminal; `plyscope analyze` prints the same analysis as text or JSON"
            );
        }
        let mouse = input.settings.workbench.mouse && !self.no_mouse;
        let (settings_file, is_plain) = (input.settings_file(), !input.names_position());
        let Input { settings, notices, trace, .. } = input;
        let trace =
            trace.map(TraceFile::replayable).transpose().context("cannot keep a copy of the trace")?;
        let open = |wake| {
            let around = Surroundings { settings, settings_file, state_folder: state_folder(), wake };
            let mut bench = Workbench::new(around, document, engine, critic);
            bench.announce_document();
            notices.into_iter().for_each(|text| bench.say(text));
            if is_plain || trace.is_some() {
                bench.start_blank();
            }
            if is_plain && !self.resume && self.collection().is_empty() && self.book().is_none() {
                bench.mention_earlier_work();
            }
            let opened = match trace {
                _ if let Some(resumed) = resumed => bench.resume(resumed, self.engine.is_none()),
                Some(file) => bench.open_trace(file),
                None if !self.collection().is_empty() => bench.explore(self.collection()),
                None if self.book().is_some() => bench.explore(Vec::new()),
                // A tree that is written out is there to be stepped through.
                None if bench.history().position().extent().is_some() => bench.show_steps(),
                None => Ok(()),
            };
            opened.unwrap_or_else(|refusal| bench.complain(refusal));
            bench
        };
        let (mut bench, status) = tui::run(open, theme, keymap, mouse);
        bench.finish_saving().unwrap_or_else(|refusal| notice(&refusal.to_string()));
        match (bench.keep_now(), bench.document().is_changed()) {
            (Ok(_), true) => notice("your changes are kept; `plyscope --resume` takes them up"),
            (Err(problem), true) => {
                notice(&format!("{problem}; here are your unsaved games"));
                print(&bench.document().unsaved_pgn())?;
            }
            (_, false) => {}
        }
        Ok(status.context("the terminal failed")?.into())
    }
}

fn latest_work(settings: &GameSettings) -> Result<Resumed> {
    let latest = stored_work(&state_folder()).into_iter().find(|stored| stored.is_of(settings.game.name));
    let latest =
        latest.with_context(|| format!("there is no work to resume in {}", state_folder().display()))?;
    Resumed::load(&latest.folder, settings)
        .map_err(|cause| anyhow!("{cause}. In the workbench, :resume lists the other work"))
}
