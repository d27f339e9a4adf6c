//! The actions of the Lab view.

use std::time::UNIX_EPOCH;

use super::{Contest, Fixture, Lab, Stage, Work};
use crate::any::AnyGame;
use crate::engine::{Engine, Spec};
use crate::lab::{Experiment, MOST_ENGINES, MOST_GAMES, Tuner};
use crate::settings::MOST_ROUNDS;
use crate::text::quoted;
use crate::workbench::Mode;
use crate::workbench::{Document, Done, Refusal, View, Workbench};

const GAMES: u32 = 200;
const TUNING_GAMES: u32 = 2_000;

/// Something that the menu can start.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    /// The command that it stands for, and that command's argument.
    pub command: &'static str,
    pub argument: &'static str,
    pub about: &'static str,
}

impl Offer {
    pub fn all(game: AnyGame) -> Vec<Offer> {
        let experiments = game.extras::<Experiment>().map(|each| Offer {
            command: "experiment",
            argument: each.name,
            about: each.about,
        });
        let matches =
            game.matches.iter().map(|&(argument, about)| Offer { command: "match", argument, about });
        let evolution = game.move_model.map(|_| Offer {
            command: "evolve",
            argument: "",
            about: "breed the fuzzy models that rate moves",
        });
        matches.chain(evolution).chain(experiments).collect()
    }
}

fn games_in(word: &str) -> Result<u32, Refusal> {
    let games = word.parse().ok().filter(|games| (2..=MOST_GAMES).contains(games));
    games.ok_or_else(|| {
        Refusal::because(format!("the games must be a number from 2 to {MOST_GAMES}, not {}", quoted(word)))
    })
}

/// The number of games that a text starts with, and the rest of it.
fn counted(text: &str, usual: u32) -> Result<(u32, &str), Refusal> {
    let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
    if word.starts_with(|letter: char| letter.is_ascii_digit()) {
        Ok((games_in(word)?, rest))
    } else {
        Ok((usual, text))
    }
}

impl Workbench {
    /// The lab, while that view is on show.
    pub fn lab(&self) -> Option<&Lab> {
        Some(&self.lab).filter(|_| self.view() == View::Lab)
    }

    pub fn show_lab(&mut self) {
        self.show_analysis();
        (self.mode, self.autoplay) = (Mode::Lab, None);
    }

    pub fn with_lab<T>(&mut self, act: impl FnOnce(&mut Lab) -> T) -> T {
        let outcome = act(&mut self.lab);
        self.lab.remark.take().into_iter().for_each(|remark| self.say(remark));
        outcome
    }

    /// Starts a line of the menu, or opens a finished game in the Analysis view.
    pub fn choose_in_lab(&mut self, row: Option<usize>) -> Done {
        self.with_lab(|lab| lab.choose(row))?.map_or(Ok(()), |game| self.open(game))
    }
}

impl Lab {
    /// Starts the match `[GAMES] SPEC vs SPEC`, or with more engines a round robin.
    pub fn start_match(&mut self, text: &str) -> Done {
        self.start_between(Contest::Match, text)
    }

    pub fn start_gauntlet(&mut self, text: &str) -> Done {
        self.start_between(Contest::Gauntlet, text)
    }

    fn start_between(&mut self, contest: Contest, text: &str) -> Done {
        let (games, specs) = counted(text, GAMES)?;
        let specs =
            specs.split(" vs ").map(|text| Spec::parse(text, &self.settings)).collect::<Result<Vec<_>, _>>();
        match specs {
            _ if !text.contains(" vs ") => {
                Err(Refusal::because("name two engines, as in :match 100 full,depth=5 vs pvs,depth=5"))
            }
            Ok(specs) if specs.len() > MOST_ENGINES => {
                Err(Refusal::because(format!("a tournament has at most {MOST_ENGINES} engines")))
            }
            specs => self.start_games(contest, "match", specs?, games),
        }
    }

    /// Starts SPSA on `[GAMES] [NAME…] of SPEC`.
    pub fn start_tuning(&mut self, text: &str) -> Done {
        let (games, names, spec) = self.subject(text, TUNING_GAMES)?;
        self.start_games(Contest::Tuning(names), "tune", vec![spec], games)
    }

    /// Starts the sweep `[GAMES] NAME of SPEC`.
    pub fn start_sweep(&mut self, text: &str) -> Done {
        let (games, names, spec) = self.subject(text, GAMES)?;
        let [name] = names.try_into().map_err(|_| {
            Refusal::because("name one parameter, as in :sweep 200 lmr_base of full,nodes=2000")
        })?;
        self.start_games(Contest::Sweep(name), "sweep", vec![spec], games)
    }

