//! Generating moves and choosing which to search next. Alpha-beta prunes most when the best comes first.

use std::convert::identity;
use std::hint::select_unpredictable;

use super::history::{Context, Contexts, Histories, MOST_HISTORY, NO_MOVE, slot};
use super::{MAX_PLY, Options, Switch};
use crate::game::Captures;

/// Why a move is searched where it is. Each reason but the last outranks those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Priority {
    /// It is next in generated order.
    Generated,
    /// It has earned this much by causing cut-offs elsewhere, or lost it by failing to.
    History(i32),
    /// It was the last refutation of the move just played.
    Counter,
    /// It has just caused a cut-off in a sibling position.
    Killer,
    /// It takes a piece.
    Capture,
    /// It takes a piece, and stays ahead through all recaptures.
    WinningCapture,
    /// The transposition table remembers it as best here.
    TableMove,
    /// At the root: it was among the best in the iteration before.
    EarlierBest,
    /// It takes a piece but loses more to the recaptures, and so comes after all others.
    LosingCapture,
}

/// A move's rank in the high bits and its place in the low ones, so that picking the best is one maximum.
type Key = i32;
const PLACE_BITS: u32 = 14;
const PLACES: Key = (1 << PLACE_BITS) - 1;
/// The key of a move that has been picked, and of the padding after the last.
const TAKEN: Key = Key::MIN;
/// Keys are compared in blocks of this many, which a processor does all at once.
const BLOCK: usize = 16;

/// History scores rank below these.
type Rank = Key;
const COUNTER: Rank = 2 * MOST_HISTORY;
const KILLER: Rank = 3 * MOST_HISTORY;
const CAPTURE: Rank = 4 * MOST_HISTORY;
const WINNING_CAPTURE: Rank = 5 * MOST_HISTORY;
const TABLE_MOVE: Rank = 6 * MOST_HISTORY;
const LOSING_CAPTURE: Rank = -COUNTER;

/// What a node generates when it runs out of moves. A cut-off often spares it the later stages.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Captures,
    Quiets,
    Everything,
    Done,
}

/// One node's progress through its moves.
pub(super) struct Picker<M> {
    stage: Stage,
    ply: usize,
    /// The moves of the current stage, and how many of them are still to be picked.
    listed: usize,
    pub waiting: usize,
    pub picked: usize,
    table_move: Option<M>,
    /// The move that led here.
    previous: Option<M>,
    /// Whether some captures have been put off until the quiet moves are done.
    has_losers: bool,
}

/// The moves of every node on the current path, and what past cut-offs say of them.
pub(super) struct MoveStack<G: Captures> {
    /// Both have a row for each ply.
    moves: Vec<G::Move>,
    keys: Vec<Key>,
    options: Options,
    /// Flips a place, so that of equal ranks the first generated has the highest key, or the last.
    flip: Key,
    killers: [[u16; 2]; MAX_PLY + 1],
    pub histories: Histories,
    /// At `ply + 1`, that of the move which has led to the node at `ply`.
    contexts: [Context; MAX_PLY + 2],
}

/// A row of the stack while it is filled.
struct Row<'a, M> {
    moves: &'a mut [M],
    keys: &'a mut [Key],
    listed: usize,
    flip: Key,
    left_out: Option<M>,
}

impl<M: Copy + Eq> Row<'_, M> {
    #[inline(always)]
    fn push(&mut self, mv: M, rank: Rank) {
        self.moves[self.listed] = mv;
        self.keys[self.listed] = rank << PLACE_BITS | self.listed as Key ^ self.flip;
        self.listed += usize::from(Some(mv) != self.left_out);
    }

    #[inline(always)]
    fn rerank(&mut self, rank: impl Fn(M, Rank) -> Rank) {
        for (&mv, key) in self.moves.iter().zip(&mut self.keys[..self.listed]) {
            *key = rank(mv, *key >> PLACE_BITS) << PLACE_BITS | *key & PLACES;
        }
    }

    #[inline(always)]
    fn finish(self, picker: &mut Picker<M>) {
        self.keys[self.listed..][..BLOCK].fill(TAKEN);
        (picker.listed, picker.waiting) = (self.listed, self.listed);
    }
}

