//! The rules on which contests differ: when a stalled game ends, and how it is scored.

use serde::{Deserialize, Deserializer, de};

use crate::game::{BadRuleTag, RuleTags};

/// The ending settings. The default is the Computer Olympiad's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// The game ends after this many plies without a capture; 0 for never.
    pub quiet_plies: u16,
    /// The game ends when a position occurs this many times; 0 for never.
    #[serde(deserialize_with = "repetitions")]
    pub repetitions: u8,
    /// How a game that ends in either way is scored.
    pub stalled: Stalled,
}

/// How a stalled game is scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stalled {
    /// The side with more pieces wins.
    Count,
    /// It is a draw.
    Draw,
}

const QUIET_TAG: &str = "QuietPlies";
const REPETITIONS_TAG: &str = "Repetitions";
const STALLED_TAG: &str = "Stalled";
const VALID_REPETITIONS: &str = "0 for no limit, or 2 to 255";

impl Default for Rules {
    fn default() -> Self {
        Rules { quiet_plies: 50, repetitions: 3, stalled: Stalled::Count }
    }
}

/// Every position occurs once, so a limit of 1 would end the game before it starts.
fn valid_repetitions(count: i64) -> Option<u8> {
    u8::try_from(count).ok().filter(|&count| count != 1)
}

fn repetitions<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    let count = i64::deserialize(deserializer)?;
    valid_repetitions(count)
        .ok_or_else(|| de::Error::invalid_value(de::Unexpected::Signed(count), &VALID_REPETITIONS))
}

impl RuleTags for Rules {
    fn tags(&self) -> Vec<(&'static str, String)> {
        let stalled = match self.stalled {
            Stalled::Count => "count",
            Stalled::Draw => "draw",
        };
        vec![
            (QUIET_TAG, self.quiet_plies.to_string()),
            (REPETITIONS_TAG, self.repetitions.to_string()),
            (STALLED_TAG, stalled.to_owned()),
        ]
    }

    fn read_tag(&mut self, name: &str, value: &str) -> Result<bool, BadRuleTag> {
        let value = value.trim();
        if name.eq_ignore_ascii_case(QUIET_TAG) {
            self.quiet_plies =
                value.parse().or(Err(BadRuleTag { expected: "0 for no limit, or 1 to 65535" }))?;
        } else if name.eq_ignore_ascii_case(REPETITIONS_TAG) {
            let count = value.parse().ok().and_then(valid_repetitions);
            self.repetitions = count.ok_or(BadRuleTag { expected: VALID_REPETITIONS })?;
        } else if name.eq_ignore_ascii_case(STALLED_TAG) {
            self.stalled = match value.to_ascii_lowercase().as_str() {
                "count" => Stalled::Count,
                "draw" => Stalled::Draw,
                _ => return Err(BadRuleTag { expected: "count or draw" }),
            };
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}
