//! Comments, marks and evaluations on a move.

use crate::game::{Score, Side};
use crate::text::one_line;

/// PGN's numeric marks 1 to 6, as people write them.
pub(super) const MARK_SIGNS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// What was said of a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Annotation {
    /// The comment before the first move of a variation.
    pub preface: String,
    /// The comment after the move, with any commands such as `[%eval 0.42]`.
    pub comment: String,
    /// PGN's numeric marks: 1 is `!`, 2 is `?`, and so on.
    pub marks: Vec<u8>,
}

impl Annotation {
    pub(super) const EMPTY: Annotation =
        Annotation { preface: String::new(), comment: String::new(), marks: Vec::new() };

    /// Adds to the comment.
    pub fn remark(&mut self, text: &str) {
        append(&mut self.comment, text);
    }

    /// The first mark, if it has a sign such as `?!`.
    pub fn sign(&self) -> Option<&'static str> {
        MARK_SIGNS.get(usize::from(*self.marks.first()?).checked_sub(1)?).copied()
    }

    /// The value of `[%eval]`, for the first side: such as `0.42` or `#-3`, without any depth.
    pub fn eval(&self) -> Option<&str> {
        let (_, rest) = self.comment.split_once("[%eval")?;
        Some(rest.split([']', ',']).next()?.trim())
    }

    /// The preface and the comment, without their commands.
    pub fn prose(&self) -> String {
        let text = format!("{} {}", self.preface, self.comment);
        let mut parts = text.split("[%");
        let before = parts.next().unwrap_or_default();
        let after = parts.map(|part| part.split_once(']').map_or(part, |(_, after)| after));
        one_line(&std::iter::once(before).chain(after).collect::<String>())
    }
}

/// Line ends in a comment are only wrapping, so words are kept and spacing is not.
pub(super) fn append(comment: &mut String, text: &str) {
    for word in text.split_whitespace() {
        if !comment.is_empty() {
            comment.push(' ');
        }
        comment.push_str(word);
    }
}

/// PGN's `[%eval]` counts for the first side.
pub(crate) fn eval_command(score: Score, side_to_move: Side, depth: u32) -> String {
    let score = score.flipped_if(side_to_move != Side::First);
    match score.proof() {
        Some(proof) => {
            format!("[%eval #{}{},{depth}]", if proof.winning { "" } else { "-" }, proof.plies.div_ceil(2))
        }
        None => format!("[%eval {:.2},{depth}]", f64::from(score.points()) / 100.0),
    }
}
