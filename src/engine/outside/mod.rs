//! Another program as an engine. It is started when it is needed, and again after a fault.

mod fault;
mod last_words;
mod process;
mod question;
mod traffic;
mod wait;

use std::time::Duration;

pub use fault::Fault;
pub use process::Process;
pub(super) use question::{Question, pulse_of};
pub use traffic::{Direction, Traffic};
pub(super) use wait::Wait;

use super::protocol::{Client, Divided, Greeting, Interruption};
use super::{Clocks, Engine, Plan, Spec};
use crate::any::AnyGame;
use crate::any::{Move, Position};
use crate::dials::Parameter;
use crate::game::Game;
use crate::game::History;
use crate::search::{Observer, Report};
use crate::settings::Patience;

pub struct Outside {
    game: AnyGame,
    spec: Spec,
    patience: Patience,
    traffic: Traffic,
    running: Option<(Process, Box<dyn Client>)>,
    /// Whether it has ever answered a handshake. If not, it is no engine, and can lose no game.
    is_proven: bool,
}

impl Outside {
    /// The program that an `external` engine stands for.
    pub fn of(engine: &Engine, traffic: Traffic) -> Option<Self> {
        let (spec, patience) = (engine.spec().clone(), engine.patience());
        spec.is_external().then_some(Outside {
            game: engine.game(),
            spec,
            patience,
            traffic,
            running: None,
            is_proven: false,
        })
    }

    /// Makes the engine forget its last game. Starting up is not charged to its clock.
    pub fn new_game(&mut self, observer: &mut dyn Observer<Position>) -> Result<(), Fault> {
        let allowed = self.patience.handshake();
        self.converse(observer, |process, client, observer| {
            client.new_game(process, allowed, &mut pulse_of(observer, 0))
        })
    }

    /// Asks for a move in a game that is not over. A depth or node limit alone is waited for as long as
    /// `otherwise` says.
    pub fn search(
        &mut self,
        history: &History<Position>,
        plan: &Plan,
        clocks: Option<Clocks>,
        otherwise: Option<Duration>,
        observer: &mut dyn Observer<Position>,
    ) -> Result<Report<Move>, Fault> {
        let on_clock = clocks.map(|clocks| clocks.left[history.position().side_to_move().index()]);
        let limit = [on_clock, plan.limits.time].into_iter().flatten().min();
        let allowed = limit.map(|limit| limit + self.patience.margin()).or(otherwise);
        let question = Question { history, plan, clocks, allowed };
        self.converse(observer, |process, client, observer| client.search(process, &question, observer))
    }

    /// These four are as in [`Client`].
    pub fn options(&mut self) -> Result<Vec<Parameter>, Fault> {
        self.converse(&mut (), |_, client, _| Ok(client.options().to_vec()))
    }

    pub fn illegal_line(&self) -> Option<&str> {
        self.running.as_ref()?.1.illegal_line()
    }

    pub fn perft(
        &mut self,
        history: &History<Position>,
        depth: u32,
        allowed: Duration,
    ) -> Result<Option<Divided>, Fault> {
        self.converse(&mut (), |process, client, _| client.perft(process, history, depth, allowed))
    }

    pub fn interrupt(
        &mut self,
        history: &History<Position>,
        how: Interruption,
        allowed: Duration,
    ) -> Result<(), Fault> {
        self.converse(&mut (), |process, client, _| client.interrupt(process, history, how, allowed))
    }

    /// Tells an engine whose protocol wants to know that its game is over.
    pub fn end_game(&mut self) {
        if let Some((process, client)) = &mut self.running {
            client.end_game(process);
        }
    }

    pub fn log_to(&mut self, traffic: Traffic) {
        self.running.iter_mut().for_each(|(process, _)| process.traffic = traffic.clone());
        self.traffic = traffic;
    }

    /// After a fault nothing is known of the program's state, so it is ended.
    fn converse<T>(
        &mut self,
        observer: &mut dyn Observer<Position>,
        talk: impl FnOnce(&mut Process, &mut dyn Client, &mut dyn Observer<Position>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let running = self.running.take().map_or_else(|| self.start(observer), Ok);
        let outcome = running.and_then(|(mut process, mut client)| {
            let answer = talk(&mut process, &mut *client, observer)?;
            self.running = Some((process, client));
            Ok(answer)
        });
        outcome.inspect_err(|fault| self.traffic.record(Direction::Noted, &fault.to_string()))
    }

    fn start(&mut self, observer: &mut dyn Observer<Position>) -> Result<(Process, Box<dyn Client>), Fault> {
        let program = &self.spec.program;
        self.traffic.record(Direction::Noted, &format!("starting {}", shell_words::join(&program.command)));
        let mut process = Process::start(&program.command[0], &program.command[1..], self.traffic.clone())?;
        let (allowed, pulse) = (self.patience.handshake(), &mut pulse_of(observer, 0));
        match program
            .protocol
            .greet(&mut process, Greeting { game: self.game, spec: &self.spec, allowed, pulse })
        {
            Ok(client) => {
                self.is_proven = true;
                Ok((process, client))
            }
            Err(fault) if self.is_proven || fault == Fault::Cancelled => Err(fault),
            Err(fault) => {
                Err(Fault::NoHandshake { program: program.command[0].clone(), cause: fault.into() })
            }
        }
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        if let Some((process, _)) = &mut self.running {
            process.send("quit");
            process.await_exit();
        }
    }
}
