//! The table of a search's iterations, which the screen and `analyze` both show.

use crate::any::Move;
use crate::search::Iteration;
use crate::text::figures;

pub struct Column<M = Move> {
    pub heading: &'static str,
    pub width: usize,
    pub figure: fn(&Iteration<M>) -> String,
}

impl<M> Column<M> {
    /// One row of a table: `first`, then a cell for each column.
    pub fn row(columns: &[Self], first: &str, cell: impl Fn(&Self) -> String) -> String {
        columns
            .iter()
            .fold(first.to_owned(), |row, column| format!("{row} {:>1$}", cell(column), column.width))
    }
}

/// The most telling come first, for narrow screens. A selective search is so far below the ideal tree that this tells nothing.
pub fn columns<M>(is_selective: bool) -> Vec<Column<M>> {
    let column = |heading, width, figure| Column { heading, width, figure };
    let mut columns = vec![
        column("nodes", 6, |iteration| figures::count(iteration.nodes() as f64)),
        column("time", 7, |iteration| figures::time(iteration.elapsed)),
        column("branch", 6, |iteration| {
            if_complete(iteration, format!("{:.1}", iteration.effective_branching()))
        }),
        column("1st cut", 7, |iteration| figures::percent(iteration.first_move_share())),
        column("ideal", 5, |iteration| if_complete(iteration, figures::times(iteration.against_ideal()))),
        column("cuts", 7, |iteration| figures::count(iteration.cutoffs as f64)),
        column("hits", 5, |iteration| figures::percent(iteration.hit_share())),
        column("fill", 5, |iteration| {
            figures::percent(iteration.hit_share().and(Some(iteration.table_fill)))
        }),
        column("quiesc", 6, |iteration| figures::percent(iteration.quiescence_share())),
        column("nodes/s", 7, |iteration| figures::speed(iteration.nodes(), iteration.elapsed)),
    ];
    if is_selective {
        columns[4] = column("again", 5, |iteration| {
            iteration
                .research_share()
                .map_or(figures::NONE.to_owned(), |share| format!("{:.1}%", 100.0 * share))
        });
        let branching = std::mem::replace(
            &mut columns[2],
            column("seldep", 6, |iteration| iteration.selective_depth().to_string()),
        );
        columns.insert(5, branching);
    }
    columns
}

/// A figure that compares a tree's size with its depth means nothing until the iteration is over.
fn if_complete<M>(iteration: &Iteration<M>, figure: String) -> String {
    if iteration.complete { figure } else { figures::NONE.to_owned() }
}
