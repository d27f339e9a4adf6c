//! A trace on disk: telling one, reading its header, and streaming its lines, so that its size is no limit.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Flow;
use super::jsonl::{Record, VERSION};
use crate::any::{Position, Rules};
use crate::game::{History, Side};
use crate::text::quoted;

const LONGEST_LINE_MIB: u64 = 16;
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
    pub(super) fn new(path: &Path, line: usize, cause: String) -> Self {
        TraceError { file: path.display().to_string(), line, cause }
    }
}

/// A PGN comment starts with a brace too, but not with a quoted key. An array of steps counts, so that it gets the
/// right complaint.
pub fn looks_like_trace(text: &str) -> bool {
    let key = text
        .trim_start()
        .trim_start_matches('[')
        .trim_start()
        .strip_prefix('{')
        .and_then(|rest| rest.trim_start().strip_prefix('"'));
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
pub fn read_records(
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
            text if text.starts_with('[') || text == "{" => Err(
                "a trace has one JSON object a line, with no array around them and no line end inside one"
                    .to_owned(),
            ),
            text => serde_json::from_str(text)
                .map_err(|cause| match cause.is_data() {
                    true => cause.to_string(),
                    false => format!(
                        "this is not JSON from column {} on; scores are whole numbers, and infinity is null",
                        cause.column()
                    ),
                })
                .and_then(&mut take),
        };
        if outcome.map_err(|cause| error(line, cause))?.is_break() {
            return Ok(line);
        }
    }
}

/// The game that a trace's `start` line names.
pub fn game_of_trace(path: &Path) -> Result<Option<String>, TraceError> {
    let mut name = None;
    let first = |record| {
        if let Record::Start { game, .. } = record {
            name = game;
        }
        Ok(Flow::Break(()))
    };
    read_records(path, first).map(|_| name)
}

/// The position and the engine that a `start` line names, if there is one.
pub fn read_header(
    path: &Path,
    rules: &Rules,
) -> Result<(Option<History<Position>>, Option<String>), TraceError> {
    let mut header = (None, None);
    read_records(path, |record| {
        let Record::Start { version, game, position, moves, rules: tags, engine } = record else {
            return Ok(Flow::Break(()));
        };
        if version.is_some_and(|version| version > VERSION) {
            return Err(format!("this plyscope reads traces up to version {VERSION}; install a newer one"));
        }
        if let Some(game) = game.filter(|game| !game.eq_ignore_ascii_case(rules.game().name)) {
            return Err(format!(
                "the trace is of the game {}, not {}; use --game",
                quoted(&game),
                rules.game().name
            ));
        }
        let mut rules = rules.clone();
        for (name, value) in tags {
            rules = rules
                .with_tag(&name, &value)
                .map_err(|cause| format!("the rule {}: {cause}", quoted(&name)))?;
        }
        let start = position
            .map(|text| rules.parse_position(&text))
            .transpose()
            .map_err(|cause| format!("bad position: {cause}"))?;
        let mut history =
            start.or_else(|| (!moves.is_empty()).then(|| rules.start(Side::First))).map(History::new);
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
