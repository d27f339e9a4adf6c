//! Where steps come from: the real search, or a file.

use std::ops::ControlFlow;
use std::path::Path;

use super::{Header, Label, Reading, Step, Terms, TraceError, TraceFile, Tracker, Voice, reader};
use crate::any::{GameSettings, Move, Position};
use crate::engine::{Engine, Plan, Spec};
use crate::game::{Game, History, Side};
use crate::search::{Algorithm, Event, Observer, Options, Priority, Progress, Pulse, Switch, Table, Visit};
use crate::text::quoted;

/// Whether to go on with a replay.
pub type Flow = ControlFlow<()>;

/// A search that gives the same steps every time.
#[derive(Clone)]
pub struct Source {
    /// None in a game that is not ours.
    pub history: Option<History<Position>>,
    pub terms: Terms,
    /// The engine's spec, or the file's name.
    pub name: String,
    /// The search's options; for a file, our best guess at them.
    pub options: Options,
    /// The side that is MAX.
    maximiser: Side,
    origin: Origin,
}

#[derive(Clone)]
enum Origin {
    Search(Box<(Engine, Plan)>),
    File(Box<(TraceFile, Header)>),
}

impl Source {
    /// The search that `plan` describes, without its clock. `reached` is where a clock stopped it.
    pub fn search(engine: &Engine, plan: &Plan, reached: Option<u64>, history: &History<Position>) -> Self {
        let engine = engine.pinned(plan, reached);
        let plan = engine.plan_to_play(history, plan.options.lines, &plan.only);
        let (name, options) = (engine.spec().to_string(), plan.options);
        Source {
            history: Some(history.clone()),
            terms: Terms::of(engine.game()),
            name,
            options,
            maximiser: Side::First,
            origin: Origin::Search(Box::new((engine, plan))),
        }
    }

    /// The same for a search that has not been run. Following slows it, so an untraced run finds where its clock stops it.
    pub fn timed(engine: &Engine, plan: &Plan, history: &History<Position>) -> Self {
        let timed = plan.limits.time.map(|_| engine.run(&mut Table::default(), history, plan, &mut ()));
        Source::search(engine, plan, timed.and_then(|report| report.timed_out_at()), history)
    }

    pub fn file(file: TraceFile, header: Header, settings: &GameSettings) -> Self {
        let engine = header.engine.as_ref().filter(|_| header.history.is_some()).and_then(|text| {
            Engine::new(
                Spec { model: None, weights: None, tablebase: None, ..Spec::parse(text, settings).ok()? },
                settings,
            )
            .ok()
        });
        Source {
            history: header.history.clone(),
            terms: header.terms,
            name: Path::new(&file.name).file_name().unwrap_or_default().to_string_lossy().into_owned(),
            options: engine.map_or(Options::textbook(Algorithm::AlphaBeta), |engine| *engine.options()),
            maximiser: Side::First,
            origin: Origin::File(Box::new((file, header))),
        }
    }

    /// With the side for MAX that the settings show scores for. A tree that can be drawn keeps the textbook's.
    pub fn for_screen(self, settings: &GameSettings) -> Self {
        let root = self.root().filter(|root| root.portrait().is_none() && root.extent().is_none());
        Source { maximiser: root.map_or(Side::First, |root| settings.viewpoint(root)), ..self }
    }

    pub fn is_file(&self) -> bool {
        self.traced().is_some()
    }

    /// The file and its header, if the steps come from one.
    pub fn traced(&self) -> Option<(&TraceFile, &Header)> {
        match &self.origin {
            Origin::File(traced) => Some((&traced.0, &traced.1)),
            Origin::Search(_) => None,
        }
    }

    /// The engine, its plan and its game, unless the steps come from a file.
    pub fn planned(&self) -> Option<(&Engine, &Plan, &History<Position>)> {
        match &self.origin {
            Origin::Search(search) => Some((&search.0, &search.1, self.history.as_ref()?)),
            Origin::File(_) => None,
        }
    }

    pub fn root(&self) -> Option<&Position> {
        self.history.as_ref().map(History::position)
    }

    /// The name of its game, ours or not.
    pub fn game_name(&self) -> &str {
        let stated = self.traced().and_then(|(_, header)| header.game.as_deref());
        self.root().map(|root| root.game().profile().name).or(stated).unwrap_or("an unknown game")
    }

    /// Says why, if two searches are not of one position.
    pub fn check_comparable(&self, other: &Source) -> Result<(), String> {
        let [ours, theirs] = [self, other].map(|source| match (source.root(), source.traced()) {
            (Some(root), _) => Some(root.position_text()),
            (None, traced) => traced.and_then(|(_, header)| header.board.clone()),
        });
        let is_ours = |source: &Source| source.root().map(Position::key);
        let worked = [self, other].into_iter().find(|source| source.voice(Reading::MaxMin).account.is_some());
        match (ours, theirs) {
            _ if let Some(source) = worked => {
                Err(format!("{} is worked out in exact numbers, so it has no scores to compare", source.name))
            }
            _ if is_ours(self).is_some() && is_ours(self) == is_ours(other) => Ok(()),
            _ if is_ours(self).is_some() != is_ours(other).is_some() => Err(format!(
                "{} is of {}, and {} of {}",
                self.name,
                self.game_name(),
                other.name,
                other.game_name()
            )),
            (Some(ours), Some(theirs)) if ours != theirs => Err(format!(
                "the two start from different positions: {} and {}",
                quoted(&ours),
                quoted(&theirs)
            )),
            _ => Ok(()),
        }
    }

