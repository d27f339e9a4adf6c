//! What must hold whenever a position comes again: its key and its evaluation.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;
use serde_json::value::RawValue;

use super::habits::Habits;
use super::node::{Node, Shown, Window};
use super::recent::Recent;
use crate::check::{Rule, Severity};
use crate::game::{Game, Side};
use crate::search::Leaf;
use crate::trace::board_text;

pub fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

#[derive(Clone, Copy)]
struct Keyed {
    id: u64,
    board: u64,
    /// A hash of its letters in any order, less any numbers at its end.
    letters: u32,
    side: Side,
}

#[derive(Clone, Copy)]
struct Evaluated {
    id: u64,
    score: i64,
    window: Window,
    ply: u16,
    /// Whether the trace says that it is an evaluation, and not perhaps a result or an entry.
    is_marked: bool,
}

#[derive(Default)]
pub struct Boards {
    by_key: Recent<Keyed>,
    evaluations: Recent<Evaluated>,
}

impl Boards {
    pub fn check_key(&mut self, node: &mut Node, key_text: &str, board: Option<&RawValue>) {
        let known = || node.position.as_ref().map(|position| position.key());
        let (Some(key), Some(shown)) = (node.key, node.board.or_else(known)) else { return };
        let letters = board.map_or(0, |board| letters(board.get()));
        let here = Keyed { id: node.id, board: shown, letters, side: node.side };
        let Some(there) = self.by_key.replace(key, here) else { return };
        let (text, severity) = if there.board != here.board {
            let is_alike =
                there.letters == here.letters && board.is_some_and(|board| may_be_same(board, there.board));
            let excuse =
                if is_alike { " The two may be one position, mirrored or with other counters." } else { "" };
            (
                format!(
                    "Its key {key_text} is also that of node {}, which has another board.{excuse}",
                    there.id
                ),
                Severity::error_if(!is_alike),
            )
        } else if there.side != here.side {
            let text = format!(
                "Its key {key_text} is also that of node {}, where the other side is to move. That is sound only if both have the same moves.",
                there.id
            );
            (text, Severity::Warning)
        } else {
            return;
        };
        node.charge(Rule::Key, severity, text);
    }

    pub fn check_evaluation(&mut self, node: &mut Node, result: i64, habits: &Habits) {
        let (score, is_marked) = match node.evaluation {
            Some((score, Some(Leaf::Horizon | Leaf::StandPat))) => (score, true),
            // A draw may be one by repetition.
            Some((score, None)) => (score, score != 0 && !habits.may_be_mate(score)),
            None if node.is_leaf()
                && node.depth <= 0
                && node.probe.is_none()
                && node.entered.holds(result) =>
            {
                (result, false)
            }
            _ => return,
        };
        let known = || {
            node.position
                .as_ref()
                .map(|position| hash((position.key(), position.stall_clock().map(|clock| clock.quiet_plies))))
        };
        let Some(board) = node.board.or_else(known).filter(|_| !habits.is_mate(score)) else { return };
        let here = Evaluated { id: node.id, score, window: node.entered, ply: node.ply as u16, is_marked };
        let Some(there) = self.evaluations.replace(hash((board, node.side.index())), here) else { return };
        let are_marked = here.is_marked && there.is_marked;
        let is_result = !are_marked && (score - there.score).abs() == i64::from(here.ply.abs_diff(there.ply));
        if there.score == score || is_result {
            return;
        }
        // A lazy evaluation is made only where even its largest error would leave the score outside the window.
        let error = (score - there.score).abs();
        let may_be_lazy = [here, there]
            .iter()
            .any(|seen| seen.score - error > seen.window.beta || seen.score + error < seen.window.alpha);
        let text = format!(
            "It is evaluated at {}, but the same position was {} at node {}.",
            Shown(score),
            Shown(there.score),
            there.id
        );
        node.charge(Rule::Evaluation, Severity::error_if(are_marked && !may_be_lazy), text);
    }
}

/// A FEN ends in counters that no key holds.
fn without_counters(board: &str) -> &str {
    let rest = board.trim_end_matches(|letter: char| letter.is_ascii_digit() || " \"".contains(letter));
    if rest.contains('/') && board[rest.len()..].starts_with(' ') { rest } else { board }
}

fn letters(board: &str) -> u32 {
    let mixed =
        |byte: u8| u32::from(byte).wrapping_mul(0x9e37_79b9).rotate_left(13).wrapping_mul(0x85eb_ca6b);
    without_counters(board).bytes().map(mixed).fold(0, u32::wrapping_add)
}

/// Whether a board with the same letters as another, of which only the hash is left, may share its key on purpose.
fn may_be_same(board: &RawValue, other: u64) -> bool {
    let text = board_text(board);
    let rows: Vec<Vec<char>> = text.lines().map(|row| row.chars().collect()).collect();
    let width = rows.first().map_or(0, Vec::len);
    // Only a plain grid can be turned here. Anything else gets the benefit of the doubt.
    let is_grid = rows.len() > 1 && rows.iter().all(|row| row.len() == width);
    if !is_grid || board.get() != in_json(&text) {
        return true;
    }
    let is_spaced =
        width > 2 && rows.iter().all(|row| row.iter().skip(1).step_by(2).all(|&gap| gap == row[1]));
    let step = 1 + usize::from(is_spaced && " |".contains(rows[0][1]));
    let (height, columns) = (rows.len(), width.div_ceil(step));
    (1..if height == columns { 8 } else { 4 }).any(|turn| {
        let mut image = rows.clone();
        for (row, column) in (0..height).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let y = if turn & 1 == 0 { row } else { height - 1 - row };
            let x = if turn & 2 == 0 { column } else { columns - 1 - column };
            image[row][column * step] = if turn & 4 == 0 { rows[y][x * step] } else { rows[x][y * step] };
        }
        let lines: Vec<String> = image.into_iter().map(String::from_iter).collect();
        let end = if text.ends_with('\n') { "\n" } else { "" };
        hash(in_json(&(lines.join("\n") + end)).as_str()) == other
    })
}

fn in_json(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
