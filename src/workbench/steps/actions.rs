//! The actions of the Steps view.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use super::{Motion, PACES, Quiz, Steps};
use crate::any::Position;
use crate::engine::{Engine, EngineError, Spec};
use crate::game::Game;
use crate::game::History;
use crate::text::{figures, one_line};
use crate::trace::game_of_trace;
use crate::trace::{Breakpoint, Reading, Source};
use crate::workbench::worker::Worker;
use crate::workbench::{Done, Refusal, View, Workbench};

impl Workbench {
    /// The search being stepped through, while that view is on show.
    pub fn steps(&self) -> Option<&Steps> {
        self.steps.as_ref().filter(|_| self.view == View::Steps)
    }

    /// Goes back to where the user was, unless the position has changed since.
    pub fn show_steps(&mut self) -> Done {
        if self.view != View::Steps {
            self.show_analysis();
        }
        let engine = match &self.steps {
            Some(_) if self.steps_are_current => {
                (self.view, self.autoplay, self.walk) = (View::Steps, None, None);
                return Ok(());
            }
            Some(steps) => steps.engine.clone(),
            // A tree that is written out has one engine, with its course's conventions.
            None if self.history.position().extent().is_some() && self.analysis.traffic().is_none() => {
                self.analysis.engine().clone()
            }
            None => {
                let settings = self.settings();
                Engine::new(
                    Spec::parse(settings.workbench.steps.get_ref(), settings)?.settled(settings),
                    settings,
                )?
            }
        };
        let lines = self.steps.as_ref().map_or(1, |steps| steps.source().options.lines);
        let source = self.source_of(&engine, &self.history, lines);
        self.step_through(engine, source);
        Ok(())
    }

    pub(super) fn source_of(&self, engine: &Engine, history: &History<Position>, lines: usize) -> Source {
        let only = if history.position().key() == self.history.position().key() {
            &self.analysis.only[..]
        } else {
            &[]
        };
        Source::search(engine, &engine.plan_to_play(history, lines, only), None, history)
    }

    fn step_through(&mut self, engine: Engine, source: Source) {
        if self.view == View::Play {
            self.show_analysis();
        }
        (self.view, self.steps_are_current, self.autoplay, self.walk) = (View::Steps, true, None, None);
        match &mut self.steps {
            Some(steps) => {
                if steps.source().history.position().key() != source.history.position().key() {
                    steps.breakpoints.retain(|(_, breakpoint)| !matches!(breakpoint, Breakpoint::Path(_)));
                }
                steps.engine = engine;
                steps.load(source);
            }
            None => {
                self.steps = Some(Steps::new(
                    engine,
                    source,
                    Worker::spawn(Arc::clone(&self.wake), self.around.refresh_interval()),
                ))
            }
        }
    }

    /// The search that the Analysis view shows, node for node, as far as it has come.
    pub(super) fn analysed_source(&self) -> Result<Source, Refusal> {
        if self.analysis.traffic().is_some() {
            return Err(EngineError::Opaque.into());
        }
        let (analysis, plan) = (&self.analysis, self.analysis.plan());
        let reached = match analysis.report() {
            Some(report) => report.timed_out_at(),
            None => Some(analysis.statistics().progress().nodes).filter(|&nodes| nodes > 0),
        };
        Ok(Source::search(analysis.engine(), plan, reached, &self.history))
    }

    pub fn step_into_analysis(&mut self) -> Done {
        let source = self.analysed_source()?;
        let engine = source.planned().map_or(self.analysis.engine(), |(engine, _)| engine).clone();
        self.step_through(engine, source);
        if self.analysis.engine().options().threads > 1 {
            self.say(
                "a search on several threads cannot be repeated, so this is the like of it on one".to_owned(),
            );
        }
        Ok(())
    }

    pub fn open_trace(&mut self, path: &Path) -> Done {
        if let Some(name) = game_of_trace(path)?.filter(|name| !name.eq_ignore_ascii_case(self.game().name)) {
            self.change_game(&name)?;
        }
        let source = Source::file(path, &self.history, self.settings())?;
        self.show_steps()?;
        let engine = self.steps.as_ref().map_or(self.analysis.engine(), |steps| &steps.engine).clone();
        self.step_through(engine, source);
        Ok(())
    }

    /// Steps through another engine's search of the same position, for so many lines.
    pub(in crate::workbench) fn use_in_steps(&mut self, engine: Engine, lines: usize) -> Done {
        let Some(old) = self.steps().map(Steps::source) else { return Ok(()) };
        let source = self.source_of(&engine, &old.history, lines);
        let depth =
            |source: &Source| source.planned().map(|(engine, plan)| (engine.spec().kind, plan.limits.depth));
        let is_alike = depth(old) == depth(&source) && !engine.options().algorithm.samples();
        self.with_steps(|steps| {
            steps.engine = engine;
            if is_alike { steps.reload_in_place(source) } else { steps.load(source) }
        })
    }

