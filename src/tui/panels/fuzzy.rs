//! The working of a fuzzy system: its inputs' memberships, and the rules that fired.

use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use crate::board::theme::{ACCENT, DIM};
use crate::fuzzy::Graded;
use crate::tui::content::{Row, bar, beside, clip, dim};

const WIDEST_BAR: usize = 20;
const WIDEST_RULE: usize = 40;

/// Each input's fuzzy sets as bars, two inputs side by side, under their names and values if `titled`.
pub fn memberships(inputs: &[Graded], titled: bool, width: usize) -> Vec<Row> {
    let half = width / 2;
    let column = |input: &Graded| -> Vec<Row> {
        let name_width =
            input.memberships.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0).min(half / 2);
        let bar_width = half.saturating_sub(name_width + " ".len() + " 0.00 ".len()).min(WIDEST_BAR);
        let row = |(name, degree): &(String, f64)| {
            let style = if *degree > 0.0 { Style::new() } else { DIM.into() };
            let name = Span::styled(format!("{:name_width$} ", clip(name, name_width)), style);
            [name]
                .into_iter()
                .chain(bar(*degree, bar_width, ACCENT))
                .chain([Span::styled(format!(" {degree:.2}"), style)])
                .collect()
        };
        let value = input.value.map_or(String::new(), |value| format!(" {}", value.round() + 0.0));
        let title =
            titled.then(|| clip(&format!("{}{value}", input.name), half.saturating_sub(1)).bold().into());
        title.into_iter().chain(input.memberships.iter().map(row)).collect()
    };
    inputs
        .chunks(2)
        .flat_map(|pair| beside(column(&pair[0]), width - half, pair.get(1).map(column).unwrap_or_default()))
        .collect()
}

/// A table of each rule's words, its strength, and its value in `unit`.
pub fn rules<'a>(rules: impl Iterator<Item = (&'a str, f64, String)>, unit: &str, width: usize) -> Vec<Row> {
    let name_width = width.saturating_sub(" strength  plies".len()).min(WIDEST_RULE);
    let row = |(name, strength, value): (&str, f64, String)| {
        Row::from(format!(" {:name_width$}{strength:8.2} {value:>6}", clip(name, name_width)))
    };
    [dim(format!("{:name_width$} strength {unit:>6}", "rules that fired")).into()]
        .into_iter()
        .chain(rules.map(row))
        .collect()
}
