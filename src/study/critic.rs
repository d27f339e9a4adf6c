//! The engine that judges positions and moves.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::reason::{is_far_off, loses_a_piece};
use super::{Chance, Verdict, Yardstick, deflate};
use crate::any::{GameSettings, Move, Position};
use crate::engine::{Engine, EngineError, Fault, Outside, Plan, Spec, Traffic};
use crate::game::{Game, History, Score};
use crate::search::{Line, Observer, Report, Stop, Table};
use crate::sync::lock;

/// For each position, if another program's spec sets no limit.
const OUTSIDE_MILLISECONDS: u32 = 300;
/// A second look gives each of its two moves this many times the usual nodes or time.
const SECOND_EFFORT: f64 = 3.0;
/// With no more than this a game is lost, and another piece is of no account.
const DECIDED: Chance = Chance(0.1);

/// What a search makes of a position.
#[derive(Clone, Debug, PartialEq)]
pub struct Appraisal {
    /// For the side to move.
    pub score: Score,
    pub depth: u32,
    /// The best play; none if the game is over.
    pub moves: Vec<Move>,
}

impl Appraisal {
    pub fn of_line(Line { score, depth, moves, .. }: Line<Move>) -> Self {
        Appraisal { score, depth, moves }
    }

    /// Nothing, if the game is over.
    pub fn into_line(self) -> Option<Line<Move>> {
        let Appraisal { score, depth, moves } = self;
        (!moves.is_empty()).then_some(Line::new(score, depth, moves))
    }

    /// This appraisal of the position after a move, as one of the move itself.
    pub fn preceded_by(&self, position: &Position, mv: Move) -> Self {
        let score = self.score.flipped_if(position.play(mv).side_to_move() != position.side_to_move());
        Appraisal { score: score.delayed(1), depth: self.depth, moves: [&[mv], &self.moves[..]].concat() }
    }
}

/// The best line of a position, and one that starts with what a player has tried.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub better: Appraisal,
    pub tried: Appraisal,
}

impl Comparison {
    /// The winning chance that the try, of so many moves, gives away.
    pub fn loss(&self, moves: usize, yardstick: Yardstick) -> f64 {
        // If the engine's own move turns out worse than it thought, that is not the player's fault.
        let had_better =
            self.better.moves.iter().zip(&self.tried.moves).take(moves).any(|(best, tried)| best != tried);
        if had_better { yardstick.loss(self.better.score, self.tried.score) } else { 0.0 }
    }

    /// Near a level score the curve of chances is flat, but a piece given away is a mistake there too.
    /// A loss that no player could see coming is no worse than that.
    pub fn verdict(&self, position: &Position, moves: usize, yardstick: Yardstick) -> Verdict {
        let (loss, [better, tried]) = (self.loss(moves, yardstick), [self.better.score, self.tried.score]);
        let verdict = yardstick.verdict(loss);
        let may_hang = verdict < Verdict::Mistake
            && loss > 0.0
            && f64::from(better.points() - tried.points()) >= position.game().piece_points / 2.0
            && yardstick.chance(better) > DECIDED
            && yardstick.chance(tried) < DECIDED.flipped_if(true);
        let is_excused = verdict == Verdict::Blunder && is_far_off(position, self);
        if is_excused || may_hang && loses_a_piece(position, self) { Verdict::Mistake } else { verdict }
    }
}

#[derive(Clone)]
pub struct Critic {
    engine: Engine,
    pub yardstick: Yardstick,
    /// If the engine is another program: the copies of it that no thread is using, and their log.
    idle: Arc<Mutex<Vec<Outside>>>,
    traffic: Traffic,
}

