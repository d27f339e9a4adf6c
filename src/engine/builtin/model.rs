//! Choosing and reading an engine's depth model.

use std::path::Path;

use super::EngineError;
use crate::engine::Spec;
use crate::game::digest;
use crate::players::Form;
use crate::search::depth::DepthModel;
use crate::search::{Options, Switch};
use crate::settings::Configured;
use crate::text::read_file;

/// The value of `model` that names the built-in model in the paper's own form.
pub const PAPER_MODEL: &str = "paper";
const LARGEST_MODEL_MIB: u64 = 1;

/// The model, and its digest if it is the user's own.
pub fn load_model<G: Configured>(
    spec: &Spec,
    options: &Options,
) -> Result<(DepthModel, Option<u64>), EngineError> {
    let path = || spec.model.clone().unwrap_or_else(|| "the built-in model".into());
    let built_in = |form| (G::depth_model(form, options.has(Switch::Quiescence)).to_owned(), None);
    let (text, digest) = match &spec.model {
        None => built_in(Form::Probed),
        Some(name) if name == Path::new(PAPER_MODEL) => built_in(Form::Paper),
        Some(file) => {
            let text = read_file(file, LARGEST_MODEL_MIB)
                .map_err(|cause| EngineError::Unreadable { path: path(), cause })?;
            let digest = digest(&text);
            (text, Some(digest))
        }
    };
    let inputs: Vec<_> = G::DEPTH_INPUTS.iter().map(|input| input.name).collect();
    let model = DepthModel::from_fml(&text, &inputs)
        .map_err(|cause| EngineError::BadModel { path: path(), cause })?;
    Ok((model, digest))
}
