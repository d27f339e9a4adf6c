//! Nim as a game of the program. Its rules are in [`crate::game::nim`].

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;

use crate::any::{AnyGame, Definition, Lesson, Prompt, RulePage, example};
use crate::board::figure::Portrait;
use crate::board::squares::{Ruling, Squares};
use crate::board::theme::PAST;
use crate::board::{Board, Point, Scene};
use crate::game::Game;
use crate::game::nim::{Nim, NimSum, Take};
use crate::record::Recorded;
use crate::search::{Options, Switch};

/// So that the board keeps its size as the usual heaps shrink.
const LEAST_COLUMNS: u8 = 7;
const RULES: &[RulePage] = &[RulePage {
    title: "Take the last one",
    text: "In turn, take one or more objects from a single heap. Whoever takes the last of all wins. To win, leave \
           heaps whose sizes cancel out in binary, as two equal heaps do: here, take two from b.",
    position: "0/4/2 f",
    moves: "b2",
}];

#[rustfmt::skip]
const LESSONS: &[Lesson] = &[Lesson { name: "tables", title: "Transposition tables", prompts: &[
    Prompt { position: SMALL, engine: "alphabeta,depth=4", step: 0, text: "This is Nim, with heaps of 1, 1 and 2. Taking a1 and then b1 leaves the same heaps as b1 and then a1. Press End, and note the nodes." },
    Prompt { position: SMALL, engine: TABLE, step: 0, text: "Now a table keeps each result under its position. Type :break event store and Enter, then press ] to see one being stored." },
    Prompt { position: SMALL, engine: TABLE, step: 0, text: "Type :break clear, then :break event hit, each with Enter. Press ] to run to a position that the table has: it needs no second search." },
    Prompt { position: SMALL, engine: TABLE, step: 0, text: "Press End: the same answer, from fewer nodes. The deeper a search goes, the more of its positions are repeats." },
]}];
const SMALL: &str = "1/1/2 f";
const TABLE: &str = "alphabeta,depth=4,table=on";

fn squares(position: &Nim) -> Squares {
    let columns = position.heaps().iter().fold(LEAST_COLUMNS, |most, &heap| most.max(heap));
    let pitches: &[_] = if columns == LEAST_COLUMNS { &[(4, 2)] } else { &[(2, 2), (4, 2)] };
    Squares { grid: Size::new(columns.into(), position.heaps().len() as u16), pitches, ruling: Ruling::None }
}

/// Objects are taken from the left, so a move is picked at the last of them.
fn point_of(take: Take) -> Point {
    Point { column: (take.count - 1).into(), row: take.heap.into() }
}

struct View;

impl Board<Nim> for View {
    fn sizes(&self, position: &Nim) -> Vec<Size> {
        squares(position).sizes()
    }

    fn draw(&self, scene: &Scene<Nim>, area: Rect, buffer: &mut Buffer) {
        let has =
            |position: &Nim, point: Point| point.column < position.heaps()[usize::from(point.row)].into();
        let face = |point| match scene.last {
            _ if has(scene.position, point) => ("●", Style::new().bold()),
            Some((before, _)) if has(before, point) => ("○", PAST.into()),
            _ => (" ", Style::new()),
        };
        let labels = ["1234567890123456789012345", "abcdef"];
        squares(scene.position).draw(scene, (area, buffer), labels, face, point_of, |point| point);
    }

    fn portrait(&self, position: &Nim) -> Option<Portrait> {
        let heaps: Vec<_> = position.heaps().iter().map(u8::to_string).collect();
        Some(Portrait::of_board(position.side_to_move(), vec![heaps.join("/")]))
    }

    fn point_at(&self, position: &Nim, area: Rect, _: bool, cell: Position) -> Option<Point> {
        squares(position).point_at(area, cell)
    }

    fn grid(&self, position: &Nim) -> Size {
        squares(position).grid
    }

    fn picks(&self, _: &Nim, take: Take) -> Vec<Point> {
        vec![point_of(take)]
    }

    fn summary(&self, position: &Nim) -> String {
        format!("{} left{}", position.heaps().iter().sum::<u8>(), position.variant().replace(':', " · "))
    }
}

pub fn game() -> AnyGame {
    let mut definition = Definition::new(NimSum);
    let Definition { parts, profile, .. } = &mut definition;
    parts.board = Box::new(View);
    (profile.full, profile.switches) = (Options::thorough().with(Switch::Endings), &[Switch::Endings]);
    (profile.rule_pages, profile.can_flip, profile.claims) = (RULES, false, Nim::claims);
    profile.examples = vec![example!("nim", "positions.epd", "small searches to draw, and other rules")];
    profile.lessons = LESSONS;
    profile.legend = "A move takes the objects up to the one that is picked.";
    profile.starts_move = |letter| matches!(letter, 'a'..='f');
    definition.register()
}
