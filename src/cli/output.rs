//! Results go to standard output; notices and errors to standard error.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Result;
use serde_json::Value;

use crate::any::AnyGame;
use crate::game::{Outcome, Side};
use crate::text::{is_printable, printable};

/// Prints text for people.
pub fn print(text: &str) -> Result<ExitCode> {
    print_raw(printable(text))
}

/// Prints the text of a file. Only a terminal needs guarding from what is in it.
pub fn print_file(text: &str) -> Result<ExitCode> {
    if io::stdout().is_terminal() { print(text) } else { print_raw(text) }
}

pub fn print_json(value: &Value) -> Result<ExitCode> {
    // JSON lets DEL and the C1 controls stand as they are, and a terminal would act on them.
    let escaped = |letter: char| match is_printable(letter) {
        true => letter.to_string(),
        false => format!("\\u{:04x}", u32::from(letter)),
    };
    print_raw(value.to_string().chars().map(escaped).collect::<String>() + "\n")
}

pub fn print_raw(bytes: impl AsRef<[u8]>) -> Result<ExitCode> {
    let mut out = io::stdout().lock();
    out.write_all(bytes.as_ref())?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

pub fn notice(text: &str) {
    // There is nowhere left to report a failure to report.
    let _ = writeln!(io::stderr(), "plyscope: {}", printable(text));
}

/// A reader that closes the pipe has all it wants, which is no failure.
pub fn fail(error: &anyhow::Error) -> ExitCode {
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    notice(&format!("{error:#}"));
    ExitCode::FAILURE
}

/// A side as JSON spells it.
pub fn side_name(game: AnyGame, side: Side) -> String {
    game.side(side).to_lowercase()
}

pub fn result_name(game: AnyGame, outcome: Option<Outcome>) -> String {
    match outcome {
        Some(Outcome::Win(side)) => side_name(game, side),
        Some(Outcome::Draw) => "draw".to_owned(),
        None => "none".to_owned(),
    }
}
