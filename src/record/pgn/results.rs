//! Whose results and evaluations a file gives. A record has the first side's, and PGN has White's.

use std::borrow::Cow;

use crate::game::{Outcome, Side};
use crate::text::is_dash;

const RESULTS: [(&str, Option<Outcome>); 4] = [
    ("1-0", Some(Outcome::Win(Side::First))),
    ("0-1", Some(Outcome::Win(Side::Second))),
    ("1/2-1/2", Some(Outcome::Draw)),
    ("*", None),
];
const EVAL: &str = "[%eval";

/// The side that `1-0` and a positive `[%eval]` speak for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewpoint(pub Side);

impl Viewpoint {
    /// In a game with no White, the first side stands in.
    pub fn of_white(sides: [&str; 2]) -> Viewpoint {
        Viewpoint(Side::BOTH[usize::from(sides[1] == "White")])
    }

    /// From the first side's view to this one, or back.
    pub(super) fn outcome(self, outcome: Option<Outcome>) -> Option<Outcome> {
        match outcome {
            Some(Outcome::Win(side)) if self.0 == Side::Second => Some(Outcome::Win(!side)),
            same => same,
        }
    }

    /// The same for the evaluations in a comment.
    pub(super) fn comment(self, comment: &str) -> Cow<'_, str> {
        if self.0 == Side::First {
            return comment.into();
        }
        let mut parts = comment.split(EVAL);
        let before = parts.next().unwrap_or_default().to_owned();
        parts.fold(before, |text, part| text + EVAL + &negated(part)).into()
    }

    pub fn result_text(self, outcome: Option<Outcome>) -> &'static str {
        RESULTS.iter().find(|(_, known)| *known == self.outcome(outcome)).map_or("*", |(text, _)| text)
    }
}

/// The rest of a command, such as ` 0.42,9]` or ` #-3]`, with the other sign.
fn negated(part: &str) -> String {
    let (lead, value) = part.split_at(part.len() - part.trim_start().trim_start_matches('#').len());
    let size = value.trim_start_matches(['+', '-']);
    let digits = size.split(|sign: char| !sign.is_ascii_digit() && sign != '.').next().unwrap_or_default();
    match digits.parse::<f64>() {
        Ok(0.0) | Err(_) => part.to_owned(),
        Ok(_) => format!("{lead}{}{size}", if value.starts_with('-') { "" } else { "-" }),
    }
}

/// A result as the first side's, whoever's it is.
pub(super) fn parse_result(word: &str) -> Option<Option<Outcome>> {
    if !word.starts_with(['0', '1', '½', '*']) {
        return None;
    }
    let plain = word.replace(is_dash, "-").replace('½', "1/2");
    RESULTS.iter().find(|(text, _)| *text == plain).map(|(_, outcome)| *outcome)
}
