//! The lessons on textbook trees.

use crate::any::{Lesson, Prompt};

const CLASSIC: &str = "[[3,12,8],[2,4,6],[14,5,2]]";
const WORST: &str = "[[2,5,1],[14,6,2],[12,8,3]]";
const BEST: &str = "[[3,8,12],[2,6,14],[1,2,5]]";
const HINTED: &str = "[=1[2,5,1],=2[14,6,2],=4[12,8,3]]";
const DICE: &str = "[chance[10,8,3],chance[1/4:20,3/4:0]]";
const BOUNDED: &str = "bounds=0..10,[chance[10,8,6],chance[1,9,7]]";
const TALLIED: &str = "ucb=1.4,{4/12}[{6/8}[{1/5}=1,{1/3}=0],{1/3}=1,{1/1}=0]";

const fn prompt(position: &'static str, engine: &'static str, step: usize, text: &'static str) -> Prompt {
    Prompt { position, engine, step, text }
}

const fn classic(step: usize, text: &'static str) -> Prompt {
    prompt(CLASSIC, "alphabeta", step, text)
}

#[rustfmt::skip]
pub(super) const ALL: &[Lesson] = &[
    Lesson { name: "alpha-beta", title: "Alpha-beta in ten minutes", prompts: &[
        classic(0, "MAX (▲) wants a high value and MIN (▼) a low one. Minimax would look at all nine leaves; alpha-beta gets the same answer from fewer."),
        classic(0, "It carries α, the least that MAX is sure of, and β, the most that MIN need allow. Press → twice to enter A, then B. ← takes a step back."),
        classic(2, "Press → three times. Leaf E is worth 3, so MIN need allow no more than 3 here: β falls to 3."),
        classic(5, "Press ↑ to run out to the end of B: 12 and 8 are no better for MIN. Then press →. Back at A, MAX is sure of 3, so α rises to 3."),
        classic(13, "Press c for the next cut-off. H is worth 2, so C is worth 2 or less. MAX has 3 already and will never choose C, so I and J are skipped."),
        classic(18, "Press →. C returns ≤2, a bound: its true value is never found, and is not needed. Then → → ↓ runs over D, whose 2 comes too late to skip anything."),
        classic(20, "Press End: MAX plays B, after seven leaves. Then a compares the algorithms; with the best move always first, five would do. Esc closes that."),
        classic(18, "Press m for negamax. Each value is now for the side to move at its node, so one routine serves both sides. That is how engines are written."),
        classic(0, "Test yourself. Press z, and step with →. The quiz stops before each change. Type the answer and Enter, or press Esc to be told."),
        prompt("[[5,9],[7,4],[3,8],[6,1]]", "alphabeta", 0, "Now a new tree. Press p, move with the arrows, and cross out with Space what you think is pruned. Enter checks it."),
    ]},
    Lesson { name: "ordering", title: "Move ordering", prompts: &[
        prompt(WORST, "alphabeta", 0, "Here each side's best move comes last. Press End: α and β always tighten too late, and no leaf is pruned."),
        prompt(BEST, "alphabeta", 0, "The same tree with each best move first. Press End: one reply refutes each of MAX's other moves, so five leaves do."),
        prompt(HINTED, "alphabeta,deepening=on", 0, "An engine has to guess. The numbers in brackets are estimates. Press → and then ↓ twice: a search of 1 ply finds that D looks best."),
        prompt(HINTED, "alphabeta,deepening=on", 12, "Press → three times: the search of 2 plies starts with D. Then press End. This is progressive, or iterative, deepening."),
    ]},
    Lesson { name: "expectimax", title: "Expectimax", prompts: &[
        prompt(DICE, "expectimax", 0, "Nobody chooses at a chance node (○). It is worth its children's values, each times its probability. Press → five times for the first term."),
        prompt(DICE, "expectimax", 5, "Press ↑: B is worth 7. MIN would have taken the 3, but dice are not against you."),
        prompt(DICE, "expectimax", 13, "Press End. C has the highest leaf, but only a quarter of the time, so MAX plays B. No leaf could be skipped: any might have been huge."),
        prompt(BOUNDED, "expectimax", 13, "Here all leaves are known to lie from 0 to 10. Press c: after the 1, even two 10s could not lift C above B's 8, so the rest is pruned."),
    ]},
    Lesson { name: "uct", title: "UCT", prompts: &[
        prompt(TALLIED, "uct", 0, "UCT plays random games. Each node has wins/visits, for the side that moved there. Press → twice, and read each child's bound below the tree."),
        prompt(TALLIED, "uct", 2, "A bound is the win rate plus a bonus for being seldom tried, so D, with one visit, comes first. Press → for its playout, and twice more to back it up."),
        prompt(TALLIED, "uct,nodes=3", 5, "D has lost, and has had another visit, so both its terms have shrunk. Press z, step with →, and say which child is selected next."),
    ]},
];
