//! Numbers in few characters, for tables.

use std::time::Duration;

use unicode_width::UnicodeWidthStr;

/// Stands for a figure that does not apply.
pub const NONE: &str = "–";

/// Three significant digits.
fn three_digits(value: f64) -> String {
    let decimals = if value < 9.995 { 2 } else { usize::from(value < 99.95) };
    format!("{value:.decimals$}")
}

/// `987`, `12.3 k`, `4.56 M`: at most six characters, short of the astronomical.
pub fn count(value: f64) -> String {
    if value < 9_999.5 {
        return format!("{value:.0}");
    }
    let mut scaled = value;
    for prefix in ["k", "M", "G", "T", "P", "E"] {
        scaled /= 1000.0;
        if scaled < 999.5 {
            return format!("{} {prefix}", three_digits(scaled));
        }
    }
    format!("{value:.0e}")
}

/// `0.4 ms`, `37 ms`, `1.25 s`, `12 min`.
pub fn time(duration: Duration) -> String {
    match duration.as_secs_f64() {
        seconds @ ..0.009_95 => format!("{:.1} ms", seconds * 1000.0),
        seconds @ ..0.999_5 => format!("{:.0} ms", seconds * 1000.0),
        seconds @ ..600.0 => format!("{} s", three_digits(seconds)),
        seconds @ ..6000.0 => format!("{:.0} min", seconds / 60.0),
        seconds => format!("{} h", count(seconds / 3600.0)),
    }
}

/// `just now`, `5 minutes ago`, `2 days ago`.
pub fn age(age: Duration) -> String {
    let units = [(86_400, "day"), (3_600, "hour"), (60, "minute")];
    match units.into_iter().find(|&(seconds, _)| age.as_secs() >= seconds) {
        Some((seconds, unit)) => format!("{} ago", super::counted((age.as_secs() / seconds) as usize, unit)),
        None => "just now".to_owned(),
    }
}

/// Nodes a second.
pub fn speed(nodes: u64, elapsed: Duration) -> String {
    if elapsed.is_zero() { NONE.to_owned() } else { count(nodes as f64 / elapsed.as_secs_f64()) }
}

/// A share from 0 to 1 as `93%`.
pub fn percent(share: Option<f64>) -> String {
    share.map_or(NONE.to_owned(), |share| format!("{:.0}%", share * 100.0))
}

/// A ratio as `1.4×`.
pub fn times(ratio: Option<f64>) -> String {
    match ratio {
        Some(..0.005) => "<.01×".to_owned(),
        Some(ratio @ ..0.095) => format!("{ratio:.2}×"),
        Some(ratio @ ..9.95) => format!("{ratio:.1}×"),
        Some(ratio) => format!("{}×", count(ratio).replace(' ', "")),
        None => NONE.to_owned(),
    }
}

/// Rows with their cells lined up: the first to the left, the others to the right.
pub fn table(rows: &[Vec<String>]) -> String {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows {
        widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.width().max(*width));
    }
    let cell = |(column, cell): (usize, &String)| match (column, " ".repeat(widths[column] - cell.width())) {
        (0, padding) => format!("{cell}{padding}"),
        (_, padding) => format!("  {padding}{cell}"),
    };
    rows.iter()
        .map(|row| row.iter().enumerate().map(cell).collect::<String>().trim_end().to_owned() + "\n")
        .collect()
}

/// Wins and visits, as in `3/8` or `2.5/8`.
pub fn tally(wins: f64, visits: u64) -> String {
    format!("{}/{visits}", (wins * 100.0).round() / 100.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_letters_take_two_cells_of_a_column() {
        let rows = [["吃子", "1"], ["abc", "22"]].map(|row| row.map(str::to_owned).to_vec());
        assert_eq!(table(&rows), "吃子   1\nabc   22\n");
    }

    #[test]
    fn rounding_carries_into_the_next_unit() {
        assert_eq!(
            [9_999.0, 10_000.0, 999_499.0, 999_500.0].map(count),
            ["9999", "10.0 k", "999 k", "1.00 M"]
        );
        assert_eq!(
            [400, 9_960, 999_600].map(|micros| time(Duration::from_micros(micros))),
            ["0.4 ms", "10 ms", "1.00 s"]
        );
    }
}
