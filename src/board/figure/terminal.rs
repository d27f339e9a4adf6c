//! A figure in characters. One that is too wide is folded, and what is still too large scrolls with its focus.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::{Figure, Glyph, Node, State, Subject};
use crate::board::canvas::{Canvas, Pen, Spot, Tracks};
use crate::board::theme::{ACCENT, BAD, DIM, GOOD, GRID, PAST, Theme};
use crate::game::Game;

const GAPS: [usize; 4] = [5, 3, 2, 1];

#[derive(Clone, Copy)]
struct Spacing {
    /// The cells between two neighbours.
    gap: usize,
    /// From this level down a window has a row of its own; above, it stands beside its node.
    stacked: usize,
}

/// A figure, and where each node is.
pub struct Drawing<M> {
    figure: Figure<M>,
    spacing: Spacing,
    middles: Vec<i32>,
    /// The first row of each level, and then the row after the last edge.
    tops: Vec<i32>,
    pub size: Spot,
}

impl<M> Figure<M> {
    fn window_width(&self, node: &Node<M>) -> usize {
        let has_one = self.labels.has_windows && !node.children.is_empty();
        usize::from(has_one) * ("[,]".len() + 2 * self.labels.widest.max("-∞".width()))
    }

    fn own_width(&self, node: &Node<M>, spacing: Spacing) -> usize {
        let (portrait, window) = (&node.portrait, self.window_width(node));
        let value = (1 + self.labels.widest).max(node.label().width());
        let width = match portrait.board.first().map(|row| row.width()) {
            Some(board) if node.children.is_empty() => board.max(value),
            Some(board) => board + 2 * (1 + window.max(1 + value)),
            None if portrait.glyph == Glyph::Leaf => {
                let tally = if self.labels.has_tallies { value } else { 0 };
                portrait.name.width().max(portrait.given.width()).max(tally)
            }
            None => {
                let head = portrait.glyph.symbol().width() + portrait.name.width() + 1 + value;
                if node.level >= spacing.stacked {
                    head.max(window)
                } else {
                    head + window + usize::from(window > 0)
                }
            }
        };
        spacing.gap + width.max(if portrait.odds.is_empty() { 0 } else { portrait.odds.width() + 1 })
    }

    /// Its rows, less that of the edges below it.
    fn own_height(&self, node: &Node<M>, spacing: Spacing) -> usize {
        match node.portrait.board.len() {
            0 if node.portrait.glyph == Glyph::Leaf => {
                1 + usize::from(!node.portrait.given.is_empty()) + usize::from(self.labels.has_tallies)
            }
            0 => 1 + usize::from(self.window_width(node) > 0 && node.level >= spacing.stacked),
            rows if node.children.is_empty() => rows + 1,
            rows => rows.max(1 + usize::from(self.labels.has_windows)),
        }
    }

    fn measure(&self, spacing: Spacing) -> (Vec<i32>, Vec<i32>, Spot) {
        let (middles, width) = self.spread(|node| self.own_width(node, spacing) as i32);
        let mut tops = vec![0; self.levels() + 1];
        // What has no children may reach into the row of its neighbours' edges.
        let rows = |node: &Node<M>| {
            self.own_height(node, spacing) as i32 + i32::from(!node.children.is_empty() || node.is_folded)
        };
        self.nodes.iter().for_each(|node| tops[node.level + 1] = tops[node.level + 1].max(rows(node)));
        (1..tops.len()).for_each(|level| tops[level] += tops[level - 1]);
        let height = tops[tops.len() - 1];
        (middles, tops, (width, height))
    }

    /// As roomy as fits; or else as low as the width allows; or else as narrow as can be.
    fn arrange(self, room: Size) -> Drawing<M> {
        let stackings = [0, self.levels().saturating_sub(2), usize::MAX];
        let all = || stackings.into_iter().flat_map(|stacked| GAPS.map(|gap| Spacing { gap, stacked }));
        let excess = |&spacing: &Spacing| {
            let (width, height) = self.measure(spacing).2;
            ((width - i32::from(room.width)).max(0), (height - i32::from(room.height)).max(0))
        };
        let spacing = all().min_by_key(excess).expect("there are spacings");
        let (middles, tops, size) = self.measure(spacing);
        Drawing { figure: self, spacing, middles, tops, size }
    }
}

