//! The models of an evolution, and which of them breed and which go.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::Tally;
use crate::fuzzy::{FmlError, Mutation, System};

/// Each parent is the fittest of so many models, drawn at random.
const TOURNAMENT: usize = 3;

/// What a round did, as the journal keeps it.
#[derive(Serialize, Deserialize)]
pub struct Round {
    /// The new models as FML, each with its trial.
    pub born: Vec<(String, Tally)>,
    /// The leader's further trial.
    pub retrial: Tally,
}

#[derive(Clone)]
pub struct Member {
    /// In the order of birth, from 1.
    pub number: usize,
    pub system: System,
    pub tally: Tally,
}

/// How the repository stood after a round.
pub struct Milestone {
    pub leader: Member,
    pub mean_rate: f64,
}

#[derive(Default)]
pub struct Repository {
    /// The fittest first.
    pub members: Vec<Member>,
    /// The first is from before any breeding.
    pub history: Vec<Milestone>,
    /// The numbers of those that the last round replaced.
    pub gone: Vec<usize>,
    births: usize,
}

impl Repository {
    /// The best model that is known: the one whose interval starts highest, since one trial can be luck.
    pub fn leader(&self) -> Option<&Member> {
        self.members.iter().rev().max_by(|a, b| a.tally.interval()[0].total_cmp(&b.tally.interval()[0]))
    }

    /// The next models. At first they are `start` and its mutants; later, two children of two members.
    pub fn breed(
        &self,
        start: &System,
        size: usize,
        rates: Mutation,
        chance: &mut Xoshiro256PlusPlus,
    ) -> Vec<System> {
        let name = |index: usize| format!("model {}", self.births + index + 1);
        if self.members.is_empty() {
            let mutants = (1..size).map(|index| start.mutated(name(index), rates, chance));
            return [start.clone()].into_iter().chain(mutants).collect();
        }
        let mut places: Vec<_> = (0..self.members.len()).collect();
        let [one, other] = [(); 2].map(|()| {
            let fittest = places.sample(chance, TOURNAMENT).copied().min().unwrap_or(0);
            places.retain(|&place| place != fittest);
            &self.members[fittest].system
        });
        let children = one.crossed(other, chance);
        children.iter().enumerate().map(|(index, child)| child.mutated(name(index), rates, chance)).collect()
    }

    /// The new models replace as many of the worst.
    pub fn take_in(&mut self, round: &Round) -> Result<(), FmlError> {
        let leader = self.leader().map(|leader| leader.number);
        for member in self.members.iter_mut().filter(|member| Some(member.number) == leader) {
            member.tally = member.tally.plus(round.retrial);
        }
        self.sort();
        let kept = self.members.len().saturating_sub(round.born.len());
        self.gone = self.members.drain(kept..).map(|member| member.number).collect();
        for (text, tally) in &round.born {
            self.births += 1;
            self.members.push(Member { number: self.births, system: System::from_fml(text)?, tally: *tally });
        }
        self.sort();
        let mean_rate =
            self.members.iter().map(|member| member.tally.rate()).sum::<f64>() / self.members.len() as f64;
        self.history.extend(self.leader().cloned().map(|leader| Milestone { leader, mean_rate }));
        Ok(())
    }

    fn sort(&mut self) {
        self.members.sort_by(|a, b| b.tally.rate().total_cmp(&a.tally.rate()));
    }
}
