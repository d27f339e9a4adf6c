//! The depth that each policy chooses along the current line. Probing takes a while, so it has a thread.

use crate::any::Position;
use crate::engine::Engine;
use crate::game::Game;
use crate::game::History;
use crate::record::{NodeId, Record};
use crate::search::Pulse;
use crate::search::depth::Policy;
use crate::workbench::worker::Worker;

/// The most positions of a game that it is worked out for.
const MOST_POINTS: usize = 400;

/// The depth that each of [`Policy::COMPARED`] chooses after `ply` moves of the current line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CurvePoint {
    pub ply: usize,
    pub move_number: u32,
    pub depths: [u32; 3],
}

pub struct Curve {
    pub points: Vec<CurvePoint>,
    /// The line and the engine that it is of.
    subject: String,
    /// Its news is the points so far, and whether they are all.
    worker: Worker<(Vec<CurvePoint>, bool)>,
    pub is_complete: bool,
}

impl Curve {
    pub fn new(worker: Worker<(Vec<CurvePoint>, bool)>) -> Curve {
        Curve { points: Vec::new(), subject: String::new(), worker, is_complete: true }
    }

    /// Starts on the line through `node`, unless that is the one that it has.
    pub fn follow(&mut self, record: &Record<Position>, node: NodeId, engine: &Engine) {
        let line = record.history(record.line_end(node));
        let subject =
            format!("{:?} {:?} {} {:?}", line.start(), line.moves(), engine.spec(), engine.model_digest());
        if subject == self.subject {
            return;
        }
        (self.subject, self.is_complete) = (subject, false);
        // The old points stay until the new ones come, so that the chart does not flicker.
        self.points.retain(|point| point.ply <= line.moves().len());
        let (engine, numbering) = (engine.clone(), Record::new(line.start().clone()));
        self.worker.submit(move |link, _| {
            let stride = (line.moves().len() + 1).div_ceil(MOST_POINTS);
            let (mut history, mut points) = (History::new(line.start().clone()), Vec::new());
            for ply in 0..=line.moves().len() {
                if ply % stride == 0 && history.position().outcome().is_none() {
                    let decision = engine.decide(&history, Policy::Fixed);
                    let depths = Policy::COMPARED.map(|policy| decision.depth_of(policy));
                    points.push(CurvePoint {
                        ply,
                        move_number: numbering.move_number(history.position().move_number(), ply),
                        depths,
                    });
                }
                if link.check_in(|| (points.clone(), false)) == Pulse::Stop {
                    return;
                }
                history.extend(line.moves().get(ply).copied());
            }
            link.post((points, true));
        });
    }

    pub fn collect(&mut self) -> bool {
        self.worker.take_news().map(|news| (self.points, self.is_complete) = news).is_some()
    }
}
