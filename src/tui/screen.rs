//! The whole screen: the top line, the panels, whatever lies over them, and the bottom line.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};
use unicode_width::UnicodeWidthStr;

use super::action::Action;
use super::app::{App, Drawing};
use super::content::{Hits, Room, clip, dim, inside, wrap};
use super::keys::Bound;
use super::layout::{self, Placement};
use super::overlay::Overlay;
use super::panels;
use super::panels::{Pane, View};
use super::{answer, commands, help};
use crate::board::theme::{ACCENT, BAD, GRID, PAST};
use crate::text::{one_line, printable};
use crate::workbench::{self, Errand, Lab, Motion, Notice, Steps};

/// The widest that the help and the lists get, so that they stay easy to read.
const OVERLAY_WIDTH: u16 = 100;
/// Below this width the top line gives the other views by number alone.
const NARROW_WIDTH: u16 = 76;
const LEAST_TITLE_WIDTH: usize = 8;
const LEAST_NAME_WIDTH: usize = 5;
const MOST_NOTICE_ROWS: usize = 12;

impl App {
    pub fn draw(&mut self, frame: &mut Frame) {
        let [top, body, bottom] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)])
                .areas(frame.area());
        let buffer = frame.buffer_mut();
        self.follow_game();
        self.face_the_player();
        self.arrangement.flipped &= self.bench.game().can_flip;
        let mut drawing = Drawing::default();
        self.draw_top_line(top, buffer, &mut drawing.hits);
        self.draw_panels(body, buffer, &mut drawing);
        let cursor = self.draw_overlay(body, buffer, &mut drawing);
        if let Some(notice) = self.bench.notice() {
            draw_notice(notice, Rect { height: body.height - u16::from(cursor.is_some()), ..body }, buffer);
        }
        self.draw_hints(bottom, buffer, &mut drawing.hits);
        self.theme.finish(buffer);
        self.bench.set_chart_shown(drawing.has_chart);
        self.drawing = drawing;
        if let Some(cursor) = cursor {
            frame.set_cursor_position(cursor);
        }
    }

    fn draw_top_line(&self, area: Rect, buffer: &mut Buffer, hits: &mut Hits) {
        let (document, spec) = (self.bench.document(), self.bench.analysis().engine().spec());
        let mut line = Line::default();
        let is_narrow = area.width < NARROW_WIDTH;
        for (name, view) in [
            (" 1 Analysis ", workbench::View::Analysis),
            (" 2 Steps ", workbench::View::Steps),
            (" 3 Review ", workbench::View::Review),
            (" 4 Lab ", workbench::View::Lab),
            (" 5 Play ", workbench::View::Play),
        ] {
            let name = if is_narrow && view != self.bench.view() { &name[..3] } else { name };
            hits.push((
                Rect::new(area.x + line.width() as u16, area.y, name.len() as u16, 1).intersection(area),
                Action::Show(view),
            ));
            line.push_span(if view == self.bench.view() {
                name.fg(ACCENT).bold().reversed()
            } else {
                dim(name)
            });
        }
        line.push_span(" ");
        if self.bench.lab().is_some() {
            Line::from(dim(format!("{} ", self.bench.game().name))).right_aligned().render(area, buffer);
            return line.render(area, buffer);
        }
        if let Some(source) = self.bench.steps().map(Steps::source).filter(|source| source.root().is_none()) {
            let words = one_line(&printable(&format!("{} · {}", source.name, source.game_name())));
            line.push_span(clip(&words, usize::from(area.width).saturating_sub(line.width())));
            return line.render(area, buffer);
        }
        let switches: String = spec
            .switches
            .iter()
            .map(|(switch, on)| format!(" {}{}", if *on { '+' } else { '-' }, switch.name()))
            .chain(spec.params.iter().map(|(name, value)| format!(" {name}={value}")))
            .collect();
        let engine = self.bench.steps().map_or_else(
            || format!("{}{switches}", spec.name.as_deref().unwrap_or(spec.kind.name())),
            |steps| match steps.source() {
                source if source.options.lines > 1 => {
                    format!("{} · {} lines", source.name, source.options.lines)
                }
                source => source.name.clone(),
            },
        );
        let place = match document.len() {
            1 => String::new(),
            entries => format!(
                " {}/{entries}{}",
                document.index() + 1,
                if document.is_partly_listed() { "+" } else { "" }
            ),
        };
        let state = match (self.bench.is_kept(), document.is_changed()) {
            _ if self.bench.errand() == Some(Errand::Opening) => place + " (opening…)",
            _ if self.bench.errand() == Some(Errand::Saving) => place + " (saving…)",
            (false, _) => place + " (NOT KEPT)",
            (true, true) => place + " (unsaved)",
            (true, false) => place,
        };
        let spare = usize::from(area.width).saturating_sub(line.width());
        // In a squeeze the game's name goes first, then the title, then the end of the file's name.
        let engine = match self.bench.view() {
            workbench::View::Review | workbench::View::Play => String::new(),
            _ if document.name().width()
                + state.len()
                + self.bench.game().name.len()
                + engine.width()
                + " ·  ".len()
                > spare =>
            {
                clip(&format!(" {engine} "), spare.saturating_sub(state.len()))
            }
            _ => format!(" {} · {engine} ", self.bench.game().name),
        };
        let room = spare.saturating_sub(engine.width());
        let name = clip(document.name(), room.saturating_sub(state.len()));
        let title = document.record().title().map_or(String::new(), |title| format!(" · {title}"));
        let spare = room.saturating_sub(name.width() + state.len());
        let title = if spare < LEAST_TITLE_WIDTH { String::new() } else { clip(&title, spare) };
        // A stump of a name would only puzzle.
        let is_stump = name.width() < document.name().width().min(LEAST_NAME_WIDTH);
        let words = if is_stump { state.trim_start().to_owned() } else { format!("{name}{state}{title}") };
        line.push_span(clip(&words, room));
        Line::from(dim(engine)).right_aligned().render(area, buffer);
        line.render(area, buffer);
    }

    fn draw_panels(&self, area: Rect, buffer: &mut Buffer, drawing: &mut Drawing) {
        let position = self.bench.history().position();
        let choices = match (&self.overlay, &self.cursor) {
            (Some(Overlay::Prompt(prompt)), _) if prompt.text().len() > 1 => {
                commands::matching_moves(position, prompt.text())
            }
            (_, Some(cursor)) => cursor.choices(position),
            _ => Vec::new(),
        };
        let cursor = self
            .bench
            .setup()
            .map(|_| self.setup_point())
            .or(self.cursor.as_ref().map(|cursor| cursor.point));
        let view = View {
            bench: &self.bench,
            arrangement: &self.arrangement,
            theme: self.theme,
            keymap: &self.keymap,
            choices: &choices,
            picked: self.cursor.as_ref().map_or(0, |cursor| cursor.picked(position).len()),
            cursor,
        };
        let placement = layout::place(&view, area);
        let enlarged_index =
            placement.panels.iter().rposition(|(panel, _)| Some(*panel) == self.arrangement.focus);
        for (index, &(panel, area)) in
            placement.panels.iter().enumerate().filter(|(_, (_, area))| !area.is_empty())
        {
            let enlarged = enlarged_index == Some(index);
            drawing.has_chart |= panel == panels::CHART;
            Clear.render(area, buffer);
            if placement.bare.contains(&panel) {
                draw_bare(&view, panel, area, buffer, drawing);
                continue;
            }
            let scroll = if enlarged && !matches!(self.overlay, Some(Overlay::Help)) {
                self.arrangement.scroll
            } else {
                0
            };
            let content = panel.fitted(&view, Room::inside(area, enlarged));
            let most_scroll = content.draw(area, scroll, self.theme, buffer, &mut drawing.hits);
            if enlarged {
                drawing.most_scroll = most_scroll;
            }
            if panel == panels::BOARD {
                drawing.board =
                    Rect { height: inside(area).height.min(placement.board_rows), ..inside(area) };
                view.draw_board(drawing.board, buffer);
            }
        }
        self.draw_tabs(&placement, buffer, &mut drawing.hits);
        drawing.tabs = placement.tabs;
    }

    /// Lists the panels that Tab enlarges, on the lowest frame line.
    fn draw_tabs(&self, placement: &Placement, buffer: &mut Buffer, hits: &mut Hits) {
        let tab = |&panel: &Pane| {
            let name = if self.arrangement.focus == Some(panel) {
                panel.name().fg(ACCENT).reversed()
            } else {
                dim(panel.name())
            };
            (vec![name], Action::Focus(panel))
        };
        let row = placement.tab_row;
        let row = Rect { x: row.x + 1, width: row.width.saturating_sub(2), ..row }.intersection(row);
        // Whole names only, and the enlarged panel's among them.
        let fits =
            |tabs: &[Pane]| tabs.iter().map(|panel| panel.name().len() + 1).sum::<usize>() < row.width.into();
        let focus = placement.tabs.iter().position(|&panel| Some(panel) == self.arrangement.focus);
        let first = focus.and_then(|focus| (0..=focus).find(|&first| fits(&placement.tabs[first..=focus])));
        let tabs = &placement.tabs[first.unwrap_or(0)..];
        let shown = (0..=tabs.len()).rfind(|&count| fits(&tabs[..count])).unwrap_or(0);
        let end = draw_buttons(tabs[..shown].iter().map(tab), " ", row, buffer, hits);
        // A footer that they cover in part would leave its last letters.
        let left =
            (end..row.right()).take_while(|&x| !matches!(buffer[(x, row.y)].symbol(), "─" | "╯")).count();
        buffer.set_string(end, row.y, "─".repeat(left), GRID);
    }

    fn draw_overlay(&self, body: Rect, buffer: &mut Buffer, drawing: &mut Drawing) -> Option<Position> {
        let area = body.centered_horizontally(Constraint::Max(OVERLAY_WIDTH));
        let (content, scroll) = match (&self.overlay, self.bench.answer()) {
            (None, None) => return None,
            (Some(Overlay::Prompt(prompt)), _) => {
                drawing.hits.clear();
                return prompt.draw(body, buffer);
            }
            (Some(Overlay::Picker(picker)), _) => (picker.content(&self.bench, Room::inside(area, false)), 0),
            (Some(Overlay::Help), _) => (
                help::content(&self.bench, Room::inside(area, true), &self.keymap, self.view_contexts()),
                self.arrangement.scroll,
            ),
            (None, Some(found)) => {
                (answer::content(found, self.arrangement.link, Room::inside(area, false)), 0)
            }
        };
        drawing.hits.clear();
        Clear.render(area, buffer);
        drawing.most_scroll = content.draw(area, scroll, self.theme, buffer, &mut drawing.hits);
        None
    }

    /// Shows the keys of the current mode: as many of the most needed as fit.
    fn draw_hints(&self, area: Rect, buffer: &mut Buffer, hits: &mut Hits) {
        const GAP: &str = "  ";
        let is_paused = self
            .bench
            .lab()
            .map(Lab::is_paused)
            .or(self.bench.game_in_play().map(|playing| playing.is_paused));
        let is_paused = is_paused.unwrap_or(self.bench.analysis().is_paused());
        let is_written_out = self.bench.history().position().extent().is_some();
        let prunes = self.bench.steps().is_some_and(|steps| steps.voice().has_window());
        let is_marking = self.bench.steps().is_some_and(Steps::is_marking);
        let word = |bound: &Bound| match bound.first_action() {
            Action::ConfirmPointer if is_marking => "check",
            Action::Pause if is_paused => "resume",
            Action::Confirm
                if self.overlay.is_none() && self.bench.lab().is_some_and(|lab| lab.news().is_none()) =>
            {
                "start"
            }
            Action::PlaySteps if self.bench.steps().is_some_and(|steps| steps.playing().is_some()) => "stop",
            Action::Autoplay if self.bench.is_autoplaying() => "stop",
            _ => bound.binding.hint.unwrap_or_default().0,
        };
        let width = |bound: &&Bound| bound.main_keys().chars().count() + 1 + word(bound).len() + GAP.len();
        let mut hints = self.keymap.hinted(self.contexts());
        // Some keys have nothing to act on.
        hints.retain(|bound| match (self.bench.lab(), bound.first_action()) {
            (Some(_), Action::OpenPicker | Action::Save) => false,
            (_, Action::Flip) if !self.bench.game().can_flip => false,
            (Some(lab), Action::Pause | Action::LabMenu | Action::NextPanel(_) | Action::Flip) => {
                lab.news().is_some()
            }
            (_, Action::EndTurn) => self.bench.game().long_turns,
            (_, Action::Dial(_)) => self.overlay.is_none() && self.bench.parameter_at(0).is_some(),
            (_, Action::NextFinding(_)) => self
                .bench
                .steps()
                .and_then(Steps::audit)
                .is_some_and(|audit| audit.findings().next().is_some()),
            (_, Action::NextEngine | Action::Depth(_) | Action::Algorithms | Action::Switches) => {
                self.bench.steps().is_none_or(|steps| !steps.source().is_file())
            }
            (_, Action::Quiz) => self.bench.steps().is_some_and(|steps| steps.voice().has_quiz()),
            (_, Action::Go(Motion::NextCutoff)) => prunes,
            (_, Action::StartMarking) => prunes && is_written_out,
            (_, Action::MarkPruned) => is_marking,
            (_, Action::NextPolicy | Action::Compare | Action::Insight) => !is_written_out,
            (_, Action::WalkOther(_)) => self.bench.walk().is_some_and(|walk| walk.index.is_some()),
            (_, Action::NextPanel(_)) => self.bench.view() != workbench::View::Play,
            _ => true,
        });
        while hints.len() > 1 && hints.iter().map(width).sum::<usize>() > usize::from(area.width) + 1 {
            let least_needed =
                (0..hints.len()).max_by_key(|&index| hints[index].binding.hint.unwrap_or_default().1);
            hints.remove(least_needed.unwrap_or(0));
        }
        let button = |bound: &Bound| {
            (
                vec![bound.main_keys().fg(ACCENT).bold(), format!(" {}", word(bound)).into()],
                bound.first_action(),
            )
        };
        draw_buttons(hints.into_iter().map(button), GAP, area, buffer, hits);
    }
}

