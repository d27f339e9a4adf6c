//! Damaged input to each parser and protocol. It may be refused, but nothing may panic or hang.

use std::panic::{AssertUnwindSafe, catch_unwind};

use plyscope::fuzzy::System;
use plyscope::game::chess::Chess;
use plyscope::game::connect4::Connect4;
use plyscope::game::connect6::Connect6;
use plyscope::game::nim::Nim;
use plyscope::game::nogo::NoGo;
use plyscope::game::surakarta::Surakarta;
use plyscope::game::tictactoe::TicTacToe;
use plyscope::game::tree::{Tree, TreeRules};
use plyscope::game::tubstap::Tubstap;
use plyscope::game::{Game, Notation};
use plyscope::record::{self, ROOT, Recorded};
use rand::RngExt;
use rand::seq::IndexedMutRandom;

use crate::mutation::{chance, effort, mutant};
use crate::support::Home;

/// For each sample: in the library, and through the program.
const CALLS: u64 = 300;
const RUNS: u64 = 8;

fn fuzz(samples: &[impl AsRef<str>], rounds: u64, take: impl Fn(&str)) {
    let mut chance = chance();
    for sample in samples {
        for _ in 0..rounds * effort() {
            let text = mutant(sample.as_ref(), &mut chance);
            assert!(catch_unwind(AssertUnwindSafe(|| take(&text))).is_ok(), "{text:?}");
        }
    }
}

fn stored(name: &str) -> String {
    std::fs::read_to_string(format!("tests/stored/1/{name}")).unwrap()
}

/// A game in each format, and its last position.
fn fuzz_records<G: Recorded>(text: &str) {
    let rules = G::Rules::default();
    let record = record::read::<G>(text, None, &rules).unwrap().entries.remove(0).record;
    let written = record::formats::<G>().filter_map(|format| record::write(&[&record], format.name).ok());
    fuzz(&written.map(|written| written.text).collect::<Vec<_>>(), CALLS, |text| {
        G::claims(text);
        for entry in record::read::<G>(text, None, &rules).map_or(Vec::new(), |file| file.entries) {
            // Whatever was read can be saved, and reads back alike.
            let copy = record::read::<G>(&record::write_pgn(&entry.record), Some("pgn"), &rules).unwrap();
            assert!(copy.faults().count() == 0 && copy.entries[0].record.size() == entry.record.size());
            record::formats::<G>().for_each(|format| drop(record::write(&[&entry.record], format.name)));
        }
    });
    let game = record.history(record.line_end(ROOT));
    fuzz(&[game.until(game.moves().len() / 2).position().position_text()], CALLS, |text| {
        if let Ok(position) = G::parse_position(text, &rules) {
            assert_eq!(G::parse_position(&position.position_text(), &rules).unwrap().key(), position.key());
            position.visit_moves(|mv| _ = position.play(mv).outcome());
        }
    });
}

#[test]
fn records_and_positions() {
    fuzz_records::<Surakarta>(&stored("surakarta.pgn"));
    fuzz_records::<Connect6>(&stored("connect6.pgn"));
    fuzz_records::<NoGo>(&stored("nogo.pgn"));
    fuzz_records::<Tubstap>(&stored("tubstap.pgn"));
    fuzz_records::<Chess>(include_str!("../stored/2/chess.pgn"));
    fuzz_records::<Tree>("[[3,12,8],[2,[4,-1],6],[14,5,2]]");
    fuzz_records::<TicTacToe>(include_str!("../stored/2/tictactoe.pgn"));
    fuzz_records::<Nim>(include_str!("../stored/2/nim.pgn"));
    fuzz_records::<Connect4>(include_str!("../stored/2/connect4.pgn"));
}

const TREES: [&str; 7] = [
    "min root[left=4[a=5,b=-1/2], max mid[c=3.5,inf], (1,2)]",
    "bounds=-2..2 [chance[1/4:min[2,1], 3/4:0], avg[1,-1]]",
    "players=3 [[(1,2,6),(4,2,3)],[(6,1,2),(7,4,1)]]",
    "[[3,12],[x=?,y=5]]",
    "ucb=1.4 wins=max {4/12}[{6/8}[a{1/5}=1,{1/3}=0],{1/3}=1,{1/1}=0]",
    "generate branching=2 depth=3 order=best seed=1",
    "[=1[2,5],=2[14,6]]",
];

