//! `plyscope check`

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::Resettable;
use clap::value_parser;

use super::input::{Input, Source};
use super::output::notice;
use super::{Run, verdict};
use crate::check::{audit, question};
use crate::engine::{Engine, Kind, Spec, Traffic, usual_protocol};
use crate::settings::state_folder;
use crate::trace::Flow;
use crate::workbench::ENGINE_LOG;

const MOST_SECONDS: i64 = 86_400;

#[derive(clap::Args)]
#[command(mut_arg("position", |position| position.conflicts_with(Resettable::Reset).help("The root of a trace that names none, or a position to ask the engine about")))]
#[command(mut_arg("file", |file| file.value_name("TRACE").required_unless_present("engine").help("A trace, plain or compressed; - is standard input")))]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Question this engine instead, such as external,cmd=./my-engine
    #[arg(long, value_name = "SPEC")]
    engine: Option<String>,
    /// The most time that the questions may take, from 10
    #[arg(long, value_name = "SECONDS", default_value_t = 60, requires = "engine", value_parser = value_parser!(u32).range(10..=MOST_SECONDS))]
    seconds: u32,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

/// A spec's engine as another program. A built-in one is this program again, speaking the game's usual protocol.
pub fn program(input: &Input, spec: &str) -> Result<(Engine, Traffic)> {
    let mut spec = input.spec(Some(spec))?;
    if !spec.is_external() {
        Engine::new(spec.clone(), &input.settings).context("--engine")?;
        let own = std::env::current_exe()?.display().to_string();
        let flags = [format!("--game={}", input.settings.game.name), format!("--engine={spec}")];
        let settings = input.settings_file().map(|path| format!("--settings={}", path.display()));
        spec = Spec::new(Kind::External);
        spec.program.protocol = usual_protocol(input.settings.game);
        spec.program.command = [own, "engine".to_owned()].into_iter().chain(flags).chain(settings).collect();
    }
    Ok((Engine::any(spec, &input.settings)?, Traffic::rolling(state_folder().join(ENGINE_LOG))))
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.source.clone()
    }

    fn run(&self, input: Input) -> Result<ExitCode> {
        if let Some(spec) = &self.engine {
            ensure!(input.trace.is_none(), "give a trace or --engine, but not both");
            ensure!(!self.source.is_twofold(), "give a file or --position, but not both");
            let ((engine, log), time) = (program(&input, spec)?, Duration::from_secs(self.seconds.into()));
            let found = question(&engine, &input.settings, &input.history()?, time, log.clone())?;
            if !found.groups.is_empty() && !self.json {
                notice(&format!("all that was said is in {}", log.path().display()));
            }
            return verdict::print(&found, self.json);
        }
        let Some(file) = input.trace.clone() else {
            bail!(
                "that file is no trace, which has one JSON object a line; `plyscope emitter` helps to write one"
            );
        };
        let source = input.traced(file)?;
        let (file, header) = source.traced().context("a trace is read from its file")?;
        match audit(file, header, &mut |_| Flow::Continue(())) {
            (found, None) => verdict::print(&found, self.json),
            (found, Some(damage)) => {
                // An engine that has crashed leaves such a file, and what it did until then may tell why.
                if found.has_errors() && !self.json {
                    verdict::print(&found, false)?;
                }
                Err(damage.into())
            }
        }
    }
}
