//! Says whether a project builds, and whether each of its scenes runs. It gives no points, and holds no student code.
//!
//! It answers a job as a homework's judge does. An outline lists the scenes of the worker named as its argument.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use base::job::{Grading, Job};
use base::outline::{Outline, SceneInfo};
use base::report::{CheckResult, Report, Status};
use base::{Fault, FaultKind, Program};
use host::{Host, Limits};
use serde_json::{Value, json};

const ID: &str = "project";
const TITLE: &str = "The final project";
/// The time after which a slow scene counts as running.
const TRIAL_TIME: Duration = Duration::from_secs(2);

fn main() {
    host::hide_printing();
    let job = serde_json::from_reader(std::io::stdin().lock()).context("this program is started by `cargo xtask`");
    println!("{}", json!(job.and_then(answer).map_err(|error| format!("{error:#}"))));
}

fn answer(job: Job) -> Result<Value> {
    match job {
        Job::Outline => {
            let worker = std::env::args_os().nth(1).map(Program::at);
            let scenes = worker.as_ref().map(scenes_of).transpose()?.unwrap_or_default();
            Ok(json!(Outline { id: ID.into(), title: TITLE.into(), scenes, rules: Vec::new(), tasks: Vec::new() }))
        }
        Job::Grade(grading) if grading.only.is_none() => Ok(json!(Report::new(ID, TITLE, checks(&grading)))),
        _ => bail!("a project has no checks, and no solution"),
    }
}

fn scenes_of(worker: &Program) -> Result<Vec<SceneInfo>, Fault> {
    Ok(Host::start(worker, Limits::default())?.catalog().scenes.clone())
}

fn checks(grading: &Grading) -> Vec<CheckResult> {
    let failure = |status, message: &str| {
        vec![CheckResult { message: message.into(), ..CheckResult::new("main.rs", "main.rs", false, 0, status) }]
    };
    if let Some(errors) = grading.broken.values().next() {
        return failure(Status::BuildError, errors);
    }
    let scenes = match scenes_of(&grading.worker) {
        Ok(scenes) if scenes.is_empty() => return failure(Status::Fail, "`main` gives no scene to `serve`."),
        Ok(scenes) => scenes,
        Err(fault) => return failure(Status::Crash, &format!("`main` did not reach `serve`: {}", fault.summary())),
    };
    let check = |(index, scene): (usize, &SceneInfo)| {
        let result = |status| CheckResult::new(&scene.id, &scene.id, false, 0, status);
        if scenes[..index].iter().any(|earlier| earlier.id == scene.id) {
            let message = "An earlier scene has this id, so this one cannot be opened.".into();
            return CheckResult { message, ..result(Status::Fail) };
        }
        let Some(fault) = session::rehearse(&grading.worker, &scene.id, TRIAL_TIME).fault else {
            return result(Status::Pass);
        };
        let status = match fault.kind {
            FaultKind::Timeout => Status::Timeout,
            FaultKind::Panic | FaultKind::Crash => Status::Crash,
            _ => Status::Fail,
        };
        CheckResult { message: fault.summary(), location: fault.location, ..result(status) }
    };
    scenes.iter().enumerate().take(session::MAX_REHEARSED_SCENES).map(check).collect()
}
