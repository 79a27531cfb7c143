//! What the autograder's two scripts run. Both are given Gradescope's folder, `/autograder`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use base::report::{CheckResult, Report, Status};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use xtask::Outcome;
use xtask::kit::Homework;

use super::SNAPSHOTS;
use crate::examiner::Examiner;
use crate::files;
use crate::process::Confinement;
use crate::upload::{Expected, Unpacker};

pub const GRADE: &str = "autograde";

/// `nobody`.
const STUDENT_USER: u32 = 65534;

#[derive(Serialize, Deserialize)]
struct Setup {
    examiner: Examiner,
    expected: Expected,
}

fn setup_file(root: &Path) -> PathBuf {
    root.join("source/setup.json")
}

/// Puts the compiler and the libraries where the students' user can read them, which `source` is not.
pub fn prepare(homework: &Homework, root: &Path) -> Result<Outcome> {
    ensure!(base::process::is_root(), "Gradescope runs an autograder as root, and so must this");
    let tools = root.join("tools");
    files::remove_folder(&tools)?;
    let mut examiner = Examiner::new(homework, &tools, Confinement::User(STUDENT_USER))?;
    let toolchain = std::mem::replace(&mut examiner.toolchain, tools.join("rust"));
    files::link_or_copy(&toolchain.join("bin/rustc"), &examiner.toolchain.join("bin/rustc"))?;
    for (name, path) in files::walk(&toolchain.join("lib"), |name| name != "src")? {
        files::link_or_copy(&path, &examiner.toolchain.join("lib").join(name))?;
    }
    let judge = std::mem::replace(&mut examiner.judge.program, root.join("source/judge"));
    base::file::copy(&judge, &examiner.judge.program)?;
    base::file::copy(&std::env::current_exe()?, &root.join("source/autograder"))?;
    examiner.try_skeleton(&tools.join("skeleton"))?;
    base::file::write_whole(
        &setup_file(root),
        serde_json::to_vec(&Setup { examiner, expected: Expected::of(homework)? })?,
    )?;
    Ok(Outcome::Done)
}

pub fn grade(root: &Path) -> Result<Outcome> {
    let Setup { mut examiner, expected } = serde_json::from_slice(&files::read(&setup_file(root))?)?;
    let began = std::time::Instant::now();
    let mut unpacker = Unpacker::for_student(&root.join("source"))?;
    let mut entries = unpacker.list(&root.join("submission"))?;
    entries.iter_mut().for_each(|entry| entry.name.insert_str(0, "submission/"));
    let work = expected.work_in(&entries.into_iter().map(|entry| (0, entry)).collect::<Vec<_>>(), &mut unpacker);
    let remarks = [work.doubts, work.notes].concat().join("\n");
    let mut results = match work.sources {
        None => {
            json!({"score": 0, "output": format!("Your submission could not be graded. Upload the zip file from `cargo xtask submit`.\n{remarks}")})
        }
        Some(sources) => {
            let stage = root.join("tools/stage");
            files::remove_folder(&stage)?;
            let build = examiner.build(&sources, &stage, Vec::new())?;
            let public = examiner.grade(&build)?;
            examiner.judge.snapshots = root.join("source").join(SNAPSHOTS);
            let secret = examiner.grade(&build)?;
            let doubts = examiner.doubts(&secret, &sources).join("\n");
            results(&secret, &public, &format!("{remarks}\n{doubts}"))
        }
    };
    results["execution_time"] = json!(began.elapsed().as_secs());
    results["output_format"] = json!("text");
    results["stdout_visibility"] = json!("hidden");
    base::file::write_whole(&root.join("results/results.json"), serde_json::to_vec_pretty(&results)?)?;
    Ok(Outcome::Done)
}

/// Marks come from the secret inputs and messages from the public ones, so that resubmitting reveals nothing.
fn results(secret: &Report, public: &Report, remarks: &str) -> Value {
    let test = |(number, (check, shown)): (usize, (&CheckResult, &CheckResult))| {
        let passed = check.status == Status::Pass;
        let output = match (passed, shown.status == Status::Pass) {
            (true, true) => shown.notes.join("\n"),
            (true, false) => String::new(),
            (false, true) => "This passes on the inputs that you have, and fails on others of the same kind.".into(),
            (false, false) => shown.explanation(),
        };
        json!({
            "name": format!("{}{}", check.id, if check.extra { " (extra credit)" } else { "" }),
            "number": number.to_string(),
            "score": check.score,
            "max_score": if check.extra { 0.0 } else { check.max_score },
            "status": if passed { "passed" } else { "failed" },
            "output": output,
            "output_format": "text",
            "visibility": "visible",
        })
    };
    json!({
        "score": secret.score + secret.extra_credit,
        "output": format!("{}\n{remarks}", secret.headline()).trim_end(),
        "tests": (1..).zip(secret.checks.iter().zip(&public.checks)).map(test).collect::<Vec<_>>(),
    })
}
