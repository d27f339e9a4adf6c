//! The formats that Connect6 is recorded in.

mod contest;
mod sgf;

use super::format::content_lines;
use super::{Format, Recorded, bare_moves};
use crate::game::Notation;
use crate::game::connect6::{Connect6, Point};

/// A file's first position lies within so many lines of its start.
const TELLING_LINES: usize = 30;

impl Recorded for Connect6 {
    const OWN_FORMATS: &'static [Format<Self>] = &[contest::FORMAT, sgf::NCTU, sgf::LITTLE_GOLEM];

    fn claims(text: &str) -> bool {
        let is_position = |line: &str| line.split([' ', '"']).any(Connect6::looks_like_position);
        let is_list = || {
            bare_moves(text).is_some_and(|words| {
                !words.is_empty() && words.iter().all(|word| Point::parse(word).is_some())
            })
        };
        let first_lines = || content_lines(text, |_| true).take(TELLING_LINES);
        Self::OWN_FORMATS.iter().any(|format| (format.recognises)(text))
            || first_lines().any(|(_, line)| is_position(line))
            || is_list()
    }
}
