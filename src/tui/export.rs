//! A game or a position for use elsewhere: in a file format, as a picture, or on the clipboard.

use std::borrow::Borrow;

use super::app::App;
use super::board::{Drawn, Scene, diagram};
use super::theme::Theme;
use crate::game::History;
use crate::record::{self, Record, WriteError, write_pgn};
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

pub fn export_formats<G: Drawn>() -> Vec<&'static str> {
    let mut names: Vec<_> = record::formats::<G>().map(|format| format.name).collect();
    names.reverse();
    [names, vec![SVG, TEXT]].concat()
}

/// A file format holds `records`; a picture shows the last position of `shown`.
pub fn export<G: Drawn, R: Borrow<Record<G>>>(
    format: &str,
    mut records: impl Iterator<Item = R> + Clone,
    shown: &History<G>,
    ascii: bool,
) -> Result<Exported, WriteError> {
    let (format, names) = (format.to_lowercase(), export_formats::<G>());
    if !names.contains(&format.as_str()) {
        return Err(WriteError::UnknownFormat(format!(
            "for {}: {}",
            G::NAME,
            unknown("format", &format, &names)
        )));
    }
    if format == SVG || format == TEXT {
        let title = records.next().and_then(|first| first.borrow().title());
        let text = if format == SVG { svg_of(shown, title) } else { text_of(shown, ascii) };
        let warning = records.next().map(|_| format!("{format} shows one position, of the first item"));
        return Ok(Exported { text, warning });
    }
    let written = record::write_each(records, &format)?;
    let losses: Vec<_> = written.losses.iter().map(ToString::to_string).collect();
    let warning = (!losses.is_empty()).then(|| format!("{format} cannot hold {}", losses.join("; ")));
    Ok(Exported { text: written.text, warning })
}

/// An exported text as a whole file in some encoding, which it names where its format can.
pub fn encoded<G: Drawn>(format: &str, text: &str, encoding: Encoding) -> Result<Vec<u8>, Unencodable> {
    let text = match record::formats::<G>().find(|known| known.name.eq_ignore_ascii_case(format)) {
        Some(known) => (known.declaring)(text, encoding),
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

fn caption<G: Drawn>(shown: &History<G>) -> String {
    let to_move = format!("{} to move", shown.position().side_to_move().name::<G>());
    shown.ending().map_or(to_move, |ending| ending.outcome.describe::<G>())
}

fn text_of<G: Drawn>(shown: &History<G>, ascii: bool) -> String {
    let board = diagram(&Scene::plain(shown.position(), Theme::plain_text(ascii)));
    format!("{board}\n{}\n{}\n", caption(shown), shown.position().position_text())
}

fn svg_of<G: Drawn>(shown: &History<G>, title: Option<String>) -> String {
    let before = shown.until(shown.moves().len().saturating_sub(1));
    let mut scene = Scene::plain(shown.position(), Theme::plain_text(false));
    scene.last = shown.moves().last().map(|&mv| (before.position(), mv));
    let caption = title.map_or(caption(shown), |title| format!("{title} · {}", caption(shown)));
    G::picture(&scene).with_caption(&caption, &shown.position().position_text())
}

impl<G: Drawn> App<G> {
    /// Not every terminal takes what is copied, so it is shown as well.
    pub fn copy(&mut self, clip: Clip) {
        let history = self.bench.history();
        let text = match clip {
            Clip::Position => history.position().position_text(),
            Clip::Game => write_pgn(self.bench.document().record()),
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
