//! The sentence for the current step; or the quiz's question, or the progress of a long jump.

use crate::tui::action::Action;
use ratatui::style::{Style, Stylize};

use super::findings::colour;
use crate::board::theme::{ACCENT, BAD, GOOD, PAST};
use crate::text::{counted, figures};
use crate::tui::content::{Content, Room, clip, dim};
use crate::tui::panels::Measure;
use crate::tui::panels::Panel;
use crate::tui::panels::View;

#[derive(Debug)]
pub struct StoryPanel;

impl Panel for StoryPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let Some(steps) = view.bench.steps() else { return Content::default() };
        let at = steps.at();
        let mut content =
            Content::titled(at.current().map_or("Start".to_owned(), |frame| format!("Node {}", frame.id)));
        content.add(dim(format!(
            " · ply {} · {} so far",
            at.ply(),
            counted(at.totals.leaves as usize, "leaf")
        )));
        let quiz = steps.quiz();
        if quiz.is_on || quiz.asked > 0 {
            content.add(
                format!(" · {} {} of {}", if quiz.is_on { "quiz" } else { "score" }, quiz.right, quiz.asked)
                    .fg(PAST),
            );
        }
        if let Some(pace) = steps.playing() {
            content.add(format!(" ► every {}", figures::time(pace)).fg(ACCENT));
        }
        if steps.breakpoint_count() > 0 {
            content.footer = dim(counted(steps.breakpoint_count(), "breakpoint")).into();
        }
        // A replay that has only just begun is over before it could be read of.
        if let Some(nodes @ 1..) = steps.progress() {
            content.push(
                format!("Replaying the search: {} nodes so far. Esc cancels.", figures::count(nodes as f64))
                    .fg(PAST),
            );
        } else if steps.is_marking() {
            let [mark, check] =
                [Action::MarkPruned, Action::ConfirmPointer].map(|action| view.keymap.key_of(action));
            let task = format!(
                "Which branches will this search prune? Cross them out with {mark} or a click; {check} checks."
            );
            content.push_wrapped(&task, room.width, Style::new().bold());
        } else if let Some(question) = steps.question() {
            content.push_wrapped(&question.text, room.width, Style::new().bold());
            content.push(vec![
                "answer: ".fg(ACCENT),
                clip(&view.arrangement.typed, room.width).into(),
                " ".reversed(),
            ]);
        } else {
            let (sentence, verdict) = (steps.sentence(), quiz.verdict.as_ref());
            if at.index == 0 && !steps.source().is_file() {
                content.push_wrapped(&view.remark(), room.width, Style::new().italic());
            }
            // At a node's two ends, where its window and its score are in sight.
            let found = at
                .current()
                .filter(|_| at.step.is("enter") || at.step.is("exit"))
                .and_then(|frame| steps.audit()?.at(frame.id));
            if let Some((group, finding)) = found {
                content.push_wrapped(
                    &format!("{}: {}", group.severity.name(), finding.text),
                    room.width,
                    colour(group),
                );
                content.push_wrapped(group.rule.advice(), room.width, Style::new());
                return content;
            }
            if let Some((is_right, why)) = verdict {
                content.push_wrapped(why, room.width, if *is_right { GOOD } else { BAD });
            }
            if verdict.is_none_or(|(_, why)| !why.contains(&sentence)) {
                content.push_wrapped(&sentence, room.width, Style::new());
            }
        }
        content
    }

    fn rows(&self, _: &View, measured: Measure) -> (usize, usize) {
        (2, measured())
    }
}
