//! A small recording of a scene's default run, which shows what correct looks like without the solution's code.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::Readouts;
use crate::plot::Row;
use crate::worker::erased::AnyRun;

pub const VERSION: u32 = 1;

/// How long a ghost plays, in real seconds.
const DURATION: f64 = 8.0;
const MAX_SAMPLES: usize = 270;
/// Samples are thinned until they hold no more numbers than this.
const MAX_NUMBERS: usize = 16_000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ghost {
    pub version: u32,
    pub columns: Vec<String>,
    pub samples: Vec<Sample>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    /// The readouts that the scene plots.
    pub row: Row,
    /// The numbers from [`Scene::ghost`](crate::Scene::ghost).
    pub pose: Vec<f64>,
}

impl Ghost {
    pub(crate) fn record(scene: &str, run: &mut dyn AnyRun) -> Result<Self> {
        run.start()?;
        let timing = run.timing();
        if timing.is_animation {
            run.go_to(0)?;
        }
        let last = ((DURATION * timing.pace / timing.dt).round() as u64).min(timing.last_frame.unwrap_or(u64::MAX));
        let names = run.readouts(Readouts::named()).names.unwrap_or_default();
        let plots = run.plots();
        let plotted =
            |name: &String| plots.iter().any(|plot| plot.series.contains(name) || plot.across.as_ref() == Some(name));

        let stride = (last as usize).div_ceil(MAX_SAMPLES).max(1);
        let mut samples = Vec::new();
        for frame in (0..=last).step_by(stride) {
            let (present, _) = run.now();
            (present + 1..=frame).try_for_each(|next| run.go_to(next))?;
            let (_, time) = run.now();
            let values = names
                .iter()
                .zip(run.readouts(Readouts::default()).into_finite()?)
                .filter(|(name, _)| plotted(name))
                .map(|(_, value)| round(value));
            let row = Row { frame, time: round(time), values: values.collect() };
            samples.push(Sample { row, pose: run.ghost().into_iter().map(round).collect() });
        }
        ensure!(samples.iter().any(|sample| !sample.pose.is_empty()), "the scene `{scene}` has no `ghost`");
        let numbers: usize = samples.iter().map(|sample| sample.pose.len()).sum();
        let samples = samples.into_iter().step_by(numbers.div_ceil(MAX_NUMBERS)).collect();
        Ok(Self { version: VERSION, columns: names.into_iter().filter(plotted).collect(), samples })
    }

    pub fn last_frame(&self) -> u64 {
        self.samples.last().map_or(0, |sample| sample.row.frame)
    }

    /// The pose at `frame`, blended between samples of equal length. `None` once the recording has ended.
    pub fn pose_at(&self, frame: u64) -> Option<Vec<f64>> {
        let next = self.samples.partition_point(|sample| sample.row.frame < frame);
        let (before, after) = (self.samples.get(next.saturating_sub(1))?, self.samples.get(next)?);
        if after.row.frame == frame || next == 0 || before.pose.len() != after.pose.len() {
            return Some(after.pose.clone());
        }
        let share = (frame - before.row.frame) as f64 / (after.row.frame - before.row.frame) as f64;
        Some(before.pose.iter().zip(&after.pose).map(|(from, to)| from + (to - from) * share).collect())
    }
}

/// Five significant digits are more than a picture shows, and keep the recording small.
fn round(value: f64) -> f64 {
    format!("{value:.4e}").parse().unwrap_or(value)
}
