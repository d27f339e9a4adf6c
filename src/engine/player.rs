//! An engine at play: built in or outside, it is asked for one move after another.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::{Clocks, Engine, Fault, NodeClock, Outside, Traffic};
use crate::any::{Move, Position};
use crate::game::{Game, History, Score};
use crate::search::{Observer, Progress, Pulse, Stop, Table};

/// A move, and what it took.
#[derive(Clone, Copy, Debug)]
pub struct Thought {
    pub mv: Move,
    /// For the side that moves, if the engine told it.
    pub score: Option<Score>,
    pub depth: u32,
    /// With those of any probing search.
    pub nodes: u64,
    pub elapsed: Duration,
}

pub struct Player<'a> {
    engine: &'a Engine,
    table: Table,
    outside: Option<Outside>,
    halt: Halt<'a>,
    /// The rest of the turn that the last search found, backwards, each move with the key of its position.
    planned: Vec<(u64, Thought)>,
}

/// Stops a search once a flag is raised.
#[derive(Clone, Copy)]
pub struct Halt<'a>(pub &'a AtomicBool);

impl Observer<Position> for Halt<'_> {
    fn watches_nodes(&self) -> bool {
        false
    }

    fn pulse(&mut self, _: Progress) -> Pulse {
        if self.0.load(Ordering::Relaxed) { Pulse::Stop } else { Pulse::Go }
    }
}

impl<'a> Player<'a> {
    pub fn new(engine: &'a Engine, traffic: &Traffic, halt: &'a AtomicBool) -> Self {
        Player {
            engine,
            table: Table::default(),
            outside: Outside::of(engine, traffic.clone()),
            halt: Halt(halt),
            planned: Vec::new(),
        }
    }

    /// Whether it can be made to play given moves, as an opening needs.
    pub fn follows_openings(&self) -> bool {
        self.engine.spec().program.protocol.takes_moves()
    }

    /// Gets ready for a game, whose protocol traffic goes to `traffic`.
    pub fn new_game(&mut self, start: &Position, traffic: Traffic) -> Result<(), Fault> {
        let Some(outside) = &mut self.outside else {
            self.engine.get_ready(&mut self.table, start);
            return Ok(());
        };
        outside.log_to(traffic);
        outside.new_game(&mut self.halt)
    }

    pub fn end_game(&mut self) {
        self.outside.iter_mut().for_each(Outside::end_game);
    }

    /// Chooses a move in a game that is not over.
    pub fn think(
        &mut self,
        history: &History<Position>,
        clocks: Option<Clocks>,
        nodes: Option<NodeClock>,
        seed: u64,
    ) -> Result<Thought, Fault> {
        let (began, position) = (Instant::now(), history.position());
        if let Some((_, thought)) = self.planned.pop().filter(|&(key, _)| key == position.key()) {
            return Ok(thought);
        }
        self.planned.clear();
        // An outside engine manages its own time, but knows of no clock in nodes.
        let params = &self.engine.options().params;
        let share = clocks
            .filter(|_| self.outside.is_none())
            .map(|clocks| clocks.share(position.side_to_move(), params));
        let share = share.or(nodes.map(|clock| clock.share(params)));
        let engine = self.engine.in_charge(history).for_one_move(share, seed);
        let plan = engine.plan_in_game(history, 1, &[]);
        let report = match &mut self.outside {
            Some(outside) => {
                outside.search(history, &plan, clocks, Some(engine.patience().answer()), &mut self.halt)?
            }
            None => engine.run(&mut self.table, history, &plan, &mut self.halt),
        };
        let line = report.lines.first().filter(|_| report.stop != Stop::Cancelled).ok_or(Fault::Cancelled)?;
        let thought = Thought {
            mv: line.moves[0],
            score: line.plain_score(),
            depth: report.depth,
            // An engine that reports no nodes is taken to have spent what a clock in nodes gave it.
            nodes: Some(report.nodes)
                .filter(|&nodes| nodes > 0)
                .or(nodes.and(plan.limits.nodes))
                .unwrap_or(0)
                + plan.decision.probe_cost(),
            elapsed: began.elapsed(),
        };
        let mut before = position.clone();
        for pair in position.turn_in(&line.moves).windows(2) {
            before.apply(pair[0]);
            self.planned.insert(
                0,
                (before.key(), Thought { mv: pair[1], nodes: 0, elapsed: Duration::ZERO, ..thought }),
            );
        }
        Ok(thought)
    }
}
