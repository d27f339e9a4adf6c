//! Asking a question that takes a search to answer, and following a row of the answer.

use std::sync::Arc;

use super::actions::playable;
use super::{Motion, Steps, answers};
use crate::any::Position;
use crate::dials::Parameter;
use crate::engine::{Engine, EngineError, Kind, Spec};
use crate::game::History;
use crate::lab::Knob;
use crate::search::{MAX_DEPTH, Switch, Table};
use crate::trace::{Label, Reading, Source, TraceFile};
use crate::workbench::worker::{self, Worker};
use crate::workbench::{Done, Refusal, Workbench};

const NAME_WIDTH: usize = 18;

/// What choosing a row of an answer does.
#[derive(Clone, Debug)]
pub enum Link {
    Node(u64),
    Perft(History<Position>, u32),
    Toggle(Switch),
    Parameter(Parameter),
}

#[derive(Clone, Debug)]
pub struct Answer {
    pub title: String,
    pub rows: Vec<(String, Option<Link>)>,
    /// A line that stays in sight however the rows scroll.
    pub summary: String,
    /// The nodes searched so far, while more is to come.
    pub progress: Option<u64>,
}

impl Answer {
    pub(super) fn push(&mut self, text: impl Into<String>) {
        self.rows.push((text.into(), None));
    }
}

/// A job that fills in an answer, which is on show while it does.
pub(super) struct Inquiry<'a> {
    pub answer: Answer,
    pub link: &'a mut worker::Link<Answer>,
}

pub struct Inquirer {
    worker: Worker<Answer>,
    answer: Option<Answer>,
}

impl Inquirer {
    pub fn new(worker: Worker<Answer>) -> Self {
        Inquirer { worker, answer: None }
    }

    pub fn collect(&mut self) -> bool {
        self.worker.take_news().map(|answer| self.answer = Some(answer)).is_some()
    }

    /// `rows` show at once.
    fn ask(
        &mut self,
        title: String,
        rows: Vec<(String, Option<Link>)>,
        work: impl FnOnce(&mut Inquiry, &mut Table) + Send + 'static,
    ) {
        let answer =
            self.answer.insert(Answer { title, rows, summary: String::new(), progress: Some(0) }).clone();
        self.worker.submit(move |link, table| {
            let mut inquiry = Inquiry { answer, link };
            work(&mut inquiry, table);
            inquiry.link.post(Answer { progress: None, ..inquiry.answer });
        });
    }
}

impl Workbench {
    pub fn answer(&self) -> Option<&Answer> {
        self.stepper.inquirer.answer.as_ref()
    }

    pub fn close_answer(&mut self) {
        self.stepper.inquirer.worker.cancel();
        self.stepper.inquirer.answer = None;
    }

    pub fn follow_answer(&mut self, row: usize) -> Done {
        match self.answer().and_then(|answer| answer.rows.get(row)?.1.clone()) {
            Some(Link::Node(id)) => {
                self.close_answer();
                self.with_steps(|steps| steps.move_by(Motion::Node(id)))?
            }
            Some(Link::Perft(history, depth)) => self.browse_perft_from(history, depth),
            Some(Link::Toggle(switch)) => {
                let (mut spec, is_on) = self
                    .with_steps(|steps| (steps.engine.spec().clone(), steps.engine.options().has(switch)))?;
                spec.switch(switch, !is_on);
                self.use_spec(spec)?;
                self.list_switches()
            }
            Some(Link::Parameter(_)) | None => Ok(()),
        }
    }

    /// The parameter on a row of the answer, if it is a list of those.
    pub fn parameter_at(&self, row: usize) -> Option<&Parameter> {
        if let Link::Parameter(parameter) = self.answer()?.rows.get(row)?.1.as_ref()? {
            Some(parameter)
        } else {
            None
        }
    }

