//! Reading a JSON Lines trace as steps. It is streamed, so its size is no limit.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::jsonl::{BOUNDS, LEAVES, ORDERS, Record, Stored, VERSION, VISITS};
use super::{Flow, Label, Step, Tracker};
use crate::game::{History, Notation, RuleTags, Score, Side};
use crate::search::{Entry, Options, Priority, Samples, Stop, Visit, Window};
use crate::text::quoted;

const LONGEST_LINE_MIB: u64 = 16;
const DEEPEST_PLY: usize = 1_000;
const MOST_CHILDREN: usize = 10_000;
/// Enough of a file to tell a trace by.
const SAMPLE_BYTES: u64 = 256;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{file}: line {line}: {cause}")]
pub struct TraceError {
    file: String,
    line: usize,
    cause: String,
}

impl TraceError {
    fn new(path: &Path, line: usize, cause: String) -> Self {
        TraceError { file: path.display().to_string(), line, cause }
    }
}

/// A PGN comment starts with a brace too, but not with a quoted key.
pub fn looks_like_trace(text: &str) -> bool {
    let key = text.trim_start().strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
    key.and_then(|rest| rest.split_once('"')).is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// Whether a path is a plain file that starts like a trace.
pub fn is_trace(path: &Path) -> bool {
    let mut sample = Vec::new();
    let is_read = path.is_file()
        && open(path).and_then(|file| file.take(SAMPLE_BYTES).read_to_end(&mut sample)).is_ok();
    is_read && looks_like_trace(&String::from_utf8_lossy(&sample))
}

fn open(path: &Path) -> std::io::Result<impl BufRead> {
    Ok(BufReader::new(
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(File::open(path)?),
    ))
}

/// Calls `take` with each record until it breaks or refuses one. Returns the number of lines read.
fn read_records(
    path: &Path,
    mut take: impl FnMut(Record) -> Result<Flow, String>,
) -> Result<usize, TraceError> {
    let error = |line, cause| TraceError::new(path, line, cause);
    let mut file = open(path).map_err(|cause| error(1, cause.to_string()))?;
    let mut bytes = Vec::new();
    let mut line = 0;
    loop {
        line += 1;
        bytes.clear();
        let length = (&mut file)
            .take(LONGEST_LINE_MIB << 20)
            .read_until(b'\n', &mut bytes)
            .map_err(|cause| error(line, cause.to_string()))?;
        let outcome = match String::from_utf8_lossy(&bytes).trim() {
            _ if length == 0 => return Ok(line - 1),
            _ if length as u64 == LONGEST_LINE_MIB << 20 => {
                Err(format!("a line may have at most {LONGEST_LINE_MIB} MiB"))
            }
            "" => continue,
            text => serde_json::from_str(text)
                .map_err(|cause| cause.to_string().replace("line 1 ", ""))
                .and_then(&mut take),
        };
        if outcome.map_err(|cause| error(line, cause))?.is_break() {
            return Ok(line);
        }
    }
}

/// The game that a trace's `start` line names.
pub fn game_of_trace(path: &Path) -> Option<String> {
    let mut name = None;
    let first = |record| {
        if let Record::Start { game, .. } = record {
            name = game;
        }
        Ok(Flow::Break(()))
    };
    read_records(path, first).ok().and(name)
}

/// The position and the engine that a `start` line names, if there is one.
pub fn read_header<G: Notation>(
    path: &Path,
    rules: &G::Rules,
) -> Result<(Option<History<G>>, Option<String>), TraceError> {
    let mut header = (None, None);
    read_records(path, |record| {
        let Record::Start { version, game, position, moves, rules: tags, engine } = record else {
            return Ok(Flow::Break(()));
        };
        if version.is_some_and(|version| version > VERSION) {
            return Err(format!("this plyscope reads traces up to version {VERSION}; install a newer one"));
        }
        if let Some(game) = game.filter(|game| !game.eq_ignore_ascii_case(G::NAME)) {
            return Err(format!("the trace is of the game {}, not {}; use --game", quoted(&game), G::NAME));
        }
        let mut rules = rules.clone();
        for (name, value) in tags {
            rules.read_tag(&name, &value).map_err(|cause| format!("the rule {}: {cause}", quoted(&name)))?;
        }
        let start = position
            .map(|text| G::parse_position(&text, &rules))
            .transpose()
            .map_err(|cause| format!("bad position: {cause}"))?;
        let mut history =
            start.or_else(|| (!moves.is_empty()).then(|| G::start(&rules, Side::First))).map(History::new);
        if let Some(history) = &mut history {
            for word in &moves {
                let mv = history
                    .position()
                    .parse_move(word)
                    .map_err(|cause| format!("the move {} is illegal: {cause}", quoted(word)))?;
                history.play(mv);
            }
        }
        header = (history, engine);
        Ok(Flow::Break(()))
    })?;
    Ok(header)
}

pub fn replay<G: Notation>(
    path: &Path,
    root: &G,
    options: &Options,
    sink: &mut dyn FnMut(Step<G::Move>) -> Flow,
) -> Result<(), TraceError> {
    let mut reader = Reader { tracker: Tracker::new(root.clone(), options), sink, stopped: false };
    let outcome = read_records(path, |record| {
        reader.take(record)?;
        Ok(if reader.stopped { Flow::Break(()) } else { Flow::Continue(()) })
    });
    let unfinished = reader.open_id().filter(|_| !reader.stopped);
    reader.update_parent();
    reader.send(Step::End { stop: None, choice: None });
    let lines = outcome?;
    unfinished.map_or(Ok(()), |id| {
        Err(TraceError::new(path, lines, format!("the file ends before node {id} has its exit")))
    })
}

struct Reader<'a, G: Notation> {
    tracker: Tracker<G>,
    sink: &'a mut dyn FnMut(Step<G::Move>) -> Flow,
    stopped: bool,
}

