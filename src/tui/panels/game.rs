//! The moves of the game, with its variations and comments.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use super::Measure;
use super::Panel;
use super::View;
use crate::any::Position;
use crate::board::theme::{ACCENT, DIM, PAST};
use crate::game::Game;
use crate::record::{NodeId, ROOT, TERMINATION};
use crate::study::Verdict;
use crate::tui::action::Action;
use crate::tui::content::{Content, Room, clip, dim, wrap};
use crate::tui::help::how_to_move;

/// The rows that a comment gets even if it pushes other panels out.
const LEAST_NOTE_ROWS: usize = 3;
/// The most of a comment that is shown, in characters, so that drawing stays quick.
pub const LONGEST_NOTE: usize = 20_000;
/// The most alternatives to one move that are listed.
const MOST_ALTERNATIVES: usize = 8;

const WELCOME: &str = "o opens a game, and 5 plays one.";

impl View<'_> {
    /// What the record says at the current move.
    pub fn remark(&self) -> String {
        let (record, node) = (self.bench.document().record(), self.bench.document().node());
        let annotation = record.annotation(node);
        let eval = annotation.eval().map(|eval| format!("[{eval}]"));
        let ends = node == record.line_end(ROOT);
        let termination = record.tag(TERMINATION).filter(|_| ends).map(|how| format!("Ended: {how}."));
        let parts: Vec<String> =
            [eval, Some(annotation.prose()), termination].into_iter().flatten().collect();
        clip(parts.join(" ").trim(), LONGEST_NOTE)
    }

    pub(super) fn game_heading(&self) -> Content {
        let document = self.bench.document();
        let (record, plies) = (document.record(), document.line().len() - 1);
        let mut content =
            Content::titled(if record.nesting(document.node()) > 0 { "Variation" } else { "Game" });
        if plies > 0 {
            content.add(dim(format!(" · ply {} of {plies}", record.ply(document.node()))));
        }
        if self.bench.is_autoplaying() {
            content.add(" ► auto".fg(ACCENT));
        }
        content
    }

    /// What the review on show makes of a move of the main line.
    fn verdict_on(&self, node: NodeId) -> Verdict {
        let record = self.bench.document().record();
        let review = self.bench.review().filter(|_| record.nesting(node) == 0);
        review
            .and_then(|review| review.judgement(record.ply(node) - 1))
            .map_or(Verdict::Ok, |judged| judged.verdict)
    }

    /// The move from `position` to a node, with the record's mark or else the review's.
    pub(super) fn marked_move(&self, position: &Position, node: NodeId) -> String {
        let record = self.bench.document().record();
        let sign = record.annotation(node).sign().or(self.verdict_on(node).sign());
        record.move_to(node).map(|mv| position.move_text(mv)).unwrap_or_default() + sign.unwrap_or_default()
    }

    pub(super) fn mark_style(&self, node: NodeId) -> Style {
        match self.verdict_on(node) {
            Verdict::Ok => Style::new(),
            verdict => super::review::colour(verdict).into(),
        }
    }

    /// Whether the remark is too long for a Game panel at `area`, and so needs a panel of its own.
    pub fn note_overflows(&self, area: Rect) -> bool {
        let is_bare_score = |remark: &str| remark.ends_with(']') && !remark.contains(' ');
        !self.remark().is_empty()
            && !is_bare_score(&self.remark())
            && note_rows(self, Room::inside(area, false)).is_empty()
    }
}

/// The remark, if it leaves the moves enough of the room.
fn note_rows(view: &View, room: Room) -> Vec<String> {
    let rows = wrap(&view.remark(), room.width);
    let has_moves = view.bench.document().record().size() > 0;
    let allowed = if has_moves { room.height / 2 } else { room.height };
    if room.whole || rows.len() <= allowed { rows } else { Vec::new() }
}

#[derive(Debug)]
pub struct NotePanel;

