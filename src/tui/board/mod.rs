//! What the screen needs of a game: its board, and how moves are picked on it.

mod canvas;
mod connect6;
mod goban;
mod nogo;
mod picture;
mod surakarta;
mod tree;
mod tubstap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::theme::Theme;
use crate::game::Side;
pub use crate::workbench::Point;
use crate::workbench::{Draft, Studied};
use picture::Picture;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Current,
    Open,
    Done,
}

/// A node that a search has entered, for a board that is the game tree itself.
pub struct Mark<M> {
    /// The move to it; none for the root.
    pub mv: Option<M>,
    pub value: String,
    pub window: String,
    pub progress: Progress,
    /// Whether it has had a cut-off.
    pub skips_the_rest: bool,
}

/// A position, and what to point out on it.
pub struct Scene<'a, G: Drawn> {
    pub position: &'a G,
    /// The move that led here, with the position that it was played in.
    pub last: Option<(&'a G, G::Move)>,
    /// A move to suggest.
    pub best: Option<G::Move>,
    /// The legal moves that the points picked so far can lead to.
    pub choices: &'a [G::Move],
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
    pub trail: &'a [Mark<G::Move>],
    pub flipped: bool,
    pub theme: Theme,
}

impl<'a, G: Drawn> Scene<'a, G> {
    pub fn plain(position: &'a G, theme: Theme) -> Self {
        Scene {
            position,
            last: None,
            best: None,
            choices: &[],
            attacks: &[],
            before_last: None,
            after_best: None,
            ranking: &[],
            width: 0,
            ratings: &[],
            draft: None,
            hint: None,
            cursor: None,
            trail: &[],
            flipped: false,
            theme,
        }
    }
}

/// A game that can be shown and played on the screen.
pub trait Drawn: Studied {
    /// For a newcomer: what the marks on the board mean, in a sentence or two.
    const LEGEND: &'static str = "";
    /// What a score of 1.00 stands for.
    const UNIT: &'static str = "100 points of the evaluation";

    /// The sizes at which the board can be drawn, smallest first.
    fn board_sizes(&self) -> Vec<Size>;

    /// The sizes at which the board can show a whole search from here. Only a small textbook tree has any.
    fn search_sizes(&self) -> Vec<Size> {
        Vec::new()
    }

    /// Draws the board in the middle of `area`, as large as fits.
    fn draw_board(scene: &Scene<Self>, area: Rect, buffer: &mut Buffer);

    /// The board for an SVG file.
    fn picture(scene: &Scene<Self>) -> Picture {
        Picture::of_text(&diagram(scene))
    }

    /// The point that is drawn at a cell of the screen.
    fn point_at(&self, area: Rect, flipped: bool, cell: Position) -> Option<Point>;

    /// The columns and rows that the cursor moves over.
    fn grid(&self) -> Size;

    /// Where the cursor starts.
    fn first_point(&self) -> Option<Point> {
        Self::picks(*self.legal_moves().first()?).first().copied()
    }

    /// The points that are picked, in order, to enter a move.
    fn picks(mv: Self::Move) -> Vec<Point>;

    /// Whether typing this starts a move.
    fn starts_move(letter: char) -> bool;

    /// What to say while a move is being picked, of its `choices` and the point under the cursor.
    fn prompt(&self, _choices: &[Self::Move], _cursor: Option<Point>) -> Option<String> {
        None
    }

    /// A few words on the state of play, such as the piece count.
    fn summary(&self) -> String;
}

pub fn how_to_move<G: Drawn>() -> &'static str {
    if ('a'..='z').any(G::starts_move) {
        "Type or click a move."
    } else {
        "Enter or a click picks a move; : types one."
    }
}

/// The textbook's triangles: up for the side that maximises.
pub fn side_symbol(side: Side) -> char {
    ['▲', '▼'][side.index()]
}

/// The smallest board as lines of text.
pub fn diagram<G: Drawn>(scene: &Scene<G>) -> String {
    let area = Rect::from((Position::ORIGIN, scene.position.board_sizes()[0]));
    let mut buffer = Buffer::empty(area);
    G::draw_board(scene, area, &mut buffer);
    scene.theme.finish(&mut buffer);
    let line = |row: Rect| {
        row.positions().map(|cell| buffer[cell].symbol()).collect::<String>().trim_end().to_owned() + "\n"
    };
    area.rows().map(line).collect()
}
