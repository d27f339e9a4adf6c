//! The formats of the TUBSTAP platform: maps, and records of games. Both are lists of `TAG[value]`.

mod game;
mod items;
mod map;

use super::format::starts_with_word;
use super::{Format, Recorded};
use crate::game::Notation;
use crate::game::tubstap::Tubstap;
use items::has_item;

impl Recorded for Tubstap {
    const OWN_FORMATS: &'static [Format<Self>] = &[
        Format {
            name: "sgf",
            recognises: |text| is_map(text) && game::is_record(text),
            read: |text, _, collection| game::read(text, collection),
            write: game::write,
            doubt: |_| None,
        },
        Format {
            name: "tbsmap",
            recognises: is_map,
            // A map is a record with no actions.
            read: |text, _, collection| game::read(text, collection),
            write: map::write,
            doubt: |_| None,
        },
    ];

    fn claims(text: &str) -> bool {
        is_map(text) || starts_with_word(text, Tubstap::looks_like_position)
    }
}

fn is_map(text: &str) -> bool {
    has_item(text, &map::NUMBERS)
}