impl Panel for NotePanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let mut content = Content::titled("Note");
        content.push_wrapped(&view.remark(), room.width, Style::new().italic());
        content
    }

    fn rows(&self, _: &View, measured: Measure) -> (usize, usize) {
        (measured().min(LEAST_NOTE_ROWS), measured())
    }
}

#[derive(Debug)]
pub struct GamePanel;

impl Panel for GamePanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let document = view.bench.document();
        let (record, line) = (document.record(), document.line());
        let mut content = view.game_heading();
        let note = note_rows(view, room);
        let current_row = list_moves(view, &line, room.width, &mut content);
        if !room.whole {
            let rows = room.height.saturating_sub(note.len());
            let first = current_row
                .saturating_sub(rows.saturating_sub(1) / 2)
                .min(content.rows.len().saturating_sub(rows));
            content.keep(first..first + rows);
        }
        content.rows.extend(note.into_iter().map(|row| row.italic().into()));
        if content.rows.is_empty() {
            match record.title() {
                _ if view.bench.game_in_play().is_some() => {}
                Some(title) => content.push_wrapped(&title, room.width, Style::new()),
                None => {
                    content.push_wrapped(
                        &format!("{} {WELCOME}", how_to_move(view.position())),
                        room.width,
                        ACCENT,
                    );
                    content.push_wrapped(view.game().legend, room.width, DIM);
                }
            }
        }
        if room.whole {
            content.push("");
            content.push_wrapped(&view.position().position_text(), room.width, ACCENT);
            let rules = record.start().rules().tags();
            for (name, value) in
                record.tags.iter().map(|(name, value)| (name.as_str(), value.clone())).chain(rules)
            {
                content
                    .push(vec![dim(clip(&format!("{name}: "), room.width)), clip(&value, room.width).into()]);
            }
        }
        content
    }

    fn rows(&self, _: &View, _: Measure) -> (usize, usize) {
        (2, 4)
    }
}

/// Lists a line's moves, each followed by its alternatives in brackets. Returns the current move's row.
fn list_moves(view: &View, line: &[NodeId], width: usize, content: &mut Content) -> usize {
    let (record, current) = (view.bench.document().record(), view.bench.document().node());
    let (mut position, mut current_row) = (record.start().clone(), 0);
    for (ply, pair) in line.windows(2).enumerate() {
        let text = |node: NodeId| view.marked_move(&position, node);
        let mut put = |number: String, span: Span<'static>, node| {
            let starts_row = view.game().long_turns && !number.is_empty();
            match content
                .rows
                .last()
                .filter(|row| !starts_row && row.width() + 1 + number.len() + span.width() <= width)
            {
                Some(_) => content.add(" "),
                None => content.push(""),
            }
            content.add(dim(number));
            content.button(span, Action::GoTo(node));
            content.rows.len() - 1
        };
        let node = pair[1];
        let number = record.number_text(&position, ply);
        let number = if view.game().long_turns && (ply == 0 || !position.is_mid_turn()) {
            format!("{number:5}")
        } else if ply == 0 || !number.ends_with("..") && !position.is_mid_turn() {
            number
        } else {
            String::new()
        };
        let style = if record.nesting(node) > 0 { Style::new().italic() } else { Style::new() };
        let row = put(
            number,
            Span::styled(text(node), if node == current { style.reversed() } else { style }),
            node,
        );
        if node == current {
            current_row = row;
        }
        // A variation that starts with the same move, as a refutation does, is no alternative to it.
        let differs = |&&other: &&NodeId| {
            record.move_to(other) != record.move_to(node)
                || other != node && record.nesting(other) < record.nesting(node)
        };
        for &other in record.children(pair[0]).iter().filter(differs).take(MOST_ALTERNATIVES) {
            put(String::new(), format!("({})", text(other)).fg(PAST), other);
        }
        if let Some(mv) = record.move_to(node) {
            position = position.play(mv);
        }
    }
    current_row
}
