//! Lays out a matrix beside the one that was expected.

use base::number;

/// Two matrices that are together wider than this go one above the other.
const MAX_WIDTH: usize = 110;

/// Entries that are further off than `allowed` get a star.
pub fn side_by_side(actual: &[Vec<f64>], expected: &[Vec<f64>], allowed: f64) -> String {
    let shown = |value: f64| number(if value.abs() < allowed / 100.0 { 0.0 } else { value }, 5);
    let width = actual.iter().chain(expected).flatten().map(|&value| shown(value).len()).max().unwrap_or(1);
    let line = |row: &Vec<f64>, right: &Vec<f64>| {
        let mark = |value: f64, right: f64| if (value - right).abs() <= allowed { ' ' } else { '*' };
        let cells =
            row.iter().zip(right).map(|(&value, &right)| format!("{:>width$}{}", shown(value), mark(value, right)));
        format!("[ {} ]", cells.collect::<Vec<_>>().join(" "))
    };
    let own: Vec<_> = actual.iter().zip(expected).map(|(row, right)| line(row, right)).collect();
    let wanted: Vec<_> = expected.iter().map(|row| line(row, row)).collect();
    let column = own.first().map_or(0, String::len) + 4;
    if 2 * column > MAX_WIDTH {
        return format!("yours\n{}\nexpected\n{}", own.join("\n"), wanted.join("\n"));
    }
    let lines: Vec<_> = own.iter().zip(&wanted).map(|(own, wanted)| format!("{own:<column$}{wanted}")).collect();
    format!("{:<column$}expected\n{}", "yours", lines.join("\n"))
}
