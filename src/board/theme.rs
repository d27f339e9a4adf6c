//! Colours, and what becomes of a drawing on a terminal without colour or without Unicode.
//!
//! Text and background keep the terminal's own colours. The accents are middle tones that show on dark and
//! on light, and none of them carries a meaning alone: each comes with a shape or a word.

use ratatui::buffer::Buffer;
use ratatui::style::Color;

use crate::settings::{Fault, Scheme, Settings};
use crate::text::{quoted, unknown};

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
/// The light squares of a chessboard and the dark ones; the body and the letter of White's pieces, and of Black's.
pub const SQUARES: [Color; 2] = [Color::Indexed(180), Color::Indexed(137)];
pub const CHESSMEN: [(Color, Color); 2] =
    [(Color::Indexed(255), CHIPS[0].1), (Color::Indexed(234), CHIPS[1].1)];

/// Panels draw in the colours above, and a theme puts others in their place. Each has its name in the
/// settings, and a number that stays distinct from its neighbours without red, green or blue cones.
const ROLES: [(&str, Color, u8); 16] = [
    ("dim", DIM, 244),
    ("grid", GRID, 243),
    ("accent", ACCENT, 63),
    ("good", GOOD, 39),
    ("past", PAST, 136),
    ("bad", BAD, 161),
    ("inner", CIRCUITS[0], 67),
    ("outer", CIRCUITS[1], 96),
    ("light", CHIPS[0].0, 253),
    ("light_mark", CHIPS[0].1, 16),
    ("dark", CHIPS[1].0, 239),
    ("dark_mark", CHIPS[1].1, 231),
    ("light_square", SQUARES[0], 248),
    ("dark_square", SQUARES[1], 242),
    ("white_piece", CHESSMEN[0].0, 255),
    ("black_piece", CHESSMEN[1].0, 234),
];

/// What the terminal can show, and how the user wants it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub colour: bool,
    pub ascii: bool,
    /// Whether it has bold and reverse video. Plain text has not.
    pub styles: bool,
    /// For each of [`ROLES`].
    palette: [Color; ROLES.len()],
}

impl Theme {
    pub fn new(settings: &Settings) -> Result<Theme, Fault> {
        let (scheme, ascii) = (settings.workbench.theme, settings.workbench.ascii);
        let mut theme = Theme { colour: scheme != Scheme::Plain, styles: true, ..Theme::plain_text(ascii) };
        if scheme == Scheme::ColourBlind {
            theme.palette = ROLES.map(|(.., number)| Color::Indexed(number));
        }
        let names = ROLES.map(|(name, ..)| name);
        for (name, value) in &settings.colours {
            let fault = |message| Fault { span: value.span(), message };
            let role = names.iter().position(|known| known == name.get_ref());
            let role = role.ok_or_else(|| fault(unknown("colour", name.get_ref(), &names)))?;
            theme.palette[role] = value.get_ref().parse().map_err(|_| {
                fault(format!(
                    "{} is no colour; write a number to 255, a name or #rrggbb",
                    quoted(value.get_ref())
                ))
            })?;
        }
        Ok(theme)
    }

    /// Honours `NO_COLOR` (no-color.org).
    pub fn in_environment(self) -> Theme {
        Theme {
            colour: self.colour && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            ..self
        }
    }

    pub fn plain_text(ascii: bool) -> Theme {
        Theme { colour: false, ascii, styles: false, palette: ROLES.map(|(_, colour, _)| colour) }
    }

    fn paint(&self, colour: Color) -> Color {
        match ROLES.iter().position(|&(_, drawn, _)| drawn == colour) {
            Some(role) if self.colour => self.palette[role],
            _ => Color::Reset,
        }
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
            (cell.fg, cell.bg) = (self.paint(cell.fg), self.paint(cell.bg));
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
    ("━┃┏┓┗┛╋■▅▆▇█", '#'),
    ("▁▂▃▄", '_'),
    ("═", '='),
    ("║╔╗╚╝╬", '%'),
    ("·…░", '.'),
    ("→▸►»", '>'),
    ("←◄◂«", '<'),
    ("↑▲", '^'),
    ("↓▼", 'v'),
    ("↗↙╱", '/'),
    ("↖↘╲", '\\'),
    ("◆●•", '*'),
    ("○□", 'o'),
    ("◉", '@'),
    ("♣", '&'),
    ("×", 'x'),
    ("α", 'a'),
    ("β", 'b'),
    ("ε", 'e'),
    ("≈", '~'),
];

fn to_ascii(symbol: char) -> char {
    match LOOKALIKES.iter().find(|(symbols, _)| symbols.contains(symbol)) {
        Some(&(_, plain)) => plain,
        None if symbol.is_ascii() => symbol,
        None => '?',
    }
}