    fn subject(&self, text: &str, usual_games: u32) -> Result<(u32, Vec<String>, Spec), Refusal> {
        let (games, rest) = counted(text, usual_games)?;
        let rest = format!(" {rest}");
        let (names, spec) = rest.split_once(" of ").unwrap_or((&rest, "full"));
        let mut spec = Spec::parse(spec, &self.settings)?;
        Tuner::limit(&mut spec);
        Ok((games, names.split_whitespace().map(str::to_owned).collect(), spec))
    }

    fn start_games(&mut self, contest: Contest, title: &str, specs: Vec<Spec>, games: u32) -> Done {
        let engines = specs
            .into_iter()
            .map(|spec| Engine::any(spec.settled(&self.settings), &self.settings))
            .collect::<Result<Vec<_>, _>>()?;
        // An outside program may have been rebuilt, so its earlier games are never taken up.
        let title = match engines.iter().any(|engine| engine.spec().is_external()) {
            true => format!("{title} {}", UNIX_EPOCH.elapsed().unwrap_or_default().as_millis()),
            false => title.to_owned(),
        };
        self.start(Work::Games(contest, Fixture { engines, games, title }));
        Ok(())
    }

    /// Starts the experiment `NAME [GAMES]`.
    pub fn start_experiment(&mut self, text: &str) -> Done {
        let (name, games) =
            text.split_once(' ').map_or((text, None), |(name, games)| (name, Some(games.trim())));
        let experiment = Experiment::named(&self.settings.games, name).map_err(Refusal::Because)?;
        self.start(Work::Experiment(experiment, games.map(games_in).transpose()?));
        Ok(())
    }

    /// Starts the evolution of so many rounds, or of the usual number.
    pub fn start_evolution(&mut self, rounds: &str) -> Done {
        let read = |word: &str| word.parse().ok().filter(|rounds| (1..=MOST_ROUNDS).contains(rounds));
        let refusal = || {
            Refusal::because(format!(
                "the rounds must be a number from 1 to {MOST_ROUNDS}, not {}",
                quoted(rounds)
            ))
        };
        let rounds = Some(rounds)
            .filter(|word| !word.is_empty())
            .map(|word| read(word).ok_or_else(refusal))
            .transpose()?;
        self.start(Work::Evolution(rounds));
        Ok(())
    }

    fn start(&mut self, work: Work) {
        self.leave();
        self.run(work);
    }

    /// Goes back to the menu. The games stay in their folder.
    pub fn leave(&mut self) {
        self.worker.cancel();
        self.selected = None;
        if let Some((_, news)) = self.task.take().filter(|(_, news)| !news.matches.is_empty()) {
            self.remark = Some(format!("the games so far are in {}", news.folder.display()));
        }
    }

    /// A game that is in progress at a pause starts over.
    pub fn pause(&mut self) -> Done {
        let (work, news) = self
            .task
            .as_mut()
            .ok_or_else(|| Refusal::because("nothing has been started; Enter starts the marked line"))?;
        match news.stage {
            Stage::Running => {
                news.stage = Stage::Paused;
                self.worker.cancel();
            }
            Stage::Paused | Stage::Failed(_) => {
                let work = work.clone();
                self.run(work);
            }
            Stage::Finished(_) => {
                return Err(Refusal::because("all games have been played; n starts something else"));
            }
        }
        Ok(())
    }

    pub fn select(&mut self, by: isize) {
        self.selected = Some(self.selection().saturating_add_signed(by));
    }

    /// Starts a line of the menu, or gives a finished game.
    fn choose(&mut self, row: Option<usize>) -> Result<Option<Document>, Refusal> {
        let row = row.unwrap_or(self.selection());
        if self.task.is_none() {
            match self.offers.get(row).copied() {
                Some(Offer { command: "match", argument, .. }) => self.start_match(argument)?,
                Some(Offer { command: "evolve", argument, .. }) => self.start_evolution(argument)?,
                Some(offer) => self.start_experiment(offer.argument)?,
                None => {}
            }
            return Ok(None);
        }
        let (results, game) =
            self.games().nth(row).ok_or_else(|| Refusal::because("no game has ended yet"))?;
        let document = Document::of(
            format!("game {}", game.number),
            game.record(self.game(), &results.terms).map_err(Refusal::Because)?,
        );
        self.selected = Some(row);
        Ok(Some(document))
    }
}
