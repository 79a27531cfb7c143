//! `gradescope`: an autograder made of the students' copy and snapshots from the secret seed.

mod autograder;

use std::collections::BTreeSet;
use std::io::Cursor;
use std::path::Path;

use anyhow::Result;
pub use autograder::{GRADE, grade, prepare};
use base::job::Job;
use xtask::cli::Secret;
use xtask::judge::Judge;
use xtask::kit::Homework;
use xtask::settings::Settings;
use xtask::{Outcome, emit};

use crate::files::{self, Zip};
use crate::release::{Contents, Secrets, Toolchain};
use crate::{examiner, seed};

/// The folder of the secret snapshots, within the zip file.
const SNAPSHOTS: &str = "snapshots";

pub fn pack(homework: &Homework, out: &Path, secret: Secret, rust: Option<String>) -> Result<Outcome> {
    anyhow::ensure!(!homework.is_open(), "{} is marked by hand, so it has no autograder", homework.name());
    let (kit, workshop, none) = (&homework.kit, examiner::workshop(homework)?, BTreeSet::new());
    let job = Job::Record {
        solution: homework.solution()?,
        seed: seed::choose(kit, secret, None)?,
        folder: workshop.path().join(SNAPSHOTS),
    };
    Judge::of(homework)?.ask::<()>(&job)?;
    let toolchain = Toolchain::choose(kit, rust.or(Settings::load(kit)?.pinned_rust))?;
    let mut contents = Contents::gather(kit, &[homework.id.clone()].into(), &none, &toolchain)?;
    Secrets::of(kit, &none)?.refuse_in(&contents)?;
    contents.stage(kit, &workshop.path().join("kit"))?;

    let mut zip = Zip::new(Cursor::new(Vec::new()));
    zip.add(
        "setup.sh",
        include_str!("../../texts/setup.sh").replace("{homework}", &homework.id).replace("{rust}", &toolchain.channel),
    )?;
    zip.add("run_autograder", include_str!("../../texts/run_autograder"))?;
    contents.iter().try_for_each(|(name, bytes)| zip.add(&format!("kit/{name}"), bytes))?;
    for (name, path) in files::walk(&workshop.path().join(SNAPSHOTS), |_| true)? {
        zip.add(&format!("{SNAPSHOTS}/{name}"), files::read(&path)?)?;
    }
    base::file::write_keeping_old(out, zip.finish()?.into_inner())?;
    emit(format!(
        "Wrote {}, for Rust {}. Upload it as the assignment's autograder, and keep it from students.\n",
        out.display(),
        toolchain.channel
    ))?;
    Ok(Outcome::Done)
}
