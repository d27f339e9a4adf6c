//! The formats of the TUBSTAP platform: maps, and records of games. Both are lists of `TAG[value]`.

mod game;
mod items;
mod map;

use crate::game::Notation;
use crate::game::tubstap::Tubstap;
use crate::record::format::starts_with_word;
use crate::record::{Format, Recorded};
use crate::text::{Encoding, Hint};
use items::has_item;

impl Recorded for Tubstap {
    const OWN_FORMATS: &'static [Format<Self>] = &[
        Format {
            encoding: usual_encoding,
            ..Format::new(
                "sgf",
                |text| is_map(text) && game::is_record(text),
                |scan, _| game::read(scan),
                game::write,
            )
        },
        // A map is a record with no actions.
        Format {
            encoding: usual_encoding,
            ..Format::new("tbsmap", is_map, |scan, _| game::read(scan), map::write)
        },
    ];

    fn claims(text: &str) -> bool {
        is_map(text) || starts_with_word(text, Tubstap::looks_like_position)
    }
}

fn is_map(text: &str) -> bool {
    has_item(text, &map::NUMBERS)
}

/// The platform runs on Japanese Windows.
fn usual_encoding(_: &str) -> Option<Hint> {
    Some(Hint::Usual(Encoding::SHIFT_JIS))
}
