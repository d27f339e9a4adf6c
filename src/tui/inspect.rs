//! The actions that look into a search: those of the Steps view, and of the answers that it gives.

use super::action::Action;
use super::answer::links;
use super::app::App;
use crate::workbench::Steps;
use crate::workbench::{Done, View};

/// The depth at which the perft browser opens.
const PERFT_DEPTH: u32 = 4;

impl App {
    /// Whether the quiz waits for an answer.
    pub fn is_asked(&self) -> bool {
        self.bench.steps().is_some_and(|steps| steps.question().is_some())
    }

    pub fn perform_on_search(&mut self, action: Action) -> Done {
        if matches!(action, Action::Show(_) | Action::StepInto | Action::StartMarking | Action::TurnLesson(_))
        {
            self.cursor = None;
            self.focus(None);
        }
        self.arrangement.link = 0;
        let (path, bench) = (self.bench.path_text(), &mut self.bench);
        match action {
            Action::Show(View::Analysis) => bench.show_analysis(),
            Action::Show(View::Steps) => bench.show_steps()?,
            Action::Show(View::Review) => bench.show_review(),
            Action::Show(View::Lab) => bench.show_lab(),
            Action::Show(View::Play) if bench.view() != View::Play => bench.show_play(),
            Action::StepInto => bench.step_into_analysis()?,
            Action::CopyCommand => {
                let command = bench.command_line()?;
                bench.say(format!("copied: {command}"));
                self.clipboard = Some(command);
            }
            Action::Go(motion) => bench.with_steps(|steps| steps.move_by(motion))??,
            Action::PlaySteps => bench.with_steps(Steps::toggle_autoplay)?,
            Action::Pace(by) => bench.with_steps(|steps| steps.change_pace(by))?,
            Action::Reading => bench.with_steps(Steps::toggle_reading)?,
            Action::Quiz => bench.with_steps(Steps::toggle_quiz)??,
            Action::StartPointer => bench.with_steps(Steps::start_pointer)??,
            Action::MovePointer(right, down) => {
                bench.with_steps(|steps| steps.move_pointer(right, down))??
            }
            Action::PointAt(mv) if bench.steps().is_some_and(|steps| steps.question().is_none()) => {
                bench.with_steps(|steps| steps.point_at(mv))?
            }
            Action::ConfirmPointer => bench.with_steps(Steps::confirm_pointer)??,
            Action::StartMarking => bench.with_steps(Steps::start_marking)??,
            Action::MarkPruned => bench.with_steps(Steps::toggle_mark)?,
            Action::TurnLesson(by) => bench.turn_lesson(by)?,
            Action::Confirm if !self.arrangement.typed.trim().is_empty() => {
                bench.with_steps(|steps| {
                    steps.answer_question(Some(&std::mem::take(&mut self.arrangement.typed)))
                })?;
            }
            Action::NextFinding(by) => bench.with_steps(|steps| steps.next_finding(by))??,
            Action::NextKindOfFinding => bench.with_steps(|steps| steps.next_kind_of_finding())??,
            Action::GoToFinding(place) => bench.with_steps(|steps| steps.go_to_finding(place))??,
            Action::Versus if bench.steps().is_some_and(|steps| steps.source().is_file()) => {
                self.open_prompt("versus ", false)
            }
            Action::BreakHere => {
                bench.with_steps(|steps| steps.toggle_breakpoint(&format!("path {path}")))??
            }
            Action::WhyNot if path.is_empty() => self.open_prompt("why ", false),
            Action::WhyNot => bench.ask_why_not(&path)?,
            Action::Versus => {
                let spec = bench.engine().spec().to_string();
                self.open_prompt(&format!("versus {spec},"), false);
            }
            Action::Algorithms => bench.ask_algorithms()?,
            Action::Switches => bench.list_switches()?,
            Action::Perft => bench.browse_perft(PERFT_DEPTH)?,
            _ => {}
        }
        Ok(())
    }

    pub fn close_in_steps(&mut self) -> Done {
        if self.is_asked() {
            self.arrangement.typed.clear();
            return self.bench.with_steps(|steps| steps.answer_question(None));
        }
        if self.bench.with_steps(Steps::drop_pointer)? || self.bench.halt_steps() {
            return Ok(());
        } else if self.arrangement.focus.is_none() {
            self.bench.end_lesson();
        }
        self.focus(None);
        Ok(())
    }

    pub fn perform_in_answer(&mut self, action: Action) -> Done {
        let links = self.bench.answer().map(links).unwrap_or_default();
        let selected = self.arrangement.link.min(links.len().saturating_sub(1));
        let row = match action {
            Action::Select(by) | Action::Scroll(by) => {
                self.arrangement.link = selected.saturating_add_signed(by).min(links.len().saturating_sub(1));
                return Ok(());
            }
            Action::Dial(by) => {
                return links.get(selected).map_or(Ok(()), |&row| self.bench.adjust_parameter(row, by));
            }
            Action::Choose(row) => Some(row),
            Action::Confirm => links.get(selected).copied(),
            Action::Close => None,
            _ => return Ok(()),
        };
        let Some(row) = row else {
            self.arrangement.link = 0;
            self.bench.close_answer();
            return Ok(());
        };
        if let Some(command) = self
            .bench
            .parameter_at(row)
            .map(|parameter| format!("set {}={}", parameter.name, parameter.value))
        {
            self.bench.close_answer();
            self.open_prompt(&command, false);
            return Ok(());
        }
        self.bench.follow_answer(row)?;
        // A list that is still there, as after a toggle, keeps its place.
        let is_same_list = self.bench.answer().is_some_and(|answer| !answer.rows.is_empty());
        self.arrangement.link =
            links.iter().position(|&link| link == row).filter(|_| is_same_list).unwrap_or(0);
        Ok(())
    }
}
