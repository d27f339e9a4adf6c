//! Taking the terminal over, and giving it back on every way out.

use std::io;
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;

use super::events::Message;
use super::outbox::{Backlog, Outbox};

const PANIC_STATUS: i32 = 101;

/// Whether there is anything to give back. It is global because the panic hook must know.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal, for as long as it is ours.
pub struct Terminal {
    /// Never dropped: ratatui would then print an error if the terminal is gone, and printing would panic.
    inner: ManuallyDrop<ratatui::Terminal<CrosstermBackend<Outbox>>>,
    backlog: Arc<Backlog>,
    mouse: bool,
}

impl Terminal {
    pub fn take(mouse: bool, messages: Sender<Message>) -> io::Result<Terminal> {
        let report = std::panic::take_hook();
        // A panic on any thread ends the program, since the others could only wait for it in vain.
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
            std::process::exit(PANIC_STATUS);
        }));
        let outbox = Outbox::open(messages, || TAKEN.load(Ordering::SeqCst));
        let backlog = Arc::clone(&outbox.backlog);
        let inner = ratatui::Terminal::new(CrosstermBackend::new(outbox))?;
        let mut terminal = Terminal { inner: ManuallyDrop::new(inner), backlog, mouse };
        terminal.reset()?;
        Ok(terminal)
    }

    /// Sets the terminal up afresh, whatever another program or a suspension did to it.
    pub fn reset(&mut self) -> io::Result<()> {
        TAKEN.store(true, Ordering::SeqCst);
        enable_raw_mode()?;
        execute!(
            self.inner.backend_mut(),
            EnterAlternateScreen,
            EnableBracketedPaste,
            Clear(ClearType::All)
        )?;
        if self.mouse {
            execute!(self.inner.backend_mut(), EnableMouseCapture)?;
        }
        // With both buffers blank, the next frame is drawn whole.
        self.inner.swap_buffers();
        self.inner.swap_buffers();
        Ok(())
    }

    /// Whether all that was drawn has gone out. Until then further frames would only pile up.
    pub fn is_ready(&self) -> bool {
        self.backlog.is_empty()
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.inner.draw(draw).map(drop)
    }

    /// Asks the terminal to put text on the clipboard, which works over SSH (OSC 52).
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(self.inner.backend_mut(), CopyToClipboard::to_clipboard_from(text))
    }

    /// Stops the process as Ctrl-Z would, and returns when it is continued.
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            self.backlog.wait();
            give_back();
            stop_the_job()?;
        }
        self.reset()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.backlog.wait();
        give_back();
    }
}

/// A terminal stops its whole foreground job. In raw mode that is left to us, and the shell takes over only once a
/// script that started us has stopped too.
#[cfg(unix)]
fn stop_the_job() -> rustix::io::Result<()> {
    use rustix::process::{Signal, getpgrp, getpid, kill_current_process_group, kill_process};
    if rustix::termios::tcgetpgrp(io::stdout()) == Ok(getpgrp()) {
        // One signal for all: were we to stop after the rest, the shell could continue the job in between.
        kill_current_process_group(Signal::STOP)
    } else {
        kill_process(getpid(), Signal::STOP)
    }
}

/// Errors are ignored: the terminal may be gone, and each step should be tried regardless.
fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(
            io::stdout(),
            DisableMouseCapture,
            DisableBracketedPaste,
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    const CHILD: &str = "PLYSCOPE_TEST_CHILD";

    /// Runs itself again in a pseudo-terminal, where it takes the terminal and panics on another thread.
    #[test]
    fn a_panic_on_any_thread_gives_the_terminal_back() {
        if std::env::var_os(CHILD).is_some() {
            let terminal = Terminal::take(true, std::sync::mpsc::channel().0).unwrap();
            terminal.backlog.wait();
            let _ = std::thread::spawn(|| panic!("on purpose")).join();
            return;
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let cooked = pty.master.get_termios();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_on_any_thread", "--nocapture"]);
        command.env(CHILD, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        pty.master.try_clone_reader().unwrap().read_to_end(&mut output).unwrap();
        let mut parser = vt100::Parser::default();
        parser.process(&output);

        assert_eq!(child.wait().unwrap().exit_code(), PANIC_STATUS as u32);
        assert!(!parser.screen().alternate_screen() && parser.screen().contents().contains("on purpose"));
        assert_eq!(parser.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(pty.master.get_termios(), cooked);
    }
}
