//! What the user does to the search being stepped through.

use std::time::Instant;

use super::{Motion, PACES, Steps};
use crate::text::{figures, one_line};
use crate::trace::{Breakpoint, Reading};
use crate::workbench::{Done, Refusal};

impl Steps {
    pub fn move_by(&mut self, motion: Motion) -> Done {
        if matches!(motion, Motion::NextBreakpoint | Motion::PreviousBreakpoint)
            && self.breakpoints.is_empty()
        {
            return Err(Refusal::because("there is no breakpoint; set one with b, or as in :break ply 3"));
        }
        self.autoplay = None;
        self.go(motion);
        Ok(())
    }

    /// Goes so many findings on or back in their list.
    pub fn next_finding(&mut self, by: isize) -> Done {
        let count = self.audit.findings().count().max(1) as isize;
        let from = self.audit.chosen.map_or(if by > 0 { -1 } else { 0 }, |place| place as isize);
        self.go_to_finding((from + by).rem_euclid(count) as usize)
    }

    pub fn next_kind_of_finding(&mut self) -> Done {
        let groups = self.audit.verdict().map_or(&[][..], |verdict| &verdict.groups);
        let mut firsts = groups
            .iter()
            .scan(0, |first, group| Some(std::mem::replace(first, *first + group.findings.len())));
        self.go_to_finding(firsts.find(|&first| Some(first) > self.audit.chosen).unwrap_or(0))
    }

    pub fn go_to_finding(&mut self, place: usize) -> Done {
        let audit = self
            .audit()
            .ok_or_else(|| Refusal::because("findings are for a trace from a file; :open one"))?;
        audit.verdict().map_err(|_| Refusal::because("the trace is still being checked"))?;
        let (_, finding) = audit
            .findings()
            .nth(place)
            .ok_or_else(|| Refusal::because("the check has found nothing wrong"))?;
        let node = finding.place.node();
        // A finding has the engine's numbers, which are for the side to move.
        (self.audit.chosen, self.reading) = (Some(place), Reading::Negamax);
        node.map_or(Ok(()), |id| self.move_by(Motion::Node(id)))
    }

    pub fn toggle_autoplay(&mut self) {
        self.autoplay = self.autoplay.is_none().then(Instant::now);
    }

    /// Makes autoplay faster or slower.
    pub fn change_pace(&mut self, by: isize) {
        self.pace = self.pace.saturating_add_signed(by).min(PACES.len() - 1);
        self.autoplay = self.autoplay.map(|due| due.min(Instant::now() + self.pace()));
        self.remark = Some(format!("autoplay takes a step every {}", figures::time(self.pace())));
    }

    pub fn toggle_reading(&mut self) {
        if self.voice().account.is_some() {
            return self.remark = Some("this search has no negamax form".to_owned());
        }
        self.reading = if self.reading == Reading::MaxMin { Reading::Negamax } else { Reading::MaxMin };
    }

    pub fn toggle_quiz(&mut self) -> Done {
        if !self.quiz.is_on && !self.voice().has_quiz() {
            return Err(Refusal::because("the quiz has no questions on random playouts; n changes engine"));
        }
        (self.quiz.is_on, self.question) = (!self.quiz.is_on, None);
        Ok(())
    }

    /// Marks an answer, or with none just gives the right one, and takes the step that was asked about.
    pub fn answer_question(&mut self, typed: Option<&str>) {
        let Some((question, there)) = self.question.take() else { return };
        let is_right = typed.is_some_and(|typed| question.accepts(typed, there.step.is("backup")));
        let opening = if is_right { "Right:" } else { "The answer is" };
        self.quiz.mark(is_right, format!("{opening} {}. {}", question.answer, question.why));
        self.at = there;
    }

    /// Sets a breakpoint, or removes it if it is set. `clear` removes all; no text lists them.
    pub fn toggle_breakpoint(&mut self, text: &str) -> Done {
        let text = one_line(text);
        if text == "clear" {
            self.breakpoints.clear();
        } else if !text.is_empty() {
            let breakpoint = Breakpoint::parse(&text, self.at.root.as_ref(), self.source().is_file())
                .map_err(Refusal::Because)?;
            match self.breakpoints.iter().position(|(_, set)| *set == breakpoint) {
                Some(index) => drop(self.breakpoints.remove(index)),
                None => self.breakpoints.push((text, breakpoint)),
            }
        }
        let listed: Vec<_> = self.breakpoints.iter().map(|(text, _)| text.as_str()).collect();
        self.remark = Some(match listed.join("; ") {
            listed if listed.is_empty() => "no breakpoints".to_owned(),
            listed => format!("breakpoints: {listed}. ] runs on to the next hit, and [ back"),
        });
        Ok(())
    }
}
