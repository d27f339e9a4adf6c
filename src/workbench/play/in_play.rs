//! A game against an engine or a person. The game itself is the open document's main line.

use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use super::opponent::{Opponent, Turn};
use super::{Activity, GameClock, clock_text};
use crate::any::Move;
use crate::engine::{Engine, Spec};
use crate::game::Game;
use crate::game::{History, Outcome, Side, mixed};
use crate::lab::Clock;
use crate::record::{ROOT, Record, TERMINATION};
use crate::workbench::{Document, Done, ENGINE_LOG, Refusal, View, Workbench};

/// What the user is called in a game's tags.
pub(super) const USER: &str = "You";
const RESIGNED: &str = "resigned";
const OUT_OF_TIME: &str = "time";
/// What a side gets whose loss on time is taken back, if its clock started with as much.
const TIME_TO_GO_ON: Duration = Duration::from_secs(60);

/// The terms of a new game.
#[derive(Clone, Debug, PartialEq)]
pub struct Pairing {
    /// An engine spec; none for two people at one keyboard.
    pub opponent: Option<String>,
    /// The user's side; none for a toss.
    pub side: Option<Side>,
    pub clock: Option<Clock>,
    pub from_here: bool,
}

pub struct GameInPlay {
    /// The user's side. With no opponent, the one at the bottom of the board.
    pub side: Side,
    pub clock: Option<GameClock>,
    pub is_paused: bool,
    pub(in crate::workbench) seed: u64,
    opponent: Option<Opponent>,
    /// The running clock as it was last drawn.
    shown_time: Option<String>,
}

impl GameInPlay {
    pub fn opponent(&self) -> Option<&Spec> {
        self.opponent.as_ref().map(|opponent| &opponent.spec)
    }

    pub fn is_thinking(&self) -> bool {
        self.opponent.as_ref().is_some_and(|opponent| opponent.is_thinking)
    }

    fn is_human(&self, side: Side) -> bool {
        self.opponent.is_none() || side == self.side
    }

    pub(super) fn hold(&mut self) {
        self.opponent.iter_mut().for_each(Opponent::cancel);
        self.clock.iter_mut().for_each(|clock| clock.run_for(None));
    }

    pub(in crate::workbench) fn deadline(&self) -> Option<Instant> {
        self.clock?.next_tick()
    }
}

impl Workbench {
    /// The game, while the Play view is on show.
    pub fn game_in_play(&self) -> Option<&GameInPlay> {
        if let Activity::GameInPlay(playing) = self.activity()? { Some(playing) } else { None }
    }

    fn game_in_play_mut(&mut self) -> Result<&mut GameInPlay, Refusal> {
        match &mut self.play.activity {
            Some(Activity::GameInPlay(playing))
                if self.mode.view() == View::Play && !self.play.menu.covers_game() =>
            {
                Ok(playing)
            }
            _ => Err(Refusal::because("that is for a game in the Play view, which 5 shows")),
        }
    }

    pub(in crate::workbench) fn seat_players(
        &self,
        opponent: Option<&str>,
        side: Side,
        seed: u64,
    ) -> Result<GameInPlay, Refusal> {
        let seat = |text| {
            let engine =
                Engine::any(Spec::parse(text, self.settings())?.settled(self.settings()), self.settings())?;
            Ok::<_, Refusal>(Opponent::seat(
                engine,
                self.around.state_folder.join(ENGINE_LOG),
                self.around.wake.clone(),
            ))
        };
        let opponent = opponent.map(seat).transpose()?;
        Ok(GameInPlay { side, clock: None, is_paused: false, seed, opponent, shown_time: None })
    }

    pub fn start_game(&mut self, pairing: &Pairing) -> Done {
        let game =
            if pairing.from_here { self.history.clone() } else { History::new(self.settings().new_game()) };
        if let Some(ending) = game.ending() {
            return Err(Refusal::because(format!(
                "the game is over here. {}",
                self.game().ending_text(ending)
            )));
        }
        // Unless a seed was asked for, no two games should go alike.
        let seed = match self.settings().seed {
            0 => mixed([UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64]),
            seed => mixed([seed]),
        };
        let side = pairing.side.unwrap_or(Side::BOTH[(seed % 2) as usize]);
        let mut playing = self.seat_players(pairing.opponent.as_deref(), side, seed)?;
        playing.clock = pairing.clock.map(GameClock::new);

        let mut record = Record::new(game.start().clone());
        game.moves().iter().try_fold(ROOT, |node, &mv| record.play(node, mv))?;
        let today = humantime::format_rfc3339(SystemTime::now()).to_string();
        record.set_tag("Date", &today.split('T').next().unwrap_or_default().replace('-', "."));
        if let Some(opponent) = &pairing.opponent {
            record.set_tag(self.game().side(side), USER);
            record.set_tag(
                self.game().side(!side),
                playing.opponent().and_then(|spec| spec.name.as_ref()).unwrap_or(opponent),
            );
        }
        record.set_tag("TimeControl", &pairing.clock.map_or(String::new(), |clock| clock.to_string()));
        self.replace_document(Document::of("game", record))?;
        self.play.activity = Some(Activity::GameInPlay(Box::new(playing)));
        self.show_play();
        Ok(())
    }

    /// How the game has ended, in a sentence.
    pub fn game_ending(&self) -> Option<String> {
        let record = self.document.record();
        match (self.document.game().ending(), record.outcome()?, record.tag(TERMINATION)) {
            (_, outcome @ Outcome::Win(side), Some(how @ (RESIGNED | OUT_OF_TIME))) => {
                let how = if how == RESIGNED { "has resigned" } else { "has run out of time" };
                Some(format!("{}: {} {how}", self.game().outcome_text(outcome), self.game().side(!side)))
            }
            (Some(ending), ..) => Some(self.game().ending_text(ending)),
            (None, outcome, _) => Some(self.game().outcome_text(outcome)),
        }
    }

