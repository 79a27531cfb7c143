//! A student's numbers against the reference's, as SVG.

use std::collections::BTreeMap;

use authoring::draw::{tick_label, tick_spacing, ticks};
use base::report::{Evidence, Report, Status};
use grading::compare::leaves;
use serde::{Deserialize, Serialize};

use super::escape;

const MAX_POINTS: usize = 120;
const MAX_OUTPUTS: usize = 8;
const WIDTH: f64 = 400.0;

/// A point is the reference's value and then the student's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Plot {
    /// One output, over the rows of a case.
    Series { name: String, points: Vec<(usize, [f64; 2])> },
    /// The outputs of a single row.
    Outputs(Vec<(String, [f64; 2])>),
}

impl Plot {
    /// By check: for each that fails, and for the first of each rule.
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

    pub fn to_svg(&self) -> String {
        let (height, body) = match self {
            Self::Series { name, points } => (210.0, series(name, points)),
            Self::Outputs(outputs) => (50.0 + 20.0 * outputs.len() as f64, number_lines(outputs)),
        };
        let width = if matches!(self, Self::Outputs(_)) { 1.5 * WIDTH } else { WIDTH };
        format!(
            "<svg width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"Yours against the reference\">{body}\
             <path class=\"reference\" d=\"M{} 10h16\"/>{}<path class=\"own\" d=\"M{} 10h16\"/>{}</svg>\n",
            width - 170.0,
            label(width - 146.0, 14.0, "start", "reference"),
            width - 72.0,
            label(width - 50.0, 14.0, "start", "yours"),
        )
    }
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

    fn at(&self, value: f64) -> f64 {
        self.pixels[0] + (self.pixels[1] - self.pixels[0]) * (value - self.low) / (self.high - self.low)
    }

    fn ticks(&self, draw: impl Fn(f64, &str) -> String) -> String {
        let spacing = tick_spacing((self.high - self.low) / 6.0);
        ticks(self.low, self.high, spacing).map(|tick| draw(self.at(tick), &tick_label(tick, spacing))).collect()
    }
}

fn label(x: f64, y: f64, anchor: &str, text: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{}</text>", escape(text))
}

fn series(name: &str, points: &[(usize, [f64; 2])]) -> String {
    let across = Axis::over(points.iter().map(|(row, _)| *row as f64), [60.0, WIDTH - 12.0]);
    let up = Axis::over(points.iter().flat_map(|(_, values)| *values), [172.0, 26.0]);
    let mut svg = label(4.0, 14.0, "start", name) + &label(WIDTH / 2.0 + 24.0, 204.0, "middle", "step or sample");
    svg += &up.ticks(|y, text| {
        format!("<path class=\"grid\" d=\"M60 {y:.1}H{}\"/>{}", WIDTH - 12.0, label(54.0, y + 4.0, "end", text))
    });
    svg += &across.ticks(|x, text| label(x, 188.0, "middle", text));
    for (index, class) in ["reference", "own"].iter().enumerate() {
        let line: Vec<_> = points
            .iter()
            .map(|(row, values)| format!("{:.1},{:.1}", across.at(*row as f64), up.at(values[index])))
            .collect();
        svg += &format!("<polyline class=\"{class}\" points=\"{}\"/>", line.join(" "));
    }
    svg
}

/// Errors that would be too small to see are drawn by themselves, from zero.
fn number_lines(outputs: &[(String, [f64; 2])]) -> String {
    let largest = |size: fn([f64; 2]) -> f64| outputs.iter().map(|(_, values)| size(*values).abs()).fold(0.0, f64::max);
    let (error, size) = (largest(|[reference, own]| own - reference), largest(|[reference, _]| reference));
    if (1e-9 * (1.0 + size)..0.05 * size).contains(&error) {
        let errors: Vec<_> =
            outputs.iter().map(|(name, [reference, own])| (name.clone(), [0.0, own - reference])).collect();
        return label(170.0, 14.0, "start", "yours minus the reference") + &number_lines(&errors);
    }
    let across = Axis::over(outputs.iter().flat_map(|(_, values)| *values).chain([0.0]), [170.0, 1.5 * WIDTH - 24.0]);
    let bottom = 28.0 + 20.0 * outputs.len() as f64;
    let mut svg = across.ticks(|x, text| {
        format!("<path class=\"grid\" d=\"M{x:.1} 24V{bottom}\"/>{}", label(x, bottom + 15.0, "middle", text))
    });
    for (index, (name, values)) in outputs.iter().enumerate() {
        let (y, [reference, own]) = (36.0 + 20.0 * index as f64, values.map(|value| across.at(value)));
        svg += &label(160.0, y + 4.0, "end", name);
        svg += &format!(
            "<circle class=\"reference\" cx=\"{reference:.1}\" cy=\"{y}\" r=\"3.5\"/><path class=\"own\" d=\"M{reference:.1} {y}H{own:.1}\"/>\
             <circle class=\"own\" cx=\"{own:.1}\" cy=\"{y}\" r=\"2\"/>"
        );
    }
    svg
}
