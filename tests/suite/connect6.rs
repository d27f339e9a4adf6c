//! What Connect6 has of its own: turns of two stones, the ranking, the threat search, its files and protocols.

use std::collections::HashSet;

use plyscope::game::NoRules;
use plyscope::game::connect6::{BLACK, Connect6, Point, RoadCounter, WHITE};
use plyscope::game::{Evaluator, Game, History, Notation, Outcome, Side, perft};
use plyscope::search::{Algorithm, Event, Limits, Observer, Options, Switch, search};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::support::{Home, assert_has};

pub fn game(stones: &str) -> History<Connect6> {
    let mut game = History::new(Connect6::default());
    game.extend(Connect6::default().parse_line(stones).unwrap());
    game
}

fn composed(black: &str, white: &str, side: Side) -> Connect6 {
    let stones = |text: &str, side| {
        text.split_whitespace().map(|word| (Point::parse(word).unwrap(), side)).collect::<Vec<_>>()
    };
    Connect6::new([stones(black, BLACK), stones(white, WHITE)].concat(), side, 2).unwrap()
}

/// Crowded positions, at the start of a turn, in which nobody has won.
fn crowded(count: u64) -> impl Iterator<Item = Connect6> {
    (0..count).map(|seed| {
        let (mut chance, mut position) = (Xoshiro256PlusPlus::seed_from_u64(seed), Connect6::default());
        while position.placed() < 17 + 2 * (seed as usize % 8) {
            let point = Point::new(chance.random_range(5..13), chance.random_range(5..13)).unwrap();
            position = position.check(point).map_or(position.clone(), |point| position.play(point));
            position = if position.outcome().is_some() { Connect6::default() } else { position };
        }
        position
    })
}

#[test]
fn six_or_more_in_any_direction_win_at_once() {
    assert_eq!(perft(&Connect6::default(), 2), 361 * 360);
    for (five, sixth) in [
        ("a1 b1 c1 d1 e1", "f1"),
        ("s19 s18 s17 s16 s15", "s14"),
        ("a19 b18 c17 e15 f14 g13", "d16"),
        ("n1 o2 p3 q4 r5", "s6"),
    ] {
        let won = composed(five, "", BLACK).play(Point::parse(sixth).unwrap());
        assert_eq!((won.outcome(), won.count_moves()), (Some(Outcome::Win(BLACK)), 0));
        assert!(won.parse_line("j10").is_ok() && won.parse_line("j10 j11").is_err());
    }
    assert_eq!(composed("q1 r1 s1 a2 b2 c2", "", BLACK).outcome(), None);
    let error = Connect6::parse_position(&format!("{}18 b", "19/".repeat(18)), &NoRules).unwrap_err();
    assert_eq!(error.to_string(), "row 1 has 18 points; it needs 19");
}

#[test]
fn the_roads_are_those_that_a_look_along_the_board_finds() {
    for position in crowded(20) {
        let mut counts = [0; 7];
        for (start, (right, up)) in
            Point::all().flat_map(|point| [(1, 0), (0, 1), (1, 1), (1, -1)].map(|way| (point, way)))
        {
            let point = |step: i8| {
                Point::new(
                    start.column().checked_add_signed(step * right)?,
                    start.row().checked_add_signed(step * up)?,
                )
            };
            let Some(road) = (0..6).map(point).collect::<Option<Vec<_>>>() else { continue };
            let stones = |side| road.iter().filter(|&&point| position.side_at(point) == Some(side)).count();
            counts[stones(WHITE)] += usize::from(stones(BLACK) == 0);
        }
        assert!(
            (1..=6)
                .all(|stones| position.roads_with(WHITE, stones) == counts[stones..].iter().sum::<usize>())
        );
    }
}

/// The keys of the positions at the end of the first turn.
#[derive(Default)]
struct Turns(Vec<u64>);

impl Observer<Connect6> for Turns {
    fn observe(&mut self, position: &Connect6, ply: usize, event: Event<'_, Point>) {
        self.0.extend(matches!((ply, event), (2, Event::Enter { .. })).then(|| position.key()));
    }
}

