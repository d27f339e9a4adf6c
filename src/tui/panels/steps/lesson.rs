//! The prompt of a lesson.

use ratatui::style::Style;

use crate::tui::action::Action;
use crate::tui::content::{Content, Room, dim};
use crate::tui::panels::{Panel, View};

#[derive(Debug)]
pub struct LessonPanel;

impl Panel for LessonPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let Some(course) = view.bench.course() else { return Content::default() };
        let mut content = Content::titled(course.lesson.title);
        content.add(dim(format!(" · {} of {}", course.place + 1, course.lesson.prompts.len())));
        content.push_wrapped(course.prompt().text, room.width, Style::new());
        content.footer = dim(format!("{} goes on", view.keymap.key_of(Action::TurnLesson(1)))).into();
        content
    }
}
