//! A search as a drawn tree.

use super::{Flow, Frame, Label, Source, Step, Tracker, Value, Voice};
use crate::any::Position;
use crate::board::figure::{Glyph, Labels, Mark, State, Subject, Trail, path_key};
use crate::search::{Bound, Leaf, Table, Visit};
use crate::text::figures;

/// Room for wins and visits of two digits each.
const TALLY_WIDTH: usize = 4;

impl Frame {
    /// Who picks here. Only a tree that is written out has anyone but the two sides.
    pub fn glyph(&self, voice: Voice) -> Glyph {
        glyph_of(self.position.as_ref(), voice).unwrap_or(Glyph::Side(self.side))
    }

    /// What it is known to be worth so far.
    pub fn value_text(&self, voice: Voice) -> String {
        let is_leaf = self.leaf.is_some_and(|leaf| leaf != Leaf::StandPat);
        let so_far = self.best.and_then(|score| match self.glyph(voice) {
            _ if is_leaf => Some(Value { score, bound: Bound::Exact }),
            Glyph::Chance => None,
            Glyph::Player(_) => Some(Value { score, bound: Bound::Exact }),
            _ => (score > self.entered.alpha).then_some(Value { score, bound: Bound::Lower }),
        });
        match (self.visit, self.samples) {
            (Visit::Sampled, None) => String::new(),
            (Visit::Sampled, Some(own)) => figures::tally(own.win_rate * own.visits as f64, own.visits),
            _ => self.value.or(so_far).map_or(String::new(), |value| voice.value(self.side, value)),
        }
    }

    pub fn window_text(&self, voice: Voice) -> String {
        let window = Some(voice.window(self.side, self.window)).filter(|_| voice.has_window());
        window
            .map(|window| format!("[{},{}]", voice.score_text(window.alpha), voice.score_text(window.beta)))
            .unwrap_or_default()
    }
}

/// None unless the search is a worked one.
pub fn glyph_of(position: Option<&Position>, voice: Voice) -> Option<Glyph> {
    Some(voice.account.and(position)?.portrait()?.glyph)
}

fn key(path: impl Iterator<Item = Label>) -> u64 {
    path_key::<Position>(path.filter_map(Label::legal))
}

/// A search's tree, and what is written in it.
pub struct Diagram<'a> {
    pub subject: Subject<Position>,
    voice: Voice<'a>,
}

impl<'a> Diagram<'a> {
    /// The tree before any step. None if its game has no little boards, or if there is no depth to draw them to.
    pub fn blank(source: &Source, voice: Voice<'a>) -> Option<Self> {
        let root = source.root().filter(|root| root.portrait().is_some())?;
        let (depth, widest) = match (root.extent(), source.planned()) {
            (Some(_), _) if voice.samples() => (u32::MAX, TALLY_WIDTH),
            (Some(extent), _) => (u32::MAX, voice.legend.map_or(extent.widest, |_| voice.value_width())),
            (None, Some((_, plan, _))) if !voice.samples() => (plan.limits.depth, voice.value_width()),
            _ => return None,
        };
        let labels = Labels { widest, has_windows: voice.has_window(), has_tallies: voice.samples() };
        Some(Diagram {
            subject: Subject::new(root.clone(), |position| position.portrait(), depth, labels),
            voice,
        })
    }

    /// The tree as it stands at the step with this index, or else at the end.
    pub fn until(source: &Source, voice: Voice<'a>, index: u64) -> Option<Self> {
        let mut diagram = Diagram::blank(source, voice)?;
        let note = |tracker: &Tracker| {
            diagram.note(tracker);
            if tracker.index < index && !matches!(tracker.step, Step::End { .. }) {
                return Flow::Continue(());
            }
            diagram.stand_at(tracker);
            Flow::Break(())
        };
        (index > 0).then(|| source.follow(&mut Table::default(), note)).transpose().ok()?;
        Some(diagram)
    }

    fn mark(&mut self, key: u64, frame: &Frame, state: State) {
        let trail: &mut Trail = &mut self.subject.trail;
        // A node of UCT keeps its tally from one simulation to the next.
        let kept = trail.remove(&key).filter(|_| frame.visit == Visit::Sampled && frame.samples.is_none());
        let value = kept.map_or_else(|| frame.value_text(self.voice), |mark| mark.value);
        trail.insert(
            key,
            Mark {
                state,
                value,
                window: frame.window_text(self.voice),
                skips_the_rest: frame.skipped.is_some(),
            },
        );
    }

    /// Takes in a step that is past.
    pub fn note(&mut self, tracker: &Tracker) {
        match (&tracker.step, tracker.current()) {
            (Step::Iteration { .. }, _) => self.subject.trail.clear(),
            (Step::Enter { mv: None, visit: Visit::Plain, .. }, _) => self.subject.trail.clear(),
            (Step::Exit { .. }, Some(frame)) => self.mark(key(tracker.path()), frame, State::Done),
            _ => {}
        }
    }

    /// Marks the open path.
    pub fn stand_at(&mut self, at: &Tracker) {
        let is_end = matches!(at.step, Step::End { .. });
        for (ply, frame) in at.frames.iter().enumerate() {
            // In a long search the earlier steps are not at hand, but these results are.
            for child in at.children(ply) {
                let Some(value) = child.value.filter(|_| child.samples.is_none() && !self.voice.samples())
                else {
                    continue;
                };
                let mark = Mark { value: self.voice.value(child.side, value), ..Mark::bare(State::Done) };
                self.subject.trail.entry(key(at.path().take(ply).chain([child.mv]))).or_insert(mark);
            }
            self.mark(
                key(at.path().take(ply)),
                frame,
                if ply == at.ply() { State::Current } else { State::Open },
            );
        }
        let has_choice = is_end && self.voice.account.is_none_or(|account| account.has_choice);
        self.subject.chosen = at.choice.filter(|_| has_choice).and_then(|(mv, _)| mv.legal());
        (self.subject.focus, self.subject.is_searched) =
            (at.path().filter_map(Label::legal).collect(), at.index > 0);
    }
}
