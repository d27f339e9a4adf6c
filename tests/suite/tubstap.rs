//! TUBSTAP: its rules, its files and its players.

use plyscope::game::tubstap::{BLUE, HitPoints, RED, Tubstap};
use plyscope::game::{Captures, Game, History, NoRules, Notation, Outcome};
use plyscope::record::{self, ROOT};
use plyscope::search::{Algorithm, Limits, Options, Request, Statistics, Stop, Switch, Table, search};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::support::{Home, assert_has};

const CROSSING: &str = include_str!("../../positions/tubstap/crossing.tbsmap");
const PLAYERS: [Algorithm; 5] =
    [Algorithm::Uct, Algorithm::Dlmc, Algorithm::Attack, Algorithm::Hybrid, Algorithm::Climb];

fn position(text: &str) -> Tubstap {
    Tubstap::parse_position(text, &NoRules).unwrap()
}

fn after(start: &str, actions: &str) -> Tubstap {
    let start = position(start);
    start.parse_line(actions).unwrap().into_iter().fold(start, |position, action| position.play(action))
}

fn limits(nodes: u64) -> Limits {
    let mut limits = Limits::depth(2);
    limits.nodes = Some(nodes);
    limits
}

fn options(algorithm: Algorithm) -> Options {
    let mut options = Options::textbook(algorithm);
    (options.sampling.guided, options.sampling.expand_all, options.hash_mib) = (true, false, 1);
    options
}

#[test]
fn a_marked_unit_misses_its_sides_first_turn_and_a_side_with_none_to_act_hands_over() {
    let next = after("4x1:pppp 1,1:I10 4,1:I10* r 0/9 0", "1,1-2,1");
    assert_eq!(next.position_text(), "4x1:pppp 2,1:I10 4,1:I10 r 2/9 0");
}

#[test]
fn the_lead_must_be_more_than_the_threshold_and_a_counterattack_can_lose_the_game() {
    let end = |threshold| after(&format!("3x1:psp 1,1:I10 3,1:I4 r 0/1 {threshold}"), "1,1-1,1").outcome();
    assert_eq!([end(5), end(6)], [Some(Outcome::Win(RED)), Some(Outcome::Draw)]);
    let lost = after("2x1:pp 1,1:I1 2,1:P10 r 0/9 0", "1,1-1,1x2,1");
    assert_eq!((lost.outcome(), lost.turn()), (Some(Outcome::Win(BLUE)), 1));
}

#[test]
fn an_illegal_action_is_told_why() {
    let start = position("5x2:ppppp/pmspp 1,1:U10/2,1:P10/1,2:I10* 4,1:I10 r 0/9 0");
    for (text, cause) in [
        ("2,1-2,2", "the panzer cannot reach 2,2"),
        ("1,2-1,2", "has acted"),
        ("1,1-3,1x4,1", "fires only from where it stands"),
        ("2,1-2,1x4,1", "4,1 is not next to 2,1"),
        ("2,1-3,1x3,2", "Blue has no unit on 3,2"),
        ("2,1-6,1", "in cells of the map"),
    ] {
        assert_has(&start.parse_move(text).unwrap_err().to_string(), cause);
    }
    assert_eq!(start.parse_move("1,1–1,1×4,1"), start.parse_move("1,1-1,1x4,1"));
}

/// A map of more than 8 cells across is kept in another way.
#[test]
fn a_wall_of_barriers_changes_no_action() {
    let text = Tubstap::default().position_text();
    let (map, rest) = text.split_once(' ').unwrap();
    let wide = position(&format!("10x6:{}xxx {rest}", map[4..].replace('/', "xxx/")));
    let (mut pair, mut chance) = ([Tubstap::default(), wide], Xoshiro256PlusPlus::seed_from_u64(1));
    while pair[0].outcome().is_none() {
        assert_eq!(pair[0].legal_moves(), pair[1].legal_moves());
        let action = pair[1].random_move(true, |count| chance.random_range(0..count));
        pair = pair.map(|position| position.play(action));
    }
}

