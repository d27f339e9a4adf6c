//! Fitting text to a width.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::printable;

/// Breaks text at spaces, and inside a word only where the word alone is too wide.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for word in printable(text).split_whitespace() {
        match rows.last_mut() {
            Some(row) if row.width() + 1 + word.width() <= width => *row += &format!(" {word}"),
            _ => {
                let mut used = usize::MAX;
                for letter in word.chars() {
                    let letter_width = letter.width().unwrap_or(0);
                    if used.saturating_add(letter_width) > width {
                        rows.push(String::new());
                        used = 0;
                    }
                    rows.last_mut().into_iter().for_each(|row| row.push(letter));
                    used += letter_width;
                }
            }
        }
    }
    rows
}

/// Text cut to a width, with a sign where something is missing.
pub fn clip(text: &str, width: usize) -> String {
    let text = printable(text).replace('\n', " ");
    if text.width() <= width {
        return text;
    }
    let mut used = 1;
    let fits = |letter: &char| {
        used += letter.width().unwrap_or(0);
        used <= width
    };
    text.chars().take_while(fits).chain((width > 0).then_some('…')).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_letters_and_long_words_stay_within_the_width() {
        assert_eq!(wrap("a bb 北京理工 ccccccc", 5), ["a bb", "北京", "理工", "ccccc", "cc"]);
        assert_eq!(clip("北京理工", 6), "北京…");
        assert_eq!(clip("a\x1b[2Jb", 9), "a\u{fffd}[2Jb");
    }
}
