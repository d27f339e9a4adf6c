//! The protocols in which engines talk. Each has a client, for outside engines, and a server, to be one.

mod cloudict;
mod gtp;
mod sau;
mod ugi;

use std::fmt;
use std::io::{self, BufRead, Write};
use std::time::Duration;

use super::outside::{Fault, Process, Question};
use super::{Engine, EngineError, Spec};
use crate::any::{AnyGame, GameSettings, Move, Position};
use crate::dials::Parameter;
use crate::game::{Game, History};
use crate::search::{Line, Observer, Pulse, Report, Stop, Table};

/// The first serves every game.
pub(crate) const PROTOCOLS: &[&dyn Protocol] =
    &[&ugi::UGI, &ugi::UCI, &sau::Sau, &gtp::Gtp, &cloudict::Cloudict];

/// The protocol of a spec or a command that names none.
pub(crate) fn usual_protocol(game: AnyGame) -> &'static dyn Protocol {
    if game.speaks_uci { &ugi::UCI } else { &ugi::UGI }
}

pub(crate) trait Protocol: Sync {
    fn name(&self) -> &'static str;

    /// Whether it has a way to write a game's moves. [`Self::serve`] and [`Self::greet`] are given no other game.
    fn carries(&self, game: AnyGame) -> bool;

    /// Whether an engine can be told its own moves, or must choose each of them itself.
    fn takes_moves(&self) -> bool {
        true
    }

    /// Whether a game can begin at any position.
    fn sets_up(&self) -> bool {
        false
    }

    /// Whether an engine tells of each iteration, and can be stopped.
    fn tells_iterations(&self) -> bool {
        false
    }

    /// Answers commands until `quit` or the end of the input.
    fn serve(&self, engine: Engine, settings: &GameSettings, input: Input, output: Output) -> io::Result<()>;

    /// Begins the conversation with a program that has just been started.
    fn greet(&self, process: &mut Process, greeting: Greeting) -> Result<Box<dyn Client>, Fault>;

    fn check(&self, game: AnyGame) -> Result<(), EngineError> {
        self.carries(game).then_some(()).ok_or(EngineError::NoDialect(self.name(), game.name))
    }
}

impl Default for &dyn Protocol {
    fn default() -> Self {
        PROTOCOLS[0]
    }
}

impl PartialEq for dyn Protocol {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl fmt::Debug for dyn Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

type Input<'a> = &'a mut dyn BufRead;
type Output<'a> = &'a mut (dyn Write + Send);
type Pulser<'a> = &'a mut dyn FnMut(Duration) -> Pulse;

/// Why a game's dialect is sure to be there.
const CHECKED: &str = "an engine is made only for a game that its protocol carries";

pub struct Greeting<'a> {
    pub game: AnyGame,
    pub spec: &'a Spec,
    /// How long the answer is waited for.
    pub allowed: Duration,
    pub pulse: Pulser<'a>,
}

/// Our end of a conversation with an outside engine.
pub trait Client: Send {
    fn new_game(&mut self, process: &mut Process, _allowed: Duration, _pulse: Pulser) -> Result<(), Fault> {
        self.end_game(process);
        Ok(())
    }

    fn search(
        &mut self,
        process: &mut Process,
        question: &Question,
        observer: &mut dyn Observer<Position>,
    ) -> Result<Report<Move>, Fault>;

    fn end_game(&mut self, _process: &mut Process) {}

    /// The numeric options that the engine has declared.
    fn options(&self) -> &[Parameter] {
        &[]
    }

    /// What is wrong with the first illegal line that the engine reported in its last search.
    fn illegal_line(&self) -> Option<&str> {
        None
    }

    /// Each move, as the engine writes it, with its perft. None if it has no such command.
    fn perft(
        &mut self,
        _: &mut Process,
        _: &History<Position>,
        _depth: u32,
        _allowed: Duration,
    ) -> Result<Option<Divided>, Fault> {
        Ok(None)
    }

    /// Starts an endless search and interrupts it, if the protocol has a way.
    fn interrupt(
        &mut self,
        _: &mut Process,
        _: &History<Position>,
        _: Interruption,
        _allowed: Duration,
    ) -> Result<(), Fault> {
        Ok(())
    }
}

pub type Divided = Vec<(String, u64)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    Stop,
    /// Asking whether it is ready, before it is stopped.
    Ping,
}

/// A move for a referee that plays on where our own rules have ended the game.
fn move_past_the_end(engine: &Engine, history: &History<Position>) -> Option<Move> {
    let position = history.position();
    position.legal_moves().into_iter().max_by_key(|&mv| {
        let child = position.play(mv);
        engine.evaluator().evaluate(&child).flipped_if(child.side_to_move() != position.side_to_move())
    })
}

/// A whole turn, whose first move is one of `only` if there are any. It is empty if there is no legal move.
fn choose_turn(
    engine: &Engine,
    table: &mut Table,
    history: &History<Position>,
    mut only: &[Move],
) -> Vec<Move> {
    let mut game = history.clone();
    loop {
        let plan = engine.plan_in_game(&game, 1, std::mem::take(&mut only));
        match engine.run(table, &game, &plan, &mut ()).lines.first() {
            Some(line) => game.extend(game.position().turn_in(&line.moves).iter().copied()),
            None => game.extend(move_past_the_end(engine, &game)),
        }
        if !game.position().is_mid_turn() || game.position().outcome().is_some() {
            return game.moves()[history.moves().len()..].to_vec();
        }
    }
}

/// What an outside engine's turn adds to the moves of it that the game has already, which it must agree with.
fn rest_of_turn(before: &History<Position>, turn: &[Move], played: &[Move]) -> Result<Vec<Move>, Fault> {
    let rest: Vec<_> = turn.iter().copied().filter(|mv| !played.contains(mv)).collect();
    if rest.len() + played.len() == turn.len() {
        return Ok(rest);
    }
    let [own, game] = [turn, played].map(|moves| before.position().line_text(moves).join(" "));
    Err(Fault::OutOfReach(format!(
        "at ply {} the engine plays {own}, not the game's {game}",
        before.moves().len() + 1
    )))
}

/// The report of an engine that gives its moves and nothing else.
fn unscored(moves: Vec<Move>, elapsed: Duration) -> Report<Move> {
    Report::of_lines(
        vec![Line { moves: moves.clone(), ..Line::unscored(moves[0]) }],
        0,
        elapsed,
        Stop::Answered,
    )
}
