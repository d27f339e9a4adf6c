//! Showing how far long work has come, and letting Ctrl-C end it in good order.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::output::notice;
use crate::lab::{Moment, Sight};
use crate::text::counted;
use crate::text::plot::Curve;

const TEMPLATE: &str = "{bar:20} {pos}/{len} {eta:>3} left  {wide_msg}";
/// Where there is no terminal to draw a bar on, a line is printed this often.
const LINE_INTERVAL: Duration = Duration::from_secs(30);

pub struct Progress {
    /// What is counted.
    pub unit: &'static str,
    bar: ProgressBar,
    next_line: Instant,
    interrupted: Arc<AtomicBool>,
    /// The folder of the match on show.
    folder: Option<std::path::PathBuf>,
}

impl Progress {
    pub fn start() -> io::Result<Progress> {
        let interrupted = Arc::new(AtomicBool::new(false));
        #[cfg(unix)]
        for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
            // A second signal does not wait.
            signal_hook::flag::register_conditional_default(signal, Arc::clone(&interrupted))?;
            signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
        }
        let bar =
            ProgressBar::new(0).with_style(ProgressStyle::with_template(TEMPLATE).map_err(io::Error::other)?);
        Ok(Progress {
            unit: "games",
            bar,
            next_line: Instant::now() + LINE_INTERVAL,
            interrupted,
            folder: None,
        })
    }

    /// Shows how much is done, and says whether to go on.
    pub fn show(&mut self, done: usize, total: usize, remark: String) -> ControlFlow<()> {
        if !io::stderr().is_terminal() && Instant::now() >= self.next_line {
            self.next_line = Instant::now() + LINE_INTERVAL;
            notice(format!("{done} of {total} {}  {remark}", self.unit).trim_end());
        }
        let is_new = self.bar.length() != Some(total as u64) || (done as u64) < self.bar.position();
        self.bar.set_length(total as u64);
        self.bar.set_position(done as u64);
        self.bar.set_message(remark);
        if is_new {
            self.bar.reset_eta();
        }
        if self.interrupted.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// From here on Ctrl-C ends the program at once, since nothing will look for it.
    pub fn finish(self) {
        self.interrupted.store(true, Ordering::Relaxed);
    }

    pub fn follow(&mut self, moment: Moment) -> ControlFlow<()> {
        match moment {
            Moment::Match(title, sight) => self.watch(title, sight),
            Moment::Counted { done, total, unit } => {
                self.unit = unit;
                self.show(done, total, self.bar.message())
            }
            Moment::Interim(findings) => {
                let latest = |curve: &Curve| Some(format!("{} {:.1}", curve.name, curve.points.last()?.1));
                self.bar.set_message(
                    findings.chart.curves.iter().filter_map(latest).collect::<Vec<_>>().join(", "),
                );
                ControlFlow::Continue(())
            }
        }
    }

    pub fn watch(&mut self, title: &str, sight: Sight) -> ControlFlow<()> {
        let (standing, done) = (&sight.results.standing, sight.results.games.len());
        if self.folder.replace(sight.folder.to_owned()).as_deref() != Some(sight.folder) && done > 0 {
            self.bar.suspend(|| {
                notice(&format!("{} already has {}", sight.folder.display(), counted(done, "game")))
            });
        }
        if let Some(game) = sight.ended.filter(|game| game.fault) {
            let loser = game.winner.map_or("", |winner| ["B", "A"][winner.index()]);
            self.bar.suspend(|| notice(&format!("game {}: engine {loser} as {}", game.number, game.ending)));
        }
        let test = standing
            .test
            .as_ref()
            .map_or(String::new(), |test| format!("  LLR {:.2}", test.sprt.llr(test.taken)));
        let remark = format!("{}  Elo {}{test}  {title}", standing.record_text(), standing.elo_text());
        self.show(done, sight.results.planned(), remark)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