impl Critic {
    /// The engine of `spec`, or else that of the settings.
    pub fn new(spec: Option<&str>, settings: &GameSettings, log: &Path) -> Result<Self, EngineError> {
        let mut spec = Spec::parse(spec.unwrap_or(settings.review.engine.get_ref()), settings)?;
        if spec.is_external() && !spec.program.protocol.tells_iterations() {
            return Err(EngineError::Unscored(spec.program.protocol.name()));
        } else if spec.is_external() && spec.depth.is_none() && spec.nodes.is_none() {
            spec.time.get_or_insert(OUTSIDE_MILLISECONDS);
        }
        Ok(Critic {
            engine: Engine::any(spec.settled(settings), settings)?,
            yardstick: Yardstick::of(settings),
            idle: Arc::default(),
            traffic: Traffic::rolling(log.to_owned()),
        })
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// What an annotated game calls it.
    pub fn signature(&self) -> String {
        format!("plyscope {}, {}", env!("CARGO_PKG_VERSION"), self.engine.spec())
    }

    /// Each search starts on an empty table, so the order is of no matter.
    pub fn appraise(
        &self,
        history: &History<Position>,
        table: &mut Table,
        observer: &mut dyn Observer<Position>,
    ) -> Result<Appraisal, Fault> {
        self.appraise_with(1.0, history, table, observer)
    }

    /// Judges a try as a review would.
    pub fn judge(
        &self,
        history: &History<Position>,
        tried: &[Move],
        table: &mut Table,
        observer: &mut dyn Observer<Position>,
    ) -> Result<Comparison, Fault> {
        let better = self.appraise(history, table, observer)?;
        let first = Comparison { better, tried: self.appraise_moves(1.0, history, tried, table, observer)? };
        if first.verdict(history.position(), tried.len(), self.yardstick) == Verdict::Ok {
            return Ok(first);
        }
        let best = &first.better.moves[..tried.len().min(first.better.moves.len())];
        self.look_again(history, [best, tried], table, observer)
    }

    /// Searches the best move and a doubtful one alike, and deeper, since a first look sees them at different depths.
    pub fn look_again(
        &self,
        history: &History<Position>,
        [best, tried]: [&[Move]; 2],
        table: &mut Table,
        observer: &mut dyn Observer<Position>,
    ) -> Result<Comparison, Fault> {
        Ok(Comparison {
            better: self.appraise_moves(SECOND_EFFORT, history, best, table, observer)?,
            tried: self.appraise_moves(SECOND_EFFORT, history, tried, table, observer)?,
        })
    }

    fn appraise_moves(
        &self,
        effort: f64,
        history: &History<Position>,
        moves: &[Move],
        table: &mut Table,
        observer: &mut dyn Observer<Position>,
    ) -> Result<Appraisal, Fault> {
        let mut after = history.clone();
        after.extend(moves.iter().copied());
        let steps = after.positions().into_iter().skip(history.moves().len()).zip(moves);
        let found = self.appraise_with(effort, &after, table, observer)?;
        Ok(steps.rev().fold(found, |line, (before, &mv)| line.preceded_by(&before, mv)))
    }

    fn appraise_with(
        &self,
        effort: f64,
        history: &History<Position>,
        table: &mut Table,
        observer: &mut dyn Observer<Position>,
    ) -> Result<Appraisal, Fault> {
        let mut plan = self.plan(history, 1, effort);
        plan.limits.time = plan.limits.time.map(|time| time.mul_f64(effort));
        let mut report = self.run(table, history, &plan, observer)?;
        self.deflate(&mut report.lines, history, table, observer)?;
        let ended = Appraisal { score: report.score(), depth: 0, moves: Vec::new() };
        Ok(report.lines.into_iter().next().map_or(ended, Appraisal::of_line))
    }

    fn deflate(
        &self,
        lines: &mut [Line<Move>],
        history: &History<Position>,
        table: &mut Table,
        observer: &mut dyn Observer<Position>,
    ) -> Result<i32, Fault> {
        deflate(lines, history, |after| {
            Ok(self.run(table, after, &self.plan(after, 1, 1.0), observer)?.score())
        })
    }

    /// With `effort` times the usual nodes.
    fn plan(&self, history: &History<Position>, lines: usize, effort: f64) -> Plan {
        let mut plan = self.engine.plan_to_play(history, lines, &[]);
        plan.limits.nodes = plan.limits.nodes.map(|nodes| (nodes as f64 * effort).ceil() as u64);
        plan
    }

    fn run(
        &self,
        table: &mut Table,
        history: &History<Position>,
        plan: &Plan,
        observer: &mut dyn Observer<Position>,
    ) -> Result<Report<Move>, Fault> {
        let program = || lock(&self.idle).pop().or_else(|| Outside::of(&self.engine, self.traffic.clone()));
        let report = match history.ending().is_none().then(program).flatten() {
            Some(mut program) => {
                program.new_game(observer)?;
                let report =
                    program.search(history, plan, None, Some(self.engine.patience().answer()), observer)?;
                lock(&self.idle).push(program);
                report
            }
            None => self.engine.run(table, history, plan, observer),
        };
        if report.stop == Stop::Cancelled { Err(Fault::Cancelled) } else { Ok(report) }
    }

    /// The best few moves, all from one depth, with `effort` times the usual nodes.
    pub fn rank(
        &self,
        history: &History<Position>,
        lines: usize,
        effort: f64,
        table: &mut Table,
        observer: &mut dyn Observer<Position>,
    ) -> Result<Vec<Line<Move>>, Fault> {
        let mut plan = self.plan(history, lines, effort);
        let mut report = self.run(table, history, &plan, observer)?;
        // An iteration that was cut short leaves scores from two depths, which cannot be compared.
        if report.stop.is_limit() && report.depth > 0 && report.lines[0].depth > report.depth {
            plan.limits.depth = report.depth;
            report = self.run(table, history, &plan, observer)?;
        }
        // Whole turns may start alike.
        let mut seen = HashSet::new();
        report.lines.retain(|line| {
            seen.insert(history.position().id_of(line.moves[0])) || !self.engine.game().long_turns
        });
        self.deflate(&mut report.lines, history, table, observer)?;
        Ok(report.lines)
    }
}
