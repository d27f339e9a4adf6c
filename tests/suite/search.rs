//! The searches, against each other and against a plain minimax written here.

use plyscope::game::surakarta::{HandMade, Surakarta};
use plyscope::game::{Evaluator, Game, Ground, History, Notation, Score, perft};
use plyscope::search::*;
use proptest::prelude::*;

use crate::support::{every_enhancement, games, played, position, seeded};

type Move = <Surakarta as Game>::Move;

fn run(history: &History<Surakarta>, options: Options, limits: Limits) -> Report<Move> {
    search(history, &HandMade::default(), &options, &limits, &mut ())
}

/// Every enhancement that leaves the minimax score alone.
fn exact() -> Options {
    Options::thorough()
        .without(Switch::Quiescence)
        .without(Switch::Repetition)
        .with(Switch::Aspiration)
        .with(Switch::Counters)
}

fn plain_minimax(position: &Surakarta, depth: u32, ply: usize) -> Score {
    match position.outcome() {
        Some(outcome) => Score::of_outcome(outcome, position.side_to_move(), ply),
        None if depth == 0 => HandMade::default().evaluate(position),
        None => position
            .legal_moves()
            .into_iter()
            .map(|mv| -plain_minimax(&position.play(mv), depth - 1, ply + 1))
            .max()
            .unwrap(),
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_textbook_searches_agree_in_score(game in games(), depth in 1..=3_u32) {
        prop_assume!(game.ending().is_none());
        let expected = plain_minimax(game.position(), depth, 0);
        for algorithm in [Algorithm::Minimax, Algorithm::AlphaBeta, Algorithm::Pvs] {
            let report = run(&game, Options::textbook(algorithm), Limits::depth(depth));
            prop_assert_eq!(report.score(), expected);
            // The line leads to the leaf that the score came from.
            let line = &report.lines[0].moves;
            let leaf = line.iter().fold(*game.position(), |position, &mv| position.play(mv));
            prop_assert_eq!(plain_minimax(&leaf, 0, line.len()).flipped_if(line.len() % 2 == 1), expected);
        }
    }

    #[test]
    fn table_ordering_aspiration_and_threads_leave_the_score_alone(game in games()) {
        let textbook = Options::textbook(Algorithm::AlphaBeta);
        let expected = run(&game, textbook, Limits::depth(4)).score();
        let mut shared = exact();
        shared.threads = 3;
        for options in [textbook.with(Switch::Table), exact(), shared] {
            prop_assert_eq!(run(&game, options, Limits::depth(4)).score(), expected);
        }
    }

    #[test]
    fn several_lines_are_the_best_moves_with_exact_scores(game in games()) {
        prop_assume!(game.ending().is_none());
        let here = game.position();
        let score_of = |mv| -plain_minimax(&here.play(mv), 2, 1);
        let mut expected: Vec<_> = here.legal_moves().into_iter().map(score_of).collect();
        expected.sort_by(|a, b| b.cmp(a));
        expected.truncate(4);
        let mut options = exact();
        options.lines = 4;
        let lines = run(&game, options, Limits::depth(3)).lines;
        prop_assert_eq!(lines.iter().map(|line| line.score).collect::<Vec<_>>(), expected);
        prop_assert!(lines.iter().all(|line| score_of(line.moves[0]) == line.score));
    }

    #[test]
    fn a_node_limit_is_exact_and_still_gives_a_move(game in games(), nodes in 1..3000_u64) {
        prop_assume!(game.ending().is_none());
        let mut limits = Limits::default();
        limits.nodes = Some(nodes);
        let report = run(&game, every_enhancement(), limits);
        prop_assert!(report.stop == Stop::Nodes && report.nodes == nodes || report.stop == Stop::Solved && report.nodes <= nodes);
        prop_assert!(game.position().legal_moves().contains(&report.best_move().unwrap()));
    }

    #[test]
    fn threads_share_a_node_limit(game in games(), nodes in 1..5000_u64, algorithm in prop::sample::select(&[Algorithm::Pvs, Algorithm::Uct][..])) {
        prop_assume!(game.ending().is_none());
        let (mut options, mut limits) = (Options::full(), Limits::default());
        (options.algorithm, options.threads, options.hash_mib, limits.nodes) = (algorithm, 3, 1, Some(nodes.min(300 + nodes / 10)));
        let report = run(&game, options, limits);
        prop_assert!(algorithm != Algorithm::Uct || Some(report.nodes) == limits.nodes);
        prop_assert!(Some(report.nodes) <= limits.nodes && game.position().legal_moves().contains(&report.best_move().unwrap()));
    }

    #[test]
    fn a_selective_search_gives_a_legal_line_and_claims_no_false_win(game in games()) {
        prop_assume!(game.ending().is_none());
        let report = run(&game, every_enhancement(), Limits::depth(6));
        let mut position = *game.position();
        for &mv in &report.lines[0].moves {
            prop_assert!(position.legal_moves().contains(&mv));
            position = position.play(mv);
        }
        if let Some(proof) = report.score().proof().filter(|proof| proof.ground == Ground::End && proof.winning) {
            prop_assert!(run(&game, exact(), Limits::depth(proof.plies)).score() >= report.score());
        }
    }

    #[test]
    fn statistics_add_up_and_change_nothing(game in games()) {
        let mut statistics = Statistics::default();
        let watched = search(&game, &HandMade::default(), &Options::full(), &Limits::depth(4), &mut statistics);
        let unwatched = run(&game, Options::full(), Limits::depth(4));
        prop_assert_eq!((watched.nodes, &watched.lines), (unwatched.nodes, &unwatched.lines));
        prop_assert_eq!(statistics.iterations().map(Iteration::nodes).sum::<u64>(), watched.nodes);
        for pass in statistics.iterations() {
            prop_assert_eq!(1 + pass.root_moves.iter().map(|root_move| root_move.nodes).sum::<u64>(), pass.nodes());
        }
    }
}

#[test]
fn minimax_enters_every_position_once() {
    let start = Surakarta::default();
    let report = run(&History::new(start), Options::textbook(Algorithm::Minimax), Limits::depth(3));
    assert_eq!(
        (report.nodes, report.leaves),
        ((0..=3).map(|depth| perft(&start, depth)).sum(), perft(&start, 3))
    );
}

#[test]
fn quiescence_sees_the_recapture() {
    // White can take on b1, but is then taken from c2.
    let game = History::new(position("5b/6/6/6/w1b3/1b3w w"));
    let textbook = Options::textbook(Algorithm::AlphaBeta);
    let [greedy, careful] = [textbook, textbook.with(Switch::Quiescence)]
        .map(|options| run(&game, options, Limits::depth(1)).score().points());
    assert!(greedy > -50 && careful < -50, "{greedy} {careful}");
}

#[test]
fn the_side_ahead_takes_a_third_repetition_and_the_last_quiet_ply() {
    let stalled_win = |history: &History<Surakarta>| {
        let report = run(history, Options::full(), Limits::depth(2));
        let proof = report.score().proof().filter(|proof| proof.ground == Ground::Stall && proof.winning);
        proof.map(|proof| (history.position().move_text(report.best_move().unwrap()), proof.plies))
    };
    let (start, round) = (position("bbbbbb/bbbbb1/6/6/wwwwww/wwwwww b"), "a5-a4 a2-a3 a4-a5 ");
    assert_eq!(stalled_win(&played(start, round)), None);
    assert_eq!(stalled_win(&played(start, &format!("{round} a3-a2 {round}"))), Some(("a3-a2".to_owned(), 1)));
    assert_eq!(stalled_win(&History::new(position("5b/6/6/6/6/w4w w 49"))).map(|(_, plies)| plies), Some(1));
}

#[test]
fn a_forced_win_stops_the_deepening() {
    let report = run(&History::new(position("6/6/6/6/w5/1b4 w")), Options::full(), Limits::default());
    assert_eq!((report.stop, report.depth, report.score().to_string()), (Stop::Solved, 1, "+#1".to_owned()));
}

/// Counts what only one switch can make a search do.
#[derive(Default)]
struct Signs(std::collections::HashSet<&'static str>);

impl Observer<Surakarta> for Signs {
    fn observe(&mut self, _: &Surakarta, _: usize, event: Event<'_, Move>) {
        let switch = match event {
            Event::Enter { visit: Visit::Aspired, .. } => Switch::Aspiration,
            Event::Enter { visit: Visit::Reduced, .. }
            | Event::Pruned { shortcut: Shortcut::Unfamiliar, .. } => Switch::Reductions,
            Event::Pruned { shortcut: Shortcut::NullMove, .. } => Switch::NullMove,
            Event::Pruned { shortcut: Shortcut::ProbCut, .. } => Switch::ProbCut,
            Event::Pruned { shortcut: Shortcut::Exchange | Shortcut::EvenTrade, .. } => Switch::Exchanges,
            Event::Pruned { .. } => Switch::Futility,
            Event::Chose { priority: Priority::History(_), .. } => Switch::History,
            Event::Chose { priority: Priority::Counter, .. } => Switch::Counters,
            _ => return,
        };
        self.0.insert(switch.name());
    }
}

#[test]
fn each_switch_turns_off_its_own_enhancement() {
    use Switch::{Aspiration, Counters, Exchanges, Futility, NullMove, ProbCut, Reductions};
    let game = History::new(position("bb2bb/1bb1bw/1bb1b1/1www2/1wwww1/ww2w1 b"));
    let signs = |options| {
        let mut signs = Signs::default();
        search(&game, &HandMade::default(), &options, &Limits::depth(10), &mut signs);
        signs.0
    };
    let all = signs(every_enhancement());
    for switch in [Aspiration, Reductions, NullMove, ProbCut, Exchanges, Futility, Switch::History, Counters]
    {
        assert!(
            all.contains(switch.name())
                && !signs(every_enhancement().without(switch)).contains(switch.name()),
            "{switch:?}"
        );
    }
}

#[test]
fn the_countdown_helps_the_side_ahead_and_flattens_a_level_game() {
    let estimates = |board: &str| {
        let options = Options::textbook(Algorithm::AlphaBeta).with(Switch::Countdown);
        [0, 40].map(|quiet| {
            run(&History::new(position(&format!("{board} w {quiet}"))), options, Limits::depth(1))
                .score()
                .points()
        })
    };
    let (ahead, behind, level) =
        (estimates("b4b/6/6/6/6/w1w2w"), estimates("b1b2b/6/6/6/6/w4w"), estimates("b4b/6/6/2ww2/6/6"));
    assert!(
        ahead[1] > ahead[0] && behind[1] < behind[0] && (0..level[0]).contains(&level[1]),
        "{ahead:?} {behind:?} {level:?}"
    );
}

#[test]
fn a_carried_table_saves_work_and_a_plain_search_ignores_it() {
    let (game, mut table) = (History::new(Surakarta::default()), Table::default());
    let mut request = Request::new(&game, Options::full(), Limits::depth(8));
    let [first, second, plain] = [true, true, false].map(|carries| {
        request.carries_table = carries;
        request.run(&HandMade::default(), &mut table, &mut ()).nodes
    });
    assert!(second < first / 2 && plain == first, "{first} {second} {plain}");
}
