//! Seeded damage to texts, for the fuzz and soak tests.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

#[rustfmt::skip]
const SPLINTERS: &[&str] = &[
    "0", "1", "2", "9", "-1", "17", "255", "256", "65536", "4294967296", "99999999999999999999", "1e308", "nan", "null",
    "(", ")", "[", "]", "{", "}", "<", ">", "\"", "\\", ";", ",", ":", "/", "=", "-", "x", "*", "+", " ", "\n", "é", "先", "×",
    "\u{1b}", "\u{9b}", "\u{1f600}",
];
const MOST_CUTS: usize = 4;
const LONGEST_PIECE: usize = 40;

/// How many times longer than usual to run. It is also the seed.
pub fn effort() -> u64 {
    std::env::var("PLYSCOPE_EFFORT")
        .map_or(1, |text| text.parse().expect("PLYSCOPE_EFFORT is a whole number"))
}

pub fn chance() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(effort())
}

/// The text with a few pieces dropped, repeated, moved or replaced.
pub fn mutant(text: &str, chance: &mut Xoshiro256PlusPlus) -> String {
    let mut text = text.to_owned();
    for _ in 0..chance.random_range(1..=MOST_CUTS) {
        let mut piece = |longest| {
            let start = text.floor_char_boundary(chance.random_range(0..=text.len()));
            start..text.floor_char_boundary(start + chance.random_range(0..=longest))
        };
        let (short, long, other) = (piece(2), piece(LONGEST_PIECE), text[piece(LONGEST_PIECE)].to_owned());
        let number =
            text[short.start..].find(|letter: char| letter.is_ascii_digit()).map(|at| short.start + at);
        let splinter = SPLINTERS.choose(chance).unwrap();
        match (chance.random_range(0..8), number) {
            (0, _) => text.replace_range(long, ""),
            (1, _) => text.replace_range(long, &other),
            (2, _) => text.insert_str(long.start, &text[long.clone()].repeat(2)),
            (3..=5, Some(at)) => text.replace_range(at..=at, splinter),
            _ => text.replace_range(short, splinter),
        }
    }
    text
}
