//! Positions, moves and rule settings as text.

use std::error::Error;
use std::fmt::Debug;

use super::{Game, Score, Side};

/// A game whose positions and moves can be read and written.
pub trait Notation: Game {
    /// The rules on which contests differ. A position carries them.
    type Rules: RuleTags;
    /// Why a text is not a position.
    type PositionError: Error + Send + Sync + 'static;
    /// Why a text is not a legal move.
    type MoveError: Error + Send + Sync + 'static;

    /// Whether the rules say where a game starts. If that is a choice, as a map is, every record states it.
    const HAS_ONE_START: bool = true;

    /// The last fields of a position's text that EPD has as operations: each one's name, and its value if left out.
    const EPD_COUNTERS: &'static [(&'static str, &'static str)] = &[];

    /// The position at which a game starts.
    fn start(rules: &Self::Rules, first_mover: Side) -> Self;

    /// The rules that this position is played under.
    fn rules(&self) -> Self::Rules;

    /// Reads and validates a position.
    fn parse_position(text: &str, rules: &Self::Rules) -> Result<Self, Self::PositionError>;

    /// The text that [`Notation::parse_position`] reads back as this position.
    fn position_text(&self) -> String;

    /// Reads a move and checks that it is legal here.
    fn parse_move(&self, text: &str) -> Result<Self::Move, Self::MoveError>;

    /// Reads a word among the moves of a record. That may also hold a null move, which must be one that
    /// [`Game::play`] takes, and words that are no move of their own.
    fn parse_recorded(&self, word: &str) -> Result<Option<Self::Move>, Self::MoveError> {
        self.parse_move(word).map(Some)
    }

    /// The text of a legal move. It has no spaces.
    fn move_text(&self, mv: Self::Move) -> String;

    /// Whether a word has the shape of a move, legal or not. It tells moves from titles in a file.
    fn looks_like_move(text: &str) -> bool;

    /// Whether a word has the shape of a position's first field, valid or not.
    fn looks_like_position(text: &str) -> bool;

    /// Whether a word is a position's field at `index`, from 0, though it could be the name of an EPD operation.
    fn is_position_field(_index: usize, _word: &str) -> bool {
        false
    }

    /// The number of the move being played, counting from 1, if it is known.
    fn move_number(&self) -> Option<u32>;

    /// A score as this game's players write it.
    fn score_text(score: Score) -> String {
        score.to_string()
    }

    /// Reads a run of moves with spaces between them. The error has the first word that is no legal move.
    fn parse_line<'a>(&self, text: &'a str) -> Result<Vec<Self::Move>, (&'a str, Self::MoveError)> {
        let mut position = self.clone();
        let read = |word| {
            let mv = position.parse_move(word).map_err(|cause| (word, cause))?;
            position = position.play(mv);
            Ok(mv)
        };
        text.split_whitespace().map(read).collect()
    }

    /// The texts of a run of legal moves from this position.
    fn line_text(&self, moves: &[Self::Move]) -> Vec<String> {
        let mut position = self.clone();
        let describe = |&mv| {
            let text = position.move_text(mv);
            position = position.play(mv);
            text
        };
        moves.iter().map(describe).collect()
    }
}

/// Rule settings as the tags that a saved game carries.
pub trait RuleTags: Clone + Debug + Default + PartialEq + Send + Sync + 'static {
    /// Every setting, as a tag's name and value.
    fn tags(&self) -> Vec<(&'static str, String)>;

    /// Applies a tag. Returns `false` for a tag that is no rule setting.
    fn read_tag(&mut self, name: &str, value: &str) -> Result<bool, BadRuleTag>;
}

/// The rules of a game that has none to set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NoRules;

impl RuleTags for NoRules {
    fn tags(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    fn read_tag(&mut self, _: &str, _: &str) -> Result<bool, BadRuleTag> {
        Ok(false)
    }
}

/// A rule tag with a value that makes no sense.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}")]
pub struct BadRuleTag {
    /// The values that would do.
    pub expected: &'static str,
}
