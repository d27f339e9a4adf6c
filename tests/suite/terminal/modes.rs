//! Taking the terminal over, and giving it back.

use super::*;
use crate::support::assert_has;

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
    Session::start_in(Rc::clone(&session.home), &["--resume"]).expect("last c2-d3");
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
fn ctrl_z_stops_a_wrapper_script_too() {
    let home = Rc::new(tempfile::tempdir().unwrap());
    let mut shell = command(&home, &["game.pgn"]);
    // A shell with job control goes on only once its whole job has stopped.
    let script = r#"set -m; /bin/sh -c '"$0" "$1"; :' "$0" "$1"; echo "the shell is back"; read line; fg"#;
    shell.get_argv_mut().splice(..0, ["/bin/bash", "-c", script].map(Into::into));
    let mut session = Session::of(shell, home);
    session.send("\x1a", "the shell is back");
    session.send("\n", "help");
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
