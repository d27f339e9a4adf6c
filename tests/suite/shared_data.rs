//! Outside data in `../shared/data`, which is not ours to ship. `.ci/run` runs these.

use std::fs;
use std::path::{Path, PathBuf};

use plyscope::fuzzy::System;
use plyscope::game::connect6::{Connect6, RoadCounter};
use plyscope::game::nogo::NoGo;
use plyscope::game::surakarta::{Rules, Surakarta};
use plyscope::game::tubstap::{BLUE, Fighter, Kind, RED, Tubstap};
use plyscope::game::{Captures, Evaluator, Game, NoRules, Notation, Outcome, Side};
use plyscope::record::{self, Problem, ROOT, Record};
use plyscope::search::{Algorithm, Limits, Options, search};

use crate::connect6::game;
use crate::support::{Home, table};

fn data(name: &str) -> PathBuf {
    Path::new("../shared/data").join(name)
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_row_of_the_perft_table_holds() {
    crate::rules::check_perft_table(&data("surakarta/perft.tsv"));
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_real_record_replays_as_far_as_stated() {
    for row in table(data("surakarta/records.tsv")) {
        let text = fs::read_to_string(data("surakarta/records").join(&row[0])).unwrap();
        let file = record::read::<Surakarta>(&text, None, &Rules::default()).unwrap();
        let [entry] = &file.entries[..] else { panic!("{} is one game", row[0]) };
        let game = entry.record.history(entry.record.line_end(ROOT));
        assert_eq!((file.format, game.moves().len().to_string()), ("ruc", row[1].clone()), "{}", row[0]);
        assert!(game.position().position_text().starts_with(&row[2]), "{}", row[0]);
        let then = match entry.fault.as_ref().map(|fault| &fault.problem) {
            None => "end",
            Some(Problem::IllegalMove { ply, .. }) if *ply == game.moves().len() + 1 => "illegal move",
            Some(other) => panic!("{}: {other}", row[0]),
        };
        assert_eq!(then, row[3], "{}", row[0]);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_fuzzy_system_gives_what_jfml_gives_and_reads_back() {
    let read = |file: &str| System::from_fml(&fs::read_to_string(data("fml").join(file)).unwrap());
    let values = |pairs: &str| {
        pairs.split(';').map(|pair| pair.split_once('=').unwrap().1.parse().unwrap()).collect::<Vec<f64>>()
    };
    for cases in table(data("fml/cases.tsv")).chunk_by(|a, b| a[0] == b[0]) {
        let system = read(&cases[0][0]).unwrap();
        assert_eq!(System::from_fml(&system.to_fml("")).as_ref(), Ok(&system));
        for row in cases {
            let found = system.infer(&values(&row[1])).outputs;
            for ((ours, theirs), output) in found.iter().zip(values(&row[2])).zip(system.outputs()) {
                let tolerance = output
                    .domain()
                    .map_or(1e-5 * theirs.abs().max(1.0), |domain| 0.002 * (domain.end() - domain.start()));
                assert!((ours.value - theirs).abs() <= tolerance, "{row:?}: {}", ours.value);
            }
        }
    }
    assert!(
        read("TipperTsukamoto1.xml").unwrap_err().cause.starts_with("Tsukamoto systems are not supported")
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn nogo_has_the_reference_moves_counts_and_records() {
    for row in table(data("nogo/perft.tsv")) {
        let position = NoGo::parse_position(&row[0], &Default::default()).unwrap();
        let mut moves: Vec<_> = position.legal_moves().into_iter().map(|mv| position.move_text(mv)).collect();
        moves.sort();
        assert_eq!(moves.join(" "), row[1]);
        assert_eq!(
            [1, 2, 3].map(|depth| plyscope::game::perft(&position, depth).to_string()),
            row[2..],
            "{}",
            row[0]
        );
    }
    for row in table(data("nogo/records.tsv")) {
        let file = data("nogo/records").join(&row[0]).canonicalize().unwrap();
        let shown = Home::new().json(&format!("show --game nogo '{}'", file.display()));
        assert_eq!(
            [&shown["moves"].as_array().unwrap().len().to_string(), shown["position"].as_str().unwrap()],
            [&row[1], &row[2]]
        );
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_connect6_game_replays_to_its_stated_result() {
    let home = Home::new();
    for row in table(data("connect6/records.tsv")) {
        let shown = home.json(&format!(
            "show '{}'",
            data("connect6/records").join(&row[0]).canonicalize().unwrap().display()
        ));
        assert_eq!(
            (shown["moves"].as_array().unwrap().len().to_string(), &shown["result"]),
            (row[1].clone(), &row[2].as_str().into()),
            "{}",
            row[0]
        );
    }
    for row in table(data("connect6/games.tsv")) {
        let Some(Outcome::Win(side)) = game(&row[0]).position().outcome() else { panic!("{}", row[0]) };
        assert_eq!(side.name::<Connect6>().to_lowercase(), row[1]);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn solve_proves_each_forced_win() {
    for row in table(data("connect6/forced-wins.tsv")) {
        let solved = Home::new().json(&format!("solve --game connect6 --moves '{}'", row[0]));
        let turns = solved["pv"].as_array().unwrap().len().div_ceil(4);
        assert!(
            solved["winner"].as_str().unwrap().starts_with(&row[1]) && turns <= row[2].parse().unwrap(),
            "{solved}"
        );
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_fourteen_best_points_hold_the_full_searchs_best_pair() {
    let (rows, evaluator) = (table(data("connect6/games.tsv")), RoadCounter::default());
    let is_held = |&(index, row): &(usize, &Vec<String>)| {
        let whole = game(&row[0]);
        let game = whole.until(3 + 2 * (index % ((whole.moves().len() - 3) / 2)));
        let best =
            search(&game, &evaluator, &Options::textbook(Algorithm::AlphaBeta), &Limits::depth(1), &mut ());
        let ranking = evaluator.promise(game.position());
        best.lines[0].moves.iter().all(|point| ranking[..14].iter().any(|(other, _)| other == point))
    };
    let held = rows.iter().enumerate().filter(is_held).count();
    println!("held in {held} of {}", rows.len());
    assert!(10 * held >= 9 * rows.len());
}

fn tubstap_record(name: &str) -> Record<Tubstap> {
    let output = Home::new()
        .command("convert --to pgn")
        .arg(data("tubstap").join(name).canonicalize().unwrap())
        .unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(!text.contains(char::REPLACEMENT_CHARACTER), "{name}");
    record::read(&text, None, &NoRules).unwrap().entries.remove(0).record
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_stock_map_loads_and_reads_back() {
    let names: Vec<_> =
        fs::read_dir(data("tubstap/stock")).unwrap().map(|file| file.unwrap().file_name()).collect();
    assert_eq!(names.len(), 59);
    for name in names {
        let record = tubstap_record(&format!("stock/{}", name.display()));
        assert_eq!(record::write(&[&record], "tbsmap").unwrap().losses.len(), 0, "{name:?}");
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_count_of_actions_holds() {
    for row in table(data("tubstap/counts.tsv")) {
        let start = tubstap_record(&row[0]).start().clone();
        let counts = |side: Side| {
            let position = start.with_turn(side);
            let actions = if position.side_to_move() == side { position.legal_moves() } else { Vec::new() };
            let clashes: Vec<_> = actions.iter().filter_map(|&action| position.clash(action)).collect();
            let damaging = clashes.iter().filter(|clash| clash.damage > 0).count();
            let pairs = actions.iter().map(|&action| position.play(action).count_moves()).sum();
            [actions.len() - clashes.len(), clashes.len(), damaging, pairs]
        };
        let ([a, b, c, d], [e, f, g, h]) = (counts(RED), counts(BLUE));
        assert_eq!([a, b, c, e, f, g, d, h].map(|count| count.to_string()), row[1..], "{}", row[0]);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_attack_and_its_damage_hold() {
    for rows in table(data("tubstap/attacks.tsv")).chunk_by(|a, b| a[0] == b[0]) {
        // Ids count the file's units, which a position does not keep.
        let text =
            String::from_utf8_lossy(&fs::read(data("tubstap").join(&rows[0][0])).unwrap()).into_owned();
        let cells: Vec<_> = text
            .split("UNIT[")
            .skip(1)
            .map(|item| item.split(',').take(2).collect::<Vec<_>>().join(","))
            .collect();
        let cell = |id: &String| &cells[id.parse::<usize>().unwrap()];
        let mut theirs: Vec<_> = rows
            .iter()
            .map(|row| {
                format!("{}-{},{}x{} {} {}", cell(&row[1]), row[2], row[3], cell(&row[4]), row[5], row[6])
            })
            .collect();
        let (start, mut ours) = (tubstap_record(&rows[0][0]).start().clone(), Vec::new());
        for position in Side::BOTH
            .into_iter()
            .filter_map(|side| Some(start.with_turn(side)).filter(|turned| turned.side_to_move() == side))
        {
            position.visit_captures(|attack| {
                ours.extend(
                    position
                        .clash(attack)
                        .map(|clash| format!("{attack} {} {}", clash.damage, clash.counter)),
                )
            });
        }
        theirs.sort();
        ours.sort();
        assert_eq!(ours, theirs, "{}", rows[0][0]);
    }
    for row in table(data("tubstap/damage.tsv")) {
        let fighter = |cells: &[String]| Fighter {
            kind: Kind::ALL.into_iter().find(|kind| cells[0].starts_with(kind.letter())).unwrap(),
            hp: cells[1].parse().unwrap(),
            stars: cells[2].parse().unwrap(),
        };
        let clash = fighter(&row).attack(fighter(&row[3..]));
        assert_eq!([clash.damage, clash.counter].map(|hp| hp.to_string()), row[6..], "{row:?}");
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_tubstap_record_replays_to_its_result_and_is_written_alike() {
    for row in table(data("tubstap/games.tsv")) {
        let name = format!("games/{}", row[0]);
        let record = tubstap_record(&name);
        let end = record.history(record.line_end(ROOT)).position().clone();
        let winner = match end.outcome().unwrap() {
            Outcome::Win(side) => side.name::<Tubstap>().to_lowercase(),
            Outcome::Draw => "draw".to_owned(),
        };
        assert_eq!(
            [winner, end.turn().to_string(), end.total_hp(RED).to_string(), end.total_hp(BLUE).to_string()],
            row[1..],
            "{name}"
        );
        let turns = |text: &str| {
            text.lines().filter(|line| line.starts_with("TURNINFO")).map(str::to_owned).collect::<Vec<_>>()
        };
        let theirs = fs::read_to_string(data("tubstap").join(&name)).unwrap();
        assert_eq!(turns(&record::write(&[&record], "sgf").unwrap().text), turns(&theirs), "{name}");
    }
}
