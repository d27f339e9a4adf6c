//! The workbench on a terminal: keys become actions, and panels draw the result.

mod action;
mod answer;
mod app;
mod commands;
mod content;
mod cursor;
mod editing;
mod events;
mod export;
mod help;
mod input;
mod inspect;
mod keys;
mod lab;
mod layout;
mod outbox;
mod overlay;
mod panels;
mod picker;
mod playing;
mod prompt;
mod screen;
mod terminal;
#[cfg(test)]
#[path = "../../tests/workbench/mod.rs"]
mod tests;
mod viewing;

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

pub use export::{encoded, export, holds_position};
pub use keys::Keymap;

use crate::any::GameSettings;
use crate::board::theme::Theme;
use crate::settings::Fault;
use crate::workbench::{Waker, Workbench};
use app::{App, Flow};
use events::Message;
use terminal::Terminal;

/// The longest that waiting input may put off the next drawing.
const LONGEST_BURST: Duration = Duration::from_millis(25);

/// Checks the keys and colours in the settings, which cannot read them themselves.
pub fn check_settings(settings: &GameSettings) -> Result<(), Fault> {
    Keymap::new(settings).and(Theme::new(settings)).map(drop)
}

/// Runs the workbench that `open` makes, until the user or a signal ends it.
///
/// Returns the workbench, whose work has been handed in for saving whatever happened, and the exit status.
pub fn run(
    open: impl FnOnce(Waker) -> Workbench,
    theme: Theme,
    keymap: Keymap,
    mouse: bool,
) -> (Workbench, io::Result<u8>) {
    let (sender, messages) = mpsc::channel();
    let waker = sender.clone();
    let mut app = App::new(open(Arc::new(move || drop(waker.send(Message::Wake)))), theme, keymap);
    app.greet();
    let status = events::listen(&sender).and_then(|()| {
        let mut terminal = Terminal::take(mouse, sender)?;
        let status = serve(&mut app, &mut terminal, &messages);
        // Giving the terminal back can block for ever, so saving comes first.
        let _ = app.bench.keep_now();
        status
    });
    (app.bench, status)
}

/// Sleeps until there is a message, and draws only when something has changed.
fn serve(app: &mut App, terminal: &mut Terminal, messages: &Receiver<Message>) -> io::Result<u8> {
    let mut changed = true;
    loop {
        changed |= app.bench.poll() | app.bench.keep();
        if changed && terminal.is_ready() {
            terminal.draw(|frame| app.draw(frame))?;
            changed = false;
        }
        let first = match app.bench.deadline() {
            Some(deadline) => messages.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok(),
            None => messages.recv().ok(),
        };
        let began = Instant::now();
        // Keys that are already waiting share one drawing, so a held key never builds up a backlog.
        let waiting =
            std::iter::from_fn(|| (began.elapsed() < LONGEST_BURST).then(|| messages.try_recv().ok())?);
        for message in first.into_iter().chain(waiting) {
            let flow = match message {
                Message::Input(event) => app.handle(event),
                Message::Wake => Flow::Idle,
                Message::Suspend => Flow::Suspend,
                Message::Resumed => Flow::Redraw,
                Message::End(status) => return Ok(status),
            };
            match flow {
                Flow::Idle | Flow::Draw => {}
                Flow::Redraw => terminal.reset()?,
                Flow::Suspend => {
                    let _ = app.bench.keep_now();
                    terminal.suspend()?
                }
                Flow::Quit => return Ok(0),
            }
            if let Some(text) = app.clipboard.take() {
                terminal.copy(&text)?;
            }
            changed |= flow != Flow::Idle;
        }
    }
}
