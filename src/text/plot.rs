//! Curves drawn in characters.

/// Each curve's mark, by its place. An earlier curve lies over a later one.
pub const MARKS: [char; 4] = ['●', '─', '□', '×'];
const AXIS_WIDTH: usize = 6;
/// The legend, the axis and its labels.
const OTHER_ROWS: usize = 3;
const LABEL_SPACING: usize = 8;
const MOST_COLUMNS_PER_UNIT: f64 = 3.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    pub name: String,
    /// In rising order of the first number.
    pub points: Vec<(f64, f64)>,
}

impl Curve {
    /// Its height on the straight line between two points.
    fn at(&self, x: f64) -> Option<f64> {
        let after = self.points.partition_point(|&(known, _)| known < x);
        let &(right, end) = self.points.get(after)?;
        let Some(&(left, start)) = self.points[..after].last() else { return (x == right).then_some(end) };
        Some(start + (end - start) * (x - left) / (right - left))
    }
}

/// The least and greatest of each coordinate, if there is any point.
pub fn extent(curves: &[Curve]) -> Option<[[f64; 2]; 2]> {
    let points = || curves.iter().flat_map(|curve| &curve.points);
    let range = |pick: fn(&(f64, f64)) -> f64| {
        Some([points().map(pick).reduce(f64::min)?, points().map(pick).reduce(f64::max)?])
    };
    Some([range(|point| point.0)?, range(|point| point.1)?])
}

/// Rows of text, in pieces that belong to a curve or, with no index, to the frame.
pub fn plot(curves: &[Curve], width: usize, height: usize) -> Vec<Vec<(String, Option<usize>)>> {
    let Some([[left, right], [low, high]]) = extent(curves) else { return Vec::new() };
    let (low, high) = (low.floor(), high.ceil().max(low.floor() + 1.0));
    let columns =
        width.saturating_sub(AXIS_WIDTH).clamp(1, 1 + ((right - left) * MOST_COLUMNS_PER_UNIT) as usize);
    // Where there is room, each whole number gets a row of its own, and only those rows a label.
    let (room, units) = (height.saturating_sub(OTHER_ROWS + 1).max(1), (high - low) as usize);
    let (steps, rows_per_label) = if units <= room { (room - room % units, room / units) } else { (room, 1) };
    let x_of = |column: usize| left + (right - left) * (column as f64 / (columns - 1).max(1) as f64);
    let mark = |index: usize| MARKS[index % MARKS.len()];

    let legend = curves
        .iter()
        .enumerate()
        .map(|(index, curve)| (format!("{} {}  ", mark(index), curve.name), Some(index)));
    let mut rows = vec![legend.collect::<Vec<_>>()];
    for step in (0..=steps).rev() {
        let is_here = |y: f64| ((y - low) / (high - low) * steps as f64).round() as usize == step;
        let cell = |column| match curves.iter().position(|curve| curve.at(x_of(column)).is_some_and(is_here))
        {
            Some(index) => (mark(index).to_string(), Some(index)),
            None => (" ".to_owned(), None),
        };
        let level = low + (high - low) * step as f64 / steps as f64;
        let label = if step % rows_per_label == 0 { format!("{level:.0}") } else { String::new() };
        let axis = (format!("{label:>4} │"), None);
        rows.push([axis].into_iter().chain((0..columns).map(cell)).collect());
    }
    let labels =
        (0..columns).step_by(LABEL_SPACING).map(|column| format!("{:<LABEL_SPACING$.0}", x_of(column)));
    rows.push(vec![(format!("{:>AXIS_WIDTH$}{}", "└", "─".repeat(columns)), None)]);
    rows.push(vec![(" ".repeat(AXIS_WIDTH) + labels.collect::<String>().trim_end(), None)]);
    rows
}
