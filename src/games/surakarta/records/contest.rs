//! The Chinese contest format: a line `#date|place`, six lines such as `!BBBBBB`, then `B1A-2A` and so on.
//!
//! Rows count from the top, from 0 in some programs and from 1 in others.

use super::Replay;
use crate::game::surakarta::{BLACK, Bitboard, Move, Rules, Setup, Square, Surakarta, WHITE};
use crate::game::{Captures, Game, Notation, Side};
use crate::record::contest::usual_encoding;
use crate::record::format::content_lines;
use crate::record::scan::Scan;
use crate::record::tree::LONGEST_LINE;
use crate::record::{Entry, Format, Problem, ROOT, ReadError, Record, pgn};
use crate::text::{is_dash, one_line, quoted};

pub(super) const FORMAT: Format<Surakarta> =
    Format { encoding: usual_encoding, ..Format::new("contest", recognises, read, write) };

const HEADER_TAGS: [&str; 2] = ["Date", "Site"];

type Line<'a> = (usize, &'a str);

#[derive(Debug, thiserror::Error)]
enum LineError {
    #[error("a move is a side, row and column, - or x, then a row and column, like B1A-2A")]
    Unreadable,
    #[error("it leaves the board, with rows counted from {0}")]
    OffBoard(u8),
    #[error("{} is to move", .0.name::<Surakarta>())]
    OutOfTurn(Side),
}

/// A move as written: the rows' numbering is not yet known.
struct Written {
    side: Side,
    /// Row and column of its two points.
    points: [(u8, u8); 2],
    capture: bool,
}

fn side_of(letter: char) -> Option<Side> {
    match letter.to_ascii_uppercase() {
        'R' => Some(WHITE),
        'B' => Some(BLACK),
        _ => None,
    }
}

fn parse_move(line: &str) -> Option<Written> {
    let mut letters = line.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_uppercase());
    let mut next = || letters.next();
    let point = |row: char, column: char| {
        Some((row.to_digit(10)? as u8, column.is_ascii_uppercase().then(|| column as u8 - b'A')?))
    };
    let (side, from, joint, to) =
        (side_of(next()?)?, point(next()?, next()?)?, next()?, point(next()?, next()?)?);
    let capture = matches!(joint, 'X' | '×');
    (next().is_none() && (capture || is_dash(joint))).then_some(Written { side, points: [from, to], capture })
}

fn is_board_row(line: &str) -> bool {
    line.strip_prefix('!')
        .is_some_and(|row| row.trim_start().starts_with(|c| c == '0' || side_of(c).is_some()))
}

fn is_content(line: &str) -> bool {
    is_board_row(line) || parse_move(line).is_some()
}

fn recognises(text: &str) -> bool {
    let mut lines = content_lines(text, |line| is_content(line) || pgn::starts_content::<Surakarta>(line));
    lines.next().is_some_and(|(_, line)| is_content(line))
}

/// The next lines of one kind. More than a game can have are left out, since they are in error already.
fn take_lines<'a>(scan: &mut Scan<'a>, is_wanted: impl Fn(&str) -> bool) -> Vec<Line<'a>> {
    let lines = std::iter::from_fn(|| scan.line_if(&is_wanted)).enumerate();
    lines.filter(|(count, _)| *count <= LONGEST_LINE.into()).map(|(_, line)| line).collect()
}

fn read(scan: &mut Scan, rules: &Rules) -> Option<Result<Entry<Surakarta>, ReadError>> {
    scan.take_title(|line| is_content(line) || line.starts_with('#') && line.contains('|'));
    // A header or a board after a move starts the next game.
    let is_heading = |line: &str| line.starts_with(['#', '!']);
    let (heading, moves) = (take_lines(scan, is_heading), take_lines(scan, |line| !is_heading(line)));
    let (headers, rows): (Vec<Line>, Vec<Line>) = heading.iter().partition(|(_, line)| line.starts_with('#'));
    if rows.is_empty() && moves.is_empty() {
        return None;
    }
    let first_mover =
        moves.first().and_then(|(_, line)| parse_move(line)).map_or(WHITE, |written| written.side);
    Some(read_board(&rows, Surakarta::start(rules, first_mover)).map(|start| {
        let mut entry = read_moves(start, &moves, scan);
        let fields = headers.first().into_iter().flat_map(|(_, header)| header[1..].splitn(2, '|'));
        let tags = HEADER_TAGS.into_iter().zip(fields);
        entry.record.tags.extend(tags.map(|(name, value)| (name.to_owned(), value.trim().to_owned())));
        entry
    }))
}

