//! The pages that teach the rules.

use crate::any::RulePage;

pub(super) const PAGES: &[RulePage] = &[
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
