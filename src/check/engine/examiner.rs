//! The line to the engine under test, the time that a test has left, and what has been found.

use std::time::{Duration, Instant};

use crate::any::{GameSettings, Move, Position};
use crate::check::{Finding, Group, Place, Rule, Severity, Verdict};
use crate::engine::{Clocks, Controls, Engine, Fault, Outside, Protocol, Spec, Traffic};
use crate::game::History;
use crate::search::Report;
use crate::text::counted;

pub struct Examiner<'a> {
    pub settings: &'a GameSettings,
    pub program: Outside,
    engine: &'a Engine,
    /// What each test may take. It asks nothing new after half of that, and waits a third of it for an answer.
    share: Duration,
    began: Instant,
    /// The position last asked about.
    place: String,
    questions: usize,
    groups: Vec<Group>,
    /// Whether it has given one result for one search, so far.
    pub is_repeatable: bool,
}

fn describe(history: &History<Position>) -> String {
    let (start, moves) = (history.start(), history.moves());
    let moves = if moves.is_empty() { String::new() } else { format!(" moves {}", start.engine_line(moves)) };
    start.position_text() + &moves
}

impl<'a> Examiner<'a> {
    pub fn new(engine: &'a Engine, settings: &'a GameSettings, log: Traffic, share: Duration) -> Self {
        Examiner {
            settings,
            program: Outside::of(engine, log).expect("only another program is questioned"),
            engine,
            share,
            began: Instant::now(),
            place: settings.new_game().position_text(),
            questions: 0,
            groups: Vec::new(),
            is_repeatable: true,
        }
    }

    pub fn protocol(&self) -> &'static dyn Protocol {
        self.engine.spec().program.protocol
    }

    pub fn begin_test(&mut self) {
        self.began = Instant::now();
    }

    pub fn has_time(&self) -> bool {
        self.began.elapsed() < self.share / 2
    }

    pub fn patience(&self) -> Duration {
        self.share / 3
    }

    pub fn new_game(&mut self) -> Result<(), Fault> {
        self.program.new_game(&mut ())
    }

    /// Findings are about this position from now on.
    pub fn turn_to(&mut self, history: &History<Position>) {
        (self.place, self.questions) = (describe(history), self.questions + 1);
    }

    /// A search to a depth, in a new game. An engine that has no depth is stopped by the time.
    pub fn search_to(&mut self, history: &History<Position>, depth: u32) -> Result<Report<Move>, Fault> {
        self.search(
            history,
            Controls { depth: Some(depth), time: Some(self.share / 20), ..Controls::default() },
            None,
        )
    }

    pub fn search(
        &mut self,
        history: &History<Position>,
        controls: Controls,
        clocks: Option<Clocks>,
    ) -> Result<Report<Move>, Fault> {
        self.turn_to(history);
        self.new_game()?;
        let spec = self.engine.spec();
        // Where the protocol has no limits, the spec's say how long to wait.
        let controls = if self.protocol().sets_up() {
            controls
        } else {
            Controls { time: spec.time.map(|time| Duration::from_millis(time.into())), ..controls }
        };
        let spec =
            Spec { policy: None, depth: None, nodes: None, time: None, ..spec.clone() }.under(controls);
        let asked = Engine::any(spec, self.settings).unwrap_or_else(|_| self.engine.clone());
        let plan = asked.plan_to_play(history, 1, &[]);
        let report = self.program.search(history, &plan, clocks, Some(self.share), &mut ())?;
        if let Some(text) = self.program.illegal_line().map(str::to_owned) {
            self.find(Rule::IllegalLine, Severity::Error, text);
        }
        Ok(report)
    }

    pub fn find(&mut self, rule: Rule, severity: Severity, text: String) {
        let mut group = Group::new(rule, severity);
        group.add(0, || Finding { place: Place::Position(self.place.clone()), text });
        self.groups.push(group);
    }

    pub fn has_found(&self, rule: Rule) -> bool {
        self.groups.iter().any(|group| group.rule == rule)
    }

    /// Files what has ended a test.
    pub fn blame(&mut self, fault: &Fault) {
        let (rule, severity) = match fault {
            Fault::Illegal { .. } => (Rule::IllegalMove, Severity::Error),
            Fault::Silent { awaited, .. } if awaited.ends_with("move") => {
                (Rule::Time, Severity::error_if(self.protocol().sets_up()))
            }
            Fault::OutOfReach(_) | Fault::Lacks(_) | Fault::Resigned => (Rule::Unchecked, Severity::Warning),
            Fault::Crashed { .. } | Fault::Flooded(_) => (Rule::Crash, Severity::Error),
            _ => (Rule::Protocol, Severity::Error),
        };
        self.find(rule, severity, format!("The engine failed: {fault}."));
    }

    pub fn verdict(self) -> Verdict {
        Verdict::new(self.groups, counted(self.questions, "question"))
    }
}
