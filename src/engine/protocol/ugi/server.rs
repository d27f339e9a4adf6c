//! Being an engine over UCI or UGI. Commands are answered at once; searches queue up for a thread of their own.

use std::io::{self, BufRead, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::{
    CHESS960, CHESS960_OPTION, HASH_OPTION, LINES_OPTION, NO_MOVE, PERFT_TOTAL, THREADS_OPTION, Universal,
    Words, info,
};
use crate::any::{GameSettings, Move, Position, Rules};
use crate::dials::Parameter;
use crate::engine::protocol::move_past_the_end;
use crate::engine::{Clocks, Controls, Engine, Plan};
use crate::game::Game;
use crate::game::{EndReason, History, Outcome, Side};
use crate::search::{Event, Line, MAX_DEPTH, Observer, Progress, Pulse, Switch, Table};
use crate::settings::{MOST_HASH_MIB, MOST_LINES, MOST_MILLISECONDS, MOST_THREADS};
use crate::text::{Incoming, LONGEST_LINE_KIB, lines_of, quoted, unknown};

const COMMANDS: [&str; 7] = ["isready", "setoption", "position", "go", "stop", "query", "quit"];
/// How often an endless search that has run out of work looks for `stop`.
const IDLE_POLL: Duration = Duration::from_millis(2);

/// What the two threads share.
struct Shared<W> {
    output: Mutex<W>,
    /// The searches up to this number are to stop.
    stopped: AtomicU64,
    /// Whether the input has ended, so that no `stop` can come.
    closed: AtomicBool,
}

impl<W: Write> Shared<W> {
    fn say(&self, line: &str) {
        let mut output = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        if writeln!(output, "{line}").and_then(|()| output.flush()).is_err() {
            self.stopped.store(u64::MAX, Ordering::Relaxed);
        }
    }
}

/// What the searching thread is given to do.
enum Task {
    NewGame(Box<Engine>, Position),
    Search(Box<Job>),
}

struct Job {
    number: u64,
    endless: bool,
    engine: Engine,
    history: History<Position>,
    plan: Plan,
}

struct Server<'a, W> {
    protocol: Universal,
    rules: Rules,
    shared: &'a Shared<W>,
    settings: &'a GameSettings,
    engine: Engine,
    lines: usize,
    /// None after a bad `position`, so that no move is made in the wrong one.
    history: Option<History<Position>>,
    jobs: Sender<Task>,
    searches: u64,
}

pub fn serve(
    protocol: Universal,
    engine: Engine,
    settings: &GameSettings,
    input: impl BufRead,
    output: impl Write + Send,
) -> io::Result<()> {
    let shared =
        &Shared { output: Mutex::new(output), stopped: AtomicU64::new(0), closed: AtomicBool::new(false) };
    let (jobs, queue) = mpsc::channel::<Task>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let mut table = Table::default();
            for task in queue {
                match task {
                    Task::NewGame(engine, start) => engine.get_ready(&mut table, &start),
                    Task::Search(job) => job.run(shared, &mut table),
                }
            }
        });
        let rules = settings.rules().clone();
        let mut server =
            Server { protocol, rules, shared, settings, engine, lines: 1, history: None, jobs, searches: 0 };
        let _ = server.new_game();
        for incoming in lines_of(input) {
            let done = match &incoming {
                Incoming::Line(line) if line.trim() == "quit" => {
                    server.stop();
                    break;
                }
                Incoming::Line(line) => server.obey(&Words::of(line)),
                Incoming::TooLong => {
                    server.history = None;
                    Err(format!("a line may have at most {LONGEST_LINE_KIB} KiB"))
                }
            };
            done.unwrap_or_else(|cause| shared.say(&format!("info string error: {cause}")));
        }
        shared.closed.store(true, Ordering::Relaxed);
    });
    Ok(())
}

