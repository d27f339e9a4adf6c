//! Playing one game between two engines.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{Clock, Conditions, Effort, Played, PlayedMove, Seat};
use crate::any::{Move, Position};
use crate::engine::{Clocks, Direction, Engine, Fault, NodeClock, Player, Thought, Traffic};
use crate::game::Game;
use crate::game::{History, Outcome, Side, mixed};

/// Under rules with no limit, a game this long goes to the side that is ahead.
const MOST_PLIES: usize = 2_000;

pub struct Referee<'a> {
    /// By seat.
    players: [Player<'a>; 2],
    conditions: Conditions,
    seed: u64,
    /// How far a clock may be overdrawn.
    margin: Duration,
    traffic: &'a Traffic,
}

/// A game in progress.
struct Table {
    number: u32,
    history: History<Position>,
    moves: Vec<PlayedMove>,
    /// By side: the time given so far, and the time used.
    given: [Duration; 2],
    used: [Duration; 2],
    nodes: Option<[NodeClock; 2]>,
}

impl Table {
    fn play(&mut self, mv: Move, thought: Option<Thought>) {
        let position = self.history.position();
        let narrow = |number: u32| number.try_into().unwrap_or(u16::MAX);
        let effort = thought.map(|thought| Effort {
            by: Seat::of(position.side_to_move(), self.number),
            move_number: narrow(position.move_number().unwrap_or(1 + self.moves.len() as u32 / 2)),
            score: thought.score.map(|score| score.points() as i16),
            depth: narrow(thought.depth),
            nodes: thought.nodes,
            microseconds: thought.elapsed.as_micros() as u64,
        });
        self.moves.push(PlayedMove { text: position.move_text(mv), effort });
        self.history.play(mv);
    }
}

impl<'a> Referee<'a> {
    pub fn new(
        engines: &'a [Engine; 2],
        conditions: Conditions,
        seed: u64,
        traffic: &'a Traffic,
        halt: &'a AtomicBool,
    ) -> Self {
        let players = engines.each_ref().map(|engine| Player::new(engine, traffic, halt));
        Referee { players, conditions, seed, margin: engines[0].patience().margin(), traffic }
    }

    /// Plays a game, and shows each position to `show`. An engine's fault loses it the game; the only
    /// errors are that a program cannot be started or never answers, and that the match was stopped.
    pub fn play(
        &mut self,
        number: u32,
        opening: &History<Position>,
        show: &mut dyn FnMut(&History<Position>),
    ) -> Result<Played, Fault> {
        let game = opening.start().game();
        let seats = Side::BOTH.map(|side| Seat::of(side, number));
        let given = seats.map(|seat| self.conditions.clock_of(seat).map_or(Duration::ZERO, Clock::base));
        let nodes = self.conditions.node_clocks.map(|clocks| {
            seats
                .map(|seat| clocks[seat.index()])
                .map(|clock| NodeClock { left: clock.base, increment: clock.increment })
        });
        let history = History::new(opening.start().clone());
        let mut table = Table { number, history, moves: Vec::new(), given, used: [Duration::ZERO; 2], nodes };
        let result = self.play_out(&mut table, opening.moves(), show);
        self.players.iter_mut().for_each(Player::end_game);
        let fault = result.as_ref().is_err_and(|(_, fault)| *fault != Fault::Resigned);
        let (outcome, ending) = match result {
            Ok(ended) => ended,
            Err((_, fault @ (Fault::CannotStart { .. } | Fault::NoHandshake { .. } | Fault::Cancelled))) => {
                return Err(fault);
            }
            Err((side, Fault::Resigned)) => (
                Outcome::Win(!side),
                format!("{}: {} resigns", game.outcome_text(Outcome::Win(!side)), game.side(side)),
            ),
            Err((side, fault)) => {
                let ending = format!("{} forfeits: {fault}", game.side(side));
                self.log(number, Seat::of(side, number)).record(Direction::Noted, &ending);
                (Outcome::Win(!side), ending)
            }
        };
        let winner = match outcome {
            Outcome::Win(side) => Some(Seat::of(side, number)),
            Outcome::Draw => None,
        };
        Ok(Played {
            number,
            start: opening.start().position_text(),
            moves: table.moves,
            winner,
            ending,
            fault,
        })
    }

