//! Taking the terminal over, and giving it back on every way out.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;

/// Large enough that a frame goes out in one write.
const FRAME_BYTES: usize = 1 << 16;
const PANIC_STATUS: i32 = 101;

/// Whether there is anything to give back. It is global because the panic hook must know.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal, for as long as it is ours.
pub struct Terminal {
    /// Never dropped: ratatui would then print an error if the terminal is gone, and printing would panic.
    inner: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    mouse: bool,
}

impl Terminal {
    pub fn take(mouse: bool) -> io::Result<Terminal> {
        let report = std::panic::take_hook();
        // A panic on any thread ends the program, since the others could only wait for it in vain.
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
            std::process::exit(PANIC_STATUS);
        }));
        let inner = ratatui::Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(
            FRAME_BYTES,
            io::stdout(),
        )))?;
        let mut terminal = Terminal { inner: ManuallyDrop::new(inner), mouse };
        terminal.reset()?;
        Ok(terminal)
    }

    /// Sets the terminal up afresh, whatever another program or a suspension did to it.
    pub fn reset(&mut self) -> io::Result<()> {
        TAKEN.store(true, Ordering::SeqCst);
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableBracketedPaste, Clear(ClearType::All))?;
        if self.mouse {
            execute!(io::stdout(), EnableMouseCapture)?;
        }
        // With both buffers blank, the next frame is drawn whole.
        self.inner.swap_buffers();
        self.inner.swap_buffers();
        Ok(())
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.inner.draw(draw).map(drop)
    }

    /// Stops the process as Ctrl-Z would, and returns when it is continued.
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            give_back();
            signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
        }
        self.reset()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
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
