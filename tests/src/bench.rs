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

/// The present value of one of the scene's readouts.
pub fn readout(session: &Session, name: &str) -> Result<f64> {
    let status = session.status();
    let column = status.columns.iter().position(|column| column == name);
    let row = session.history().between(status.frame, status.frame).next();
    let value = row.zip(column).map(|(row, column)| row.values[column]);
    value.ok_or_else(|| anyhow::anyhow!("the scene has no readout `{name}`"))
}

/// What a scene costs from its present frame on.
pub struct Cost {
    /// For one step.
    pub seconds: f64,
    pub dt: f64,
    pub megabytes: Option<f64>,
}

impl Cost {
    pub fn of(session: &mut Session, steps: u64) -> Result<Self> {
        let seconds = seconds_a_step(session, steps)?;
        Ok(Self { seconds, dt: session.status().timing.dt, megabytes: worker_megabytes() })
    }

    /// Compares it with the cost of ten times as many `things`.
    pub fn print_growth(&self, larger: &Self, things: &str) {
        let print =
            |ratio: f64, what| println!("ten times the {things}: {ratio:.1} times the {what} (target: at most 12)");
        print(larger.seconds / self.seconds, "time");
        self.megabytes.zip(larger.megabytes).into_iter().for_each(|(small, large)| print(large / small, "memory"));
    }
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{:.2} ms a step of {} s, {:.2} times real time",
            1e3 * self.seconds,
            self.dt,
            self.dt / self.seconds
        )?;
        self.megabytes.iter().try_for_each(|megabytes| write!(f, ", {megabytes:.1} MB"))
    }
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