impl<G: Captures> MoveStack<G> {
    const ROW: usize = G::MOST_MOVES + BLOCK;

    /// `filler` is any move.
    pub fn new(options: &Options, filler: G::Move, kept: Option<Histories>) -> Self {
        const { assert!(G::MOST_MOVES <= PLACES as usize) };
        MoveStack {
            moves: vec![filler; Self::ROW * MAX_PLY],
            keys: vec![0; Self::ROW * MAX_PLY],
            options: *options,
            flip: if options.has(Switch::Reverse) { 0 } else { PLACES },
            killers: [[NO_MOVE; 2]; MAX_PLY + 1],
            histories: Histories::new::<G>(options, kept),
            contexts: [Context::NONE; MAX_PLY + 2],
        }
    }

    /// Notes the move, or the pass, that leads on from the node at `ply`.
    #[inline(always)]
    pub fn follow(&mut self, position: &G, ply: usize, mv: Option<G::Move>) {
        if self.histories.has_continuations() {
            self.contexts[ply + 2] = mv.map_or(Context::NONE, |mv| Context::of(position, mv));
        }
    }

    #[inline(always)]
    fn contexts(&self, ply: usize) -> Contexts {
        [self.contexts[ply + 1], self.contexts[ply]]
    }

    /// Starts on every legal move.
    #[inline(always)]
    pub fn open(
        &self,
        ply: usize,
        table_move: Option<G::Move>,
        previous: Option<G::Move>,
    ) -> Picker<G::Move> {
        let stage = if self.options.has(Switch::Ordering) { Stage::Captures } else { Stage::Everything };
        Picker {
            stage,
            ply,
            listed: 0,
            waiting: table_move.is_some().into(),
            picked: 0,
            table_move,
            previous,
            has_losers: false,
        }
    }

    /// Starts on the captures alone.
    #[inline(always)]
    pub fn open_captures(&mut self, position: &G, ply: usize, previous: Option<G::Move>) -> Picker<G::Move> {
        let mut picker = Picker { stage: Stage::Done, ..self.open(ply, None, previous) };
        self.list_captures(&mut picker, position, false);
        picker
    }

    /// Starts on every way out of check, the captures first.
    pub fn open_evasions(&mut self, position: &G, ply: usize) -> Picker<G::Move> {
        let mut picker = Picker { stage: Stage::Done, ..self.open(ply, None, None) };
        let mut row = Self::row(&mut self.moves, &mut self.keys, self.flip, &picker);
        position.visit_captures(|mv| row.push(mv, CAPTURE + Rank::from(position.capture_rank(mv))));
        position.visit_quiets(|mv| row.push(mv, 0));
        row.finish(&mut picker);
        picker
    }

    /// Starts on the moves given, which are in a good order already. A table move that is not among them is passed over.
    pub fn open_listed(
        &mut self,
        position: &G,
        ply: usize,
        table_move: Option<G::Move>,
        moves: impl Iterator<Item = G::Move>,
    ) -> Picker<G::Move> {
        let mut picker = Picker { stage: Stage::Done, ..self.open(ply, None, None) };
        let (history, killers) = (&self.histories.plain, self.killers[ply]);
        let mut row = Self::row(&mut self.moves, &mut self.keys, self.flip, &picker);
        for mv in moves {
            let rank = match killers.iter().position(|&killer| killer == G::move_id(mv)) {
                _ if Some(mv) == table_move => TABLE_MOVE,
                Some(age) => KILLER + Rank::from(age == 0),
                None => history[slot(position, mv)].into(),
            };
            row.push(mv, rank);
        }
        row.finish(&mut picker);
        picker
    }

