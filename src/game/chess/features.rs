//! The features of a position. The evaluation is their weighted sum, so the same count serves tuning.

use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square, get_king_moves, get_knight_moves};

use super::Chess;
use super::exchange::attacks;
use super::position::LAST_RANKS;
use super::weights::*;

/// The phase with all pieces on the board, and what each adds to it.
pub const FULL_PHASE: i32 = 24;
const PHASES: [i32; Piece::NUM] = [0, 1, 1, 2, 4, 0];
pub(super) const OFFICERS: [Piece; 4] = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];
/// The degree of mobility for each number of squares. The first few matter most.
const DEGREES: [u8; 28] =
    [0, 1, 2, 3, 4, 5, 5, 6, 6, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8];
/// The ranks on which a piece can have an outpost.
const FORWARD: BitBoard =
    BitBoard(Rank::Fourth.bitboard().0 | Rank::Fifth.bitboard().0 | Rank::Sixth.bitboard().0);

#[derive(Clone, Copy)]
pub enum Group {
    Material,
    Placement,
    Mobility,
    Pawns,
    King,
    Initiative,
}

/// All of a position that its evaluation depends on.
#[derive(Clone, Copy)]
pub struct Pieces {
    kinds: [BitBoard; Piece::NUM],
    colours: [BitBoard; Color::NUM],
    mover: Color,
}

/// The squares of each kind and of each colour, and whether White is to move.
pub type PlainPieces = ([u64; Piece::NUM], [u64; Color::NUM], bool);

/// One side, seen as if it were White, so that no feature has two forms.
pub(super) struct View {
    pub kinds: [BitBoard; Piece::NUM],
    pub own: BitBoard,
    pub enemy: BitBoard,
}

/// The squares that one side attacks.
#[derive(Clone, Copy)]
struct Reach {
    /// From the knight to the queen.
    officers: [BitBoard; 4],
    /// With any piece but the king.
    all: BitBoard,
}

#[inline(always)]
fn beside(squares: BitBoard) -> BitBoard {
    BitBoard((squares & !File::A.bitboard()).0 >> 1 | (squares & !File::H.bitboard()).0 << 1)
}

/// The squares, and all that lie below them.
#[inline(always)]
fn downwards(squares: BitBoard) -> BitBoard {
    BitBoard([8, 16, 32].into_iter().fold(squares.0, |all, shift| all | all >> shift))
}

#[inline(always)]
fn files_of(squares: BitBoard) -> BitBoard {
    BitBoard((downwards(squares) & Rank::First.bitboard()).0 * File::A.bitboard().0)
}

#[inline(always)]
fn up(squares: BitBoard) -> BitBoard {
    BitBoard(squares.0 << 8)
}

#[inline(always)]
fn down(squares: BitBoard) -> BitBoard {
    BitBoard(squares.0 >> 8)
}

#[inline(always)]
pub(super) fn count(squares: BitBoard) -> i32 {
    squares.len() as i32
}

/// In moves of a king.
#[inline(always)]
pub(super) fn distance(one: Square, other: Square) -> i32 {
    (one.file() as i32 - other.file() as i32).abs().max((one.rank() as i32 - other.rank() as i32).abs())
}

#[inline(always)]
pub(super) fn from_edge(line: usize) -> usize {
    line.min(File::NUM - 1 - line)
}

impl View {
    #[inline(always)]
    pub fn own(&self, piece: Piece) -> BitBoard {
        self.kinds[piece as usize] & self.own
    }

    #[inline(always)]
    fn enemy(&self, piece: Piece) -> BitBoard {
        self.kinds[piece as usize] & self.enemy
    }

    #[inline(always)]
    pub fn kings(&self) -> [Square; 2] {
        [self.own(Piece::King), self.enemy(Piece::King)].map(|king| king.next_square().unwrap_or(Square::A1))
    }

