//! Comments, marks and evaluations on a move.

use crate::game::{Score, Side};
use crate::text::one_line;

/// PGN's numeric marks 1 to 6, as people write them.
pub(crate) const MARK_SIGNS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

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
    pub(crate) const EMPTY: Annotation =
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
        split_commands(&format!("{} {}", self.preface, self.comment)).0
    }

    /// Replaces what [`Annotation::prose`] gives. The commands stay.
    pub(crate) fn set_prose(&mut self, prose: &str) {
        let (_, commands) = split_commands(&format!("{} {}", self.preface, self.comment));
        self.preface.clear();
        self.comment = one_line(&format!("{} {prose}", commands.join(" ")));
    }

    /// Puts in an `[%eval]` command, in place of any that there is.
    pub(crate) fn set_eval(&mut self, command: &str) {
        let (prose, mut commands) = split_commands(&self.comment);
        commands.retain(|other| !other.starts_with("[%eval"));
        self.comment = one_line(&format!("{command} {} {prose}", commands.join(" ")));
    }

    /// Sets the mark that has a sign, or removes it. Other marks stay.
    pub(crate) fn set_sign(&mut self, sign: Option<&str>) {
        self.marks.retain(|&mark| !(1..=MARK_SIGNS.len()).contains(&mark.into()));
        let mark = (1..).zip(MARK_SIGNS).find(|&(_, known)| Some(known) == sign).map(|(mark, _)| mark);
        self.marks.splice(..0, mark);
    }
}

/// A comment's words, and its commands such as `[%eval 0.42]`.
fn split_commands(text: &str) -> (String, Vec<String>) {
    let mut parts = text.split("[%");
    let (mut prose, mut commands) = (parts.next().unwrap_or_default().to_owned(), Vec::new());
    for part in parts {
        match part.split_once(']') {
            Some((command, after)) => {
                commands.push(format!("[%{command}]"));
                prose += after;
            }
            None => prose += &format!("[%{part}"),
        }
    }
    (one_line(&prose), commands)
}

/// Line ends in a comment are only wrapping, so words are kept and spacing is not.
pub(crate) fn append(comment: &mut String, text: &str) {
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
