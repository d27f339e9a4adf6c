//! A book's file: sealed, compressed, and with its moves as text, so that it outlasts any change to their numbers.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::{Book, Exit};
use crate::any::{AnyGame, game_named};
use crate::game::{Score, SealError};
use crate::text::sealed::{self, Seal};
use crate::text::write_file;

const SEAL: Seal = Seal { name: "opening book", magic: *b"PLYSBOOK", version: 1 };
pub const MOST_POSITIONS: usize = 1_000_000;
/// Compressed or not.
const MOST_BYTES: usize = 64 * MOST_POSITIONS;

/// The game, its rule tags, the root, the engine, and a row for each node.
type Plain = (String, Vec<(String, String)>, String, String, Vec<Row>);
/// A node's origin, its exit with the score, and its value.
type Row = (Option<(u32, String)>, Option<(String, i16)>, i16);

#[derive(Debug, thiserror::Error)]
#[error("cannot use the book {}: {cause}", .path.display())]
pub struct BookError {
    path: PathBuf,
    cause: SealError,
}

impl Book {
    /// Whether a file starts as a book does.
    pub fn is_at(path: &Path) -> bool {
        sealed::read(path, 0).is_ok_and(|start| start.starts_with(&SEAL.magic))
    }

    /// A book of one of `games`.
    pub fn read(path: &Path, games: &[AnyGame]) -> Result<Book, BookError> {
        sealed::read(path, MOST_BYTES)
            .and_then(|bytes| Book::from_bytes(&bytes, games))
            .map_err(|cause| BookError { path: path.to_owned(), cause })
    }

    pub fn from_bytes(bytes: &[u8], games: &[AnyGame]) -> Result<Book, SealError> {
        const NONSENSE: SealError = SealError::Damaged("its positions make no sense");
        let mut contents = Vec::new();
        let inflated =
            DeflateDecoder::new(SEAL.open(bytes)?).take(MOST_BYTES as u64).read_to_end(&mut contents);
        let plain: Plain = inflated.and_then(|_| borsh::from_slice(&contents)).or(Err(NONSENSE))?;
        let game = game_named(games, &plain.0)
            .map_err(|_| io::Error::other(format!("it is for the game {}", crate::text::quoted(&plain.0))))?;
        Book::from_plain(game, plain).ok_or(NONSENSE)
    }

    fn from_plain(game: AnyGame, (_, tags, root, engine, rows): Plain) -> Option<Book> {
        let rules = tags
            .iter()
            .try_fold(game.default_rules.clone(), |rules, (name, value)| rules.with_tag(name, value).ok())?;
        let mut book = Book::new(rules.parse_position(&root).ok()?, engine);
        let score = |points: i16| {
            Some(Score::from_points(points.into()))
                .filter(|score| score.is_estimate() || score.proof().is_some())
        };
        (1..=MOST_POSITIONS).contains(&rows.len()).then_some(())?;
        for (place, (origin, exit, value)) in rows.into_iter().enumerate() {
            let added = match origin {
                None => 0,
                Some((parent, mv)) => {
                    let mv = book.nodes.get(parent as usize)?.position.parse_move(&mv).ok()?;
                    book.add(parent as usize, mv)
                }
            };
            let node = book.nodes.get_mut(place).filter(|_| added == place)?;
            node.value = score(value)?;
            if let Some((mv, points)) = exit {
                node.exit = Some(Exit { mv: node.position.parse_move(&mv).ok()?, score: score(points)? });
            }
        }
        Some(book)
    }

    pub fn write(&self, path: &Path) -> io::Result<()> {
        let row = |node: &super::Node| -> Row {
            (
                node.origin.map(|(parent, mv)| (parent as u32, self.nodes[parent].position.move_text(mv))),
                node.exit.map(|exit| (node.position.move_text(exit.mv), exit.score.points() as i16)),
                node.value.points() as i16,
            )
        };
        let root = self.root();
        let tags = root.rules().tags().into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        let rows = self.nodes.iter().map(row).collect();
        let plain: Plain =
            (root.game().name.to_owned(), tags, root.position_text(), self.engine.clone(), rows);
        write_file(path, sealed_up(&borsh::to_vec(&plain)?)?)
    }
}

fn sealed_up(contents: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    io::Write::write_all(&mut encoder, contents)?;
    Ok(SEAL.close(&[&encoder.finish()?]))
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::game::History;
    use crate::games::SHIPPED;

    /// The damage is under the seal, as if a faulty program had written the file.
    #[test]
    fn fuzzed_contents_are_read_or_refused() {
        let (sample, mut sound) = (include_bytes!("../../tests/stored/1/opening.book"), Vec::new());
        DeflateDecoder::new(SEAL.open(sample).unwrap()).read_to_end(&mut sound).unwrap();
        let (mut chance, mut read) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
        for _ in 0..500 {
            let mut contents = sound.clone();
            contents[chance.random_range(0..sound.len())] ^= 1 << chance.random_range(0..8);
            if let Ok(book) = Book::from_bytes(&sealed_up(&contents).unwrap(), &*SHIPPED) {
                book.main_line(History::new(book.root().clone()));
                read += 1;
            }
        }
        assert!((1..500).contains(&read), "{read}");
    }
}
