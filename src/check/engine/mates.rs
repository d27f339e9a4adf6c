//! An engine's wins and losses against those that a full search and the end-game tables prove.

use super::samples::is_lively;
use super::{Examiner, Samples};
use crate::any::{GameSettings, Move, Position};
use crate::check::{Rule, Severity};
use crate::engine::Fault;
use crate::game::{Game, Ground, History, Outcome, Proof};
use crate::search::{Algorithm, Limits, Line, Options, Request, Switch, Table};
use crate::text::counted;

const LONGEST_WIN: u32 = 5;
const WINS_PER_LENGTH: usize = 6;
/// So far before the end of a game, a win is looked for.
const LAST_PLIES: usize = 12;
const PROOF_NODES: u64 = 100_000;
const TABLE_POSITIONS: usize = 20;
const TABLE_DEPTH: u32 = 6;
/// An engine that gives no `mate` score is taken to mean one from this many points on, and surely from these.
const LIKELY_MATE: i64 = 900;
const SURE_MATE: i64 = 9_000;

struct Win {
    history: History<Position>,
    plies: u32,
}

/// The plies of the quickest win for the side to move, by a search that leaves nothing out.
fn quickest_win(settings: &GameSettings, history: &History<Position>, table: &mut Table) -> Option<u32> {
    let switches = [Switch::Table, Switch::Ordering, Switch::Deepening];
    let options = switches.into_iter().fold(Options::textbook(Algorithm::AlphaBeta), Options::with);
    let limits = Limits { nodes: Some(PROOF_NODES), ..Limits::depth(LONGEST_WIN) };
    let report = settings.local.judge.search(&Request::new(history, options, limits), table, &mut ());
    let proof = report.score().proof().filter(|proof| proof.winning && proof.ground == Ground::End);
    proof.map(|proof| proof.plies).filter(|&plies| plies <= report.depth)
}

fn wins(examiner: &Examiner, samples: &Samples) -> Vec<Win> {
    let (mut wins, mut table) = (Vec::<Win>::new(), Table::default());
    let endings = samples.games.iter().filter(|game| game.position().outcome().is_some());
    let examples = samples.examples.iter().cloned();
    let late = endings.flat_map(|game| game.positions().into_iter().rev().take(LAST_PLIES));
    for history in
        examples.chain(late).filter(is_lively).map(History::new).take_while(|_| examiner.has_time())
    {
        if let Some(plies) = quickest_win(examiner.settings, &history, &mut table)
            && wins.iter().filter(|win| win.plies == plies).count() < WINS_PER_LENGTH
        {
            wins.push(Win { history, plies });
        }
        if wins.len() == WINS_PER_LENGTH * LONGEST_WIN.div_ceil(2) as usize {
            break;
        }
    }
    wins.sort_by_key(|win| win.plies);
    wins
}

fn points(line: &Line<Move>) -> i64 {
    line.off_scale.unwrap_or(line.score.points().into())
}

pub fn test(examiner: &mut Examiner, samples: &Samples) -> Result<(), Fault> {
    if !examiner.protocol().sets_up() {
        return Ok(());
    }
    let wins = wins(examiner, samples);
    examiner.begin_test();
    // What it gives for a win in one ply, if it gives points.
    let mut at_once: Option<i64> = None;
    for win in &wins {
        // Quiescence has its own line of code for a lost game, which only a shallow search reaches.
        for depth in [win.plies + 2, 1] {
            if !examiner.has_time() {
                break;
            }
            let line = examiner.search_to(&win.history, depth)?.lines.swap_remove(0);
            match (line.score.proof(), points(&line)) {
                (Some(claim), _) => judge_claim(examiner, win, claim, depth),
                (None, points @ LIKELY_MATE..) if win.plies == 1 => at_once = at_once.max(Some(points)),
                (None, points) if at_once.is_some_and(|most| points >= most) => {
                    let text = format!(
                        "The quickest win takes {}. At depth {depth} it gives {points}, as much as for a win in 1 ply.",
                        counted(win.plies as usize, "ply")
                    );
                    examiner.find(Rule::Mate, Severity::error_if(points >= SURE_MATE), text);
                }
                (None, ..LIKELY_MATE) if depth > win.plies && line.is_scored() && line.depth >= win.plies => {
                    let text = format!(
                        "There is a win in {}, but at depth {depth} it gives {}.",
                        counted(win.plies as usize, "ply"),
                        points(&line)
                    );
                    examiner.find(Rule::Mate, Severity::Warning, text);
                }
                _ => {}
            }
        }
    }
    against_tables(examiner, samples, at_once)
}

fn judge_claim(examiner: &mut Examiner, win: &Win, claim: Proof, depth: u32) {
    // `mate` counts moves of the winner, so it says nothing exact where a turn is several.
    let game = examiner.settings.game;
    let is_counted = !game.pairs && !game.long_turns;
    let severity = match claim.plies {
        _ if !claim.winning => Severity::Error,
        plies if is_counted && plies < win.plies => Severity::Error,
        plies if is_counted && plies > win.plies && depth > win.plies => Severity::Warning,
        _ => return,
    };
    let [truth, claimed] = [win.plies, claim.plies].map(|plies| counted(plies as usize, "ply"));
    let result = if claim.winning { "win" } else { "loss" };
    examiner.find(
        Rule::Mate,
        severity,
        format!("The quickest win takes {truth}. At depth {depth} it reports a {result} in {claimed}."),
    );
}

fn against_tables(examiner: &mut Examiner, samples: &Samples, at_once: Option<i64>) -> Result<(), Fault> {
    let judge = &examiner.settings.local.judge;
    let known = samples
        .positions
        .iter()
        .filter_map(|history| Some((history, judge.move_results(history).first()?.outcome)));
    for (history, outcome) in known.take(TABLE_POSITIONS) {
        if !examiner.has_time() {
            break;
        }
        let line = examiner.search_to(history, TABLE_DEPTH)?.lines.swap_remove(0);
        let is_near = |most: i64| most >= SURE_MATE && points(&line).abs() + 100 > most;
        let side = history.position().side_to_move();
        let winner = if points(&line) > 0 { side } else { !side };
        if (line.score.proof().is_some() || at_once.is_some_and(is_near)) && outcome != Outcome::Win(winner) {
            let game = examiner.settings.game;
            let text = format!(
                "It reports a forced win for {}, but the end-game tables have: {}.",
                game.side(winner),
                game.outcome_text(outcome)
            );
            examiner.find(Rule::Mate, Severity::Error, text);
        }
    }
    Ok(())
}
