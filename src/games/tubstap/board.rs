//! The TUBSTAP map. A cell is five characters: its terrain, its unit's letter and HP, and a mark.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};

use crate::board::canvas::{Canvas, Spot};
use crate::board::theme::{ACCENT, BAD, CIRCUITS, DIM, GOOD, GRID, PAST};
use crate::board::{Board, Point, Scene};
use crate::game::Side;
use crate::game::tubstap::{Action, BLUE, Cell, Map, RED, Terrain, Tubstap, Unit};

/// From one cell to the next, at each size.
const PITCHES: [Spot; 3] = [(5, 1), (5, 2), (7, 3)];
/// The characters of a cell's main row, and the place of its mark among them.
const FACE: i32 = 5;
const MARK: i32 = 4;
const COLOURS: [Color; 2] = [BAD, ACCENT];

fn look(terrain: Terrain) -> (&'static str, Color) {
    match terrain {
        Terrain::Barrier => ("░", GRID),
        Terrain::Plain => ("·", GRID),
        Terrain::Sea => ("~", CIRCUITS[0]),
        Terrain::Forest => ("♣", GOOD),
        Terrain::Mountain => ("▲", PAST),
        Terrain::Road => ("=", GRID),
        Terrain::Fortress => ("#", CIRCUITS[1]),
    }
}

fn label_width(map: &Map) -> i32 {
    map.height().to_string().len() as i32
}

fn size(map: &Map, (x, y): Spot) -> Size {
    Size::new(
        (label_width(map) + i32::from(map.width()) * x) as u16,
        (1 + i32::from(map.height()) * y) as u16,
    )
}

/// Where on the screen each cell is.
struct Geometry<'a> {
    map: &'a Map,
    pitch: Spot,
    corner: Spot,
    flipped: bool,
}

impl<'a> Geometry<'a> {
    fn fit(map: &'a Map, area: Rect, flipped: bool) -> Self {
        let fits =
            |&pitch: &Spot| size(map, pitch).width <= area.width && size(map, pitch).height <= area.height;
        let pitch = PITCHES.into_iter().rfind(fits).unwrap_or(PITCHES[0]);
        let Size { width, height } = size(map, pitch);
        let corner =
            (area.x + area.width.saturating_sub(width) / 2, area.y + area.height.saturating_sub(height) / 2);
        Geometry { map, pitch, corner: (corner.0.into(), corner.1.into()), flipped }
    }

    /// Its top left.
    fn corner_of(&self, cell: Cell) -> Spot {
        let turned = |place: u8, count: u8| i32::from(if self.flipped { count - place } else { place - 1 });
        (
            self.corner.0 + label_width(self.map) + turned(cell.x(), self.map.width()) * self.pitch.0,
            self.corner.1 + 1 + turned(cell.y(), self.map.height()) * self.pitch.1,
        )
    }

    /// A place in its main row.
    fn spot(&self, cell: Cell, place: i32) -> Spot {
        let (x, y) = self.corner_of(cell);
        (x + (self.pitch.0 - FACE) / 2 + place, y + (self.pitch.1 - 1) / 2)
    }

    fn draw_terrain(&self, canvas: &mut Canvas, cell: Cell) {
        let (terrain, (x, y)) = (self.map.terrain(cell), self.spot(cell, 0));
        let (symbol, colour) = look(terrain);
        let face =
            if terrain == Terrain::Plain { format!("  {symbol}") } else { format!(" {}", symbol.repeat(3)) };
        canvas.put((x, y), &face, colour.into());
        canvas.put((x + 2, self.corner.1), &cell.x().to_string(), DIM.into());
        canvas.put((self.corner.0, y), &cell.y().to_string(), DIM.into());
    }

    fn draw_unit(&self, canvas: &mut Canvas, side: Side, Unit { kind, cell, hp, has_acted }: Unit) {
        let (symbol, colour) = look(self.map.terrain(cell));
        let letter = if side == RED { kind.letter() } else { kind.letter().to_ascii_lowercase() };
        let ink = Style::new().fg(COLOURS[side.index()]);
        canvas.put(self.spot(cell, 0), symbol, colour.into());
        canvas.put(
            self.spot(cell, 1),
            &format!("{letter}{hp:2}"),
            if has_acted { ink } else { ink.bold().reversed() },
        );
        canvas.put(self.spot(cell, MARK), if has_acted { "*" } else { " " }, DIM.into());
    }

    fn mark(&self, canvas: &mut Canvas, cell: Cell, symbol: &str, colour: Color) {
        canvas.put(self.spot(cell, MARK), symbol, Style::new().fg(colour).bold());
    }

    /// Marks where an action starts, where it ends and what it attacks.
    fn draw_action(&self, canvas: &mut Canvas, action: Action, [from, to]: [&str; 2], colour: Color) {
        self.mark(canvas, action.from(), from, colour);
        self.mark(canvas, action.to(), to, colour);
        action.target().into_iter().for_each(|target| self.mark(canvas, target, "×", colour));
    }
}

