//! Pointing from a mistyped word to the one that was meant.

use super::quoted;

/// The choice that is spelled most like `word`.
fn nearest<'a>(word: &str, choices: &[&'a str]) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(super::QUOTED_CHARS).collect();
    let likeness = |choice: &str| strsim::jaro_winkler(&word, &choice.to_lowercase());
    choices
        .iter()
        .rev()
        .copied()
        .filter(|choice| likeness(choice) > 0.0)
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// Such as `unknown policy "fuzy"; did you mean "fuzzy"? Choices: fixed, linear, fuzzy`.
pub fn unknown(what: &str, word: &str, choices: &[&str]) -> String {
    match nearest(word, choices) {
        Some(guess) => format!(
            "unknown {what} {}; did you mean \"{guess}\"? Choices: {}",
            quoted(word),
            choices.join(", ")
        ),
        None => format!("unknown {what} {}. Choices: {}", quoted(word), choices.join(", ")),
    }
}