    #[inline(always)]
    fn placement(&self, add: &mut impl FnMut(Group, usize, i32)) {
        for piece in Piece::ALL {
            for square in self.own(piece) {
                let place = square.rank() as usize * File::NUM / 2 + from_edge(square.file() as usize);
                add(Group::Placement, PLACEMENT + piece as usize * HALF_BOARD + place, 1);
            }
            if piece != Piece::King {
                add(Group::Material, MATERIAL + piece as usize, count(self.own(piece)));
            }
        }
        let (pawns, bishops) = (self.own(Piece::Pawn), self.own(Piece::Bishop));
        add(Group::Material, BISHOP_PAIR, (bishops.len() > 1).into());
        let (unblocked, closed) = (!files_of(pawns), files_of(self.enemy(Piece::Pawn)));
        add(Group::Placement, OPEN_FILE, count(self.own(Piece::Rook) & unblocked & !closed));
        add(Group::Placement, HALF_OPEN_FILE, count(self.own(Piece::Rook) & unblocked & closed));
        let outposts = FORWARD & up(beside(pawns)) & !downwards(down(beside(self.enemy(Piece::Pawn))));
        add(Group::Placement, OUTPOST, count(self.own(Piece::Knight) & outposts));
        add(Group::Placement, OUTPOST + 1, count(bishops & outposts));
        for shade in [BitBoard::DARK_SQUARES, BitBoard::LIGHT_SQUARES] {
            add(Group::Placement, BAD_BISHOP, count(bishops & shade) * count(pawns & shade));
        }
        let around = self.own(Piece::King) | beside(self.own(Piece::King));
        add(Group::King, SHIELD, count(pawns & up(around)));
        add(Group::King, SHIELD + 1, count(pawns & up(up(around))));
        add(Group::King, OPEN_KING_FILE, count(around & unblocked));
    }

    #[inline(always)]
    fn activity(&self, add: &mut impl FnMut(Group, usize, i32)) -> Reach {
        let pawns = self.own(Piece::Pawn);
        let safe = !(pawns | self.own(Piece::King) | down(beside(self.enemy(Piece::Pawn))));
        let (ring, queens) = (get_king_moves(self.kings()[1]), self.enemy(Piece::Queen));
        let (zone, majors) = (ring | down(ring), queens | self.enemy(Piece::Rook));
        let (mut reach, mut danger) = (Reach { officers: [BitBoard::EMPTY; 4], all: up(beside(pawns)) }, 0);
        add(Group::Initiative, THREAT_BY_PAWN, count(reach.all & self.enemy & !self.enemy(Piece::Pawn)));
        for (index, piece) in OFFICERS.into_iter().enumerate() {
            for square in self.own(piece) {
                let targets = attacks(piece, Color::White, square, self.own | self.enemy);
                let squares = (targets & safe).len() as usize >> usize::from(piece == Piece::Queen);
                add(Group::Mobility, MOBILITY + index * MOBILITIES + usize::from(DEGREES[squares]), 1);
                danger += count(targets & zone) + i32::from(!targets.is_disjoint(zone));
                reach.officers[index] |= targets;
            }
            let greater = [majors, majors, queens, BitBoard::EMPTY][index];
            add(Group::Initiative, THREAT_BY_PIECE, count(reach.officers[index] & greater));
            reach.all |= reach.officers[index];
        }
        // Without the queen an attack seldom mates.
        let degree =
            (danger as usize >> (1 + usize::from(self.own(Piece::Queen).is_empty()))).min(DANGERS - 1);
        add(Group::King, KING_DANGER + degree, (degree > 0).into());
        reach
    }

    /// What turns on the squares that the other side `covers` with any piece but its king.
    #[inline(always)]
    fn threats(&self, reach: Reach, covers: BitBoard, add: &mut impl FnMut(Group, usize, i32)) {
        let (king, occupied) = (self.kings()[1], self.own | self.enemy);
        let ring = get_king_moves(king);
        let [diagonals, lines] =
            [Piece::Bishop, Piece::Rook].map(|piece| attacks(piece, Color::White, king, occupied));
        let checks = [get_knight_moves(king), diagonals, lines, diagonals | lines];
        for (index, checks) in checks.into_iter().enumerate() {
            let safe = checks & reach.officers[index] & !(covers | ring | self.own);
            add(Group::King, SAFE_CHECK + index, (!safe.is_empty()).into());
        }
        add(Group::King, WEAK_SQUARE, count(ring & reach.all & !covers));
        add(Group::Initiative, HANGING, count(self.enemy & reach.all & !(covers | ring | king.bitboard())));
    }

