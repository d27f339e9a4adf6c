//! The real program in a pseudo-terminal.

mod modes;
mod recovery;
mod study;

use std::fs;
use std::io::{Read, Write};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;
use vt100::MouseProtocolMode;

/// Far longer than anything takes: it only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(20);
const RIGHT: &str = "\x1b[C";

struct Session {
    home: Rc<TempDir>,
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    screen: vt100::Parser,
    /// The terminal's modes before the program ran.
    cooked: String,
}

fn command(home: &TempDir, arguments: &[&str]) -> CommandBuilder {
    fs::write(home.path().join("game.pgn"), "1. b2-b3 e5-e4 2. c2-c3 d5-d4 *").unwrap();
    fs::write(home.path().join("settings.toml"), "review.engine = 'full,nodes=5000,hash=1'").unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_plyscope"));
    command.env_clear();
    command.env("HOME", home.path());
    command.cwd(home.path());
    command.args(arguments);
    command
}

fn exit_status(child: &mut dyn Child) -> u32 {
    let began = Instant::now();
    loop {
        match child.try_wait().unwrap() {
            Some(status) => return status.exit_code(),
            None if began.elapsed() > PATIENCE => panic!("it is still running; killed: {:?}", child.kill()),
            None => std::thread::sleep(Duration::from_millis(10)),
        }
    }
}

impl Session {
    fn start(arguments: &[&str]) -> Session {
        Session::start_in(Rc::new(tempfile::tempdir().unwrap()), arguments)
    }

    fn start_in(home: Rc<TempDir>, arguments: &[&str]) -> Session {
        Session::of(command(&home, arguments), home)
    }

    fn of(command: CommandBuilder, home: Rc<TempDir>) -> Session {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let cooked = format!("{:?}", pty.master.get_termios().unwrap());
        let child = pty.slave.spawn_command(command).unwrap();
        // The reader waits for the test, so a session that is left alone is like a link that has gone dead.
        let (mut reader, (sender, output)) = (pty.master.try_clone_reader().unwrap(), mpsc::sync_channel(0));
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let keyboard = pty.master.take_writer().unwrap();
        let mut session = Session {
            home,
            child,
            master: pty.master,
            keyboard,
            output,
            screen: vt100::Parser::default(),
            cooked,
        };
        session.expect("help");
        session
    }

    fn wait_until(&mut self, what: &str, holds: impl Fn(&vt100::Screen) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self.screen.screen()) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.screen.process(&bytes),
                Err(_) => panic!("never saw {what}:\n{}", self.screen.screen().contents()),
            }
        }
    }

    fn expect(&mut self, text: &str) {
        self.wait_until(text, |screen| screen.contents().contains(text));
    }

    fn send(&mut self, keys: &str, then: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.expect(then);
    }

    /// Waits until some saved work holds a text.
    fn expect_kept(&self, text: &str) {
        let shelf = self.home.path().join(".local/state/plyscope/work");
        let holds = |folder: fs::DirEntry| {
            fs::read_to_string(folder.path().join("work.jsonl")).is_ok_and(|work| work.contains(text))
        };
        crate::support::wait_until(text, || fs::read_dir(&shelf).into_iter().flatten().flatten().any(holds));
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap(), signal).unwrap();
    }

    fn expect_restored(&mut self) {
        self.wait_until("the terminal restored", |screen| {
            let mouse_is_off = screen.mouse_protocol_mode() == MouseProtocolMode::None;
            mouse_is_off && !screen.alternate_screen() && !screen.bracketed_paste() && !screen.hide_cursor()
        });
        let deadline = Instant::now() + PATIENCE;
        while format!("{:?}", self.master.get_termios().unwrap()) != self.cooked {
            assert!(Instant::now() < deadline, "the terminal is still raw");
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.signal(Signal::KILL);
        }
    }
}
