//! `plyscope engine`

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Run;
use super::input::{Common, Input, Source};
use super::output::notice;
use crate::any::AnyGame;
use crate::engine::PROTOCOLS;
use crate::engine::{Engine, Protocol, Spec, usual_protocol};

#[derive(clap::Args)]
pub struct Arguments {
    /// The protocol to speak on standard input and output [default: ugi; in chess, uci]
    #[arg(long, value_name = "NAME", value_parser = protocols())]
    protocol: Option<&'static dyn Protocol>,
    /// NAME[,key=value…]. Its limits hold besides the referee's [default: full]
    #[arg(long, value_name = "SPEC")]
    engine: Option<String>,
    #[command(flatten)]
    common: Common,
}

fn protocols() -> impl TypedValueParser<Value = &'static dyn Protocol> {
    let named =
        |name: String| PROTOCOLS.iter().copied().find(|protocol| protocol.name() == name).unwrap_or_default();
    PossibleValuesParser::new(PROTOCOLS.iter().map(|protocol| protocol.name())).map(named)
}

/// Some platforms start an engine with no arguments. A copy of the program whose name has a protocol in it, such as
/// `plyscope-GAME-sau.exe`, then is that engine, with the settings in any `.toml` file of the same name.
pub fn implied_by_name(mut arguments: Vec<OsString>, games: &[AnyGame]) -> Vec<OsString> {
    let [program] = &arguments[..] else { return arguments };
    let stem = Path::new(program).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let named = |name: &&str| stem.split(|letter: char| !letter.is_alphanumeric()).any(|word| word == *name);
    let Some(protocol) = PROTOCOLS.iter().map(|protocol| protocol.name()).find(named) else {
        return arguments;
    };
    // On Windows the first argument may lack its folder; on Unix the program's own path leads past a link.
    let paths = [Some(program.into()), std::env::current_exe().ok()].into_iter().flatten();
    let settings = paths.map(|path: PathBuf| path.with_extension("toml")).find(|path| path.is_file());
    arguments.extend(["engine", "--protocol", protocol].map(OsString::from));
    arguments
        .extend(games.iter().map(|game| game.name).find(named).map(|game| format!("--game={game}").into()));
    arguments.extend(settings.into_iter().flat_map(|path| ["--settings".into(), path.into()]));
    arguments
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.common.clone().into()
    }

    fn usual_game(&self, games: &[AnyGame]) -> Option<String> {
        super::first_with(games, |game| self.protocol.is_none_or(|protocol| protocol.carries(game)))
    }

    fn run(&self, mut input: Input) -> Result<ExitCode> {
        let protocol = self.protocol.unwrap_or(usual_protocol(input.settings.game));
        protocol.check(input.settings.game)?;
        // The spec is left unsettled: its policy and time depend on each search's own limits.
        let spec: Spec = input.spec(self.engine.as_deref())?;
        let engine = Engine::new(spec, &input.settings).context("--engine")?;
        let engine = input.with_cached_tables(engine);
        input.print_own_notices();
        engine.idle_switches().iter().for_each(|text| notice(text));
        protocol.serve(engine, &input.settings, &mut io::stdin().lock(), &mut io::stdout())?;
        Ok(ExitCode::SUCCESS)
    }
}
