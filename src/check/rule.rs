//! The kinds of fault, each with its usual cause and cure.

macro_rules! rules {
    ($($rule:ident $name:literal $title:literal $advice:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Rule { $($rule,)* }

        impl Rule {
            /// Its name in JSON, what it finds, and what to do about that.
            fn words(self) -> [&'static str; 3] {
                match self { $(Rule::$rule => [$name, $title, $advice],)* }
            }
        }
    };
}

rules! {
    Window "window" "a child's window does not follow from its parent's"
        "Usually α and β are not both negated and swapped; pass (-β, -α), or (-α-1, -α) to a scout, and keep -∞ a number that can be negated.",
    LooseWindow "loose_window" "a child's window is wider than it need be"
        "Usually α is not raised after a better move, which costs pruning; set α = max(α, score) in the loop.",
    Score "score" "a score is not the best of its children's"
        "Usually a child's score is not negated, or the last is kept; take best = max(best, -search(…)) and return best.",
    Cutoff "cutoff" "a cut-off below β"
        "Usually the test looks at α or at an unnegated score; leave the loop only when score ≥ β.",
    MissedCutoff "missed_cutoff" "no cut-off above β"
        "Usually the test is missing, or its break leaves only an inner loop; leave the loop as soon as score ≥ β.",
    Research "research" "a fail-high that is not searched again"
        "A scout or a reduced search only shows that a move may beat α; search it again at full depth, and with the full window if α < score < β.",
    Store "store" "a stored bound contradicts the window"
        "Usually the score is compared with the α that the loop has raised; keep the first α, and store upper if best ≤ that, lower if best ≥ β, else exact.",
    ProbeDepth "probe_depth" "an entry is used with too little depth"
        "Usually the depths are compared the wrong way, or the ply is stored; use an entry only if its depth ≥ the depth left.",
    ProbeBound "probe_bound" "an entry is used with the wrong bound"
        "Usually the two bounds are swapped or ignored; return a lower bound only if it is ≥ β, and an upper bound only if it is ≤ α.",
    BestMove "best_move" "the best move is not the best child"
        "Usually the move is noted on ≥, or apart from the score; note it only when its score is above the best so far.",
    Mate "mate" "a mate score that is wrong"
        "Usually the ply is left out; score a loss as ply - MATE, and move a mate score by the ply when it enters or leaves the table.",
    Key "key" "one key for two positions"
        "Usually the hash leaves something out, or a move updates it wrongly; compare it with one computed afresh, and use 64 bits.",
    Evaluation "evaluation" "one position with two evaluations"
        "Usually taking a move back leaves some state changed; compare the evaluation with one computed afresh.",
    IllegalMove "illegal_move" "an illegal move"
        "Usually a killer or table move is played unchecked, or the generator is at fault; check such moves, and run perft.",
    MissedMove "missed_move" "a legal move is neither searched nor pruned"
        "Usually the generator or the move picker drops it; run perft, and if it is pruned on purpose, write a prune line.",
    Unchecked "unchecked" "something could not be checked"
        "docs/checks.md lists what each check needs.",
    Protocol "protocol" "the protocol is not kept"
        "Read commands on a thread of their own, answer each, and flush the output after every line.",
    Crash "crash" "the engine ends, or floods its output"
        "Give it this position by hand; the log has the commands that led there.",
    Time "time" "a time limit is overrun"
        "Read the clock every thousand nodes or so, and not only between iterations.",
    IllegalLine "illegal_line" "a reported line has an illegal move"
        "Usually the line keeps moves of an earlier branch; clear a ply's line when its node is entered.",
    Movegen "movegen" "the move generator differs from the rules"
        "Give the engine this position, and look at how it generates or makes that move.",
    Symmetry "symmetry" "the colours are valued differently"
        "Usually a table is not mirrored for one side, or a term has the wrong sign for it; evaluate both positions term by term.",
    Repeat "repeat" "the same search gives two results"
        "Usually a new game does not clear the transposition table or the history; clear them, and use one thread and no chance.",
}

impl Rule {
    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    pub fn title(self) -> &'static str {
        self.words()[1]
    }

    pub fn advice(self) -> &'static str {
        self.words()[2]
    }
}
