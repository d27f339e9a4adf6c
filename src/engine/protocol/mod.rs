//! The protocols in which engines talk. Each has a client, for outside engines, and a server, to be one.

mod sau;
mod ugi;

use std::io::{self, BufRead, Write};
use std::time::Duration;

use super::outside::{Fault, Process, Question};
use super::{Engine, EngineError, Spec};
use crate::game::tree::Tree;
use crate::game::{Evaluator, History};
use crate::search::{Observer, Pulse, Report};
use crate::settings::{Configured, Settings};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Ugi,
    Sau,
}

/// A game that engines can talk about. UGI serves every game; the others each need a dialect.
pub trait Spoken: Configured {
    const SAU: Option<sau::Dialect<Self>> = None;
}

impl Spoken for Tree {}

impl Protocol {
    pub const ALL: &[Protocol] = &[Protocol::Ugi, Protocol::Sau];

    pub fn name(self) -> &'static str {
        match self {
            Protocol::Ugi => "ugi",
            Protocol::Sau => "sau",
        }
    }

    /// Whether it can carry a game's moves.
    pub fn check<G: Spoken>(self) -> Result<(), EngineError> {
        if self == Protocol::Ugi || G::SAU.is_some() {
            Ok(())
        } else {
            Err(EngineError::NotSpoken(self.name(), G::NAME))
        }
    }

    /// Whether an engine can be given any position, or only play a game from its start.
    pub fn sets_positions(self) -> bool {
        self == Protocol::Ugi
    }

    /// Whether a game that begins at `start` can be played over it.
    pub fn can_begin_at<G: Spoken>(self, start: &G) -> bool {
        self.sets_positions() || start.key() == G::start(&start.rules(), start.side_to_move()).key()
    }

    /// Answers commands until `quit` or the end of the input.
    pub fn serve<G: Spoken>(
        self,
        engine: Engine<G>,
        settings: &Settings,
        input: impl BufRead,
        output: impl Write + Send,
    ) -> io::Result<()> {
        match (self, G::SAU) {
            (Protocol::Sau, Some(dialect)) => sau::serve(dialect, &engine, settings, input, output),
            _ => ugi::serve(engine, settings, input, output),
        }
    }
}

/// Our end of a conversation with an outside engine.
pub(super) enum Client<G: Spoken> {
    Ugi(ugi::Client),
    Sau(sau::Client<G>),
}

type Pulser<'a> = &'a mut dyn FnMut(Duration) -> Pulse;

impl<G: Spoken> Client<G> {
    pub fn greet(
        process: &mut Process,
        spec: &Spec,
        allowed: Duration,
        pulse: Pulser,
    ) -> Result<Self, Fault> {
        match (spec.program.protocol, G::SAU) {
            (Protocol::Sau, Some(dialect)) => {
                sau::Client::greet(dialect, process, allowed, pulse).map(Client::Sau)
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
