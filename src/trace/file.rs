//! Streaming the lines of a trace, so that its size is no limit.

use std::io::{self, BufRead, Read};

use super::jsonl::Record;
use super::{Flow, TraceFile};

const LONGEST_LINE_MIB: u64 = 16;
const DEEPEST_PLY: usize = 1_000;
const MOST_CHILDREN: usize = 10_000;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{file}: line {line}: {cause}")]
pub struct TraceError {
    file: String,
    line: usize,
    cause: Damage,
}

/// What is wrong with a line.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Damage {
    #[error("a line may have at most {LONGEST_LINE_MIB} MiB")]
    TooLong,
    #[error("a trace has one JSON object a line, with no array around them and no line end inside one")]
    NotLines,
    #[error("this is not JSON from column {0} on; scores are whole numbers, and infinity is null")]
    NotJson(usize),
    #[error("the line is about {}, but {} is open; every enter needs its exit", node(*.about), node(*.open))]
    Misplaced { about: Option<u64>, open: Option<u64> },
    #[error("a trace may be at most {DEEPEST_PLY} plies deep, with {MOST_CHILDREN} children to a node")]
    TooLarge,
    #[error("the file ends before node {0} has its exit")]
    Unfinished(u64),
    /// In the words of whatever refused it.
    #[error("{0}")]
    Refused(String),
}

impl From<String> for Damage {
    fn from(cause: String) -> Damage {
        Damage::Refused(cause)
    }
}

fn node(id: Option<u64>) -> String {
    id.map_or("no node".to_owned(), |id| format!("node {id}"))
}

type Taker<'a> = &'a mut dyn FnMut(Record) -> Result<Flow, Damage>;

impl TraceFile {
    /// Calls `take` with each record until it breaks or refuses one. Each is about the open node, or enters its child.
    pub fn read(&self, take: Taker) -> Result<(), TraceError> {
        let (mut open, mut is_stopped) = (OpenNodes::default(), false);
        let lines = self.read_lines(self.text(), &mut |record| {
            open.follow(&record)?;
            let ends = matches!(record, Record::End(_));
            is_stopped = take(record)?.is_break() || ends;
            Ok(if is_stopped { Flow::Break(()) } else { Flow::Continue(()) })
        })?;
        open.innermost()
            .filter(|_| !is_stopped)
            .map_or(Ok(()), |id| Err(self.error(lines, Damage::Unfinished(id))))
    }

    /// Returns the number of lines read.
    pub(super) fn read_lines(
        &self,
        text: io::Result<impl BufRead>,
        take: Taker,
    ) -> Result<usize, TraceError> {
        let mut text = text.map_err(|cause| self.error(1, cause.to_string().into()))?;
        let mut bytes = Vec::new();
        for line in 1.. {
            bytes.clear();
            let length = (&mut text).take(LONGEST_LINE_MIB << 20).read_until(b'\n', &mut bytes);
            let outcome = match (length, bytes.trim_ascii()) {
                (Err(cause), _) => Err(format!("it cannot be read: {cause}").into()),
                (Ok(0), _) => return Ok(line - 1),
                (Ok(length), _) if length as u64 == LONGEST_LINE_MIB << 20 => Err(Damage::TooLong),
                (_, []) => continue,
                (_, [b'[', ..] | [b'{']) => Err(Damage::NotLines),
                // The strict conversion is several times as fast.
                (_, bytes) => Record::parse(
                    &str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Into::into),
                )
                .and_then(&mut *take),
            };
            if outcome.map_err(|cause| self.error(line, cause))?.is_break() {
                return Ok(line);
            }
        }
        unreachable!("a file has fewer lines than can be counted")
    }

    pub(super) fn error(&self, line: usize, cause: Damage) -> TraceError {
        TraceError { file: self.name.clone(), line, cause }
    }
}

/// The id of each node that has been entered and not left, with its number of children.
#[derive(Default)]
struct OpenNodes(Vec<(u64, usize)>);

impl OpenNodes {
    fn innermost(&self) -> Option<u64> {
        self.0.last().map(|&(id, _)| id)
    }

    fn follow(&mut self, record: &Record) -> Result<(), Damage> {
        let open = self.innermost();
        let about = match record {
            Record::Start(_) | Record::End(_) | Record::Unknown => open,
            Record::Enter(enter) => enter.parent.filter(|_| open.is_some()),
            other => other.id(),
        };
        if about != open {
            return Err(Damage::Misplaced { about, open });
        }
        if let (Record::Enter(_) | Record::Weigh(_), Some((_, children))) = (record, self.0.last_mut()) {
            *children += 1;
            if *children > MOST_CHILDREN + 1 || self.0.len() > DEEPEST_PLY + 1 {
                return Err(Damage::TooLarge);
            }
        }
        match record {
            Record::Enter(enter) => self.0.push((enter.id, 0)),
            Record::Exit(_) => drop(self.0.pop()),
            _ => {}
        }
        Ok(())
    }
}
