//! The formats that Connect6 is recorded in.

mod contest;
mod sgf;

use crate::game::Notation;
use crate::game::connect6::{Connect6, Point};
use crate::record::format::starts_with_word;
use crate::record::{Format, Recorded, bare_moves};
use crate::text::head;

impl Recorded for Connect6 {
    const OWN_FORMATS: &'static [Format<Self>] = &[contest::FORMAT, sgf::NCTU, sgf::LITTLE_GOLEM];

    fn claims(text: &str) -> bool {
        let is_list = || {
            // The last word of a long text's head may be cut short.
            bare_moves(
                head(text).trim_end_matches(|letter: char| head(text) != text && !letter.is_whitespace()),
                Connect6::looks_like_move,
            )
            .is_some_and(|words| !words.is_empty() && words.iter().all(|word| Point::parse(word).is_some()))
        };
        Self::OWN_FORMATS.iter().any(|format| (format.recognises)(text))
            || starts_with_word(text, Connect6::looks_like_position)
            || is_list()
    }
}
