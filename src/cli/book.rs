//! `plyscope book`

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use serde_json::{Value, json};

use super::Run;
use super::input::{Common, Input, Source};
use super::output::{notice, print, print_file, print_json};
use super::progress::Progress;
use super::work::{Concurrency, check_destination};
use crate::any::{AnyGame, Position};
use crate::book::{Book, BookMove, MOST_POSITIONS};
use crate::game::History;
use crate::lab::{Growth, Shard};
use crate::record::{ROOT, Record};
use crate::text::{counted, figures};

const USUAL_ENGINE: &str = "full,nodes=100000,hash=4";

#[derive(clap::Args)]
pub struct Arguments {
    /// The book to show or to grow [default: the built-in one]
    file: Option<PathBuf>,
    /// Grow it until it has so many positions. It is made if it is not there
    #[arg(long, value_name = "N", requires = "file", value_parser = value_parser!(u32).range(1..=MOST_POSITIONS as i64))]
    positions: Option<u32>,
    /// The search of each position [default: the book's own, or full,nodes=100000,hash=4]
    #[arg(long, value_name = "SPEC", requires = "positions")]
    engine: Option<String>,
    /// The points that a ply counts for. The fewer, the deeper and narrower the book
    #[arg(long, value_name = "POINTS", default_value_t = 4, requires = "positions", value_parser = value_parser!(u32).range(1..=1000))]
    ply_cost: u32,
    /// Grow only share K of N of the lines; --join brings the shares together
    #[arg(long, value_name = "K/N", requires = "positions")]
    shard: Option<Shard>,
    /// First take in the positions of another book; repeat it for several
    #[arg(long, value_name = "FILE", requires = "positions")]
    join: Vec<PathBuf>,
    /// The position to show, and the root of a new book
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,
    /// Moves to play from there, with spaces between them
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    #[command(flatten)]
    concurrency: Concurrency,
    #[command(flatten)]
    common: Common,
    /// Print each move's main line as a game, for `match --book`
    #[arg(long, conflicts_with = "json")]
    pgn: bool,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

impl Run for Arguments {
    fn source(&self) -> Source {
        Source::of(self.common.clone(), self.position.clone(), self.moves.clone())
    }

    fn usual_game(&self, games: &[AnyGame]) -> Option<String> {
        let mut books = self.file.iter().chain(&self.join).filter_map(|path| Book::read(path, games).ok());
        Some(books.next()?.root().game().name.to_owned())
    }

    fn run(&self, input: Input) -> Result<ExitCode> {
        let game = input.history()?;
        let book = match (&self.file, self.positions) {
            (Some(path), Some(positions)) => Arc::new(self.grow(path, positions as usize, &game, &input)?),
            (Some(path), None) => Arc::new(Book::read(path, &[input.settings.game])?),
            (None, _) => input.part("built-in book", Book::shipped)?,
        };
        ensure!(
            book.suits(game.position()),
            "the book was grown under other rules than those of the settings"
        );
        let line_of = |found: BookMove| {
            let mut line = game.clone();
            line.play(found.mv);
            (found, book.main_line(line))
        };
        let lines: Vec<_> = book.distinct_moves(game.position()).into_iter().map(line_of).collect();
        if self.json {
            print_json(&to_json(&book, &game, &lines))
        } else if self.pgn {
            print_file(&lines.iter().map(|(_, line)| to_pgn(line)).collect::<Result<String>>()?)
        } else {
            print(&to_text(&book, &game, &lines))
        }
    }
}

impl Arguments {
    fn grow(&self, path: &Path, positions: usize, game: &History<Position>, input: &Input) -> Result<Book> {
        check_destination(path)?;
        let (position, of) = (game.position(), input.settings.game);
        position.check_points("a book").map_err(anyhow::Error::msg)?;
        ensure!(!of.pairs && !of.long_turns, "a book needs turns of one move, which {} has not", of.name);
        ensure!(game.ending().is_none(), "the game is over here, so there is no book to grow");
        let sources =
            Some(path).filter(|path| path.exists()).into_iter().chain(self.join.iter().map(|path| &**path));
        let books = sources.map(|path| Ok((path, Book::read(path, &[of])?))).collect::<Result<Vec<_>>>()?;
        let usual = books.first().map_or(USUAL_ENGINE, |(_, book)| &book.engine);
        let engine = input.engine(Some(self.engine.as_deref().unwrap_or(usual)))?;
        let spec = engine.spec().to_string();
        let root = books.first().map_or(position, |(_, book)| book.root()).clone();
        let mut book = Book::new(root, spec.clone());
        for (place, (path, other)) in books.into_iter().enumerate() {
            let path = path.display();
            ensure!(other.suits(position), "{path} was grown under other rules than those of the settings");
            ensure!(other.engine == spec, "{path} was grown by {}, and this is {spec}", other.engine);
            ensure!(book.place_of(other.root()) == Some(0), "{path} starts from another position");
            // Absorbing may mirror a position, and then the book would not grow as if it had never stopped.
            if place == 0 {
                book = other
            } else {
                book.absorb(&other)
            }
            ensure!(book.nodes().len() <= MOST_POSITIONS, "a book has at most {MOST_POSITIONS} positions");
        }
        let (ply_cost, shard, threads) = (self.ply_cost, self.shard, self.concurrency.threads());
        let mut progress = Progress::start()?;
        Growth { engine: &engine, positions, ply_cost, shard, threads }.run(
            &mut book,
            path,
            &mut |moment| progress.follow(moment),
        )?;
        drop(progress);
        if book.nodes().len() < positions {
            notice("every line is decided, so the book grows no further");
        }
        Ok(book)
    }
}

type MainLine = (BookMove, History<Position>);

fn texts(game: &History<Position>, line: &History<Position>) -> Vec<String> {
    game.position().line_text(&line.moves()[game.moves().len()..])
}

fn to_pgn(line: &History<Position>) -> Result<String> {
    let mut record = Record::new(line.start().clone());
    line.moves().iter().try_fold(ROOT, |node, &mv| record.play(node, mv)).context("a line is too long")?;
    Ok(record.to_pgn())
}

fn to_text(book: &Book, game: &History<Position>, lines: &[MainLine]) -> String {
    let about = format!("{}, each searched by {}\n", counted(book.nodes().len(), "position"), book.engine);
    if lines.is_empty() {
        return about + "This position is not among them.\n";
    }
    let position = game.position();
    let mut rows = vec![vec!["move".to_owned(), format!("for {}", position.mover_name())]];
    rows.extend(
        lines
            .iter()
            .map(|(found, _)| vec![position.move_text(found.mv), position.game().score_text(found.score)]),
    );
    let replies = lines.iter().map(|(_, line)| texts(game, line)[1..].join(" "));
    let table = figures::table(&rows);
    let rows = table.lines().zip(["main line".to_owned()].into_iter().chain(replies));
    rows.fold(about + "\n", |text, (row, line)| text + format!("{row}  {line}").trim_end() + "\n")
}

fn to_json(book: &Book, game: &History<Position>, lines: &[MainLine]) -> Value {
    let fields = |(found, line): &MainLine| json!({ "move": game.position().move_text(found.mv), "score": found.score.points(), "line": texts(game, line) });
    json!({ "positions": book.nodes().len(), "engine": book.engine, "moves": lines.iter().map(fields).collect::<Vec<_>>() })
}
