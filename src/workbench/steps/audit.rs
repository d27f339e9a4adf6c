//! Checking a trace in the background while it is stepped through.

use crate::check::{Finding, Group, Verdict, audit};
use crate::search::Pulse;
use crate::trace::{Flow, Source};
use crate::workbench::worker::Worker;

pub enum Stage {
    /// With the nodes so far.
    Checking(u64),
    Checked(Verdict),
}

pub struct Audit {
    worker: Worker<Stage>,
    stage: Stage,
    /// The place among the findings of the one last gone to.
    pub(super) chosen: Option<usize>,
}

impl Audit {
    pub(super) fn new(source: &Source, worker: Worker<Stage>) -> Audit {
        let mut audit = Audit { worker, stage: Stage::Checking(0), chosen: None };
        audit.load(source);
        audit
    }

    pub(super) fn load(&mut self, source: &Source) {
        self.worker.cancel();
        (self.stage, self.chosen) = (Stage::Checking(0), None);
        let Some((file, header)) = source.traced().map(|(file, header)| (file.clone(), header.clone()))
        else {
            return;
        };
        self.worker.submit(move |link, _| {
            let pulse = &mut |nodes| match link.check_in(|| Stage::Checking(nodes)) {
                Pulse::Stop => Flow::Break(()),
                _ => Flow::Continue(()),
            };
            // Damage is told when the steps come upon it.
            let (verdict, _) = audit(&file, &header, pulse);
            link.post(Stage::Checked(verdict));
        });
    }

    pub(super) fn collect(&mut self) -> bool {
        self.worker.take_news().map(|stage| self.stage = stage).is_some()
    }

    /// What was found, or else the nodes checked so far.
    pub fn verdict(&self) -> Result<&Verdict, u64> {
        match &self.stage {
            Stage::Checking(nodes) => Err(*nodes),
            Stage::Checked(verdict) => Ok(verdict),
        }
    }

    pub fn findings(&self) -> impl Iterator<Item = (&Group, &Finding)> {
        self.verdict().into_iter().flat_map(Verdict::findings)
    }

    pub fn chosen(&self) -> Option<usize> {
        self.chosen
    }

    /// A finding at a node: the one gone to, if it is there.
    pub fn at(&self, id: u64) -> Option<(&Group, &Finding)> {
        let chosen = self.chosen.and_then(|place| self.findings().nth(place));
        chosen.into_iter().chain(self.findings()).find(|(_, finding)| finding.place.node() == Some(id))
    }
}
