//! `plyscope solve`

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::Run;
use super::input::{Input, Source};
use super::output::{notice, print, print_json, result_name};
use super::progress::Progress;
use super::work::check_destination;
use crate::any::{AnyGame, Move, Position};
use crate::book::Book;
use crate::engine::{Engine, Kind};
use crate::game::{Game, Outcome};
use crate::lab::{Claim, ProofChecker};
use crate::search::{self, Event, Limits, MAX_DEPTH, Observer, Options, Pulse};
use crate::text::{counted, figures};

/// The time that it takes at most, unless the spec sets a limit.
const PATIENCE: Duration = Duration::from_secs(10);
/// A proof is written for as many plies as fit. What lies beyond is quick to search.
const PROOF_POSITIONS: usize = 300_000;
/// A search that ends sooner shows no progress.
const QUIET: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The search and its limits, such as full,time=60000,threads=2. It uses no forward pruning [default: full, 10 s]
    #[arg(long, value_name = "SPEC", default_value = "full", hide_default_value = true)]
    engine: String,
    /// In NoGo, write the proof as a book, which the workbench opens
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Solve nothing, but check such a proof by the rules alone, with the hash and the threads of --engine
    #[arg(long, value_name = "FILE", conflicts_with_all = ["proof", "file", "position", "moves"])]
    check: Option<PathBuf>,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.source.clone()
    }

    fn usual_game(&self, games: &[AnyGame]) -> Option<String> {
        Some(Book::read(self.check.as_ref()?, games).ok()?.root().game().name.to_owned())
    }

    fn run(&self, mut input: Input) -> Result<ExitCode> {
        let spec = input.spec(Some(&self.engine))?;
        let game = input.settings.game;
        ensure!(
            spec.kind == Kind::Full || spec.kind.takes_depth(game) && !spec.kind.samples(game),
            "--engine: {} proves nothing; use full",
            spec.kind.name()
        );
        let mut limits = Limits::depth(spec.depth.unwrap_or(MAX_DEPTH));
        let engine = input.with_cached_tables(Engine::new(spec.clone(), &input.settings)?);
        if let Some(path) = &self.check {
            return self.check(path, engine.options(), &input);
        }
        let history = input.history()?;
        if let Some(path) = &self.proof {
            input.part("proofs to write", checker_of)?;
            ensure!(history.ending().is_none(), "the game is over, so there is nothing to prove");
            check_destination(path)?;
        }
        history.position().check_points("solve").map_err(anyhow::Error::msg)?;
        let has_own_solver = game.decisive || history.position().plies_left().is_some();
        let is_open = (spec.depth.is_none() || has_own_solver) && spec.nodes.is_none();
        limits.time =
            spec.time.map(|time| Duration::from_millis(time.into())).or(is_open.then_some(PATIENCE));
        limits.nodes = spec.nodes;
        let (position, room) = (history.position(), self.proof.as_ref().map(|_| PROOF_POSITIONS));
        let mut onlooker = Onlooker {
            progress: Progress::start()?,
            root: game.decisive.then_some(position),
            moves: 0,
            line: Vec::new(),
        };
        let (solution, links) =
            engine.evaluator().solve(&history, (engine.options(), &limits), room, &mut onlooker);
        onlooker.progress.finish();
        match (&self.proof, solution.outcome) {
            (Some(path), Some(Outcome::Win(winner))) => {
                let proof = Book::of_proof(position.clone(), winner, &links);
                proof.write(path).with_context(|| format!("cannot write {}", path.display()))?;
                notice(&format!(
                    "the proof's first {} are in {}",
                    counted(proof.nodes().len(), "position"),
                    path.display()
                ));
            }
            (Some(_), _) => notice("nothing is proven, so no proof is written"),
            (None, _) => {}
        }

        let line = solution.line.as_ref().map(|line| position.line_text(&line.moves)).unwrap_or_default();
        if self.json {
            return print_json(&json!({
                "winner": solution.outcome.map_or("unknown".to_owned(), |outcome| result_name(game, Some(outcome))),
                "best_move": line.first(),
                "pv": line,
                "score": solution.line.as_ref().map(|line| line.score.points()),
                "depth": solution.depth,
                "nodes": solution.nodes,
                "seconds": solution.elapsed.as_secs_f64(),
            }));
        }
        let Some(best) = &solution.line else {
            return print(&history.ending().map_or(String::new(), |ending| {
                format!("The game is over. {}\n", game.ending_text(ending))
            }));
        };
        let verdict = match solution.outcome {
            Some(outcome) => format!("{} under best play", game.outcome_text(outcome)),
            None if has_own_solver => "Unknown: nothing is proven within the limits".to_owned(),
            None => format!("Unknown: nothing is proven within {}", counted(solution.depth as usize, "ply")),
        };
        print(&format!(
            "{verdict}\nbest move {}, {} for {}: {}\n{} in {}\n",
            line[0],
            game.score_text(best.score),
            position.mover_name(),
            line.join(" "),
            counted(solution.nodes as usize, "node"),
            figures::time(solution.elapsed),
        ))
    }
}

