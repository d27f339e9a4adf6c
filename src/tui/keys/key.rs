//! A key, and its name on the screen and in the settings.

use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::text::unknown;

const CONTROL: &str = "ctrl-";
const FUNCTION_KEYS: u8 = 12;

/// A key is shown by the first of its names.
#[rustfmt::skip]
const NAMES: &[(&str, KeyCode)] = &[
    ("←", KeyCode::Left), ("→", KeyCode::Right), ("↑", KeyCode::Up), ("↓", KeyCode::Down),
    ("Left", KeyCode::Left), ("Right", KeyCode::Right), ("Up", KeyCode::Up), ("Down", KeyCode::Down),
    ("Home", KeyCode::Home), ("End", KeyCode::End), ("PgUp", KeyCode::PageUp), ("PgDn", KeyCode::PageDown),
    ("Enter", KeyCode::Enter), ("Esc", KeyCode::Esc), ("Tab", KeyCode::Tab), ("Shift-Tab", KeyCode::BackTab),
    ("Space", KeyCode::Char(' ')), ("Backspace", KeyCode::Backspace), ("Del", KeyCode::Delete), ("Ins", KeyCode::Insert),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Plain(KeyCode),
    Control(char),
}

impl Key {
    /// The character that it types, if any.
    pub fn letter(self) -> Option<char> {
        if let Key::Plain(code) = self { code.as_char() } else { None }
    }
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Key {
        match event.code {
            KeyCode::Char(letter) if event.modifiers.contains(KeyModifiers::CONTROL) => Key::Control(letter),
            code => Key::Plain(code),
        }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(word: &str) -> Result<Key, String> {
        let single = |text: &str| text.parse::<char>().ok().filter(|letter| !letter.is_control());
        let lower = word.to_lowercase();
        let named = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, code)| code);
        let function = lower.strip_prefix('f').and_then(|number| number.parse().ok());
        let function = function.filter(|number| (1..=FUNCTION_KEYS).contains(number)).map(KeyCode::F);
        match lower.strip_prefix(CONTROL).and_then(single).filter(char::is_ascii_alphabetic) {
            Some('i' | 'm') => Err(format!("a terminal cannot tell {word} from Tab or Enter")),
            Some(letter) => Ok(Key::Control(letter)),
            None => named.or(function).or(single(word).map(KeyCode::Char)).map(Key::Plain).ok_or_else(|| {
                let names = NAMES.iter().map(|(name, _)| *name).filter(|name| name.is_ascii());
                unknown("key", word, &names.chain(["F1", "Ctrl-X", "any one character"]).collect::<Vec<_>>())
            }),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (*self, NAMES.iter().find(|(_, code)| Key::Plain(*code) == *self)) {
            (_, Some((name, _))) => f.write_str(name),
            (Key::Plain(code), None) => code.fmt(f),
            (Key::Control(letter), None) => write!(f, "Ctrl-{}", letter.to_ascii_uppercase()),
        }
    }
}
