//! What scores stand for where the values are no plain points, but fractions, tuples or terms in an unknown.

use super::Score;

#[derive(Clone, Debug)]
pub(crate) struct Meaning {
    pub text: String,
    pub negated: String,
    /// The nearest number, if it is one.
    pub number: Option<f64>,
}

/// Its meanings get the scores 2, 4, 6 and so on, and their negations those below 0. The odd scores are the ends of
/// null windows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Legend(pub Vec<Meaning>);

impl Legend {
    pub fn score(index: usize) -> Score {
        Score::from_points(2 * (index as i32 + 1))
    }

    fn meaning(&self, score: Score) -> Option<&Meaning> {
        self.0.get((score.points().unsigned_abs() as usize / 2).checked_sub(1)?)
    }

    pub fn number(&self, score: Score) -> Option<f64> {
        let size = match self.meaning(score) {
            Some(meaning) => meaning.number?,
            None if score.points().abs() < 2 => 0.0,
            None => f64::INFINITY,
        };
        Some(if score < Score::ZERO { -size } else { size } + 0.0)
    }

    pub fn text(&self, score: Score) -> String {
        let sign = if score < Score::ZERO { '-' } else { '+' };
        let text = match self.meaning(score) {
            Some(meaning) if score < Score::ZERO => meaning.negated.clone(),
            Some(meaning) => meaning.text.clone(),
            None if score.points().abs() < 2 => "0".to_owned(),
            None => format!("{sign}∞"),
        };
        if score.points() % 2 == 0 { text } else { format!("{text}{sign}ε") }
    }

    /// The characters of its longest text.
    pub fn widest(&self) -> usize {
        self.0.iter().map(|meaning| meaning.text.chars().count()).max().unwrap_or(1)
    }
}