    /// Moves it by so many of its steps. The view's search starts over with that.
    pub fn adjust_parameter(&mut self, row: usize, steps: isize) -> Done {
        let Some(parameter) = self.parameter_at(row).cloned() else { return Ok(()) };
        let mut spec = self.engine().spec().clone();
        spec.set_param(
            &parameter.name,
            Knob::of(&parameter, 0.0).nearest(parameter.value + steps as f64 * parameter.step),
        );
        self.use_spec(spec)?;
        self.list_parameters()
    }

    /// The parameters of the view's engine, and what its search costs with them.
    pub fn list_parameters(&mut self) -> Done {
        let (engine, traced) = (self.engine().clone(), self.steps().map(|steps| steps.source().clone()));
        let parameters = engine.parameters();
        if engine.spec().is_external()
            || parameters.is_empty()
            || traced.as_ref().is_some_and(Source::is_file)
        {
            return Err(Refusal::because(
                "only a built-in search has parameters here; :set option.NAME=VALUE sets an outside engine's",
            ));
        }
        let width =
            parameters.iter().map(|parameter| parameter.name.len().min(NAME_WIDTH)).max().unwrap_or(0);
        let row = |parameter: Parameter| {
            let needs = parameter.needs.as_ref().map_or(String::new(), |needs| format!(" (needs {needs})"));
            (
                format!("{:width$} {:>6}  {}{needs}", parameter.name, parameter.value, parameter.description),
                Some(Link::Parameter(parameter)),
            )
        };
        let source = traced.unwrap_or_else(|| self.source_of(&engine, &self.history, 1));
        let reading = self.steps().map_or(Reading::MaxMin, |steps| steps.reading);
        self.stepper.inquirer.ask(
            format!("Parameters of {}", engine.spec()),
            parameters.into_iter().map(row).collect(),
            move |inquiry, table| answers::cost(inquiry, table, &source, reading),
        );
        Ok(())
    }

    fn subject(&mut self) -> Result<(Arc<Source>, Reading), Refusal> {
        self.with_steps(|steps| (Arc::clone(steps.player.source()), steps.reading))
    }

    /// What became of a line of play from the root; with no text, of the one being stepped through.
    pub fn ask_why_not(&mut self, text: &str) -> Done {
        let text = if text.is_empty() { self.path_text() } else { text.to_owned() };
        let root = self.steps().map_or(Some(self.history.position().clone()), |steps| steps.at.root.clone());
        let is_file = self.steps().is_some_and(|steps| steps.source().is_file());
        let path = match root.as_ref().and_then(|root| root.path_to(&text)) {
            Some(path) => path.into_iter().map(Label::Legal).collect(),
            None => Label::read_path(&text, root.as_ref(), is_file).map_err(Refusal::Because)?,
        };
        if path.is_empty() {
            return Err(Refusal::because("name a move, or several from the root, after :why"));
        }
        let (source, reading) = self.subject()?;
        let outside = source.planned().and_then(|(engine, _, root)| {
            engine.outside_width(root.position(), &root.position().parse_line(&text).ok()?)
        });
        self.stepper.inquirer.ask(
            format!("Why not {text}?"),
            outside.map(|text| (text, None)).into_iter().collect(),
            move |inquiry, table| answers::why_not(inquiry, table, &source, path, reading),
        );
        Ok(())
    }

    /// The search on show against another engine's.
    pub fn ask_versus(&mut self, spec: &str) -> Done {
        let settings = self.settings();
        let engine = Engine::new(Spec::parse(spec, settings)?.settled(settings), settings)?;
        let (first, _) = self.subject()?;
        self.compare_with(self.source_of(&engine, playable(&first)?, first.options.lines))
    }

    /// The search on show against a trace.
    pub fn ask_versus_trace(&mut self, file: TraceFile) -> Done {
        let (first, _) = self.subject()?;
        let header = file.header(self.settings(), first.history.as_ref());
        self.compare_with(Source::file(file, header?, self.settings()))
    }

    fn compare_with(&mut self, second: Source) -> Done {
        let (first, reading) = self.subject()?;
        first.check_comparable(&second).map_err(Refusal::Because)?;
        self.stepper.inquirer.ask("Two searches".to_owned(), Vec::new(), move |inquiry, table| {
            answers::versus(inquiry, table, [&first, &second], reading)
        });
        Ok(())
    }

