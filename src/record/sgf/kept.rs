//! The properties that we have no use for. Each is kept in its node's comment, as in `[%sgf LB cc:A,dd:B]`, so
//! that it outlasts editing and PGN.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::is_used;

const COMMAND: &str = "[%sgf ";
const SPECIAL: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b',').add(b'[').add(b']').add(b'{').add(b'}');

/// The values have SGF's escapes.
pub fn command<'a>(name: &str, values: impl Iterator<Item = &'a str>) -> String {
    let values: Vec<_> = values.map(|value| utf8_percent_encode(value, SPECIAL).to_string()).collect();
    format!("{COMMAND}{}]", format!("{name} {}", values.join(",")).trim_end())
}

pub fn is_name(name: &str) -> bool {
    name.starts_with(|letter: char| letter.is_ascii_uppercase())
        && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_')
}

/// A comment's own text, and the properties in it: each one's name, and its values as they are written.
pub fn split(comment: &str) -> (String, Vec<(&str, String)>) {
    let mut parts = comment.split(COMMAND);
    let (mut text, mut properties) = (parts.next().unwrap_or_default().to_owned(), Vec::new());
    for part in parts {
        let parsed = part
            .split_once(']')
            .map(|(inside, after)| (inside.split_once(' ').unwrap_or((inside, "")), after));
        match parsed.filter(|((name, _), _)| is_name(name) && !is_used(name)) {
            Some(((name, values), after)) => {
                properties.push((name, values.split(',').map(bracketed).collect()));
                text += after;
            }
            None => text += &format!("{COMMAND}{part}"),
        }
    }
    (text, properties)
}

/// Escapes stay as they are, and whatever would end the value early gets one.
fn bracketed(encoded: &str) -> String {
    let value = percent_decode_str(encoded).decode_utf8_lossy();
    let (mut text, mut letters) = ("[".to_owned(), value.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => text.extend(['\\', letters.next().unwrap_or('\\')]),
            ']' => text += "\\]",
            _ => text.push(letter),
        }
    }
    text + "]"
}