#[test]
fn textbook_trees_of_every_kind() {
    let rules = TreeRules::default();
    for text in TREES {
        Tree::parse_position(text, &rules).unwrap();
    }
    fuzz(&TREES, CALLS, |text| {
        if let Ok(tree) = Tree::parse_position(text, &rules) {
            assert_eq!(Tree::parse_position(&tree.position_text(), &rules).unwrap().key(), tree.key());
        }
    });
    for line in ["analyze tree.txt --game tree", "worksheet tree.txt --game tree --out sheets"] {
        fuzz(&TREES, RUNS / 2, |text| survives(line, "tree.txt", text));
    }
}

#[test]
fn fuzzy_systems() {
    fuzz(
        &[&stored("moves.fml"), include_str!("old-dialect.fml"), include_str!("round-numbers.fml")],
        CALLS,
        |text| {
            if let Ok(system) = System::from_fml(text) {
                system.infer(&vec![1.0; system.inputs().len()]);
                System::from_fml(&system.to_fml("")).unwrap();
            }
        },
    );
    let line = "analyze --engine full,depth=3,nodes=999,hash=1,policy=fuzzy,model=live.fml";
    fuzz(&[stored("live.fml")], RUNS, |text| survives(line, "live.fml", text));
}

/// Runs a command, with a text as its standard input and as a file.
fn survives(line: &str, file: &str, text: &str) {
    let home = Home::new();
    home.write("quick.toml", "analysis.time = 20\nexternal = { handshake = 100, margin = 50, answer = 50 }");
    std::fs::create_dir_all(home.path(file).parent().unwrap()).unwrap();
    home.write(file, text);
    let output = home.command(line).write_stdin(text).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(0 | 1)) && !said.contains("panicked"), "{line}: {said}");
    assert!(![output.stdout, output.stderr].concat().contains(&0x1b), "{line}");
}

#[test]
fn settings_specs_and_journals() {
    let settings: Vec<_> =
        stored("settings.toml").lines().filter(|line| !line.starts_with('#')).map(str::to_owned).collect();
    let presets = "[presets]\na = 'full,policy=fuzzy,depth=3,nodes=1_000,table=off,width=all,c=0.5,name=x'\n\
        b = \"external,protocol=ugi,option.A b=1,cmd=./engine 'a b'\"\n[keys]\nflip = 'Ctrl-F'\n[colours]\naccent = '#102030'";
    fuzz(&[&settings.join("\n"), presets], RUNS, |text| {
        survives("keys --settings mine.toml", "mine.toml", text)
    });
    fuzz(&[stored("match/match.jsonl")], RUNS, |text| survives("merge in --out out", "in/match.jsonl", text));
}

#[test]
fn tunings_tournaments_and_the_terms_of_a_match() {
    let line = "lmr_base, int, 100, 0, 800, 30, 0.2";
    let tune = "tune --engine full,nodes=100 --params mine.txt --out tune";
    fuzz(&[line], RUNS, |text| survives(&format!("{tune} --game tictactoe --games 8"), "mine.txt", text));
    let tune = format!("tune --engine full,nodes=100 --param '{line}' --games 16 --out tune");
    fuzz(&[stored("tune/tune.jsonl")], RUNS, |text| survives(&tune, "tune/tune.jsonl", text));
    fuzz(&[stored("tournament/tournament.jsonl")], RUNS, |text| {
        survives("merge in --out out", "in/tournament.jsonl", text)
    });
    for (flag, value) in [
        ("clock", "10+0.1"),
        ("node-clock", "9000+90"),
        ("resign", "150,2,3"),
        ("sprt", "0,15,0.05,0.05"),
        ("shard", "1/2"),
    ] {
        fuzz(&[value], RUNS, |text| {
            let line =
                "match --game tictactoe --engine full,nodes=9,hash=1 --engine random --games 2 --out m";
            let output = Home::new().command(line).arg(format!("--{flag}={text}")).output().unwrap();
            assert!(matches!(output.status.code(), Some(0..=2)), "--{flag}");
        });
    }
}

