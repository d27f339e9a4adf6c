//! The line of a dying program's standard error that says why.

use crate::text::clip;

const WIDTH: usize = 200;
const TELLING_WORDS: [&str; 9] =
    ["panic", "error", "exception", "assert", "fatal", "fault", "abort", "what()", "cannot"];
/// How the lines start that runtimes print after the cause.
const AFTERWORDS: [&str; 6] =
    ["note:", "stack backtrace", "goroutine ", "node.js v", "aborted", "exit status"];

#[derive(Default)]
pub struct LastWords {
    /// The last line that names a cause, since we last spoke.
    telling: Option<String>,
    /// The last line that is no part of a stack trace.
    last: Option<String>,
}

impl LastWords {
    pub fn hear(&mut self, line: &str) {
        let words = line.trim().to_lowercase();
        let is_frame = line.starts_with(char::is_whitespace) && !words.starts_with("what()");
        if words.is_empty()
            || self.last.is_some() && (is_frame || AFTERWORDS.iter().any(|start| words.starts_with(start)))
        {
            return;
        }
        match &mut self.telling {
            // Rust gives the place of a panic, and its message on the next line.
            Some(place) if place.ends_with(':') => *place = format!("{place} {}", line.trim()),
            _ if TELLING_WORDS.iter().any(|word| words.contains(word)) => {
                self.telling = Some(line.trim().to_owned())
            }
            _ => {}
        }
        self.last = Some(line.trim().to_owned());
    }

    /// An error that the program has outlived is not what it died of.
    pub fn forgive(&mut self) {
        self.telling = None;
    }

    pub fn quoted(&self) -> Option<String> {
        self.telling.as_ref().or(self.last.as_ref()).map(|words| format!("\"{}\"", clip(words, WIDTH)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cause_is_picked_out_of_each_runtimes_report() {
        for (report, cause) in [
            (
                "\nthread 'main' panicked at a.rs:3:5:\nno moves\nnote: run with `RUST_BACKTRACE=1` to display a backtrace",
                "thread 'main' panicked at a.rs:3:5: no moves",
            ),
            (
                "Traceback (most recent call last):\n  File \"error.py\", line 2\n    x[9]\nIndexError: out of range",
                "IndexError: out of range",
            ),
            (
                "Exception in thread \"main\" a.Oops: 7\n\tat A.error(A.java:1)\n\tat A.main(A.java:9)",
                "Exception in thread \"main\" a.Oops: 7",
            ),
            (
                "terminate called after throwing an instance of 'E'\n  what():  bad key\nAborted (core dumped)",
                "what():  bad key",
            ),
            (
                "panic: no move\n\ngoroutine 1 [running]:\nmain.main()\n\t/a.go:4 +0x1\nexit status 2",
                "panic: no move",
            ),
            ("loading\ngiving up", "giving up"),
        ] {
            let mut words = LastWords::default();
            report.lines().for_each(|line| words.hear(line));
            assert_eq!(words.quoted(), Some(format!("\"{cause}\"")));
        }
    }
}
