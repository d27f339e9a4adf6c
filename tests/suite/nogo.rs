//! NoGo: its rules against a plain version of them, its solver, its players, its files and its protocols.

use plyscope::game::nogo::{NoGo, Point, PointCounter, Size};
use plyscope::game::{Captures, Game, History, Notation, Outcome, Side};
use plyscope::record::{self, ROOT};
use plyscope::search::{Algorithm, Limits, Options, Request, Stop, Switch, Table, search, solve};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::support::{Home, assert_has};

fn position(text: &str) -> NoGo {
    NoGo::parse_position(text, &Size::default()).unwrap()
}

fn random_game(columns: usize, rows: usize, seed: u64) -> History<NoGo> {
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut game = History::new(NoGo::empty_board(Size::new(columns, rows).unwrap()));
    while game.ending().is_none() {
        game.play(game.position().random_move(seed.is_multiple_of(2), |count| chance.random_range(0..count)));
    }
    game
}

/// Whether every stone is joined to an empty point, on a board that is a plain table.
fn all_breathe(board: &[Vec<Option<Side>>]) -> bool {
    let mut breathes: Vec<Vec<_>> =
        board.iter().map(|row| row.iter().map(Option::is_none).collect()).collect();
    let cells = || (0..board.len()).flat_map(|row| (0..board[0].len()).map(move |column| (row, column)));
    while let Some((row, column)) = cells().find(|&(row, column)| {
        let around = [
            (row.wrapping_sub(1), column),
            (row + 1, column),
            (row, column.wrapping_sub(1)),
            (row, column + 1),
        ];
        let gives_air = |(y, x): (usize, usize)| {
            board
                .get(y)
                .and_then(|line| line.get(x))
                .is_some_and(|&cell| breathes[y][x] && (cell.is_none() || cell == board[row][column]))
        };
        !breathes[row][column] && around.into_iter().any(gives_air)
    }) {
        breathes[row][column] = true;
    }
    cells().all(|(row, column)| breathes[row][column])
}

#[test]
fn incremental_legality_is_that_of_the_plain_rules() {
    for (seed, (columns, rows)) in (0..).zip([(9, 9), (9, 1), (1, 9), (2, 7), (5, 6), (6, 5), (9, 4), (3, 9)])
    {
        for here in random_game(columns, rows, seed).positions() {
            let row = |row| {
                (0..columns as u8).map(|column| here.side_at(Point::new(column, row).unwrap())).collect()
            };
            let board: Vec<Vec<_>> = (0..rows as u8).map(row).collect();
            let is_legal = |point: &Point| {
                let mut after = board.clone();
                after[usize::from(point.row())][usize::from(point.column())] = Some(here.side_to_move());
                all_breathe(&after)
            };
            assert_eq!(
                here.legal_moves(),
                here.empty().iter().filter(is_legal).collect::<Vec<_>>(),
                "{}",
                here.position_text()
            );
            assert_eq!(position(&here.position_text()), here);
        }
    }
}

#[test]
fn a_playout_can_draw_each_move_and_a_guided_one_each_shared_point() {
    let here = *random_game(9, 9, 1).until(50).position();
    let [own, enemy] = [here.side_to_move(), !here.side_to_move()].map(|side| here.playable(side));
    assert_ne!(own, own & enemy);
    for (guided, wanted) in [(false, own), (true, own & enemy)] {
        assert_eq!(wanted, (0..wanted.len()).map(|lot| here.random_move(guided, |_| lot)).collect());
    }
}

#[test]
fn mistakes_are_named() {
    let here = position("1bw/b2/3 w");
    for (text, why) in [("a3", "no liberty"), ("b3", "already"), ("i1", "from a1 to c3"), ("pass", "no pass")]
    {
        assert_has(&here.parse_move(text).unwrap_err().to_string(), why);
    }
    assert_has(&position("1bw/b2/3 b").parse_move("c2").unwrap_err().to_string(), "would capture");
    for (text, why) in [
        ("wb/b1 w", "a2 has no liberty"),
        ("3/2 b", "row 1 has 2 points"),
        ("10/10 b", "1 to 9"),
        ("3/3", "side to move"),
    ] {
        assert_has(&NoGo::parse_position(text, &Size::default()).unwrap_err().to_string(), why);
    }
}

fn solved(game: &History<NoGo>) -> Option<Outcome> {
    solve(game, &PointCounter::default(), &Options::thorough(), &Limits::default(), &mut ()).outcome
}

#[test]
fn small_boards_have_their_known_winners() {
    let won_by_white = [(1, 1), (4, 1), (3, 2), (4, 2), (4, 3), (4, 4)];
    for size in (1..=9).map(|n| (n, 1)).chain((2..=7).map(|n| (n, 2))).chain([(3, 3), (4, 3), (4, 4)]) {
        let winner = if won_by_white.contains(&size) { Side::Second } else { Side::First };
        let board = NoGo::empty_board(Size::new(size.0, size.1).unwrap());
        assert_eq!(solved(&History::new(board)), Some(Outcome::Win(winner)), "{size:?}");
    }
}

