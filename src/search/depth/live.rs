//! The live fuzzy policy: after each iteration, a fuzzy system says how deep the search should go.

use std::f64::consts::LN_2;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::{Cost, Features, Pass};
use crate::fuzzy::{ModelError, System};
use crate::game::Score;
use crate::search::MAX_DEPTH;

/// A change of the best move counts for this much of itself an iteration later.
const CHURN_FADE: f64 = 0.75;
/// The least and most that a ply is taken to add to the logarithm of the nodes.
const GROWTH: [f64; 2] = [0.2, 3.0];
/// What stands for a share that an outside engine does not tell.
const USUAL_SHARE: f64 = 0.5;

/// A fuzzy system with the output `extra effort`: how many times the usual nodes should be doubled, or halved.
#[derive(Debug, PartialEq)]
pub(crate) struct LiveModel {
    pub system: System,
    pub output: usize,
}

impl LiveModel {
    pub const OUTPUT: &str = "extra effort";
    pub const STRENGTH: &str = "strength";
    /// What the search finds out. A model may take its game's inputs too.
    pub const INPUTS: [&str; 6] = [Self::STRENGTH, "churn", "steady", "share", "trend", "effort"];

    pub fn of(system: System, game_inputs: &[&str]) -> Result<LiveModel, ModelError> {
        let mut known = [&Self::INPUTS[..], game_inputs].concat();
        known.extend((!known.contains(&"phase")).then_some("phase"));
        system.inputs_among(&known)?;
        Ok(LiveModel { output: system.output_named(Self::OUTPUT)?, system })
    }
}

/// A live model that comes with the program. It is read once, when it is first needed.
pub(crate) struct Shipped {
    fml: &'static str,
    model: OnceLock<Arc<LiveModel>>,
}

/// Surakarta's, which serves any game that has none of its own.
pub(crate) static USUAL_MODEL: Shipped = Shipped::new(include_str!("live.fml"));

impl Shipped {
    pub const fn new(fml: &'static str) -> Shipped {
        Shipped { fml, model: OnceLock::new() }
    }

    pub fn model(&self, game_inputs: &[&str]) -> Arc<LiveModel> {
        let read = || LiveModel::of(System::from_fml(self.fml)?, game_inputs);
        Arc::clone(self.model.get_or_init(|| Arc::new(read().expect("a built-in model is sound"))))
    }
}

/// What a finished iteration has found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finding<M> {
    pub depth: u32,
    pub best: M,
    pub score: Score,
    /// The best move's share of the iteration's nodes.
    pub share: Option<f64>,
    /// Since the search began; 0 if unknown.
    pub nodes: u64,
    pub elapsed: Duration,
    /// On a game clock, the part of the move's share that is used up.
    pub spent: Option<f64>,
}

/// All that the policy knows before a search begins.
#[derive(Clone, Debug)]
pub(crate) struct Steering {
    pub model: Arc<LiveModel>,
    /// What a position with no extra effort is searched to. On a game clock, the move's share takes its place.
    pub base_depth: u32,
    /// The points that count as one piece.
    pub piece_points: f64,
    /// The game's inputs.
    pub inputs: Vec<(&'static str, f64)>,
    /// What a depth is expected to take, and the branching to go with it.
    pub cost: Option<(Cost, f64)>,
    /// If not, its decisions are only told.
    pub is_binding: bool,
}

impl Steering {
    /// For a search on a game clock that knows nothing of its game.
    pub fn plain() -> Steering {
        Steering {
            model: USUAL_MODEL.model(&[]),
            base_depth: MAX_DEPTH,
            piece_points: Features::UNIT,
            inputs: Vec::new(),
            cost: None,
            is_binding: true,
        }
    }

