//! Sharing work out among threads, while the caller's own takes in the results.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::LabError;
use crate::engine::Halt;
use crate::search::Table;
use crate::sync::lock;

/// How often the caller gets a turn when no result comes.
const TICK: Duration = Duration::from_millis(40);

pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

pub type Post<T> = Sender<Result<T, LabError>>;

/// Runs `work` on each of `threads` threads, and gives `collect` what they post, or nothing at each tick.
/// The first error raises the flag that `work` is given, and is returned once every thread has ended.
pub fn share_out<T: Send>(
    threads: usize,
    work: &(dyn Fn(&Post<T>, &AtomicBool) + Sync),
    collect: &mut dyn FnMut(Option<T>) -> Result<(), LabError>,
) -> Result<(), LabError> {
    let halt = &AtomicBool::new(false);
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

/// Works on each item, on several threads, and gives `collect` the results in the items' order, or nothing
/// at each tick. Once that breaks, the rest are dropped.
pub fn map_out<I: Sync, T: Send>(
    items: &[I],
    threads: usize,
    work: impl Fn(&I, &mut Table, &mut Halt) -> T + Sync,
    mut collect: impl FnMut(Option<T>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let (claimed, results) = (AtomicUsize::new(0), Vec::from_iter(items.iter().map(|_| Mutex::new(None))));
    let work_on = |post: &Post<()>, halt: &AtomicBool| {
        let mut table = Table::default();
        while !halt.load(Ordering::Relaxed)
            && let index = claimed.fetch_add(1, Ordering::Relaxed)
            && let Some(item) = items.get(index)
        {
            let result = work(item, &mut table, &mut Halt(halt));
            *lock(&results[index]) = Some(result);
            let _ = post.send(Ok(()));
        }
    };
    let (mut next, mut flow) = (0, ControlFlow::Continue(()));
    let _ = share_out(threads, &work_on, &mut |posted| {
        if posted.is_none() && flow.is_continue() {
            flow = collect(None);
        }
        while flow.is_continue()
            && let Some(result) = results.get(next).and_then(|result| lock(result).take())
        {
            (flow, next) = (collect(Some(result)), next + 1);
        }
        flow.continue_value().ok_or(LabError::Stopped)
    });
    flow
}
