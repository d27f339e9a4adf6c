//! A child process that is spoken to in lines. It cannot block us, fill our memory or outlive us.

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::last_words::LastWords;
use super::{Direction, Fault, Traffic};
use crate::text::{Incoming, LONGEST_LINE_KIB, lines_of};

/// More output than this, since the last line that we sent, is a flood.
const MOST_LINES: usize = 100_000;
const MOST_MIB: usize = 16;
/// Only so much of the output since then is logged.
const LOGGED_BYTES: usize = 128 << 10;
const QUEUED_LINES: usize = 256;
/// How long a program gets to end by itself.
const FAREWELL: Duration = Duration::from_millis(200);
/// How long the output of one that has ended may take to reach us.
const LAST_OUTPUT: Duration = Duration::from_millis(100);
const FAREWELL_POLL: Duration = Duration::from_millis(1);

/// A line from one of the two outputs; none when that output closes.
type Heard = (Direction, Option<Incoming>);

pub struct Process {
    child: Child,
    reaper: Option<Child>,
    input: Sender<String>,
    output: Receiver<Heard>,
    pub traffic: Traffic,
    lines_heard: usize,
    bytes_heard: usize,
    last_words: LastWords,
    /// When it was found to have ended.
    ended: Option<Instant>,
}

/// Puts `command` in a process group whose leader kills the group once our end of its pipe closes.
///
/// That takes the program's own children too, and happens even if we die of `kill -9`. The leader is told
/// the program's id, since some, like `timeout`, leave for a group of their own.
#[cfg(unix)]
fn start_reaper(command: &mut Command) -> io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;
    let reaper = Command::new("/bin/sh")
        .args(["-c", "trap '' HUP INT TERM; read id && { read end; kill -s KILL -- -$id; }; kill -s KILL 0"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(0)
        .spawn()?;
    command.process_group(reaper.id() as i32);
    Ok(Some(reaper))
}

#[cfg(not(unix))]
fn start_reaper(_: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}

fn relay(stream: impl Read + Send + 'static, direction: Direction, sender: SyncSender<Heard>) {
    thread::spawn(move || {
        lines_of(BufReader::new(stream))
            .map(Some)
            .chain([None])
            .try_for_each(|line| sender.send((direction, line)))
    });
}

impl Process {
    pub fn start(program: &str, arguments: &[String], traffic: Traffic) -> Result<Process, Fault> {
        let refused = |cause: io::Error| {
            // The file itself was found a moment ago.
            let hint = if cause.kind() == io::ErrorKind::NotFound {
                "; if it is a script, check its #! line and its line ends"
            } else {
                ""
            };
            Fault::CannotStart { program: program.to_owned(), cause: format!("{cause}{hint}") }
        };
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut reaper = start_reaper(&mut command).map_err(refused)?;
        let mut child = command.spawn().map_err(refused).inspect_err(|_| reap(&mut reaper))?;

        if let Some(pipe) = reaper.as_mut().and_then(|reaper| reaper.stdin.as_mut()) {
            let _ = writeln!(pipe, "{}", child.id());
        }

        let (input, queue) = mpsc::channel::<String>();
        let (sender, output) = mpsc::sync_channel(QUEUED_LINES);
        if let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        {
            thread::spawn(move || queue.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
            relay(stdout, Direction::Received, sender.clone());
            relay(stderr, Direction::Complained, sender);
        }
        Ok(Process {
            child,
            reaper,
            input,
            output,
            traffic,
            lines_heard: 0,
            bytes_heard: 0,
            last_words: LastWords::default(),
            ended: None,
        })
    }

    /// A program that has ended is found out by the next [`Process::receive`].
    pub fn send(&mut self, line: &str) {
        (self.lines_heard, self.bytes_heard) = (0, 0);
        self.last_words.forgive();
        self.traffic.record(Direction::Sent, line);
        let _ = self.input.send(format!("{line}\n"));
    }

    /// The next line of standard output, if one comes soon enough.
    pub fn receive(&mut self, wait: Duration) -> Result<Option<String>, Fault> {
        // A child of the program may keep the pipes open, so their closing cannot be waited for.
        self.ended = self.ended.or_else(|| self.child.try_wait().ok().flatten().map(|_| Instant::now()));
        let is_over = self.ended.is_some_and(|ended| ended.elapsed() > LAST_OUTPUT);
        match self.output.recv_timeout(wait) {
            Err(RecvTimeoutError::Timeout) if is_over => Err(self.crash()),
            Ok((direction, Some(line))) => self.hear(direction, line),
            Ok((Direction::Received, None)) | Err(RecvTimeoutError::Disconnected) => Err(self.crash()),
            Ok((_, None)) | Err(RecvTimeoutError::Timeout) => Ok(None),
        }
    }

    fn hear(&mut self, direction: Direction, line: Incoming) -> Result<Option<String>, Fault> {
        let Incoming::Line(line) = line else {
            return Err(Fault::Flooded(format!("a line of over {LONGEST_LINE_KIB} KiB")));
        };
        let was_logged = self.bytes_heard <= LOGGED_BYTES;
        (self.lines_heard, self.bytes_heard) = (self.lines_heard + 1, self.bytes_heard + line.len() + 1);
        if self.bytes_heard <= LOGGED_BYTES {
            self.traffic.record(direction, &line);
        } else if was_logged {
            self.traffic.record(Direction::Noted, "the rest of this answer is too long to log");
        }
        if self.lines_heard > MOST_LINES || self.bytes_heard > MOST_MIB << 20 {
            return Err(Fault::Flooded(format!("over {MOST_LINES} lines or {MOST_MIB} MiB in one answer")));
        }
        if direction == Direction::Received {
            return Ok(Some(line));
        }
        self.last_words.hear(&line);
        Ok(None)
    }

    fn crash(&mut self) -> Fault {
        // What it wrote to standard error as it died may still be on its way.
        let until = self.ended.unwrap_or_else(Instant::now) + FAREWELL;
        while let Some(wait) = until.checked_duration_since(Instant::now())
            && let Ok((direction, line)) = self.output.recv_timeout(wait)
        {
            line.into_iter().for_each(|line| drop(self.hear(direction, line)));
        }
        let status = self.await_exit().unwrap_or_else(|| "closed its output".to_owned());
        Fault::Crashed { status, last_words: self.last_words.quoted() }
    }

    /// Gives the program a moment to end, and says how it did.
    pub fn await_exit(&mut self) -> Option<String> {
        let until = Instant::now() + FAREWELL;
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < until => thread::sleep(FAREWELL_POLL),
                status => return status.ok().flatten().map(|status| status.to_string()),
            }
        }
    }
}

/// Waiting closes the reaper's input, which sets it off.
fn reap(reaper: &mut Option<Child>) {
    reaper.iter_mut().for_each(|reaper| drop(reaper.wait()));
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        reap(&mut self.reaper);
        let _ = self.child.wait();
    }
}
