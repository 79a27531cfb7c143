//! Uses a students' copy as a student would: builds it, and grades it.

use std::collections::BTreeSet;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use base::report::{Report, Status};
use xtask::kit::Kit;
use xtask::system::{self, Need};
use xtask::{cargo, viewer};

use super::{Contents, Toolchain};
use crate::files;

pub fn builds_and_scores_nothing(
    kit: &Kit,
    contents: &mut Contents,
    homeworks: &BTreeSet<String>,
    toolchain: &Toolchain,
) -> Result<()> {
    system::ensure(&[Need::Build])?;
    let place = kit.cache().join("release");
    std::fs::create_dir_all(&place)?;
    let lock = std::fs::File::create(place.join("lock"))?;
    let _ = lock.lock();
    let (copy, target) = (place.join("copy"), place.join("target"));
    contents.stage(kit, &copy)?;
    if !target.exists() && toolchain.is_running {
        cargo::build(kit, &viewer::target())?;
        cargo::lend_builds(kit, &target)?;
    }
    let cargo = |words: &[&str]| {
        let mut command = toolchain.cargo();
        command.current_dir(&copy).args(words).env_remove("NOETHER_STATE");
        command.env("CARGO_TARGET_DIR", &target).env("CARGO_BUILD_BUILD_DIR", &target);
        command.stderr(Stdio::inherit()).output().context("cannot start cargo")
    };

    eprintln!("Building the students' copy.");
    ensure!(
        cargo(&["build", "--locked", "--profile=kit", "--workspace"])?.status.success(),
        "the students' copy does not build"
    );
    for id in homeworks {
        let homework = kit.homework_by_id(id)?;
        let name = homework.name();
        let grade = |whose: &str| -> Result<Report> {
            let output = cargo(&["xtask", "grade", &name, "--json", whose])?;
            serde_json::from_slice(&output.stdout).with_context(|| format!("the students' copy cannot grade {id}"))
        };
        let report = grade("--mine")?;
        let wanted = crate::examiner::status_of_skeleton(&report);
        if let Some(check) = report.checks.iter().find(|check| check.status != wanted) {
            anyhow::bail!(
                "in the students' copy, {id}'s `{}` is not {wanted:?}, but {:?}\n{}",
                check.id,
                check.status,
                check.message
            );
        }
        if homework.has_solution() && !homework.is_open() {
            let checks = grade(&format!("--rules={}", homework.solution_rules().display()))?.checks;
            if let Some(check) = checks.iter().find(|check| check.status == Status::Fail) {
                anyhow::bail!(
                    "your solution fails {id}'s `{}`, so a student's right answer would too. If you have changed it, run \
                     `cargo xtask record {id}`\n{}",
                    check.id,
                    check.message
                );
            }
        }
        if copy.join("solutions").join(id).exists() {
            ensure!(
                grade("--solution")?.has_every_required_point(),
                "in the students' copy, the solution of {id} loses points"
            );
        }
    }
    let lock_is_kept = contents.get("Cargo.lock") == Some(&files::read(&copy.join("Cargo.lock"))?);
    ensure!(lock_is_kept, "building the students' copy changes Cargo.lock");
    Ok(())
}