impl<W: Write> Server<'_, W> {
    fn start(&self) -> History<Position> {
        History::new(self.rules.start(Side::First))
    }

    fn stop(&self) {
        self.shared.stopped.fetch_max(self.searches, Ordering::Relaxed);
    }

    fn history(&self) -> Result<&History<Position>, String> {
        self.history.as_ref().ok_or_else(|| "there is no position, since the last one was refused".to_owned())
    }

    fn obey(&mut self, words: &Words) -> Result<(), String> {
        match words.first() {
            "" | "debug" | "register" => {}
            name if name == self.protocol.name => self.introduce(),
            "isready" => {
                self.engine.evaluator().prepare(self.start().start());
                self.shared.say("readyok");
            }
            name if name == self.protocol.new_game => self.new_game()?,
            "setoption" => {
                self.set_option(&words.between("name", "value"), &words.after("value").join(" "))?
            }
            "position" => {
                self.history = None;
                self.history = Some(self.read_position(words)?);
            }
            "go" if words.has("perft") => self.perft(words)?,
            "go" => self.go(words).inspect_err(|_| self.shared.say(&format!("bestmove {NO_MOVE}")))?,
            "stop" => self.stop(),
            "query" => {
                let answer = self.query(&words.after("query").join(" "));
                self.shared.say(&format!("response {}", answer.as_deref().unwrap_or("none")));
                answer?;
            }
            other => {
                return Err(unknown(
                    "command",
                    other,
                    &[&[self.protocol.name, self.protocol.new_game], &COMMANDS[..]].concat(),
                ));
            }
        }
        Ok(())
    }

    fn new_game(&mut self) -> Result<(), String> {
        let start = self.history.insert(self.start()).start().clone();
        self.jobs.send(Task::NewGame(Box::new(self.engine.clone()), start)).map_err(|cause| cause.to_string())
    }

    fn introduce(&self) {
        let (options, say) = (self.engine.options(), |line: String| self.shared.say(&line));
        say(format!("id name plyscope {}", env!("CARGO_PKG_VERSION")));
        say("id author the plyscope project".to_owned());
        say(format!(
            "option name {HASH_OPTION} type spin default {} min 1 max {MOST_HASH_MIB}",
            options.hash_mib
        ));
        say(format!("option name {LINES_OPTION} type spin default 1 min 1 max {MOST_LINES}"));
        say(format!(
            "option name {THREADS_OPTION} type spin default {} min 1 max {MOST_THREADS}",
            options.threads
        ));
        if self.settings.game.speaks_uci {
            say(format!("option name {CHESS960_OPTION} type check default false"));
        }
        for &switch in Switch::ALL {
            say(format!("option name {} type check default {}", switch.name(), options.has(switch)));
        }
        for Parameter { name, value, min, max, is_whole, .. } in self.engine.parameters() {
            say(match is_whole {
                true => format!("option name {name} type spin default {value} min {min} max {max}"),
                false => format!("option name {name} type string default {value}"),
            });
        }
        say(self.protocol.greeted.to_owned());
    }

    /// Any key of an engine spec is an option.
    fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        if name.eq_ignore_ascii_case(LINES_OPTION) {
            let lines = value.parse().ok().filter(|lines| (1..=MOST_LINES as usize).contains(lines));
            self.lines = lines.ok_or_else(|| format!("{LINES_OPTION} must be from 1 to {MOST_LINES}"))?;
            return Ok(());
        } else if name.eq_ignore_ascii_case(CHESS960_OPTION) && self.settings.game.speaks_uci {
            let is_on: bool =
                value.parse().map_err(|_| format!("{CHESS960_OPTION} must be true or false"))?;
            let (rules, (tag, variant)) = (self.settings.rules(), CHESS960);
            self.rules = if is_on {
                rules.with_tag(tag, variant).map_err(|cause| cause.to_string())?
            } else {
                rules.clone()
            };
            return Ok(());
        }
        let value = [("true", "on"), ("false", "off")]
            .iter()
            .find(|(word, _)| *word == value)
            .map_or(value, |pair| pair.1);
        let spec = self
            .engine
            .spec()
            .clone()
            .with_keys(&format!("{name}={value}"))
            .map_err(|cause| cause.to_string())?;
        self.engine = Engine::new(spec, self.settings).map_err(|cause| cause.to_string())?;
        Ok(())
    }

    fn read_position(&self, words: &Words) -> Result<History<Position>, String> {
        let mut history = match (words.after("position").first().copied(), words.between("fen", "moves")) {
            (Some("startpos"), _) => self.start(),
            (Some("fen"), text) if text == "startpos" => self.start(),
            (Some("fen"), text) => {
                let position = self.rules.parse_position(&text);
                History::new(position.map_err(|cause| format!("bad position: {cause}"))?)
            }
            _ => return Err("position needs startpos or fen".to_owned()),
        };
        for (number, word) in (1..).zip(words.after("moves")) {
            let mv = history.position().parse_move(word);
            history
                .play(mv.map_err(|cause| format!("move {number}, {}, is illegal: {cause}", quoted(word)))?);
        }
        Ok(history)
    }

    fn query(&self, question: &str) -> Result<String, String> {
        let history = self.history()?;
        let outcome = history.ending().map(|ending| ending.outcome);
        Ok(match (question, outcome) {
            ("p1turn", _) => (history.position().side_to_move() == Side::First).to_string(),
            ("gameover", _) => outcome.is_some().to_string(),
            ("result", Some(Outcome::Win(side))) => format!("p{}win", side.index() + 1),
            ("result", Some(Outcome::Draw)) => "draw".to_owned(),
            ("result", None) => "none".to_owned(),
            _ => return Err(unknown("query", question, &["p1turn", "gameover", "result"])),
        })
    }

    fn perft(&self, words: &Words) -> Result<(), String> {
        let depth = words.number("perft").filter(|depth| (1..=MAX_DEPTH.into()).contains(depth));
        let depth = depth.ok_or_else(|| format!("perft takes a depth from 1 to {MAX_DEPTH}"))? as u32;
        let (position, mut total) = (self.history()?.position(), 0);
        for mv in position.legal_moves() {
            let count = position.play(mv).perft(depth - 1);
            self.shared.say(&format!("{}: {count}", position.engine_text(mv)));
            total += count;
        }
        self.shared.say(&format!("\n{PERFT_TOTAL}: {total}"));
        Ok(())
    }

    fn go(&mut self, words: &Words) -> Result<(), String> {
        let mut history = self.history()?.clone();
        // A referee may play on where a draw could have been claimed.
        if history.ending().is_some_and(|ending| matches!(ending.reason, EndReason::Repetition(_))) {
            history = History::new(history.position().clone());
        }
        let position = history.position();
        let number = |keyword: &str, most: u64| match words.number(keyword) {
            None if words.has(keyword) => Err(format!("{keyword} needs a whole number")),
            number => Ok(number.map(|number| (number.max(0) as u64).min(most))),
        };
        let time = |keyword: &str| {
            number(keyword, MOST_MILLISECONDS.into()).map(|time| time.map(Duration::from_millis))
        };
        let Universal { times, increments, .. } = self.protocol;
        let left = [time(times[0])?, time(times[1])?];
        let increment = [time(increments[0])?, time(increments[1])?].map(Option::unwrap_or_default);
        let mut params = self.engine.options().params;
        if let Some(moves) = number("movestogo", params.pacing_moves as u64)?.filter(|&moves| moves > 0) {
            params.pacing_moves = moves as i32;
        }
        let mate = number("mate", (MAX_DEPTH / 2).into())?.map(|moves| 2 * moves);
        let side = position.side_to_move();
        let clocks =
            left[side.index()].map(|_| Clocks { left: left.map(Option::unwrap_or_default), increment });
        let controls = Controls {
            depth: number("depth", MAX_DEPTH.into())?.or(mate).map(|depth| depth.max(1) as u32),
            nodes: number("nodes", u64::MAX)?.map(|nodes| nodes.max(1)),
            time: time("movetime")?,
            share: clocks.map(|clocks| clocks.share(side, &params)),
        };
        let only: Vec<_> =
            words.after("searchmoves").iter().map_while(|word| position.parse_move(word).ok()).collect();
        if words.has("searchmoves") && only.is_empty() {
            return Err("searchmoves needs a legal move".to_owned());
        }
        let (engine, endless) = (self.engine.under(controls, self.settings), words.has("infinite"));
        let plan = match endless {
            true => engine.plan_to_play(&history, self.lines, &only).unlimited().in_game(),
            false => engine.plan_in_game(&history, self.lines, &only),
        };
        self.searches += 1;
        self.jobs
            .send(Task::Search(Box::new(Job { number: self.searches, endless, engine, history, plan })))
            .map_err(|cause| cause.to_string())
    }
}

