//! NoGo over SAU, whose points are two capitals from the top left, and over GTP.

use crate::any::dialect::{Dialect, Goban, leading};
use crate::game::Game;
use crate::game::nogo::{BLACK, NoGo, Point, Size};

pub(super) const SAU: Dialect<NoGo> = Dialect {
    black: BLACK,
    write: &|turn, _| turn.iter().map(|point| point.letters()).collect(),
    read: &|position, text, _| {
        let point = position.check_for(position.side_to_move(), Point::of_letters(leading(text, 2)));
        point.map(|point| vec![point]).map_err(|cause| cause.to_string())
    },
    irregular: &|_, _| None,
};

pub(super) const GTP: Goban<NoGo> = Goban {
    // Two numbers are GoGui's extension.
    size: &|position| position.size().text(' '),
    empty: &|text| Size::parse(text).ok().map(NoGo::empty_board),
    stones: &|position, side| position.stones(side).iter().collect(),
    with_turn: &NoGo::with_turn,
};
