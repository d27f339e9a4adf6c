//! Matches: pairs of games from shared openings, several at a time, into a folder that can be resumed.

mod adjudication;
mod clocks;
mod folder;
mod merge;
mod played;
mod referee;
mod standing;
mod terms;

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

pub use adjudication::Adjudication;
pub use clocks::{Clock, NodeAllowance};
pub use folder::Results;
pub(super) use folder::{LOG, PGN};
pub use merge::merge;
pub use played::{Effort, Played, PlayedMove, Seat};
pub(super) use referee::Referee;
pub use standing::{Standing, Totals};
pub(crate) use terms::Shard;
pub use terms::{Conditions, MOST_GAMES, Terms};

use super::pool::{Post, share_out};
use super::signature::signature;
use super::{LabError, Openings};
use crate::any::{GameSettings, Position};
use crate::engine::{Engine, Traffic};
use crate::game::{History, digest};
use crate::sync::lock;
use folder::{Folder, Signatures};
use terms::pair_of;

/// A game that is being played.
#[derive(Clone, Debug)]
pub struct Live {
    pub number: u32,
    pub history: History<Position>,
}

/// What there is to see of a running match.
pub struct Sight<'a> {
    pub results: &'a Results,
    pub folder: &'a Path,
    pub live: Option<Live>,
    /// The game that has just ended, if one has.
    pub ended: Option<&'a Played>,
}

/// Is shown a match many times a second, and may stop it.
pub type Watcher<'a> = &'a mut dyn FnMut(Sight) -> ControlFlow<()>;

pub struct Match {
    terms: Terms,
    engines: [Engine; 2],
    signatures: Signatures,
    openings: Openings,
}

/// What the threads of a match share.
struct Desk {
    /// The numbers of the games that have yet to start.
    queue: VecDeque<u32>,
    /// The game on show. It keeps that place until it ends.
    live: Option<Live>,
}

impl Match {
    pub fn new(
        engines: [Engine; 2],
        openings: Openings,
        conditions: Conditions,
        settings: &GameSettings,
    ) -> Result<Self, LabError> {
        openings.check(&engines)?;
        let mut names = engines.each_ref().map(|engine| engine.spec().label());
        if names[0] == names[1] {
            names = Seat::BOTH.map(|seat| format!("{} ({seat:?})", names[0]));
        }
        let terms = Terms {
            game: settings.game.name.to_owned(),
            engines: engines.each_ref().map(|engine| engine.spec().to_string()),
            names,
            models: engines
                .each_ref()
                .map(|engine| engine.model_digest().map(|digest| format!("{digest:016x}"))),
            seed: settings.seed,
            openings: openings.description.clone(),
            conditions,
            rules: openings
                .rules()
                .tags()
                .into_iter()
                .map(|(name, value)| (name.to_owned(), value))
                .collect(),
            settings: settings.changes_to_play(),
            runs: Vec::new(),
        };
        let signatures = engines.each_ref().map(|engine| signature(engine, settings));
        Ok(Match { terms, engines, signatures, openings })
    }

    /// With other names for its engines.
    pub fn between(mut self, names: [String; 2]) -> Match {
        self.terms.names = names;
        self
    }

    /// A name for its folder that starts with a title, and that no match on other terms has.
    pub fn folder_name(&self, title: &str) -> String {
        let words: Vec<_> =
            title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        format!("{}-{:08x}", words.join("-"), digest(&serde_json::json!(self.terms).to_string()) as u32)
    }

    /// Plays the games that the folder lacks. If the watcher stops it, the results are those so far.
    pub fn run(self, path: &Path, concurrency: usize, watcher: Watcher) -> Result<Results, LabError> {
        let Match { terms, engines, signatures, openings } = self;
        let mut folder = Folder::open(engines[0].game(), path, &terms, Some(signatures))?;
        let queue =
            terms.numbers().into_iter().filter(|&number| folder.results.game(number).is_none()).collect();
        let desk = Mutex::new(Desk { queue, live: None });
        let traffic = Traffic::logged_to(path.join(folder::LOG));
        let mut collect = |game: Option<Played>| {
            let game = game.map(Arc::new);
            game.iter().try_for_each(|game| folder.add(vec![Arc::clone(game)]))?;
            let live = lock(&desk).review(&folder.results);
            match watcher(Sight { results: &folder.results, folder: path, live, ended: game.as_deref() }) {
                ControlFlow::Continue(()) => Ok(()),
                ControlFlow::Break(()) => Err(LabError::Interrupted),
            }
        };
        let work = |post: &Post<Played>, halt: &AtomicBool| {
            let mut referee = Referee::new(&engines, terms.conditions, terms.seed, &traffic, halt);
            let next = || {
                let number = lock(&desk).queue.pop_front()?;
                Some((number, openings.get(pair_of(number) as usize, halt)?))
            };
            while let Some((number, opening)) = next() {
                let played = referee.play(number, &opening, &mut |history| lock(&desk).show(number, history));
                lock(&desk).live.take_if(|live| live.number == number);
                let goes_on = played.is_ok();
                if post.send(played.map_err(LabError::from)).is_err() || !goes_on {
                    break;
                }
            }
        };
        match collect(None).and_then(|()| share_out(concurrency, &work, &mut collect)) {
            Ok(()) | Err(LabError::Interrupted) => folder.rewrite().map(|()| folder.results),
            Err(error) => Err(error),
        }
    }
}

impl Desk {
    fn show(&mut self, number: u32, history: &History<Position>) {
        if self.live.as_ref().is_none_or(|live| live.number == number) {
            self.live = Some(Live { number, history: history.clone() });
        }
    }

    /// After a verdict, only the pairs that have begun are played out. Returns the game on show.
    fn review(&mut self, results: &Results) -> Option<Live> {
        if results.standing.verdict().is_some() {
            let waiting = self.queue.clone();
            let partner = |number: u32| if number % 2 == 1 { number + 1 } else { number - 1 };
            let has_begun =
                |number| number <= results.terms.conditions.games && waiting.binary_search(&number).is_err();
            self.queue.retain(|&number| has_begun(partner(number)));
        }
        self.live.clone()
    }
}
