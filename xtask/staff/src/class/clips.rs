//! Films each scene of a student's project, under limits on time and size.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use base::Program;
use base::launch::{Film, Launch, OpenOptions};
use base::report::{Report, Status};
use serde::{Deserialize, Serialize};

use crate::files;

/// The time for which a scene may step. A slower one gets a shorter clip.
const STEPPING_TIME: Duration = Duration::from_secs(20);
/// The time in which its clip must then be stepped again, drawn and written.
const FILMING_TIME: Duration = Duration::from_secs(90);
const MAX_BYTES: u64 = 20 << 20;
const SIZE: [u32; 2] = [640, 360];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    pub scene: String,
    /// Its path within the student's folder, if there is anything to see.
    pub path: Option<String>,
    /// Why it is short, or missing.
    pub remark: Option<String>,
}

pub struct Studio<'a> {
    pub viewer: &'a Path,
    /// The student's worker, confined.
    pub worker: &'a Program,
    /// The student's folder among the marks.
    pub folder: &'a Path,
}

impl Studio<'_> {
    /// Films the scenes that `report` lists, into `subfolder` of the student's.
    pub fn film_all(&self, report: &Report, subfolder: &str) -> Result<Vec<Clip>> {
        files::remove_folder(&self.folder.join(subfolder))?;
        let is_scene = |id: &str, status| id != xtask::project::MAIN || status == Status::Pass;
        let scenes = report.checks.iter().filter(|check| is_scene(&check.id, check.status));
        let path = |number: usize, scene: &str| format!("{subfolder}/{number}-{}.gif", files::safe_name(scene));
        (1..).zip(scenes).map(|(number, check)| self.film(&check.id, path(number, &check.id))).collect()
    }

    fn film(&self, scene: &str, path: String) -> Result<Clip> {
        let rehearsal = session::rehearse(self.worker, scene, STEPPING_TIME);
        let too_slow = format!("it is cut short, since a scene may step for {} s", STEPPING_TIME.as_secs());
        let remark = rehearsal.fault.map(|fault| fault.to_string()).or(rehearsal.ran_out_of_time.then_some(too_slow));
        let Some(last_frame) = rehearsal.last_frame else {
            return Ok(Clip { scene: scene.into(), path: None, remark });
        };

        let draft = tempfile::tempdir()?;
        let clip = draft.path().join("clip.gif");
        let failure = self.run_viewer(scene, Film { out: clip.clone(), frames: Some((0, last_frame)), ui: false })?;
        let failure = match clip.metadata() {
            Ok(file) if file.len() > MAX_BYTES => format!("its clip is over {} MiB", MAX_BYTES >> 20),
            Ok(_) => {
                base::file::write_whole(&self.folder.join(&path), files::read(&clip)?)?;
                return Ok(Clip { scene: scene.into(), path: Some(path), remark });
            }
            Err(_) => failure,
        };
        Ok(Clip { scene: scene.into(), path: None, remark: remark.or(Some(failure)) })
    }

    /// Returns what to say if it has left no clip.
    fn run_viewer(&self, scene: &str, film: Film) -> Result<String> {
        let opening = OpenOptions { scene: Some(scene.into()), ..OpenOptions::default() };
        let mine = Some(self.worker.clone());
        let launch = Launch { opening, mine, size: Some(SIZE), film: Some(film), ..Launch::default() };
        let mut command = Command::new(self.viewer);
        command.arg("--driven").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut viewer = command.spawn().context("cannot start the viewer")?;
        // Closing its input would tell the viewer to quit.
        let mut input = viewer.stdin.take().context("its input is piped")?;
        writeln!(input, "{}", serde_json::to_string(&launch)?)?;
        let began = Instant::now();
        while viewer.try_wait()?.is_none() {
            if began.elapsed() > FILMING_TIME {
                viewer.kill().and_then(|()| viewer.wait())?;
                return Ok(format!("it could not be drawn in {} s", FILMING_TIME.as_secs()));
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        Ok("it could not be drawn; `render --submission` says why".into())
    }
}