#[test]
fn each_pair_is_tried_once() {
    for (width, pairs) in [(Some(14), 91), (None, 358 * 357 / 2)] {
        let (mut options, mut turns) = (Options::textbook(Algorithm::Minimax), Turns::default());
        options.width = width;
        search(&game("j10 k11 l10"), &RoadCounter::default(), &options, &Limits::depth(1), &mut turns);
        assert_eq!((turns.0.len(), turns.0.iter().collect::<HashSet<_>>().len()), (pairs, pairs));
    }
}

#[test]
fn a_forced_block_is_kept_however_it_ranks() {
    let (position, mut blind) = (composed("h10 i10 j10 k10", "a1 a3 c1", WHITE), RoadCounter::default());
    blind.bonus.enemy = [0; 5];
    let mut options = Options::textbook(Algorithm::Pvs);
    options.width = Some(4);
    let threats_after = |options: Options| {
        let report = search(&History::new(position.clone()), &blind, &options, &Limits::depth(1), &mut ());
        report.lines[0].moves.iter().fold(position.clone(), |now, &point| now.play(point)).threats(BLACK)
    };
    assert!(threats_after(options) > 0 && threats_after(options.with(Switch::Threats)) == 0);
}

fn can_finish(position: &Connect6, side: Side) -> bool {
    position.roads_with(side, 4) > 0
}

/// Follows the threat search's own attacks, against every pair of stones that could matter.
fn holds(position: &Connect6) -> bool {
    let (side, mut line) = (position.side_to_move(), Vec::new());
    if can_finish(position, side)
        || !RoadCounter::default().prove(position, 100_000, &mut |point| line.push(point))
    {
        return can_finish(position, side);
    }
    let attacked = position.play(line[0]).play(line[1]);
    let is_beaten =
        |first: Point, second: Point| first == second || holds(&attacked.play(first).play(second));
    // A pair with no stone on a threat's road loses at once, unless the defender can finish first.
    !can_finish(&attacked, !side)
        && attacked
            .threatened_points(side)
            .into_iter()
            .all(|first| attacked.legal_moves().into_iter().all(|second| is_beaten(first, second)))
}

#[test]
fn a_win_by_threats_holds_against_every_defence() {
    let mut proven = 0;
    for position in crowded(300).filter(|position| !can_finish(position, position.side_to_move())) {
        let mut line = Vec::new();
        if RoadCounter::default().prove(&position, 2_000, &mut |point| line.push(point)) {
            let end = line.iter().fold(position.clone(), |now, &point| now.play(now.check(point).unwrap()));
            assert!(
                end.outcome() == Some(Outcome::Win(position.side_to_move())) && holds(&position),
                "{}",
                position.position_text()
            );
            proven += usize::from(line.len() > 6);
        }
    }
    assert!(proven >= 10, "{proven}");
}

#[test]
fn a_counter_threat_spoils_a_win() {
    let is_won = |white| {
        RoadCounter::default().prove(&composed("h10 i10 j10 h15 i15 j15", white, BLACK), 10_000, &mut |_| {})
    };
    assert!(is_won("a1 a3 a5 c1") && !is_won("c3 d3 e3 f3"));
}

