//! The `[chess]` section, and the weights that a spec can set.

use serde::Deserialize;
use toml::Spanned;

use crate::any::Local;
use crate::dials::Dials;
use crate::game::Game;
use crate::game::chess::weights::*;
use crate::game::chess::{Chess, PIECE_NAMES, Variant};
use crate::search::depth::Policy;
use crate::settings::{Engines, Fault, Openings, Presets, Review, Settings};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Section {
    policy: Policy,
    steps: Spanned<String>,
    review: Review,
    presets: Presets,
    openings: Openings,
    engines: Engines,
}

pub(super) fn configure(settings: &mut Settings) -> Result<Local<Variant, Tapered>, Fault> {
    let own: Section = settings.section(Chess::NAME)?;
    settings.lay_over(own.policy, own.steps, own.review, own.presets, own.openings);
    Ok(Local::new(Tapered::default(), own.engines))
}

pub(super) fn weigh(evaluator: &Tapered, dials: &mut Dials, _: bool) -> Tapered {
    let mut weights = evaluator.weights();
    dials.needs = None;
    let pieces = (MATERIAL..BISHOP_PAIR)
        .zip(PIECE_NAMES)
        .map(|(index, name)| (index, name, format!("a {name}"), 0..=2000, 20));
    let others = [
        (BISHOP_PAIR, "bishop_pair", "having both bishops"),
        (OPEN_FILE, "open_file", "a rook on a file with no pawn"),
        (DOUBLED, "doubled", "a pawn behind another of its side"),
        (ISOLATED, "isolated", "a pawn with none of its side on the files beside it"),
        (SHIELD, "shield", "a pawn just in front of its king"),
        (TEMPO, "tempo", "having the move"),
    ];
    for (index, name, what, range, step) in
        pieces.chain(others.map(|(index, name, what)| (index, name, what.to_owned(), -200..=200, 6)))
    {
        for (weight, phase) in weights[index].iter_mut().zip(["middle", "end"]) {
            let mut points = i32::from(*weight);
            let description = format!("Points for {what}, in the {phase} game");
            dials.show(&mut points, &format!("eval.{phase}.{name}"), range.clone(), step, &description);
            *weight = points as i16;
        }
    }
    Tapered::new(weights)
}
