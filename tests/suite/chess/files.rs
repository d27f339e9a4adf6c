//! PGN and EPD as other programs write them, and as they read ours.

use std::fs;

use plyscope::game::Notation;
use plyscope::game::chess::{Chess, Variant};
use plyscope::record::{self, ROOT};

use crate::check::shell;
use crate::real_files::run;
use crate::support::{Home, assert_has, table};

const GAMES: &str = "../shared/data/chess/games";
const ANNOTATED: &str = "[Event \"Rated \\\"blitz\\\"\"]\n[Variant \"From Position\"]\n\
    [FEN \"4k2r/2p3P1/8/3P4/8/8/8/R3K3 b Qk - 3 40\"]\n\n\
    40... c5!? { [%eval -0.2] [%clk 0:03:00] } (40... Rg8 41. -- Rxg7) 41. dxc6 e.p. $14 Rh1+ 42. Kd2 ; 先手 } {\n\
    Rxa1 43. g8Q+ 1-0\n";

#[test]
#[ignore = "needs ../shared/data"]
fn every_real_game_replays_as_stated_with_no_flag() {
    let home = Home::new();
    for row in table("../shared/data/chess/games.tsv") {
        fs::copy(format!("{GAMES}/{}", row[0]), home.path("g.pgn")).unwrap();
        if row[2] == "other" {
            assert_has(&home.failure(&format!("show g.pgn --index {}", row[1])), "\"Antichess\"");
            continue;
        }
        let [text, _] = run(&home, &format!("convert g.pgn --index {} --to pgn", row[1]));
        let record = record::read::<Chess>(&text, None, &Variant::Standard).unwrap().entries.remove(0).record;
        let game = record.history(record.line_end(ROOT));
        assert_eq!(
            format!("{:?} {}", game.start().rules(), game.moves().len()).to_lowercase(),
            row[2..4].join(" ")
        );
        assert!(game.position().position_text().starts_with(&row[4]), "{row:?}");
    }
}

#[test]
fn a_file_is_taken_for_chess_only_if_it_plainly_is() {
    let home = Home::new();
    for (text, game) in [
        ("1. e4 c5", "chess"),
        ("My best game\n\n1.d4 Nf6 *", "chess"),
        ("e2e4 e7e5", "chess"),
        ("[ECO \"A00\"]\n\n*", "chess"),
        ("4k3/8/8/8/8/8/8/R3K3 w Q - bm O-O-O;", "chess"),
        ("1. a2-a3 a5-a4", "surakarta"),
        ("[Event \"?\"]\n\n*", "surakarta"),
    ] {
        home.write("file", text);
        assert_has(&run(&home, "convert file --to pgn")[0], &format!("[Game \"{game}\"]"));
    }
}

#[test]
fn annotations_and_null_moves_are_kept() {
    let home = Home::new();
    home.write("g.pgn", ANNOTATED);
    let [text, notices] = run(&home, "convert g.pgn --to pgn");
    for part in ["40... c5!? {[%eval -0.2] [%clk 0:03:00]} (40... Rg8 41. -- Rxg7)", "dxc6", "43. g8=Q+ 1-0"]
    {
        assert_has(&text.replace('\n', " "), part);
    }
    assert_eq!(notices, "");
    home.write("passes.pgn", "1. e4 e5 2. Nf3 -- 3. Nxe5 *");
    assert_has(&run(&home, "review passes.pgn --engine full,nodes=500")[0], "--");
}

#[test]
fn epd_has_four_fields_and_its_counters_as_operations() {
    let home = Home::new();
    home.write("a.epd", "r3k3/8/8/8/8/8/8/4K2R w Kq - 7 30 bm e1g1; id \"a\";\n4k3/8/8/3pP3/8/8/8/4K3 w - d6 am ed6; fmvn 9;\n");
    let written = "r3k3/8/8/8/8/8/8/4K2R w Kq - bm O-O; id \"a\"; hmvc 7; fmvn 30;\n4k3/8/8/3pP3/8/8/8/4K3 w - d6 am exd6; fmvn 9;\n";
    assert_eq!(run(&home, "convert a.epd --to epd"), [written, ""]);
    home.write("b.epd", written);
    assert_has(&run(&home, "show b.epd --index 1")[0], "w Kq - 7 30");
}

#[test]
fn a_suite_is_solved_by_finding_bm_and_avoiding_am() {
    let (home, suite) = (Home::new(), fs::read_to_string("positions/chess/tactics.epd").unwrap());
    home.write("suite.epd", &suite);
    let found = |engine: &str| home.json(&format!("analyze suite.epd --engine {engine}"));
    assert_eq!(found("full,depth=22,nodes=2000000")["found"], suite.lines().count());
    let greedy = &found("alphabeta,depth=1")["positions"][2];
    assert_eq!((&greedy["am"][0], &greedy["bm_found"]), (&greedy["best_move"], &false.into()));
}

#[test]
#[ignore = "needs ../shared/data, python-chess and pgn-extract"]
fn python_chess_and_pgn_extract_read_what_we_write() {
    let home = Home::new();
    // pgn-extract knows no rest-of-line comments, which we write only where a comment holds a brace.
    home.write("annotated.pgn", &ANNOTATED.replace("} {", ""));
    let mut sources = vec![home.path("annotated.pgn"), "positions/chess/games.pgn".into()];
    sources.extend(fs::read_dir(GAMES).unwrap().map(|entry| entry.unwrap().path()));
    let (mut games, mut ends) = (String::new(), String::new());
    for source in sources.iter().filter(|path| !path.ends_with("antichess-programfox.pgn")) {
        fs::copy(source, home.path("g.pgn")).unwrap();
        games += &run(&home, "convert g.pgn --to pgn")[0];
        ends += &run(&home, "convert g.pgn --to epd")[0];
    }
    home.write("short.pgn", "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0");
    games += &run(&home, "review short.pgn --engine full,nodes=2000 --pgn")[0];
    ends += &run(&home, "convert short.pgn --to epd")[0];
    home.write("ours.pgn", &games);
    home.write("ours.epd", &ends);
    home.write(
        "read.py",
        "import chess.pgn\n\
         games = open('ours.pgn')\n\
         for line in open('ours.epd'):\n \
           game = chess.pgn.read_game(games)\n \
           end = game.end().board()\n \
           assert not game.errors and chess.Board.from_epd(line, chess960=end.chess960)[0].fen() == end.fen(), line\n \
           print(line, end='')\n",
    );
    assert_eq!(shell(&home, "python3 read.py"), ends);
    let extracted = shell(&home, "pgn-extract --quiet -s --allownullmoves ours.pgn 2>errors");
    assert_eq!((extracted.matches("[Event ").count(), &*home.read("errors")), (ends.lines().count(), ""));
}
