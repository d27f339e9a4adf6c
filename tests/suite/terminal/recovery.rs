//! Work outlasts a kill, a hang-up and a dead link.

use super::*;

#[test]
fn work_is_resumed_after_a_kill() {
    let mut session = Session::start(&["game.pgn"]);
    session.send(&format!("{RIGHT}a5a4\r;my own idea\r"), "my own idea");
    session.expect_kept("my own idea");
    session.signal(Signal::KILL);
    exit_status(&mut *session.child);

    let mut plain = Session::start_in(Rc::clone(&session.home), &[]);
    plain.expect("--resume, takes up game.pgn");
    plain.send("q", "");
    plain.expect_restored();
    let mut resumed = Session::start_in(Rc::clone(&session.home), &["--resume"]);
    resumed.expect("last a5-a4");
    resumed.send("s", "saved 1 game");
    let saved = fs::read_to_string(session.home.path().join("game.pgn")).unwrap();
    assert!(saved.contains("(1... a5-a4 {my own idea})"), "{saved}");
}

#[test]
fn a_game_goes_on_after_a_hang_up() {
    let mut session = Session::start(&[]);
    session.send(":play level3\rc2c3\r", "ply 2 of 2");
    session.signal(Signal::HUP);
    session.expect_restored();
    assert_eq!(exit_status(&mut *session.child), 129);
    let mut resumed = Session::start_in(Rc::clone(&session.home), &["--resume"]);
    resumed.expect("1.c2-c3");
    resumed.send("a2a3\r", "ply 4 of 4");
}

#[test]
fn saving_goes_on_while_the_link_is_dead_and_the_work_is_resumed_beside_it() {
    let mut session = Session::start(&[]);
    // Nothing is read from here on, and each Ctrl-L sends more, so the terminal fills up.
    for round in 0..12 {
        write!(session.keyboard, "{}:tag Round {round}\r", "\x0c".repeat(300)).unwrap();
        session.expect_kept(&format!("[Round \\\"{round}\\\"]"));
    }
    session.keyboard.write_all(b"e2e3\r").unwrap();
    session.expect_kept("1. e2-e3");
    let mut resumed = Session::start_in(Rc::clone(&session.home), &["--resume"]);
    resumed.expect("last e2-e3");
    resumed.send("e5e4\r", "last e5-e4");
    resumed.expect_kept("1. e2-e3 e5-e4");
    session.expect_kept("1. e2-e3 *");
    assert!(session.child.try_wait().unwrap().is_none());
}
