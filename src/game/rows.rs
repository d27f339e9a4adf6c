//! A row of black and white stones as text: `b`, `w`, and a number for each run of empty points.

use super::Side;

/// Black is the first side.
const LETTERS: [char; 2] = ['b', 'w'];

pub(super) fn letter_of(side: Side) -> char {
    LETTERS[side.index()]
}

fn side_of(letter: char) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| letter_of(side).eq_ignore_ascii_case(&letter))
}

/// The side that a word of one letter names.
pub(super) fn read_side(word: &str) -> Option<Side> {
    side_of(word.parse().ok()?)
}

/// Gives `stone` each stone's column, as far as that fits a byte. Returns the row's length, or a stray character.
pub(super) fn read_row(text: &str, mut stone: impl FnMut(u8, Side)) -> Result<usize, char> {
    let (mut points, mut run) = (0_usize, 0_usize);
    for letter in text.chars() {
        if let Some(digit) = letter.to_digit(10) {
            run = run.saturating_mul(10).saturating_add(digit as usize);
            continue;
        }
        let side = side_of(letter).ok_or(letter)?;
        points = points.saturating_add(std::mem::take(&mut run));
        u8::try_from(points).into_iter().for_each(|column| stone(column, side));
        points = points.saturating_add(1);
    }
    Ok(points.saturating_add(run))
}

pub(super) fn row_text(points: impl Iterator<Item = Option<Side>>) -> String {
    let run_text = |run: &[Option<Side>]| match run[0] {
        Some(side) => letter_of(side).to_string().repeat(run.len()),
        None => run.len().to_string(),
    };
    points.collect::<Vec<_>>().chunk_by(|a, b| a == b).map(run_text).collect()
}

/// Whether a word is a letter and a number, as a point is.
pub(super) fn looks_like_point(text: &str) -> bool {
    matches!(text.as_bytes(), [column, row @ ..] if column.is_ascii_alphabetic() && (1..=2).contains(&row.len()) && row.iter().all(u8::is_ascii_digit))
}
