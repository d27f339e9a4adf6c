//! The working of a fuzzy system: its inputs' memberships, and the rules that fired.

use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use crate::board::theme::{ACCENT, DIM};
use crate::fuzzy::Graded;
use crate::fuzzy::System;
use crate::tui::content::EIGHTHS;
use crate::tui::content::{Row, bar, beside, clip, dim};

const WIDEST_BAR: usize = 20;
const WIDEST_SET: usize = 41;
const SET_NAME_WIDTH: usize = 9;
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

/// The membership functions of the inputs that rules test, each over its domain, with the present value marked.
pub fn sets(system: &System, graded: &[Graded], width: usize) -> Vec<Row> {
    let columns = width.saturating_sub(SET_NAME_WIDTH + " 0.00".len()).clamp(2, WIDEST_SET);
    let mut rows = Vec::new();
    for input in system.inputs() {
        let Some(value) =
            graded.iter().find(|graded| graded.name == input.name).and_then(|graded| graded.value)
        else {
            continue;
        };
        let (left, right) = (*input.domain.start(), *input.domain.end());
        let step = (right - left) / (columns - 1) as f64;
        let here = ((value - left) / step).round() as usize;
        rows.push(
            vec![
                clip(&format!("{} {value:.2}", input.name), width).bold(),
                dim(format!(", from {left} to {right}")),
            ]
            .into(),
        );
        for term in &input.terms {
            let column = |index: usize| {
                let height = (term.degree(left + step * index as f64).clamp(0.0, 1.0) * 8.0).round() as usize;
                if index == here { EIGHTHS[height.max(1)].fg(ACCENT) } else { EIGHTHS[height].fg(DIM) }
            };
            let name = format!("{:SET_NAME_WIDTH$}", clip(&format!(" {}", term.name), SET_NAME_WIDTH - 1));
            rows.push(
                [name.into()]
                    .into_iter()
                    .chain((0..columns).map(column))
                    .chain([format!(" {:.2}", term.degree(value)).into()])
                    .collect(),
            );
        }
        rows.push(format!("{}▲", " ".repeat(SET_NAME_WIDTH + here.min(columns - 1))).fg(ACCENT).into());
    }
    rows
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
