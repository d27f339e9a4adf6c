//! The `info` message, in which an engine reports a line.

use std::time::Duration;

use super::Words;
use crate::any::{Move, Position};
use crate::game::Game;
use crate::game::{Ground, Outcome, Score, Side};
use crate::search::depth::Finding;
use crate::search::{Bound, Line, MAX_PLY, Progress, Report, Stop};

/// The message for the line of rank `index`, from 0.
pub fn write(position: &Position, line: &Line<Move>, index: usize, progress: Progress) -> String {
    let score = match line.score.proof().filter(|proof| proof.ground == Ground::End) {
        Some(proof) => format!("mate {}{}", if proof.winning { "" } else { "-" }, proof.plies.div_ceil(2)),
        None => format!("cp {}", line.score.points()),
    };
    let Progress { nodes, elapsed, .. } = progress;
    format!(
        "info depth {} multipv {} score {score} nodes {nodes} time {} nps {} pv {}",
        line.depth,
        index + 1,
        elapsed.as_millis(),
        u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1),
        position.engine_line(&line.moves),
    )
}

/// What an engine has reported of one search.
pub struct Reported {
    /// Best first. The moves of one may be missing, since engines may give a score alone.
    lines: Vec<Line<Move>>,
    /// The latest line of each root move that has had one.
    by_move: Vec<Line<Move>>,
    pub nodes: u64,
    depth: u32,
    /// The greatest depth of an exact score, once there is a score.
    finished: Option<u32>,
    pub illegal_line: Option<String>,
}

impl Reported {
    pub fn new() -> Self {
        Reported {
            lines: Vec::new(),
            by_move: Vec::new(),
            nodes: 0,
            depth: 0,
            finished: None,
            illegal_line: None,
        }
    }

    /// Takes in a message. Whatever makes no sense is passed over, and a line ends at an illegal move.
    pub fn read(&mut self, position: &Position, words: &Words, most_lines: usize) {
        if words.first() != "info" || words.has("string") {
            return;
        }
        self.nodes = words.number("nodes").map_or(self.nodes, |nodes| nodes.max(0) as u64);
        self.depth = words.number("depth").map_or(self.depth, |depth| depth.clamp(0, u16::MAX.into()) as u32);
        let mut reached = position.clone();
        let legal = |word: &&str| reached.parse_move(word).ok().inspect(|&mv| reached = reached.play(mv));
        let moves: Vec<_> = words.after("pv").iter().take(MAX_PLY).map_while(legal).collect();
        // Other keywords may follow a line.
        if let Some(word) =
            words.after("pv").get(moves.len()).filter(|word| (position.game().looks_like_move)(word))
            && let Err(cause) = reached.parse_move(word)
        {
            let line = words.after("pv")[..=moves.len()].join(" ");
            self.illegal_line.get_or_insert(format!(
                "At depth {} it reports the line {line}, whose last move is illegal: {cause}.",
                self.depth
            ));
        }
        let estimate = |points: i64| Score::estimate(points.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
        let Some(score) = words.number("cp").map(estimate).or(words.number("mate").map(mate)) else { return };
        if moves.is_empty() && (words.has("currmove") || !words.after("pv").is_empty()) {
            return;
        }
        let bounds = [("lowerbound", Bound::Lower), ("upperbound", Bound::Upper)];
        let line = Line {
            bound: bounds
                .into_iter()
                .find(|(word, _)| words.has(word))
                .map_or(Bound::Exact, |(_, bound)| bound),
            off_scale: words.number("cp").filter(|&points| points != i64::from(score.points())),
            wdl: wdl(words.after("wdl")),
            ..Line::new(score, self.depth, moves)
        };
        self.finished = self.finished.max(Some(if line.bound == Bound::Exact { self.depth } else { 0 }));
        self.by_move.retain(|other| other.moves.first() != line.moves.first());
        self.by_move.push(line.clone());
        match words.number("multipv").unwrap_or(1).max(1) as usize - 1 {
            index if index < self.lines.len() => self.lines[index] = line,
            index if index == self.lines.len() && index < most_lines => self.lines.push(line),
            _ => {}
        }
    }

    /// The best line, if it is all that is wanted of an iteration: exact, with a move, and as deep as the others.
    pub fn finding(&self, elapsed: Duration) -> Option<Finding<Move>> {
        let best = self.lines.first().filter(|line| line.bound == Bound::Exact && line.depth > 0)?;
        self.lines.iter().all(|line| line.depth >= best.depth).then_some(Finding {
            depth: best.depth,
            best: *best.moves.first()?,
            score: best.score,
            share: None,
            nodes: self.nodes,
            elapsed,
            spent: None,
        })
    }

    pub fn with_moves(&self) -> Vec<Line<Move>> {
        self.lines.iter().filter(|line| !line.moves.is_empty()).cloned().collect()
    }

    /// The move that is played comes first, with the last score that was its own.
    pub fn into_report(self, played: Move, elapsed: Duration, stop: Stop) -> Report<Move> {
        let bare = self.lines.first().filter(|line| line.moves.is_empty());
        let own = bare.map(|line| Line { moves: vec![played], ..line.clone() });
        let own =
            own.or_else(|| self.by_move.iter().find(|line| line.moves.first() == Some(&played)).cloned());
        let others = self.with_moves().into_iter().filter(|line| line.moves[0] != played);
        let lines = [own.unwrap_or(Line::unscored(played))].into_iter().chain(others);
        let report =
            Report::of_lines(lines.take(self.lines.len().max(1)).collect(), self.nodes, elapsed, stop);
        let finished = self.finished.unwrap_or(self.depth);
        Report { depth: if report.depth == 0 { finished } else { finished.min(report.depth) }, ..report }
    }
}

/// The three numbers at the start of some words, as shares of their sum. That is a thousand, by custom.
fn wdl(words: &[&str]) -> Option<[f64; 3]> {
    let [wins, draws, losses] = words.first_chunk()?.map(|word| word.parse::<u16>().ok().map(f64::from));
    let counts = [wins?, draws?, losses?];
    let sum = Some(counts.iter().sum::<f64>()).filter(|&sum| sum > 0.0)?;
    Some(counts.map(|count| count / sum))
}

/// A win in so many moves of the side to move, or a loss if they are not above 0.
fn mate(moves: i64) -> Score {
    let plies = 2 * moves.unsigned_abs().min(MAX_PLY as u64) as usize - usize::from(moves > 0);
    Score::of_outcome(Outcome::Win(Side::First), Side::First, plies).flipped_if(moves <= 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::any::GameSettings;

    #[test]
    fn a_line_survives_the_round_trip_and_nonsense_does_no_harm() {
        let start = GameSettings::default().new_game();
        let mut reported = Reported::new();
        for score in [mate(3), mate(-2), Score::estimate(-41)] {
            let line = Line::new(score, 7, vec![start.parse_move("b2-b3").unwrap()]);
            let text = write(&start, &line, 0, Progress { nodes: 90, ..Progress::default() });
            reported.read(&start, &Words::of(&(text + " a1-a6 a5-a4")), 1);
            assert_eq!((&reported.lines[..], reported.nodes), (&[line][..], 90));
        }
        assert_eq!([mate(3), mate(-2)].map(|score| score.to_string()), ["+#5", "-#4"]);
        for text in ["info string score cp 5", "info multipv 9999999 score cp 5", "info score cp nodes"] {
            reported.read(&start, &Words::of(text), 3);
        }
        assert_eq!(reported.lines.iter().map(|line| line.score.points()).collect::<Vec<_>>(), [-41]);
    }
}
