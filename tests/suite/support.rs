//! What the tests have in common.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use assert_cmd::Command;
use plyscope::game::surakarta::{Rules, Surakarta};
use plyscope::game::{Captures, Game, History, Notation};
use plyscope::search::{Options, Switch};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::Value;

pub fn position(text: &str) -> Surakarta {
    Surakarta::parse_position(text, &Rules::default()).unwrap()
}

pub fn played(start: Surakarta, moves: &str) -> History<Surakarta> {
    let mut history = History::new(start);
    for word in moves.split_whitespace() {
        history.play(history.position().parse_move(word).unwrap());
    }
    history
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Random games that capture often enough to reach every phase.
pub fn games() -> impl Strategy<Value = History<Surakarta>> {
    prop::collection::vec((any::<Index>(), prop::bool::weighted(0.4)), 0..90).prop_map(|choices| {
        let mut history = History::new(Surakarta::default());
        for (index, greedy) in choices {
            let position = *history.position();
            let mut moves = position.legal_moves();
            if greedy && position.can_capture(position.side_to_move()) {
                moves.retain(|&mv| position.is_capture(mv));
            }
            if history.ending().is_none() {
                history.play(*index.get(&moves));
            }
        }
        history
    })
}

/// The rows of a table with a header.
pub fn table(path: impl AsRef<Path>) -> Vec<Vec<String>> {
    let path = path.as_ref();
    let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let rows: Vec<Vec<String>> =
        text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

/// The program, in a folder that is also its whole home.
pub fn plyscope(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plyscope"));
    command.current_dir(folder).env_clear().env("HOME", folder).args(arguments);
    command
}

/// A folder in which several command lines are run, one after another.
pub struct Home(tempfile::TempDir);

impl Home {
    pub fn new() -> Home {
        Home(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    pub fn process(&self, line: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_plyscope"));
        command
            .current_dir(&self.0)
            .env_clear()
            .env("HOME", self.0.path())
            .args(shell_words::split(line).unwrap());
        command.envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::from_std(self.process(line));
        command.timeout(PATIENCE);
        command
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_slice(&self.command(line).arg("--json").assert().success().get_output().stdout)
            .unwrap()
    }

    #[track_caller]
    pub fn failure(&self, line: &str) -> String {
        String::from_utf8(self.command(line).assert().code(1).stdout("").get_output().stderr.clone()).unwrap()
    }
}

/// Far longer than anything takes: it only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// The JSON that a command prints, given `input` on standard input.
pub fn json(arguments: &[&str], input: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let done = plyscope(folder.path(), arguments).arg("--json").write_stdin(input).assert().success();
    serde_json::from_slice(&done.get_output().stdout).unwrap()
}

/// What a command that must fail with `status` says on standard error.
pub fn failure(arguments: &[&str], input: &str, status: i32) -> String {
    let folder = tempfile::tempdir().unwrap();
    let done = plyscope(folder.path(), arguments).write_stdin(input).assert().code(status).stdout("");
    String::from_utf8(done.get_output().stderr.clone()).unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

/// `full`, and the enhancements that it leaves off.
pub fn every_enhancement() -> Options {
    let enhancements = Switch::ALL.iter().filter(|switch| !switch.is_convention());
    enhancements.fold(Options::full(), |options, &switch| options.with(switch))
}