/// The cell that all of some actions go to.
fn destination(choices: &[Action]) -> Option<Cell> {
    choices.first().map(|first| first.to()).filter(|&to| choices.iter().all(|other| other.to() == to))
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Point {
        Point { column: u16::from(cell.x()) - 1, row: u16::from(cell.y()) - 1 }
    }
}

pub(super) fn route_text(position: &Tubstap, attack: Action) -> String {
    position
        .clash(attack)
        .map_or(String::new(), |clash| format!("deals {}, takes {}", clash.damage, clash.counter))
}

pub(super) struct View;

impl Board<Tubstap> for View {
    fn sizes(&self, position: &Tubstap) -> Vec<Size> {
        PITCHES.map(|pitch| size(position.map(), pitch)).to_vec()
    }

    fn draw(&self, scene: &Scene<Tubstap>, area: Rect, buffer: &mut Buffer) {
        let (position, canvas) = (scene.position, &mut Canvas { area, buffer });
        let geometry = Geometry::fit(position.map(), area, scene.flipped);
        position.map().rows().flatten().for_each(|cell| geometry.draw_terrain(canvas, cell));
        for side in Side::BOTH {
            position.units(side).for_each(|unit| geometry.draw_unit(canvas, side, unit));
        }
        if scene.choices.is_empty() {
            if let Some((_, last)) = scene.last {
                geometry.draw_action(canvas, last, ["○", "○"], PAST);
                position
                    .unit_at(last.to())
                    .filter(|(_, unit)| unit.has_acted)
                    .iter()
                    .for_each(|_| geometry.mark(canvas, last.to(), "*", PAST));
            }
            scene.best.into_iter().for_each(|best| geometry.draw_action(canvas, best, ["→", "◆"], GOOD));
        }
        scene
            .attacks
            .iter()
            .filter_map(|attack| attack.target())
            .for_each(|cell| geometry.mark(canvas, cell, "!", BAD));
        for &choice in scene.choices {
            geometry.draw_action(canvas, choice, ["→", "●"], ACCENT);
            let forecast =
                position.clash(choice).zip(choice.target()).filter(|_| destination(scene.choices).is_some());
            if let Some((clash, target)) = forecast.filter(|_| geometry.pitch.1 > 1) {
                let (x, y) = geometry.spot(target, 0);
                canvas.put(
                    (x, y + 1),
                    &format!("{:^5}", format!("{}/{}", clash.damage, clash.counter)),
                    Style::new().bold(),
                );
            }
        }
        for (marked, sign, colour) in [(scene.hint, "»", GOOD), (scene.cursor, "►", ACCENT)] {
            if let Some(cell) = position.map().rows().flatten().find(|&cell| marked == Some(cell.into())) {
                canvas.put(geometry.spot(cell, 0), sign, Style::new().fg(colour).bold());
            }
        }
    }

    fn point_at(&self, position: &Tubstap, area: Rect, flipped: bool, at: Position) -> Option<Point> {
        let geometry = Geometry::fit(position.map(), area, flipped);
        let covers = |(x, y): Spot| {
            (x..x + geometry.pitch.0).contains(&at.x.into())
                && (y..y + geometry.pitch.1).contains(&at.y.into())
        };
        position.map().rows().flatten().find(|&cell| covers(geometry.corner_of(cell))).map(Point::from)
    }

    fn grid(&self, position: &Tubstap) -> Size {
        Size::new(position.map().width().into(), position.map().height().into())
    }

    /// The unit, where it goes, and then its target, or the same cell again for none.
    fn picks(&self, _: &Tubstap, action: Action) -> Vec<Point> {
        [action.from(), action.to(), action.target().unwrap_or(action.to())].map(Point::from).to_vec()
    }

    fn prompt(&self, position: &Tubstap, choices: &[Action], cursor: Option<Point>) -> Option<String> {
        let (from, is_aimed_at) = (choices.first()?.from(), |cell: Cell| Some(cell.into()) == cursor);
        let Some(to) = destination(choices) else { return Some(format!("{from}: pick where it goes")) };
        let attacks = || choices.iter().filter_map(|&choice| Some((choice, choice.target()?)));
        Some(match attacks().find(|&(_, target)| is_aimed_at(target)).or(attacks().next()) {
            Some((attack, target)) => format!("×{target} {}", route_text(position, attack)),
            None => format!("pick {to} again to stop there"),
        })
    }

    fn summary(&self, position: &Tubstap) -> String {
        let turns = position.map().limit().turns;
        format!(
            "{}:{} HP · {}/{turns}",
            position.total_hp(RED),
            position.total_hp(BLUE),
            (position.turn() + 1).min(turns)
        )
    }
}
