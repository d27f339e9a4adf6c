//! The Renmin University format: `A2-B3 E5-D4 … C#`.
//!
//! Black moves first and starts on ranks 1 and 2, so the board is upside down to ours.

use super::Replay;
use crate::game::surakarta::{BLACK, Move, MoveError, Rules, Square, Stalled, Surakarta};
use crate::game::{Game, Notation, Side};
use crate::record::format::content_lines;
use crate::record::scan::Scan;
use crate::record::{Entry, Format, Problem, ROOT, Record, TERMINATION, pgn};

pub(super) const FORMAT: Format<Surakarta> = Format {
    doubt: |_| Some("read as RUC, so Black starts and ranks are mirrored; --from pgn reads it as written"),
    ..Format::new("ruc", recognises, |scan, _| read(scan).map(Ok), write)
};

/// The course's own ending rules.
const RULES: Rules = Rules { quiet_plies: 40, repetitions: 0, stalled: Stalled::Count };

/// An illegal move's cause, whose points are in our coordinates and not the file's.
#[derive(Debug, thiserror::Error)]
#[error("{cause} (on our board the move is {}-{})", .mv.from, .mv.to)]
struct Mirrored {
    mv: Move,
    cause: MoveError,
}

/// The final letters, and what each says of how the game ended.
const ENDINGS: [(&str, &str); 5] =
    [("S", STALLED), ("C", ALL_CAPTURED), ("R", "resigned"), ("T", "time"), ("I", "illegal move")];
const STALLED: &str = "stalled";
const ALL_CAPTURED: &str = "all captured";

fn termination(word: &str) -> Option<&'static str> {
    let letter = word.trim_end_matches('#');
    ENDINGS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(letter)).map(|(_, how)| how)
}

fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = content_lines(text, pgn::starts_content::<Surakarta>);
    lines
        .flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, word)))
        .filter(|(_, word)| *word != "#")
}

/// A bare list of moves is RUC if it is in capitals without any `x`, or has a final letter.
fn recognises(text: &str) -> bool {
    let words = || words(text).map(|(_, word)| word);
    let is_pgn = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_digit()) || word.contains(['[', '{', '(', ';', '*', '!', '?'])
    };
    let in_capitals = |word: &str| !word.contains(|c: char| c.is_lowercase() || matches!(c, 'X' | '×'));
    words().next().is_some_and(Surakarta::looks_like_move)
        && !words().any(is_pgn)
        && (words().filter(|word| Surakarta::looks_like_move(word)).all(in_capitals)
            || words().last().and_then(termination).is_some())
}

fn read(scan: &mut Scan) -> Option<Entry<Surakarta>> {
    scan.take_title(pgn::starts_content::<Surakarta>);
    let mut game = None;
    loop {
        scan.take_while(char::is_whitespace);
        let word = match scan.take_while(|letter| !letter.is_whitespace()) {
            "" => return game.map(|replay: Replay| replay.entry),
            "#" => continue,
            word => word,
        };
        let replay = game.get_or_insert_with(|| Replay::new(Surakarta::start(&RULES, BLACK)));
        if let Some(termination) = termination(word) {
            replay.entry.record.tags.push((TERMINATION.to_owned(), termination.to_owned()));
            return game.map(|replay| replay.entry);
        }
        replay.play(scan.line, |replay| read_move(replay, word));
    }
}

fn read_move(replay: &Replay, word: &str) -> Result<Move, Problem> {
    let (written, _) =
        Move::parse(word).map_err(|cause| Problem::illegal_move(replay.next_ply(), word, cause))?;
    let mv = Move { from: Square::mirrored(written.from), to: Square::mirrored(written.to) };
    replay
        .position
        .check(mv)
        .map_err(|cause| Problem::illegal_move(replay.next_ply(), word, Mirrored { mv, cause }))
}

/// A game that White began is written with the colours swapped, which leaves its ranks as they are.
fn write(record: &Record<Surakarta>) -> Result<String, &'static str> {
    let (start, game) = (record.start(), record.history(record.line_end(ROOT)));
    if start.setup().pieces != Surakarta::default().setup().pieces || game.moves().is_empty() {
        return Err("it holds only games with moves, from the usual start");
    }
    let turn = |square: Square| if start.side_to_move() == BLACK { square.mirrored() } else { square };
    let mut words: Vec<_> =
        game.moves().iter().map(|mv| format!("{}-{}", turn(mv.from), turn(mv.to)).to_uppercase()).collect();
    let is_wiped_out = Side::BOTH.iter().any(|&side| game.position().pieces(side).is_empty());
    let on_board = game.ending().map(|_| if is_wiped_out { ALL_CAPTURED } else { STALLED });
    let letter = |how: &str| ENDINGS.into_iter().find(|(_, known)| known.eq_ignore_ascii_case(how));
    let ending = record.tag(TERMINATION).and_then(letter).or(on_board.and_then(letter));
    words.extend(ending.map(|(letter, _)| format!("{letter}#")));
    Ok(words.join(" ") + "\n")
}
