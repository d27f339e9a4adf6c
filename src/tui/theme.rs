//! Colours, and what becomes of a drawing on a terminal without colour or without Unicode.
//!
//! Text and background keep the terminal's own colours. The accents are middle tones that show on dark and
//! on light, and none of them carries a meaning alone: each comes with a shape or a word.

use ratatui::buffer::Buffer;
use ratatui::style::Color;

pub const DIM: Color = Color::Indexed(244);
pub const GRID: Color = Color::Indexed(243);
pub const ACCENT: Color = Color::Indexed(33);
pub const GOOD: Color = Color::Indexed(35);
pub const PAST: Color = Color::Indexed(172);
pub const BAD: Color = Color::Indexed(167);
pub const CIRCUITS: [Color; 2] = [Color::Indexed(31), Color::Indexed(133)];
/// The body and the mark of a light piece, then of a dark one.
pub const CHIPS: [(Color, Color); 2] =
    [(Color::Indexed(223), Color::Indexed(16)), (Color::Indexed(239), Color::Indexed(231))];

/// What the terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub colour: bool,
    pub ascii: bool,
    /// Whether it has bold and reverse video. Plain text has not.
    pub styles: bool,
}

impl Theme {
    /// Honours `NO_COLOR` (no-color.org).
    pub fn from_environment(ascii: bool) -> Theme {
        Theme {
            colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            ascii,
            styles: true,
        }
    }

    pub fn plain_text(ascii: bool) -> Theme {
        Theme { colour: false, ascii, styles: false }
    }

    /// Spells out the signs for which no single ASCII character would be true.
    pub fn spell(self, text: &str) -> String {
        SPELLINGS
            .iter()
            .filter(|_| self.ascii)
            .fold(text.to_owned(), |text, (sign, spelling)| text.replace(*sign, spelling))
    }

    /// Takes out of a finished drawing what the terminal cannot show, so that no panel has to care.
    pub fn finish(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            if !self.colour {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
            if self.ascii && !cell.symbol().is_ascii() {
                cell.set_char(cell.symbol().chars().next().map_or(' ', to_ascii));
            }
        }
    }
}

const SPELLINGS: [(char, &str); 4] = [('≥', ">="), ('≤', "<="), ('∞', "oo"), ('√', "sqrt")];

const LOOKALIKES: &[(&str, char)] = &[
    ("─–—−", '-'),
    ("│", '|'),
    ("┼┬┴├┤┌┐└┘╭╮╰╯", '+'),
    ("━┃┏┓┗┛╋■", '#'),
    ("═", '='),
    ("║╔╗╚╝╬", '%'),
    ("·…░", '.'),
    ("→▸►", '>'),
    ("←◄", '<'),
    ("↑▲", '^'),
    ("↓▼", 'v'),
    ("↗↙╱", '/'),
    ("↖↘╲", '\\'),
    ("◆●•", '*'),
    ("○□", 'o'),
    ("◉", '@'),
    ("×", 'x'),
    ("α", 'a'),
    ("β", 'b'),
];

fn to_ascii(symbol: char) -> char {
    match LOOKALIKES.iter().find(|(symbols, _)| symbols.contains(symbol)) {
        Some(&(_, plain)) => plain,
        None if symbol.is_ascii() => symbol,
        None => '?',
    }
}
