//! A game or a position for use elsewhere: in a file format, as a picture, or on the clipboard.

use super::app::App;
use crate::any::AnyGame;
use crate::any::Position;
use crate::board::Scene;
use crate::board::theme::Theme;
use crate::game::History;
use crate::record::{Record, WriteError};
use crate::text::{Encoding, Unencodable, one_line, unknown};

const SVG: &str = "svg";
const TEXT: &str = "text";
const EPD: &str = "epd";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clip {
    Position,
    Game,
    Board,
}

impl Clip {
    pub const ALL: [(&str, Clip); 3] =
        [("position", Clip::Position), ("game", Clip::Game), ("board", Clip::Board)];
}

pub struct Exported {
    pub text: String,
    /// A sentence on what the format leaves out.
    pub warning: Option<String>,
}

pub fn export_formats(game: AnyGame) -> Vec<&'static str> {
    let mut names = game.files.formats();
    names.reverse();
    [names, vec![SVG, TEXT]].concat()
}

pub fn check_format(game: AnyGame, format: &str, offered: &[&str]) -> Result<(), WriteError> {
    if offered.iter().any(|name| name.eq_ignore_ascii_case(format)) {
        return Ok(());
    }
    Err(WriteError::UnknownFormat(format!("for {}: {}", game.name, unknown("format", format, offered))))
}

/// A file format holds `count` records; a picture shows the last position of `shown`.
pub fn export(
    format: &str,
    count: usize,
    record: &dyn Fn(usize) -> Record<Position>,
    shown: &History<Position>,
    ascii: bool,
) -> Result<Exported, WriteError> {
    let game = shown.position().game();
    let format = format.to_lowercase();
    check_format(game, &format, &export_formats(game))?;
    if format == SVG || format == TEXT {
        let text = if format == SVG { svg_of(shown, record(0).title()) } else { text_of(shown, ascii) };
        let warning = (count > 1).then(|| format!("{format} shows one position, of the first item"));
        return Ok(Exported { text, warning });
    }
    let written = game.files.write(&format, count, record)?;
    let losses: Vec<_> = written.losses.iter().map(ToString::to_string).collect();
    let warning = (!losses.is_empty()).then(|| format!("{format} cannot hold {}", losses.join("; ")));
    Ok(Exported { text: written.text, warning })
}

/// An exported text as a whole file in some encoding, which it names where its format can.
pub fn encoded(game: AnyGame, format: &str, text: &str, encoding: Encoding) -> Result<Vec<u8>, Unencodable> {
    let text = match game.files.declaring(format, text, encoding) {
        Some(text) => text,
        None if format.eq_ignore_ascii_case(SVG) => {
            format!("<?xml version=\"1.0\" encoding=\"{encoding}\"?>\n{text}")
        }
        None => text.to_owned(),
    };
    Ok([encoding.byte_order_mark(), encoding.encode(&text)?].concat())
}

/// Whether a format holds a position, and not a game.
pub fn holds_position(format: &str) -> bool {
    [SVG, TEXT, EPD].iter().any(|name| name.eq_ignore_ascii_case(format))
}

fn caption(shown: &History<Position>) -> String {
    let to_move = format!("{} to move", shown.position().mover_name());
    shown.ending().map_or(to_move, |ending| shown.position().game().outcome_text(ending.outcome))
}

fn text_of(shown: &History<Position>, ascii: bool) -> String {
    let board = Scene::plain(shown.position(), Theme::plain_text(ascii)).diagram();
    format!("{board}\n{}\n{}\n", caption(shown), shown.position().position_text())
}

fn svg_of(shown: &History<Position>, title: Option<String>) -> String {
    let before = shown.until(shown.moves().len().saturating_sub(1));
    let mut scene = Scene::plain(shown.position(), Theme::plain_text(false));
    scene.last = shown.moves().last().map(|&mv| (before.position(), mv));
    let caption = title.map_or(caption(shown), |title| format!("{title} · {}", caption(shown)));
    scene.picture().with_caption(&caption, &shown.position().position_text())
}

impl App {
    /// Not every terminal takes what is copied, so it is shown as well.
    pub fn copy(&mut self, clip: Clip) {
        let history = self.bench.history();
        let text = match clip {
            Clip::Position => history.position().position_text(),
            Clip::Game => self.bench.document().record().to_pgn(),
            Clip::Board => text_of(history, self.theme.ascii),
        };
        self.bench.say(if clip == Clip::Board {
            "copied the board".to_owned()
        } else {
            format!("copied: {}", one_line(&text))
        });
        self.clipboard = Some(text);
    }
}
