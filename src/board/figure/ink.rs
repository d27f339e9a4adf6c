//! A figure as lines, shapes and words, in points from the upper left.

use unicode_width::UnicodeWidthStr;

use super::{Figure, Glyph, Node, State};
use crate::game::Side;

pub type Place = (i32, i32);

pub const FONT_SIZE: i32 = 12;
pub const LETTER_WIDTH: i32 = 7;
const RADIUS: i32 = 11;
const LEVEL_HEIGHT: i32 = 78;
const MARGIN: i32 = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Faint,
    /// What a search has written in.
    Found,
    Pruned,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

pub enum Shape {
    Line {
        ends: [Place; 2],
        is_bold: bool,
    },
    Polygon(Vec<Place>),
    Circle(Place, i32),
    /// `at` is halfway up the letters.
    Text {
        at: Place,
        text: String,
        anchor: Anchor,
        is_fixed_width: bool,
    },
}

pub struct Ink {
    pub size: Place,
    pub shapes: Vec<(Shape, Tone)>,
}

impl Ink {
    pub fn write(&mut self, at: Place, text: &str, anchor: Anchor, tone: Tone) {
        let shape = Shape::Text { at, text: text.to_owned(), anchor, is_fixed_width: false };
        self.shapes.extend((!text.is_empty()).then_some((shape, tone)));
    }

    fn line(&mut self, ends: [Place; 2], is_bold: bool, tone: Tone) {
        self.shapes.push((Shape::Line { ends, is_bold }, tone));
    }
}

fn wide(text: &str) -> i32 {
    LETTER_WIDTH * text.width() as i32
}

/// Half its width, and its height below its middle.
fn body<M>(node: &Node<M>) -> Place {
    match (node.portrait.board.first(), node.portrait.glyph) {
        (Some(row), _) => (wide(row) / 2 + 6, (node.portrait.board.len() as i32 - 1) * FONT_SIZE + RADIUS),
        (None, Glyph::Leaf) => (RADIUS.max(wide(&node.portrait.given) / 2 + 4), RADIUS),
        _ => (RADIUS, RADIUS),
    }
}

impl<M> Figure<M> {
    pub(super) fn ink(&self) -> Ink {
        let value = LETTER_WIDTH * (self.labels.widest as i32 + 1);
        let window = i32::from(self.labels.has_windows) * (2 * value + LETTER_WIDTH);
        let own = |node: &Node<M>| {
            let name = wide(&node.portrait.name);
            let beside = if node.children.is_empty() {
                0
            } else {
                value.max(window).max(name).max(wide(&node.label()))
            };
            let under = if node.portrait.glyph == Glyph::Leaf && !self.labels.has_tallies {
                name
            } else {
                name.max(value)
            };
            (2 * (body(node).0 + beside)).max(under).max(wide(&node.portrait.odds) + LETTER_WIDTH) + 10
        };
        let (middles, width) = self.spread(own);
        let tallest = self.nodes.iter().map(|node| body(node).1).max().unwrap_or(0);
        let pitch = LEVEL_HEIGHT + tallest - RADIUS;
        let place = |index: usize| (middles[index], MARGIN + self.nodes[index].level as i32 * pitch);
        let height = MARGIN + (self.levels() as i32 - 1) * pitch + tallest + 3 * FONT_SIZE;
        let mut ink = Ink { size: (width, height), shapes: Vec::new() };
        for (index, node) in self.nodes.iter().enumerate() {
            let (at, tone) =
                (place(index), if node.mark.state.is_pruned() { Tone::Faint } else { Tone::Plain });
            if index > 0 {
                let (above, parent) = (place(node.parent), &self.nodes[node.parent]);
                self.ink_edge(
                    node,
                    [(above.0, above.1 + body(parent).1), (at.0, at.1 - RADIUS)],
                    tone,
                    &mut ink,
                );
            }
            self.ink_node(node, at, tone, &mut ink);
        }
        ink
    }

    fn ink_edge(&self, node: &Node<M>, [from, to]: [Place; 2], tone: Tone, ink: &mut Ink) {
        let is_bold = node.is_chosen || matches!(node.mark.state, State::Current | State::Open);
        ink.line([from, to], is_bold, if is_bold { Tone::Found } else { tone });
        let along =
            |share: i32| (from.0 + (to.0 - from.0) * share / 100, from.1 + (to.1 - from.1) * share / 100);
        let (label, (x, y)) = (along(72), along(42));
        let (anchor, gap) = if to.0 < from.0 { (Anchor::End, -7) } else { (Anchor::Start, 7) };
        ink.write((label.0 + gap, label.1 - 4), &node.portrait.odds, anchor, tone);
        for lean in [-5, 5].into_iter().filter(|_| node.mark.state == State::Cut) {
            ink.line([(x - 5, y - lean), (x + 5, y + lean)], true, Tone::Pruned);
        }
    }

    fn ink_node(&self, node: &Node<M>, (x, y): Place, tone: Tone, ink: &mut Ink) {
        let (portrait, (half, down), label) = (&node.portrait, body(node), node.label());
        let (left, right, top, bottom) = (x - half, x + half, y - RADIUS, y + down);
        let shape = match portrait.glyph {
            Glyph::Side(Side::First) if portrait.board.is_empty() => {
                Shape::Polygon(vec![(x, top), (right, bottom), (left, bottom)])
            }
            Glyph::Side(Side::Second) if portrait.board.is_empty() => {
                Shape::Polygon(vec![(left, top), (right, top), (x, bottom)])
            }
            Glyph::Chance => Shape::Circle((x, y), RADIUS),
            Glyph::Player(_) => Shape::Polygon(vec![(x, top), (right, y), (x, bottom), (left, y)]),
            _ => Shape::Polygon(vec![(left, top), (right, top), (right, bottom), (left, bottom)]),
        };
        ink.shapes.push((shape, tone));
        for (row, text) in (0..).zip(&portrait.board) {
            let text = Shape::Text {
                at: (x, y + row * FONT_SIZE),
                text: text.clone(),
                anchor: Anchor::Middle,
                is_fixed_width: true,
            };
            ink.shapes.push((text, tone));
        }
        if let Glyph::Player(player) = portrait.glyph {
            ink.write((x, y), &(player + 1).to_string(), Anchor::Middle, tone);
        }
        let found = if node.mark.value.is_empty() { tone } else { Tone::Found };
        if portrait.glyph == Glyph::Leaf {
            ink.write((x, y), &portrait.given, Anchor::Middle, tone);
            ink.write((x, bottom + FONT_SIZE - 2), &portrait.name, Anchor::Middle, tone);
            ink.write(
                (x, bottom + 2 * FONT_SIZE),
                if self.labels.has_tallies { &label } else { "" },
                Anchor::Middle,
                found,
            );
        } else if node.children.is_empty() {
            ink.write((x, bottom + FONT_SIZE - 2), &label, Anchor::Middle, found);
        } else {
            let has_window = !node.mark.window.is_empty();
            ink.write((left - 3, y), &portrait.name, Anchor::End, tone);
            ink.write((right + 4, if has_window { y - 6 } else { y }), &label, Anchor::Start, found);
            ink.write((right + 4, y + 7), &node.mark.window, Anchor::Start, Tone::Found);
        }
    }
}
