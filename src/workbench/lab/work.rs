//! What the Lab can run.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::News;
use crate::any::GameSettings;
use crate::engine::{Engine, Traffic};
use crate::game::{History, digest};
use crate::lab::{
    Conditions, Entrant, Evolution, Experiment, Findings, Knob, LabError, Moment, Openings, Scale, Schedule,
    Tournament, Tuner, USUAL_PAIRS, Watcher, all_cores, usual_values,
};
use crate::search::Pulse;
use crate::workbench::ENGINE_LOG;
use crate::workbench::worker::Link;

#[derive(Clone)]
pub enum Work {
    Games(Contest, Fixture),
    Experiment(Experiment, Option<u32>),
    /// With its number of rounds.
    Evolution(Option<u32>),
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Contest {
    /// Or a round robin, with more than two engines.
    Match,
    Gauntlet,
    /// Of the parameters with these names.
    Tuning(Vec<String>),
    Sweep(String),
}

#[derive(Clone)]
pub struct Fixture {
    pub engines: Vec<Engine>,
    pub games: u32,
    /// The start of its folder's name.
    pub title: String,
}

impl Work {
    pub(super) fn carry_out(
        self,
        settings: &GameSettings,
        home: &Path,
        news: &mut News,
        link: &mut Link<News>,
    ) -> Result<Option<Findings>, LabError> {
        // One core is left for the screen and the analysis.
        let concurrency = all_cores().saturating_sub(1).max(1);
        let watch = &mut |moment: Moment| {
            match moment {
                Moment::Match(_, sight) => news.take_in(sight),
                Moment::Counted { done, total, unit } => {
                    news.count = Some(format!("{done} of {total} {unit}"))
                }
                Moment::Interim(findings) => news.interim = Some(findings.clone().into()),
            }
            if link.check_in(|| news.clone()) == Pulse::Stop {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let (findings, folder) = match self {
            Work::Games(contest, fixture) => {
                let Some(found) = fixture.play(&contest, settings, home, concurrency, watch)? else {
                    return Ok(None);
                };
                found
            }
            Work::Experiment(experiment, games) => {
                let (scale, folder) =
                    (Scale { games, concurrency, ..Scale::default() }, home.join(experiment.name));
                (experiment.run(&scale, settings, &folder, watch)?, folder)
            }
            Work::Evolution(rounds) => {
                let (mut settings, folder) =
                    (settings.clone(), home.join(format!("evolution-{}", settings.seed)));
                settings.evolution.rounds = rounds.unwrap_or(settings.evolution.rounds);
                let evolution = Evolution::new(None, None, &settings, concurrency)?;
                (evolution.findings(&evolution.run(&folder, watch)?), folder)
            }
        };
        if !findings.chart.curves.is_empty() {
            findings.write(&folder)?;
        }
        news.folder = folder;
        Ok(Some(findings))
    }
}

impl Fixture {
    /// Returns what it has found and its folder, unless it is a plain match.
    fn play(
        &self,
        contest: &Contest,
        settings: &GameSettings,
        home: &Path,
        concurrency: usize,
        watch: Watcher,
    ) -> Result<Option<(Findings, PathBuf)>, LabError> {
        let openings = &Openings::random(History::new(settings.new_game()), settings)?;
        let (conditions, engine) =
            (Conditions { games: self.games, ..Conditions::default() }, &self.engines[0]);
        let entrants = &self
            .engines
            .iter()
            .map(|engine| Entrant { engine: engine.clone(), clock: None, node_clock: None })
            .collect::<Vec<_>>()[..];
        let specs: Vec<_> =
            self.engines.iter().map(|engine| (engine.spec().to_string(), engine.model_digest())).collect();
        let terms = format!(
            "{contest:?} {specs:?} {} {} {:?} {}",
            self.games,
            settings.seed,
            settings.changes_to_play(),
            settings.game.name
        );
        let folder = home.join(format!("{}-{:08x}", self.title.replace(' ', "-"), digest(&terms) as u32));
        let (tuner, r_end) =
            (Tuner { engine, openings, conditions, settings, concurrency }, Knob::r_end_for(self.games));
        let known = || engine.all_parameters(Traffic::rolling(home.with_file_name(ENGINE_LOG)));
        let tuned = match (contest, entrants) {
            (Contest::Match, [first, second]) => {
                let contest = first.meet(second, openings, conditions, settings)?;
                let folder = home.join(contest.folder_name(&self.title));
                return contest
                    .run(&folder, concurrency, &mut |sight| watch(Moment::Match("", sight)))
                    .map(|_| None);
            }
            (Contest::Match | Contest::Gauntlet, _) => {
                let tournament = Tournament {
                    entrants,
                    gauntlet: *contest == Contest::Gauntlet,
                    openings,
                    conditions,
                    settings,
                };
                return Ok(Some((tournament.run(&folder, concurrency, watch)?.findings(), folder)));
            }
            (Contest::Tuning(names), _) => {
                let wanted: Vec<_> = names.iter().map(|name| (":tune".to_owned(), name.clone())).collect();
                let knobs =
                    Knob::choose(&wanted, &known()?, engine, false, r_end).map_err(LabError::Unfit)?;
                tuner.tune(Schedule { knobs, pairs: USUAL_PAIRS, node_price: 0.0 }, &folder, watch)?
            }
            (Contest::Sweep(name), _) => {
                let knob = Knob::read(name, &known()?, false, r_end).map_err(LabError::Unfit)?;
                tuner.sweep(&knob, usual_values(&knob), 0.0, &folder, watch)?
            }
        };
        let method = format!(
            "{} Confirm the result with :match {} vs {}",
            tuned.findings.method,
            tuned.spec,
            engine.spec()
        );
        Ok(Some((Findings { method, ..tuned.findings }, folder)))
    }
}
