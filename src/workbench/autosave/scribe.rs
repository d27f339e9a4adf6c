//! The thread that writes saved work, so that keys never wait for the disk.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::shelf::{Slot, Snapshot};
use crate::workbench::Waker;
use crate::workbench::files::FileProblem;

const RETRY_INTERVAL: Duration = Duration::from_secs(1);

enum Order {
    Write(Box<Snapshot>),
    /// Later snapshots go to this slot, or to a new one.
    Move(Option<Slot>),
    /// Asks for the folder in use, once all that came before is done.
    Report(Sender<Result<Option<PathBuf>, FileProblem>>),
}

pub struct Scribe {
    orders: Sender<Order>,
    news: Receiver<Result<(), FileProblem>>,
}

struct Desk {
    state_folder: PathBuf,
    slot: Option<Slot>,
    unwritten: Option<Box<Snapshot>>,
}

impl Desk {
    /// After a failure the snapshot stays, to be tried again.
    fn write(&mut self) -> Result<(), FileProblem> {
        let Some(snapshot) = &self.unwritten else { return Ok(()) };
        // Someone may have removed the folder meanwhile.
        let slot = self.slot.take().filter(|slot| slot.folder.is_dir());
        slot.map_or_else(|| Slot::create(&self.state_folder), Ok)
            .and_then(|slot| self.slot.insert(slot).write(snapshot))
            .map_err(|cause| FileProblem::Unwritable { path: self.state_folder.clone(), cause })?;
        self.unwritten = None;
        Ok(())
    }
}

impl Scribe {
    pub fn spawn(state_folder: PathBuf, wake: Waker) -> Scribe {
        let ((orders, queue), (tell, news)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            let (mut desk, mut is_failing) = (Desk { state_folder, slot: None, unwritten: None }, false);
            loop {
                let first = match queue.recv_timeout(if is_failing { RETRY_INTERVAL } else { Duration::MAX })
                {
                    Err(RecvTimeoutError::Disconnected) => return,
                    received => received.ok(),
                };
                // On a slow disk, only the last of the snapshots that have piled up is written.
                for order in first.into_iter().chain(queue.try_iter()) {
                    match order {
                        Order::Write(snapshot) => desk.unwritten = Some(snapshot),
                        Order::Move(slot) => (desk.slot, desk.unwritten) = (slot, None),
                        Order::Report(reply) => {
                            let written = desk.write();
                            let _ = reply
                                .send(written.map(|()| desk.slot.as_ref().map(|slot| slot.folder.clone())));
                        }
                    }
                }
                let written = desk.write();
                if std::mem::replace(&mut is_failing, written.is_err()) != is_failing {
                    let _ = tell.send(written);
                    wake();
                }
            }
        });
        Scribe { orders, news }
    }

    /// Sending fails only after the thread has panicked, which ends the program.
    fn order(&self, order: Order) {
        let _ = self.orders.send(order);
    }

    pub fn write(&self, snapshot: Snapshot) {
        self.order(Order::Write(Box::new(snapshot)));
    }

    pub fn move_to(&self, slot: Option<Slot>) {
        self.order(Order::Move(slot));
    }

    /// Waits until all has been written. Returns the folder, if there was anything to write.
    pub fn flush(&self) -> Result<Option<PathBuf>, FileProblem> {
        let (reply, report) = mpsc::channel();
        self.order(Order::Report(reply));
        report.recv().unwrap_or(Ok(None))
    }

    /// A failure after a success, or a success after a failure.
    pub fn news(&self) -> Option<Result<(), FileProblem>> {
        self.news.try_iter().last()
    }
}
