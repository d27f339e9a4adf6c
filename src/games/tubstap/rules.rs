//! The pages that teach the rules.

use crate::any::RulePage;

pub(super) const PAGES: &[RulePage] = &[
    RulePage {
        title: "Every unit acts once",
        text: "In its turn a side moves each unit once, in any order; * marks one that has acted, and N ends the turn. \
            Red's letters are capitals. Enemies block the way, and friends do not.",
        position: "6x4:pppppp/pppppp/pppppp/pppppp 1,2:I10/2,2:P10* 2,3:P10 r 0/9 0",
        moves: "1,2-1,1 1,2-2,1 1,2-3,1 1,2-3,2 1,2-4,2 1,2-3,3 1,2-1,3 1,2-1,4 1,2-2,4",
    },
    RulePage {
        title: "The units",
        text: "A panzer (P, 6 steps) beats what is on the ground, and a cannon (U, 5) outranges it. An attacker (A, 7) \
            bombs both, and fears anti-air (R, 6) and the fighter (F, 9), which hits only aircraft. Infantry (I, 3) is a wall.",
        position: "6x4:pppppp/pppppp/pppppp/pppppp 1,1:P10/2,1:U10/3,1:A10/4,1:R10/5,1:F10/6,1:I10 1,4:P10/2,4:U10/3,4:A10/4,4:R10/5,4:F10/6,4:I10 r 0/9 0",
        moves: "",
    },
    RulePage {
        title: "Terrain",
        text: "A forest (♣) slows vehicles, a mountain (▲) stops them, and only aircraft cross the sea (~). Forests, \
            mountains and fortresses (#) give cover, plains (·) a little, and roads (=) none.",
        position: "6x4:pfmppp/rrrrrr/psscfp/pspppp 1,1:P10 6,2:I10 r 0/9 0",
        moves: "1,1-2,1 1,1-1,2 1,1-2,2 1,1-3,2 1,1-4,2 1,1-5,2 1,1-4,1 1,1-5,1 1,1-4,3 1,1-4,4 1,1-1,3 1,1-1,4",
    },
    RulePage {
        title: "Attacks",
        text: "After its move a unit may attack a neighbour, which strikes back with the HP that it has left. A \
            cannon fires at 2 or 3 steps instead of moving; it neither strikes back nor is struck back at. 5/3 under a \
            target is the HP dealt and taken.",
        position: "6x4:pppppp/pppppp/ppfppp/pppppp 1,2:P10/1,4:U10 4,2:P10/3,3:I10 r 0/9 0",
        moves: "1,2-3,2x4,2 1,2-3,2x3,3",
    },
    RulePage {
        title: "The result",
        text: "A side that loses its last unit has lost. At the map's turn limit, a side wins if its lead in HP is \
            more than the map's threshold, 10 on our maps; otherwise the game is drawn.",
        position: "6x4:pppppp/pfppfp/pfppfp/pppppp 2,2:P8/1,3:U10 5,3:I6 r 18/20 10",
        moves: "",
    },
];
