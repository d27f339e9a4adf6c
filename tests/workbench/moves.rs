//! Entering moves, stepping, and steering the engine.

use super::*;

/// Where points are at 80×24.
const C2: (u16, u16) = (16, 12);
const D3: (u16, u16) = (20, 10);

#[test]
fn a_typed_move_shows_its_targets_and_fires_no_shortcut() {
    let mut driver = Driver::new();
    assert_eq!(driver.keys("c2").screen().matches('●').count(), 3);
    driver.keys("qp⌫⌫-d3\n").has_played("c2-d3").shows("[fuzzy]");
    driver.keys("a5a3\n").has_played("c2-d3").shows("a3 is not next to a5");
    driver.keys(":a5-a4 b2b3\n").has_played("c2-d3 a5-a4 b2-b3");
}

#[test]
fn the_cursor_plays_a_move_and_gives_the_arrows_back() {
    let mut driver = Driver::new();
    driver.keys("\n→\n↑↑\n").has_played("").shows("not one of the marked targets");
    driver.keys("↓\n").has_played("b2-b3").keys("⎋←").has_played("");
    driver.keys("r\n←\n↓←\n").has_played("b2-c3");
}

#[test]
fn the_mouse_clicks_or_drags() {
    Driver::new().click(C2).click(D3).has_played("c2-d3").keys("←").has_played("");
    let (down, up) = (MouseEventKind::Down(MouseButton::Left), MouseEventKind::Up(MouseButton::Left));
    Driver::new().mouse(down, C2).mouse(up, D3).has_played("c2-d3");
    Driver::with_game()
        .click_on("(b2-b3)")
        .has_played("d2-d3 e5-d4 b2-b3")
        .click_on("linear")
        .shows("[linear]");
}

#[test]
fn arrows_step_through_the_game_and_its_variations() {
    let mut driver = Driver::with_game();
    driver.keys("→l→↓").has_played("d2-d3 e5-d4 b2-b3").shows("quieter");
    driver.keys("↑⇲h").shows("ply 7 of 8").keys("⇱").has_played("");
}

#[test]
fn autoplay_steps_until_the_line_ends() {
    let mut driver = Driver::with_game();
    driver.keys("g").app.bench.poll();
    assert!(driver.has_played("d2-d3").app.bench.deadline().is_some());
    driver.keys("⇲←g").app.bench.poll();
    assert!(driver.shows("ply 8 of 8").app.bench.deadline().is_none());
}

#[test]
fn walking_leaves_the_search_alone_and_adopting_adds_the_line() {
    let mut driver = Driver::with_game();
    driver.keys("→w↓→").shows("Line 2, 2 of").has_played("d2-d3");
    assert!(driver.app.bench.analysis().report().is_some());
    driver.app.handle(Event::Key(KeyCode::Left.into()));
    assert!(driver.app.bench.analysis().report().is_some(), "a step of the walk restarted the search");

    let line = driver.app.bench.analysis().lines()[1].moves.clone();
    driver.keys("→\n");
    assert_eq!(driver.app.bench.history().moves()[1..], line[..2]);
    assert_eq!(driver.keys("⇲").app.bench.history().moves()[1..], line);
    assert!(driver.app.bench.document().unsaved_pgn().contains("[%eval"));
}

#[test]
fn keys_and_commands_change_the_engine() {
    let mut driver = Driver::new();
    for (keys, spec) in [
        ("p", "full,policy=fixed,depth=4,time=60000,hash=1"),
        ("p-t", "full,policy=linear,depth=3,time=30000,hash=1"),
        ("TTTnn", "minimax,policy=linear,hash=1"),
        (":eng\talphab\t,ta\ton,depth=2\n", "alphabeta,policy=fixed,depth=2,table=on"),
        (":depth 3\n:time 9000\n:↑↑↑\n", "alphabeta,policy=fixed,depth=2,table=on"),
    ] {
        assert_eq!(driver.keys(keys).app.bench.analysis().engine().spec().to_string(), spec);
    }
    driver.keys(":dpeth 3\n").shows("did you mean \"depth\"");
}

#[test]
fn a_policy_can_be_switched_in_mid_search_and_no_stale_line_shows() {
    let mut driver = Driver::new();
    driver.keys("u");
    while driver.app.bench.analysis().lines().is_empty() {
        driver.app.bench.poll();
    }
    driver.app.handle(Event::Key(KeyCode::Char('p').into()));
    assert!(driver.app.bench.analysis().lines().is_empty());
    assert_eq!(driver.shows("depth reached").app.bench.analysis().report().unwrap().depth, 4);
}

#[test]
fn a_pause_does_not_change_the_search() {
    let nodes = |keys| {
        let mut driver = Driver::new();
        driver.keys(keys).screen();
        driver.app.bench.analysis().report().unwrap().nodes
    };
    assert_eq!(nodes(" ++ "), nodes("++"));
}