/// Reports each iteration of a search, and stops it when told to.
struct Announcer<'a, W> {
    job: &'a Job,
    shared: &'a Shared<W>,
    lines: Vec<Line<Move>>,
}

impl<W: Write> Announcer<'_, W> {
    fn announce(&self, progress: Progress) {
        // A probing search is part of what the move cost.
        let progress = Progress { nodes: progress.nodes + self.job.plan.decision.probe_cost(), ..progress };
        for (index, line) in self.lines.iter().take(self.job.plan.options.lines).enumerate() {
            self.shared.say(&info::write(self.job.history.position(), line, index, progress));
        }
    }

    fn is_stopped(&self) -> bool {
        self.shared.stopped.load(Ordering::Relaxed) >= self.job.number
            || self.job.endless && self.shared.closed.load(Ordering::Relaxed)
    }
}

impl<W: Write> Observer<Position> for Announcer<'_, W> {
    fn watches_nodes(&self) -> bool {
        false
    }

    fn observe(&mut self, _: &Position, _: usize, event: Event<'_, Move>) {
        match event {
            Event::Lines { lines } => self.lines = lines.to_vec(),
            Event::IterationEnded { complete: true, progress } => self.announce(progress),
            _ => {}
        }
    }

    fn pulse(&mut self, _: Progress) -> Pulse {
        if self.is_stopped() { Pulse::Stop } else { Pulse::Go }
    }
}

impl Job {
    fn run(&self, shared: &Shared<impl Write>, table: &mut Table) {
        let (began, mut announcer) = (Instant::now(), Announcer { job: self, shared, lines: Vec::new() });
        let report = self.engine.run(table, &self.history, &self.plan, &mut announcer);
        let mv = report.best_move().or_else(|| move_past_the_end(&self.engine, &self.history));
        if !report.stop.is_whole() {
            announcer.lines = report.lines;
            announcer.announce(Progress { nodes: report.nodes, elapsed: began.elapsed(), table_fill: 0.0 });
        }
        while self.endless && !announcer.is_stopped() {
            thread::sleep(IDLE_POLL);
        }
        shared.say(&format!(
            "bestmove {}",
            mv.map_or(NO_MOVE.to_owned(), |mv| self.history.position().engine_text(mv))
        ));
    }
}
