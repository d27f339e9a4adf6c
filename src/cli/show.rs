//! `plyscope show`

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;

use super::Run;
use super::input::{Input, Source};
use super::output::{print, print_json, result_name, side_name};
use crate::tui::{Drawn, Scene, Theme, diagram};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Draw with ASCII alone
    #[arg(long)]
    ascii: bool,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.source.clone()
    }

    fn run<G: Drawn>(&self, input: Input) -> Result<ExitCode> {
        let history = input.history::<G>()?;
        let (position, ending) = (history.position(), history.ending());
        let moves = history.start().line_text(history.moves());
        let mut legal: Vec<_> = position
            .legal_moves()
            .into_iter()
            .filter(|_| ending.is_none())
            .map(|mv| position.move_text(mv))
            .collect();
        legal.sort();
        if self.json {
            return print_json(&json!({
                "game": G::NAME,
                "position": position.position_text(),
                "to_move": side_name::<G>(position.side_to_move()),
                "moves": moves,
                "legal_moves": legal,
                "result": result_name::<G>(ending.map(|ending| ending.outcome)),
            }));
        }
        let theme = Theme::plain_text(self.ascii || input.settings.workbench.ascii);
        let mut text =
            format!("{}\nposition  {}\n", diagram(&Scene::plain(position, theme)), position.position_text());
        if !moves.is_empty() {
            text += &format!("moves     {}\n", moves.join(" "));
        }
        text += &match ending {
            Some(ending) => format!("result    {}\n", ending.describe::<G>()),
            None => format!(
                "to move   {}, {}\nlegal     {}\n",
                position.side_to_move().name::<G>(),
                position.summary(),
                legal.join(" ")
            ),
        };
        print(&text)
    }
}
