//! `plyscope explore`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use super::Run;
use super::input::{Common, Input, InputEncoding, Source};
use super::output::{print, print_json, result_name};
use crate::any::{AnyGame, Position};
use crate::book::{Book, BookMove};
use crate::study::{Sighting, Survey, Tally};
use crate::text::{counted, figures, one_line};
use crate::workbench::{Candidate, Collection};

#[derive(clap::Args)]
pub struct Arguments {
    /// Files of games, and folders of them
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    encoding: InputEncoding,
    /// A position in the game's notation [default: the start]
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,
    /// Moves to play from there, with spaces between them
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// Keep positions apart that mirror each other
    #[arg(long)]
    no_symmetry: bool,
    /// How many of the games that reached the position to list
    #[arg(long, value_name = "N", default_value_t = 10)]
    list: usize,
    #[command(flatten)]
    common: Common,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

struct Explored<'a> {
    position: &'a Position,
    collection: Collection,
    survey: Survey,
    book: Vec<BookMove>,
    listed: usize,
}

impl Run for Arguments {
    fn source(&self) -> Source {
        Source::of(self.common.clone(), self.position.clone(), self.moves.clone()).in_encoding(self.encoding)
    }

    fn usual_game(&self, games: &[AnyGame]) -> Option<String> {
        let game =
            Candidate::game_of(&Candidate::all_of(&self.files).ok()?, games, self.encoding.input_encoding)?;
        Some(game.name.to_owned())
    }

    fn run(&self, input: Input) -> Result<ExitCode> {
        let (history, mut collection) = (input.history()?, Collection::new(!self.no_symmetry));
        if !self.files.is_empty() {
            collection = collection.read(&Candidate::all_of(&self.files)?, &input.settings, &|| true)?;
        }
        let position = history.position();
        let moves = if self.no_symmetry { Book::moves } else { Book::distinct_moves };
        let book = Book::shipped(input.settings.game).map_or(Vec::new(), |book| moves(&book, position));
        let explored = Explored {
            position,
            survey: collection.index.survey(position),
            collection,
            book,
            listed: self.list,
        };
        if self.json { print_json(&explored.to_json()) } else { print(&explored.to_text()) }
    }
}

impl Explored<'_> {
    fn sightings(&self) -> impl Iterator<Item = Sighting> {
        self.survey.sightings.iter().copied().take(self.listed)
    }

    fn to_text(&self) -> String {
        let Explored { position, collection, survey, book, .. } = self;
        let mut rows = vec![["move", "games", "wins", "draws", "losses", "book"].map(str::to_owned).to_vec()];
        rows.extend(survey.beside(book).into_iter().map(
            |(mv, Tally { games, wins, draws, losses }, score)| {
                let score = score.map(|score| position.game().score_text(score)).unwrap_or_default();
                let counts = [games, wins, draws, losses].map(|count| count.to_string());
                [&[position.move_text(mv)][..], &counts, &[score]].concat()
            },
        ));
        let game = |Sighting { game, ply }| {
            let ((member, place), record) = (collection.origin(game), collection.record(game)?);
            let (result, label) = (record.result_text(), one_line(&record.label()));
            Some(format!("{result:7} {label}  ({} --index {} --ply {ply})\n", member.name, place + 1))
        };
        format!(
            "{}\n{} this position; results and scores are for {}\n\n{}\n{}",
            collection.description(),
            counted(survey.sightings.len(), "game") + " reached",
            position.mover_name(),
            figures::table(&rows),
            self.sightings().filter_map(game).collect::<String>()
        )
    }

    fn to_json(&self) -> Value {
        let Explored { position, collection, survey, book, .. } = self;
        let played = |&(mv, Tally { games, wins, draws, losses }): &(_, Tally)| json!({ "move": position.move_text(mv), "games": games, "wins": wins, "draws": draws, "losses": losses });
        let valued =
            |found: &BookMove| json!({ "move": position.move_text(found.mv), "score": found.score.points() });
        let game = |Sighting { game, ply }| {
            let ((member, place), record) = (collection.origin(game), collection.record(game)?);
            let result = result_name(record.game(), record.outcome());
            Some(
                json!({ "file": member.name, "index": place + 1, "ply": ply, "title": record.title(), "result": result }),
            )
        };
        json!({
            "indexed": collection.index.len(),
            "reached": survey.sightings.len(),
            "moves": survey.moves.iter().map(played).collect::<Vec<_>>(),
            "book": book.iter().map(valued).collect::<Vec<_>>(),
            "games": self.sightings().filter_map(game).collect::<Vec<_>>(),
        })
    }
}
