//! `plyscope puzzles`

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};

use super::Run;
use super::input::{Input, Opening, Source};
use super::output::{notice, print_file};
use super::progress::Progress;
use super::work::Concurrency;
use crate::any::Position;
use crate::game::Game;
use crate::lab::map_out;
use crate::record::{ROOT, Record};
use crate::settings::state_folder;
use crate::study::{Critic, Grade, Puzzle, puzzles_in};
use crate::sync::lock;
use crate::text::counted;
use crate::workbench::ENGINE_LOG;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Stop at so many, a third of each grade [default: all that there are]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// The search; the last check of a puzzle gets 8 times its nodes [default: review.engine in the settings]
    #[arg(long, value_name = "SPEC")]
    engine: Option<String>,
    #[command(flatten)]
    concurrency: Concurrency,
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.source.clone()
    }

    fn run(&self, input: Input) -> Result<ExitCode> {
        ensure!(input.names_position(), "name a file of games to search, such as a match's games.pgn");
        ensure!(
            !input.settings.game.long_turns,
            "a puzzle has one best move, and a turn of {} has many; `review` finds its mistakes",
            input.settings.game.name
        );
        let critic = Critic::new(self.engine.as_deref(), &input.settings, &state_folder().join(ENGINE_LOG))
            .context("--engine")?;
        ensure!(!critic.engine().spec().is_external(), "--engine: puzzles are found by a built-in engine");
        ensure!(
            critic.engine().spec().nodes.is_some(),
            "--engine: give it a node limit, as in full,nodes=500000"
        );
        let document = input.document(Opening::Whole)?;
        let games = input.records(&document)?;
        let grades = Grade::ALL.len();
        let quota = |grade: Grade| {
            self.count
                .map_or(usize::MAX, |count| count / grades + usize::from((grade as usize) < count % grades))
        };

        let mut progress = Progress::start()?;
        let (mut found, mut seen, mut done) = (Vec::<Puzzle>::new(), HashSet::new(), 0);
        // The threads read this only to spare themselves work, so their timing cannot change the result.
        let wanted = Mutex::new(Grade::ALL.to_vec());
        let _ = games.batches().try_for_each(|batch| {
            map_out(
                &batch,
                self.concurrency.threads(),
                |game: &Record<Position>, table, halt| {
                    let wanted = lock(&wanted).clone();
                    puzzles_in(&game.history(game.line_end(ROOT)), &critic, &wanted, table, halt)
                },
                |puzzles| {
                    let has_room = |found: &[Puzzle], grade| {
                        found.iter().filter(|puzzle| puzzle.grade() == grade).count() < quota(grade)
                    };
                    done += usize::from(puzzles.is_some());
                    for puzzle in puzzles.into_iter().flatten() {
                        if has_room(&found, puzzle.grade()) && seen.insert(puzzle.position.key()) {
                            found.push(puzzle);
                        }
                    }
                    lock(&wanted).retain(|&grade| has_room(&found, grade));
                    if lock(&wanted).is_empty() {
                        return ControlFlow::Break(());
                    }
                    progress.show(done, games.len(), counted(found.len(), "puzzle"))
                },
            )
        });
        drop(progress);
        found.sort_by_key(|puzzle| puzzle.depth);
        let counts = Grade::ALL.map(|grade| {
            format!("{} {}", found.iter().filter(|puzzle| puzzle.grade() == grade).count(), grade.name())
        });
        notice(&format!(
            "{} in {}: {}",
            counted(found.len(), "puzzle"),
            counted(done, "game"),
            counts.join(", ")
        ));
        print_file(
            &(1..)
                .zip(&found)
                .map(|(number, puzzle)| input.settings.game.files.write_epd(&puzzle.record(number)))
                .collect::<String>(),
        )
    }
}
