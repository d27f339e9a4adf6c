//! The explorer: what a collection of games has played from the position on the board.

mod collection;

use std::path::PathBuf;
use std::sync::Arc;

pub use collection::{Candidate, Collection, CollectionError};

use super::worker::Worker;
use super::{Document, Done, Refusal, View, Workbench};
use crate::any::GameSettings;
use crate::study::{Sighting, Survey};
use crate::text::Decoded;

pub struct Explorer {
    is_on: bool,
    /// The files that the user has named. Until then, the collection is the open file.
    named: Vec<PathBuf>,
    /// In that case, the text that it is made of.
    followed: Option<Decoded>,
    pub collection: Option<Arc<Collection>>,
    pub is_reading: bool,
    /// Of the position on the board.
    pub survey: Survey,
    worker: Worker<Result<Collection, CollectionError>>,
}

impl Explorer {
    pub(super) fn new(worker: Worker<Result<Collection, CollectionError>>) -> Explorer {
        let (named, survey) = Default::default();
        Explorer { is_on: false, named, followed: None, collection: None, is_reading: false, survey, worker }
    }

    fn read(
        &mut self,
        job: impl FnOnce(&dyn Fn() -> bool) -> Result<Collection, CollectionError> + Send + 'static,
    ) {
        (self.collection, self.is_reading) = (None, true);
        self.worker.submit(move |link, _| {
            let collection = job(&|| link.is_wanted());
            link.post(collection)
        });
    }
}

impl Workbench {
    /// The explorer, while it is on show.
    pub fn explorer(&self) -> Option<&Explorer> {
        Some(&self.explorer).filter(|explorer| explorer.is_on && self.view() == View::Analysis)
    }

    pub fn toggle_explorer(&mut self) {
        self.explorer.is_on = self.explorer().is_none();
        self.show_analysis();
        self.follow_with_explorer();
    }

    /// Makes these files and folders the collection; with none, the open file.
    pub fn explore(&mut self, paths: Vec<PathBuf>) -> Done {
        // A pipe or a device could keep its thread waiting for ever.
        if let Some(path) = paths.iter().find(|path| !path.is_file() && !path.is_dir()) {
            return Err(Refusal::because(format!("there is no plain file or folder {}", path.display())));
        }
        self.explorer = Explorer { is_on: true, named: paths.clone(), ..Explorer::new(self.around.worker()) };
        if !paths.is_empty() {
            let settings = self.settings().clone();
            self.explorer.read(move |goes_on| {
                let candidates = Candidate::all_of(&paths)?;
                let game = Candidate::game_of(&candidates, &settings.games, settings.input_encoding);
                Collection::new(true).read(
                    &candidates,
                    &settings.for_game(game.unwrap_or(settings.game)),
                    goes_on,
                )
            });
        }
        self.show_analysis();
        self.follow_with_explorer();
        Ok(())
    }

    pub(super) fn follow_with_explorer(&mut self) {
        let (explorer, source) = (&mut self.explorer, self.document.source());
        let is_same = match (source, &explorer.followed) {
            (Some(now), Some(before)) => now.is(before),
            (now, before) => now.is_none() && before.is_none(),
        };
        if explorer.is_on && explorer.named.is_empty() && !is_same {
            *explorer =
                Explorer { is_on: true, followed: source.cloned(), ..Explorer::new(self.around.worker()) };
            if let Some(source) = source.cloned() {
                let (name, format) = (self.document.name.clone(), self.document.format());
                let settings: GameSettings = self.around.settings.clone();
                explorer.read(move |goes_on| {
                    let mut collection = Collection::new(true);
                    collection.add_text(name, None, (source, format), &settings, goes_on)?;
                    Ok(collection)
                });
            }
        }
        let collection = explorer.collection.as_ref().filter(|_| explorer.is_on);
        explorer.survey = collection.map(|all| all.index.survey(self.history.position())).unwrap_or_default();
    }

    pub(super) fn collect_explorer(&mut self) -> bool {
        let Some(news) = self.explorer.worker.take_news() else { return false };
        self.explorer.is_reading = false;
        let adopted =
            news.map_err(|problem| Refusal::because(problem.to_string())).and_then(|all| self.adopt(all));
        adopted.unwrap_or_else(|refusal| self.complain(refusal));
        true
    }

    /// A collection of another game changes to that.
    fn adopt(&mut self, collection: Collection) -> Done {
        let named = self.explorer.named.clone();
        if !named.is_empty() {
            let game = collection.origin(0).0.catalogue.rules().game();
            if game != self.game() {
                self.change_game(game.name)?;
            }
            self.say(format!("the explorer has {}", collection.description()));
        }
        (self.explorer.is_on, self.explorer.named) = (true, named);
        self.explorer.collection = Some(Arc::new(collection));
        self.follow_with_explorer();
        Ok(())
    }

    /// Opens a game of the collection, where it has the position.
    pub fn open_sighting(&mut self, Sighting { game, ply }: Sighting) -> Done {
        let collection = self.explorer.collection.clone().filter(|all| game < all.index.len());
        let collection = collection.ok_or_else(|| Refusal::because("the collection has changed"))?;
        let (member, place) = collection.origin(game);
        let is_open = self.document.source().is_some_and(|source| source.is(&member.catalogue.source));
        match &member.path {
            Some(path) if !is_open => {
                self.open(Document::listed_in(&member.name, Arc::clone(&member.catalogue)).read_from(path))?
            }
            _ => {}
        }
        self.select_entry(place)?;
        self.go_to_main_ply(ply);
        Ok(())
    }
}
