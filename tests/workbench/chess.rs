//! Chess on the screen: its board, and the ways of entering a move and a position.

use crossterm::event::KeyEvent;
use insta::assert_snapshot;

use super::*;
use crate::board::Point;

const PROMOTING: &str = "4k2r/1P6/8/8/8/8/8/4K2R w Kk - 0 1";

fn driver(settings: &str) -> Driver {
    let settings = format!("chess.review.engine = 'full,nodes=3000,hash=1'\n{settings}");
    Driver::start("new game", start_of("chess"), ENGINE, &settings, Rc::new(tempfile::tempdir().unwrap()))
}

impl Driver {
    fn click_squares(&mut self, squares: &str) -> &mut Self {
        for square in squares.split(' ').map(str::as_bytes) {
            self.screen();
            let point = Point { column: (square[0] - b'a').into(), row: (b'8' - square[1]).into() };
            let (area, position) = (self.app.drawing.board, self.app.bench.history().position());
            let is_on_it =
                |&cell: &_| position.point_at(area, self.app.arrangement.flipped, cell) == Some(point);
            let cell = area.positions().find(is_on_it).unwrap();
            self.click((cell.x, cell.y));
        }
        self
    }
}

#[test]
fn the_board_shows_check_and_the_last_and_best_moves() {
    for (name, settings) in [("check", ""), ("check_plain", "workbench = { ascii = true, theme = 'plain' }")]
    {
        assert_snapshot!(name, driver(settings).keys(":e4 d5 Bb5\n").screen());
    }
}

#[test]
fn any_letter_that_starts_a_move_does_so_and_keeps_its_action_with_ctrl() {
    let mut driver = driver("");
    driver.keys("g3\nh5\nNf3\nRh6\nBg2\ne7e5\n0-0\n").has_played("g3 h5 Nf3 Rh6 Bg2 e5 O-O").keys("⇱");
    driver.app.handle(Event::Key(KeyEvent::new(KeyCode::Char('g'), KeyModifiers::CONTROL)));
    assert!(driver.app.bench.is_autoplaying());
    driver.keys(":game surakarta\n:a2-a3\n⇱g");
    assert!(driver.app.bench.is_autoplaying() && driver.app.overlay.is_none());
}

#[test]
fn clicks_castle_and_choose_a_promotion() {
    let mut driver = driver("");
    driver.paste(PROMOTING).click_squares("e1 g1").keys("r").click_squares("h8 h7 b7 b8");
    driver.has_played("O-O Rh7").shows("♞N").click_squares("b7").has_played("O-O Rh7 b8=N");
}

#[test]
fn the_editor_takes_letters_clicks_and_rights_and_is_kept_as_work() {
    let mut driver = driver("");
    driver
        .keys("Sc")
        .shows("White needs one king")
        .keys("r→→→→k←←←←m")
        .click_on("K king")
        .click_squares("e1");
    driver.app.bench.keep_now().unwrap();
    let mut later = driver.beside();
    later.keys(":resume\n\n").shows("r3k3/8/8/8/8/8/8/4K3 w q - 0 1");
    driver.click_squares("e1").shows("White needs one king").keys("zm").shows("only a rook").keys("m\n");
    assert_eq!(driver.app.bench.history().position().position_text(), "r3k3/8/8/8/8/8/8/4K3 w q - 0 1");
}

#[test]
fn steps_explains_what_check_changes() {
    let mut driver = driver("");
    driver.paste("7k/7p/8/8/8/8/8/K5R1 w").keys("2:engine alphabeta,depth=1,quiescence=on\n:only Rg8\n⇱→→→");
    driver.shows("cannot stand pat").keys(":set extensions=on\n⇱→→").shows("a ply deeper");
}

#[test]
fn a_game_is_played_and_reviewed_and_a_failed_critic_is_named() {
    let mut driver = driver("");
    driver.keys(":e4 e5 Qh5 Nc6 Bc4 Nf6\n:play here white level3\nQxf7\n").shows("checkmate");
    driver.keys("3⇱").shows("Accuracy").keys(":review external,cmd=true\n");
    driver.shows("the built-in engine takes over").shows("Accuracy");
}
