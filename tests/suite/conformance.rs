//! What must hold of every game. A new game gets a line at the foot.

use plyscope::game::chess::{Chess, Tapered, Variant};
use plyscope::game::connect4::OpenFours;
use plyscope::game::nim::NimSum;
use plyscope::game::tictactoe::OpenLines;
use std::collections::HashMap;

use plyscope::game::connect6::{Connect6, Point, RoadCounter};
use plyscope::game::nogo::{NoGo, PointCounter};
use plyscope::game::surakarta::{HandMade, Surakarta};
use plyscope::game::tree::{LeafValues, Tree};
use plyscope::game::tubstap::{HitPoints, Tubstap};
use plyscope::game::{Captures, Evaluator, Game, History, NoRules, Notation, Side};
use plyscope::record::{self, Loss, ROOT, Record, Recorded};
use plyscope::search::{Algorithm, Limits, Options, Switch, search};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const GAMES: u64 = 12;

struct Subject<G: Game, E> {
    start: G,
    evaluator: E,
    /// Which moves random play prefers.
    is_likely: fn(G::Move) -> bool,
    /// At which the searches are compared.
    depth: u32,
    width: Option<usize>,
}

impl<G: Captures + Recorded, E: Evaluator<G>> Subject<G, E> {
    fn games(&self) -> impl Iterator<Item = History<G>> {
        (0..GAMES).map(|seed| {
            let (mut chance, mut game) =
                (Xoshiro256PlusPlus::seed_from_u64(seed), History::new(self.start.clone()));
            while game.ending().is_none() {
                let likely: Vec<_> =
                    game.position().legal_moves().into_iter().filter(|&mv| (self.is_likely)(mv)).collect();
                game.play(match likely.len() {
                    0 => game.position().random_move(true, |count| chance.random_range(0..count)),
                    count => likely[chance.random_range(0..count)],
                });
            }
            game
        })
    }

    fn positions(&self) -> impl Iterator<Item = G> {
        self.games().flat_map(|game| game.positions())
    }

    fn check_moves(&self) {
        for position in self.positions() {
            let moves = position.legal_moves();
            assert_eq!(
                (moves.len(), moves.is_empty()),
                (position.count_moves(), position.outcome().is_some())
            );
            assert!(moves.len() <= G::MOST_MOVES);
            let mut parts = Vec::new();
            position.visit_captures(|mv| parts.push(mv));
            position.visit_quiets(|mv| parts.push(mv));
            assert!(
                moves.is_empty() || parts.len() == moves.len() && parts.iter().all(|mv| moves.contains(mv))
            );
            for mv in moves.into_iter().step_by(if G::LONG_TURNS { 7 } else { 1 }) {
                let (id, text) = (G::move_id(mv), position.move_text(mv));
                assert!(usize::from(id) < G::MOVE_IDS && position.move_with_id(id) == Some(mv), "{text}");
                assert!(G::looks_like_move(&text) && position.parse_move(&text).ok() == Some(mv), "{text}");
            }
        }
    }

    fn check_positions_and_keys(&self) {
        let mut seen = HashMap::new();
        for position in self.positions() {
            let text = position.position_text();
            let copy = G::parse_position(&text, &position.rules()).unwrap();
            assert_eq!(
                (copy.position_text(), copy.key(), copy.legal_moves()),
                (text.clone(), position.key(), position.legal_moves())
            );
            // The key leaves out the counters, but nothing that decides the moves.
            let moves = format!("{:?} {:?}", position.side_to_move(), position.legal_moves());
            assert_eq!(*seen.entry(position.key()).or_insert(moves.clone()), moves, "{text}");
            if position.outcome().is_none() && !self.evaluator.terms(&position).is_empty() {
                let sum: i32 = self.evaluator.terms(&position).iter().map(|term| term.own - term.enemy).sum();
                assert_eq!(sum, self.evaluator.evaluate(&position).points(), "{text}");
            }
        }
    }