/// By the rules alone.
fn wins(position: &NoGo) -> bool {
    position.legal_moves().into_iter().any(|mv| !wins(&position.play(mv)))
}

#[test]
fn regions_and_threads_change_no_result() {
    let mut options = Options::thorough();
    options.hash_mib = 1;
    for seed in 0..400 {
        let game = random_game(3 + seed as usize % 7, 2 + seed as usize % 5, seed);
        let is_small =
            |position: &NoGo| (position.playable(Side::First) | position.playable(Side::Second)).len() <= 9;
        let game = game.until(game.positions().iter().position(is_small).unwrap());
        options.threads = 1 + seed as usize % 2;
        let solution = solve(&game, &PointCounter::default(), &options, &Limits::default(), &mut ());
        let (position, is_won) = (game.position(), wins(game.position()));
        assert_eq!(solution.outcome == Some(Outcome::Win(position.side_to_move())), is_won, "seed {seed}");
        assert!(!is_won || !wins(&position.play(solution.line.unwrap().moves[0])), "seed {seed}");
    }
}

#[test]
fn a_proof_is_written_checked_and_shown() {
    let home = Home::new();
    assert_eq!(home.json("solve --game nogo --position '4/4/4 b' --proof my.book")["winner"], "white");
    assert_eq!(home.json("solve --check my.book")["winner"], "white");
    let replies = home.json("book my.book --position '4/4/4 b' --moves a1");
    assert!(replies["moves"][0]["score"].as_i64().unwrap() > 20_000, "{replies}");
    assert_has(&home.failure("solve --proof other.book"), "--game nogo");
}

fn tree_search(switches: &[Switch]) -> Options {
    let mut options = switches.iter().copied().fold(Options::textbook(Algorithm::Uct), Options::with);
    (options.hash_mib, options.sampling.expand_all) = (2, false);
    options
}

fn simulations(count: u64) -> Limits {
    let mut limits = Limits::default();
    limits.nodes = Some(count);
    limits
}

#[test]
fn the_solver_agrees_with_alpha_beta_and_settles_a_tree_search() {
    let counter = PointCounter::default();
    for seed in 0..12 {
        let game = random_game(5, 5, seed);
        let game = game.until(game.moves().len() - 6 - seed as usize % 2);
        let wins = solved(&game) == Some(Outcome::Win(game.position().side_to_move()));
        let exact =
            search(&game, &counter, &Options::textbook(Algorithm::AlphaBeta), &Limits::depth(25), &mut ());
        let sampled =
            search(&game, &counter, &tree_search(&[Switch::Endings]), &simulations(100_000), &mut ());
        assert_eq!([exact.score(), sampled.score()].map(|score| score.proof().unwrap().winning), [wins; 2]);
        let mut after = game.clone();
        after.extend(sampled.best_move());
        assert_eq!((sampled.stop, solved(&after)), (Stop::Solved, solved(&game)));
    }
}

#[test]
fn a_carried_tree_keeps_the_simulations_below_the_moves_played() {
    let (mut game, mut table) = (random_game(4, 4, 1).until(4), Table::default());
    let mut run = |game: &History<NoGo>, count, carries| {
        let mut request = Request::new(game, tree_search(&[Switch::Rave]), simulations(count));
        request.carries_table = carries;
        request.run(&PointCounter::default(), &mut table, &mut ()).lines.remove(0)
    };
    game.extend(run(&game, 3_000, true).moves[..2].to_vec());
    assert!(run(&game, 1, true).samples.unwrap().visits > 5);
    assert_eq!(run(&game, 1, false).samples.unwrap().visits, 1);
}

#[test]
fn rave_and_the_fuzzy_model_each_beat_the_plain_player() {
    let home = Home::new();
    home.write("settings.toml", "nogo.size = '6x6'");
    for (out, engines) in [
        ("a", "fml,nodes=100 --engine mc,nodes=100"),
        ("b", "full,nodes=200,priors=off,endings=off,hash=1 --engine uct,nodes=200,hash=1"),
    ] {
        let result = home.json(&format!("match --game nogo --engine {engines} --games 40 --out {out}"));
        assert!(result["wins"].as_u64() > Some(26), "{result}");
    }
    assert_has(&home.failure("analyze --engine fml"), "surakarta has no engine fml");
}

