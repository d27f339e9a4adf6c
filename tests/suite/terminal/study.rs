//! Playing, reviewing and editing, as a player does them.

use super::*;

#[test]
fn play_a_game_and_review_it() {
    let mut session = Session::start(&["--position", "2bbbb/b1bbbb/6/w1bww1/1wwww1/2w1ww w 2 11"]);
    session.send(":play here level4\rHH", "best b2xa5");
    session.send("e1f2\r", "ply 2 of 2");
    session.send("zf1f2\r", "11.f1-f2 ");
    session.expect("ply 2 of 2");
    session.send("R", "White has resigned");
    session.send("3", "f1-f2??");
    session.send("\x1b[Hn", "· Blunder");
    session.send("t", "Try again");
    session.send("b2a5\r", "Right: b2xa5");
}

#[test]
fn edit_a_game_and_set_up_a_position() {
    let mut session = Session::start(&["game.pgn"]);
    session.send("a2a3\r^!;first\r:tag White Me\rs", "saved 1 game");
    let saved = fs::read_to_string(session.home.path().join("game.pgn")).unwrap();
    assert!(saved.contains("[White \"Me\"]") && saved.contains("1. a2-a3! {first} (1. b2-b3"), "{saved}");
    session.send("x", "deleted 1 move");
    session.send("z", "undid the deletion");
    // A click on c2.
    session.send("Scb\x1b[<0;17;13M\x1b[<0;17;13m", "b5/6/6/6/2w3/6 b");
    session.send("\r", "1 v 1");
    session.send("\x1b[200~6/6/6/6/w5/1b4 w\x1b[201~", "best a2xb1");
    session.keyboard.write_all(b"Y").unwrap();
    let mut sent = Vec::new();
    // The position, in base 64.
    while !String::from_utf8_lossy(&sent).contains("\x1b]52;c;Ni82LzYvNi93NS8xYjQgdw==") {
        sent.extend(session.output.recv_timeout(PATIENCE).unwrap());
    }
}