    fn check_records(&self) {
        for game in self.games() {
            let mut record = Record::new(game.start().clone());
            let end = game.moves().iter().try_fold(ROOT, |node, &mv| record.play(node, mv)).unwrap();
            record.annotate(end).remark("a ] b } c \\ d");
            for mv in game.start().legal_moves().into_iter().take(2) {
                record.play(ROOT, mv).unwrap();
            }
            for format in record::formats::<G>() {
                let written = record::write(&[&record], format.name).unwrap();
                // A position alone may read as well in another format.
                let named = written.losses.contains(&Loss::Moves).then_some(format.name);
                let file = record::read::<G>(&written.text, named, &game.start().rules()).unwrap();
                let (copy, losses) = (&file.entries[0].record, &written.losses);
                assert!(file.format == format.name && file.faults().count() == 0, "{}", written.text);
                assert!(format.name != "pgn" || losses.is_empty());
                if !losses.contains(&Loss::Moves) && !losses.contains(&Loss::FirstMover) {
                    assert_eq!(copy.history(copy.line_end(ROOT)).moves(), game.moves(), "{}", written.text);
                    assert_eq!(copy.size() == record.size(), !losses.contains(&Loss::Variations));
                }
            }
        }
    }

    fn check_searches(&self) {
        let exact = [Switch::Deepening, Switch::Table, Switch::Ordering, Switch::History];
        let textbook = [Algorithm::Minimax, Algorithm::AlphaBeta, Algorithm::Pvs].map(Options::textbook);
        for game in self.games().map(|game| game.until(game.moves().len() / 3)) {
            let score = |mut options: Options| {
                (options.width, options.hash_mib) = (self.width, 1);
                search(&game, &self.evaluator, &options, &Limits::depth(self.depth), &mut ()).score()
            };
            let scores: Vec<_> = textbook
                .into_iter()
                .chain([exact.into_iter().fold(textbook[2], Options::with)])
                .map(score)
                .collect();
            assert!(
                scores.iter().all(|&score| score == scores[0]),
                "{scores:?} at {}",
                game.position().position_text()
            );
        }
    }

    fn check(self) {
        self.check_moves();
        self.check_positions_and_keys();
        self.check_records();
        self.check_searches();
    }
}

#[test]
fn surakarta() {
    Subject {
        start: Surakarta::default(),
        evaluator: HandMade::default(),
        is_likely: |_| false,
        depth: 3,
        width: None,
    }
    .check();
}

#[test]
fn tree() {
    let start = Tree::start(&Default::default(), Side::First);
    Subject { start, evaluator: LeafValues, is_likely: |_| false, depth: 2, width: None }.check();
}

#[test]
fn connect6() {
    let is_likely = |point: Point| point.distance(Point::CENTRE) < 5;
    Subject {
        start: Connect6::default(),
        evaluator: RoadCounter::default(),
        is_likely,
        depth: 3,
        width: Some(5),
    }
    .check();
}

#[test]
fn nogo() {
    let start = NoGo::default();
    Subject { start, evaluator: PointCounter::default(), is_likely: |_| false, depth: 2, width: None }
        .check();
}

#[test]
fn tubstap() {
    // The second map is too large for one word of bits.
    let rows = ["ppfpppmppp", "prrrrrrrrp", "ppsspfcppp"].repeat(3).join("/");
    let large = format!("10x9:{rows} 1,1:F10/2,4:U7/3,5:I10* 10,9:A10/9,4:R10/8,5:P4 r 0/12 5");
    for start in [Tubstap::default(), Tubstap::parse_position(&large, &NoRules).unwrap()] {
        Subject { start, evaluator: HitPoints::default(), is_likely: |_| false, depth: 2, width: None }
            .check();
    }
}

#[test]
fn the_games_of_a_course() {
    fn check<G: Captures + Recorded>(evaluator: impl Evaluator<G>) {
        let start = G::start(&Default::default(), Side::First);
        Subject { start, evaluator, is_likely: |_| false, depth: 4, width: None }.check();
    }
    check(OpenLines);
    check(NimSum);
    check(OpenFours);
}

#[test]
fn chess() {
    let chess960 = "1rk2r2/pppppppp/8/8/8/8/PPPPPPPP/1RK2R2 w FBfb - 0 1";
    for start in [Chess::default(), Chess::parse_position(chess960, &Variant::Chess960).unwrap()] {
        Subject { start, evaluator: Tapered::default(), is_likely: |_| false, depth: 3, width: None }.check();
    }
}
