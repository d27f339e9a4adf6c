//! `plyscope show`

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;

use super::Run;
use super::input::{Input, Source};
use super::output::{print, print_json, result_name, side_name};
use crate::board::Scene;
use crate::board::theme::Theme;
use crate::game::Game;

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

    fn run(&self, input: Input) -> Result<ExitCode> {
        let (history, game) = (input.history()?, input.settings.game);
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
                "game": game.name,
                "position": position.position_text(),
                "to_move": side_name(game, position.side_to_move()),
                "moves": moves,
                "legal_moves": legal,
                "result": result_name(game, ending.map(|ending| ending.outcome)),
            }));
        }
        let theme = Theme::plain_text(self.ascii || input.settings.workbench.ascii);
        let mut text =
            format!("{}\nposition  {}\n", Scene::plain(position, theme).diagram(), position.position_text());
        if !moves.is_empty() {
            text += &format!("moves     {}\n", moves.join(" "));
        }
        text += &match ending {
            Some(ending) => format!("result    {}\n", game.ending_text(ending)),
            None => format!(
                "to move   {}, {}\nlegal     {}\n",
                position.mover_name(),
                position.summary(),
                legal.join(" ")
            ),
        };
        print(&text)
    }
}
