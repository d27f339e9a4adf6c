//! The actions of the Steps view.

use super::Steps;
use crate::any::Position;
use crate::engine::{Engine, EngineError, Spec};
use crate::game::Game;
use crate::game::History;
use crate::trace::{Breakpoint, Source, TraceFile};
use crate::workbench::Mode;
use crate::workbench::{Document, Done, Refusal, View, Workbench};

impl Workbench {
    /// The search being stepped through, while that view is on show.
    pub fn steps(&self) -> Option<&Steps> {
        self.stepper.steps.as_ref().filter(|_| self.view() == View::Steps)
    }

    /// Goes back to where the user was, unless the position has changed since.
    pub fn show_steps(&mut self) -> Done {
        if self.view() != View::Steps {
            self.show_analysis();
        }
        let engine = match &self.stepper.steps {
            Some(_) if self.stepper.is_current => {
                (self.mode, self.autoplay) = (Mode::Steps, None);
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
        let engine = self.suited(&engine)?.unwrap_or(engine);
        let lines = self.stepper.steps.as_ref().map_or(1, |steps| steps.source().options.lines);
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
            .for_screen(self.settings())
    }

    fn step_through(&mut self, engine: Engine, source: Source) {
        if self.view() == View::Play {
            self.show_analysis();
        }
        (self.mode, self.stepper.is_current, self.autoplay) = (Mode::Steps, true, None);
        match &mut self.stepper.steps {
            Some(steps) => {
                if steps.source().root().map(Position::key) != source.root().map(Position::key)
                    || source.root().is_none()
                {
                    steps.breakpoints.retain(|(_, breakpoint)| !matches!(breakpoint, Breakpoint::Path(_)));
                }
                steps.engine = engine;
                steps.load(source);
            }
            None => self.stepper.steps = Some(Steps::new(engine, source, &self.around)),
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
        Ok(Source::search(analysis.engine(), plan, reached, &self.history).for_screen(self.settings()))
    }

    pub fn step_into_analysis(&mut self) -> Done {
        let source = self.analysed_source()?;
        let engine = source.planned().map_or(self.analysis.engine(), |(engine, ..)| engine).clone();
        self.step_through(engine, source);
        if self.analysis.engine().options().threads > 1 {
            self.say(
                "a search on several threads cannot be repeated, so this is the like of it on one".to_owned(),
            );
        }
        Ok(())
    }

    /// In a game of ours, the other views go to the trace's root.
    pub fn open_trace(&mut self, file: TraceFile) -> Done {
        let game = file.game(&self.settings().games)?.unwrap_or(self.game());
        let settings = self.settings().for_game(game);
        let header = file.header(&settings, (game == self.game()).then_some(&self.history))?;
        let source = Source::file(file, header, &settings);
        let is_here = |root: &&History<Position>| {
            game == self.game() && root.position().position_text() == self.history.position().position_text()
        };
        if let Some(root) = source.history.as_ref().filter(|root| !is_here(root)) {
            let mut document = Document::starting_at(&source.name, root.start().clone());
            document.play(root.moves())?;
            document.forget_changes();
            self.open(document)?;
            self.start_blank();
        }
        self.show_steps()?;
        let engine =
            self.stepper.steps.as_ref().map_or(self.analysis.engine(), |steps| &steps.engine).clone();
        self.step_through(engine, source);
        Ok(())
    }

    /// Steps through another engine's search of the same position, for so many lines.
    pub(in crate::workbench) fn use_in_steps(&mut self, engine: Engine, lines: usize) -> Done {
        let Some(old) = self.steps().map(Steps::source) else { return Ok(()) };
        let source = self.source_of(&engine, playable(old)?, lines);
        let depth = |source: &Source| {
            source.planned().map(|(engine, plan, _)| (engine.spec().kind, plan.limits.depth))
        };
        let is_alike = depth(old) == depth(&source) && !engine.options().algorithm.samples();
        self.with_steps(|steps| {
            steps.engine = engine;
            if is_alike { steps.reload_in_place(source) } else { steps.load(source) }
        })
    }

    /// Acts on the Steps view. From the Analysis view, it first steps into the search on show there.
    pub fn with_steps<T>(&mut self, act: impl FnOnce(&mut Steps) -> T) -> Result<T, Refusal> {
        if self.view() != View::Steps {
            self.step_into_analysis()?;
        }
        let outcome = self
            .stepper
            .steps
            .as_mut()
            .map(act)
            .ok_or_else(|| Refusal::because("there is no search to step through"));
        self.relay_remarks();
        outcome
    }

    fn relay_remarks(&mut self) {
        let Some(steps) = &mut self.stepper.steps else { return };
        let (damage, remark) = (steps.player.take_damage(), steps.remark.take());
        damage.into_iter().for_each(|damage| self.complain(format!("the trace ends early: {damage}")));
        remark.into_iter().for_each(|remark| self.say(remark));
    }

    pub(in crate::workbench) fn poll_steps(&mut self) -> bool {
        let changed = self.stepper.steps.as_mut().is_some_and(Steps::poll);
        self.relay_remarks();
        changed
    }

    /// Returns whether there was a jump or autoplay to stop.
    pub fn halt_steps(&mut self) -> bool {
        self.stepper.steps.as_mut().is_some_and(Steps::halt)
    }

    /// The moves from the root to the node being stepped through.
    pub fn path_text(&self) -> String {
        self.steps().map(|steps| steps.at.texts(steps.at.path()).join(" ")).unwrap_or_default()
    }
}

/// The game of a search, if our engines can search it too.
pub(super) fn playable(source: &Source) -> Result<&History<Position>, Refusal> {
    let refusal = || {
        Refusal::because(format!(
            "our engines do not play {}; :versus FILE compares two traces",
            source.game_name()
        ))
    };
    source.history.as_ref().ok_or_else(refusal)
}
