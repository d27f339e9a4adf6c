//! What lies along the four lines through each empty point, and how often each two such shapes cross.
//!
//! Roads say what a side has along each line. A win by threats needs more: one stone that serves two lines.

use std::sync::LazyLock;

use super::position::WORDS;
use super::roads::{LENGTH, ones};
use super::{Connect6, Point};
use crate::game::Side;

/// What a side has on the roads through a point in one direction, by its fullest roads: how many stones they
/// hold, and how many they are. The first shape is that of a line with no road left.
#[rustfmt::skip]
const SHAPES: [(u32, usize); 10] = [(0, 0), (0, 1), (1, 1), (1, 3), (2, 1), (2, 2), (2, 3), (3, 1), (3, 2), (4, 1)];
/// The kinds of crossing: each two shapes, in either order.
const KINDS: usize = SHAPES.len() * (SHAPES.len() + 1) / 2;
/// The first kinds are of lines with no stone, and tell nothing.
const BARE_KINDS: usize = 3;
pub const TELLING_KINDS: usize = KINDS - BARE_KINDS;
/// Tables have room up to a power of two, so that a remainder takes the place of a check on each index.
const SHAPE_ROOM: usize = SHAPES.len().next_power_of_two();
const KIND_ROOM: usize = KINDS.next_power_of_two();

const REACH: usize = LENGTH - 1;
const ARM: u32 = (1 << REACH) - 1;
const SIDE: usize = Point::SIDE as usize;
const LINES: usize = 2 * SIDE - 1;
/// From a point's index to that of the next on its line, by direction.
const STEPS: [isize; 4] = [1, SIDE as isize, SIDE as isize + 1, 1 - SIDE as isize];

type Shape = u8;

/// A point's line in a direction, and its bit there. The bits past the edges leave room for an arm.
#[inline(always)]
fn place(point: Point, direction: usize) -> (usize, usize) {
    let (column, row) = (usize::from(point.column()), usize::from(point.row()));
    let (line, along) =
        [(row, column), (column, row), (SIDE - 1 + column - row, column), (column + row, column)][direction];
    (line, along + REACH)
}

/// An *arm* is the five points on one side of a point. Its code is the stones on it up to the first
/// obstacle, nearest first, under a bit that marks that obstacle.
struct Tables {
    /// By the obstacles and the stones of the arm below a point, and of that above.
    arms: [[u8; 1 << (2 * REACH)]; 2],
    shapes: [[Shape; 1 << LENGTH]; 1 << LENGTH],
    kinds: [[u8; SHAPE_ROOM]; SHAPE_ROOM],
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let code = |obstacles: u32, stones: u32| {
        let end = 1 << obstacles.trailing_zeros().min(REACH as u32);
        (end | stones & (end - 1)) as u8
    };
    let reversed = |arm: u32| arm.reverse_bits() >> (u32::BITS - REACH as u32);
    let halves = |index: usize| (index as u32 >> REACH, index as u32 & ARM);
    let below = std::array::from_fn(|index| code(reversed(halves(index).0), reversed(halves(index).1)));
    let above = std::array::from_fn(|index| code(halves(index).0, halves(index).1));
    let kind = |a: usize, b: usize| (a.max(b) * (a.max(b) + 1) / 2 + a.min(b)) as u8;
    Tables {
        arms: [below, above],
        shapes: std::array::from_fn(|below| std::array::from_fn(|above| shape(below as u32, above as u32))),
        kinds: std::array::from_fn(|a| std::array::from_fn(|b| kind(a, b))),
    }
});

