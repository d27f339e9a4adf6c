//! Driving an outside engine over SAU.

use std::time::Instant;

use crate::any::dialect::{Dialect, colour};
use crate::any::{Move, Position};
use crate::engine::outside::{Fault, Process, Question, Wait, pulse_of};
use crate::engine::protocol::{Client, Greeting};
use crate::engine::protocol::{rest_of_turn, unscored};
use crate::game::Game;
use crate::game::{History, Side};
use crate::search::{Observer, Report};

pub struct SauClient {
    dialect: Dialect<Position>,
    /// The engine's side and the moves that it knows of, while it is in a game.
    game: Option<(Side, History<Position>)>,
}

impl SauClient {
    pub fn greet(
        dialect: Dialect<Position>,
        process: &mut Process,
        Greeting { allowed, pulse, .. }: Greeting,
    ) -> Result<Self, Fault> {
        process.send("name?");
        Wait::begin("name", Some(allowed)).answer(process, pulse)?;
        Ok(SauClient { dialect, game: None })
    }
}

impl Client for SauClient {
    fn end_game(&mut self, process: &mut Process) {
        if self.game.take().is_some() {
            process.send("end");
        }
    }

    /// Leads the engine to the position, which works only if it makes the game's own moves on the way.
    fn search(
        &mut self,
        process: &mut Process,
        question: &Question,
        observer: &mut dyn Observer<Position>,
    ) -> Result<Report<Move>, Fault> {
        let (start, moves) = (question.history.start(), question.history.moves());
        let (black, side) = (start.side_to_move(), question.history.position().side_to_move());
        if !start.is_usual_start() {
            return Err(Fault::OutOfReach("this game does not begin at the usual start".to_owned()));
        }
        let goes_on = |(own, known): &mut (Side, History<Position>)| {
            *own == side && known.start().key() == start.key() && moves.starts_with(known.moves())
        };
        let mut known = self.game.take_if(goes_on).map_or_else(
            || {
                self.end_game(process);
                process.send(&format!("new {}", colour(side, black)));
                History::new(start.clone())
            },
            |(_, known)| known,
        );
        loop {
            let recorded = known.position().turn_in(&moves[known.moves().len()..]);
            if known.position().side_to_move() != side {
                process.send(&format!("move {}", (self.dialect.write)(recorded, black)));
                known.extend(recorded.iter().copied());
                continue;
            }
            let began = Instant::now();
            let (_, text) =
                Wait::begin("move", question.allowed).answer(process, &mut pulse_of(observer, 0))?;
            let turn = (self.dialect.read)(known.position(), &text, black)
                .map_err(|cause| Fault::Illegal { text, cause })?;
            let rest = rest_of_turn(&known, &turn, recorded)?;
            known.extend(recorded.iter().chain(&rest).copied());
            if known.moves().len() > moves.len() {
                self.game = Some((side, known));
                return Ok(unscored(rest, began.elapsed()));
            }
        }
    }
}
