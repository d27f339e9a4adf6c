//! A textbook tree as a board.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use crate::board::figure::{Drawing, Glyph, Labels, Portrait, Subject};
use crate::board::{Board, Point, Scene};
use crate::game::Game;
use crate::game::tree::{Branch, Chooser, Given, Number, Tree};
use crate::text::{counted, figures};

const LEAST_WIDTH: i32 = 31;
/// The room that a board asks for at most: on a small screen, and on a large one.
const ROOMS: [Size; 2] = [Size::new(41, 14), Size::new(110, 30)];

fn portrait(node: &Tree) -> Option<Portrait> {
    let glyph = match node.chooser() {
        _ if node.outcome().is_some() => Glyph::Leaf,
        Chooser::Side(side) => Glyph::Side(side),
        Chooser::Chance => Glyph::Chance,
        Chooser::Player(player) => Glyph::Player(player),
    };
    let given = node.given().map(|given| match given {
        Given::Number(number) => number.to_string(),
        Given::Tuple(each) => {
            format!("({})", each.iter().map(Number::to_string).collect::<Vec<_>>().join(","))
        }
        Given::Unknown => "?".to_owned(),
    });
    let tally = node.tally().map(|tally| figures::tally(tally.wins.to_f64(), tally.visits));
    let [given, tally, odds] =
        [given, tally, node.odds().map(|odds| odds.text)].map(Option::unwrap_or_default);
    Some(Portrait { glyph, name: node.name(), given, tally, odds, board: Vec::new() })
}

fn subject(tree: &Tree) -> Subject<Tree> {
    let labels = Labels { has_tallies: tree.features().tallies, ..Labels::default() };
    Subject::new(tree.clone(), portrait, u32::MAX, labels)
}

fn drawing(subject: &Subject<Tree>, room: Size) -> Drawing<Branch> {
    subject.fit(room).expect("every node has a portrait")
}

fn point_of(mv: Branch) -> Point {
    Point { column: mv.place(), row: 0 }
}

pub(super) struct View;

impl Board<Tree> for View {
    fn sizes(&self, position: &Tree) -> Vec<Size> {
        let size = |room: Size| {
            let (width, height) = drawing(&subject(position), room).size;
            Size::new(
                width.clamp(LEAST_WIDTH, room.width.into()) as u16,
                height.min(room.height.into()) as u16,
            )
        };
        ROOMS.map(size).to_vec()
    }

    fn portrait(&self, position: &Tree) -> Option<Portrait> {
        portrait(position)
    }

    fn draw(&self, scene: &Scene<Tree>, area: Rect, buffer: &mut Buffer) {
        let picked = scene.position.legal_moves().into_iter().find(|&mv| scene.cursor == Some(point_of(mv)));
        let (focus, has_cursor) = (Vec::from_iter(picked), picked.is_some());
        let subject = Subject { focus, has_cursor, chosen: scene.best, ..subject(scene.position) };
        drawing(&subject, area.as_size()).draw(scene.theme, area, buffer);
    }

    fn point_at(&self, position: &Tree, area: Rect, _: bool, cell: Position) -> Option<Point> {
        let places = drawing(&subject(position), area.as_size()).places(area);
        places
            .into_iter()
            .find(|&(cells, _, level)| level == 1 && cells.contains(cell))
            .map(|(_, mv, _)| point_of(mv))
    }

    fn grid(&self, position: &Tree) -> Size {
        Size::new(position.count_moves().max(1) as u16, 1)
    }

    fn picks(&self, _: &Tree, mv: Branch) -> Vec<Point> {
        vec![point_of(mv)]
    }

    fn summary(&self, position: &Tree) -> String {
        format!("{}, {} deep", position.name(), counted(position.height() as usize, "ply"))
    }
}
