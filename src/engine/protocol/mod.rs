//! The protocols in which engines talk. Each has a client, for outside engines, and a server, to be one.

mod cloudict;
mod dialect;
mod gtp;
mod sau;
mod ugi;

use std::io::{self, BufRead, Write};
use std::time::Duration;

use super::outside::{Fault, Process, Question};
use super::{Engine, EngineError, Spec};
use crate::game::tree::Tree;
use crate::game::tubstap::Tubstap;
use crate::game::{Evaluator, History};
use crate::search::{Line, Observer, Pulse, Report, Stop, Table};
use crate::settings::{Configured, Settings};
use dialect::{Dialect, Goban};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Ugi,
    Sau,
    Gtp,
    Cloudict,
}

/// A game that engines can talk about. UGI serves every game; the others each need a dialect.
pub trait Spoken: Configured {
    const SAU: Option<Dialect<Self>> = None;
    const GTP: Option<Goban<Self>> = None;
    const CLOUDICT: Option<Dialect<Self>> = None;
}

impl Spoken for Tree {}
impl Spoken for Tubstap {}

impl Protocol {
    pub const ALL: &[Protocol] = &[Protocol::Ugi, Protocol::Sau, Protocol::Gtp, Protocol::Cloudict];

    pub fn name(self) -> &'static str {
        match self {
            Protocol::Ugi => "ugi",
            Protocol::Sau => "sau",
            Protocol::Gtp => "gtp",
            Protocol::Cloudict => "cloudict",
        }
    }

    fn dialect<G: Spoken>(self) -> Option<Dialect<G>> {
        match self {
            Protocol::Ugi | Protocol::Gtp => None,
            Protocol::Sau => G::SAU,
            Protocol::Cloudict => G::CLOUDICT,
        }
    }

    /// Whether it can carry a game's moves.
    pub fn check<G: Spoken>(self) -> Result<(), EngineError> {
        if self == Protocol::Ugi || self == Protocol::Gtp && G::GTP.is_some() || self.dialect::<G>().is_some()
        {
            Ok(())
        } else {
            Err(EngineError::NotSpoken(self.name(), G::NAME))
        }
    }

    /// Whether an engine can be told its own moves, or must choose each of them itself.
    pub fn takes_moves(self) -> bool {
        self != Protocol::Sau
    }

    /// Whether a game can begin at any position.
    pub fn sets_up(self) -> bool {
        matches!(self, Protocol::Ugi | Protocol::Gtp)
    }

    /// Answers commands until `quit` or the end of the input.
    pub fn serve<G: Spoken>(
        self,
        engine: Engine<G>,
        settings: &Settings,
        input: impl BufRead,
        output: impl Write + Send,
    ) -> io::Result<()> {
        match (self, self.dialect()) {
            (Protocol::Sau, Some(dialect)) => sau::serve(dialect, &engine, settings, input, output),
            (Protocol::Cloudict, Some(dialect)) => cloudict::serve(dialect, engine, settings, input, output),
            (Protocol::Gtp, _) if let Some(goban) = G::GTP => {
                gtp::serve(goban, &engine, settings, input, output)
            }
            _ => ugi::serve(engine, settings, input, output),
        }
    }
}

/// Our end of a conversation with an outside engine.
pub(super) enum Client<G: Spoken> {
    Ugi(ugi::Client),
    Sau(sau::Client<G>),
    Gtp(gtp::Client<G>),
    Cloudict(cloudict::Client<G>),
}

type Pulser<'a> = &'a mut dyn FnMut(Duration) -> Pulse;

impl<G: Spoken> Client<G> {
    pub fn greet(
        process: &mut Process,
        spec: &Spec,
        allowed: Duration,
        pulse: Pulser,
    ) -> Result<Self, Fault> {
        match (spec.program.protocol, spec.program.protocol.dialect()) {
            (Protocol::Sau, Some(dialect)) => {
                sau::Client::greet(dialect, process, allowed, pulse).map(Client::Sau)
            }
            (Protocol::Cloudict, Some(dialect)) => {
                cloudict::Client::greet(dialect, process, spec, allowed, pulse).map(Client::Cloudict)
            }
            (Protocol::Gtp, _) if let Some(goban) = G::GTP => {
                gtp::Client::greet(goban, process, allowed, pulse).map(Client::Gtp)
            }
            _ => ugi::Client::greet(process, spec, allowed, pulse).map(Client::Ugi),
        }
    }

    pub fn new_game(&mut self, process: &mut Process, allowed: Duration, pulse: Pulser) -> Result<(), Fault> {
        match self {
            Client::Ugi(_) => ugi::Client::new_game(process, allowed, pulse),
            Client::Sau(client) => {
                client.leave_game(process);
                Ok(())
            }
            Client::Gtp(client) => {
                client.forget_game();
                Ok(())
            }
            Client::Cloudict(_) => Ok(()),
        }
    }

    pub fn search(
        &mut self,
        process: &mut Process,
        question: &Question<G>,
        observer: &mut impl Observer<G>,
    ) -> Result<Report<G::Move>, Fault> {
        match self {
            Client::Ugi(client) => client.search(process, question, observer),
            Client::Sau(client) => client.search(process, question, observer),
            Client::Gtp(client) => client.search(process, question, observer),
            Client::Cloudict(client) => client.search(process, question, observer),
        }
    }

    pub fn end_game(&mut self, process: &mut Process) {
        if let Client::Sau(client) = self {
            client.leave_game(process);
        }
    }
}

/// A move for a referee that plays on where our own rules have ended the game.
fn move_past_the_end<G: Spoken>(engine: &Engine<G>, history: &History<G>) -> Option<G::Move> {
    let position = history.position();
    position.legal_moves().into_iter().max_by_key(|&mv| {
        let child = position.play(mv);
        engine.evaluator().evaluate(&child).flipped_if(child.side_to_move() != position.side_to_move())
    })
}

/// A whole turn, whose first move is one of `only` if there are any. It is empty if there is no legal move.
fn choose_turn<G: Spoken>(
    engine: &Engine<G>,
    table: &mut Table,
    history: &History<G>,
    mut only: &[G::Move],
) -> Vec<G::Move> {
    let mut game = history.clone();
    loop {
        let plan = engine.plan_to_play(&game, 1, std::mem::take(&mut only)).in_game();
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
fn rest_of_turn<G: Spoken>(
    before: &History<G>,
    turn: &[G::Move],
    played: &[G::Move],
) -> Result<Vec<G::Move>, Fault> {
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
fn unscored<M: Copy>(moves: Vec<M>, elapsed: Duration) -> Report<M> {
    Report::of_lines(
        vec![Line { moves: moves.clone(), ..Line::unscored(moves[0]) }],
        0,
        elapsed,
        Stop::Answered,
    )
}
