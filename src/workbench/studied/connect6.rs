//! Connect6's examples and rules, and its board as the editor sees it.

use super::{Draft, Example, Point, RulePage, Studied, example};
use crate::game::Game;
use crate::game::NoRules;
use crate::game::connect6::{self, Connect6};

const RULES: &[RulePage] = &[
    RulePage {
        title: "Two stones a turn",
        text: "Black places one stone. After that each side places two a turn, on any empty points. Stones never \
            move and are never taken.",
        position: "19/19/19/19/19/19/19/19/10w8/9b1w7/19/19/19/19/19/19/19/19/19 b",
        moves: "",
    },
    RulePage {
        title: "Six in a line",
        text: "Six or more in a line win: across, up or diagonally. Here Black wins with the two marked points. \
            A full board is a draw.",
        position: "19/19/19/19/19/19/19/9w9/8w1w8/7bb1b1b6/9w9/8wb9/9w9/19/19/19/19/19/19 b",
        moves: "j10 l10",
    },
    RulePage {
        title: "Threats",
        text: "Four of six points in line, with the other two empty, is a threat: it must be blocked at once. \
            These four, open at both ends, take both of White's stones. Threats that take three stones win.",
        position: "19/19/19/19/19/19/19/19/8w1w8/7bbbb8/9w9/9wb8/19/19/19/19/19/19/19 w",
        moves: "",
    },
];

impl From<connect6::Point> for Point {
    fn from(point: connect6::Point) -> Point {
        Point { column: point.column().into(), row: point.mirrored().row().into() }
    }
}

impl Studied for Connect6 {
    const EXAMPLES: &'static [Example] = &[
        example!("connect6", "games.pgn", "whole games between the engines"),
        example!("connect6", "openings.epd", "quiet positions early in a game"),
    ];
    const PUZZLES: Option<Example> = Some(example!("connect6", "puzzles.epd", "find the winning turn"));
    const RULES: &'static [RulePage] = RULES;
    const MATCHES: &'static [(&'static str, &'static str)] = &[
        ("pvs,width=14,depth=2 vs pvs,width=6,depth=2", "a wide ranking against a narrow one"),
        ("full,time=200 vs paper", "the threat search against ranking alone, slow enough to watch"),
    ];

    fn draft(&self) -> Option<Draft> {
        let pieces = self.stones().map(|(point, side)| (point.into(), side)).collect();
        Some(Draft { pieces, side_to_move: self.side_to_move() })
    }

    fn from_draft(draft: &Draft, _: &NoRules) -> Result<Self, String> {
        let stones =
            connect6::Point::all().filter_map(|point| Some((point, *draft.pieces.get(&point.into())?)));
        let stones_left = if draft.pieces.is_empty() { 1 } else { 2 };
        Connect6::new(stones, draft.side_to_move, stones_left).map_err(|cause| cause.to_string())
    }

    fn turned(&self) -> Option<Self> {
        Connect6::new(self.stones(), !self.side_to_move(), 2).ok()
    }
}