    /// Whether all the moves that remain are quiet.
    #[inline(always)]
    pub fn is_down_to_quiets(&self, picker: &Picker<G::Move>) -> bool {
        match picker.stage {
            Stage::Quiets => picker.waiting == 0,
            Stage::Done => picker.waiting > 0 && self.options.has(Switch::Ordering),
            Stage::Captures | Stage::Everything => false,
        }
    }

    /// Generates the next stage, once the last is used up. Returns whether there was one.
    #[inline(always)]
    pub fn advance(&mut self, picker: &mut Picker<G::Move>, position: &G) -> bool {
        match picker.stage {
            Stage::Captures => self.list_captures(picker, position, true),
            Stage::Quiets | Stage::Everything => self.list_rest(picker, position),
            Stage::Done => return false,
        }
        picker.stage = if picker.stage == Stage::Captures { Stage::Quiets } else { Stage::Done };
        true
    }

    /// Whether the stage that has just been listed has the quiet moves.
    #[inline(always)]
    pub fn has_listed_quiets(&self, picker: &Picker<G::Move>) -> bool {
        picker.stage == Stage::Done
    }

    /// Adds to the history scores of the moves just listed.
    #[inline(always)]
    pub fn favour(&mut self, picker: &Picker<G::Move>, by: impl Fn(G::Move) -> i32) {
        let mut row =
            Row { listed: picker.listed, ..Self::row(&mut self.moves, &mut self.keys, self.flip, picker) };
        row.rerank(
            #[inline(always)]
            |mv, rank| {
                if rank.abs() < COUNTER { (rank + by(mv)).clamp(1 - COUNTER, COUNTER - 1) } else { rank }
            },
        );
    }

    /// The highest-ranked of the waiting moves. Most nodes need only a few, so this beats sorting.
    #[inline(always)]
    pub fn pick(&mut self, picker: &mut Picker<G::Move>) -> Option<(G::Move, Priority)> {
        picker.waiting = picker.waiting.checked_sub(1)?;
        picker.picked += 1;
        let start = picker.ply * Self::ROW;
        let key = match picker.listed {
            // Only the table move can be waiting before anything is listed.
            0 => return Some((picker.table_move?, Priority::TableMove)),
            listed => highest(&self.keys[start..][..Self::ROW], listed),
        };
        let place = start + ((key ^ self.flip) & PLACES) as usize;
        self.keys[place] = TAKEN;
        let priority = match key >> PLACE_BITS {
            TABLE_MOVE if G::PAIRS => Priority::TableMove,
            0 => Priority::Generated,
            LOSING_CAPTURE => Priority::LosingCapture,
            earned @ ..COUNTER => Priority::History(earned),
            COUNTER..KILLER => Priority::Counter,
            KILLER..CAPTURE => Priority::Killer,
            CAPTURE..WINNING_CAPTURE => Priority::Capture,
            WINNING_CAPTURE.. => Priority::WinningCapture,
        };
        Some((self.moves[place], priority))
    }

    /// Playing an exchange out costs as much as a node, so it is done only for a node that `has_depth`.
    #[inline(always)]
    fn list_captures(&mut self, picker: &mut Picker<G::Move>, position: &G, has_depth: bool) {
        let (weighs, mut has_losers) = (self.options.has(Switch::Exchanges), false);
        let mut row = Self::row(&mut self.moves, &mut self.keys, self.flip, picker);
        position.visit_captures(
            #[inline(always)]
            |mv| {
                if weighs && has_depth && position.exchange_loss(mv).is_some() {
                    return has_losers = true;
                }
                let wins = weighs && has_depth && Some(mv) != picker.table_move && position.exchange(mv) > 0;
                let rank = if wins { WINNING_CAPTURE } else { CAPTURE };
                let takes_back = weighs && picker.previous.is_some_and(|earlier| G::takes_back(mv, earlier));
                row.push(mv, rank + 2 * Rank::from(position.capture_rank(mv)) + Rank::from(takes_back));
            },
        );
        row.finish(picker);
        picker.has_losers = has_losers;
    }

