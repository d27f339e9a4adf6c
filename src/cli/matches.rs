//! `plyscope match`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::error::ErrorKind;
use clap::value_parser;

use super::Run;
use super::conditions::Play;
use super::input::{Input, Source};
use super::output::notice;
use super::progress::Progress;
use super::results::print_results;
use super::standings::print_standings;
use crate::any::GameSettings;
use crate::engine::Spec;
use crate::lab::{
    Conditions, CrossTable, LabError, MOST_ENGINES, MOST_GAMES, Results, Shard, Sprt, Tournament,
};
use crate::settings::MOST_THREADS;

#[derive(clap::Args)]
pub struct Arguments {
    /// Engine A, and then again for B, or for more in a tournament: NAME[,key=value…], or external,protocol=ugi,cmd=PROGRAM
    #[arg(long, value_name = "SPEC", required = true)]
    engine: Vec<String>,
    /// How many games, for each pairing; each opening is played with both colours
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=i64::from(MOST_GAMES)))]
    games: u32,
    /// The folder for the games. The same command on the same folder resumes the match, and more --games make it longer
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=i64::from(MOST_THREADS)))]
    concurrency: u16,
    /// Play part K of N alone; `plyscope merge` joins the parts
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Stop as soon as a sequential test accepts one of two Elo differences, as in 0,10
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Take the bounds of --sprt as normalised Elo, as fishtest and fastchess do
    #[arg(long, alias = "normalized", requires = "sprt")]
    normalised: bool,
    /// The first engine meets each of the others, and they do not meet
    #[arg(long)]
    gauntlet: bool,
    #[command(flatten)]
    play: Play,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.play.source.clone()
    }

    fn run(&self, mut input: Input) -> Result<ExitCode> {
        if !(2..=MOST_ENGINES).contains(&self.engine.len()) {
            let complaint =
                format!("a match needs --engine twice, and a tournament up to {MOST_ENGINES} times\n");
            clap::Error::raw(ErrorKind::WrongNumberOfValues, complaint).exit()
        }
        let mut specs: Vec<_> =
            self.engine.iter().map(|text| self.play.limited(text, &input.settings)).collect::<Result<_>>()?;
        keep_former_policy(&mut specs, &self.out, &input.settings);
        let entrants = self.play.entrants(specs, &input.settings)?;
        if self.games % 2 == 1 {
            notice("with an odd number of games, the last opening is played with one colour only");
        }
        let sprt = self.sprt.map(|sprt| if self.normalised { sprt.in_normalised_elo() } else { Ok(sprt) });
        let sprt = sprt.transpose().map_err(anyhow::Error::msg)?;
        let conditions =
            Conditions { sprt, shard: self.shard, ..self.play.conditions(self.games, &input.settings)? };
        let (openings, settings) = (&self.play.openings(&mut input)?, &input.settings);
        let (concurrency, mut progress) = (self.concurrency.into(), Progress::start()?);
        let is_complete = match &entrants[..] {
            [first, second] if !self.gauntlet => {
                ensure!(
                    !CrossTable::is_in(&self.out),
                    "{} holds a tournament; choose another folder",
                    self.out.display()
                );
                let contest = first.meet(second, openings, conditions, settings)?;
                let results = contest.run(&self.out, concurrency, &mut |sight| progress.watch("", sight))?;
                drop(progress);
                print_results(&results, &self.out, self.json).map(|_| results.is_complete())?
            }
            entrants => {
                ensure!(sprt.is_none(), "--sprt decides between two engines, so a tournament has none");
                let tournament =
                    Tournament { entrants, gauntlet: self.gauntlet, openings, conditions, settings };
                let table = tournament.run(&self.out, concurrency, &mut |moment| progress.follow(moment))?;
                drop(progress);
                print_standings(&table, &self.out, self.json).map(|_| table.is_complete())?
            }
        };
        if is_complete { Ok(ExitCode::SUCCESS) } else { Err(LabError::Interrupted.into()) }
    }
}

/// A match that began under its game's former default policy goes on under it.
fn keep_former_policy(specs: &mut [Spec], folder: &Path, settings: &GameSettings) {
    let Some(former) = settings.game.former_policy else { return };
    let Ok(begun) = Results::read(folder) else { return };
    for (spec, stored) in specs.iter_mut().zip(&begun.terms.engines) {
        let kept = Spec { policy: spec.policy.or(Some(former)), ..spec.clone() }.settled(settings);
        if !spec.has_limit() && spec.clone().settled(settings) != kept && kept.to_string() == *stored {
            notice(&format!("the match goes on with {kept}, as it began"));
            *spec = kept;
        }
    }
}
