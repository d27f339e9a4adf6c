//! The features of a position. The evaluation is their weighted sum, so the same count serves tuning.

use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square, get_king_moves};

use super::Chess;
use super::exchange::attacks;
use super::weights::*;
use crate::game::{Evaluator, Score, Term};

/// The phase with all pieces on the board, and what each adds to it.
pub const FULL_PHASE: i32 = 24;
const PHASES: [i32; Piece::NUM] = [0, 1, 1, 2, 4, 0];
const OFFICERS: [Piece; 4] = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];
/// Mobility counts from these, so that a piece's value stays under `material`.
const USUAL_MOBILITY: [i32; 4] = [4, 6, 6, 12];
/// Without pawns, a lead of no more than a minor piece seldom wins. It keeps only this part of its points.
const DRAWISH_DIVISOR: i32 = 8;
/// Against a bare king: the points for each step that it is driven from the centre, and that the kings are closer.
const CORNERING: [i32; 2] = [12, 10];

#[derive(Clone, Copy)]
pub enum Group {
    Material,
    Placement,
    Mobility,
    Pawns,
    King,
    Initiative,
}

const GROUP_NAMES: [&str; 6] = ["material", "placement", "mobility", "pawns", "king safety", "initiative"];

/// All of a position that its evaluation depends on.
#[derive(Clone, Copy)]
pub struct Pieces {
    kinds: [BitBoard; Piece::NUM],
    colours: [BitBoard; Color::NUM],
    pub mover: Color,
}

/// Each side is counted as if it were White, so that no feature has two forms.
struct View {
    kinds: [BitBoard; Piece::NUM],
    own: BitBoard,
    enemy: BitBoard,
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
fn count(squares: BitBoard) -> i32 {
    squares.len() as i32
}

/// In moves of a king.
#[inline(always)]
fn distance(one: Square, other: Square) -> i32 {
    (one.file() as i32 - other.file() as i32).abs().max((one.rank() as i32 - other.rank() as i32).abs())
}

#[inline(always)]
fn from_edge(line: usize) -> usize {
    line.min(File::NUM - 1 - line)
}

impl View {
    #[inline(always)]
    fn own(&self, piece: Piece) -> BitBoard {
        self.kinds[piece as usize] & self.own
    }

    #[inline(always)]
    fn enemy(&self, piece: Piece) -> BitBoard {
        self.kinds[piece as usize] & self.enemy
    }

    #[inline(always)]
    fn kings(&self) -> [Square; 2] {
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
        add(Group::Material, BISHOP_PAIR, (self.own(Piece::Bishop).len() > 1).into());
        let (unblocked, closed) = (!files_of(self.own(Piece::Pawn)), files_of(self.enemy(Piece::Pawn)));
        add(Group::Placement, OPEN_FILE, count(self.own(Piece::Rook) & unblocked & !closed));
        add(Group::Placement, HALF_OPEN_FILE, count(self.own(Piece::Rook) & unblocked & closed));
        let king = self.own(Piece::King);
        let shield = up(king | beside(king));
        add(Group::King, SHIELD, count(self.own(Piece::Pawn) & (shield | up(shield))));
        add(Group::King, OPEN_KING_FILE, count((king | beside(king)) & unblocked));
    }

    #[inline(always)]
    fn activity(&self, add: &mut impl FnMut(Group, usize, i32)) {
        let safe = !(self.own | down(beside(self.enemy(Piece::Pawn))));
        let (zone, queens) = (get_king_moves(self.kings()[1]), self.enemy(Piece::Queen));
        let majors = queens | self.enemy(Piece::Rook);
        for (index, piece) in OFFICERS.into_iter().enumerate() {
            let greater = [majors, majors, queens, BitBoard::EMPTY][index];
            for square in self.own(piece) {
                let reach = attacks(piece, Color::White, square, self.own | self.enemy);
                add(Group::Mobility, MOBILITY + index, count(reach & safe) - USUAL_MOBILITY[index]);
                add(Group::King, KING_ATTACK + index, count(reach & zone));
                add(Group::Initiative, THREAT_BY_PIECE, count(reach & greater));
            }
        }
        let attacked = up(beside(self.own(Piece::Pawn))) & self.enemy & !self.enemy(Piece::Pawn);
        add(Group::Initiative, THREAT_BY_PAWN, count(attacked));
    }

    #[inline(always)]
    fn pawns(&self, add: &mut impl FnMut(Group, usize, i32)) {
        let (pawns, theirs) = (self.own(Piece::Pawn), self.enemy(Piece::Pawn));
        let doubled = pawns & downwards(down(pawns));
        add(Group::Pawns, DOUBLED, count(doubled));
        add(Group::Pawns, ISOLATED, count(pawns & !beside(files_of(pawns))));
        add(Group::Pawns, SUPPORTED, count(pawns & up(beside(pawns))));
        add(Group::Pawns, PHALANX, count(pawns & beside(pawns)));
        let [own_king, enemy_king] = self.kings();
        for pawn in pawns & !doubled & !downwards(down(theirs | beside(theirs))) {
            let (steps, ahead) = (pawn.rank() as i32 - 1, pawn.try_offset(0, 1).unwrap_or(pawn));
            add(Group::Pawns, PASSED + steps as usize, 1);
            add(Group::Pawns, BLOCKADED, steps * i32::from(self.enemy.has(ahead)));
            add(Group::Pawns, OWN_KING_FAR, steps * (distance(own_king, ahead) - 3) / 2);
            add(Group::Pawns, ENEMY_KING_FAR, steps * (distance(enemy_king, ahead) - 3) / 2);
        }
    }

