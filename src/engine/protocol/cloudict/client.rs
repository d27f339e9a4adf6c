//! Driving an outside engine over the Cloudict protocol.

use crate::any::dialect::{Dialect, colour};
use crate::any::{Move, Position};
use crate::engine::outside::{Fault, Process, Question, Wait, pulse_of};
use crate::engine::protocol::{Client, Greeting};
use crate::engine::protocol::{Pulser, rest_of_turn, unscored};
use crate::game::Game;
use crate::game::History;
use crate::search::{MAX_DEPTH, Observer, Report};

/// The one option: `option.vcf=on` or `off` switches the engine's threat search.
const THREAT_OPTION: &str = "vcf";

pub struct CloudictClient {
    dialect: Dialect<Position>,
}

/// The rest of the line that starts with a word. Cloudict's banner lists its commands, each with ` - ` after it.
fn answer(
    awaited: &'static str,
    process: &mut Process,
    wait: &mut Wait,
    pulse: Pulser,
) -> Result<String, Fault> {
    loop {
        let line = wait.line(process, pulse)?;
        if let Some((word, rest)) = line.trim().split_once(' ')
            && word == awaited
            && !rest.contains(" - ")
        {
            return Ok(rest.trim().to_owned());
        }
    }
}

impl CloudictClient {
    pub fn greet(
        dialect: Dialect<Position>,
        process: &mut Process,
        Greeting { spec, allowed, pulse, .. }: Greeting,
    ) -> Result<Self, Fault> {
        process.send("name");
        answer("name", process, &mut Wait::begin("name", Some(allowed)), pulse)?;
        for (_, value) in
            spec.program.options.iter().filter(|(name, _)| name.eq_ignore_ascii_case(THREAT_OPTION))
        {
            process.send(if matches!(value.as_str(), "off" | "false") { "unvcf" } else { "vcf" });
        }
        Ok(CloudictClient { dialect })
    }
}

impl Client for CloudictClient {
    /// As ConnectMore does, it sends the whole game each time.
    fn search(
        &mut self,
        process: &mut Process,
        question: &Question,
        observer: &mut dyn Observer<Position>,
    ) -> Result<Report<Move>, Fault> {
        let (start, black) = (question.history.start(), self.dialect.black);
        if !start.is_usual_start() {
            return Err(Fault::OutOfReach("this game does not begin at the usual start".to_owned()));
        }
        process.send("new xxx");
        let (mut known, moves) = (History::new(start.clone()), question.history.moves());
        let whole_turns = moves.len() - usize::from(question.history.position().is_mid_turn());
        while known.moves().len() < whole_turns {
            let (position, turn) =
                (known.position(), known.position().turn_in(&moves[known.moves().len()..]));
            process.send(&format!(
                "{} {}",
                colour(position.side_to_move(), black),
                (self.dialect.write)(turn, black)
            ));
            known.extend(turn.iter().copied());
        }
        if question.plan.limits.depth < MAX_DEPTH {
            process.send(&format!("depth {}", question.plan.limits.depth));
        }
        process.send("next");
        let mut wait = Wait::begin("move", question.allowed);
        let text = answer("move", process, &mut wait, &mut pulse_of(observer, 0))?;
        let turn = (self.dialect.read)(known.position(), &text, black)
            .map_err(|cause| Fault::Illegal { text, cause })?;
        Ok(unscored(rest_of_turn(&known, &turn, &moves[whole_turns..])?, wait.elapsed()))
    }
}
