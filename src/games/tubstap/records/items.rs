//! The items of a platform file. Each ends at its first `]`, and nothing is escaped.

use crate::record::{Problem, ReadError};
use crate::text::{is_dash, one_line};

/// The tags that tell a format lie within so many bytes of the start.
const TELLING_BYTES: usize = 1 << 14;

pub struct Item<'a> {
    pub tag: &'a str,
    value: &'a str,
    pub line: usize,
}

/// Each item, or the error of one that does not end.
pub fn items(text: &str) -> impl Iterator<Item = Result<Item<'_>, ReadError>> {
    let (mut rest, mut line) = (text, 1);
    std::iter::from_fn(move || {
        let (before, after) = std::mem::take(&mut rest).split_once('[')?;
        let tag = before.trim_end().rsplit(|letter: char| !letter.is_ascii_alphabetic()).next()?;
        line += before.matches('\n').count();
        let Some((value, after)) = after.split_once(']') else {
            return Some(Err(Problem::syntax("this line's [ has no closing ]").at(line)));
        };
        let item = Item { tag, value, line };
        (rest, line) = (after, line + value.matches('\n').count());
        Some(Ok(item))
    })
}

/// Whether one of some tags is near the start.
pub fn has_item(text: &str, tags: &[&str]) -> bool {
    items(&text[..text.floor_char_boundary(TELLING_BYTES)])
        .flatten()
        .any(|item| tags.iter().any(|tag| item.is(tag)))
}

/// A line with one item. What the platform would take for its end becomes a sign like it.
pub fn item(tag: &str, value: &str) -> String {
    format!("{tag}[{}];\n", one_line(value).replace('[', "(").replace(']', ")").replace(';', ","))
}

impl Item<'_> {
    pub fn is(&self, tag: &str) -> bool {
        self.tag.eq_ignore_ascii_case(tag)
    }

    pub fn text(&self) -> String {
        one_line(self.value)
    }

    pub fn fields(&self) -> Vec<&str> {
        self.value.split(',').map(str::trim).collect()
    }

    /// Its value as so many numbers. `names` says what they are.
    pub fn numbers<const N: usize>(&self, names: &str) -> Result<[i32; N], ReadError> {
        let numbers: Option<Vec<i32>> = self.fields().into_iter().map(whole_number).collect();
        numbers
            .and_then(|numbers| numbers.try_into().ok())
            .ok_or_else(|| self.error(format!("expected {names}")))
    }

    pub fn error(&self, cause: impl ToString) -> ReadError {
        Problem::bad_value(&self.tag.to_ascii_uppercase(), self.value, cause).at(self.line)
    }
}

pub fn whole_number(text: &str) -> Option<i32> {
    text.replace(is_dash, "-").parse().ok()
}