    #[inline(always)]
    fn pawns(&self, covers: BitBoard, add: &mut impl FnMut(Group, usize, i32)) {
        let (pawns, theirs) = (self.own(Piece::Pawn), self.enemy(Piece::Pawn));
        let doubled = pawns & downwards(down(pawns));
        add(Group::Pawns, DOUBLED, count(doubled));
        add(Group::Pawns, ISOLATED, count(pawns & !beside(files_of(pawns))));
        add(Group::Pawns, SUPPORTED, count(pawns & up(beside(pawns))));
        add(Group::Pawns, PHALANX, count(pawns & beside(pawns)));
        let [own_king, enemy_king] = self.kings();
        for pawn in pawns & !doubled & !downwards(down(theirs | beside(theirs))) {
            let (steps, ahead) = (pawn.rank() as i32 - 1, pawn.try_offset(0, 1).unwrap_or(pawn));
            let urgency = steps * steps / 4;
            add(Group::Pawns, PASSED + steps as usize, 1);
            add(Group::Pawns, BLOCKADED, urgency * i32::from(self.enemy.has(ahead)));
            add(Group::Pawns, FREE_TO_GO, urgency * i32::from(!(self.own | self.enemy | covers).has(ahead)));
            add(Group::Pawns, OWN_KING_FAR, urgency * (distance(own_king, ahead) - 3) / 2);
            add(Group::Pawns, ENEMY_KING_FAR, urgency * (distance(enemy_king, ahead) - 3) / 2);
        }
    }
}

impl Pieces {
    #[inline(always)]
    pub fn of(position: &Chess) -> Pieces {
        let board = &position.board;
        Pieces {
            kinds: Piece::ALL.map(|piece| board.pieces(piece)),
            colours: Color::ALL.map(|colour| board.colors(colour)),
            mover: board.side_to_move(),
        }
    }

    pub fn to_plain(self) -> PlainPieces {
        (self.kinds.map(|kind| kind.0), self.colours.map(|colour| colour.0), self.mover == Color::White)
    }

    /// None if a pawn stands where no pawn can.
    pub fn from_plain((kinds, colours, is_white): PlainPieces) -> Option<Pieces> {
        let mover = if is_white { Color::White } else { Color::Black };
        let pieces = Pieces { kinds: kinds.map(BitBoard), colours: colours.map(BitBoard), mover };
        pieces.kinds[Piece::Pawn as usize].is_disjoint(LAST_RANKS).then_some(pieces)
    }

    /// From [`FULL_PHASE`] at the start to 0 with only pawns left.
    #[inline(always)]
    pub fn phase(&self) -> i32 {
        let mut phase = 0;
        for piece in OFFICERS {
            phase += count(self.kinds[piece as usize]) * PHASES[piece as usize];
        }
        phase.min(FULL_PHASE)
    }

    /// Whether the sum of the features is all of the evaluation.
    #[inline(always)]
    pub fn is_linear(&self) -> bool {
        self.colours.into_iter().all(|side| !side.is_disjoint(self.kinds[Piece::Pawn as usize]))
    }

    /// Of the side to move, and of the other.
    #[inline(always)]
    pub(super) fn views(&self) -> [View; 2] {
        let [white, black] = self.colours;
        let white = View { kinds: self.kinds, own: white, enemy: black };
        let black = View {
            kinds: self.kinds.map(BitBoard::flip_ranks),
            own: black.flip_ranks(),
            enemy: white.own.flip_ranks(),
        };
        if self.mover == Color::White { [white, black] } else { [black, white] }
    }

    /// Tells `add` of each feature: whose it is, with 0 for the side to move; its group; its weight's index; and how
    /// often that side has it.
    #[inline(always)]
    pub fn visit_features(&self, mut add: impl FnMut(usize, Group, usize, i32)) {
        let views = self.views();
        let mut reaches = [Reach { officers: [BitBoard::EMPTY; 4], all: BitBoard::EMPTY }; 2];
        for (side, view) in views.iter().enumerate() {
            reaches[side] = view.activity(&mut |group, index, times| add(side, group, index, times));
        }
        for (side, view) in views.iter().enumerate() {
            let (covers, add) = (reaches[1 - side].all.flip_ranks(), &mut |group, index, times| {
                add(side, group, index, times)
            });
            view.placement(add);
            view.threats(reaches[side], covers, add);
            view.pawns(covers, add);
        }
        add(0, Group::Initiative, TEMPO, 1);
    }
}
