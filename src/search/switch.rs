//! The enhancements of a search, each of which can be switched on and off by name.

use super::Algorithm;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It overlooks no move.
    Exact,
    /// Forward pruning, or a reduction.
    Selective,
    Sampling,
    Convention,
}

struct Row {
    key: &'static str,
    usual_name: &'static str,
    role: Role,
    is_in_full: bool,
    /// Whether it needs something that only some games have, such as captures or a pass.
    needs_game: bool,
    summary: &'static str,
}

const ON: bool = true;
const OFF: bool = false;
const SOME: bool = true;
const ANY: bool = false;

/// Declares each switch along with its [`Row`].
macro_rules! switches {
    ($($(#[$doc:meta])* $name:ident: $key:literal, $usual:literal, $role:ident, $full:ident, $games:ident, $summary:literal;)*) => {
        /// An enhancement, or a course's convention.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Switch {
            $($(#[$doc])* #[doc(alias = $usual)] $name,)*
        }

        impl Switch {
            /// Every switch.
            pub const ALL: &[Switch] = &[$(Switch::$name),*];
        }

        const ROWS: &[Row] = &[$(
            Row { key: $key, usual_name: $usual, role: Role::$role, is_in_full: $full, needs_game: $games, summary: $summary }
        ),*];
    };
}

// Its key, its usual name, its role, whether `full` has it, the games that it suits, and what it does.
switches! {
    /// Search depth 1, then 2, and so on, each time starting with the best moves so far.
    Deepening: "deepening", "iterative deepening", Exact, ON, ANY, "depth 1, then 2, and so on, the best moves first";
    /// Remember positions in a transposition table; reuse their scores and try their best moves first.
    Table: "table", "transposition table", Exact, ON, ANY, "transposition table: reuse scores and best moves";
    /// Follow captures past the depth limit, so that no position is judged in mid-exchange.
    Quiescence: "quiescence", "quiescence search", Exact, ON, SOME, "follow captures past the depth limit";
    /// Try captures first, and then killer moves.
    Ordering: "ordering", "killer heuristic", Exact, ON, ANY, "captures first, then killer moves";
    /// Order quiet moves by how often they have caused a cut-off, or failed to.
    History: "history", "history heuristic", Exact, ON, ANY, "quiet moves in the order of their past cut-offs";
    /// Try early the move that last refuted the move just played.
    Counters: "counters", "countermove heuristic", Exact, OFF, ANY, "try early the last refutation of the move just played";
    /// See that repetition, or a long run without a capture, ends the game.
    Repetition: "repetition", "repetition detection", Exact, ON, SOME, "see the endings by repetition and by quiet plies";
    /// Move a static evaluation towards the result of a stalled game as the quiet plies add up.
    Countdown: "countdown", "rule-50 scaling", Exact, OFF, SOME, "lean towards the stalled result as quiet plies add up";
    /// Search the best root moves with a narrow window round their last scores.
    Aspiration: "aspiration", "aspiration windows", Exact, OFF, ANY, "start with a narrow window round the last score";
    /// Search late moves less deeply, and again in full only if they beat alpha.
    Reductions: "reductions", "late move reductions", Selective, ON, ANY, "late move reductions: search late moves less deeply";
    /// Give a node up if its side reaches beta even after passing.
    NullMove: "nullmove", "null-move pruning", Selective, OFF, SOME, "stop if even a pass reaches β";
    /// Near the horizon, trust a static evaluation that is far outside the window.
    Futility: "futility", "futility pruning", Selective, ON, ANY, "futility and reverse futility pruning near the horizon";
    /// Give a node up if a shallow search of a capture beats beta by a wide margin.
    ProbCut: "probcut", "probabilistic cut", Selective, OFF, SOME, "stop if a shallow search beats β by a wide margin";
    /// Play out the recaptures on a point, to order captures and to skip those that gain too little.
    Exchanges: "exchanges", "static exchange evaluation", Selective, OFF, SOME, "static exchange evaluation: skip poor captures";
    /// Evaluate with the game's learned model, if it has one.
    Network: "network", "NNUE", Exact, ON, ANY, "evaluate with the learned network";
    /// Take results from end-game tables or, in Monte-Carlo search, from an exact solver.
    Endings: "endings", "tablebases", Exact, ON, SOME, "take results from end-game tables or a solver";
    /// In a game under a time or node limit, keep the transposition table or the tree from one move to the next.
    Carry: "carry", "table or tree reuse", Exact, ON, ANY, "in a timed game, keep the table or tree between moves";
    /// On a game clock, think longer while the best move keeps changing, and less when it is plain.
    Pacing: "pacing", "time management", Exact, ON, ANY, "on a clock, the fuzzy policy says when a move has had enough time";
    /// In a game of threats, never rank out a forced move, and look for wins by continuous threats.
    Threats: "threats", "threat-space search", Exact, ON, ANY, "keep forced moves; seek wins by continuous threats";
    /// In Monte-Carlo search, credit a move with every playout in which its side made it, however late.
    Rave: "rave", "RAVE", Sampling, OFF, ANY, "credit a move with the playouts that made it later";
    /// In Monte-Carlo search, favour the moves that the game's model rates highly.
    Priors: "priors", "progressive bias", Sampling, OFF, ANY, "favour the moves that the model rates highly";
    /// In UCT, try a few moves at first, captures before others, and more as the simulations add up.
    Widening: "widening", "progressive widening", Sampling, OFF, ANY, "try more moves as the simulations add up";
    /// Return alpha or beta in place of a score that lies beyond it.
    FailHard: "failhard", "fail-hard", Convention, OFF, ANY, "return α or β in place of a score beyond it";
    /// Cut off only when alpha is above beta, not when the two are equal.
    Strict: "strict", "strict cut-offs", Convention, OFF, ANY, "cut off when α > β, and not when they are equal";
    /// Take the moves in the reverse of their generated order: right to left.
    Reverse: "reverse", "right-to-left order", Convention, OFF, ANY, "take the moves from right to left";
    /// Search a move that gives check one ply deeper.
    Extensions: "extensions", "check extension", Exact, OFF, SOME, "search a move that gives check a ply deeper";
    /// Order quiet moves also by the cut-offs that they have caused after the same two moves.
    Continuation: "continuation", "continuation history", Exact, OFF, ANY, "history by the last two moves, too";
    /// Where the transposition table is kept from one move of a game to the next, keep the history scores too.
    Memory: "memory", "persistent history", Exact, OFF, ANY, "in a timed game, keep the history between moves";
    /// Use the transposition table in quiescence search too.
    QuiescenceTable: "qtable", "transposition table in quiescence", Exact, OFF, SOME, "use the table past the horizon too";
    /// Search the table's move a ply deeper if a shallow search finds all others much worse.
    Singular: "singular", "singular extension", Selective, OFF, ANY, "a ply more for a move that has no rival";
    /// Shift an evaluation by what searches of positions with the same structure have found it to be off.
    Correction: "correction", "correction history", Selective, OFF, SOME, "shift evaluations by their past errors";
    /// Order quiet moves also by the policy head of the game's learned model.
    Head: "head", "policy head", Exact, OFF, SOME, "the network also orders quiet moves";
}

impl Switch {
    fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }

    /// Its key in an engine spec.
    pub fn name(self) -> &'static str {
        self.row().key
    }

    /// What the literature calls it.
    pub fn usual_name(self) -> &'static str {
        self.row().usual_name
    }

    /// What it does, in a few words.
    pub fn summary(self) -> &'static str {
        self.row().summary
    }

    /// Whether it is a way of writing the algorithm down, and no enhancement.
    pub fn is_convention(self) -> bool {
        self.row().role == Role::Convention
    }

    /// Whether only Monte-Carlo search has a use for it.
    pub fn is_for_sampling(self) -> bool {
        self.row().role == Role::Sampling
    }

    /// Whether it is forward pruning or a reduction, and so can overlook the best move.
    pub fn is_selective(self) -> bool {
        self.row().role == Role::Selective
    }

    /// Whether [`Options::full`](super::Options::full) has it on. A game's own `full` may have more.
    pub fn is_in_full(self) -> bool {
        self.row().is_in_full
    }

    pub(crate) fn needs_game(self) -> bool {
        self.row().needs_game
    }

    /// Whether an algorithm takes any notice of it.
    pub(crate) fn serves(self, algorithm: Algorithm) -> bool {
        match algorithm {
            Algorithm::Flat => matches!(self, Switch::Priors | Switch::Endings),
            Algorithm::Uct => self.is_for_sampling() || matches!(self, Switch::Carry | Switch::Endings),
            Algorithm::Hybrid => self.is_for_sampling(),
            _ => !algorithm.samples() && !self.is_for_sampling(),
        }
    }
}
