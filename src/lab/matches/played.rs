//! A finished game, as the journal keeps it.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::Terms;
use crate::any::AnyGame;
use crate::any::Position;
use crate::game::Game;
use crate::game::{Outcome, Score, Side};
use crate::record::{ROOT, Record, eval_command};

/// One of the two engines of a match. Results are told for A.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    A,
    B,
}

impl Seat {
    pub const BOTH: [Seat; 2] = [Seat::A, Seat::B];

    pub fn index(self) -> usize {
        self as usize
    }

    /// Who plays a side in a game. A has the first side in odd games.
    pub fn of(side: Side, number: u32) -> Seat {
        if (side == Side::First) == (number % 2 == 1) { Seat::A } else { Seat::B }
    }

    pub fn outcome(winner: Option<Seat>, number: u32) -> Outcome {
        Side::BOTH
            .into_iter()
            .find(|&side| Some(Seat::of(side, number)) == winner)
            .map_or(Outcome::Draw, Outcome::Win)
    }
}

impl Not for Seat {
    type Output = Seat;

    fn not(self) -> Seat {
        Seat::BOTH[1 - self.index()]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played {
    /// From 1.
    pub number: u32,
    pub start: String,
    pub moves: Vec<PlayedMove>,
    pub winner: Option<Seat>,
    /// How it ended, in words.
    pub ending: String,
    /// Whether the loser forfeited.
    pub fault: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayedMove {
    #[serde(rename = "move")]
    pub text: String,
    /// None for a move of the opening.
    #[serde(flatten)]
    pub effort: Option<Effort>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effort {
    pub by: Seat,
    pub move_number: u16,
    /// In points, for the side that moved.
    pub score: Option<i16>,
    pub depth: u16,
    pub nodes: u64,
    pub microseconds: u64,
}

impl Effort {
    pub fn seconds(&self) -> f64 {
        self.microseconds as f64 / 1e6
    }
}

impl Played {
    /// A's half points.
    pub fn half_points(&self) -> usize {
        self.winner.map_or(1, |seat| if seat == Seat::A { 2 } else { 0 })
    }

    /// Who has the side that moves first by default.
    pub fn first_side(&self) -> Seat {
        Seat::of(Side::First, self.number)
    }

    pub fn efforts(&self) -> impl Iterator<Item = &Effort> {
        self.moves.iter().filter_map(|mv| mv.effort.as_ref())
    }

    pub fn outcome(&self) -> Outcome {
        Seat::outcome(self.winner, self.number)
    }

    /// The start and the moves, whatever time they took.
    pub fn course(&self) -> Vec<&str> {
        [&self.start].into_iter().chain(self.moves.iter().map(|mv| &mv.text)).map(String::as_str).collect()
    }

    pub fn is_like(&self, other: &Played) -> bool {
        (self.winner, self.course()) == (other.winner, other.course())
    }

    /// The game with each move's score, depth, time and nodes. It fails only if the journal was altered.
    pub fn record(&self, game: AnyGame, terms: &Terms) -> Result<Record<Position>, String> {
        let fail = |cause: &dyn std::fmt::Display| format!("game {}: {cause}", self.number);
        let mut rules = game.default_rules.clone();
        for (name, value) in &terms.rules {
            rules = rules.with_tag(name, value).map_err(|cause| fail(&cause))?;
        }
        let mut position = rules.parse_position(&self.start).map_err(|cause| fail(&cause))?;
        let (mut record, mut node) = (Record::new(position.clone()), ROOT);
        let mut tags = vec![("Event", "plyscope match".to_owned()), ("Round", self.number.to_string())];
        tags.extend(
            Side::BOTH
                .map(|side| (game.side(side), terms.names[Seat::of(side, self.number).index()].clone())),
        );
        let clock_of =
            |side| terms.conditions.clock_of(Seat::of(side, self.number)).map(|clock| clock.to_string());
        let own_tags = Side::BOTH.map(|side| format!("{}TimeControl", game.side(side)));
        match terms.conditions.clock_b {
            None => tags.extend(clock_of(Side::First).map(|clock| ("TimeControl", clock))),
            Some(_) => tags.extend(
                own_tags
                    .iter()
                    .zip(Side::BOTH)
                    .filter_map(|(tag, side)| Some((tag.as_str(), clock_of(side)?))),
            ),
        }
        tags.push(("Termination", self.ending.clone()));
        record.tags = tags.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        record.result = Some(self.outcome());
        for played in &self.moves {
            let mv = position.parse_move(&played.text).map_err(|cause| fail(&cause))?;
            node = record.play(node, mv).map_err(|cause| fail(&cause))?;
            record.annotate(node).remark(
                &played.effort.map_or("book".to_owned(), |effort| commands(effort, position.side_to_move())),
            );
            position = position.play(mv);
        }
        Ok(record)
    }
}

fn commands(effort: Effort, side: Side) -> String {
    let eval =
        effort.score.map(|points| eval_command(Score::from_points(points.into()), side, effort.depth.into()));
    let milliseconds = effort.microseconds.div_ceil(1000);
    let (hours, minutes, rest) =
        (milliseconds / 3_600_000, milliseconds / 60_000 % 60, milliseconds % 60_000);
    let nodes = if effort.nodes > 0 { format!("[%nodes {}]", effort.nodes) } else { String::new() };
    format!(
        "{} [%emt {hours}:{minutes:02}:{:02}.{:03}] {nodes}",
        eval.unwrap_or_default(),
        rest / 1000,
        rest % 1000
    )
}
