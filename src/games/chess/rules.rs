//! The pages that teach the rules.

use crate::any::RulePage;

pub(super) const PAGES: &[RulePage] = &[
    RulePage {
        title: "The pieces",
        text: "The rook (R) runs along ranks and files, the bishop (B) along diagonals, and the queen (Q) along both. \
            The king (K) takes one step. Only the knight (N) jumps, as marked. Each captures as it moves.",
        position: "4k3/8/2p5/8/3N4/8/8/R1BQK3 w - -",
        moves: "Nxc6 Ne6 Nb5 Nf5 Nb3 Nf3 Nc2 Ne2",
    },
    RulePage {
        title: "Pawns",
        text: "A pawn steps forwards, by two squares if it has not moved, and captures diagonally. Just after a double \
            step it can be taken as if it had made one, as here on d6. On the last rank it becomes a Q, R, B or N.",
        position: "4k3/8/8/3pP3/8/8/1P6/4K3 w - d6",
        moves: "exd6 e6 b3 b4",
    },
    RulePage {
        title: "Castling",
        text: "The king goes two squares towards a rook, which hops over it: O-O, or O-O-O. Neither may have moved, \
            and the king may not be in check or pass an attacked square.",
        position: "4k3/8/8/8/8/8/PPP2PPP/R3K2R w KQ -",
        moves: "O-O O-O-O",
    },
    RulePage {
        title: "The end",
        text: "No move may leave one's own king attacked, or in check. With no move, a side loses if it is in check, \
            and else draws. A third repetition, 50 moves each with no capture or pawn move, and too few pieces also draw.",
        position: "R5k1/5ppp/8/8/8/8/8/6K1 b - -",
        moves: "",
    },
];
