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
    solved(homework, &Opening { scene: Some(scene.into()), settings, ..Opening::default() })
}

/// The same, for a scene that takes files.
pub fn solved(homework: &str, opening: &Opening) -> Result<Session> {
    let memory = Memory { checkpoints: 0, ..Memory::default() };
    Ok(Session::open(&Kit::find()?.homework(homework)?.solution()?, opening, memory)?)
}

/// The median time of one step, over five runs of `steps` each from the present frame.
pub fn seconds_a_step(session: &mut Session, steps: u64) -> Result<f64> {
    let runs = (0..5).map(|_| seconds(|| Ok(session.seek(session.status().frame + steps)?)));
    Ok(median(runs.collect::<Result<_>>()?) / steps as f64)
}

/// The peak resident size of this program's only child, where Linux's `/proc` tells it.
pub fn worker_megabytes() -> Option<f64> {
    let parent = format!("PPid:\t{}\n", std::process::id());
    let processes = std::fs::read_dir("/proc").ok()?.flatten();
    let mut statuses = processes.filter_map(|process| std::fs::read_to_string(process.path().join("status")).ok());
    let status = statuses.find(|status| status.contains(&parent) && status.contains("VmHWM:"))?;
    let kilobytes: f64 = status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024.0)
}