    /// Starts the clock of the side to move and, if that is the engine, its search.
    pub(super) fn run_game(&mut self) {
        let (game, is_over) = (self.document.game(), self.document.record().outcome().is_some());
        let pause = Duration::from_millis(self.settings().play.pause.into());
        let is_hidden = self.rules().is_some();
        let Ok(playing) = self.game_in_play_mut() else { return };
        playing.hold();
        if is_over || is_hidden || playing.is_paused {
            return;
        }
        let side = game.position().side_to_move();
        playing.clock.iter_mut().for_each(|clock| clock.run_for(Some(side)));
        if let Some(opponent) = playing.opponent.as_mut().filter(|_| side != playing.side) {
            opponent.ask(Turn {
                seed: mixed([playing.seed, game.moves().len() as u64]),
                history: game,
                clocks: playing.clock.map(|clock| clock.for_engine()),
                pause: if playing.clock.is_some() { Duration::ZERO } else { pause },
            });
        }
    }

    pub(super) fn check_turn(&self) -> Done {
        let record = self.document.record();
        let reason = match (self.game_in_play(), self.game_ending()) {
            (_, Some(ending)) => format!("the game is over. {ending}"),
            _ if self.document.node() != record.line_end(ROOT) => {
                "this is an earlier position; End goes back to the game".to_owned()
            }
            (Some(playing), _) if playing.is_paused => "the game is paused; Space goes on".to_owned(),
            (Some(playing), _) if !playing.is_human(self.history.position().side_to_move()) => {
                "it is the engine's turn".to_owned()
            }
            _ => return Ok(()),
        };
        Err(Refusal::Because(reason))
    }

    pub(super) fn play_in_game(&mut self, mv: Move) -> Done {
        // Before the engine's reply can change the position, and again after a flag can have fallen.
        self.check_turn()?;
        self.poll_game();
        self.check_turn()?;
        self.extend_game(mv)
    }

    fn extend_game(&mut self, mv: Move) -> Done {
        let position = self.document.game().position().clone();
        self.edit("the move", |record, _| Ok(record.play(record.line_end(ROOT), mv)?))?;
        let side = position.side_to_move();
        if position.play(mv).side_to_move() != side {
            self.game_in_play_mut()?.clock.iter_mut().for_each(|clock| clock.press(side));
        }
        self.run_game();
        Ok(())
    }

    pub(super) fn poll_game(&mut self) -> bool {
        let Ok(playing) = self.game_in_play_mut() else { return false };
        let time = playing.clock.and_then(|clock| Some(clock_text(clock.left(clock.runner()?))));
        let has_ticked = std::mem::replace(&mut playing.shown_time, time) != playing.shown_time;
        let done = match (
            playing.clock.and_then(|clock| clock.flagged()),
            playing.opponent.as_mut().and_then(Opponent::reply),
        ) {
            (Some(side), _) => self.end_game(side, OUT_OF_TIME),
            (None, Some(Ok(mv))) => self.extend_game(mv),
            (None, Some(Err(fault))) => {
                playing.is_paused = true;
                playing.hold();
                Err(Refusal::because(format!("the engine failed: {fault}. Space asks it again")))
            }
            (None, None) => return has_ticked,
        };
        done.unwrap_or_else(|refusal| self.complain(refusal));
        true
    }

    fn end_game(&mut self, loser: Side, how: &str) -> Done {
        self.game_in_play_mut()?.hold();
        self.edit("the result", |record, _| {
            record.result = Some(Outcome::Win(!loser));
            record.set_tag(TERMINATION, how);
            Ok(record.line_end(ROOT))
        })
    }

    /// Between two people, the side to move resigns.
    pub fn resign(&mut self) -> Done {
        let to_move = self.document.game().position().side_to_move();
        let playing = self.game_in_play_mut()?;
        let loser = if playing.opponent.is_some() { playing.side } else { to_move };
        match self.game_ending() {
            Some(ending) => Err(Refusal::because(format!("the game is over. {ending}"))),
            None => self.end_game(loser, RESIGNED),
        }
    }

    /// Goes back to before the user's last move. A resignation or a loss on time is taken back by itself.
    pub fn take_back(&mut self) -> Done {
        let (game, has_stated_end) =
            (self.document.game(), self.document.record().tag(TERMINATION).is_some());
        let playing = self.game_in_play_mut()?;
        let last_own = game.positions()[..game.moves().len()]
            .iter()
            .rposition(|before| playing.is_human(before.side_to_move()) && !before.is_mid_turn());
        let last_own = last_own.filter(|_| !has_stated_end);
        if last_own.is_none() && !has_stated_end {
            return Err(Refusal::because("you have made no move to take back"));
        }
        playing.hold();
        if let Some(clock) = &mut playing.clock {
            let grace = TIME_TO_GO_ON.min(clock.control.base());
            clock.banked = clock.banked.map(|left| if left.is_zero() { grace } else { left });
        }
        self.edit("the take-back", |record, _| {
            record.result = None;
            record.set_tag(TERMINATION, "");
            let Some(ply) = last_own else { return Ok(record.line_end(ROOT)) };
            // Any variation there would become the game, so it goes too.
            let fork = record.main_line()[ply];
            let address = record.address(fork);
            while let Some(&child) = record.children(record.node_at(&address)).first() {
                record.remove(child);
            }
            Ok(record.line_end(ROOT))
        })?;
        self.run_game();
        Ok(())
    }

    pub fn pause_game(&mut self) -> Done {
        self.game_in_play_mut()?.is_paused ^= true;
        self.run_game();
        Ok(())
    }
}
