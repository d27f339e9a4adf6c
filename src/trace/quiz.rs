//! Questions on what a search will do next.

use super::{Step, Tracker, Voice, sentence};
use crate::game::Game;
use crate::search::{Switch, Visit};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub text: String,
    pub answer: String,
    pub why: String,
}

impl Question {
    /// What can be asked at `before` about the next step, `after`.
    pub fn between(before: &Tracker, after: &Tracker, voice: Voice) -> Option<Question> {
        if !voice.has_window() {
            return None;
        }
        Self::cutoff(before, after, voice)
            .or_else(|| Self::new_bound(after, voice))
            .or_else(|| Self::inherited_bound(after, voice))
    }

    fn cutoff(before: &Tracker, after: &Tracker, voice: Voice) -> Option<Question> {
        let frame = before
            .current()
            .filter(|frame| before.step.is("update") && !voice.terms.is_infinite(frame.window.beta))?;
        let bounds = voice.bounds(frame.side, frame.window);
        let test = if voice.options.has(Switch::Strict) { "α > β" } else { "α ≥ β" };
        let (answer, why) = match after.step {
            Step::Cutoff { .. } => ("yes", format!("{test}. {}", sentence(after, voice))),
            _ => ("no", format!("A cut-off needs {test}, and here {bounds}, so the search goes on.")),
        };
        Some(Question {
            text: format!("Now {bounds}. Is there a cut-off here? Answer y or n."),
            answer: answer.to_owned(),
            why,
        })
    }

    fn new_bound(after: &Tracker, voice: Voice) -> Option<Question> {
        let (&Step::Update { score, window, .. }, Some(frame)) = (&after.step, after.current()) else {
            return None;
        };
        let (side, mv) = (frame.side, after.children(after.ply()).last()?.mv.text(frame.position.as_ref()));
        let text = format!(
            "{mv} returns {} to {}, who had {}. What is {} now?",
            voice.score(side, score),
            voice.side(side),
            voice.bounds(side, after.window_before),
            voice.letters(side).0
        );
        Some(Question { text, answer: voice.score(side, window.alpha), why: sentence(after, voice) })
    }

    fn inherited_bound(after: &Tracker, voice: Voice) -> Option<Question> {
        let (frame, parent) = (after.current()?, after.parent()?);
        let has_moves =
            frame.depth > 0 && frame.position.as_ref().is_none_or(|position| position.outcome().is_none());
        if !after.step.is("enter")
            || frame.visit != Visit::Plain
            || !has_moves
            || voice.terms.is_infinite(frame.entered.beta)
        {
            return None;
        }
        let (letter, mover) = (voice.letters(frame.side).1, voice.side(parent.side));
        let (bounds, mv) = (voice.bounds(parent.side, parent.window), after.move_text()?);
        let how = match voice.reading {
            super::Reading::MaxMin => "A child starts with its parent's α and β.",
            super::Reading::Negamax => "A child's window is its parent's, negated and swapped.",
        };
        Some(Question {
            text: format!(
                "{mover} has {bounds}, and tries {mv} next. What {letter} does that node start with?"
            ),
            answer: voice.score(frame.side, frame.entered.beta),
            why: format!("{how} It says what {mover} is already sure of elsewhere."),
        })
    }

    /// Whether `typed` is the answer, however it is spelled.
    pub fn accepts(&self, typed: &str) -> bool {
        let plain = |text: &str| {
            let text = text
                .trim()
                .trim_start_matches('+')
                .to_lowercase()
                .replace('−', "-")
                .replace("infinity", "∞")
                .replace("inf", "∞");
            match text.parse::<f64>() {
                Ok(number) => (number + 0.0).to_string(),
                Err(_) => text.replace("yes", "y").replace("no", "n"),
            }
        };
        plain(typed) == plain(&self.answer)
    }
}
