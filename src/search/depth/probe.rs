//! Shallow searches whose findings are inputs of the fuzzy policy.

use super::Features;
use crate::game::{Captures, Evaluator, History, Score};
use crate::search::{Limits, Options, Request, Switch, Table};
use crate::text::figures;

/// The depth of the probe, for an engine that follows captures itself.
const DEPTH: u32 = 3;
/// An engine that does not follow them is so quick that only a shallower probe pays.
const PLAIN_DEPTH: u32 = 1;
/// The depth at which such an engine's own choice of move is tried out.
const GLANCE_DEPTH: u32 = 3;
/// Every probe stays this far short of the base depth.
const SHORT_OF_BASE: u32 = 2;
const MOST_NODES: u64 = 60_000;
/// Of a node budget, probing takes at most one part in this many.
const BUDGET_PARTS: u64 = 4;

/// The searches of one probe, and the nodes that they have taken.
struct Probe<'a, G: Captures, E> {
    history: &'a History<G>,
    evaluator: &'a E,
    allowed: u64,
    nodes: u64,
}

impl<G: Captures, E: Evaluator<G>> Probe<'_, G, E> {
    /// The best moves, with their scores.
    fn search(&mut self, options: Options, depth: u32, only: &[G::Move]) -> Vec<(G::Move, Score)> {
        let mut options = options.without(Switch::Table);
        options.threads = 1;
        // A search that samples makes one simulation even where none is allowed.
        let limits = Limits { nodes: Some(self.allowed.saturating_sub(self.nodes)), ..Limits::depth(depth) };
        let request = Request { only, ..Request::new(self.history, options, limits) };
        let report = request.run(self.evaluator, &mut Table::default(), &mut ());
        self.nodes += report.nodes;
        report.lines.iter().map(|line| (line.moves[0], line.score)).collect()
    }
}

impl Features {
    /// Evaluation points to one unit of the inputs, and of military strength.
    pub(crate) const UNIT: f64 = 100.0;

    /// The inputs that [`Features::probe`] adds.
    ///
    /// - `lead`: the best move's score, in hundreds of points.
    /// - `gap`: how far it is ahead of the second best.
    /// - `doubt`: for an engine without quiescence, how much worse its own shallow choice is once
    ///   captures are followed: 0 for nothing, rising steeply to 1 for a hundred points.
    /// - `effort`: the natural logarithm of the nodes of the probing search that is most like the
    ///   engine's own.
    pub const PROBED: [&'static str; 4] = ["lead", "gap", "doubt", "effort"];

    pub(crate) fn effort(&self) -> f64 {
        self.inputs.iter().find(|(name, _)| *name == "effort").map_or(0.0, |&(_, value)| value)
    }

    /// Such as `640 nodes, lead 0.12, gap 0.03`, if there was a probe.
    pub(crate) fn probe_text(&self) -> Option<String> {
        let shown = self
            .inputs
            .iter()
            .filter(|&&(name, value)| matches!(name, "lead" | "gap") || name == "doubt" && value > 0.0);
        let findings: String = shown.map(|(name, value)| format!(", {name} {value:.2}")).collect();
        (self.probe_nodes > 0).then(|| format!("{} nodes{findings}", figures::count(self.probe_nodes as f64)))
    }

    /// Searches a little, on behalf of an engine with these options and this base depth, and adds what
    /// that shows to the inputs.
    pub fn probe<G: Captures>(
        &mut self,
        history: &History<G>,
        evaluator: &impl Evaluator<G>,
        engine: &Options,
        base_depth: u32,
        budget_nodes: Option<u64>,
    ) {
        let allowed = budget_nodes.map_or(MOST_NODES, |budget| (budget / BUDGET_PARTS).min(MOST_NODES));
        let mut probe = Probe { history, evaluator, allowed, nodes: 0 };
        let short = |depth: u32| depth.min(base_depth.saturating_sub(SHORT_OF_BASE)).max(1);
        let is_plain = !engine.has(Switch::Quiescence);
        let depth = short(if is_plain { PLAIN_DEPTH } else { DEPTH });
        let mut careful = if is_plain { Options::classic() } else { *engine };
        careful.width = engine.width;
        let mut two_lines = careful;
        two_lines.lines = 2;

        let best = probe.search(two_lines, depth, &[]);
        let mut effort = probe.nodes;
        let lead = best.first().map_or(0, |(_, score)| score.points());
        let behind = |score: &Score| f64::from(lead - score.points()).max(0.0);
        let is_forced = history.position().count_moves() == 1;
        let gap = best.get(1).map_or(if is_forced { Self::UNIT } else { 0.0 }, |(_, score)| behind(score));
        let mut doubt = 0.0;
        if is_plain && let Some(&(own, _)) = probe.search(*engine, short(GLANCE_DEPTH), &[]).first() {
            effort = probe.nodes - effort;
            let known = best.iter().copied().find(|&(mv, _)| mv == own);
            let tried = known.or_else(|| probe.search(careful, depth, &[own]).first().copied());
            doubt = tried.map_or(0.0, |(_, score)| behind(&score).ln_1p() / Self::UNIT.ln_1p());
        }
        let effort = (effort.max(1) as f64).ln();
        self.inputs.extend(Self::PROBED.into_iter().zip([
            f64::from(lead) / Self::UNIT,
            gap / Self::UNIT,
            doubt,
            effort,
        ]));
        self.probe_nodes += probe.nodes;
    }
}
