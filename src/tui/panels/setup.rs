//! What the position editor makes of the pieces so far.

use ratatui::style::Style;

use super::Panel;
use super::View;
use crate::board::theme::{BAD, DIM, GOOD};
use crate::game::Side;
use crate::tui::action::Action;
use crate::tui::content::{Content, Room};

#[derive(Debug)]
pub struct SetupPanel;

impl Panel for SetupPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let mut content = Content::titled("Set up a position");
        let Some(setup) = view.bench.setup() else { return content };
        for side in Side::BOTH {
            let count = setup.draft.pieces.values().filter(|&&owner| owner == side).count();
            content.push(format!("{:6} {count:2}", view.game().side(side)));
        }
        content.push("");
        match view.bench.drafted() {
            Ok(position) => content.push_wrapped(&position.position_text(), room.width, GOOD),
            Err(reason) => {
                content.push_wrapped(&format!("Not yet: {reason}."), room.width, Style::new().fg(BAD).bold())
            }
        }
        let key = |side| view.keymap.key_of(Action::PutPiece(side));
        let [first, second] = Side::BOTH
            .map(|side| format!("{} puts a piece of {}'s", key(Some(side)), view.game().side(side)));
        content.push("");
        content.push_wrapped(
            &format!(
                "A click changes a point. At the cursor, {first}, {second}, and {} removes one.",
                key(None)
            ),
            room.width,
            DIM,
        );
        content
    }
}