fn checker_of(game: AnyGame) -> Option<ProofChecker> {
    game.profile().extras().next().copied()
}

impl Arguments {
    fn check(&self, path: &Path, options: &Options, input: &Input) -> Result<ExitCode> {
        let (game, ProofChecker(check)) = (input.settings.game, input.part("proofs to check", checker_of)?);
        let proof = &Book::read(path, &[game])?;
        let winner =
            proof.winner().with_context(|| format!("{} is an opening book, and no proof", path.display()))?;
        let claim = Claim { proof, winner, threads: options.threads, hash_mib: options.hash_mib.max(1) };
        let mut progress = Progress::start()?;
        let searched = check(&claim, &mut |moment| progress.follow(moment))?;
        progress.finish();
        let (outcome, positions) = (Outcome::Win(winner), proof.nodes().len());
        if self.json {
            let winner = result_name(game, Some(outcome));
            return print_json(&json!({ "winner": winner, "positions": positions, "searched": searched }));
        }
        print(&format!(
            "The proof holds: {} in {}\nIt has {}, and {searched} at its edge were searched to the end\n",
            game.outcome_text(outcome),
            proof.root().position_text(),
            counted(positions, "position"),
        ))
    }
}

/// Shows the nodes so far. The solver of a decisive game also tells the first moves of the line that it is on.
struct Onlooker<'a> {
    progress: Progress,
    root: Option<&'a Position>,
    /// How many moves the latest position has.
    moves: usize,
    /// Each move, with how many came before it and how many there are.
    line: Vec<(Move, usize, usize)>,
}

impl Observer<Position> for Onlooker<'_> {
    fn observe(&mut self, _: &Position, ply: usize, event: Event<'_, Move>) {
        match event {
            Event::Expanded { moves, .. } => self.moves = moves,
            Event::Chose { mv, index, .. } if self.root.is_some() => {
                self.line.truncate(ply);
                self.line.push((mv, index, self.moves));
            }
            _ => {}
        }
    }

    fn watches_nodes(&self) -> bool {
        false
    }

    fn pulse(&mut self, now: search::Progress) -> Pulse {
        if now.elapsed < QUIET {
            return Pulse::Go;
        }
        let moves: Vec<_> = self.line.iter().map(|&(mv, ..)| mv).collect();
        let texts = self.root.map_or(Vec::new(), |root| root.line_text(&moves));
        let places = texts
            .iter()
            .zip(&self.line)
            .map(|(text, (_, done, all))| format!(", {text} ({}/{all})", done + 1));
        let remark = format!("{} nodes{}", figures::count(now.nodes as f64), places.collect::<String>());
        let (done, total) = self.line.get(1).map_or((0, 1), |&(_, done, all)| (done, all));
        self.progress.unit = if self.root.is_some() { "replies" } else { "searches" };
        if self.progress.show(done, total, remark).is_continue() { Pulse::Go } else { Pulse::Stop }
    }
}