impl<G: Game> Subject<G> {
    /// With as many levels unfolded as the width allows.
    pub fn fit(&self, room: Size) -> Option<Drawing<G::Move>> {
        let mut drawing = self.unfold(0)?.arrange(room);
        for levels in 2.. {
            let deeper =
                drawing.is_folded().then(|| self.unfold(levels)).flatten().map(|figure| figure.arrange(room));
            match deeper.filter(|deeper| deeper.size.0 <= room.width.into()) {
                Some(deeper) => drawing = deeper,
                None => break,
            }
        }
        Some(drawing)
    }
}

impl<M: Copy> Drawing<M> {
    pub fn is_folded(&self) -> bool {
        self.figure.nodes.iter().any(|node| node.is_folded)
    }

    pub fn has(&self, is_wanted: impl Fn(Glyph) -> bool) -> bool {
        self.figure.nodes.iter().any(|node| is_wanted(node.portrait.glyph))
    }

    /// Where its upper left corner goes: in the middle of `area` if it fits, and else so that the focus is.
    fn corner(&self, area: Rect) -> Spot {
        let along = |start: u16, room: u16, size: i32, focus: i32| {
            let (start, room) = (i32::from(start), i32::from(room));
            start + if size <= room { (room - size) / 2 } else { (room / 2 - focus).clamp(room - size, 0) }
        };
        let (focus, level) = (self.figure.focus, self.figure.nodes[self.figure.focus].level);
        (
            along(area.x, area.width, self.size.0, self.middles[focus]),
            along(area.y, area.height, self.size.1, self.tops[level]),
        )
    }

    fn spots(&self, area: Rect) -> Vec<Spot> {
        let corner = self.corner(area);
        let spot = |(node, middle): (&Node<M>, &i32)| (corner.0 + middle, corner.1 + self.tops[node.level]);
        self.figure.nodes.iter().zip(&self.middles).map(spot).collect()
    }

    /// The cells of each node in sight but the root, with the move to it and its level.
    pub fn places(&self, area: Rect) -> Vec<(Rect, M, usize)> {
        let place = |(node, (x, y)): (&Node<M>, Spot)| {
            let (width, height) = (
                self.figure.own_width(node, Spacing { gap: 0, stacked: 0 }),
                self.figure.own_height(node, self.spacing),
            );
            let cells = Rect::new(
                (x - (width as i32 - 1) / 2).try_into().ok()?,
                y.try_into().ok()?,
                width as u16,
                height as u16,
            );
            Some((cells.intersection(area), node.mv?, node.level)).filter(|(cells, ..)| !cells.is_empty())
        };
        self.figure.nodes.iter().zip(self.spots(area)).filter_map(place).collect()
    }

