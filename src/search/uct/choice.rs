//! Choosing among the root moves once they have been sampled.

use crate::game::{Evaluator, Game};
use crate::search::{Algorithm, Line, Options, Samples, Switch};

/// The winning possibility of each move that has had a playout: its win rate, less the mean of all such moves'.
pub fn possibility<M>(lines: &[Line<M>]) -> impl Fn(&Line<M>) -> Option<f64> + use<M> {
    let rate =
        |line: &Line<M>| line.samples.filter(|samples| samples.visits > 0).map(|samples| samples.win_rate);
    let mean = lines.iter().filter_map(rate).sum::<f64>() / lines.iter().filter_map(rate).count() as f64;
    move |line| rate(line).map(|rate| rate - mean)
}

/// Puts the best line first. A proof outranks all else.
pub(super) fn rank<G: Game>(
    lines: &mut Vec<Line<G::Move>>,
    position: &G,
    evaluator: &impl Evaluator<G>,
    options: &Options,
) {
    let possibility = possibility(lines);
    let merit = |line: &Line<G::Move>| {
        let Samples { visits, win_rate } = line.samples.unwrap_or_default();
        let proof = line.score.proof().map_or(0, |proof| if proof.winning { 1 } else { -1 });
        match options.algorithm {
            Algorithm::Flat if options.has(Switch::Priors) => {
                (proof, evaluator.rating(position, line.moves[0], possibility(line)), win_rate)
            }
            Algorithm::Flat => (proof, visits.min(1) as f64, win_rate),
            // In a tree, visits are the surer guide: a win rate may rest on a few lucky playouts.
            _ => (proof, visits as f64, win_rate),
        }
    };
    let mut ranked: Vec<_> = lines.drain(..).map(|line| (merit(&line), line)).collect();
    ranked.sort_by(|(a, _), (b, _)| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)).then(b.2.total_cmp(&a.2)));
    lines.extend(ranked.into_iter().map(|(_, line)| line));
}
