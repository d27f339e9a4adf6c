//! A textbook tree, drawn from the top down. In the Steps view it shows the search itself.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};

use crate::board::canvas::{Canvas, Pen, Tracks};
use crate::board::theme::{ACCENT, BAD, DIM, GOOD, GRID};
use crate::board::{Board, Mark, Point, Progress, Scene, side_symbol};
use crate::game::Game;
use crate::game::tree::{Branch, Tree};
use crate::text::counted;

/// Larger trees would not fit any screen.
const MOST_DRAWN_NODES: usize = 400;
/// The space taken by the words that stand in for a tree that is too large.
const STAND_IN: Size = Size::new(31, 6);
/// The widest drawing that an 80-column screen holds.
const USUAL_WIDTH: u16 = 76;

const GAPS: [usize; 4] = [1, 2, 3, 5];

/// How much room each node gets.
#[derive(Clone, Copy)]
struct Spacing {
    /// Whether each inner node has a row for its window.
    windows: bool,
    /// The cells between two leaves.
    gap: usize,
    value_width: usize,
}

impl Spacing {
    fn all(tree: &Tree) -> Vec<Spacing> {
        if tree.size() > MOST_DRAWN_NODES {
            return Vec::new();
        }
        let value_width = value_width(tree);
        [false, true]
            .into_iter()
            .flat_map(|windows| GAPS.map(|gap| Spacing { windows, gap, value_width }))
            .collect()
    }

    fn level_height(self) -> i32 {
        2 + i32::from(self.windows)
    }

    fn width(self, node: &Tree) -> usize {
        let name = node.name().chars().count();
        if let Some(value) = node.value() {
            return self.gap + name.max(value.to_string().len());
        }
        let window =
            if self.windows { "[,] ".len() + 2 * self.value_width.max("-∞".chars().count()) } else { 0 };
        let own = ("▲ ≤ ".chars().count() + name + self.value_width).max(window);
        own.max(children(node).map(|(_, child)| self.width(&child)).sum())
    }

    fn size(self, tree: &Tree) -> Size {
        Size::new(self.width(tree) as u16, (tree.height() as i32 * self.level_height() + 2) as u16)
    }
}

fn children(node: &Tree) -> impl Iterator<Item = (Branch, Tree)> {
    node.legal_moves().into_iter().map(|mv| (mv, node.play(mv)))
}

fn value_width(node: &Tree) -> usize {
    node.value().map_or_else(
        || children(node).map(|(_, child)| value_width(&child)).max().unwrap_or(1),
        |value| value.to_string().len(),
    )
}

/// A node and the cell at its middle.
struct Placed {
    node: Tree,
    mv: Option<Branch>,
    parent: usize,
    x: i32,
    y: i32,
}

/// Every node, parents first; none if the tree does not fit.
fn place(tree: &Tree, area: Rect) -> Option<(Spacing, Vec<Placed>)> {
    let fits = |spacing: &Spacing| {
        spacing.size(tree).width <= area.width && spacing.size(tree).height <= area.height
    };
    let spacing = Spacing::all(tree).into_iter().rfind(fits)?;
    let size = spacing.size(tree);
    let (left, top) = (area.x + (area.width - size.width) / 2, area.y + (area.height - size.height) / 2);
    let mut placed = Vec::new();
    place_below(
        Placed { node: tree.clone(), mv: None, parent: 0, x: left.into(), y: top.into() },
        spacing,
        &mut placed,
    );
    Some((spacing, placed))
}

/// `own.x` comes in as the left edge of the node's share of the width.
fn place_below(own: Placed, spacing: Spacing, placed: &mut Vec<Placed>) {
    let (index, width, node) = (placed.len(), spacing.width(&own.node) as i32, own.node.clone());
    let used: usize = children(&node).map(|(_, child)| spacing.width(&child)).sum();
    let (mut x, y) = (own.x + (width - used as i32) / 2, own.y + spacing.level_height());
    placed.push(Placed { x: own.x + (width - 2) / 2, ..own });
    for (mv, child) in children(&node) {
        let child_width = spacing.width(&child) as i32;
        place_below(Placed { node: child, mv: Some(mv), parent: index, x, y }, spacing, placed);
        x += child_width;
    }
}

fn centred(canvas: &mut Canvas, (x, y): (i32, i32), text: &str, style: Style) {
    canvas.put((x - (text.chars().count() as i32 - 1) / 2, y), text, style);
}

