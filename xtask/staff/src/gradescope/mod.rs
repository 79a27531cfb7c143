//! `gradescope`: an autograder made of the students' copy and snapshots from the secret seed.

mod autograder;

use std::collections::BTreeSet;
use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result};
pub use autograder::{GRADE, PREPARE, grade, prepare};
use check::job::Job;
use xtask::cli::Secret;
use xtask::judge::Judge;
use xtask::kit::Homework;
use xtask::{Outcome, emit};

use crate::files::{self, Zip};
use crate::release::{Contents, Secrets};
use crate::{examiner, seed};

/// The folder of the secret snapshots, within the zip file.
const SNAPSHOTS: &str = "snapshots";

pub fn pack(homework: &Homework, out: &Path, secret: Secret) -> Result<Outcome> {
    let (kit, workshop, none) = (&homework.kit, examiner::workshop(homework)?, BTreeSet::new());
    let job = Job::Record {
        solution: homework.solution()?,
        seed: seed::choose(kit, secret, None)?,
        folder: workshop.path().join(SNAPSHOTS),
    };
    Judge::of(homework)?.ask::<()>(&job)?;
    let mut contents = Contents::gather(kit, &[homework.id.clone()].into(), &none)?;
    Secrets::of(kit, &none)?.refuse_in(&contents)?;
    contents.stage(kit, &workshop.path().join("kit"))?;

    let version = std::process::Command::new("rustc")
        .current_dir(&kit.root)
        .arg("--version")
        .output()
        .context("cannot start rustc")?;
    let version = String::from_utf8(version.stdout)?;
    let version = version.split(' ').nth(1).filter(|version| !version.contains('-')).unwrap_or("stable");
    let mut zip = Zip::new(Cursor::new(Vec::new()));
    zip.add(
        "setup.sh",
        include_str!("../../texts/setup.sh").replace("{homework}", &homework.id).replace("{rust}", version),
    )?;
    zip.add("run_autograder", include_str!("../../texts/run_autograder"))?;
    contents.iter().try_for_each(|(name, bytes)| zip.add(&format!("kit/{name}"), bytes))?;
    for (name, path) in files::walk(&workshop.path().join(SNAPSHOTS), |_| true)? {
        zip.add(&format!("{SNAPSHOTS}/{name}"), files::read(&path)?)?;
    }
    sim::file::write_keeping_old(out, zip.finish()?.into_inner())?;
    emit(format!("Wrote {}. Upload it as the assignment's autograder, and keep it from students.\n", out.display()))?;
    Ok(Outcome::Done)
}
