//! Finds the matrices and grids in a result that has no picture of its own.

use serde_json::Value;

use crate::{Figure, compare};

/// A figure of each matrix and grid in `result`, if it has any.
///
/// A matrix is a field whose name ends in `rows`, or a list of equally long lists that are too long to be vectors. A
/// grid is a long list of numbers, beside two whole numbers whose product is its length. The first is its width.
pub fn figure(input: &Value, result: &Value) -> Option<Figure> {
    let mut found = Vec::new();
    collect("result", result, &[sides(result), sides(input)].concat(), &mut found);
    let mut figure = Figure::table("Your numbers. A wrong one is framed, with what is expected in brackets.");
    for (name, rows) in &found {
        figure.matrix(name.trim_end_matches("_rows"), rows, &[]);
    }
    (!found.is_empty()).then_some(figure)
}

fn collect(name: &str, value: &Value, sides: &[usize], found: &mut Vec<(String, Vec<Vec<f64>>)>) {
    const LONGEST_VECTOR: usize = 4;
    const SMALLEST_GRID: usize = 9;
    if let Some(fields) = value.as_object() {
        fields.iter().for_each(|(name, field)| collect(name, field, sides, found));
    } else if let Some(rows) = compare::matrix(value).filter(|rows| !rows.is_empty()) {
        if name.ends_with("rows") || rows.iter().all(|row| row.len() == rows[0].len() && row.len() > LONGEST_VECTOR) {
            found.push((name.into(), rows));
        }
    } else if let Some(numbers) = compare::floats(value).filter(|numbers| numbers.len() >= SMALLEST_GRID)
        && let Some(&width) = sides.iter().find(|&&width| sides.iter().any(|height| width * height == numbers.len()))
    {
        found.push((name.into(), numbers.chunks(width).map(<[f64]>::to_vec).collect()));
    }
}

/// The whole numbers in a value that could be the side of a grid.
fn sides(value: &Value) -> Vec<usize> {
    match value {
        Value::Object(fields) => fields.values().flat_map(sides).collect(),
        Value::Array(items) if items.len() <= 3 => items.iter().flat_map(sides).collect(),
        _ => value.as_u64().filter(|side| (2..=4096).contains(side)).map(|side| side as usize).into_iter().collect(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_grid_is_cut_into_rows_and_a_list_of_vectors_is_no_matrix() {
        let shapes = |value: Value| {
            let mut found = Vec::new();
            collect("result", &value, &sides(&value), &mut found);
            found.into_iter().map(|(name, rows)| (name, rows.len(), rows[0].len())).collect::<Vec<_>>()
        };
        assert_eq!(shapes(json!({"size": [4, 3], "cells": vec![0.5; 12]})), [("cells".into(), 3, 4)]);
        assert_eq!(shapes(json!({"j_rows": [[1.0, 2.0, 3.0]]})), [("j_rows".into(), 1, 3)]);
        assert_eq!(shapes(json!({"points": vec![[1.0, 2.0, 3.0]; 3], "samples": vec![0.5; 12]})), []);
    }
}