    /// Each algorithm at the depth on show, under the same conventions.
    pub fn ask_algorithms(&mut self) -> Done {
        let (source, reading) = self.subject()?;
        let (engine, history) = (self.with_steps(|steps| steps.engine.clone())?, playable(&source)?);
        Kind::Pvs.check(history.position()).map_err(EngineError::from)?;
        let planned = source.planned().filter(|(engine, ..)| !engine.options().algorithm.samples());
        let depth =
            planned.map_or_else(|| engine.base_depth(history.position()), |(_, plan, _)| plan.decision.depth);
        let mut sources = Vec::new();
        for kind in [Kind::AlphaBeta, Kind::Pvs, Kind::Full, Kind::Minimax]
            .into_iter()
            .filter(|kind| !kind.samples(self.game()))
        {
            let spec =
                Spec { depth: Some(depth), nodes: Some(answers::MOST_NODES), ..engine.spec().recast(kind) };
            sources.push(self.source_of(&Engine::new(spec, self.settings())?, history, 1));
        }
        self.stepper.inquirer.ask(
            format!("The algorithms at depth {depth}"),
            Vec::new(),
            move |inquiry, table| answers::algorithms(inquiry, table, &sources, reading),
        );
        Ok(())
    }

    /// The switches, to be toggled, and what the search costs with them.
    pub fn list_switches(&mut self) -> Done {
        let (source, reading) = self.subject()?;
        if source.is_file() {
            return Err(Refusal::because(
                "a trace from a file has no switches; :versus compares it with one of our engines",
            ));
        }
        let options = *self.with_steps(|steps: &mut Steps| steps.engine.clone())?.options();
        let row = |&switch: &Switch| {
            let mark = if options.has(switch) { 'x' } else { ' ' };
            (format!("[{mark}] {:11} {}", switch.name(), switch.summary()), Some(Link::Toggle(switch)))
        };
        let mut switches: Vec<_> =
            Switch::ALL.iter().filter(|switch| switch.serves(options.algorithm)).collect();
        if self.game().is_written_out() {
            let is_plain = Kind::Pvs.check(self.history.position()).is_ok()
                && self.engine().spec().kind != Kind::Expectimax;
            let orders =
                [Switch::Deepening, Switch::Table, Switch::Ordering, Switch::History, Switch::Aspiration];
            switches.retain(|switch| {
                switch.is_convention() || is_plain && (orders.contains(switch) || switch.is_for_sampling())
            });
            switches.sort_by_key(|switch| !switch.is_convention());
        }
        let title = format!("Switches of {}", source.name);
        self.stepper.inquirer.ask(title, switches.into_iter().map(row).collect(), move |inquiry, table| {
            answers::cost(inquiry, table, &source, reading)
        });
        Ok(())
    }

    /// Perft by move, from the position on the board.
    pub fn browse_perft(&mut self, depth: u32) -> Done {
        let stepped = self
            .steps()
            .map(|steps| steps.at.current().map_or(steps.at.root.as_ref(), |frame| frame.position.as_ref()));
        let position = stepped
            .unwrap_or(Some(self.history.position()))
            .ok_or_else(|| Refusal::because("this node's position is not known"))?;
        self.browse_perft_from(History::new(position.clone()), depth)
    }

    fn browse_perft_from(&mut self, history: History<Position>, depth: u32) -> Done {
        if !(1..=MAX_DEPTH).contains(&depth) {
            return Err(Refusal::because(format!("perft takes a depth from 1 to {MAX_DEPTH}")));
        }
        let moves = history.start().line_text(history.moves()).join(" ");
        let title = format!("Perft {depth}{}{moves}", if moves.is_empty() { "" } else { " after " });
        self.stepper
            .inquirer
            .ask(title, Vec::new(), move |inquiry, _| answers::perft_by_move(inquiry, &history, depth));
        Ok(())
    }
}
