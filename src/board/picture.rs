//! A board as a vector picture, for a page or a slide.

use svg::Document;
use svg::node::element::{Description, Group, Rectangle, Text, Title};

use crate::text::clip;

pub const PAPER: &str = "#fbf8f1";
pub const INK: &str = "#222222";
const CAPTION_HEIGHT: i32 = 40;
const FONT_SIZE: i32 = 16;
/// Of a letter in a monospace font of that size.
const LETTER_WIDTH: i32 = 10;
const LEAST_WIDTH: i32 = 320;

pub struct Picture {
    pub width: i32,
    pub height: i32,
    pub shapes: Group,
}

pub fn label(text: &str, (x, y): (i32, i32)) -> Text {
    Text::new(text).set("x", x).set("y", y).set("text-anchor", "middle").set("fill", INK)
}

impl Picture {
    /// For a board that has only a drawing in characters.
    pub fn of_text(text: &str) -> Picture {
        let row = |(number, line): (i32, &str)| {
            label(line, (LETTER_WIDTH, number * FONT_SIZE))
                .set("text-anchor", "start")
                .set("xml:space", "preserve")
        };
        let shapes =
            (2..).zip(text.lines()).map(row).fold(Group::new().set("font-family", "monospace"), Group::add);
        let columns = text.lines().map(|line| line.chars().count()).max().unwrap_or(0) as i32;
        let (width, height) = ((columns + 2) * LETTER_WIDTH, (text.lines().count() as i32 + 2) * FONT_SIZE);
        Picture { width: width.max(LEAST_WIDTH), height, shapes }
    }

    /// The whole SVG file.
    pub fn with_caption(self, caption: &str, description: &str) -> String {
        let (width, height) = (self.width, self.height + CAPTION_HEIGHT);
        // Clipping also takes out the control characters, which XML forbids.
        let caption = clip(caption, (width / LETTER_WIDTH) as usize).replace(['\u{fffe}', '\u{ffff}'], "");
        let document = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", "sans-serif")
            .set("font-size", FONT_SIZE)
            .add(Title::new(caption.clone()))
            .add(Description::new().add(svg::node::Text::new(description)))
            .add(Rectangle::new().set("width", width).set("height", height).set("fill", PAPER))
            .add(self.shapes)
            .add(label(&caption, (width / 2, height - FONT_SIZE)));
        format!("{document}\n")
    }
}