/// Another engine's infinity may be larger than ours.
fn score(points: i64) -> Score {
    let most = i64::from(Score::INFINITY.points());
    Score::from_points(points.clamp(-most, most) as i32)
}

fn entry(stored: &Stored) -> Result<Entry, String> {
    Ok(Entry {
        score: score(stored.score),
        bound: BOUNDS.value(Some(&stored.bound))?,
        depth: stored.depth,
        best: None,
    })
}

impl<G: Notation> Reader<'_, G> {
    fn send(&mut self, step: Step<G::Move>) {
        if !self.stopped {
            self.tracker.apply(step);
            self.stopped = (self.sink)(step).is_break() || matches!(step, Step::End { .. });
        }
    }

    /// The ply of the innermost node that has been entered and not left.
    fn open_ply(&self) -> Option<usize> {
        self.tracker.frames.len().checked_sub(1 + usize::from(matches!(self.tracker.step, Step::Exit { .. })))
    }

    fn open_id(&self) -> Option<u64> {
        self.open_ply().map(|ply| self.tracker.frames[ply].id)
    }

    fn position(&self) -> Option<&G> {
        self.tracker.frames[self.open_ply()?].position.as_ref()
    }

    /// A file has no updates, so each is worked out from the exit before it.
    fn update_parent(&mut self) {
        let (Step::Exit { score: Some(score) }, Some(child), Some(parent)) =
            (self.tracker.step, self.tracker.current(), self.tracker.parent())
        else {
            return;
        };
        if child.visit != Visit::Sampled {
            let score = score.flipped_if(child.side != parent.side);
            let alpha =
                if self.tracker.prunes { parent.window.alpha.max(score) } else { parent.window.alpha };
            let best = parent.best.map_or(score, |best| best.max(score));
            self.send(Step::Update { score, best, window: Window { alpha, ..parent.window } });
        }
    }

    fn take(&mut self, record: Record) -> Result<(), String> {
        let samples = |visits, win_rate| Samples { visits, win_rate };
        let (id, step) = match record {
            Record::Start { .. } | Record::Unknown => return Ok(()),
            Record::Pass { depth } => (None, Step::Pass { depth }),
            Record::Enter { id, parent, mv, depth, alpha, beta, visit, order, history } => {
                let mv =
                    self.open_id().map(|_| Label::read(mv.as_deref().unwrap_or("(none)"), self.position()));
                let is_again = matches!(self.tracker.step, Step::Exit { .. })
                    && self.tracker.current().is_some_and(|left| mv.is_some() && left.mv == mv);
                let visit = if is_again && visit.is_none() {
                    Visit::Research
                } else {
                    VISITS.value(visit.as_deref())?
                };
                let window = Window {
                    alpha: alpha.map_or(-Score::INFINITY, score),
                    beta: beta.map_or(Score::INFINITY, score),
                };
                let priority = history.map_or(ORDERS.value(order.as_deref())?, Priority::History);
                (
                    parent.filter(|_| self.open_id().is_some()),
                    Step::Enter { id, mv, depth, window, visit, priority },
                )
            }
            Record::Evaluate { id, score: points, leaf } => {
                (Some(id), Step::Evaluate { score: score(points), leaf: LEAVES.value(leaf.as_deref())? })
            }
            Record::Probe { id, entry: found, settles } => {
                (Some(id), Step::Probe { entry: found.as_ref().map(entry).transpose()?, settles })
            }
            Record::Cutoff { id, skipped } => (Some(id), Step::Cutoff { skipped }),
            Record::Store { id, entry: stored } => (Some(id), Step::Store { entry: entry(&stored)? }),
            Record::Exit { id, score: points } => (Some(id), Step::Exit { score: points.map(score) }),
            Record::Weigh { id, mv, visits, win_rate, bonus } => {
                let mv = Label::read(&mv, self.position());
                (
                    Some(id),
                    Step::Weigh {
                        mv,
                        samples: samples(visits, win_rate),
                        bonus: bonus.unwrap_or(f64::INFINITY),
                    },
                )
            }
            Record::Expand { id, children } => (Some(id), Step::Expand { children }),
            Record::Playout { id, moves, reward } => {
                self.roll(&moves);
                (Some(id), Step::Playout { reward })
            }
            Record::Backup { id, visits, win_rate } => {
                (Some(id), Step::Backup { samples: samples(visits, win_rate) })
            }
            Record::End { best_move, score: points, stopped, .. } => {
                let choice = best_move
                    .zip(points)
                    .map(|(mv, points)| (Label::read(&mv, Some(&self.tracker.root)), score(points)));
                let stop = [Stop::Depth, Stop::Solved, Stop::Time, Stop::Nodes]
                    .into_iter()
                    .find(|stop| stopped.as_deref() == Some(stop.name()));
                (self.open_id(), Step::End { stop, choice })
            }
        };
        self.check(id)?;
        if !matches!(step, Step::Enter { visit: Visit::Research, .. }) {
            self.update_parent();
        }
        self.send(step);
        Ok(())
    }

    /// Each line must concern the open node, and the tree must stay within what can be shown.
    fn check(&self, id: Option<u64>) -> Result<(), String> {
        let name = |id: Option<u64>| id.map_or("no node".to_owned(), |id| format!("node {id}"));
        let ply = self.open_ply().unwrap_or(0);
        if id != self.open_id() {
            Err(format!(
                "the line is about {}, but {} is open; every enter needs its exit",
                name(id),
                name(self.open_id())
            ))
        } else if ply > DEEPEST_PLY || self.tracker.children(ply).len() > MOST_CHILDREN {
            Err(format!(
                "a trace may be at most {DEEPEST_PLY} plies deep, with {MOST_CHILDREN} children to a node"
            ))
        } else {
            Ok(())
        }
    }

    /// The moves of a playout, as far as they are legal.
    fn roll(&mut self, moves: &[String]) {
        let Some(mut position) =
            self.position().filter(|_| matches!(self.tracker.step, Step::Enter { .. })).cloned()
        else {
            return;
        };
        for word in moves {
            let Ok(mv) = position.parse_move(word) else { return };
            position = position.play(mv);
            self.send(Step::Roll { mv });
        }
    }
}
