//! Finding positions in which one move is clearly the best, and grading them.

use super::{Chance, Critic};
use crate::any::{GRADE_TAG, Move, Position};
use crate::game::Captures;
use crate::game::Game;
use crate::game::History;
use crate::record::{BEST_MOVES, ROOT, Record};
use crate::search::{Limits, Line, Observer, Options, Request, Table};

pub const SOLUTION_TAG: &str = "pv";

/// The searches that a position must pass, as multiples of the critic's nodes. The first is only a quick filter.
const EFFORTS: [f64; 3] = [0.05, 0.5, 8.0];
/// The winning chance by which the best move must beat the next.
const LEAST_GAP: f64 = 0.17;
/// The best move must at least keep the game level; from the second figure on, it gets ahead.
const HOLDS: Chance = Chance(0.45);
const GETS_AHEAD: Chance = Chance(0.62);
const LEAST_CHOICES: usize = 6;
const PROVING_EFFORT: u32 = 20_000;
const MOVES_OF_TWO_TURNS: u32 = 4;
pub const SOLUTION_PLIES: usize = 8;
/// The deepest plain search that grades a puzzle.
const GRADING_DEPTH: u32 = 6;

/// By how far ahead a plain search must look to find the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Easy,
    Medium,
    Hard,
}

impl Grade {
    pub const ALL: [Grade; 3] = [Grade::Easy, Grade::Medium, Grade::Hard];

    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }

    fn of_depth(depth: u32) -> Grade {
        match depth {
            ..=1 => Grade::Easy,
            2..=3 => Grade::Medium,
            _ => Grade::Hard,
        }
    }
}

pub struct Puzzle {
    pub position: Position,
    pub solution: Vec<Move>,
    pub chance: Chance,
    /// From this depth on, a plain search that follows captures to their end finds the move.
    pub depth: u32,
}

impl Puzzle {
    pub fn grade(&self) -> Grade {
        Grade::of_depth(self.depth)
    }

    pub fn record(&self, number: usize) -> Record<Position> {
        let (mut record, moves) =
            (Record::new(self.position.clone()), self.position.line_text(&self.solution));
        record.set_tag("id", &format!("Puzzle {number}"));
        record.set_tag(BEST_MOVES, &moves[..self.position.turn_in(&self.solution).len()].join(" "));
        record.set_tag(GRADE_TAG, self.grade().name());
        record.set_tag(SOLUTION_TAG, &moves.join(" "));
        let aim = if self.chance >= GETS_AHEAD { "comes out ahead" } else { "holds the balance" };
        let task = if self.position.game().pairs {
            "Start a win by continuous threats.".to_owned()
        } else {
            format!("Only one move {aim}.")
        };
        record.annotate(ROOT).remark(&task);
        record
    }
}

/// A game's puzzles of the grades `wanted`: the first of each, since those that follow often repeat it.
pub fn puzzles_in(
    game: &History<Position>,
    critic: &Critic,
    wanted: &[Grade],
    table: &mut Table,
    observer: &mut dyn Observer<Position>,
) -> Vec<Puzzle> {
    let mut found: Vec<Puzzle> = Vec::new();
    let positions = game.positions();
    for (ply, position) in positions.iter().enumerate() {
        let is_wanted = |grade| wanted.contains(&grade) && found.iter().all(|puzzle| puzzle.grade() != grade);
        // In mid-exchange the one good move is to take back, which is no puzzle.
        let follows_capture = ply > 0 && positions[ply - 1].is_capture(game.moves()[ply - 1]);
        if position.game().pairs {
            let puzzle = forced_win(position, critic).filter(|puzzle| is_wanted(puzzle.grade()));
            found.extend(puzzle);
        } else if !follows_capture && position.count_moves() >= LEAST_CHOICES {
            let puzzle = examine(position, critic, is_wanted, table, observer);
            found.extend(puzzle);
        }
    }
    found
}

/// Where a turn is a pair, a puzzle is a win by continuous threats, graded by the turns of threats that it takes.
fn forced_win(position: &Position, critic: &Critic) -> Option<Puzzle> {
    let is_open = !position.is_mid_turn() && position.outcome().is_none();
    let solution = is_open.then(|| critic.engine().evaluator().prove(position, PROVING_EFFORT))??;
    let depth = solution.len() as u32 / MOVES_OF_TWO_TURNS;
    (depth > 0).then(|| Puzzle { position: position.clone(), solution, chance: Chance(1.0), depth })
}

/// A puzzle is shown without the moves that led to it, so it is searched without them.
fn examine(
    position: &Position,
    critic: &Critic,
    is_wanted: impl Fn(Grade) -> bool,
    table: &mut Table,
    observer: &mut dyn Observer<Position>,
) -> Option<Puzzle> {
    let (history, [filter, checks @ ..]) = (History::new(position.clone()), EFFORTS);
    let mut best = clear_best(critic.rank(&history, 2, filter, table, observer).ok()?, critic)?;
    let mv = best.moves[0];
    let mut misses = |depth: &u32| {
        let mut options = Options::classic();
        options.hash_mib = 1;
        let plain = Request::new(&history, options, Limits::depth(*depth));
        critic.engine().evaluator().search(&plain, table, observer).best_move() != Some(mv)
    };
    let depth = 1 + (1..=GRADING_DEPTH).rfind(&mut misses).unwrap_or(0);
    if !is_wanted(Grade::of_depth(depth)) {
        return None;
    }
    for effort in checks {
        best = clear_best(critic.rank(&history, 2, effort, table, observer).ok()?, critic)
            .filter(|line| line.moves[0] == mv)?;
    }
    best.moves.truncate(SOLUTION_PLIES);
    let chance = critic.yardstick.chance(best.score);
    Some(Puzzle { position: position.clone(), solution: best.moves, chance, depth })
}

fn clear_best(lines: Vec<Line<Move>>, critic: &Critic) -> Option<Line<Move>> {
    let [best, second] = <[_; 2]>::try_from(lines).ok()?;
    let [chance, other] = [best.score, second.score].map(|score| critic.yardstick.chance(score));
    (chance >= HOLDS && chance.loss_to(other) >= LEAST_GAP && other < GETS_AHEAD).then_some(best)
}
