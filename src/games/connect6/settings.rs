//! The `[connect6]` section.

use serde::Deserialize;
use toml::Spanned;

use super::judge::Judge;
use crate::any::Local;
use crate::game::connect6::network::Network;
use crate::game::connect6::{Connect6, RoadCounter};
use crate::game::{Game, NoRules};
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
    evaluation: RoadCounter,
}

pub(super) fn configure(settings: &mut Settings) -> Result<Local<NoRules, Judge>, Fault> {
    let own: Section = settings.section(Connect6::NAME)?;
    settings.lay_over(own.policy, own.steps, own.review, own.presets, own.openings);
    Ok(Local::new(Judge { roads: own.evaluation, network: Network::embedded() }, own.engines))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_and_the_library_have_the_same_defaults() {
        assert_eq!(
            Settings::default().section::<Section>(Connect6::NAME).unwrap().evaluation,
            RoadCounter::default()
        );
    }
}