#[test]
fn records_are_read_as_programs_write_them() {
    let moves = |text: &str| {
        let file = record::read::<NoGo>(text, None, &Size::default()).unwrap();
        let record = &file.entries[0].record;
        let game = record.history(record.line_end(ROOT));
        (game.start().line_text(game.moves()).join(" "), file.faults().next().map(ToString::to_string))
    };
    let whole = ("a9 j1 d5".to_owned(), None);
    assert_eq!(moves("([NG][甲][乙][先手胜][2018.08.01 合肥][CCGC];B:[A1]MARK[1] W[I9];b[d5])"), whole);
    assert_eq!(moves("(;FF[4]SZ[9]KM[7.5];B[aa];W[ii];B[de])"), whole);
    assert_eq!(moves("(;SZ[3:2]AB[aa:ba]PL[W];W[cb])").0, "c1");
    assert_has(
        &moves("(;SZ[9];B[ba];W[aa]\n;B[ab])").1.unwrap(),
        "line 2: move 3, \"ab\", is illegal: a stone on a8 would capture",
    );
    let home = Home::new();
    home.write("go.sgf", "(;SZ[9];B[aa])");
    assert_has(&home.failure("show go.sgf"), "add --game nogo");
    assert_eq!(home.json("show go.sgf --game nogo")["to_move"], "white");
}

#[test]
fn gtp_answers_each_command_in_its_form() {
    let commands = "1 boardsize 3 1\n\n2 play b A1 # one\nplay w b1\nboardsize 19\nfoo\ntime_left w 5 0\ngenmove w\ngenmove b\nfinal_score\nundo\nshowboard\nquit\nname\n";
    let output = Home::new().command("engine --protocol gtp").write_stdin(commands).output().unwrap().stdout;
    let answers = [
        "=1 ",
        "=2 ",
        "? illegal move",
        "? unacceptable size",
        "? unknown command",
        "= ",
        "= C1",
        "= resign",
        "= W+R",
        "= ",
        "= b2 w",
        "= ",
    ];
    assert_eq!(String::from_utf8(output).unwrap(), answers.join("\n\n") + "\n\n");
}

#[cfg(unix)]
#[test]
fn outside_engines_play_over_gtp_and_sau_and_may_resign() {
    let (home, program) = (Home::new(), env!("CARGO_BIN_EXE_plyscope"));
    let play = |protocol: &str, command: &str, out: &str| {
        home.json(&format!("match --game nogo --engine mc,nodes=50 --engine 'external,protocol={protocol},time=5000,cmd={command}' --games 2 --out {out}"))
    };
    for protocol in ["gtp", "sau"] {
        let result = play(
            protocol,
            &format!("{program} engine --game nogo --protocol {protocol} --engine mc,nodes=50"),
            protocol,
        );
        assert!(result["faults"] == 0 && result["engines"][1]["moves"].as_u64() > Some(40), "{result}");
    }
    // As HaHaNoGo does, it writes no space after the sign, lists no commands, and does not quit.
    home.write(
        "quirky",
        "while read word rest; do case $word in genmove) echo =resign;; *) echo =;; esac; echo; done",
    );
    let result = play("gtp", "sh quirky", "quirks");
    assert!(result["faults"] == 0 && result["wins"] == 2, "{result}");
    assert_has(&home.read("quirks/games.pgn"), "White resigns");
}

#[test]
fn evolution_is_the_same_on_any_threads_and_after_a_break() {
    let home = Home::new();
    home.write(
        "settings.toml",
        "nogo.size = '5x5'\nevolution = { models = 4, games = 6, playouts = 30, rounds = 3 }",
    );
    let whole = home.json("evolve --out whole --concurrency 1");
    home.json("evolve --out parts --rounds 1");
    assert_eq!(home.json("evolve --out parts --concurrency 2")["curves"], whole["curves"]);
    assert_eq!(home.read("parts/best.fml"), home.read("whole/best.fml"));
    assert_eq!(std::fs::read_dir(home.path("parts/repository")).unwrap().count(), 4);
    assert!(home.path("parts/repository/model-10.fml").exists());
    assert_has(&home.failure("evolve --out parts --seed 1"), "seed is 0 there, and 1 here");
    assert_has(&home.failure("evolve --out parts --against full,nodes=9"), "against");
    let against_full = home.json("evolve --out strong --against full,nodes=3000,hash=1");
    assert_ne!(against_full["curves"], whole["curves"]);
    home.json("analyze --game nogo --engine fml,model=whole/best.fml");
    let curves = &home.json("experiment genetic-fml --games 4")["curves"];
    assert_eq!([0, 1, 2].map(|curve| curves[curve]["points"].as_array().unwrap().len()), [4; 3]);
}

#[test]
fn every_small_board_is_read_from_epd_even_that_of_one_row() {
    let file =
        record::read::<NoGo>(include_str!("../../positions/nogo/small.epd"), None, &Size::default()).unwrap();
    assert_eq!((file.entries.len(), file.entries[0].record.start().position_text()), (6, "9 b".to_owned()));
}
