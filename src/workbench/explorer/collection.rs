//! The games of several files and folders, as one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use crate::any::{AnyGame, Catalogue, GameSettings, Position, game_named, identify};
use crate::record::{Entry, LARGEST_FILE_MIB, Record, game_tag};
use crate::study::Index;
use crate::text::{Decoded, Encoding, counted};
use crate::workbench::{FileProblem, read_games};

const MOST_FILES: usize = 100_000;
const MOST_MIB: u64 = 2 * LARGEST_FILE_MIB;

#[derive(Debug, thiserror::Error)]
pub enum CollectionError {
    #[error(transparent)]
    File(#[from] FileProblem),
    #[error("cannot list a folder: {0}")]
    Folder(#[from] walkdir::Error),
    #[error("a collection has at most {MOST_FILES} files, and {MOST_MIB} MiB of games")]
    TooLarge,
    #[error("{} holds {found}, and this is a collection of {wanted}", .path.display())]
    OtherGame { path: PathBuf, found: &'static str, wanted: &'static str },
    #[error("there is no game of {0} in those files")]
    Empty(&'static str),
}

/// A file to read, and whether the user named it. One that is only found in a folder may be anything.
pub struct Candidate {
    pub path: PathBuf,
    is_named: bool,
}

pub struct Member {
    pub name: String,
    pub path: Option<PathBuf>,
    pub catalogue: Arc<Catalogue>,
}

pub struct Collection {
    pub index: Index,
    members: Vec<Member>,
    /// For each game of the index: its member, and its place in that.
    origins: Vec<(usize, usize)>,
    faulty_games: usize,
    other_files: usize,
}

fn claimant(games: &[AnyGame], text: &str) -> Option<AnyGame> {
    game_tag(text).and_then(|name| game_named(games, &name).ok()).or_else(|| identify(games, text))
}

impl Candidate {
    /// The files named, and those under the folders named, but for hidden ones.
    pub fn all_of(paths: &[PathBuf]) -> Result<Vec<Candidate>, CollectionError> {
        let mut found = Vec::new();
        for path in paths {
            found.extend((!path.is_dir()).then(|| Candidate { path: path.clone(), is_named: true }));
            let walk = Some(path).filter(|path| path.is_dir()).into_iter().flat_map(|folder| {
                let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
                entries.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
            });
            for entry in walk.take(MOST_FILES + 1) {
                let path = entry?.into_path();
                found.extend(path.is_file().then_some(Candidate { path, is_named: false }));
            }
        }
        // A file that is named twice, or named and in a folder, counts once.
        let mut seen = std::collections::HashSet::new();
        found
            .retain(|candidate| seen.insert(candidate.path.canonicalize().unwrap_or(candidate.path.clone())));
        if found.len() > MOST_FILES { Err(CollectionError::TooLarge) } else { Ok(found) }
    }

    /// The game that the first of them to tell is of.
    pub fn game_of(all: &[Candidate], games: &[AnyGame], encoding: Option<Encoding>) -> Option<AnyGame> {
        let mut plain = all.iter().filter(|candidate| candidate.path.is_file());
        plain.find_map(|candidate| claimant(games, read_games(games, &candidate.path, encoding).ok()?.text()))
    }
}

impl Collection {
    pub fn new(merges_symmetries: bool) -> Collection {
        let index = Index::new(merges_symmetries);
        Collection { index, members: Vec::new(), origins: Vec::new(), faulty_games: 0, other_files: 0 }
    }

    /// Reads files of the settings' game, for as long as `goes_on`.
    pub fn read(
        mut self,
        candidates: &[Candidate],
        settings: &GameSettings,
        goes_on: &dyn Fn() -> bool,
    ) -> Result<Collection, CollectionError> {
        let mut bytes = 0;
        for candidate in candidates.iter().take_while(|_| goes_on()) {
            let known = self.members.len();
            match self.add_file(&candidate.path, settings, goes_on) {
                Err(problem) if candidate.is_named => return Err(problem),
                _ => self.other_files += usize::from(self.members.len() == known),
            }
            bytes += self.members.get(known).map_or(0, |member| member.catalogue.source.bytes().len());
            if bytes as u64 > MOST_MIB << 20 {
                return Err(CollectionError::TooLarge);
            }
        }
        if self.members.is_empty() { Err(CollectionError::Empty(settings.game.name)) } else { Ok(self) }
    }

    fn add_file(
        &mut self,
        path: &Path,
        settings: &GameSettings,
        goes_on: &dyn Fn() -> bool,
    ) -> Result<(), CollectionError> {
        let source = read_games(&settings.games, path, settings.input_encoding)?;
        if let Some(found) = claimant(&settings.games, source.text()).filter(|&game| game != settings.game) {
            return Err(CollectionError::OtherGame {
                path: path.to_owned(),
                found: found.name,
                wanted: settings.game.name,
            });
        }
        Ok(self.add_text(
            path.display().to_string(),
            Some(path.to_owned()),
            (source, None),
            settings,
            goes_on,
        )?)
    }

    /// Takes in the sound games of a text in some format. One with none is no member.
    pub fn add_text(
        &mut self,
        name: String,
        path: Option<PathBuf>,
        (source, format): (Decoded, Option<&str>),
        settings: &GameSettings,
        goes_on: &dyn Fn() -> bool,
    ) -> Result<(), FileProblem> {
        let (known, doubt, mut faulty) = (self.origins.len(), source.notice(), 0);
        let mut take = |place, Entry { record, fault, .. }: &Entry<Position>| match fault {
            Some(_) => faulty += 1,
            None if record.size() == 0 => {}
            None => {
                self.index.add(record);
                self.origins.push((self.members.len(), place));
            }
        };
        let catalogue = Catalogue::survey(source, format, settings.rules(), &|_| goes_on(), &mut take)
            .map_err(|cause| FileProblem::Invalid { name: name.clone(), cause: cause.into(), doubt })?;
        if self.origins.len() > known {
            self.faulty_games += faulty + catalogue.skipped.as_ref().map_or(0, |skipped| skipped.count);
            self.members.push(Member { name, path, catalogue: Arc::new(catalogue) });
        }
        Ok(())
    }

    /// A game of the index: its file, and its place there.
    pub fn origin(&self, game: usize) -> (&Member, usize) {
        (&self.members[self.origins[game].0], self.origins[game].1)
    }

    pub fn record(&self, game: usize) -> Option<Record<Position>> {
        let (member, place) = self.origin(game);
        Some(member.catalogue.entry(place)?.record)
    }

    /// Such as `120 games in 3 files`, with what was left out.
    pub fn description(&self) -> String {
        let left_out =
            [(self.faulty_games, "game", "with an error"), (self.other_files, "file", "with no sound game")];
        let left_out = left_out.into_iter().filter(|&(count, ..)| count > 0);
        left_out.fold(
            format!("{} in {}", counted(self.index.len(), "game"), counted(self.members.len(), "file")),
            |text, (count, noun, why)| format!("{text}; left out {} {why}", counted(count, noun)),
        )
    }
}
