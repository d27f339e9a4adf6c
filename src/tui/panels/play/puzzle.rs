//! What a puzzle or a retry asks, and how the last try went.

use ratatui::style::{Style, Stylize};

use crate::any::GRADE_TAG;
use crate::board::theme::{BAD, DIM, GOOD, PAST};
use crate::game::Game;
use crate::record::ROOT;
use crate::tui::action::Action;
use crate::tui::content::{Content, Room, clip, dim};
use crate::tui::panels::View;
use crate::workbench::{Attempt, Puzzle, Task};

pub fn content(view: &View, puzzle: &Puzzle, room: Room) -> Content {
    let (bench, record, position) = (view.bench, view.bench.document().record(), view.position());
    let side = position.mover_name();
    // A try that has been answered is no move of this position.
    let turn = if puzzle.attempt == Some(Attempt::Answered) { &[] } else { &puzzle.turn[..] };
    let [best, tried] = [puzzle.best(position), turn].map(|turn| position.line_text(turn).join(" "));
    let mut content = Content::titled(match puzzle.task {
        Task::Puzzle | Task::Mistake => clip(&record.title().unwrap_or("Puzzle".to_owned()), room.width / 2),
        Task::Retry { .. } => "Try again".to_owned(),
    });
    let question = match puzzle.task {
        Task::Retry { ply } => {
            let played = bench.document().game().moves().get(ply).map(|&mv| record.cite(position, ply, mv));
            format!("{side} played {}. Find a better move.", played.unwrap_or_default())
        }
        Task::Puzzle | Task::Mistake => {
            let marks = record.tag(GRADE_TAG).into_iter().chain(bench.is_solved(record).then_some("solved"));
            marks.for_each(|mark| content.add(dim(clip(&format!(" · {mark}"), room.width / 3))));
            // The comment of a position that was not made as a puzzle may give the answer away.
            let is_safe = record.tag(GRADE_TAG).is_some() || puzzle.is_over();
            format!(
                "{side} to move. {}",
                if is_safe { record.annotation(ROOT).prose() } else { "Find the best move.".to_owned() }
            )
        }
    };
    content.push_wrapped(&question, room.width, Style::new());
    if !puzzle.played.is_empty() {
        let moves = record.start().line_text(&puzzle.played).join(" ");
        content.push_wrapped(&format!("So far: {moves}"), room.width, DIM);
    }
    content.push("");
    let Some(attempt) = puzzle.attempt else { return content };
    let (remark, colour) = match attempt {
        Attempt::Begun => (format!("{tried}, and then?"), DIM),
        Attempt::Judging => (format!("Looking at {tried}."), DIM),
        Attempt::Wrong => (format!("Not {tried}. Try again."), BAD),
        Attempt::Good => (format!("{tried} is good. The engine plays {best}."), GOOD),
        Attempt::Right => (format!("Right: {tried}."), GOOD),
        Attempt::Answered => ("Right so far. Go on.".to_owned(), GOOD),
        Attempt::GaveUp => (format!("The move is {best}."), PAST),
    };
    content.push_wrapped(&remark, room.width, Style::new().fg(colour).bold());
    if let Some(walk) = bench.walk() {
        content.push(
            if walk.line.is_scored() {
                view.score_text(walk.line.score, position.side_to_move())
            } else {
                String::new()
            }
            .bold(),
        );
        let steps = |number: usize| Action::WalkOn(number as isize - walk.played as isize);
        content.add_line(position.line_text(&walk.line.moves), walk.played, room.width, steps);
    }
    if puzzle.is_over() {
        content.push("");
        content.push(dim(format!("Press {} for the next.", view.keymap.key_of(Action::NextPuzzle(1)))));
    }
    content
}
