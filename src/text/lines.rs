//! Reading another program's output a line at a time, in bounded memory.

use std::io::{BufRead, Read};

pub const LONGEST_LINE_KIB: u64 = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Incoming {
    /// Without its line end or a byte-order mark. Bytes that are not UTF-8 are replaced.
    Line(String),
    TooLong,
}

/// The lines of a stream, until it ends or fails.
pub fn lines_of(mut stream: impl BufRead) -> impl Iterator<Item = Incoming> {
    let mut in_long_line = false;
    std::iter::from_fn(move || {
        // Skipping waits for the next call, since the line may never end.
        if std::mem::take(&mut in_long_line) {
            stream.skip_until(b'\n').ok()?;
        }
        let (mut bytes, limit) = (Vec::new(), LONGEST_LINE_KIB << 10);
        let length =
            stream.by_ref().take(limit).read_until(b'\n', &mut bytes).ok().filter(|&length| length > 0)?;
        in_long_line = length as u64 == limit && !bytes.ends_with(b"\n");
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
        Some(if in_long_line { Incoming::TooLong } else { Incoming::Line(line.to_owned()) })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_skipped_whole() {
        let text = format!("\u{feff}one\r\n{}\ntwo", "x".repeat(1 << 20));
        let line = |text: &str| Incoming::Line(text.to_owned());
        assert_eq!(
            lines_of(text.as_bytes()).collect::<Vec<_>>(),
            [line("one"), Incoming::TooLong, line("two")]
        );
    }
}