    /// Decides after the last of some iterations, which follow one another. There must be one.
    pub fn judge<M: PartialEq>(&self, findings: &[Finding<M>]) -> Pass {
        let (last, back) = (&findings[findings.len() - 1], |count: usize| {
            &findings[findings.len().saturating_sub(1 + count)]
        });
        let pieces = |finding: &Finding<M>| f64::from(finding.score.points()) / self.piece_points;
        let churn = findings
            .windows(2)
            .fold(0.0, |churn, pair| CHURN_FADE * churn + f64::from(pair[0].best != pair[1].best));
        let steady = findings.iter().rev().take_while(|finding| finding.best == last.best).count();
        let effort =
            self.cost.map(|(cost, branching)| (last.nodes as f64 / cost.nodes(branching, last.depth)).log2());
        // A score swings with the side that moves last, so its trend is over two iterations.
        let found = [
            pieces(last),
            churn,
            steady as f64,
            last.share.unwrap_or(USUAL_SHARE),
            pieces(last) - pieces(back(2)),
            effort.unwrap_or(0.0),
        ];
        let given = || {
            LiveModel::INPUTS
                .into_iter()
                .zip(found)
                .chain(self.inputs.iter().copied())
                .chain([("phase", 1.0)])
        };
        let value = |name: &str| {
            given().find(|(known, _)| known.eq_ignore_ascii_case(name)).map_or(0.0, |(_, value)| value)
        };
        let system = &self.model.system;
        let inference =
            system.infer(&system.inputs().iter().map(|input| value(&input.name)).collect::<Vec<_>>());

        let (growth, depth) = (growth(back(findings.len() / 2), last), f64::from(last.depth));
        let base =
            last.spent.map_or(self.base_depth.into(), |spent| depth - spent.max(f64::EPSILON).ln() / growth);
        let target =
            (base + inference.outputs[self.model.output].value * LN_2 / growth).clamp(1.0, MAX_DEPTH.into());
        Pass {
            depth: last.depth,
            target,
            continues: target.round() > depth,
            strength: pieces(last),
            steady,
            growth,
            elapsed: last.elapsed,
            values: inference.values,
            model: Arc::clone(&self.model),
        }
    }
}

/// What a ply has added to the logarithm of the nodes, or failing those of the time.
fn growth<M>(from: &Finding<M>, to: &Finding<M>) -> f64 {
    let ratios = [to.nodes as f64 / from.nodes as f64, to.elapsed.div_duration_f64(from.elapsed)];
    let per_ply = ratios.map(|ratio| ratio.ln() / (f64::from(to.depth) - f64::from(from.depth)));
    per_ply
        .into_iter()
        .find(|growth| growth.is_finite() && to.depth > from.depth)
        .map_or(LN_2, |growth| growth.clamp(GROWTH[0], GROWTH[1]))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each iteration doubles the nodes.
    fn judged(iterations: &[(char, i32)], spent: Option<f64>) -> Pass {
        let finding = |(depth, &(best, points)): (u32, &(char, i32))| Finding {
            depth,
            best,
            score: Score::estimate(points),
            share: None,
            nodes: 10 << depth,
            elapsed: Duration::from_millis(1 << depth),
            spent,
        };
        Steering { base_depth: 12, ..Steering::plain() }
            .judge(&(1..).zip(iterations).map(finding).collect::<Vec<_>>())
    }

    #[test]
    fn doubt_earns_depth_and_a_decided_game_loses_it() {
        let target = |iterations: &[(char, i32)]| judged(iterations, None).target;
        let plain = target(&[('a', 5); 3]);
        assert!(plain < target(&[('a', 5), ('c', 5), ('b', 5)]));
        assert!(plain > target(&[('a', 300); 3]) + 2.0 && plain > target(&[('a', -300); 3]) + 2.0);
    }

    #[test]
    fn on_a_clock_the_share_stands_for_the_base_depth() {
        let [early, late] = [1.0 / 512.0, 64.0].map(|spent| judged(&[('a', 5); 3], Some(spent)));
        assert!((early.target - judged(&[('a', 5); 3], None).target).abs() < 1e-9);
        assert!(early.continues && !late.continues);
        let plies = early.target.round() - 3.0;
        assert!(
            (early.time_to(early.target.round() as u32).as_secs_f64() / 0.008 - plies.exp2()).abs() < 1e-3
        );
    }
}
