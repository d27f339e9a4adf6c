//! What the position editor makes of the pieces so far.

use ratatui::style::{Style, Stylize};

use super::Panel;
use super::View;
use crate::board::theme::{BAD, DIM, GOOD};
use crate::game::Side;
use crate::tui::action::Action;
use crate::tui::content::{Content, Room};
use crate::workbench::Touch;

const KINDS_PER_ROW: usize = 3;

#[derive(Debug)]
pub struct SetupPanel;

impl Panel for SetupPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let mut content = Content::titled("Set up a position");
        let Some(setup) = view.bench.setup() else { return content };
        for side in Side::BOTH {
            let count = setup.draft.pieces.values().filter(|piece| piece.side == side).count();
            content.push(format!("{:6} {count:2}", view.game().side(side)));
        }
        content.push("");
        match view.bench.drafted() {
            Ok(position) => content.push_wrapped(&position.position_text(), room.width, GOOD),
            Err(reason) => {
                content.push_wrapped(&format!("Not yet: {reason}."), room.width, Style::new().fg(BAD).bold())
            }
        }
        content.push("");
        if view.game().piece_kinds.is_empty() {
            content.push_wrapped(&how_to_put(view), room.width, DIM);
            return content;
        }
        let kinds: Vec<_> = (0..).zip(view.game().piece_kinds).collect();
        for row in kinds.chunks(KINDS_PER_ROW) {
            content.push("");
            for &(kind, (letter, name)) in row {
                let label = format!("{letter} {name:6}");
                let label = if kind == setup.kind { label.reversed() } else { label.into() };
                content.button(label, Action::TouchDraft(Touch::Kind(kind)));
                content.add("  ");
            }
        }
        content.push("");
        let advice = format!(
            "A click puts down that kind, and changes its side. At the cursor, type a capital for {}'s piece or a small \
             letter for {}'s; {} removes one. {} marks a rook that may castle, or a pawn that can be taken en passant.",
            view.game().sides[0],
            view.game().sides[1],
            view.keymap.key_of(Action::PutPiece(None)),
            view.keymap.key_of(Action::MarkRight)
        );
        content.push_wrapped(&advice, room.width, DIM);
        content
    }
}

fn how_to_put(view: &View) -> String {
    let key = |side| view.keymap.key_of(Action::PutPiece(side));
    let [first, second] =
        Side::BOTH.map(|side| format!("{} puts a piece of {}'s", key(Some(side)), view.game().side(side)));
    format!("A click changes a point. At the cursor, {first}, {second}, and {} removes one.", key(None))
}
