//! Choosing and reading an engine's fuzzy models.

use std::path::Path;

use super::EngineError;
use crate::engine::Spec;
use crate::fuzzy::{ModelError, System, read_fml};
use crate::game::digest;
use crate::players::Form;
use crate::search::depth::DepthModel;
use crate::search::{Options, Switch};
use crate::settings::Configured;

/// The value of `model` that names the built-in depth model in the paper's own form.
pub const PAPER_MODEL: &str = "paper";
/// The value of `model` that names the move model that evolution starts from.
const START_MODEL: &str = "start";

/// Gives the evaluator the spec's model if that rates moves. Returns the depth model, and the digest of the spec's
/// model if it is the user's own.
pub fn load_models<G: Configured>(
    spec: &Spec,
    options: &Options,
    evaluator: &mut G::Evaluator,
) -> Result<(DepthModel, Option<u64>), EngineError> {
    let rater = G::RATER.filter(|_| spec.kind.rates_moves::<G>());
    let built_in = if rater.is_some() { START_MODEL } else { PAPER_MODEL };
    let path = || spec.model.clone().unwrap_or_else(|| "the built-in model".into());
    let own = (spec.model.as_deref().filter(|name| *name != Path::new(built_in)))
        .map(|file| {
            read_fml(file, None)
                .map(|own| own.text().to_owned())
                .map_err(|cause| EngineError::Unreadable { path: path(), cause })
        })
        .transpose()?;
    let mut load = || -> Result<DepthModel, ModelError> {
        if let Some(rater) = rater.as_ref().filter(|_| spec.model.is_some()) {
            (rater.install)(evaluator, System::from_fml(own.as_deref().unwrap_or(rater.start))?)?;
        }
        let form = if spec.model.is_some() { Form::Paper } else { Form::Probed };
        let text = own
            .as_deref()
            .filter(|_| rater.is_none())
            .unwrap_or(G::depth_model(form, options.has(Switch::Quiescence)));
        DepthModel::from_fml(text, &G::DEPTH_INPUTS.iter().map(|input| input.name).collect::<Vec<_>>())
    };
    Ok((load().map_err(|cause| EngineError::BadModel { path: path(), cause })?, own.as_deref().map(digest)))
}
