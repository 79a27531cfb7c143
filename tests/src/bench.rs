//! Timing on the build that users really run.

use std::time::Instant;

use anyhow::Result;
use scene::session::{Memory, Opening, Session};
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
    let opening = Opening { scene: Some(scene.into()), settings, ..Opening::default() };
    Ok(Session::open(
        &Kit::find()?.homework(homework)?.solution()?,
        &opening,
        Memory { checkpoints: 0, ..Memory::default() },
    )?)
}

/// The median time of one step, over five runs of `steps` each from the present frame.
pub fn seconds_a_step(session: &mut Session, steps: u64) -> Result<f64> {
    let runs = (0..5).map(|_| seconds(|| Ok(session.seek(session.status().frame + steps)?)));
    Ok(median(runs.collect::<Result<_>>()?) / steps as f64)
}
