//! The secret seed, from which staff grading makes its inputs.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xtask::cli::Secret;
use xtask::kit::Kit;

/// The course's own seed, if its instructor has written one.
pub fn course_file(kit: &Kit) -> PathBuf {
    kit.root.join("solutions/seed.txt")
}

pub fn read(path: &Path) -> Result<Option<u64>> {
    if !path.exists() {
        return Ok(None);
    }
    let text = base::text::read(path)?;
    let lines: Vec<_> = base::text::content_lines(&text).collect();
    let seed = if let [(_, number)] = lines[..] { number.parse().ok() } else { None };
    seed.map(Some).with_context(|| format!("{}: a seed is one whole number, of up to 19 digits", path.display()))
}

pub fn write(path: &Path, seed: u64) -> Result<()> {
    Ok(base::file::write_keeping_old(path, format!("# The secret seed. Keep it from students.\n{seed}\n"))?)
}

/// The flag's seed, or else the course's, or else the one used `before`, or else a new one.
pub fn choose(kit: &Kit, secret: Secret, before: Option<u64>) -> Result<u64> {
    let seed = secret.seed.or(read(&course_file(kit))?).or(before);
    ensure!(
        seed != Some(base::snapshot_names::PUBLIC_SEED),
        "that is the seed of the students' own snapshots; choose another"
    );
    // The standard library keys its hashers from the system's source of randomness.
    Ok(seed.unwrap_or_else(|| RandomState::new().hash_one(())))
}
