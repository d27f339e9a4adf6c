//! The threads that wait, so that the main one sleeps until something happens.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;

use crossterm::event::Event;

pub enum Message {
    Input(Event),
    /// An engine has news, or the terminal can take another frame.
    Wake,
    Suspend,
    /// The process has been continued after a stop.
    Resumed,
    /// The process is asked to end, or its terminal is gone. The number is the exit status.
    End(u8),
}

/// A shell reports a process ended by a signal as this plus the signal's number.
const SIGNALLED: u8 = 128;
pub const HUNG_UP: u8 = SIGNALLED + 1;

pub fn listen(messages: &Sender<Message>) -> io::Result<()> {
    #[cfg(unix)]
    unix::listen(messages)?;
    let messages = messages.clone();
    thread::spawn(move || {
        while let Ok(event) = crossterm::event::read() {
            let _ = messages.send(Message::Input(event));
        }
        let _ = messages.send(Message::End(HUNG_UP));
    });
    Ok(())
}

#[cfg(unix)]
mod unix {
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::iterator::Signals;

    use super::*;

    /// How long the main thread gets to end by itself. It may be stuck writing to a dead link.
    const GRACE: Duration = Duration::from_secs(3);

    fn end(messages: &Sender<Message>, status: u8) {
        let _ = messages.send(Message::End(status));
        thread::sleep(GRACE);
        let _ = crossterm::terminal::disable_raw_mode();
        signal_hook::low_level::exit(status.into());
    }

    pub fn listen(messages: &Sender<Message>) -> io::Result<()> {
        let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
        let (on_signal, on_hang_up) = (messages.clone(), messages.clone());
        thread::spawn(move || {
            for signal in &mut signals {
                match signal {
                    SIGTSTP => drop(on_signal.send(Message::Suspend)),
                    SIGCONT => drop(on_signal.send(Message::Resumed)),
                    _ => end(&on_signal, SIGNALLED + signal as u8),
                }
            }
        });
        // A terminal can go without a SIGHUP, and crossterm then spins instead of failing (its issue 793).
        thread::spawn(move || {
            let out = io::stdout();
            let mut watched = [PollFd::new(&out, PollFlags::HUP)];
            while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
            if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
                end(&on_hang_up, HUNG_UP);
            }
        });
        Ok(())
    }
}
