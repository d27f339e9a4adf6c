//! The bytes of a trace: from a file or a pipe, plain or compressed.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use super::zstd::Frames;

/// What is read ahead of a pipe. It holds a whole compressed block, and the first lines of any trace.
const HEAD_BYTES: u64 = 1 << 20;
/// Enough of a text to tell a trace by.
const SAMPLE_BYTES: u64 = 256;
const BUFFER_BYTES: usize = 1 << 16;
const LARGEST_COPY_GIB: u64 = 16;

type Bytes<'a> = Box<dyn Read + Send + 'a>;

#[derive(Clone)]
pub struct TraceFile {
    pub name: String,
    body: Arc<Body>,
}

enum Body {
    Path(PathBuf),
    /// The rest can be read once.
    Pipe {
        head: Vec<u8>,
        rest: Mutex<Option<Bytes<'static>>>,
    },
    /// What came through a pipe, in a file without a name.
    Copy(Mutex<File>),
}

/// What a pipe turns out to bring.
pub enum Piped {
    Trace(TraceFile),
    /// All of it, from its start.
    Other(Bytes<'static>),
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

impl TraceFile {
    /// None unless the path is a plain file that starts like a trace.
    pub fn at(path: &Path) -> Option<TraceFile> {
        let file =
            TraceFile { name: path.display().to_string(), body: Arc::new(Body::Path(path.to_owned())) };
        (path.is_file() && file.starts_like_trace()).then_some(file)
    }

    pub fn piped(name: String, mut pipe: impl Read + Send + 'static) -> io::Result<Piped> {
        let mut head = Vec::new();
        (&mut pipe).take(HEAD_BYTES).read_to_end(&mut head)?;
        // A terminal would go on waiting after its end.
        let rest: Bytes =
            if head.len() as u64 == HEAD_BYTES { Box::new(pipe) } else { Box::new(io::empty()) };
        if !starts_like_trace(Box::new(&head[..])) {
            return Ok(Piped::Other(Box::new(Cursor::new(head).chain(rest))));
        }
        Ok(Piped::Trace(TraceFile {
            name,
            body: Arc::new(Body::Pipe { head, rest: Mutex::new(Some(rest)) }),
        }))
    }

    /// The same trace, which can be read any number of times.
    pub fn replayable(self) -> io::Result<TraceFile> {
        if !matches!(*self.body, Body::Pipe { .. }) {
            return Ok(self);
        }
        let (mut copy, most) = (tempfile::tempfile()?, LARGEST_COPY_GIB << 30);
        if io::copy(&mut self.bytes()?.take(most + 1), &mut copy)? > most {
            return Err(io::Error::other(format!(
                "a pipe may bring at most {LARGEST_COPY_GIB} GiB here; use a file"
            )));
        }
        Ok(TraceFile { name: self.name, body: Arc::new(Body::Copy(Mutex::new(copy))) })
    }

    pub(super) fn text(&self) -> io::Result<impl BufRead> {
        text_of(self.bytes()?)
    }

    /// The text, or of a pipe only its start, which is not used up.
    pub(super) fn preview(&self) -> io::Result<impl BufRead> {
        text_of(self.first_bytes()?)
    }

    fn starts_like_trace(&self) -> bool {
        self.first_bytes().is_ok_and(starts_like_trace)
    }

    fn first_bytes(&self) -> io::Result<Bytes<'_>> {
        match &*self.body {
            Body::Pipe { head, .. } => Ok(Box::new(&head[..])),
            _ => self.bytes(),
        }
    }

    fn bytes(&self) -> io::Result<Bytes<'_>> {
        Ok(match &*self.body {
            Body::Path(path) => Box::new(File::open(path)?),
            Body::Copy(file) => Box::new(SharedReader { file, offset: 0 }),
            Body::Pipe { head, rest } => {
                let rest = rest.lock().unwrap_or_else(PoisonError::into_inner).take();
                Box::new(head.chain(rest.ok_or(io::Error::other("a pipe can be read only once"))?))
            }
        })
    }
}

fn starts_like_trace(bytes: Bytes) -> bool {
    let mut sample = Vec::new();
    // What is read before an error is enough to tell by, and the error comes again in its place.
    let _ = text_of(bytes).and_then(|text| text.take(SAMPLE_BYTES).read_to_end(&mut sample));
    looks_like_trace(&String::from_utf8_lossy(&sample))
}

fn text_of(bytes: Bytes) -> io::Result<impl BufRead> {
    let mut bytes = BufReader::with_capacity(BUFFER_BYTES, bytes);
    let plain: Bytes = match bytes.fill_buf()? {
        [0x1f, 0x8b, ..] => Box::new(MultiGzDecoder::new(bytes)),
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Box::new(Frames::new(bytes)),
        _ => Box::new(bytes),
    };
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(plain);
    Ok(BufReader::with_capacity(BUFFER_BYTES, text))
}

/// One of several readers of an open file, each at its own place.
struct SharedReader<'a> {
    file: &'a Mutex<File>,
    offset: u64,
}

impl Read for SharedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.offset))?;
        file.read(buffer).inspect(|&count| self.offset += count as u64)
    }
}
