//! All that a NoGo engine judges positions and moves by.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::fuzzy::{Explanation, Inference, ModelError, System};
use crate::game::nogo::{CONCEPTS, NoGo, Point, PointCounter, concepts};
use crate::game::{Evaluator, Gist, Score, Term};

/// The input that the playouts give, in percentage points.
const POSSIBILITY: &str = "possibility";
/// The output, from 0 to 100.
const RATING: &str = "rating";
const PERCENT: f64 = 100.0;

type Concepts = [u8; CONCEPTS.len()];

/// A fuzzy system that rates a move by its concepts and its winning possibility.
#[derive(Debug)]
pub struct MoveModel {
    pub system: System,
    /// For each of its inputs, the place among the concepts; the possibility comes after them.
    sources: Vec<usize>,
    output: usize,
    /// The rating before any playout for each set of concepts, as the inverted bits of an `f32`; 0 until it is asked for.
    priors: Box<[AtomicU32]>,
}

impl MoveModel {
    pub fn new(system: System) -> Result<MoveModel, ModelError> {
        let offered: Vec<_> = CONCEPTS.iter().map(|(name, _)| *name).chain([POSSIBILITY]).collect();
        let (sources, output) = (system.inputs_among(&offered)?, system.output_named(RATING)?);
        let cases = CONCEPTS.iter().map(|&(_, most)| usize::from(most) + 1).product();
        Ok(MoveModel { system, sources, output, priors: (0..cases).map(|_| AtomicU32::new(0)).collect() })
    }

    fn infer(&self, concepts: Concepts, possibility: Option<f64>) -> Inference {
        let value = |&source: &usize| {
            concepts.get(source).map_or(PERCENT * possibility.unwrap_or(0.0), |&value| value.into())
        };
        self.system.infer(&self.sources.iter().map(value).collect::<Vec<_>>())
    }

    fn rate(&self, concepts: Concepts, possibility: Option<f64>) -> f64 {
        (self.infer(concepts, possibility).outputs[self.output].value / PERCENT).clamp(0.0, 1.0)
    }

    #[inline(always)]
    fn prior(&self, concepts: Concepts) -> f64 {
        let digit =
            |case, (value, (_, most)): (u8, (&str, u8))| case * (usize::from(most) + 1) + usize::from(value);
        let slot = &self.priors[concepts.into_iter().zip(CONCEPTS).fold(0, digit)];
        if slot.load(Relaxed) == 0 {
            slot.store(!(self.rate(concepts, None) as f32).to_bits(), Relaxed);
        }
        f32::from_bits(!slot.load(Relaxed)).into()
    }

    pub fn explain(&self, position: &NoGo, point: Point, possibility: Option<f64>) -> Explanation {
        self.system.explain(&self.infer(concepts(position, point), possibility), self.output)
    }
}

#[derive(Clone, Debug)]
pub struct Judge {
    pub points: PointCounter,
    pub model: Arc<MoveModel>,
}

impl Evaluator<NoGo> for Judge {
    type Memory = ();

    #[inline(always)]
    fn evaluate(&self, position: &NoGo) -> Score {
        self.points.evaluate(position)
    }

    #[inline(always)]
    fn rating(&self, position: &NoGo, point: Point, possibility: Option<f64>) -> f64 {
        let concepts = concepts(position, point);
        if possibility.is_some() {
            self.model.rate(concepts, possibility)
        } else {
            self.model.prior(concepts)
        }
    }

    #[inline(always)]
    fn gist(&self, position: &NoGo) -> Gist {
        self.points.gist(position)
    }

    #[inline(always)]
    fn sift(&self, position: &NoGo, keep: impl FnMut(Point, i32)) {
        self.points.sift(position, keep);
    }

    fn terms(&self, position: &NoGo) -> Vec<Term> {
        self.points.terms(position)
    }
}