fn draw_bare(view: &View, panel: Pane, area: Rect, buffer: &mut Buffer, drawing: &mut Drawing) {
    let content =
        panel.fitted(view, Room { width: area.width.into(), height: area.height.into(), whole: false });
    let sizes = view.position().board_sizes();
    let largest = sizes.iter().rfind(|size| size.width <= area.width && size.height < area.height);
    let spares_row = panel == panels::BOARD && largest.is_some_and(|size| size.height + 1 < area.height);
    let inner = content.draw_bare(area, spares_row, buffer);
    if panel == panels::BOARD {
        drawing.board = inner;
        view.draw_board(inner, buffer);
    }
}

/// A row of things to click, with `gap` between them.
fn draw_buttons(
    buttons: impl Iterator<Item = (Vec<Span<'static>>, Action)>,
    gap: &'static str,
    area: Rect,
    buffer: &mut Buffer,
    hits: &mut Hits,
) -> u16 {
    let mut line = Line::from(" ");
    for (spans, action) in buttons {
        let start = line.width();
        line.extend(spans);
        hits.push((
            Rect::new(area.x + start as u16, area.y, (line.width() - start) as u16, 1).intersection(area),
            action,
        ));
        line.push_span(gap);
    }
    let used = Rect { width: area.width.min(line.width() as u16), ..area };
    Clear.render(used, buffer);
    line.render(used, buffer);
    used.right()
}

/// Covers the last rows of `area`.
fn draw_notice(notice: &Notice, area: Rect, buffer: &mut Buffer) {
    let (colour, label) = if notice.is_error { (BAD, " error ") } else { (PAST, " note ") };
    let width = usize::from(area.width).saturating_sub(label.len() + 2);
    let rows = wrap(&clip(&notice.text, width * MOST_NOTICE_ROWS), width);
    for ((index, text), place) in rows.iter().enumerate().rev().zip(area.rows().rev()) {
        let label = if index == 0 { label.to_owned() } else { " ".repeat(label.len()) };
        Clear.render(place, buffer);
        Line::from(vec![label.fg(colour).reversed(), format!(" {text}").into()]).render(place, buffer);
    }
}
