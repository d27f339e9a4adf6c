//! What `full` is in chess, and the position as the depth policies see it.

use crate::any::{Kit, KitError, usual_features};
use crate::game::chess::{Chess, FULL_PHASE, Pieces, Tapered};
use crate::game::{Game, mixed};
use crate::search::depth::Features;
use crate::search::{Options, Params, Switch};

const PIECES: u32 = 32;
const PHASES: [&str; 3] = ["opening", "middle", "end"];
/// In check there are few moves, but that says little of the tree beyond.
const TYPICAL_MOVES: f64 = 30.0;

pub(super) fn full() -> Options {
    use Switch::*;
    let mut full = [
        NullMove,
        Exchanges,
        Aspiration,
        Counters,
        Extensions,
        Continuation,
        Memory,
        QuiescenceTable,
        Correction,
        Singular,
    ]
    .into_iter()
    .fold(Options::full(), Options::with);
    // Surakarta's margins suit a game in which a quiet move changes little.
    full.params = Params {
        futility_depth: 7,
        rfp_margin: 75,
        futility_margin: 90,
        futility_per_ply: 70,
        lmp_moves: 5,
        lmp_growth: 2,
        lmr_base: 70,
        lmr_growth: 20,
        lmr_depth: 3,
        lmr_history: 4000,
        history_bonus: 200,
        history_most: 1600,
        probcut_margin: 180,
        aspiration_window: 25,
        delta_even: 120,
        delta_winning: 1100,
        trading_plies: 6,
        correction_rate: 32,
        correction_most: 60,
        singular_margin: 20,
        singular_depth: 6,
        pacing_moves: 28,
        // The live model about doubles this in a level game, and a game of chess is long.
        pacing_share: 55,
        ..Params::USUAL
    };
    full
}

pub(super) fn equip(_: &Tapered, kit: Kit) -> Result<(Tapered, Option<u64>), KitError> {
    let path = kit
        .weights
        .filter(|_| kit.tablebase.is_none())
        .ok_or(KitError::NotTaken(Chess::NAME, "tablebase"))?;
    let weights = Tapered::read(path).map_err(|cause| KitError::Weights { path: path.to_owned(), cause })?;
    let digest = mixed(weights.to_bytes().into_iter().map(u64::from));
    Ok((weights, Some(digest)))
}

/// The usual ones, with the phase told by the pieces that are left.
pub(super) fn features(position: &Chess, weights: &Tapered) -> Features {
    let mut features = usual_features(position, weights);
    let phase = 2.0 * f64::from(FULL_PHASE - Pieces::of(position).phase()) / f64::from(FULL_PHASE);
    features.inputs.iter_mut().filter(|(name, _)| *name == "phase").for_each(|(_, value)| *value = phase);
    Features {
        phase: PHASES[phase.round() as usize],
        taken: PIECES - position.board.occupied().len(),
        branching: features.branching.midpoint(TYPICAL_MOVES),
        ..features
    }
}
