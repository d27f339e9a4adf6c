//! The table of a search's passes, which the screen and `analyze` both show.

use crate::any::Move;
use crate::search::Iteration;
use crate::text::figures;

pub struct Column {
    pub heading: &'static str,
    pub width: usize,
    pub figure: fn(&Iteration<Move>) -> String,
}

impl Column {
    /// One row of a table: `first`, then a cell for each column.
    pub fn row(columns: &[Column], first: &str, cell: impl Fn(&Column) -> String) -> String {
        columns
            .iter()
            .fold(first.to_owned(), |row, column| format!("{row} {:>1$}", cell(column), column.width))
    }
}

/// The most telling come first, for narrow screens.
pub fn columns() -> [Column; 10] {
    let column = |heading, width, figure| Column { heading, width, figure };
    [
        column("nodes", 6, |pass| figures::count(pass.nodes() as f64)),
        column("time", 7, |pass| figures::time(pass.elapsed)),
        column("branch", 6, |pass| if_complete(pass, format!("{:.1}", pass.effective_branching()))),
        column("1st cut", 7, |pass| figures::percent(pass.first_move_share())),
        column("ideal", 5, |pass| if_complete(pass, figures::times(pass.against_ideal()))),
        column("cuts", 7, |pass| figures::count(pass.cutoffs as f64)),
        column("hits", 5, |pass| figures::percent(pass.hit_share())),
        column("fill", 5, |pass| figures::percent(pass.hit_share().and(Some(pass.table_fill)))),
        column("quiesc", 6, |pass| figures::percent(pass.quiescence_share())),
        column("nodes/s", 7, |pass| figures::speed(pass.nodes(), pass.elapsed)),
    ]
}

/// A figure that compares a tree's size with its depth means nothing until the pass is over.
fn if_complete(pass: &Iteration<Move>, figure: String) -> String {
    if pass.complete { figure } else { figures::NONE.to_owned() }
}