    #[inline(always)]
    fn list_rest(&mut self, picker: &mut Picker<G::Move>, position: &G) {
        let (histories, contexts) = (&self.histories, self.contexts(picker.ply));
        let history = &histories.plain[position.side_to_move().index() * G::MOVE_IDS..][..G::MOVE_IDS];
        let [killer, older_killer] = self.killers[picker.ply];
        let counter =
            picker.previous.map_or(NO_MOVE, |previous| histories.counters[slot(position, previous)]);
        let mut row = Self::row(&mut self.moves, &mut self.keys, self.flip, picker);
        // Only a closure that is an argument can be marked for inlining, hence `identity`.
        let push = identity(
            #[inline(always)]
            |mv| {
                let id = G::move_id(mv);
                let mut rank = history[usize::from(id)].into();
                for (special, its_rank) in [(counter, COUNTER), (older_killer, KILLER), (killer, KILLER + 1)]
                {
                    rank = select_unpredictable(id == special, its_rank, rank);
                }
                row.push(mv, rank);
            },
        );
        if picker.stage == Stage::Quiets {
            position.visit_quiets(push)
        } else {
            position.visit_moves(push)
        }
        if histories.has_continuations() {
            row.rerank(
                #[inline(always)]
                |mv, rank| {
                    if rank < COUNTER {
                        (rank + histories.continuation(contexts, position, mv)) / 2
                    } else {
                        rank
                    }
                },
            );
        }
        if picker.has_losers {
            position
                .visit_captures(|mv| position.exchange_loss(mv).map_or((), |_| row.push(mv, LOSING_CAPTURE)));
        }
        row.finish(picker);
    }

    #[inline(always)]
    fn row<'a>(
        moves: &'a mut [G::Move],
        keys: &'a mut [Key],
        flip: Key,
        picker: &Picker<G::Move>,
    ) -> Row<'a, G::Move> {
        let row = picker.ply * Self::ROW..(picker.ply + 1) * Self::ROW;
        Row {
            moves: &mut moves[row.clone()],
            keys: &mut keys[row],
            listed: 0,
            flip,
            left_out: picker.table_move,
        }
    }

    /// Learns from `mv`, just picked, which caused a cut-off. A quiet move that refutes one position often
    /// refutes its siblings, and others like it.
    #[inline(always)]
    pub fn reward(&mut self, picker: &Picker<G::Move>, position: &G, mv: G::Move, depth: i32) {
        if position.is_capture(mv) {
            return;
        }
        let (id, killers) = (G::move_id(mv), &mut self.killers[picker.ply]);
        if self.options.has(Switch::Ordering) && killers[0] != id {
            *killers = [id, killers[0]];
        }
        if let Some(previous) = picker.previous.filter(|_| self.options.has(Switch::Counters)) {
            self.histories.counters[slot(position, previous)] = id;
        }
        if self.options.has(Switch::History) {
            // Deep cut-offs are rarer and save more, so they weigh more.
            let reward = (self.options.params.history_bonus * depth).min(self.options.params.history_most);
            let contexts = self.contexts(picker.ply);
            self.histories.credit(contexts, position, mv, reward);
            let places = picker.ply * Self::ROW..picker.ply * Self::ROW + picker.listed;
            if picker.listed - picker.waiting > 1 {
                for place in places.filter(|&place| self.keys[place] == TAKEN && self.moves[place] != mv) {
                    self.histories.credit(contexts, position, self.moves[place], -reward);
                }
            }
        }
    }
}

/// The highest of the first `listed` keys, which padding follows.
#[inline(always)]
fn highest(keys: &[Key], listed: usize) -> Key {
    const FEW: usize = 4;
    if listed <= FEW {
        return keys[0].max(keys[1]).max(keys[2].max(keys[3]));
    }
    let mut highest = [TAKEN; BLOCK];
    for block in &keys.as_chunks::<BLOCK>().0[..listed.div_ceil(BLOCK)] {
        for lane in 0..BLOCK {
            highest[lane] = highest[lane].max(block[lane]);
        }
    }
    let mut best = TAKEN;
    for key in highest {
        best = best.max(key);
    }
    best
}
