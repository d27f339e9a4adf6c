//! The pages that teach the rules.

use crate::any::RulePage;

pub(super) const PAGES: &[RulePage] = &[
    RulePage {
        title: "Steps",
        text: "Each side has twelve pieces, and White starts. A piece steps to any empty point next to it, \
            straight or diagonally, forwards or back. A step never captures.",
        position: "bbbbbb/bb1bbb/2b3/3w2/ww1www/wwwwww w",
        moves: "d3-d4 d3-e4 d3-e3 d3-c3 d3-c2",
    },
    RulePage {
        title: "A capture needs a loop",
        text: "To capture, a piece runs along a coloured line, over empty points, round one loop or more, and \
            takes the first piece that it meets. Here d2 runs west, round the loop, and takes b1.",
        position: "5b/6/6/6/3w2/1b4 w",
        moves: "d2xb1",
    },
    RulePage {
        title: "Two circuits",
        text: "Ranks 2 and 5 and files b and e make the inner circuit; ranks 3 and 4 and files c and d, the \
            outer. A capture keeps to one of them, and goes straight on wherever lines cross.",
        position: "6/2b3/6/4w1/6/b5 w",
        moves: "e3xc5",
    },
    RulePage {
        title: "The long way round",
        text: "The straight way from b3 to b1 passes no loop, so this capture goes right round the board. A \
            piece may cross its own starting point, but it never jumps over another.",
        position: "6/6/6/1w4/6/1bb3 w",
        moves: "b3xb1",
    },
    RulePage {
        title: "The end",
        text: "Captures are optional, and the corners are safe. The game ends when a side has no piece or no \
            move, at a third repetition, or after 25 moves each without a capture. More pieces win.",
        position: "6/4b1/6/6/6/w4w w",
        moves: "",
    },
];
