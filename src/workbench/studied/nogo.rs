//! NoGo's examples and rules, and its board as the editor sees it.

use super::{Draft, Example, Point, RulePage, Studied, example};
use crate::game::Game;
use crate::game::nogo::{self, NoGo, Size};

const RULES: &[RulePage] = &[
    RulePage {
        title: "One stone a turn",
        text: "Black starts, and the sides take turns to place a stone. Stones that touch along a line are a group, \
            and the empty points next to it are its liberties. Here the black group's liberties are marked.",
        position: "9/9/9/9/3bbw3/4w4/9/9/9 b",
        moves: "c5 d6 e6 d4",
    },
    RulePage {
        title: "Every group keeps a liberty",
        text: "A stone may not take the last liberty of any group, the other side's or its own. So only Black can \
            play the points marked x, and only White those marked o. A point that neither can play gets a -.",
        position: "1b5bw/b8/9/9/9/9/9/w6b1/1w4bw1 b",
        moves: "",
    },
    RulePage {
        title: "The last move wins",
        text: "There is no pass, and the side that cannot move loses. A point that is closed to a side stays closed, \
            so take the shared points first, and keep your own for the end.",
        position: "1b1b1/bbbbb/2w2/ww1ww/1w1w1 b",
        moves: "",
    },
];

impl From<nogo::Point> for Point {
    fn from(point: nogo::Point) -> Point {
        Point { column: point.column().into(), row: point.row().into() }
    }
}

impl Studied for NoGo {
    const EXAMPLES: &'static [Example] = &[
        example!("nogo", "games.pgn", "whole games between the engines"),
        example!("nogo", "small.epd", "small boards that can be solved"),
    ];
    const PUZZLES: Option<Example> = Some(example!("nogo", "puzzles.epd", "find the winning move"));
    const RULES: &'static [RulePage] = RULES;
    const MATCHES: &'static [(&'static str, &'static str)] = &[
        ("fml vs mc", "Monte-Carlo with the fuzzy model against it without"),
        ("full,time=100 vs uct,time=100", "RAVE and priors against plain UCT, slow enough to watch"),
    ];

    fn draft(&self) -> Option<Draft> {
        let pieces = self.all_stones().map(|(point, side)| (point.into(), side)).collect();
        Some(Draft { pieces, side_to_move: self.side_to_move() })
    }

    fn from_draft(draft: &Draft, size: &Size) -> Result<Self, String> {
        let stones =
            size.points().iter().filter_map(|point| Some((point, *draft.pieces.get(&point.into())?)));
        NoGo::new(*size, stones, draft.side_to_move).map_err(|cause| cause.to_string())
    }

    fn turned(&self) -> Option<Self> {
        Some(self.with_turn(!self.side_to_move()))
    }
}