    fn log(&self, number: u32, seat: Seat) -> Traffic {
        self.traffic.labelled(&format!("game {number} {seat:?}"))
    }

    fn play_out(
        &mut self,
        table: &mut Table,
        opening: &[Move],
        show: &mut dyn FnMut(&History<Position>),
    ) -> Result<(Outcome, String), (Side, Fault)> {
        for side in Side::BOTH {
            let seat = Seat::of(side, table.number);
            let traffic = self.log(table.number, seat);
            self.players[seat.index()]
                .new_game(table.history.start(), traffic)
                .map_err(|fault| (side, fault))?;
        }
        loop {
            if let Some(ended) = self.judge(table) {
                return Ok(ended);
            }
            let (position, ply) = (table.history.position(), table.moves.len());
            let side = position.side_to_move();
            // An engine that cannot be told its moves leaves the opening, but the other keeps to what it can.
            let obeys = self.players[Seat::of(side, table.number).index()].follows_openings();
            match opening.get(ply).filter(|mv| obeys && position.legal_moves().contains(mv)) {
                Some(&mv) => table.play(mv, None),
                None => {
                    show(&table.history);
                    let thought = self.ask(table, side).map_err(|fault| (side, fault))?;
                    table.play(thought.mv, Some(thought));
                }
            }
        }
    }

    fn ask(&mut self, table: &mut Table, side: Side) -> Result<Thought, Fault> {
        let clocks = self.conditions.clock.map(|_| Clocks {
            left: [0, 1].map(|index| table.given[index].saturating_sub(table.used[index])),
            increment: Side::BOTH.map(|side| {
                self.conditions
                    .clock_of(Seat::of(side, table.number))
                    .map_or(Duration::ZERO, Clock::increment)
            }),
        });
        let seed = mixed([self.seed, table.number.into(), table.moves.len() as u64]);
        let (player, nodes) = (
            &mut self.players[Seat::of(side, table.number).index()],
            table.nodes.as_mut().map(|clocks| &mut clocks[side.index()]),
        );
        let thought = player.think(&table.history, clocks, nodes.as_deref().copied(), seed)?;
        let ends_turn = !table.history.position().play(thought.mv).is_mid_turn();
        if let Some(clock) = nodes {
            clock.left = clock.left.saturating_sub(thought.nodes).saturating_add(if ends_turn {
                clock.increment
            } else {
                0
            });
        }
        table.used[side.index()] += thought.elapsed;
        if let Some(clocks) = clocks {
            if table.used[side.index()] > table.given[side.index()] + self.margin {
                return Err(Fault::Flagged);
            }
            if ends_turn {
                table.given[side.index()] += clocks.increment[side.index()];
            }
        }
        Ok(thought)
    }

    fn judge(&self, table: &Table) -> Option<(Outcome, String)> {
        let game = table.history.start().game();
        if let Some(ending) = table.history.ending() {
            return Some((ending.outcome, game.ending_text(ending)));
        }
        if let Some((winner, reason)) =
            self.conditions.adjudicate(&table.moves).filter(|_| !table.history.position().is_mid_turn())
        {
            let outcome = Seat::outcome(winner, table.number);
            return Some((outcome, format!("{}: {reason}", game.outcome_text(outcome))));
        }
        let time = self.conditions.game_milliseconds.map(Duration::from_millis);
        let reason = match time.filter(|&limit| table.used.iter().sum::<Duration>() >= limit) {
            Some(_) => "the game's time is up".to_owned(),
            None if table.moves.len() >= MOST_PLIES => format!("the game has lasted {MOST_PLIES} plies"),
            None => return None,
        };
        let outcome = table.history.position().adjudication();
        Some((outcome, format!("{}: {reason}", game.outcome_text(outcome))))
    }
}
