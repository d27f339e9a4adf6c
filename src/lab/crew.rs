//! Sharing work out among threads, while the caller's own takes in the results.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::LabError;

/// How often the caller gets a turn when no result comes.
const TICK: Duration = Duration::from_millis(40);

pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

pub type Post<T> = Sender<Result<T, LabError>>;

/// Runs `work` on each of `threads` threads, and gives `collect` what they post, or nothing at each tick.
/// The first error raises the flag that `work` is given, and is returned once every thread has ended.
pub fn share_out<T: Send>(
    threads: usize,
    work: impl Fn(&Post<T>, &AtomicBool) + Sync,
    mut collect: impl FnMut(Option<T>) -> Result<(), LabError>,
) -> Result<(), LabError> {
    let (halt, work) = (&AtomicBool::new(false), &work);
    let (post, results) = mpsc::channel();
    thread::scope(|scope| {
        for post in std::iter::repeat_n(post, threads) {
            scope.spawn(move || work(&post, halt));
        }
        let mut outcome = Ok(());
        loop {
            let step = match results.recv_timeout(TICK) {
                Ok(result) => result.and_then(|result| collect(Some(result))),
                Err(RecvTimeoutError::Timeout) => collect(None),
                Err(RecvTimeoutError::Disconnected) => return outcome,
            };
            outcome = outcome.and(step);
            halt.store(outcome.is_err(), Ordering::Relaxed);
        }
    })
}
