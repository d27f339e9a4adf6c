//! Output on its way to the terminal. A thread of its own does the writing, since that blocks on a slow or
//! dead link, and saving must not wait for it.

use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Condvar, Mutex};

use super::events::{HUNG_UP, Message};
use crate::sync::lock;

/// How many flushes have yet to be written.
#[derive(Default)]
pub struct Backlog {
    count: Mutex<usize>,
    changed: Condvar,
}

impl Backlog {
    pub fn is_empty(&self) -> bool {
        *lock(&self.count) == 0
    }

    pub fn wait(&self) {
        drop(self.changed.wait_while(lock(&self.count), |count| *count > 0));
    }
}

pub struct Outbox {
    pending: Vec<u8>,
    flushed: Sender<Vec<u8>>,
    pub backlog: Arc<Backlog>,
}

impl Outbox {
    /// `is_open` says whether the terminal is still ours. `messages` hears of each write that has ended.
    pub fn open(messages: Sender<Message>, is_open: fn() -> bool) -> Outbox {
        let ((flushed, queue), backlog) = (mpsc::channel::<Vec<u8>>(), Arc::<Backlog>::default());
        let shared = Arc::clone(&backlog);
        std::thread::spawn(move || {
            for bytes in queue {
                let mut out = io::stdout().lock();
                let written =
                    if is_open() { out.write_all(&bytes).and_then(|()| out.flush()) } else { Ok(()) };
                *lock(&shared.count) -= 1;
                shared.changed.notify_all();
                let _ = messages.send(written.map_or(Message::End(HUNG_UP), |()| Message::Wake));
            }
        });
        Outbox { pending: Vec::new(), flushed, backlog }
    }
}

impl Write for Outbox {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        *lock(&self.backlog.count) += 1;
        self.flushed.send(std::mem::take(&mut self.pending)).map_err(io::Error::other)
    }
}