    /// Acts on the Steps view. From the Analysis view, it first steps into the search on show there.
    pub(super) fn with_steps<T>(&mut self, act: impl FnOnce(&mut Steps) -> T) -> Result<T, Refusal> {
        if self.view != View::Steps {
            self.step_into_analysis()?;
        }
        let outcome = self
            .steps
            .as_mut()
            .map(act)
            .ok_or_else(|| Refusal::because("there is no search to step through"));
        self.relay_remarks();
        outcome
    }

    fn relay_remarks(&mut self) {
        let Some(steps) = &mut self.steps else { return };
        let (damage, remark) = (steps.player.take_damage(), steps.remark.take());
        damage.into_iter().for_each(|damage| self.complain(format!("the trace ends early: {damage}")));
        remark.into_iter().for_each(|remark| self.say(remark));
    }

    pub(in crate::workbench) fn poll_steps(&mut self) -> bool {
        let changed = self.steps.as_mut().is_some_and(Steps::poll);
        self.relay_remarks();
        changed
    }

    pub fn move_in_steps(&mut self, motion: Motion) -> Done {
        let needs_breakpoint = matches!(motion, Motion::NextBreakpoint | Motion::PreviousBreakpoint);
        if needs_breakpoint && self.steps().is_none_or(|steps| steps.breakpoints.is_empty()) {
            return Err(Refusal::because("there is no breakpoint; set one with b, or as in :break ply 3"));
        }
        self.with_steps(|steps| {
            steps.autoplay = None;
            steps.go(motion);
        })
    }

    /// Returns whether there was a jump or autoplay to stop.
    pub fn halt_steps(&mut self) -> bool {
        self.steps.as_mut().is_some_and(Steps::halt)
    }

    pub fn toggle_steps_autoplay(&mut self) -> Done {
        self.with_steps(|steps| steps.autoplay = steps.autoplay.is_none().then(Instant::now))
    }

    /// Makes autoplay faster or slower.
    pub fn change_pace(&mut self, by: isize) -> Done {
        let pace = self.with_steps(|steps| {
            steps.pace = steps.pace.saturating_add_signed(by).min(PACES.len() - 1);
            steps.autoplay = steps.autoplay.map(|due| due.min(Instant::now() + steps.pace()));
            steps.pace()
        })?;
        self.say(format!("autoplay takes a step every {}", figures::time(pace)));
        Ok(())
    }

    pub fn toggle_reading(&mut self) -> Done {
        self.with_steps(|steps| {
            steps.reading = if steps.reading == Reading::MaxMin { Reading::Negamax } else { Reading::MaxMin }
        })
    }

    pub fn toggle_quiz(&mut self) -> Done {
        if !self.with_steps(|steps| steps.quiz.is_some() || steps.voice().has_window())? {
            return Err(Refusal::because(
                "the quiz asks about α and β, which this engine has not; n changes engine",
            ));
        }
        self.with_steps(|steps| {
            (steps.quiz, steps.question) = (steps.quiz.is_none().then(Quiz::default), None)
        })
    }

    /// Marks an answer, or with none just gives the right one, and takes the step that was asked about.
    pub fn answer_question(&mut self, typed: Option<&str>) -> Done {
        self.with_steps(|steps| {
            let (Some((question, there)), Some(quiz)) = (steps.question.take(), &mut steps.quiz) else {
                return;
            };
            let is_right = typed.is_some_and(|typed| question.accepts(typed));
            quiz.asked += u32::from(typed.is_some());
            quiz.right += u32::from(is_right);
            let opening = if is_right { "Right:" } else { "The answer is" };
            quiz.verdict = Some((is_right, format!("{opening} {}. {}", question.answer, question.why)));
            steps.at = there;
        })
    }

    /// Sets a breakpoint, or removes it if it is set. `clear` removes all; no text lists them.
    pub fn toggle_breakpoint(&mut self, text: &str) -> Done {
        let text = one_line(text);
        let listed = self.with_steps(|steps| {
            if text == "clear" {
                steps.breakpoints.clear();
            } else if !text.is_empty() {
                let breakpoint = Breakpoint::parse(&text, &steps.at.root, steps.source().is_file())?;
                match steps.breakpoints.iter().position(|(_, set)| *set == breakpoint) {
                    Some(index) => drop(steps.breakpoints.remove(index)),
                    None => steps.breakpoints.push((text, breakpoint)),
                }
            }
            Ok(steps.breakpoints.iter().map(|(text, _)| text.as_str()).collect::<Vec<_>>().join("; "))
        });
        match listed?.map_err(Refusal::Because)? {
            listed if listed.is_empty() => self.say("no breakpoints"),
            listed => self.say(format!("breakpoints: {listed}. ] runs on to the next hit, and [ back")),
        }
        Ok(())
    }

    /// The moves from the root to the node being stepped through.
    pub fn path_text(&self) -> String {
        self.steps().map(|steps| steps.at.texts(steps.at.path()).join(" ")).unwrap_or_default()
    }
}