fn shape(below: u32, above: u32) -> Shape {
    let on_arm =
        |arm: u32, points: usize| (arm >> points != 0).then(|| (arm & ((1 << points) - 1)).count_ones());
    let roads =
        || (0..LENGTH).filter_map(|points| Some(on_arm(below, points)? + on_arm(above, REACH - points)?));
    let Some(most) = roads().max() else { return 0 };
    let fullest = (most, roads().filter(|&stones| stones == most).count());
    SHAPES.iter().rposition(|&least| fullest >= least).unwrap_or(0) as Shape
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct View {
    /// By direction and line: its stones, and the other side's stones with the edges.
    stones: [[u32; LINES]; 4],
    obstacles: [[u32; LINES]; 4],
    shapes: [[Shape; 4]; Point::COUNT],
    counts: [i16; KIND_ROOM],
}

impl View {
    #[inline(always)]
    fn shape_at(&self, tables: &Tables, direction: usize, line: usize, bit: usize) -> Shape {
        let (stones, obstacles) = (self.stones[direction][line], self.obstacles[direction][line]);
        let arm = |which: usize, from: usize| {
            let index = (obstacles >> from & ARM) << REACH | stones >> from & ARM;
            usize::from(tables.arms[which][index as usize]) % (1 << LENGTH)
        };
        tables.shapes[arm(0, bit - REACH)][arm(1, bit + 1)]
    }

    #[inline(always)]
    fn reshape(&mut self, tables: &Tables, point: usize, direction: usize, shape: Shape) {
        let old = std::mem::replace(&mut self.shapes[point][direction], shape);
        if old == shape {
            return;
        }
        for turn in 1..STEPS.len() {
            let kinds =
                &tables.kinds[usize::from(self.shapes[point][(direction + turn) % STEPS.len()]) % SHAPE_ROOM];
            self.counts[usize::from(kinds[usize::from(old) % SHAPE_ROOM]) % KIND_ROOM] -= 1;
            self.counts[usize::from(kinds[usize::from(shape) % SHAPE_ROOM]) % KIND_ROOM] += 1;
        }
    }
}

/// The crossings of both sides, kept up to date stone by stone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crossings {
    stones: [[u64; WORDS]; 2],
    views: [View; 2],
}

static EMPTY: LazyLock<Crossings> = LazyLock::new(|| {
    let mut view = View {
        stones: [[0; LINES]; 4],
        obstacles: [[u32::MAX; LINES]; 4],
        shapes: [[0; 4]; Point::COUNT],
        counts: [0; KIND_ROOM],
    };
    let places = || {
        Point::all().flat_map(|point| {
            (0..STEPS.len()).map(move |direction| (point, direction, place(point, direction)))
        })
    };
    places().for_each(|(_, direction, (line, bit))| view.obstacles[direction][line] &= !(1 << bit));
    for (point, direction, (line, bit)) in places() {
        view.reshape(&TABLES, point.index(), direction, view.shape_at(&TABLES, direction, line, bit));
    }
    Crossings { stones: Default::default(), views: [view.clone(), view] }
});

impl Default for Crossings {
    fn default() -> Self {
        EMPTY.clone()
    }
}

impl Crossings {
    /// Becomes those of a position, by way of `before` if that has no stone too many.
    #[inline(always)]
    pub(super) fn follow(&mut self, before: &Crossings, position: &Connect6) {
        let mut words = before.stones.as_flattened().iter().zip(position.stones.as_flattened());
        self.clone_from(if words.all(|(old, new)| old & !new == 0) { before } else { &EMPTY });
        let tables = &*TABLES;
        for side in Side::BOTH {
            let (old, new) = (self.stones[side.index()], position.stones[side.index()]);
            for index in ones::<WORDS>(std::array::from_fn(|word| new[word] & !old[word])) {
                self.add(tables, side, Point::at(index));
            }
        }
        self.stones = position.stones;
    }

    #[inline(always)]
    fn add(&mut self, tables: &Tables, side: Side, point: Point) {
        for (direction, step) in STEPS.into_iter().enumerate() {
            let (line, bit) = place(point, direction);
            self.views[side.index()].stones[direction][line] |= 1 << bit;
            self.views[(!side).index()].obstacles[direction][line] |= 1 << bit;
            for view in &mut self.views {
                view.reshape(tables, point.index(), direction, 0);
                let near = ((1 << (2 * REACH + 1)) - 1) << (bit - REACH);
                let empty = near & !(view.stones[direction][line] | view.obstacles[direction][line]);
                for other in ones([empty.into()]) {
                    let index = point.index().wrapping_add_signed(step * (other as isize - bit as isize));
                    view.reshape(tables, index, direction, view.shape_at(tables, direction, line, other));
                }
            }
        }
    }

    /// How often each kind occurs for a side.
    #[inline(always)]
    pub(super) fn counts(&self, side: Side) -> &[i16] {
        &self.views[side.index()].counts[BARE_KINDS..KINDS]
    }
}
