//! The lines that searches have found, kept so that they outlast the position on show, and the program.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::any::{Move, Position};
use crate::game::{History, Score, digest, mixed};
use crate::search::{Line, Samples};

/// Past this, the oldest pages are dropped.
const MOST_PAGES: usize = 5_000;

/// Stands for one search of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Topic(u64);

impl Topic {
    /// Of each position of a game, from its start on. `search` describes the search.
    pub fn along(game: &History<Position>, search: &str) -> impl Iterator<Item = Topic> + use<> {
        let start = game.start();
        let words = [format!("{search} {} {:?}", start.position_text(), start.rules().tags())];
        words.into_iter().chain(start.line_text(game.moves())).scan(0, |state, word| {
            *state = mixed([*state, digest(&word)]);
            Some(Topic(*state))
        })
    }

    /// Of a further search that belongs to this one.
    pub fn sequel(self) -> Topic {
        Topic(mixed([self.0]))
    }

    /// Of a game's last position.
    pub fn of(game: &History<Position>, search: &str) -> Topic {
        Topic::along(game, search).last().unwrap_or(Topic(0))
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Page {
    topic: Topic,
    lines: Vec<WrittenLine>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct WrittenLine {
    score: i16,
    depth: u32,
    moves: String,
    /// Visits and win rate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    samples: Option<(u64, f64)>,
}

/// Pages are shared, so that a copy for saving costs little.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Notebook(VecDeque<Arc<Page>>);

impl Notebook {
    pub fn write(&mut self, topic: Topic, position: &Position, lines: &[Line<Move>]) {
        let written = |line: &Line<Move>| WrittenLine {
            score: line.score.points() as i16,
            depth: line.depth,
            moves: position.line_text(&line.moves).join(" "),
            samples: line.samples.map(|samples| (samples.visits, samples.win_rate)),
        };
        self.0.retain(|page| page.topic != topic);
        self.0.drain(..(self.0.len() + 1).saturating_sub(MOST_PAGES));
        self.0.push_back(Arc::new(Page { topic, lines: lines.iter().map(written).collect() }));
    }

    /// No lines, if there is no page or a move of it is illegal.
    pub fn read(&self, topic: Topic, position: &Position) -> Vec<Line<Move>> {
        let line = |written: &WrittenLine| {
            let moves = position.parse_line(&written.moves).ok().filter(|moves| !moves.is_empty())?;
            let samples = written.samples.map(|(visits, win_rate)| Samples { visits, win_rate });
            Some(Line {
                samples,
                ..Line::new(Score::from_points(written.score.into()), written.depth, moves)
            })
        };
        let page = self.0.iter().rfind(|page| page.topic == topic);
        page.and_then(|page| page.lines.iter().map(line).collect()).unwrap_or_default()
    }
}