    pub fn draw(&self, theme: Theme, area: Rect, buffer: &mut Buffer) {
        let (mut canvas, spots, nodes) = (Canvas { area, buffer }, self.spots(area), &self.figure.nodes);
        let (mut edges, mut path) = (Tracks::default(), Tracks::default());
        // A fan may be thousands of cells wide.
        let seen = |x: i32| x.clamp(i32::from(area.x) - 1, area.right().into());
        for (node, &(x, y)) in nodes.iter().zip(&spots).skip(1) {
            let (x, above) = (seen(x), (seen(spots[node.parent].0), spots[node.parent].1));
            let corners = [above, (above.0, y - 1), (x, y - 1), (x, y)];
            edges.trace(&corners, GRID.into());
            if node.is_chosen || matches!(node.mark.state, State::Current | State::Open) {
                path.trace(&corners, if node.is_chosen { GOOD } else { ACCENT }.into());
            }
        }
        edges.draw(&mut canvas, Pen::LIGHT);
        path.draw(&mut canvas, Pen::HEAVY);
        for (index, (node, &(x, y))) in nodes.iter().zip(&spots).enumerate() {
            canvas.put((x + 1, y - 1), &node.portrait.odds, PAST.into());
            if node.mark.state == State::Cut {
                canvas.put((x, y - 1), "×", Style::new().fg(BAD).bold());
            }
            self.draw_node(
                node,
                (x, y),
                self.figure.has_cursor && index == self.figure.focus,
                theme,
                &mut canvas,
            );
        }
        let (corner, (left, top)) = (self.corner(area), (i32::from(area.x), i32::from(area.y)));
        let (right, bottom) = (i32::from(area.right()) - 1, i32::from(area.bottom()) - 1);
        let ways = [
            (corner.0 < left, (left, top), "«"),
            (corner.0 + self.size.0 > right + 1, (right, top), "»"),
            (corner.1 < top, (right - 2, top), "↑"),
            (corner.1 + self.size.1 > bottom + 1, (right, bottom), "↓"),
        ];
        ways.into_iter()
            .filter(|way| way.0)
            .for_each(|(_, spot, sign)| canvas.put(spot, sign, Style::new().fg(PAST).bold()));
    }

    fn draw_node(&self, node: &Node<M>, (x, y): Spot, is_picked: bool, theme: Theme, canvas: &mut Canvas) {
        let style = match node.mark.state {
            State::Cut | State::Pruned => Style::new().fg(BAD).crossed_out(),
            State::Current => Style::new().fg(ACCENT).bold().reversed(),
            State::Open => Style::new().fg(ACCENT).bold(),
            State::Done => Style::new().bold(),
            State::Unseen => DIM.into(),
            State::Plain => Style::new(),
        };
        let style = if is_picked { style.fg(PAST).bold().reversed() } else { style };
        let faint = if node.mark.state.is_pruned() { style } else { DIM.into() };
        let portrait = &node.portrait;
        let [label, window] = [&node.label(), &node.mark.window].map(|text| theme.spell(text));
        let window = if self.figure.window_width(node) > 0 { window } else { String::new() };
        let mut rows: Vec<(String, Style)> =
            portrait.board.iter().map(|row| (row.replace('.', "·"), style)).collect();
        let mut beside = Vec::new();
        match portrait.board.first() {
            Some(_) if node.children.is_empty() => rows.push((label, style.not_reversed())),
            Some(_) => {
                beside = vec![(portrait.glyph.symbol() + &label, style.not_reversed()), (window, faint)]
            }
            None if portrait.glyph == Glyph::Leaf => {
                let has_value = !portrait.given.is_empty();
                rows.extend(has_value.then(|| (theme.spell(&portrait.given), style)));
                rows.push((portrait.name.clone(), if has_value { faint } else { style }));
                rows.extend(self.figure.labels.has_tallies.then_some((label, style.not_reversed())));
            }
            None => {
                rows.push((
                    format!("{}{} {label}", portrait.glyph.symbol(), portrait.name).trim_end().to_owned(),
                    style,
                ));
                if node.level >= self.spacing.stacked { &mut rows } else { &mut beside }
                    .push((window, faint));
            }
        }
        rows.retain(|(text, _)| !text.is_empty());
        rows.extend(node.is_folded.then(|| ("…".to_owned(), DIM.into())));
        let head = rows[0].0.width() as i32;
        // A label with its window beside it stands in the middle as a whole, as long as the edge still meets it.
        let shift = match &beside[..] {
            [(window, _)] if !window.is_empty() => (self.figure.window_width(node) as i32 + 1) / 2,
            _ => 0,
        };
        for (row, (text, style)) in (y..).zip(&rows) {
            canvas.put((x - shift - (text.width() as i32 - 1) / 2, row), text, *style);
        }
        for (row, (text, style)) in (y..).zip(beside).filter(|(_, (text, _))| !text.is_empty()) {
            canvas.put((x - shift - (head - 1) / 2 + head, row), &format!(" {text}"), style);
        }
    }
}