fn draw(scene: &Scene<Tree>, spacing: Spacing, placed: &[Placed], canvas: &mut Canvas) {
    let mark = |node: &Placed| scene.trail.iter().find(|mark| mark.mv == node.mv);
    let is_open = |mark: Option<&Mark<Branch>>| {
        mark.is_some_and(|mark| matches!(mark.progress, Progress::Current | Progress::Open))
    };
    let mut pruned = vec![false; placed.len()];
    let (mut edges, mut path, mut cuts) = (Tracks::default(), Tracks::default(), Vec::new());
    for (index, node) in placed.iter().enumerate() {
        let (parent, own) = (&placed[node.parent], mark(node));
        let is_cut = index > 0 && own.is_none() && mark(parent).is_some_and(|parent| parent.skips_the_rest);
        pruned[index] = is_cut || pruned[node.parent];
        let is_chosen = node.parent == 0 && node.mv.is_some() && node.mv == scene.best;
        if index > 0 {
            let corners =
                [(parent.x, node.y - 2), (parent.x, node.y - 1), (node.x, node.y - 1), (node.x, node.y)];
            edges.trace(&corners, GRID.into());
            if is_open(own) || is_chosen {
                path.trace(&corners, if is_chosen { GOOD } else { ACCENT }.into());
            }
            cuts.extend(is_cut.then_some((node.x, node.y - 1)));
        }
    }
    edges.draw(canvas, Pen::LIGHT);
    path.draw(canvas, Pen::HEAVY);
    cuts.into_iter().for_each(|spot| canvas.put(spot, "×", Style::new().fg(BAD).bold()));

    for (node, is_pruned) in placed.iter().zip(pruned) {
        let is_picked = node.parent == 0 && node.mv.is_some_and(|mv| scene.cursor == Some(point_of(mv)));
        let style = match mark(node).map(|mark| mark.progress) {
            _ if is_pruned => Style::new().fg(BAD).crossed_out(),
            _ if is_picked => Style::new().fg(ACCENT).reversed(),
            Some(Progress::Current) => Style::new().fg(ACCENT).bold().reversed(),
            Some(Progress::Open) => Style::new().fg(ACCENT).bold(),
            Some(Progress::Done) => Style::new().bold(),
            None => Style::new().fg(if scene.trail.is_empty() { Color::Reset } else { DIM }),
        };
        let (name, (value, window)) =
            (node.node.name(), mark(node).map_or(("", ""), |mark| (&mark.value, &mark.window)));
        if let Some(value) = node.node.value() {
            centred(canvas, (node.x, node.y), &value.to_string(), style);
            centred(canvas, (node.x, node.y + 1), &name, if is_pruned { style } else { DIM.into() });
            continue;
        }
        let symbol = side_symbol(node.node.side_to_move());
        centred(
            canvas,
            (node.x, node.y),
            scene.theme.spell(&format!("{symbol}{name} {value}")).trim_end(),
            style,
        );
        if spacing.windows {
            centred(
                canvas,
                (node.x, node.y + 1),
                &scene.theme.spell(if window.is_empty() { "│" } else { window }),
                DIM.into(),
            );
        }
    }
}

fn point_of(mv: Branch) -> Point {
    Point { column: mv.place(), row: 0 }
}

pub(super) struct View;

impl Board<Tree> for View {
    fn sizes(&self, position: &Tree) -> Vec<Size> {
        let drawings = self
            .search_sizes(position)
            .into_iter()
            .map(|size| Size::new(size.width.max(STAND_IN.width), size.height));
        let is_too_wide = self.search_sizes(position).first().is_none_or(|size| size.width > USUAL_WIDTH);
        is_too_wide.then_some(STAND_IN).into_iter().chain(drawings).collect()
    }

    fn search_sizes(&self, position: &Tree) -> Vec<Size> {
        Spacing::all(position).into_iter().map(|spacing| spacing.size(position)).collect()
    }

    fn draw(&self, scene: &Scene<Tree>, area: Rect, buffer: &mut Buffer) {
        let mut canvas = Canvas { area, buffer };
        match place(scene.position, area) {
            Some((spacing, placed)) => draw(scene, spacing, &placed, &mut canvas),
            None => canvas.put((area.x.into(), area.y.into()), "The tree is too large to draw.", DIM.into()),
        }
    }

    fn point_at(&self, position: &Tree, area: Rect, _: bool, cell: Position) -> Option<Point> {
        let (spacing, placed) = place(position, area)?;
        let covers = |node: &&Placed| {
            node.y == i32::from(cell.y)
                && (node.x - i32::from(cell.x)).abs() <= spacing.width(&node.node) as i32 / 2
        };
        placed.iter().filter(|node| node.parent == 0).find(covers)?.mv.map(point_of)
    }

    fn grid(&self, position: &Tree) -> Size {
        Size::new(position.count_moves().max(1) as u16, 1)
    }

    fn picks(&self, mv: Branch) -> Vec<Point> {
        vec![point_of(mv)]
    }

    fn summary(&self, position: &Tree) -> String {
        format!("{}, {} deep", position.name(), counted(position.height() as usize, "ply"))
    }
}
