//! Streaming the lines of a trace, so that its size is no limit.

use std::io::{self, BufRead, Read};
use std::ops::ControlFlow;

use super::ahead::parse_ahead;
use super::jsonl::Record;
use super::{Flow, TraceFile};

const LONGEST_LINE_MIB: u64 = 16;
/// Blocks start small, since many readers want only the first lines.
const FIRST_BLOCK_BYTES: u64 = 1 << 14;
const LARGEST_BLOCK_BYTES: u64 = 1 << 23;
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
        let (mut block, mut size, mut line) = (Vec::new(), FIRST_BLOCK_BYTES, 0);
        loop {
            block.clear();
            let filled = (&mut text).take(size).read_to_end(&mut block);
            let ended =
                filled.and_then(|_| (&mut text).take(LONGEST_LINE_MIB << 20).read_until(b'\n', &mut block));
            if ended.is_err() {
                block.truncate(block.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1));
            }
            // The strict conversion is several times as fast.
            let lines = str::from_utf8(&block).map_or_else(|_| String::from_utf8_lossy(&block), Into::into);
            let flow = parse_ahead(&lines, &parse, &mut |parsed| {
                line += 1;
                match parsed.and_then(|record| record.map_or(Ok(Flow::Continue(())), &mut *take)) {
                    Ok(flow) => flow.map_break(Ok),
                    Err(cause) => ControlFlow::Break(Err(cause)),
                }
            });
            match (flow, ended) {
                (ControlFlow::Break(outcome), _) => {
                    return outcome.map(|()| line).map_err(|cause| self.error(line, cause));
                }
                (_, Err(cause)) => {
                    return Err(self.error(line + 1, format!("it cannot be read: {cause}").into()));
                }
                _ if block.is_empty() => return Ok(line),
                _ => size = LARGEST_BLOCK_BYTES.min(2 * size),
            }
        }
    }

    pub(super) fn error(&self, line: usize, cause: Damage) -> TraceError {
        TraceError { file: self.name.clone(), line, cause }
    }
}

/// None for an empty line.
fn parse(line: &str) -> Result<Option<Record<'_>>, Damage> {
    match line.trim_ascii() {
        _ if line.len() as u64 >= LONGEST_LINE_MIB << 20 => Err(Damage::TooLong),
        "" => Ok(None),
        json if json.starts_with('[') || json == "{" => Err(Damage::NotLines),
        json => Record::parse(json).map(Some),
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