#[test]
fn the_three_formats_are_told_apart_and_written_back() {
    let home = Home::new();
    let contest =
        "{[C6][甲队][乙队][后手胜][2025.12.27 14:55 北京][大赛];B(J,10)MARK[1];W(J,12);W(K,11)MARK[-2]}\n";
    std::fs::write(home.path("a.txt"), encoding_rs::GBK.encode(&contest.replace(';', ";\r\n")).0).unwrap();
    home.write("b.sgf", "(;FF[4]PB[A\\]]PW[B];B[j10];W[j12k11])");
    home.write("c.sgf", "(;GM[511];B[JJ];W[JL]C[hm](;W[KK])(;W[AA]))");
    for name in ["a.txt", "b.sgf", "c.sgf"] {
        assert_eq!(
            home.json(&format!("show {name}"))["moves"],
            serde_json::json!(["j10", "j12", "k11"]),
            "{name}"
        );
    }
    home.command("convert a.txt --to contest --encoding gb2312")
        .assert()
        .stdout(encoding_rs::GBK.encode(contest).0.to_vec())
        .stderr("");
    home.command("convert c.sgf --to sgf")
        .assert()
        .stdout("(;FF[4]CA[UTF-8];B[j10];W[j12]C[hm]\n(;W[k11])\n(;W[a1]))\n");
    for (text, says) in [
        ("(;B[j10]\n;B[j11])", "line 2: move 2, \"j11\", is illegal: it is White's turn"),
        ("(;B[j10];W[j11", "before a closing ]"),
        (
            "{[C6][a][b];B(J,10);\nW(J,10)}",
            "line 2: move 2, \"W(J,10)\", is illegal: there is a stone on j10",
        ),
    ] {
        home.write("bad", text);
        assert_has(&home.failure("show bad"), says);
    }
}

#[test]
#[cfg(unix)]
fn each_protocol_plays_a_match_against_itself() {
    let (home, program) = (Home::new(), env!("CARGO_BIN_EXE_plyscope"));
    for protocol in ["cloudict", "sau", "ugi"] {
        let outside = format!(
            "external,protocol={protocol},depth=1,cmd='{program}' engine --game connect6 --protocol {protocol} --engine level5"
        );
        let result = home.json(&format!(
            "match --game connect6 --engine \"{outside}\" --engine level2 --games 2 --out {protocol}"
        ));
        assert_eq!((&result["games"], &result["faults"]), (&2.into(), &0.into()), "{protocol}");
    }
    let script = "name\nnew black\nnew xxx\nblack JJJJ\nblack AABB\nnext\nnew xxx\nblack JJ\ndepth 1\nnext\n";
    let said = home
        .command("engine --game connect6 --protocol cloudict")
        .write_stdin(script)
        .output()
        .unwrap()
        .stdout;
    let said: Vec<_> = std::str::from_utf8(&said).unwrap().lines().map(str::to_owned).collect();
    assert!(
        said[..2] == ["name plyscope", "move JJJJ"] && said[2].contains("illegal") && said[3].len() == 9,
        "{said:?}"
    );
}

#[test]
fn the_experiment_marks_a_search_that_is_cut_short() {
    let found = Home::new().json("experiment vacancy-ranking --games 2 --time 200");
    let deepest = &found["tables"][0]["rows"][2];
    assert!(deepest[4].as_str().is_some_and(|nodes| nodes.starts_with('>')), "{found}");
    assert_eq!(found["tables"][1]["rows"][2][1], 0);
}

#[test]
fn a_win_that_starts_quietly_is_proven_and_no_defence_is_overlooked() {
    let moves = "j10 k11 k9 k10 l10 m10 l11 j11 i10 h10 j9 i12 l9 m8 h13 k12 h9 g8 l13";
    let solved =
        Home::new().json(&format!("solve --game connect6 --moves '{moves}' --engine full,nodes=20000"));
    assert_eq!(solved["winner"], "black");

    let turn = [0, 1].map(|stone| solved["pv"][stone].as_str().unwrap()).join(" ");
    let line = Connect6::default().parse_line(&format!("{moves} {turn}")).unwrap();
    let (after, counter) =
        (line.into_iter().fold(Connect6::default(), |now, stone| now.play(stone)), RoadCounter::default());
    let mut unrefuted = Vec::new();
    assert!(counter.defences(&after, 3_000, &mut |pair| {
        unrefuted.push(pair);
        true
    }));
    let near: Vec<_> =
        after.legal_moves().into_iter().filter(|point| point.distance(Point::CENTRE) <= 4).collect();
    for (place, &first) in near.iter().enumerate() {
        for &second in &near[..place] {
            let is_listed = unrefuted.contains(&[first, second]) || unrefuted.contains(&[second, first]);
            assert!(
                is_listed || counter.prove(&after.play(first).play(second), 200_000, &mut |_| ()),
                "{first} {second}"
            );
        }
    }
}
