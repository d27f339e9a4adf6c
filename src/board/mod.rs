//! What the screen needs of a game: its board, and how moves are picked on it.

pub mod canvas;
pub mod figure;
pub mod goban;
pub mod picture;
pub mod squares;
mod text;
pub mod theme;

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use serde::{Deserialize, Serialize};

use crate::game::{Game, Side};
use figure::Portrait;
pub use picture::Picture;
pub use text::{TextBoard, draw_text, text_size};
use theme::Theme;

/// A place on a board: columns from the left and rows from the top, as seen without flipping.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Point {
    pub column: u16,
    pub row: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub side: Side,
    /// Its place among the game's kinds of piece, if there are several.
    pub kind: u8,
    /// Whether it has a right that its place does not show, as a rook that may castle has.
    pub has_right: bool,
}

impl From<Side> for Piece {
    fn from(side: Side) -> Piece {
        Piece { side, kind: 0, has_right: false }
    }
}

/// Pieces on a board, which need not make a valid position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub pieces: BTreeMap<Point, Piece>,
    pub side_to_move: Side,
}

impl Draft {
    /// In a game whose pieces are all alike.
    pub fn plain(pieces: impl IntoIterator<Item = (Point, Side)>, side_to_move: Side) -> Draft {
        Draft { pieces: pieces.into_iter().map(|(point, side)| (point, side.into())).collect(), side_to_move }
    }

    pub fn side_at(&self, point: Point) -> Option<Side> {
        self.pieces.get(&point).map(|piece| piece.side)
    }
}

/// A position, and what to point out on it.
pub struct Scene<'a, G: Game> {
    pub position: &'a G,
    /// The move that led here, with the position that it was played in.
    pub last: Option<(&'a G, G::Move)>,
    /// A move to suggest.
    pub best: Option<G::Move>,
    /// The position that `best` is a move of, if it should have been played in place of `last`.
    pub best_from: Option<&'a G>,
    /// The moves that punish `last`, each with the position that it is a move of.
    pub dangers: &'a [(&'a G, G::Move)],
    /// The legal moves that the points picked so far can lead to.
    pub choices: &'a [G::Move],
    /// How many points those are.
    pub picked: usize,
    /// Captures on offer, to either side.
    pub attacks: &'a [G::Move],
    /// The first move of the turn, if `last` is its second; and the second to suggest after `best`.
    pub before_last: Option<G::Move>,
    pub after_best: Option<G::Move>,
    /// The moves in their ranked order, and how many of them are searched.
    pub ranking: &'a [G::Move],
    pub width: usize,
    /// What a fuzzy model makes of each move.
    pub ratings: &'a [(G::Move, f64)],
    /// The pieces to show in place of the position's.
    pub draft: Option<&'a Draft>,
    /// A point to draw the eye to.
    pub hint: Option<Point>,
    pub cursor: Option<Point>,
    pub flipped: bool,
    pub theme: Theme,
}

impl<'a, G: Game> Scene<'a, G> {
    pub fn plain(position: &'a G, theme: Theme) -> Self {
        Scene {
            position,
            last: None,
            best: None,
            best_from: None,
            dangers: &[],
            choices: &[],
            picked: 0,
            attacks: &[],
            before_last: None,
            after_best: None,
            ranking: &[],
            width: 0,
            ratings: &[],
            draft: None,
            hint: None,
            cursor: None,
            flipped: false,
            theme,
        }
    }

    /// Gives `show` the same scene in other types.
    pub fn with_types<H: Game, R>(
        &self,
        position: impl Fn(&G) -> &H,
        mv: impl Fn(G::Move) -> H::Move,
        show: impl FnOnce(&Scene<H>) -> R,
    ) -> R {
        let Scene { picked, width, draft, hint, cursor, flipped, theme, .. } = *self;
        let all = |moves: &[G::Move]| moves.iter().copied().map(&mv).collect::<Vec<_>>();
        show(&Scene {
            position: position(self.position),
            last: self.last.map(|(before, last)| (position(before), mv(last))),
            best: self.best.map(&mv),
            best_from: self.best_from.map(&position),
            dangers: &self
                .dangers
                .iter()
                .map(|&(before, danger)| (position(before), mv(danger)))
                .collect::<Vec<_>>(),
            choices: &all(self.choices),
            attacks: &all(self.attacks),
            before_last: self.before_last.map(&mv),
            after_best: self.after_best.map(&mv),
            ranking: &all(self.ranking),
            ratings: &self.ratings.iter().map(|&(rated, rating)| (mv(rated), rating)).collect::<Vec<_>>(),
            picked,
            width,
            draft,
            hint,
            cursor,
            flipped,
            theme,
        })
    }
}

/// How a game is shown, and played on, on the screen. The defaults suit a board with nothing to point at.
pub trait Board<G: Game>: Send + Sync {
    /// The sizes at which the board can be drawn, smallest first.
    fn sizes(&self, position: &G) -> Vec<Size>;

    /// The position as a node of a drawn tree, if it is small enough for that.
    fn portrait(&self, _position: &G) -> Option<Portrait> {
        None
    }

    /// Draws the board in the middle of `area`, as large as fits.
    fn draw(&self, scene: &Scene<G>, area: Rect, buffer: &mut Buffer);

    /// The board for an SVG file, if it can do better than its text.
    fn picture(&self, _scene: &Scene<G>) -> Option<Picture> {
        None
    }

    /// The point that is drawn at a cell of the screen.
    fn point_at(&self, _position: &G, _area: Rect, _flipped: bool, _cell: Position) -> Option<Point> {
        None
    }

    /// The columns and rows that the cursor moves over.
    fn grid(&self, _position: &G) -> Size {
        Size::new(1, 1)
    }

    /// Where the cursor starts.
    fn first_point(&self, position: &G) -> Option<Point> {
        self.picks(position, *position.legal_moves().first()?).first().copied()
    }

    /// The points that are picked, in order, to enter a move.
    fn picks(&self, _position: &G, _mv: G::Move) -> Vec<Point> {
        Vec::new()
    }

    /// The point that counts as picked when the cursor is on this one.
    fn picked_at(&self, point: Point) -> Point {
        point
    }

    /// What to say while a move is being picked, of its `choices` and the point under the cursor.
    fn prompt(&self, _position: &G, _choices: &[G::Move], _cursor: Option<Point>) -> Option<String> {
        None
    }

    /// A few words on the state of play, such as the piece count.
    fn summary(&self, position: &G) -> String;

    /// The position as the editor sees it.
    fn draft(&self, _position: &G) -> Option<Draft> {
        None
    }

    /// The position that a draft shows, under the rules of `position`; or why it shows none.
    fn set_up(&self, _position: &G, _draft: &Draft) -> Result<G, String> {
        Err(format!("a {} cannot be set up piece by piece", G::NAME))
    }
}

/// The textbook's triangles: up for the side that maximises.
pub fn side_symbol(side: Side) -> char {
    ['▲', '▼'][side.index()]
}
