//! Connect Four, on bitboards. A move is a column, from `1` to `7`. A position is the columns played so far, as
//! in `4453`, or its six rows of `r`, `y` and dots, and then the side to move.

use super::grid::{Grid, Square};
use super::hashing::random;
use super::{BoardError, Captures, Evaluator, Game, NoRules, Notation, Outcome, Score, Side, Term};
use crate::record::Recorded;

pub(crate) const GRID: Grid = Grid { columns: 7, rows: 6, letters: ['r', 'y'] };
/// A column has seven bits, from the bottom up. The top one stays empty, so that no line wraps round.
const BOTTOM: u64 = 0x0408_1020_4081;
const BOARD: u64 = BOTTOM * 0b11_1111;
/// The shift to the next square upwards, sideways and along each diagonal.
const DIRECTIONS: [u32; 4] = [1, 7, 6, 8];
const CENTRE_FIRST: [u8; 7] = [3, 2, 4, 1, 5, 0, 6];

/// A position. A move is a column, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Connect4 {
    /// The discs of the side to move, and of the other.
    own: u64,
    enemy: u64,
    mover: Side,
}

const fn column_mask(column: u8) -> u64 {
    0b11_1111 << (7 * column)
}

fn bit((column, row): Square) -> u64 {
    1 << (7 * column + 5 - row)
}

/// The lowest square of each line of four that goes one way.
fn fours(discs: u64, shift: u32) -> u64 {
    let pairs = discs & discs >> shift;
    pairs & pairs >> (2 * shift)
}

fn has_four(discs: u64) -> bool {
    DIRECTIONS.into_iter().fold(0, |all, shift| all | fours(discs, shift)) != 0
}

/// The squares, taken or not, that would complete a line of four.
fn completions(discs: u64) -> u64 {
    let along = |shift: u32| {
        let (below, above) = (discs << shift & discs << (2 * shift), discs >> shift & discs >> (2 * shift));
        below & (discs << (3 * shift) | discs >> shift) | above & (discs >> (3 * shift) | discs << shift)
    };
    DIRECTIONS.into_iter().fold(0, |all, shift| all | along(shift)) & BOARD
}

impl Connect4 {
    pub(crate) fn owner(&self, square: Square) -> Option<Side> {
        let both = [(self.own, self.mover), (self.enemy, !self.mover)];
        both.into_iter().find(|(discs, _)| discs & bit(square) != 0).map(|(_, side)| side)
    }

    pub(crate) fn is_in_winning_line(&self, square: Square) -> bool {
        self.enemy & bit(square) & completions(self.enemy & !bit(square)) != 0
    }

    /// The discs in a column.
    pub fn height(&self, column: u8) -> u8 {
        (self.taken() & column_mask(column)).count_ones() as u8
    }

    fn taken(&self) -> u64 {
        self.own | self.enemy
    }

    /// The lowest empty square of each column.
    fn playable(&self) -> u64 {
        (self.taken() + BOTTOM) & BOARD
    }

    fn threats(&self, discs: u64) -> u64 {
        completions(discs) & !self.taken()
    }
}

impl Game for Connect4 {
    type Move = u8;

    const NAME: &'static str = "connect4";
    const SIDES: [&'static str; 2] = ["Red", "Yellow"];
    const MOST_MOVES: usize = 7;
    const MOVE_IDS: usize = 7;
    const COMPACT: bool = true;

    fn side_to_move(&self) -> Side {
        self.mover
    }

    fn visit_moves(&self, visit: impl FnMut(u8)) {
        let open = if has_four(self.enemy) { 0 } else { self.playable() };
        CENTRE_FIRST.into_iter().filter(|&column| open & column_mask(column) != 0).for_each(visit);
    }

    fn play(&self, column: u8) -> Self {
        Connect4 {
            own: self.enemy,
            enemy: self.own | self.playable() & column_mask(column),
            mover: !self.mover,
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let win = has_four(self.enemy).then_some(Outcome::Win(!self.mover));
        win.or((self.taken() == BOARD).then_some(Outcome::Draw))
    }

    fn why_over(outcome: Outcome) -> &'static str {
        if outcome == Outcome::Draw { "the board is full" } else { "four in a row" }
    }

    fn plies_left(&self) -> Option<u8> {
        Some(42 - self.taken().count_ones() as u8)
    }

    /// No two positions share the sum, and the mixing keeps them apart.
    fn key(&self) -> u64 {
        random((self.own + self.taken()) << 1 | self.mover as u64)
    }

    fn move_id(column: u8) -> u16 {
        column.into()
    }
}

impl Captures for Connect4 {}

impl Recorded for Connect4 {}

impl Notation for Connect4 {
    type Rules = NoRules;
    type PositionError = BoardError;
    type MoveError = BoardError;

