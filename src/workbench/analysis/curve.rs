//! The depth that each policy chooses along the current line. The fuzzy one has to search for that, so it has a thread.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use crate::any::Position;
use crate::engine::Engine;
use crate::engine::Spec;
use crate::game::Game;
use crate::game::History;
use crate::game::digest;
use crate::record::{NodeId, Record};
use crate::search::Pulse;
use crate::search::Stop;
use crate::search::depth::Policy;
use crate::sync::lock;
use crate::workbench::worker::Worker;

/// The most positions of a game that it is worked out for.
const MOST_POINTS: usize = 400;

/// The depth that each of [`Policy::COMPARED`] chooses after `ply` moves of the current line, once that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CurvePoint {
    pub ply: usize,
    pub move_number: u32,
    pub depths: [Option<u32>; 3],
}

pub struct Curve {
    pub points: Vec<CurvePoint>,
    /// The line and the engine that it is of.
    subject: String,
    /// The depths of live searches so far, by the digest of engine and game.
    searched: Arc<Mutex<HashMap<u64, u32>>>,
    /// Its news is the points so far, and whether they are all.
    worker: Worker<(Vec<CurvePoint>, bool)>,
    pub is_complete: bool,
    /// The searches take a core and a table, so they wait until somebody looks.
    pub(super) may_search: bool,
}

impl Curve {
    pub fn new(worker: Worker<(Vec<CurvePoint>, bool)>) -> Curve {
        Curve {
            points: Vec::new(),
            subject: String::new(),
            searched: Arc::default(),
            worker,
            is_complete: true,
            may_search: false,
        }
    }

    /// Starts on the line through `node`, unless that is the one that it has.
    pub fn follow(&mut self, record: &Record<Position>, node: NodeId, engine: &Engine, lines: usize) {
        let line = record.history(record.line_end(node));
        let searcher = format!(
            "{} {:?} {lines} {:?}",
            Spec { policy: None, ..engine.spec().clone() },
            engine.model_digest(),
            line.start()
        );
        // An outside engine's one process is busy with the analysis.
        let searches = self.may_search && !engine.spec().is_external();
        let subject = format!("{searcher} {searches} {:?}", line.moves());
        if subject == self.subject {
            return;
        }
        (self.subject, self.is_complete) = (subject, false);
        // The old points stay until the new ones come, so that the chart does not flicker.
        self.points.retain(|point| point.ply <= line.moves().len());
        let (engine, numbering, searched) =
            (engine.clone(), Record::new(line.start().clone()), Arc::clone(&self.searched));
        self.worker.submit(move |link, table| {
            let stride = (line.moves().len() + 1).div_ceil(MOST_POINTS);
            let key = |ply: usize| digest(&format!("{searcher} {:?}", &line.moves()[..ply]));
            let (mut history, mut points) = (History::new(line.start().clone()), Vec::new());
            for ply in 0..=line.moves().len() {
                if ply % stride == 0 && history.position().outcome().is_none() {
                    let decision = engine.decide(&history, Policy::Fixed);
                    let fuzzy = if engine.decides_live() {
                        lock(&searched).get(&key(ply)).copied()
                    } else {
                        Some(decision.fuzzy)
                    };
                    let move_number = numbering.move_number(history.position().move_number(), ply);
                    points.push(CurvePoint {
                        ply,
                        move_number,
                        depths: [Some(decision.fixed), Some(decision.linear), fuzzy],
                    });
                }
                if link.check_in(|| (points.clone(), false)) == Pulse::Stop {
                    return;
                }
                history.extend(line.moves().get(ply).copied());
            }
            for index in (0..points.len()).filter(|_| searches) {
                let CurvePoint { ply, depths: [.., None], .. } = points[index] else { continue };
                link.post((points.clone(), false));
                let history = line.until(ply);
                let report =
                    engine.run(table, &history, &engine.plan(&history, Policy::Fuzzy, lines, &[]), link);
                if report.stop == Stop::Cancelled {
                    return;
                }
                lock(&searched).insert(key(ply), report.depth);
                points[index].depths[2] = Some(report.depth).filter(|&depth| depth > 0);
            }
            link.post((points, true));
        });
    }

    /// Leaves the cores to others until it follows a line again.
    pub fn rest(&mut self) {
        self.worker.cancel();
        (self.subject, self.is_complete) = (String::new(), true);
    }

    pub fn collect(&mut self) -> bool {
        self.worker.take_news().map(|news| (self.points, self.is_complete) = news).is_some()
    }
}