    /// What to add to a lead in an ending with no pawns of its own. It is not tuned, since it is no sum.
    #[inline(always)]
    fn ending(&self, lead: i32) -> i32 {
        if lead <= 0 || !self.own(Piece::Pawn).is_empty() {
            return 0;
        }
        let worth = |side: BitBoard| -> i32 {
            OFFICERS
                .into_iter()
                .zip([3, 3, 5, 9])
                .map(|(piece, pawns)| pawns * count(self.kinds[piece as usize] & side))
                .sum()
        };
        let has_only_knights = self.own == self.own(Piece::King) | self.own(Piece::Knight);
        if worth(self.own) - worth(self.enemy) <= 3 || has_only_knights && self.own.len() <= 3 {
            return lead / DRAWISH_DIVISOR - lead;
        }
        let [own_king, king] = self.kings();
        let driven = 6 - (from_edge(king.file() as usize) + from_edge(king.rank() as usize)) as i32;
        i32::from(self.enemy.len() == 1)
            * (CORNERING[0] * driven + CORNERING[1] * (7 - distance(own_king, king)))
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

    /// From [`FULL_PHASE`] at the start to 0 with only pawns left.
    #[inline(always)]
    pub fn phase(&self) -> i32 {
        self.kinds
            .into_iter()
            .zip(PHASES)
            .map(|(pieces, phase)| count(pieces) * phase)
            .sum::<i32>()
            .min(FULL_PHASE)
    }

    /// Whether the sum of the features is all of the evaluation.
    pub fn is_linear(&self) -> bool {
        self.colours.into_iter().all(|side| !side.is_disjoint(self.kinds[Piece::Pawn as usize]))
    }

    #[inline(always)]
    fn view(&self, colour: Color) -> View {
        let turned = |squares: BitBoard| if colour == Color::White { squares } else { squares.flip_ranks() };
        let [own, enemy] = [colour, !colour].map(|colour| turned(self.colours[colour as usize]));
        View { kinds: self.kinds.map(turned), own, enemy }
    }

    /// Tells `add` of each feature of one side: its group, its weight's index, and how often the side has it.
    #[inline(always)]
    pub fn visit_features(&self, colour: Color, mut add: impl FnMut(Group, usize, i32)) {
        let view = self.view(colour);
        view.placement(&mut add);
        view.activity(&mut add);
        view.pawns(&mut add);
        add(Group::Initiative, TEMPO, (colour == self.mover).into());
    }
}

impl Tapered {
    #[inline(always)]
    fn points(&self, pieces: &Pieces, colour: Color) -> [i32; GROUP_NAMES.len()] {
        let (mut sums, phase) = ([[0; 2]; GROUP_NAMES.len()], pieces.phase());
        pieces.visit_features(
            colour,
            #[inline(always)]
            |group, index, times| {
                let [middle, end] = self.weights[index];
                sums[group as usize][0] += i32::from(middle) * times;
                sums[group as usize][1] += i32::from(end) * times;
            },
        );
        sums.map(|[middle, end]| (middle * phase + end * (FULL_PHASE - phase)) / FULL_PHASE)
    }

    /// For the side to move and the other: the points of each group, and those for a special ending.
    #[inline(always)]
    fn parts(&self, pieces: &Pieces) -> ([[i32; GROUP_NAMES.len()]; 2], [i32; 2]) {
        let [own, enemy] = [self.points(pieces, pieces.mover), self.points(pieces, !pieces.mover)];
        let lead = own.iter().sum::<i32>() - enemy.iter().sum::<i32>();
        ([own, enemy], [pieces.view(pieces.mover).ending(lead), pieces.view(!pieces.mover).ending(-lead)])
    }

    #[inline(always)]
    pub(crate) fn score(&self, pieces: &Pieces) -> Score {
        let ([own, enemy], [own_ending, enemy_ending]) = self.parts(pieces);
        Score::estimate(own.iter().sum::<i32>() + own_ending - enemy.iter().sum::<i32>() - enemy_ending)
    }
}

#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn evaluate(weights: &Tapered, position: &Chess) -> Score {
    weights.score(&Pieces::of(position))
}

impl Evaluator<Chess> for Tapered {
    type Memory = ();

    #[inline(always)]
    fn evaluate(&self, position: &Chess) -> Score {
        evaluate(self, position)
    }

    fn terms(&self, position: &Chess) -> Vec<Term> {
        let ([own, enemy], ending) = self.parts(&Pieces::of(position));
        let groups = (0..GROUP_NAMES.len()).map(|group| Term {
            name: GROUP_NAMES[group],
            own: own[group],
            enemy: enemy[group],
        });
        let special = (ending != [0; 2]).then_some(Term { name: "ending", own: ending[0], enemy: ending[1] });
        groups.chain(special).collect()
    }
}