fn read_board(rows: &[Line], usual: Surakarta) -> Result<Surakarta, ReadError> {
    let Some(&(first_line, _)) = rows.first() else { return Ok(usual) };
    if rows.len() != usize::from(Square::SIDE) {
        return Err(Problem::syntax(format!("the board has {} rows; it needs 6", rows.len())).at(first_line));
    }
    let mut pieces = [Bitboard::EMPTY; 2];
    for (rank, &(line, row)) in (0..Square::SIDE).rev().zip(rows) {
        let letters: Vec<char> = row[1..].chars().filter(|c| !c.is_whitespace()).collect();
        if letters.len() != usize::from(Square::SIDE)
            || !letters.iter().all(|&c| c == '0' || side_of(c).is_some())
        {
            return Err(Problem::syntax(format!(
                "a board row is ! and six of B, R and 0, not {}",
                quoted(row)
            ))
            .at(line));
        }
        for (file, letter) in (0..).zip(letters) {
            if let Some((side, square)) = side_of(letter).zip(Square::new(file, rank)) {
                pieces[side.index()].toggle(square);
            }
        }
    }
    Setup { pieces, ..usual.setup() }.try_into().map_err(|cause| Problem::bad_position(cause).at(first_line))
}

/// Takes the numbering of rows under which more of the game is legal.
fn read_moves(start: Surakarta, moves: &[Line], scan: &mut Scan) -> Entry<Surakarta> {
    let [from_zero, from_one] = [0, 1].map(|top_row| {
        let mut replay = Replay::new(start);
        for &(number, line) in moves {
            replay.play(number, |replay| read_move(replay, line, top_row));
        }
        replay.entry
    });
    if let (Some((line, _)), None, None) = (moves.first(), &from_zero.fault, &from_one.fault) {
        scan.note(*line, "the game is legal with rows counted from 0 or from 1; read from 0");
    }
    if from_one.record.size() > from_zero.record.size() { from_one } else { from_zero }
}

fn read_move(replay: &Replay, line: &str, top_row: u8) -> Result<Move, Problem> {
    let refuse = |cause| Problem::illegal_move(replay.next_ply(), line, cause);
    let written = parse_move(line).ok_or_else(|| refuse(LineError::Unreadable))?;
    let square =
        |(row, column): (u8, u8)| Square::new(column, row.checked_sub(top_row)?).map(Square::mirrored);
    let [Some(from), Some(to)] = written.points.map(square) else {
        return Err(refuse(LineError::OffBoard(top_row)));
    };
    if written.side != replay.position.side_to_move() {
        return Err(refuse(LineError::OutOfTurn(!written.side)));
    }
    let checked = replay.position.check_written(Move { from, to }, written.capture);
    checked.map_err(|cause| Problem::illegal_move(replay.next_ply(), line, cause))
}

/// Rows count from 0, which is the reading that is taken where both are legal.
fn write(record: &Record<Surakarta>) -> Result<String, &'static str> {
    let letter = |side: Side| if side == WHITE { 'R' } else { 'B' };
    let point = |square: Square| format!("{}{}", square.mirrored().rank(), char::from(b'A' + square.file()));
    let [date, site] =
        HEADER_TAGS.map(|tag| one_line(&record.tag(tag).unwrap_or_default().replace('|', " ")));
    let (mut position, mut lines) = (*record.start(), vec![format!("#{date}|{site}")]);
    for rank in (0..Square::SIDE).rev() {
        let squares = (0..Square::SIDE).filter_map(|file| Square::new(file, rank));
        let row: String = squares.map(|square| position.side_at(square).map_or('0', letter)).collect();
        lines.push(format!("!{row}"));
    }
    for &mv in record.history(record.line_end(ROOT)).moves() {
        let joint = if position.is_capture(mv) { 'x' } else { '-' };
        lines.push(format!("{}{}{joint}{}", letter(position.side_to_move()), point(mv.from), point(mv.to)));
        position = position.play(mv);
    }
    Ok(lines.join("\n") + "\n")
}
