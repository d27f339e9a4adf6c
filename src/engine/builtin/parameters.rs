//! An engine's numeric parameters: those of its search, of its evaluation and of its fuzzy model.

use std::sync::Arc;

use super::{Engine, EngineError};
use crate::dials::{Dials, Parameter};
use crate::engine::{Fault, Kind, Outside, Traffic};
use crate::fuzzy::{ModelError, System};
use crate::search::depth::{DepthModel, LiveModel, Policy};
use crate::search::{Options, Switch};

impl Engine {
    /// Those in use come first. An outside engine's own options are not among them.
    pub fn parameters(&self) -> Vec<Parameter> {
        let mut listed = self.parameters.as_deref().map_or_else(
            || {
                let mut dials = Dials::default();
                // Nothing is set, so no model can be spoilt.
                let _ = self.clone().show(&mut dials);
                dials.listed
            },
            <[_]>::to_vec,
        );
        let is_set = |parameter: &Parameter| self.spec.params.iter().any(|(name, _)| *name == parameter.name);
        listed.retain(|parameter| {
            self.uses_model() || !parameter.name.starts_with(System::DIAL_PREFIX) || is_set(parameter)
        });
        listed.sort_by_key(|parameter| parameter.needs.is_some());
        listed
    }

    /// The same, after those that an outside engine declares. It is started for that.
    pub fn all_parameters(&self, log: Traffic) -> Result<Vec<Parameter>, Fault> {
        let declared = Outside::of(self, log).map(|mut program| program.options()).transpose()?;
        Ok([declared.unwrap_or_default(), self.parameters()].concat())
    }

    /// The fuzzy system that its `model` key is about.
    pub fn model(&self) -> &System {
        let rater = self.evaluator.move_model().filter(|_| self.spec.kind.rates_moves(self.game));
        rater.unwrap_or(if self.decides_live() { &self.live.system } else { self.planner.model.system() })
    }

    fn uses_model(&self) -> bool {
        match self.spec.kind.rates_moves(self.game) {
            true => self.options.has(Switch::Priors),
            false => self.policy == Policy::Fuzzy && self.spec.kind.takes_depth(self.game),
        }
    }

    /// This engine with its spec's parameters set.
    pub(super) fn tuned(mut self) -> Result<Engine, EngineError> {
        // A preset, or the next engine in the workbench, may inherit what only another search has.
        let (mut wanted, of_searches) = (self.spec.params.clone(), Options::parameter_names());
        let own = self.parameters();
        wanted.retain(|(name, _)| {
            !of_searches.contains(name) || own.iter().any(|parameter| parameter.name == *name)
        });
        let mut dials = Dials::setting(&wanted);
        self.show(&mut dials).map_err(|cause| EngineError::BadModel {
            path: "the model with these parameters".into(),
            cause,
        })?;
        Ok(Engine { parameters: Some(dials.finish()?.into()), ..self })
    }

    pub(super) fn idle_parameters(&self) -> Vec<String> {
        let idle = |(name, _): &(String, f64)| match self
            .parameters
            .as_ref()?
            .iter()
            .find(|parameter| parameter.name == *name)
        {
            Some(parameter) => {
                Some(format!("the parameter {name} does nothing without {}", parameter.needs.as_ref()?))
            }
            None => Some(format!(
                "the parameter {name} does nothing for {} in {}",
                self.spec.kind.name(),
                self.game.name
            )),
        };
        self.spec.params.iter().filter_map(idle).collect()
    }

    fn show(&mut self, dials: &mut Dials) -> Result<(), ModelError> {
        let (game, algorithm) = (self.game, self.options.algorithm);
        if !matches!(self.spec.kind, Kind::External | Kind::Random) {
            self.options.show(dials, &|switch| game.has_use_for(switch, algorithm));
            let has_network = game.has_network && self.options.has(Switch::Network);
            self.evaluator = self.evaluator.weighed(dials, has_network).unwrap_or(self.evaluator.clone());
        }
        let (rates_moves, mut system) = (self.spec.kind.rates_moves(game), self.model().clone());
        dials.needs =
            (!self.uses_model()).then(|| if rates_moves { "priors=on" } else { "policy=fuzzy" }.to_owned());
        system.show(dials);
        if dials.wants(System::DIAL_PREFIX) && rates_moves {
            self.evaluator = self.evaluator.rating_by(system)?;
        } else if dials.wants(System::DIAL_PREFIX) {
            let inputs: Vec<_> = game.depth_inputs.iter().map(|input| input.name).collect();
            match self.decides_live() {
                true => self.live = Arc::new(LiveModel::of(system, &inputs)?),
                false => self.planner.model = Arc::new(DepthModel::of(system, &inputs)?),
            }
        }
        Ok(())
    }
}
