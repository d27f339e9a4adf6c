//! The whole game as a score sheet: a row for each move number, with comments and variations under their moves.

use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use super::{Measure, Panel, View};
use crate::any::Position;
use crate::board::theme::PAST;
use crate::game::Game;
use crate::record::{NodeId, ROOT, Record};
use crate::tui::action::Action;
use crate::tui::content::{Content, Room, Row, clip, dim};

const LEAST_ROWS: usize = 3;
const NUMBER_WIDTH: usize = 4;
const MOVE_WIDTH: usize = 10;
const INDENT: &str = "  ";
/// Away from the current move, these keep a large tree quick to draw.
const SHORT_COMMENT: usize = 160;
const SHORT_VARIATION: usize = 12;
const MOST_VARIATIONS: usize = 8;

#[derive(Debug)]
pub struct SheetPanel;

impl Panel for SheetPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let document = view.bench.document();
        let (record, current) = (document.record(), document.node());
        if record.size() == 0 {
            return super::GAME.content(view, room);
        }
        let content = view.game_heading();
        let mut sheet =
            Sheet { view, record, path: record.path(current), width: room.width, content, current_row: 0 };
        sheet.main_line();
        let Sheet { mut content, current_row, .. } = sheet;
        let first = current_row
            .saturating_sub(room.height.saturating_sub(1) / 2)
            .min(content.rows.len().saturating_sub(room.height));
        content.keep(first..first + room.height);
        content
    }

    fn rows(&self, _: &View, _: Measure) -> (usize, usize) {
        (LEAST_ROWS, 0)
    }
}

struct Sheet<'a> {
    view: &'a View<'a>,
    record: &'a Record<Position>,
    /// From the start to the current move.
    path: Vec<NodeId>,
    width: usize,
    content: Content,
    current_row: usize,
}

impl Sheet<'_> {
    fn is_current(&self, node: NodeId) -> bool {
        self.path.last() == Some(&node)
    }

    fn used(&self) -> usize {
        self.content.rows.last().map_or(0, Row::width)
    }

    fn put_move(&mut self, node: NodeId, text: String, style: Style) {
        let style = if self.is_current(node) { style.reversed() } else { style };
        self.content.button(Span::styled(text, style), Action::GoTo(node));
        if self.is_current(node) {
            self.current_row = self.content.rows.len() - 1;
        }
    }

    /// Leaves a space, or starts a new row if so many more cells do not fit.
    fn make_room(&mut self, cells: usize) {
        match self.used() {
            used if used + 1 + cells > self.width && used > INDENT.len() => self.content.push(INDENT),
            used if used > INDENT.len() => self.content.add(" "),
            _ => {}
        }
    }

    fn put_words(&mut self, text: &str, style: Style) {
        for word in text
            .split_whitespace()
            .map(|word| Span::styled(clip(word, self.width), style))
            .collect::<Vec<_>>()
        {
            self.make_room(word.width());
            self.content.add(word);
        }
    }

    fn comment(&self, node: NodeId) -> String {
        let prose = self.record.annotation(node).prose();
        clip(&prose, if self.is_current(node) { super::game::LONGEST_NOTE } else { SHORT_COMMENT })
    }

    /// Returns whether there was one.
    fn put_comment(&mut self, node: NodeId) -> bool {
        let comment = self.comment(node);
        if !comment.is_empty() {
            self.content.push(INDENT);
            self.put_words(&comment, Style::new().italic());
        }
        !comment.is_empty()
    }

    fn main_line(&mut self) {
        let (record, mut position) = (self.record, self.record.start().clone());
        self.put_comment(ROOT);
        let mut is_broken = true;
        for (ply, pair) in record.main_line().windows(2).enumerate() {
            let (fork, node) = (pair[0], pair[1]);
            let (number, text) = (record.number_text(&position, ply), self.view.marked_move(&position, node));
            let is_second = number.ends_with("..");
            if is_broken || !is_second && !position.is_mid_turn() || self.used() + text.len() >= self.width {
                self.content
                    .push(dim(format!("{:NUMBER_WIDTH$}", number.trim_end_matches('.').to_owned() + ".")));
            }
            let column = NUMBER_WIDTH + if is_second { MOVE_WIDTH } else { 0 };
            self.content.add(" ".repeat(column.saturating_sub(self.used()) + 1));
            self.put_move(node, text, self.view.mark_style(node));
            is_broken = self.put_comment(node);
            for other in self.alternatives(fork) {
                self.content.push(INDENT);
                self.variation(other, position.clone());
                is_broken = true;
            }
            record.move_to(node).into_iter().for_each(|mv| position.apply(mv));
        }
        if record.outcome().is_some() {
            self.content.push(record.result_text().bold());
        }
    }

    fn is_on_path(&self, node: NodeId) -> bool {
        self.path.get(self.record.ply(node)) == Some(&node)
    }

    fn alternatives(&self, fork: NodeId) -> Vec<NodeId> {
        let others = self.record.children(fork).iter().copied().enumerate().skip(1);
        others
            .filter(|&(place, node)| place <= MOST_VARIATIONS || self.is_on_path(node))
            .map(|(_, node)| node)
            .collect()
    }

    /// One that the current move is not in is cut short, and has none of its own variations.
    fn variation(&mut self, first: NodeId, mut position: Position) {
        let (record, is_open) = (self.record, self.is_on_path(first));
        let nodes = std::iter::successors(Some(first), |&node| record.children(node).first().copied());
        let mut needs_number = true;
        for (place, node) in nodes.enumerate() {
            if place == SHORT_VARIATION && !is_open {
                self.put_words("…", PAST.into());
                break;
            }
            let number = record.number_text(&position, record.ply(node) - 1);
            let is_numbered = needs_number || !number.ends_with("..") && !position.is_mid_turn();
            let lead =
                format!("{}{}", if place == 0 { "(" } else { "" }, if is_numbered { &number } else { "" });
            let text = self.view.marked_move(&position, node);
            self.make_room(lead.len() + text.len() + 1);
            self.content.add(dim(lead));
            self.put_move(node, text, PAST.into());
            let comment = self.comment(node);
            self.put_words(&comment, Style::new().italic());
            let others = record
                .parent(node)
                .filter(|_| place > 0 && is_open)
                .map_or(Vec::new(), |fork| self.alternatives(fork));
            others.iter().for_each(|&other| self.variation(other, position.clone()));
            needs_number = !comment.is_empty() || !others.is_empty();
            record.move_to(node).into_iter().for_each(|mv| position.apply(mv));
        }
        self.content.add(dim(")"));
    }
}
