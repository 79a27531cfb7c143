//! Timing on the build that users really run.

use std::time::Instant;

use anyhow::Result;
use session::{HistoryBudget, OpenOptions, Session};
use xtask::kit::Kit;

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// How long `work` takes, in seconds.
pub fn seconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let began = Instant::now();
    work().map(|()| began.elapsed().as_secs_f64())
}

/// Opens a scene in the solution's worker, as `trace --solution` does.
pub fn solved_scene(homework: &str, scene: &str, settings: &[&str]) -> Result<Session> {
    let settings = settings.iter().map(ToString::to_string).collect();
    solved(homework, &OpenOptions { scene: Some(scene.into()), settings, ..OpenOptions::default() })
}

/// Opens a scene that takes files, in the solution's worker. It has one thread unless more have been chosen.
pub fn solved(homework: &str, opening: &OpenOptions) -> Result<Session> {
    base::threads::choose(base::threads::chosen().or(Some(1)));
    let memory = HistoryBudget { checkpoints: 0, ..HistoryBudget::default() };
    Ok(Session::open(&Kit::find()?.homework(homework)?.solution()?, opening, memory)?)
}

/// The present value of one of the scene's readouts.
pub fn readout(session: &Session, name: &str) -> Result<f64> {
    let status = session.status();
    let column = status.columns.iter().position(|column| column == name);
    let row = session.history().between(status.frame, status.frame).next();
    let value = row.zip(column).map(|(row, column)| row.values[column]);
    value.ok_or_else(|| anyhow::anyhow!("the scene has no readout `{name}`"))
}

/// The greatest value that a readout has had.
pub fn greatest(session: &Session, name: &str) -> Result<f64> {
    let column = session.status().columns.iter().position(|column| column == name);
    let column = column.ok_or_else(|| anyhow::anyhow!("the scene has no readout `{name}`"))?;
    Ok(session.history().between(0, session.status().frame).map(|row| row.values[column]).fold(0.0, f64::max))
}

/// Cargo's arguments for building a student's crate incrementally, as a plain `cargo build` does.
pub fn bare_build(homework: &str) -> String {
    format!("build --profile=kit --package={homework} --config=profile.kit.package.{homework}.incremental=true")
}
