//! The pages that teach the rules.

use crate::any::RulePage;

pub(super) const PAGES: &[RulePage] = &[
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
