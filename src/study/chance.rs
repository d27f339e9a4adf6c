//! Scores as chances of winning, and moves judged by how much of that they give away.

use crate::any::GameSettings;
use crate::game::Score;

/// A side's expected result, from 0 to 1. A draw counts as a half.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Chance(pub f64);

impl Chance {
    /// The other side's chance if `flip`, else itself.
    pub fn flipped_if(self, flip: bool) -> Chance {
        if flip { Chance(1.0 - self.0) } else { self }
    }

    /// How much is given away in going from this chance to another.
    pub fn loss_to(self, after: Chance) -> f64 {
        (self.0 - after.0).max(0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Ok,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Verdict {
    /// Mildest first.
    pub const BAD: [Verdict; 3] = [Verdict::Inaccuracy, Verdict::Mistake, Verdict::Blunder];

    pub fn name(self) -> &'static str {
        ["ok", "inaccuracy", "mistake", "blunder"][self as usize]
    }

    pub fn heading(self) -> &'static str {
        ["Good move", "Inaccuracy", "Mistake", "Blunder"][self as usize]
    }

    pub fn plural(self) -> &'static str {
        ["good moves", "inaccuracies", "mistakes", "blunders"][self as usize]
    }

    pub fn sign(self) -> Option<&'static str> {
        [None, Some("?!"), Some("?"), Some("??")][self as usize]
    }
}

/// What turns points into a chance.
#[derive(Clone, Copy, Debug)]
pub(super) struct Curve {
    /// The points that stand for odds of e to 1.
    pub scale: f64,
    /// The least lead that counts in full.
    pub firm: f64,
}

impl Curve {
    pub fn chance(self, points: i32) -> Chance {
        let points = f64::from(points);
        let lead = points * (points / self.firm).powi(2).min(1.0);
        Chance(1.0 / (1.0 + (-lead / self.scale).exp()))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Yardstick {
    curve: Curve,
    /// The least loss of each of [`Verdict::BAD`].
    thresholds: [f64; 3],
}

impl Yardstick {
    pub fn of(settings: &GameSettings) -> Yardstick {
        let review = &settings.review;
        let percents = [review.inaccuracy, review.mistake, review.blunder];
        Yardstick {
            curve: Curve { scale: review.scale, firm: review.firm },
            thresholds: percents.map(|percent| f64::from(percent) / 100.0),
        }
    }

    pub fn chance(self, score: Score) -> Chance {
        score.proof().map_or_else(|| self.curve.chance(score.points()), |proof| Chance(proof.winning.into()))
    }

    /// The winning chance that is given away in settling for the second score.
    pub fn loss(self, best: Score, score: Score) -> f64 {
        self.chance(best).loss_to(self.chance(score))
    }

    pub fn verdict(self, loss: f64) -> Verdict {
        let reached = Verdict::BAD.into_iter().zip(self.thresholds).rfind(|&(_, least)| loss >= least);
        reached.map_or(Verdict::Ok, |(verdict, _)| verdict)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_matters_most_in_a_level_game_and_the_initiative_little() {
        let yardstick = Yardstick::of(&GameSettings::default());
        let chance = |points| yardstick.chance(Score::estimate(points));
        let verdicts =
            [0, -170, -400].map(|points| yardstick.verdict(chance(points).loss_to(chance(points - 180))));
        assert_eq!(yardstick.verdict(chance(45).loss_to(chance(-45))), Verdict::Ok);
        assert_eq!(verdicts, [Verdict::Blunder, Verdict::Inaccuracy, Verdict::Ok]);
    }
}