#[test]
fn a_playout_draws_each_action_once() {
    let start = after(&Tubstap::default().position_text(), "1,4-3,2 1,1-1,1 1,3-3,3 1,6-2,6");
    let attacks =
        start.legal_moves().into_iter().filter(|&action| start.is_capture(action)).collect::<Vec<_>>();
    assert!(!attacks.is_empty());
    for (guided, expected) in [(false, start.legal_moves()), (true, attacks)] {
        let draw = |lot| {
            start.random_move(guided, |count| {
                assert_eq!(count as usize, expected.len());
                lot
            })
        };
        assert_eq!((0..expected.len() as u32).map(draw).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn the_book_and_the_default_are_the_shipped_maps() {
    let start =
        |text: &str| record::read::<Tubstap>(text, None, &NoRules).unwrap().entries[0].record.start().clone();
    assert_eq!(start(CROSSING), Tubstap::default());
    let read = |name: &str| std::fs::read_to_string(format!("positions/tubstap/{name}")).unwrap();
    for entry in record::read::<Tubstap>(&read("maps.epd"), None, &NoRules).unwrap().entries {
        assert_eq!(*entry.record.start(), start(&read(&format!("{}.tbsmap", entry.record.title().unwrap()))));
    }
}

#[test]
fn in_a_defensive_position_only_the_other_side_can_attack() {
    let can_attack =
        |position: &Tubstap| position.legal_moves().into_iter().any(|action| position.is_capture(action));
    for entry in record::read::<Tubstap>(include_str!("../../positions/tubstap/defences.epd"), None, &NoRules)
        .unwrap()
        .entries
    {
        let start = entry.record.start();
        assert!(!can_attack(start) && can_attack(&start.with_turn(!start.side_to_move())));
    }
}

#[test]
fn a_bad_map_names_its_item() {
    for (good, bad, message) in [
        (
            "UNITNUMRED[6]",
            "UNITNUMRED[7]",
            "line 3: UNITNUMRED has the bad value \"7\": the map has 6 UNITs of Red",
        ),
        ("1,1,cannon", "1,1,canon", "line 6: UNIT has the bad value \"1,1,canon,0,10,0\": unknown unit"),
        (
            "1,2,panzer",
            "1,1,panzer",
            "line 7: UNIT has the bad value \"1,1,panzer,0,10,1\": there are two units on 1,1",
        ),
        (
            "0,1,1,3,1,2,1,1,0",
            "0,1,1,3,1,2,1,0",
            "line 19: MAP has the bad value \"0,1,1,3,1,2,1,0\": it has 8 cells",
        ),
        ("0,1,1,3,1,2,1,1,0", "1,1,1,3,1,2,1,1,0", "must be terrain 0"),
        ("SIZEY[8]", "SIZEY[9]", "SIZEY has the bad value \"9\": the map has 8 MAP rows"),
        ("SIZEX[9]", "SIZEX[99]", "from 3 to 18"),
        ("TURNLIMIT[20]", "", "the map has no TURNLIMIT"),
        ("cannon,0,10", "cannon,0,11", "from 1 to 10 HP"),
    ] {
        let error = record::read::<Tubstap>(&CROSSING.replacen(good, bad, 1), None, &NoRules).unwrap_err();
        assert_has(&error.to_string(), message);
    }
}

#[test]
fn a_record_with_the_wrong_damage_names_the_action() {
    let pgn = "[FEN \"3x1:ppp 1,1:P10 3,1:P10 r 0/9 0\"]\n1,1-2,1x3,1 {first blood} 3,1-3,1x2,1";
    let record = &record::read::<Tubstap>(pgn, None, &NoRules).unwrap().entries[0].record;
    let text = record::write(&[record], "sgf").unwrap().text;
    assert_has(&text, "TURNINFO[0,0,1];\nACTION[0,2,1,1,1,1,3,1,2,5,3];\nCOM[first blood,0];\n");
    let mut named = record.clone();
    named.tags.push(("Red".to_owned(), "a]b".to_owned()));
    assert!(record::write(&[&named], "sgf").unwrap().losses.contains(&record::Loss::Signs));
    let fault = |text: &str| {
        let entry = record::read::<Tubstap>(text, None, &NoRules).unwrap().entries.remove(0);
        (
            entry.record.ply(entry.record.line_end(ROOT)),
            entry.fault.map_or(String::new(), |fault| fault.to_string()),
        )
    };
    assert_eq!(fault(&text), (2, String::new()));
    assert_has(
        &fault(&text.replace("2,5,3]", "2,6,3]")).1,
        "action 1, 1,1-2,1x3,1, deals 5 and takes 3 by the rules, not 6 and 3",
    );
    assert_has(&fault(&text[..text.rfind("ACTION").unwrap()]).1, "TURNINFO has the bad value \"1,1,1\"");
}

#[test]
fn shift_jis_is_read_and_written() {
    // The second byte of ー is that of a bracket.
    let (home, comment) = (Home::new(), "MAPCOM[スタンダード]");
    home.write("utf8.tbsmap", &CROSSING.replace("AUTHOR[plyscope];\nMAPCOM", &format!("{comment};\nOTHER")));
    let bytes = home.command("convert utf8.tbsmap --to tbsmap --encoding shift_jis").output().unwrap().stdout;
    assert!(std::str::from_utf8(&bytes).is_err());
    std::fs::write(home.path("map.txt"), bytes).unwrap();
    let text =
        String::from_utf8(home.command("convert map.txt --to tbsmap").output().unwrap().stdout).unwrap();
    assert_has(&text, comment);
}

#[test]
fn every_player_gives_a_whole_turn_within_its_nodes_on_any_threads() {
    let (start, judge) = (History::new(Tubstap::default()), HitPoints::default());
    for (algorithm, threads) in PLAYERS.into_iter().flat_map(|algorithm| [(algorithm, 1), (algorithm, 2)]) {
        let mut options = options(algorithm).with(Switch::Widening);
        options.threads = threads;
        let report = search(&start, &judge, &options, &limits(600), &mut ());
        let mut game = start.clone();
        game.extend(start.position().turn_in(&report.lines[0].moves).iter().copied());
        assert!(report.nodes <= 600 && game.position().side_to_move() == BLUE, "{algorithm:?}");
        for nodes in 1..6 {
            let only = &start.position().legal_moves()[5..6];
            let mut request = Request::new(&start, options, limits(nodes));
            request.only = only;
            let report = request.run(&judge, &mut Table::default(), &mut ());
            assert!(report.nodes <= nodes && report.best_move() == Some(only[0]), "{algorithm:?} {nodes}");
        }
    }
}

#[test]
fn every_player_finds_the_order_that_wins() {
    // The panzer reaches the far cannon only once its own cannon has cleared the way.
    let start = History::new(position("5x1:rrrrr 2,1:P10/1,1:U10 3,1:I3/5,1:U3 r 0/3 99"));
    for algorithm in PLAYERS {
        let report = search(&start, &HitPoints::default(), &options(algorithm), &limits(3_000), &mut ());
        assert_eq!(
            start.position().line_text(&report.lines[0].moves),
            ["1,1-1,1x3,1", "2,1-4,1x5,1"],
            "{algorithm:?}"
        );
        assert!(algorithm == Algorithm::Uct || report.stop == Stop::Solved);
    }
}

#[test]
fn dlmc_and_climbing_put_the_wall_in_front_of_the_cannon() {
    let start = History::new(position("7x1:rrrcrrr 3,1:U10/1,1:I10 7,1:P10 r 0/9 0"));
    for algorithm in [Algorithm::Dlmc, Algorithm::Climb] {
        let report = search(&start, &HitPoints::default(), &options(algorithm), &limits(7_500), &mut ());
        assert!(
            start.position().line_text(&report.lines[0].moves).contains(&"1,1-4,1".to_owned()),
            "{algorithm:?}"
        );
    }
}

#[test]
fn the_hybrid_has_the_papers_numbers_and_plays_the_turn_that_scored_more() {
    let (start, mut statistics) = (History::new(Tubstap::default()), Statistics::default());
    let mut options = options(Algorithm::Hybrid).with(Switch::Widening);
    options.trials.uct_nodes = 25;
    let report = search(&start, &HitPoints::default(), &options, &limits(10_100), &mut statistics);
    let [chosen, other] = statistics.candidates() else { panic!("there are two candidates") };
    assert_eq!(
        (report.nodes, statistics.turns().1, chosen.samples().visits, other.samples().visits),
        (10_100, 150, 50, 50)
    );
    assert!(chosen.samples().win_rate >= other.samples().win_rate && chosen.by != other.by);
    assert_eq!(chosen.moves, report.lines[0].moves);
}

#[test]
fn the_policies_set_the_depth_of_the_simulations() {
    let home = Home::new();
    home.write("late.epd", "5x1:ppspp 1,1:P4 5,1:P10 r 18/40 0");
    let depth = |policy| {
        home.json(&format!("analyze late.epd --engine dlmc,nodes=50,policy={policy}"))["depth"].clone()
    };
    assert_eq!(["none", "fixed", "linear", "fuzzy"].map(depth), [2, 2, 3, 4]);
}

#[test]
fn the_experiment_has_its_three_tables() {
    let found = Home::new().json("experiment dlmc --games 2 --time 1");
    assert_has(&found.to_string(), "first turn by dlmc");
    assert_eq!(found["tables"].as_array().unwrap().len(), 3);
}
