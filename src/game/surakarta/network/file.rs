//! The network as a file: the rows of the evaluation and of the head, then the output weights, the material values
//! and the steps' weights, in little-endian order.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::inputs::{COUNTS, FIRST_CONTACT, INPUTS, turned};
use super::layer::Layer;
use super::{HEAD_HIDDEN, HIDDEN, MOST_OUTPUT, Move, Network, STAGES};
use crate::text::sealed::{self, Seal, SealError};

const SEAL: Seal = Seal { name: "network", magic: *b"PLYSNNUE", version: 2 };
const ROW_BYTES: usize = INPUTS * (HIDDEN + HEAD_HIDDEN);
const BYTES: usize =
    ROW_BYTES + size_of::<i16>() * (STAGES * HIDDEN + COUNTS * COUNTS + Move::STEPS * HEAD_HIDDEN);

/// Version 1 has so many units, worked out as each side sees the board. It has no contacts and no head.
const FIRST_HIDDEN: usize = 64;
const FIRST_ROW_BYTES: usize = FIRST_CONTACT * FIRST_HIDDEN;
const FIRST_BYTES: usize = FIRST_ROW_BYTES + size_of::<i16>() * (STAGES * 2 * FIRST_HIDDEN + COUNTS * COUNTS);

fn words(bytes: &[u8]) -> impl Iterator<Item = i16> {
    bytes.as_chunks().0.iter().map(|&word| i16::from_le_bytes(word))
}

impl Network {
    /// The network that comes with plyscope.
    pub fn embedded() -> Arc<Network> {
        static EMBEDDED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Arc::new(
                Network::from_bytes(include_bytes!("surakarta.nnue")).expect("the embedded network is sound"),
            )
        });
        Arc::clone(&EMBEDDED)
    }

    /// Reads a file that `plyscope train` wrote.
    pub fn read(path: &Path) -> Result<Network, SealError> {
        Network::from_bytes(&sealed::read(path, BYTES)?)
    }

    /// One with these layers, and no other weights yet.
    pub(crate) fn of_layers(layer: Layer<{ HIDDEN / 2 }>, head: Layer<{ HEAD_HIDDEN / 2 }>) -> Network {
        let steps = Box::new([[0; HEAD_HIDDEN]; Move::STEPS]);
        Network { layer, output: [[0; HIDDEN]; STAGES], material: [[0; COUNTS]; COUNTS], head, steps }
    }

    fn from_bytes(bytes: &[u8]) -> Result<Network, SealError> {
        let network = match SEAL.version_of(bytes)? {
            1 => Network::from_version_1(SEAL.open_sized(bytes, FIRST_BYTES)?),
            _ => Network::from_contents(SEAL.open_sized(bytes, BYTES)?),
        };
        let is_in_range =
            network.output.iter().flatten().all(|weight| (-MOST_OUTPUT..=MOST_OUTPUT).contains(weight));
        is_in_range.then_some(network).ok_or(SealError::Damaged("a weight is out of range"))
    }

    fn from_contents(contents: &[u8]) -> Network {
        let (rows, rest) = contents.split_at(ROW_BYTES);
        let (rows, head) = rows.split_at(INPUTS * HIDDEN);
        let mut network = Network::of_layers(
            Layer::new(|input, unit| rows[input * HIDDEN + unit].cast_signed()),
            Layer::new(|input, unit| head[input * HEAD_HIDDEN + unit].cast_signed()),
        );
        let Network { output, material, steps, .. } = &mut network;
        let places = [output.as_flattened_mut(), material.as_flattened_mut(), steps.as_flattened_mut()];
        places.into_iter().flatten().zip(words(rest)).for_each(|(place, word)| *place = word);
        network
    }

    /// The other side's view becomes further units, so the scores are the same.
    fn from_version_1(contents: &[u8]) -> Network {
        let (rows, rest) = contents.split_at(FIRST_ROW_BYTES);
        let views: Vec<_> = (0..FIRST_CONTACT).map(|input| [input, turned(input)]).collect();
        let weight = |input: usize, unit: usize| {
            let seen = views.get(input).and_then(|views| views.get(unit / FIRST_HIDDEN));
            seen.map_or(0, |seen| rows[seen * FIRST_HIDDEN + unit % FIRST_HIDDEN].cast_signed())
        };
        let mut network = Network::of_layers(Layer::new(weight), Layer::new(|_, _| 0));
        let output = network.output.iter_mut().flat_map(|stage| &mut stage[..2 * FIRST_HIDDEN]);
        output
            .chain(network.material.as_flattened_mut())
            .zip(words(rest))
            .for_each(|(place, word)| *place = word);
        network
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let words = [self.output.as_flattened(), self.material.as_flattened(), self.steps.as_flattened()];
        let words: Vec<_> = words.into_iter().flatten().flat_map(|word| word.to_le_bytes()).collect();
        SEAL.close(&[&self.layer.to_bytes(), &self.head.to_bytes(), &words])
    }
}
