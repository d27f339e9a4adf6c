//! A lesson in the Steps view, a prompt at a time.

use super::Motion;
use crate::any::{AnyGame, Lesson, Prompt};
use crate::engine::{Engine, Spec};
use crate::text::unknown;
use crate::trace::Reading;
use crate::workbench::{Document, Done, Refusal, Workbench};

/// A lesson, and how far it has come.
#[derive(Clone, Copy)]
pub struct Course {
    game: AnyGame,
    pub lesson: &'static Lesson,
    pub place: usize,
}

impl Course {
    pub fn prompt(&self) -> &'static Prompt {
        &self.lesson.prompts[self.place]
    }
}

fn courses(games: &[AnyGame]) -> impl Iterator<Item = Course> {
    games
        .iter()
        .flat_map(|&game| game.profile().lessons.iter().map(move |lesson| Course { game, lesson, place: 0 }))
}

pub fn lesson_names(games: &[AnyGame]) -> Vec<&'static str> {
    courses(games).map(|course| course.lesson.name).collect()
}

impl Workbench {
    pub fn course(&self) -> Option<Course> {
        self.stepper.course.filter(|_| self.steps().is_some())
    }

    /// With no name, the first lesson.
    pub fn start_lesson(&mut self, name: &str) -> Done {
        let games = &self.settings().games;
        let course = courses(games).find(|course| course.lesson.name.starts_with(&name.to_lowercase()));
        self.take_up(course.ok_or_else(|| Refusal::because(unknown("lesson", name, &lesson_names(games))))?)
    }

    /// Goes so many prompts on or back. After the last, the lesson ends.
    pub fn turn_lesson(&mut self, by: isize) -> Done {
        let Some(course) = self.stepper.course else { return Ok(()) };
        let place = course.place.saturating_add_signed(by);
        if place < course.lesson.prompts.len() {
            return self.take_up(Course { place, ..course });
        }
        self.end_lesson();
        self.say(format!(
            "that is the end; :position [[3,5],[2,9]] takes your own tree, and :lesson NAME starts any of {}",
            lesson_names(&self.settings().games).join(", ")
        ));
        Ok(())
    }

    pub fn end_lesson(&mut self) {
        self.stepper.course = None;
    }

    /// Each prompt sets its own scene, so that it is true whatever was pressed before.
    fn take_up(&mut self, course: Course) -> Done {
        let (Prompt { position, engine, step, .. }, settings) =
            (course.prompt(), self.settings().for_game(course.game));
        let start =
            settings.rules().parse_position(position).map_err(|cause| Refusal::because(cause.to_string()))?;
        if self.game() != course.game || self.history.position().position_text() != start.position_text() {
            self.open(Document::starting_at("lesson", start))?;
            self.start_blank();
        }
        self.analysis.only.clear();
        self.show_steps()?;
        self.use_in_steps(Engine::new(Spec::parse(engine, &settings)?, &settings)?, 1)?;
        self.attend();
        self.stepper.course = Some(course);
        self.with_steps(|steps| {
            steps.halt();
            (steps.quiz.is_on, steps.reading) = (false, Reading::MaxMin);
            steps.go(Motion::Start);
            (0..*step).for_each(|_| steps.go(Motion::Into));
        })
    }
}
