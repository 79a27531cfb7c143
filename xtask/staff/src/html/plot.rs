//! A student's numbers against the reference's, laid out for `plot.html` to draw.

use std::collections::BTreeMap;

use authoring::draw::{tick_label, tick_spacing, ticks};
use base::report::{Evidence, Report, Status};
use grading::compare::leaves;
use serde::{Deserialize, Serialize};

const MAX_POINTS: usize = 120;
const MAX_OUTPUTS: usize = 8;
const SERIES_WIDTH: f64 = 400.0;
const NUMBER_LINE_WIDTH: f64 = 600.0;

/// A point is the reference's value and then the student's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Plot {
    /// One output, over the rows of a case.
    Series { name: String, points: Vec<(usize, [f64; 2])> },
    /// The outputs of a single row.
    Outputs(Vec<(String, [f64; 2])>),
}

impl Plot {
    /// The plots of each check that fails, and of the first check of each rule, by the check's id.
    pub fn all_of(report: &Report) -> BTreeMap<String, Vec<Self>> {
        let checks = report.by_rule().flat_map(|checks| checks.iter().enumerate());
        let shown = checks.filter(|(index, check)| *index == 0 || check.status != Status::Pass);
        shown.filter_map(|(_, check)| Some((check.id.clone(), Self::of(check.evidence.as_ref()?)))).collect()
    }

    /// Plots the outputs that are furthest off.
    fn of(evidence: &Evidence) -> Vec<Self> {
        let outputs = |row: usize| -> Vec<(String, [f64; 2])> {
            let [reference, own] =
                [&evidence.expected, &evidence.actual].map(|rows| rows.get(row).map(leaves).unwrap_or_default());
            let own: BTreeMap<_, _> = own.into_iter().collect();
            let both =
                |(name, value): (String, f64)| Some((name.clone(), [value, own.get(&name)?.clamp(-1e100, 1e100)]));
            // The samples behind a finite difference all look alike.
            reference.into_iter().filter(|(name, _)| !name.starts_with("nudged")).filter_map(both).collect()
        };
        let (mut worst, rows) = (outputs(evidence.row), evidence.expected.len().min(evidence.actual.len()));
        let error = |[reference, own]: [f64; 2]| ((reference - own).abs() * 1e9).round();
        if worst.len() > MAX_OUTPUTS || rows > 3 {
            worst.sort_by(|a, b| error(b.1).total_cmp(&error(a.1)));
        }
        if rows <= 3 {
            worst.truncate(MAX_OUTPUTS);
            return if worst.is_empty() { Vec::new() } else { vec![Self::Outputs(worst)] };
        }
        let sampled: Vec<_> = (0..rows).step_by(rows.div_ceil(MAX_POINTS)).map(|row| (row, outputs(row))).collect();
        let series = |(name, _): (String, _)| {
            let points =
                sampled.iter().filter_map(|(row, all)| Some((*row, all.iter().find(|(known, _)| *known == name)?.1)));
            Self::Series { points: points.collect(), name }
        };
        worst.into_iter().take(2).map(series).collect()
    }

    pub fn figure(&self) -> Figure {
        match self {
            Self::Series { name, points } => series(name, points),
            Self::Outputs(outputs) => number_lines(outputs),
        }
    }
}

/// A plot in pixels.
#[derive(Default, Serialize)]
pub struct Figure {
    width: u32,
    height: u32,
    title: String,
    /// The position and label of each tick.
    x_ticks: Vec<(f64, String)>,
    y_ticks: Vec<(f64, String)>,
    /// The reference's polyline and the student's, if this is a series.
    curves: Vec<String>,
    /// The name, the reference's position and the student's, if this is a set of number lines.
    outputs: Vec<(String, f64, f64)>,
}

/// Maps values onto pixels.
struct Axis {
    low: f64,
    high: f64,
    pixels: [f64; 2],
}

impl Axis {
    fn over(values: impl Iterator<Item = f64>, pixels: [f64; 2]) -> Self {
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let margin = (0.04 * (high - low)).max(1e-9 * (1.0 + high.abs()));
        Self { low: low - margin, high: high + margin, pixels }
    }

    /// The value's position, to a tenth of a pixel.
    fn at(&self, value: f64) -> f64 {
        let [start, end] = self.pixels;
        (10.0 * (start + (end - start) * (value - self.low) / (self.high - self.low))).round() / 10.0
    }

    fn ticks(&self) -> Vec<(f64, String)> {
        let spacing = tick_spacing((self.high - self.low) / 6.0);
        ticks(self.low, self.high, spacing).map(|tick| (self.at(tick), tick_label(tick, spacing))).collect()
    }
}

fn series(name: &str, points: &[(usize, [f64; 2])]) -> Figure {
    let x = Axis::over(points.iter().map(|(row, _)| *row as f64), [60.0, SERIES_WIDTH - 12.0]);
    let y = Axis::over(points.iter().flat_map(|(_, values)| *values), [172.0, 26.0]);
    let curve = |index: usize| {
        points.iter().map(|(row, values)| format!("{},{} ", x.at(*row as f64), y.at(values[index]))).collect()
    };
    Figure {
        width: SERIES_WIDTH as u32,
        height: 210,
        title: name.into(),
        x_ticks: x.ticks(),
        y_ticks: y.ticks(),
        curves: vec![curve(0), curve(1)],
        ..Figure::default()
    }
}

/// Errors that would be too small to see are drawn by themselves, from zero.
fn number_lines(outputs: &[(String, [f64; 2])]) -> Figure {
    let largest = |size: fn([f64; 2]) -> f64| outputs.iter().map(|(_, values)| size(*values).abs()).fold(0.0, f64::max);
    let (error, size) = (largest(|[reference, own]| own - reference), largest(|[reference, _]| reference));
    if (1e-9 * (1.0 + size)..0.05 * size).contains(&error) {
        let errors: Vec<_> =
            outputs.iter().map(|(name, [reference, own])| (name.clone(), [0.0, own - reference])).collect();
        return Figure { title: "yours minus the reference".into(), ..number_lines(&errors) };
    }
    let x = Axis::over(outputs.iter().flat_map(|(_, values)| *values).chain([0.0]), [170.0, NUMBER_LINE_WIDTH - 24.0]);
    Figure {
        width: NUMBER_LINE_WIDTH as u32,
        height: 50 + 20 * outputs.len() as u32,
        x_ticks: x.ticks(),
        outputs: outputs.iter().map(|(name, [reference, own])| (name.clone(), x.at(*reference), x.at(*own))).collect(),
        ..Figure::default()
    }
}