    fn start(_: &NoRules, mover: Side) -> Self {
        Connect4 { own: 0, enemy: 0, mover }
    }

    fn rules(&self) -> NoRules {
        NoRules
    }

    fn parse_position(text: &str, _: &NoRules) -> Result<Self, BoardError> {
        if text.trim().starts_with(|sign: char| sign.is_ascii_digit()) {
            let drop = |before: Self, digit: char| Ok(before.play(before.parse_move(&digit.to_string())?));
            return text.trim().chars().try_fold(Self::start(&NoRules, Side::First), drop);
        }
        let (pieces, mover) = GRID.read(text)?;
        let discs = |side| pieces.iter().filter(|piece| piece.1 == side).map(|piece| bit(piece.0)).sum();
        let position = Connect4 { own: discs(mover), enemy: discs(!mover), mover };
        if (position.taken() + BOTTOM) & position.taken() != 0 {
            return Err(BoardError::Rule("a disc has an empty square below it"));
        }
        if has_four(position.own) { Err(BoardError::Won) } else { Ok(position) }
    }

    fn position_text(&self) -> String {
        GRID.write(|square| self.owner(square), self.mover)
    }

    fn parse_move(&self, text: &str) -> Result<u8, BoardError> {
        let found = self.legal_moves().into_iter().find(|&column| self.move_text(column) == text);
        found.ok_or(BoardError::Rule(
            "a move is a column from 1 to 7 that has room, in a game that is not over",
        ))
    }

    fn move_text(&self, column: u8) -> String {
        (column + 1).to_string()
    }

    fn looks_like_move(text: &str) -> bool {
        matches!(text.as_bytes(), [b'1'..=b'7'])
    }

    fn looks_like_position(text: &str) -> bool {
        GRID.looks_like_board(text)
    }

    fn move_number(&self) -> Option<u32> {
        Some(self.taken().count_ones() / 2 + 1)
    }
}

/// Counts the lines of four that a side can still fill, and the empty squares that would win for it.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpenFours;

impl OpenFours {
    fn parts(position: &Connect4) -> [Term; 2] {
        let lines = |blocked: u64| DIRECTIONS.map(|shift| fours(BOARD & !blocked, shift).count_ones() as i32);
        let [own, enemy] =
            [position.enemy, position.own].map(|blocked| 5 * lines(blocked).iter().sum::<i32>());
        let threats = |discs| 40 * position.threats(discs).count_ones() as i32;
        let threats = Term { name: "threats", own: threats(position.own), enemy: threats(position.enemy) };
        [Term { name: "open lines", own, enemy }, threats]
    }
}

impl Evaluator<Connect4> for OpenFours {
    type Memory = ();

    fn evaluate(&self, position: &Connect4) -> Score {
        Score::estimate(Self::parts(position).iter().map(|term| term.own - term.enemy).sum())
    }

    fn terms(&self, position: &Connect4) -> Vec<Term> {
        Self::parts(position).to_vec()
    }

    /// A win; or else a block; or else a move that is not right under a threat. More threats are better.
    #[inline(always)]
    fn sift(&self, position: &Connect4, mut keep: impl FnMut(u8, i32)) {
        let (open, dangers) = (position.playable(), position.threats(position.enemy));
        let choices = [open & position.threats(position.own), open & dangers, open & !(dangers >> 1)];
        let wanted = choices.into_iter().find(|&squares| squares != 0).unwrap_or(open);
        for column in CENTRE_FIRST.into_iter().filter(|&column| wanted & column_mask(column) != 0) {
            keep(column, position.threats(position.own | wanted & column_mask(column)).count_ones() as i32);
        }
    }
}
