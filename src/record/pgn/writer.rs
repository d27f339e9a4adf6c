//! Writing a record as PGN.

use super::lexer::quote;
use super::results::Viewpoint;
use super::tags;
use crate::game::{Notation, Side};
use crate::record::{NodeId, ROOT, Record};

const LINE_WIDTH: usize = 79;

/// A whole game with its variations, ending in a blank line.
///
/// The rule tags are always written, so that the game means the same under any reader's settings.
pub fn write_pgn<G: Notation>(record: &Record<G>) -> String {
    let start = record.start();
    let result = Viewpoint::of_white(G::SIDES).result_text(record.outcome());
    let tags = tags::of(record, result).into_iter();
    let text = tags.map(|(name, value)| format!("[{name} {}]\n", quote(&value))).collect::<String>() + "\n";
    let mut writer = Writer { record, text, column: 0, opening: "" };
    writer.comment(&record.annotation(ROOT).comment);
    writer.continuation(ROOT, start.clone(), true);
    writer.word(result);
    writer.text + "\n\n"
}

struct Writer<'a, G: Notation> {
    record: &'a Record<G>,
    text: String,
    column: usize,
    /// A bracket that waits for the next word.
    opening: &'static str,
}

impl<G: Notation> Writer<'_, G> {
    fn word(&mut self, word: &str) {
        let word = format!("{}{word}", std::mem::take(&mut self.opening));
        let width = word.chars().count();
        // At the start of a line, other readers would take these for an escape or a tag.
        let may_start_line = !word.starts_with(['%', '[']) || word.starts_with("[%");
        if self.column + 1 + width > LINE_WIDTH && self.column > 0 && may_start_line {
            self.end_line();
        }
        if self.column > 0 {
            self.text.push(' ');
            self.column += 1;
        }
        self.text += &word;
        self.column += width;
    }

    fn end_line(&mut self) {
        self.text.push('\n');
        self.column = 0;
    }

    /// Returns whether there was one.
    fn comment(&mut self, comment: &str) -> bool {
        let comment = Viewpoint::of_white(G::SIDES).comment(comment);
        let words: Vec<_> = comment.split_whitespace().collect();
        if comment.contains('}') {
            // Braces have no escape, but a rest-of-line comment can hold anything.
            self.word(&format!("; {}", words.join(" ")));
            self.end_line();
        } else if !words.is_empty() {
            format!("{{{}}}", words.join(" ")).split(' ').for_each(|word| self.word(word));
        }
        !words.is_empty()
    }

    /// Writes a node's move, played from `position`. Returns whether a comment followed it.
    fn annotated_move(&mut self, node: NodeId, position: &mut G, interrupted: bool) -> bool {
        let Some(mv) = self.record.move_to(node) else { return false };
        let annotation = self.record.annotation(node);
        let interrupted = self.comment(&annotation.preface) || interrupted;
        let text = position.move_text(mv) + annotation.sign().unwrap_or_default();
        if interrupted || position.side_to_move() == Side::First && !position.is_mid_turn() {
            self.word(&format!(
                "{} {text}",
                self.record.numbered(
                    position.move_number(),
                    position.side_to_move(),
                    self.record.ply(node) - 1
                )
            ));
        } else {
            self.word(&text);
        }
        for mark in &annotation.marks[usize::from(annotation.sign().is_some())..] {
            self.word(&format!("${mark}"));
        }
        *position = position.play(mv);
        self.comment(&annotation.comment)
    }

    /// Writes all that follows `node`. After an interruption, the next move repeats its number.
    fn continuation(&mut self, mut node: NodeId, mut position: G, mut interrupted: bool) {
        let record = self.record;
        while let Some((&main, variations)) = record.children(node).split_first() {
            let fork = position.clone();
            interrupted = self.annotated_move(main, &mut position, interrupted) || !variations.is_empty();
            for &variation in variations {
                let mut position = fork.clone();
                self.opening = "(";
                let commented = self.annotated_move(variation, &mut position, true);
                self.continuation(variation, position, commented);
                self.text.push(')');
                self.column += 1;
            }
            node = main;
        }
    }
}
