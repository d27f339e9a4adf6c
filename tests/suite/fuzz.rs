//! Damaged input to each parser and protocol. It may be refused, but nothing may panic or hang.

use std::panic::{AssertUnwindSafe, catch_unwind};

use plyscope::fuzzy::System;
use plyscope::game::chess::Chess;
use plyscope::game::connect6::Connect6;
use plyscope::game::nogo::NoGo;
use plyscope::game::surakarta::Surakarta;
use plyscope::game::tree::Tree;
use plyscope::game::tubstap::Tubstap;
use plyscope::record::{self, ROOT, Recorded};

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