    /// A worked search is always read with MAX and MIN.
    pub fn voice(&self, reading: Reading) -> Voice<'_> {
        let plan = self.planned().map(|(_, plan, _)| plan);
        let (legend, account) = (plan.and_then(|plan| plan.legend.as_deref()), plan.and_then(Plan::account));
        let reading = if account.is_some() { Reading::MaxMin } else { reading };
        Voice {
            terms: self.terms,
            reading,
            maximiser: self.maximiser,
            options: self.options,
            legend,
            account,
        }
    }

    pub fn start(&self) -> Tracker {
        Tracker::new(self.root().cloned(), &self.options)
    }

    /// Gives `sink` each step, the `End` included, until it breaks. A damaged file ends at the damage.
    pub fn replay(&self, table: &mut Table, sink: &mut dyn FnMut(Step) -> Flow) -> Result<(), TraceError> {
        if let Some((file, _)) = self.traced() {
            return reader::replay(file, self.start(), self.terms, sink);
        }
        let Some((engine, plan, history)) = self.planned() else { return Ok(()) };
        let deepens = plan.options.has(Switch::Deepening);
        let mut relay = Relay { sink, stopped: false, deepens, nodes: 0, priority: Priority::Generated };
        let report = engine.run(table, history, plan, &mut relay);
        let choice = report.best_move().map(|mv| (Label::Legal(mv), report.score()));
        relay.send(Step::End { stop: Some(report.stop), choice });
        Ok(())
    }

    /// The same, giving the state after each step.
    pub fn follow(
        &self,
        table: &mut Table,
        mut sink: impl FnMut(&Tracker) -> Flow,
    ) -> Result<(), TraceError> {
        let mut tracker = self.start();
        self.replay(table, &mut |step| {
            tracker.apply(step);
            sink(&tracker)
        })
    }
}

/// The observer that turns events into steps.
struct Relay<'a> {
    sink: &'a mut dyn FnMut(Step) -> Flow,
    /// The search only hears of this at its next pulse, and what it does until then is dropped.
    stopped: bool,
    deepens: bool,
    nodes: u64,
    /// Of the move about to be entered.
    priority: Priority,
}

impl Relay<'_> {
    fn send(&mut self, step: Step) {
        self.stopped = self.stopped || (self.sink)(step).is_break();
    }
}

impl Observer<Position> for Relay<'_> {
    #[inline(always)]
    fn observe(&mut self, _: &Position, _: usize, event: Event<'_, Move>) {
        let step = match event {
            Event::IterationStarted { depth } if self.deepens => Step::Iteration { depth },
            Event::Decided { pass, best } => {
                Step::Decide { pass: pass.clone().into(), best: Label::Legal(best) }
            }
            Event::Chose { priority, .. } => return self.priority = priority,
            Event::Enter { mv, node, visit } => {
                self.nodes += 1;
                let priority = std::mem::replace(&mut self.priority, Priority::Generated);
                Step::Enter {
                    id: self.nodes,
                    mv: mv.map(Label::Legal).or((visit == Visit::Passed).then_some(Label::Pass)),
                    depth: node.depth,
                    window: node.window,
                    visit,
                    priority,
                    described: None,
                }
            }
            Event::Evaluated { score, leaf } => Step::Evaluate { score, leaf },
            Event::Probed { entry, settles } => Step::Probe { entry, settles },
            Event::Scored { score, best, window, .. } => Step::Update { score, best, window },
            Event::Cutoff { skipped, .. } => Step::Cutoff { skipped: Some(skipped) },
            Event::Pruned { shortcut, score, mv, skipped } => {
                Step::Prune { shortcut, score, mv: mv.map(Label::Legal), skipped: Some(skipped) }
            }
            Event::Stored { entry } => Step::Store { entry },
            Event::Exit { score } => Step::Exit { score },
            Event::Weighed { mv, samples, bonus } => Step::Weigh { mv: Label::Legal(mv), samples, bonus },
            Event::Grew { children } => Step::Expand { children },
            Event::Rolled { mv } => Step::Roll { mv },
            Event::PlayedOut { reward } => Step::Playout { reward },
            Event::BackedUp { samples } => Step::Backup { samples },
            _ => return,
        };
        self.send(step);
    }

    fn pulse(&mut self, _: Progress) -> Pulse {
        if self.stopped { Pulse::Stop } else { Pulse::Go }
    }
}
