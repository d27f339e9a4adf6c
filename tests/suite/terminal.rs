//! The real program in a pseudo-terminal.

use std::fs;
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;
use vt100::MouseProtocolMode;

use crate::support::assert_has;

/// Far longer than anything takes: it only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(20);
const RIGHT: &str = "\x1b[C";

struct Session {
    home: TempDir,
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
        let (home, pty) =
            (tempfile::tempdir().unwrap(), native_pty_system().openpty(PtySize::default()).unwrap());
        let cooked = format!("{:?}", pty.master.get_termios().unwrap());
        let child = pty.slave.spawn_command(command(&home, arguments)).unwrap();
        let (mut reader, (sender, output)) = (pty.master.try_clone_reader().unwrap(), mpsc::channel());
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
        session.expect("q quit");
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

#[test]
fn open_a_game_step_switch_policy_and_quit() {
    let mut session = Session::start(&["game.pgn"]);
    session.expect("◆ best");
    let screen = session.screen.screen();
    assert!(
        screen.alternate_screen()
            && screen.bracketed_paste()
            && screen.mouse_protocol_mode() != MouseProtocolMode::None
    );
    assert_has(&screen.contents(), "[fuzzy]");
    session.send(RIGHT, "last b2-b3");
    session.send("p", "[fixed]");
    session.send("p", "[linear]");
    session.send("q", "");
    session.expect_restored();
    assert_eq!(exit_status(&mut *session.child), 0);
}

#[test]
fn sigterm_restores_the_terminal_and_keeps_unsaved_moves() {
    let mut session = Session::start(&["--no-mouse"]);
    assert_eq!(session.screen.screen().mouse_protocol_mode(), MouseProtocolMode::None);
    session.send("c2d3\r", "last c2-d3");
    session.signal(Signal::TERM);
    session.expect_restored();
    assert_eq!(exit_status(&mut *session.child), 143);
    let rescued = fs::read_dir(session.home.path().join(".local/state/plyscope/unsaved"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    assert_has(&fs::read_to_string(rescued.path()).unwrap(), "1. c2-d3");
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_continued() {
    let mut session = Session::start(&["game.pgn"]);
    session.send("\x1a", "");
    session.expect_restored();
    // A SIGCONT that came before the stop would be lost, so it is repeated.
    while !session.screen.screen().alternate_screen() {
        session.signal(Signal::CONT);
        session.screen.process(&session.output.recv_timeout(Duration::from_millis(100)).unwrap_or_default());
        assert!(session.child.try_wait().unwrap().is_none());
    }
    session.send(RIGHT, "last b2-b3");
}

#[test]
fn a_paused_workbench_sends_nothing() {
    let mut session = Session::start(&[]);
    session.send("u", "unlimited");
    session.send(" ", "paused");
    let is_quiet = || session.output.recv_timeout(Duration::from_secs(1)).is_err();
    assert!((0..5).any(|_| is_quiet()), "it never fell silent");
    session.send(" ", "searching");
}

#[test]
fn the_process_ends_when_its_terminal_goes_away() {
    // Without a controlling terminal there is no SIGHUP to tell it so.
    for controlling in [true, false] {
        let (home, pty) =
            (tempfile::tempdir().unwrap(), native_pty_system().openpty(PtySize::default()).unwrap());
        let mut command = command(&home, &["--engine", "full,depth=1"]);
        command.set_controlling_tty(controlling);
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let (mut reader, mut screen) = (pty.master.try_clone_reader().unwrap(), vt100::Parser::default());
        while !screen.screen().contents().contains("reached") {
            let mut bytes = [0; 4096];
            let count = reader.read(&mut bytes).unwrap();
            assert!(count > 0, "it ended early:\n{}", screen.screen().contents());
            screen.process(&bytes[..count]);
        }
        drop((reader, pty.master));
        assert_ne!(exit_status(&mut *child), 0);
    }
}
