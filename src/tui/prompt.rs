//! The line on which commands and moves are typed.

use crossterm::event::{Event, KeyEvent};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Paragraph, Widget};
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

use super::commands::completions;
use super::content::dim;
use crate::board::theme::ACCENT;
use crate::text::{one_line, printable};
use crate::workbench::Workbench;

/// The most characters that can be typed or pasted on the line.
const LONGEST_LINE: usize = 4_096;
/// More completions than this could not be seen anyway.
const MOST_SHOWN: usize = 100;

pub struct Prompt {
    /// Whether it was opened by the first letter of a move, and not by `:`.
    for_move: bool,
    input: Input,
    /// The text before the word being completed, and what that word could become.
    stem: String,
    candidates: Vec<String>,
    /// The candidate that Tab last put in.
    chosen: Option<usize>,
    /// How far back in the history it is; 0 for the line being typed.
    recalled: usize,
    draft: String,
}

impl Prompt {
    pub fn new(text: &str, for_move: bool, bench: &Workbench) -> Prompt {
        let (stem, draft) = (String::new(), String::new());
        let mut prompt = Prompt {
            for_move,
            input: text.into(),
            stem,
            candidates: Vec::new(),
            chosen: None,
            recalled: 0,
            draft,
        };
        prompt.suggest(bench);
        prompt
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    fn suggest(&mut self, bench: &Workbench) {
        let (start, candidates) = completions(bench, self.input.value(), self.for_move);
        (self.stem, self.candidates, self.chosen) =
            (self.input.value()[..start].to_owned(), candidates, None);
    }

    pub fn edit(&mut self, key: KeyEvent, bench: &Workbench) {
        let before = self.input.clone();
        self.input.handle_event(&Event::Key(key));
        if self.text().chars().count() > LONGEST_LINE.max(before.value().chars().count()) {
            self.input = before;
        }
        self.suggest(bench);
    }

    pub fn paste(&mut self, text: &str, bench: &mut Workbench) {
        if self.text().chars().count() + text.chars().count() > LONGEST_LINE {
            return bench.complain(format!(
                "this line holds {LONGEST_LINE} characters; paste a whole game outside it"
            ));
        }
        for letter in printable(&one_line(text)).chars() {
            self.input.handle(InputRequest::InsertChar(letter));
        }
        self.suggest(bench);
    }

    /// Puts in the next candidate. After the only one, completion goes on from there.
    pub fn complete(&mut self, bench: &Workbench) {
        if self.candidates.is_empty() {
            return;
        }
        let next = self.chosen.map_or(0, |chosen| (chosen + 1) % self.candidates.len());
        let word = &self.candidates[next];
        let is_only = self.candidates.len() == 1;
        let space =
            if is_only && self.stem.is_empty() && !(bench.game().looks_like_move)(word) { " " } else { "" };
        (self.input, self.chosen) = (format!("{}{word}{space}", self.stem).into(), Some(next));
        if is_only {
            self.suggest(bench);
        }
    }

    /// Goes back (`by` below 0) or on through the lines entered before.
    pub fn recall(&mut self, by: isize, history: &[String], bench: &Workbench) {
        if self.recalled == 0 {
            self.draft = self.text().to_owned();
        }
        self.recalled = self.recalled.saturating_add_signed(-by).min(history.len());
        self.input = history.get(history.len() - self.recalled).unwrap_or(&self.draft).as_str().into();
        self.suggest(bench);
    }

    /// Draws the line at the foot of `area`, with its completions above. Returns the cursor's cell.
    pub fn draw(&self, area: Rect, buffer: &mut Buffer) -> Option<Position> {
        let mut rows = area.rows().rev();
        let place = rows.next()?;
        let label = if self.for_move { " move: " } else { " :" };
        let room = usize::from(place.width).saturating_sub(label.len() + 1);
        let scroll = self.input.visual_scroll(room);
        Clear.render(place, buffer);
        let text = Paragraph::new(printable(self.text())).scroll((0, scroll as u16));
        label.fg(ACCENT).bold().render(place, buffer);
        text.render(Rect { x: place.x + label.len() as u16, ..place }.intersection(place), buffer);

        if let Some(above) = rows.next().filter(|_| !self.candidates.is_empty()) {
            let words = self
                .candidates
                .iter()
                .enumerate()
                .skip(self.chosen.unwrap_or(0).saturating_sub(2))
                .take(MOST_SHOWN);
            let span = |(index, word): (usize, &String)| match self.chosen == Some(index) {
                true => [" ".into(), printable(word).reversed()],
                false => [" ".into(), dim(printable(word))],
            };
            Clear.render(above, buffer);
            words.flat_map(span).collect::<Line>().render(above, buffer);
        }
        let column = label.len() + self.input.visual_cursor().saturating_sub(scroll);
        Some(Position::new(place.x + column as u16, place.y)).filter(|&cell| place.contains(cell))
    }
}
