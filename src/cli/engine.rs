//! `plyscope engine`

use std::io;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Run;
use super::input::{Common, Input, Source};
use crate::engine::{Engine, Protocol, Spec};
use crate::game::Game;
use crate::game::connect6::Connect6;
use crate::game::nogo::NoGo;
use crate::tui::Drawn;

#[derive(clap::Args)]
pub struct Arguments {
    /// The protocol to speak on standard input and output
    #[arg(long, value_name = "NAME", default_value = "ugi", value_parser = protocols())]
    protocol: Protocol,
    /// NAME[,key=value…]. Its limits hold besides the referee's [default: full]
    #[arg(long, value_name = "SPEC")]
    engine: Option<String>,
    #[command(flatten)]
    common: Common,
}

fn protocols() -> impl TypedValueParser<Value = Protocol> {
    let named = |name: String| {
        Protocol::ALL.iter().copied().find(|protocol| protocol.name() == name).unwrap_or_default()
    };
    PossibleValuesParser::new(Protocol::ALL.iter().map(|protocol| protocol.name())).map(named)
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.common.clone().into()
    }

    fn usual_game(&self) -> Option<String> {
        match self.protocol {
            Protocol::Gtp => Some(NoGo::NAME.to_owned()),
            Protocol::Cloudict => Some(Connect6::NAME.to_owned()),
            Protocol::Ugi | Protocol::Sau => None,
        }
    }

    fn run<G: Drawn>(&self, mut input: Input) -> Result<ExitCode> {
        self.protocol.check::<G>()?;
        // The spec is left unsettled: its policy and time depend on each search's own limits.
        let spec: Spec = input.spec::<G>(self.engine.as_deref())?;
        let engine = Engine::<G>::new(spec, &input.settings).context("--engine")?;
        let engine = input.with_cached_tables(engine);
        input.print_own_notices();
        self.protocol.serve(engine, &input.settings, io::stdin().lock(), io::stdout())?;
        Ok(ExitCode::SUCCESS)
    }
}
