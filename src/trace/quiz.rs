//! Questions on what a search will do next.

use super::{Step, Tracker, Voice, sentence};
use crate::game::Game;
use crate::search::{Switch, Visit};
use crate::text::clip;

const LONGEST_LIST: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub text: String,
    pub answer: String,
    pub why: String,
}

impl Question {
    /// What can be asked at `before` about the next step, `after`.
    pub fn between(before: &Tracker, after: &Tracker, voice: Voice) -> Option<Question> {
        if voice.account.is_some() {
            let remark = voice.remark(after)?;
            return remark.question.clone().map(|(text, answer)| Question {
                text,
                answer,
                why: remark.sentence.clone(),
            });
        } else if !voice.has_window() {
            return Self::backed_up(after, voice);
        }
        Self::cutoff(before, after, voice)
            .or_else(|| Self::new_bound(after, voice))
            .or_else(|| Self::inherited_bound(after, voice))
    }

    fn backed_up(after: &Tracker, voice: Voice) -> Option<Question> {
        let (&Step::Update { best, .. }, Some(frame)) = (&after.step, after.current()) else { return None };
        let (side, children) = (frame.side, after.children(after.ply()));
        frame.position.as_ref().filter(|position| position.count_moves() == children.len())?;
        let values =
            children.iter().filter_map(|child| Some(voice.child_value(side, child.side, child.value?)));
        let (me, values) = (voice.side(side), clip(&values.collect::<Vec<_>>().join(", "), LONGEST_LIST));
        let node = after.move_text().unwrap_or_else(|| "the root".to_owned());
        let text = format!("{me} can choose from {values}. What is {node} worth?");
        Some(Question { text, answer: voice.score(side, best), why: sentence(after, voice) })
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
            super::Reading::Negamax if frame.side != parent.side => {
                "A child's window is its parent's, negated and swapped."
            }
            _ => "A child starts with its parent's α and β.",
        };
        Some(Question {
            text: format!(
                "{mover} has {bounds}, and tries {mv} next. What {letter} does that node start with?"
            ),
            answer: voice.score(frame.side, frame.entered.beta),
            why: format!("{how} It says what {mover} is already sure of elsewhere."),
        })
    }

    /// Whether `typed` is the answer, however it is spelled. A number may be rounded to two places or more, but
    /// wins and visits are no fraction.
    pub fn accepts(&self, typed: &str, is_tally: bool) -> bool {
        let parts = |text: &str| {
            let text = text.to_lowercase().replace('−', "-").replace("infinity", "∞").replace("inf", "∞");
            let parts = text.split([',', ' ', '(', ')', '{', '}', '≈', if is_tally { '/' } else { ' ' }]);
            parts
                .filter(|part| !part.is_empty())
                .map(|part| part.trim_start_matches('+').to_owned())
                .collect::<Vec<_>>()
        };
        let number = |text: &str| {
            let (above, below) = text.split_once('/').unwrap_or((text, "1"));
            Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?).filter(|number| number.is_finite())
        };
        let is_same = |(typed, answer): (&String, &String)| match number(typed).zip(number(answer)) {
            Some((given, right)) => {
                let places = typed.split_once('.').map_or(0, |(_, places)| places.len() as i32);
                (given - right).abs() < if places < 2 { 1e-9 } else { 0.5001 / 10_f64.powi(places.min(4)) }
            }
            None => typed == answer || ["yes", "no"].contains(&answer.as_str()) && *typed == answer[..1],
        };
        let (given, right) = (parts(typed), parts(&self.answer));
        given.concat() == right.concat() && right.len() == 1
            || given.len() == right.len() && given.iter().zip(&right).all(is_same)
    }
}
