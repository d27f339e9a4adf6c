//! What a search's sides are called, and how its scores are written.

use arrayvec::ArrayString;

use super::values::Points;
use crate::any::AnyGame;
use crate::game::{Score, Side};
use crate::text::{one_line, printable};

const NAME_BYTES: usize = 30;
/// Another engine's scores are held up to this, which stands for infinity.
const THEIR_INFINITY: i64 = 1_000_000_000;
/// A win is at most so many plies away.
const MATE_BAND: i64 = 1_000;

/// A short text from a trace, fit to be shown.
pub type Name = ArrayString<NAME_BYTES>;

pub fn name(text: &str) -> Name {
    let fitted = |text: &str| Name::from(&text[..text.floor_char_boundary(NAME_BYTES)]).unwrap_or_default();
    match text.bytes().all(|byte| byte.is_ascii_graphic()) {
        true => fitted(text),
        false => fitted(&one_line(&printable(text))),
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub sides: [Name; 2],
    pub scale: Scale,
}

#[derive(Clone, Copy, Debug)]
pub enum Scale {
    Ours(AnyGame),
    /// The points to a piece, and the score of a win at the root, where they are known.
    Theirs {
        unit: Option<i64>,
        mate: Option<i64>,
    },
}

/// Whether a score is a win or a loss, to an engine for which a win at the root is worth `mate`.
pub fn is_mate(points: i64, mate: i64) -> bool {
    (mate - (mate / 2).min(MATE_BAND) + 1..Points::INFINITY).contains(&points.abs())
}

impl Terms {
    pub const OUR_UNIT: i64 = 100;
    pub const OUR_MATE: i64 = 30_000;

    pub fn of(game: AnyGame) -> Terms {
        Terms { sides: game.sides.map(name), scale: Scale::Ours(game) }
    }

    pub fn side(&self, side: Side) -> Name {
        self.sides[side.index()]
    }

    pub(super) fn score(&self, Points(points): Points) -> Score {
        let most = match self.scale {
            Scale::Ours(_) => Score::INFINITY.points().into(),
            Scale::Theirs { .. } => THEIR_INFINITY,
        };
        Score::from_points(points.clamp(-most, most) as i32)
    }

    /// The format's own infinity counts for any engine whose wins are not that large.
    pub fn is_infinite(&self, score: Score) -> bool {
        let (size, ours) = (i64::from(score.points().abs()), Score::INFINITY.points().into());
        let reaches_ours = matches!(self.scale, Scale::Theirs { mate: Some(mate), .. } if mate >= ours);
        size == THEIR_INFINITY || size == ours && !reaches_ours
    }

    pub fn score_text(&self, score: Score) -> String {
        let points = i64::from(score.points());
        let (sign, size) = (if points < 0 { '-' } else { '+' }, points.abs());
        match self.scale {
            Scale::Ours(game) => game.score_text(score),
            _ if self.is_infinite(score) => format!("{sign}∞"),
            Scale::Theirs { mate: Some(mate), .. } if is_mate(points, mate) && size < mate => {
                format!("{sign}#{}", mate - size)
            }
            Scale::Theirs { unit: Some(unit @ 2..), mate } if mate.is_none_or(|mate| size < mate) => {
                // Enough places to tell a null window's two ends apart.
                let places = (unit - 1).ilog10() as usize + 1;
                format!("{:+.places$}", points as f64 / unit as f64)
            }
            Scale::Theirs { .. } => points.to_string(),
        }
    }
}

/// Tells who moves from a trace's `side` fields, which need not use the names of its `start` line.
pub struct Movers {
    declared: [Name; 2],
    met: [Option<Name>; 2],
}

impl Movers {
    pub fn new(terms: &Terms) -> Movers {
        Movers { declared: terms.sides, met: [None; 2] }
    }

    /// A first new name is taken to be that of `unchanged`, since sides that alternate need none.
    pub fn side(&mut self, text: &str, unchanged: Side) -> Option<Side> {
        let text = name(text);
        let known = |side: &Side| {
            self.declared[side.index()].eq_ignore_ascii_case(&text) || self.met[side.index()] == Some(text)
        };
        Side::BOTH.into_iter().find(known).or_else(|| {
            let side = [unchanged, !unchanged].into_iter().find(|side| self.met[side.index()].is_none())?;
            self.met[side.index()] = Some(text);
            Some(side)
        })
    }
}
