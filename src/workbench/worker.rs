//! The thread on which the engine runs, so that keys never wait for it.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::any::Position;
use crate::search::{Observer, Progress, Pulse, Table};

/// Tells the front end that there is news.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

type Job = Box<dyn FnOnce(&mut Table) + Send>;

/// Knows no type of news, so that it is compiled once and not for every worker.
fn start_thread() -> Sender<Job> {
    let (jobs, queue) = mpsc::channel::<Job>();
    std::thread::spawn(move || {
        let mut table = Table::default();
        queue.into_iter().for_each(|job| job(&mut table));
    });
    jobs
}

struct State<News> {
    /// The number of the one job that is still wanted.
    wanted: u64,
    paused: bool,
    /// Only the latest is kept, so a stalled screen costs no memory.
    news: Option<News>,
}

struct Shared<News> {
    state: Mutex<State<News>>,
    changed: Condvar,
    wake: Waker,
}

impl<News> Shared<News> {
    fn lock(&self) -> MutexGuard<'_, State<News>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut State<News>)) {
        change(&mut self.lock());
        self.changed.notify_all();
    }
}

/// Runs one job at a time, all in one transposition table. A new job cancels the one before.
pub struct Worker<News> {
    shared: Arc<Shared<News>>,
    jobs: Sender<Job>,
    interval: Duration,
}

/// A job's line to its owner.
pub struct Link<News> {
    shared: Arc<Shared<News>>,
    job: u64,
    interval: Duration,
    next_post: Instant,
}

impl<News: Send + 'static> Worker<News> {
    /// `interval` is the least time between two reports of progress.
    pub fn spawn(wake: Waker, interval: Duration) -> Self {
        let state = Mutex::new(State { wanted: 0, paused: false, news: None });
        let shared = Arc::new(Shared { state, changed: Condvar::new(), wake });
        Worker { shared, jobs: start_thread(), interval }
    }

    pub fn submit(&self, job: impl FnOnce(&mut Link<News>, &mut Table) + Send + 'static) {
        self.cancel();
        let (shared, number, interval) = (Arc::clone(&self.shared), self.shared.lock().wanted, self.interval);
        let run = move |table: &mut Table| {
            if shared.lock().wanted == number {
                // A quick first report fills the screen; the later ones keep to the interval.
                let next_post = Instant::now() + interval / 4;
                job(&mut Link { shared, job: number, interval, next_post }, table);
            }
        };
        // Sending fails only after the thread has panicked, which ends the program.
        let _ = self.jobs.send(Box::new(run));
    }
}

impl<News> Worker<News> {
    /// Stops the current job and drops its news, so that it never shows beside a new position.
    pub fn cancel(&self) {
        self.shared.change(|state| (state.wanted, state.news) = (state.wanted + 1, None));
    }

    pub fn set_paused(&self, paused: bool) {
        self.shared.change(|state| state.paused = paused);
    }

    /// Has a job that is parked look again at what it waits for.
    pub fn nudge(&self) {
        self.shared.change(|_| {});
    }

    pub fn is_paused(&self) -> bool {
        self.shared.lock().paused
    }

    pub fn take_news(&self) -> Option<News> {
        self.shared.lock().news.take()
    }
}

impl<News> Drop for Worker<News> {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl<News> Link<News> {
    pub fn is_wanted(&self) -> bool {
        self.shared.lock().wanted == self.job
    }

    /// Reports now.
    pub fn post(&mut self, news: News) {
        let mut state = self.shared.lock();
        if state.wanted == self.job && state.news.replace(news).is_none() {
            (self.shared.wake)();
        }
        self.next_post = Instant::now() + self.interval;
    }

    /// Reports, and sleeps while `holds` and the job is wanted.
    pub fn park(&mut self, news: News, holds: impl Fn() -> bool) {
        self.post(news);
        drop(self.shared.changed.wait_while(self.shared.lock(), |state| state.wanted == self.job && holds()));
    }

    /// Reports if that is due, sleeps through a pause, and says whether the job is still wanted.
    pub fn check_in(&mut self, news: impl FnOnce() -> News) -> Pulse {
        let began = Instant::now();
        let paused = self.shared.lock().paused;
        if paused || began >= self.next_post {
            self.post(news());
        }
        let must_wait = |state: &mut State<News>| paused && state.paused && state.wanted == self.job;
        let state = self
            .shared
            .changed
            .wait_while(self.shared.lock(), must_wait)
            .unwrap_or_else(PoisonError::into_inner);
        match (state.wanted == self.job, paused) {
            (false, _) => Pulse::Stop,
            (true, true) => Pulse::Rested(began.elapsed()),
            (true, false) => Pulse::Go,
        }
    }
}

/// For a search of which only the result is wanted.
impl<News> Observer<Position> for Link<News> {
    fn watches_nodes(&self) -> bool {
        false
    }

    fn pulse(&mut self, _: Progress) -> Pulse {
        if self.is_wanted() { Pulse::Go } else { Pulse::Stop }
    }
}
