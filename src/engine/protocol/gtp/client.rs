//! Driving an outside engine over GTP.
//!
//! One contest engine shapes this. It reads words and not lines, so it is sent no ids and no command that it does not list.
//! It moves for whoever did not move last, whatever colour it is asked for, and it writes `=J1` with no space.

use crate::any::dialect::{Goban, colour};
use crate::any::{Move, Position};
use crate::engine::outside::{Fault, Process, Question, Wait, pulse_of};
use crate::engine::protocol::{Client, Greeting};
use crate::engine::protocol::{Pulser, unscored};
use crate::game::Game;
use crate::game::{History, Side};
use crate::search::{Observer, Report};

pub struct GtpClient {
    goban: Goban<Position>,
    keeps_time: bool,
    /// The game as the engine has it.
    known: Option<History<Position>>,
}

/// The first line of the next answer that says anything. Those before it only confirm a command.
fn answer(process: &mut Process, wait: &mut Wait, pulse: Pulser) -> Result<String, Fault> {
    loop {
        match wait.line(process, pulse)?.trim().split_at_checked(1) {
            Some(("?", cause)) => return Err(Fault::Refused(cause.trim().to_owned())),
            Some(("=", text)) if !text.is_empty() => return Ok(text.trim().to_owned()),
            _ => {}
        }
    }
}

impl GtpClient {
    pub fn greet(
        goban: Goban<Position>,
        process: &mut Process,
        Greeting { allowed, pulse, .. }: Greeting,
    ) -> Result<Self, Fault> {
        process.send("list_commands");
        process.send("protocol_version");
        let (mut wait, mut answers, mut keeps_time) = (Wait::begin("answer", Some(allowed)), 0, false);
        while answers < 2 {
            let line = wait.line(process, pulse)?;
            answers += usize::from(line.starts_with(['=', '?']));
            keeps_time |= line.trim_start_matches('=').trim() == "time_settings";
        }
        Ok(GtpClient { goban, keeps_time, known: None })
    }

    fn play(process: &mut Process, position: &Position, side: Side, mv: Move) {
        process.send(&format!(
            "play {} {}",
            colour(side, Side::First),
            position.move_text(mv).to_uppercase()
        ));
    }

    fn set_up(&self, process: &mut Process, question: &Question) -> History<Position> {
        let start = question.history.start();
        process.send(&format!("boardsize {}", (self.goban.size)(start)));
        process.send("clear_board");
        for side in [start.side_to_move(), !start.side_to_move()] {
            (self.goban.stones)(start, side).into_iter().for_each(|mv| Self::play(process, start, side, mv));
        }
        History::new(start.clone())
    }

    /// GTP counts whole seconds.
    fn tell_time(process: &mut Process, question: &Question, side: Side) {
        if let Some(left) = question.clocks.map(|clocks| clocks.left[side.index()].as_secs()) {
            process.send(&format!("time_settings {} 0 0", left.max(1)));
            process.send(&format!("time_left {} {left} 0", colour(side, Side::First)));
        } else if let Some(time) = question.plan.limits.time {
            // A period of many moves makes room for a fraction of a second.
            let moves = if time.subsec_millis() == 0 { 1 } else { 1_000 };
            process.send(&format!("time_settings 0 {} {moves}", (time * moves).as_secs()));
        }
    }
}

impl Client for GtpClient {
    fn end_game(&mut self, _: &mut Process) {
        self.known = None;
    }

    fn search(
        &mut self,
        process: &mut Process,
        question: &Question,
        observer: &mut dyn Observer<Position>,
    ) -> Result<Report<Move>, Fault> {
        let (game, side) = (question.history, question.history.position().side_to_move());
        let leads_here = |known: &History<Position>| {
            known.start().key() == game.start().key() && game.moves().starts_with(known.moves())
        };
        let mut known =
            self.known.take().filter(leads_here).unwrap_or_else(|| self.set_up(process, question));
        for &mv in &game.moves()[known.moves().len()..] {
            Self::play(process, known.position(), known.position().side_to_move(), mv);
            known.play(mv);
        }
        if self.keeps_time {
            Self::tell_time(process, question, side);
        }
        process.send(&format!("genmove {}", colour(side, Side::First)));
        let mut wait = Wait::begin("move", question.allowed);
        let text = answer(process, &mut wait, &mut pulse_of(observer, 0))?;
        if text.eq_ignore_ascii_case("resign") {
            return Err(Fault::Resigned);
        }
        let mv = known
            .position()
            .parse_move(&text)
            .map_err(|cause| Fault::Illegal { cause: cause.to_string(), text })?;
        known.play(mv);
        self.known = Some(known);
        Ok(unscored(vec![mv], wait.elapsed()))
    }
}
