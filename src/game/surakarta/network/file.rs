//! The network as a file: the rows, the output weights and the material values, in little-endian order.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::inputs::{COUNTS, INPUTS};
use super::{HIDDEN, MOST_OUTPUT, Network, Row, STAGES};
use crate::text::sealed::{self, Seal, SealError};

const SEAL: Seal = Seal { name: "network", magic: *b"PLYSNNUE", version: 1 };
const ROW_BYTES: usize = INPUTS * HIDDEN;
const BYTES: usize = ROW_BYTES + size_of::<i16>() * (STAGES * 2 * HIDDEN + COUNTS * COUNTS);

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

    fn from_bytes(bytes: &[u8]) -> Result<Network, SealError> {
        let contents = SEAL.open_sized(bytes, BYTES)?;
        let (rows, words) = contents.split_at(ROW_BYTES);
        let mut network = Network::with_rows(|input| Row(rows.as_chunks().0[input].map(u8::cast_signed)));
        let places =
            network.output.iter_mut().flatten().flatten().chain(network.material.iter_mut().flatten());
        places.zip(words.as_chunks().0).for_each(|(place, &word)| *place = i16::from_le_bytes(word));
        if network
            .output
            .iter()
            .flatten()
            .flatten()
            .any(|weight| !(-MOST_OUTPUT..=MOST_OUTPUT).contains(weight))
        {
            return Err(SealError::Damaged("a weight is out of range"));
        }
        Ok(network)
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let rows: Vec<u8> = (0..INPUTS).flat_map(|input| self.row(input).map(i8::cast_unsigned)).collect();
        let words = self.output.iter().flatten().flatten().chain(self.material.iter().flatten());
        SEAL.close(&[&rows, &words.flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>()])
    }
}
