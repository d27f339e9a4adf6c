//! The engine that judges positions and moves.

use std::collections::HashSet;

use super::Yardstick;
use crate::any::{GameSettings, Move, Position};
use crate::engine::{Engine, EngineError, Spec};
use crate::game::{Game, History, Score};
use crate::search::{Line, Observer, Report, Stop, Table};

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
        Appraisal { score, depth: self.depth, moves: [&[mv], &self.moves[..]].concat() }
    }
}

#[derive(Clone)]
pub struct Critic {
    engine: Engine,
    pub yardstick: Yardstick,
}

impl Critic {
    /// The engine of `spec`, or else that of the settings.
    pub fn new(spec: Option<&str>, settings: &GameSettings) -> Result<Self, EngineError> {
        let spec = Spec::parse(spec.unwrap_or(settings.review.engine.get_ref()), settings)?;
        Ok(Critic {
            engine: Engine::new(spec.settled(settings), settings)?,
            yardstick: Yardstick::of(settings),
        })
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// What an annotated game calls it.
    pub fn signature(&self) -> String {
        format!("plyscope {}, {}", env!("CARGO_PKG_VERSION"), self.engine.spec())
    }

    /// Nothing, if the observer stops it. Each search starts on an empty table, so the order is of no matter.
    pub fn appraise(
        &self,
        history: &History<Position>,
        table: &mut Table,
        observer: &mut dyn Observer<Position>,
    ) -> Option<Appraisal> {
        let mut found = self.search(history, table, observer)?;
        let (position, mut after) = (history.position(), history.clone());
        after.extend(position.turn_in(&found.moves).iter().copied());
        // A planner perfects its own turn and only simulates the reply, so it flatters the side to move. Asked about
        // the reply, it flatters the other side as much.
        if self.engine.game().long_turns && found.score.is_estimate() && after.ending().is_none() {
            let is_theirs = after.position().side_to_move() != position.side_to_move();
            let reply = self.search(&after, table, observer)?.score.flipped_if(is_theirs);
            if reply.is_estimate() {
                found.score = Score::estimate((found.score.points() + reply.points()) / 2);
            }
        }
        Some(found)
    }

    fn search(
        &self,
        history: &History<Position>,
        table: &mut Table,
        observer: &mut dyn Observer<Position>,
    ) -> Option<Appraisal> {
        let report = self.engine.run(table, history, &self.engine.plan_to_play(history, 1, &[]), observer);
        let ended = Appraisal { score: report.score(), depth: 0, moves: Vec::new() };
        Some(lines_of(report)?.into_iter().next().map_or(ended, Appraisal::of_line))
    }

    /// The best few moves, all from one depth, with `effort` times the usual nodes.
    pub fn rank(
        &self,
        history: &History<Position>,
        lines: usize,
        effort: f64,
        table: &mut Table,
        observer: &mut dyn Observer<Position>,
    ) -> Option<Vec<Line<Move>>> {
        let mut plan = self.engine.plan_to_play(history, lines, &[]);
        plan.limits.nodes = plan.limits.nodes.map(|nodes| (nodes as f64 * effort).ceil() as u64);
        let mut report = self.engine.run(table, history, &plan, observer);
        // An iteration that was cut short leaves scores from two depths, which cannot be compared.
        if report.stop.is_limit() && report.depth > 0 && report.lines[0].depth > report.depth {
            plan.limits.depth = report.depth;
            report = self.engine.run(table, history, &plan, observer);
        }
        // Whole turns may start alike.
        let mut seen = HashSet::new();
        report.lines.retain(|line| {
            seen.insert(history.position().id_of(line.moves[0])) || !self.engine.game().long_turns
        });
        lines_of(report)
    }
}

fn lines_of(report: Report<Move>) -> Option<Vec<Line<Move>>> {
    (report.stop != Stop::Cancelled).then_some(report.lines)
}