#[test]
fn bytes_in_any_encoding() {
    let (home, mut chance) = (Home::new(), chance());
    let sample = std::fs::read("tests/stored/2/work/gbk/source-52-a24beb74.txt").unwrap();
    for start in [&b""[..], b"\xef\xbb\xbf", b"\xff\xfe", b"(;CA[shift_jis]C["] {
        for _ in 0..RUNS * effort() {
            let mut bytes = [start, &sample].concat();
            *bytes.choose_mut(&mut chance).unwrap() = chance.random();
            std::fs::write(home.path("game"), &bytes).unwrap();
            let output = home.command("convert game --to pgn").output().unwrap();
            assert!(matches!(output.status.code(), Some(0 | 1)), "{bytes:?}");
        }
    }
}

#[test]
fn commands_to_our_engine() {
    let talks = [
        (
            "ugi",
            "surakarta",
            "ugi\nsetoption name hash value 1\nisready\nuginewgame\nposition startpos moves b2-b3 e5-e4\n\
            go p1time 900 p2time 900 p1inc 1 p2inc 1\nstop\nquery result\nposition fen 6/6/6/6/w5/1b4 w 0 1\ngo depth 2 nodes 9\n",
        ),
        (
            "ugi",
            "tubstap",
            "position fen 3x1:ppp 1,1:P10 3,1:P10 r 0/9 0 moves 1,1-2,1x3,1\ngo nodes 9\nstop\nquery p1turn\n",
        ),
        (
            "uci",
            "chess",
            "uci\nsetoption name UCI_Chess960 value true\nposition fen r3k3/1P6/8/8/8/8/8/4K2R w Kq - 0 1 moves e1h1 e8d7\n\
            go wtime 90 btime 90 movestogo 2\nstop\ngo mate 2 searchmoves b7a8n\n",
        ),
        (
            "gtp",
            "nogo",
            "1 name\nboardsize 5\nclear_board\ntime_settings 1 1 1\nplay b c3\n2 genmove w\ntime_left b 1 0\n\
            undo\nshowboard\nreg_genmove b\nfinal_score\n",
        ),
        ("sau", "surakarta", "name?\nnew white\nmove BEBD\nerror\nend black\nnew black\n"),
        ("sau", "connect6", "name?\nnew white\nmove JJ@@\nmove AABB\nend white\n"),
        (
            "cloudict",
            "connect6",
            "name\ndepth 1\nnew xxx\nblack JJ\nwhite JKKJ\nnext\nmove AABB\nprint\nnew black\n",
        ),
    ];
    for (protocol, game, talk) in talks {
        let line =
            format!("engine --game {game} --protocol {protocol} --engine full,nodes=20,hash=1,endings=off");
        fuzz(&[talk.repeat(2)], RUNS, |text| survives(&line, "unused", text));
    }
}

#[test]
#[cfg(unix)]
fn answers_of_outside_engines() {
    let talks = [
        (
            "ugi",
            "surakarta",
            "id name X\noption name hash type spin default 1 min 1 max 9\nugiok\nreadyok\nreadyok\n\
            info depth 2 multipv 1 score cp 5 nodes 90 time 1 pv b2-b3 e5-e4\ninfo score mate 3 pv a2-a3\nbestmove b2-b3\n",
        ),
        (
            "uci",
            "chess",
            "option name UCI_ShowWDL type check\nuciok\nreadyok\nreadyok\n\
            info depth 2 score cp 5 lowerbound wdl 1 998 1 pv e2e4 e7e5\nbestmove e2e4 ponder e7e5\n",
        ),
        ("gtp", "nogo", "= 2\n\n= X\n\n=\n\n=\n\n=E5\n\n= E5\n\n"),
        ("sau", "connect6", "name X\nmove JJ@@\n"),
        ("cloudict", "connect6", "name X\nmove JJ\n"),
    ];
    for (protocol, game, talk) in talks {
        let engine =
            format!("external,protocol={protocol},time=5,cmd=sh -c \\\"cat talk; cat >/dev/null\\\"");
        let line = format!("analyze --game {game} --settings quick.toml --engine \"{engine}\"");
        fuzz(&[talk], RUNS, |text| survives(&line, "talk", text));
    }
}

#[test]
fn traces_are_checked_and_compared_or_refused() {
    let home = Home::new();
    fuzz(&[stored("trace.jsonl"), stored("heaps.jsonl")], RUNS, |text| {
        home.write("t", text);
        for command in ["check t", "analyze t", "trace t", "diff t t"] {
            assert!(matches!(home.command(command).output().unwrap().status.code(), Some(0 | 1 | 3)));
        }
    });
}
