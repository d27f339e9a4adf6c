//! The actions that change a game, other than by playing a move.

use super::{Done, Refusal, Workbench};
use crate::any::Position;
use crate::record::{MARK_SIGNS, NodeId, ROOT, Record};
use crate::text::{counted, unknown};

/// The word that removes a mark.
const NO_MARK: &str = "none";

impl Workbench {
    /// Changes the game. Analysis goes on undisturbed unless that changes the position.
    pub(super) fn edit(
        &mut self,
        change: &'static str,
        edit: impl FnOnce(&mut Record<Position>, NodeId) -> Result<NodeId, Refusal>,
    ) -> Done {
        self.document.edit(change, edit)?;
        if self.document.history().moves() == self.history.moves() {
            self.follow_game();
        } else {
            self.follow_document();
        }
        Ok(())
    }

    /// A game in progress and a puzzle both rest on the moves staying as they are.
    fn check_free(&self) -> Done {
        match self.activity() {
            Some(_) => Err(Refusal::because("moves are edited in the Analysis view, which 1 shows")),
            None => Ok(()),
        }
    }

    pub fn promote_variation(&mut self) -> Done {
        self.check_free()?;
        if self.document.record().nesting(self.document.node()) == 0 {
            return Err(Refusal::because("this is the main line already"));
        }
        self.edit("the promotion", |record, node| {
            forget_plain_result(record);
            Ok(record.promote(node).map(|()| node)?)
        })
    }

    /// Deletes the current move and all that follows it.
    pub fn delete_move(&mut self) -> Done {
        self.check_free()?;
        if self.document.node() == ROOT {
            return Err(Refusal::because("go to a move first; it is deleted with all that follows it"));
        }
        let size = self.document.record().size();
        self.edit("the deletion", |record, node| {
            forget_plain_result(record);
            Ok(record.remove(node))
        })?;
        self.say(format!(
            "deleted {}; :undo brings it back",
            counted(size - self.document.record().size(), "move")
        ));
        Ok(())
    }

    pub fn comment(&self) -> String {
        self.document.record().annotation(self.document.node()).prose()
    }

    pub fn set_comment(&mut self, text: &str) -> Done {
        self.edit("the comment", |record, node| {
            record.annotate(node).set_prose(text);
            Ok(node)
        })
    }

    /// Sets a mark such as `?!`; with no text, the one after the present one.
    pub fn set_mark(&mut self, text: &str) -> Done {
        let (record, node) = (self.document.record(), self.document.node());
        let mut after_present =
            MARK_SIGNS.into_iter().skip_while(|&sign| Some(sign) != record.annotation(node).sign());
        let sign = match (text, after_present.next()) {
            _ if node == ROOT => return Err(Refusal::because("a mark belongs to a move; go to one first")),
            ("", None) => Some(MARK_SIGNS[0]),
            ("", Some(_)) => after_present.next(),
            (NO_MARK, _) => None,
            _ if MARK_SIGNS.contains(&text) => Some(text),
            _ => {
                return Err(Refusal::because(unknown("mark", text, &[&MARK_SIGNS[..], &[NO_MARK]].concat())));
            }
        };
        self.edit("the mark", |record, node| {
            record.annotate(node).set_sign(sign);
            Ok(node)
        })
    }

    /// Takes `NAME VALUE`; a name alone removes the tag.
    pub fn set_tag(&mut self, text: &str) -> Done {
        let (name, value) = text.split_once(' ').unwrap_or((text, ""));
        let value = value.trim();
        let value = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(value);
        self.edit("the tag", |record, node| {
            Ok(record.game().files.edit_tag(record, name, value).map(|()| node)?)
        })?;
        self.say(if value.is_empty() {
            format!("removed the tag {name}")
        } else {
            format!("{name}: {value}")
        });
        Ok(())
    }

    pub fn undo(&mut self) -> Done {
        self.check_free()?;
        let index = self.document.index();
        let change = self.document.undo().ok_or_else(|| Refusal::because("there is nothing to undo"))?;
        self.follow_entry(index);
        self.say(format!("undid {change}"));
        Ok(())
    }

    pub fn redo(&mut self) -> Done {
        self.check_free()?;
        let index = self.document.index();
        let change = self.document.redo().ok_or_else(|| Refusal::because("there is nothing to redo"))?;
        self.follow_entry(index);
        self.say(format!("redid {change}"));
        Ok(())
    }
}

/// A result that the board shows follows the main line as that changes. One that it does not show stays.
fn forget_plain_result(record: &mut Record<Position>) {
    let on_board = record.history(record.line_end(ROOT)).ending().map(|ending| ending.outcome);
    record.result.take_if(|result| Some(*result) == on_board);
}
