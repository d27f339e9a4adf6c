//! Curves drawn in characters.

/// Each curve's mark, by its place. An earlier curve lies over a later one.
pub const MARKS: [char; 4] = ['●', '─', '□', '×'];
const LEAST_LABEL_WIDTH: usize = 4;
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

/// Rows of text, in pieces that belong to a curve or, with no index, to the frame. The scale counts in units of
/// so many decimal places.
pub fn plot(
    curves: &[Curve],
    places: usize,
    width: usize,
    height: usize,
) -> Vec<Vec<(String, Option<usize>)>> {
    let Some([[left, right], [low, high]]) = extent(curves) else { return Vec::new() };
    let scale = 10_f64.powi(places as i32);
    let (low, high) = ((low * scale).floor(), (high * scale).ceil().max((low * scale).floor() + 1.0));
    let label_width = [low, high]
        .map(|end| format!("{:.places$}", end / scale).len())
        .into_iter()
        .fold(LEAST_LABEL_WIDTH, usize::max);
    let axis_width = label_width + 2;
    let is_counted = curves.iter().flat_map(|curve| &curve.points).all(|(x, _)| x.fract() == 0.0);
    let most_columns = if is_counted { ((right - left) * MOST_COLUMNS_PER_UNIT) as usize } else { width };
    let columns = width.saturating_sub(axis_width).clamp(1, most_columns.saturating_add(1));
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
        let is_here = |y: f64| ((y * scale - low) / (high - low) * steps as f64).round() as usize == step;
        let cell = |column| match curves.iter().position(|curve| curve.at(x_of(column)).is_some_and(is_here))
        {
            Some(index) => (mark(index).to_string(), Some(index)),
            None => (" ".to_owned(), None),
        };
        let level = low + (high - low) * step as f64 / steps as f64;
        let label =
            if step % rows_per_label == 0 { format!("{:.places$}", level / scale) } else { String::new() };
        let axis = (format!("{label:>label_width$} │"), None);
        rows.push([axis].into_iter().chain((0..columns).map(cell)).collect());
    }
    let labels = (0..columns)
        .step_by(LABEL_SPACING)
        .map(|column| format!("{:<LABEL_SPACING$.1$}", x_of(column), if is_counted { 0 } else { 3 }));
    rows.push(vec![(format!("{:>axis_width$}{}", "└", "─".repeat(columns)), None)]);
    rows.push(vec![(" ".repeat(axis_width) + labels.collect::<String>().trim_end(), None)]);
    rows
}
