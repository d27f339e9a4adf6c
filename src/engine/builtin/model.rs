//! Choosing and reading an engine's fuzzy models.

use std::path::Path;
use std::sync::Arc;

use super::EngineError;
use crate::any::AnyGame;
use crate::any::Form;
use crate::any::Judge;
use crate::engine::Spec;
use crate::fuzzy::{ModelError, System, read_fml};
use crate::game::digest;
use crate::search::depth::{DepthModel, LiveModel, USUAL_MODEL};
use crate::search::{Options, Switch};

/// The value of `model` that names the built-in depth model in the paper's own form.
pub const PAPER_MODEL: &str = "paper";
/// The value of `model` that names the move model that evolution starts from.
const START_MODEL: &str = "start";

pub struct Models {
    pub once: DepthModel,
    /// The spec's own, or else the game's. A search on a clock is paced by it.
    pub live: Arc<LiveModel>,
    pub has_own_live_model: bool,
    /// Of the spec's model, if that is the user's own.
    pub digest: Option<u64>,
}

/// Gives the evaluator the spec's model if that rates moves.
pub fn load_models(
    game: AnyGame,
    spec: &Spec,
    options: &Options,
    evaluator: &mut Judge,
) -> Result<Models, EngineError> {
    let rater = game.move_model.filter(|_| spec.kind.rates_moves(game));
    let built_in = if rater.is_some() { START_MODEL } else { PAPER_MODEL };
    let path = || spec.model.clone().unwrap_or_else(|| "the built-in model".into());
    let own = (spec.model.as_deref().filter(|name| *name != Path::new(built_in)))
        .map(|file| {
            read_fml(file, None)
                .map(|own| own.text().to_owned())
                .map_err(|cause| EngineError::Unreadable { path: path(), cause })
        })
        .transpose()?;
    let mut load = || -> Result<Models, ModelError> {
        if let Some(start) = rater.filter(|_| spec.model.is_some()) {
            *evaluator = evaluator.rating_by(System::from_fml(own.as_deref().unwrap_or(start))?)?;
        }
        let inputs: Vec<_> = game.depth_inputs.iter().map(|input| input.name).collect();
        let mut system = own.as_deref().filter(|_| rater.is_none()).map(System::from_fml).transpose()?;
        let live = system.take_if(|system| system.output_named(LiveModel::OUTPUT).is_ok());
        let form = if spec.model.is_some() { Form::Paper } else { Form::Probed };
        let built_in = || System::from_fml((game.depth_model)(form, options.has(Switch::Quiescence)));
        Ok(Models {
            once: DepthModel::of(system.map_or_else(built_in, Ok)?, &inputs)?,
            has_own_live_model: live.is_some(),
            live: match live {
                Some(system) => Arc::new(LiveModel::of(system, &inputs)?),
                None => game.live_model.unwrap_or(&USUAL_MODEL).model(&inputs),
            },
            digest: own.as_deref().map(digest),
        })
    };
    load().map_err(|cause| EngineError::BadModel { path: path(), cause })
}
