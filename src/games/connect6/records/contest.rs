//! The Chinese contest format: `{[C6][black][white][result][date place][event];B(J,10)MARK[1];W(H,10);…}`.

use crate::game::connect6::{Connect6, Point};
use crate::record::Format;
use crate::record::contest::{Style, usual_encoding};

const STYLE: Style<Connect6> = Style {
    game: "[C6]",
    brackets: ['{', '}'],
    point_brackets: ['(', ')'],
    example: "B(J,10)",
    read: |position, side, text| {
        position.check_for(
            side,
            text.split_once(',').and_then(|(column, row)| Point::parse(&format!("{column}{row}"))),
        )
    },
    write: |point| format!("{},{}", &point.letters()[..1], point.row() + 1),
};

pub(super) const FORMAT: Format<Connect6> = Format {
    encoding: usual_encoding,
    ..Format::new(
        "contest",
        |text| STYLE.start_of(text).is_some(),
        |scan, _| STYLE.read(scan).map(Ok),
        |record| STYLE.write(record),
    )
};
