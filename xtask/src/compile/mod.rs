//! Builds a student's rule files into a worker.
//!
//! This calls rustc directly, against the homework's prebuilt `given` library. That is quicker than cargo, leaves the
//! student's manifest out of the build, and can mix the student's files with the skeleton's.

mod diagnostics;
mod hints;
pub mod modules;
mod references;
mod rustc;
mod sources;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use base::Program;
use serde::{Deserialize, Serialize};

use crate::cargo;
use crate::kit::Homework;
use crate::project::{self, Assets};
pub use rustc::{Runner, Rustc};
pub use sources::{Sources, main_beside, rust_files};

/// The file that every rule file may use.
pub const HELPERS: &str = "helpers.rs";
/// How many built workers of one homework are kept.
const KEPT_BUILDS: usize = 24;

/// What the compiler made of a set of rule files.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Findings {
    /// The files that were replaced by their skeletons, each with the compiler's messages.
    pub broken: BTreeMap<String, String>,
    pub warnings: String,
}

impl Findings {
    /// Every error once, or `None` if everything compiled.
    pub fn errors(&self) -> Option<String> {
        let mut messages: Vec<_> = self.broken.values().map(String::as_str).collect();
        messages.sort_unstable();
        messages.dedup();
        (!messages.is_empty()).then(|| messages.join("\n"))
    }
}

#[derive(Debug, Clone)]
pub struct Build {
    pub program: Program,
    pub findings: Findings,
}

impl Homework {
    /// Whether the student's rule files differ from the skeleton.
    pub fn is_edited(&self) -> bool {
        Sources::read(&self.rules()).ok() != Sources::read(&self.skeleton()).ok()
    }
}

/// Builds the rule files in `folder`, or finds the worker that they built before.
pub fn build(homework: &Homework, folder: &Path) -> Result<Build> {
    build_cached(homework, folder, false)
}

/// The same, for a program that runs the `#[test]`s among them. Grading never builds those.
pub fn build_tests(homework: &Homework, folder: &Path) -> Result<Build> {
    build_cached(homework, folder, true)
}

fn build_cached(homework: &Homework, folder: &Path, for_tests: bool) -> Result<Build> {
    let (sources, mut skeleton) = (Sources::read_work(folder)?, Sources::read(&homework.skeleton())?);
    if for_tests && !homework.is_open() {
        skeleton = skeleton.with_room_for_tests(&sources)?;
    }
    for path in rust_files(folder)?.values().filter(|path| !path.exists()) {
        eprintln!("warning: {} is a link that leads nowhere, so it is left out", homework.kit.shown(path));
    }
    let cache = homework.kit.cache().join(&homework.id);
    let cache = if for_tests { cache.join("tests") } else { cache };
    let mut rustc = Rustc::new(homework, cache.join("stage"))?.incremental();
    if for_tests {
        rustc = rustc.for_tests(&skeleton);
    }
    let assets = if homework.is_open() { Assets::beside(folder) } else { Assets::default() };
    let mut key = DefaultHasher::new();
    assets.stamps().hash(&mut key);
    (&sources, &skeleton, &rustc.given, cargo::modified(&rustc.given), cargo::modified(&homework.kit.xtask()))
        .hash(&mut key);
    let entry = cache.join("builds").join(format!("{:016x}", key.finish()));
    let (record, path) =
        (entry.join("findings.json"), entry.join(format!("{}{}", homework.id, std::env::consts::EXE_SUFFIX)));

    // One stage keeps incremental compilation warm. The lock lets `run` and `grade --watch` share it, and each build.
    std::fs::create_dir_all(&cache)?;
    let lock = std::fs::File::create(cache.join("lock"))?;
    let _ = lock.lock();
    let known =
        std::fs::read(&record).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).filter(|_| path.exists());
    let findings: Findings = match known {
        Some(findings) => findings,
        None => {
            rustc.stage_assets(&assets)?;
            // The compiler leaves a core idle at first.
            let findings = std::thread::scope(|scope| {
                scope.spawn(|| forget_old_builds(&cache.join("builds")));
                build_what_compiles(&rustc, &sources, &skeleton)
            })?;
            eprint!("{}", findings.warnings);
            std::fs::create_dir_all(&entry)?;
            base::file::rename(&rustc.output(), &path)?;
            findings
        }
    };
    base::file::write_whole(&record, serde_json::to_vec(&findings)?)?;
    Ok(Build {
        program: Program { rules_folder: rustc.rules_folder, sources: folder.to_owned(), ..Program::at(path) },
        findings,
    })
}

/// Leaves a worker at [`Rustc::output`]. A file that is missing, or does not compile, counts as its skeleton.
pub fn build_what_compiles(rustc: &Rustc, sources: &Sources, skeleton: &Sources) -> Result<Findings> {
    if rustc.is_for_project() {
        return build_project(rustc, sources, skeleton);
    }
    let mut broken = BTreeMap::new();
    let mut last_errors = String::new();
    // The files that the compiler names are usually the ones. Checking them all finds nearly every other error, and
    // a few appear only when code is generated.
    for blame in [Some((Rustc::check as Attempt, false)), Some((Rustc::check, true)), Some((Rustc::link, true)), None] {
        match rustc.link(&sources.over(skeleton, |name| !broken.contains_key(name)))? {
            Ok(warnings) => return Ok(Findings { broken, warnings }),
            Err(errors) => last_errors = errors,
        }
        if let Some((attempt, all)) = blame {
            let is_suspect = |name: &&str| all || *name == HELPERS || last_errors.contains(name);
            let suspects = sources.changed_from(skeleton).filter(is_suspect).collect();
            broken = broken_files(|files| attempt(rustc, files), suspects, sources, skeleton)?;
        }
    }
    // The files compile one by one but not together, so none can be told from the rest.
    let warnings = rustc.link(skeleton)?.map_err(anyhow::Error::msg).context("the skeleton does not compile")?;
    Ok(Findings {
        broken: sources.changed_from(skeleton).map(|name| (name.to_owned(), last_errors.clone())).collect(),
        warnings,
    })
}

/// A project that does not compile counts as the example, so that there is a window to show its errors in.
fn build_project(rustc: &Rustc, sources: &Sources, example: &Sources) -> Result<Findings> {
    let errors = match rustc.link(sources)? {
        Ok(warnings) => return Ok(Findings { broken: BTreeMap::new(), warnings }),
        Err(errors) => errors,
    };
    let warnings = rustc.link(example)?.map_err(anyhow::Error::msg).context("the example does not compile")?;
    Ok(Findings { broken: [(project::MAIN.into(), errors)].into(), warnings })
}

type Attempt = fn(&Rustc, &Sources) -> Result<Result<String, String>>;

/// Tries each suspect alone among skeletons, because the compiler's own blame often lands on the wrong file.
fn broken_files(
    attempt: impl Fn(&Sources) -> Result<Result<String, String>>,
    mut suspects: Vec<&str>,
    sources: &Sources,
    skeleton: &Sources,
) -> Result<BTreeMap<String, String>> {
    let mut broken = BTreeMap::new();
    suspects.sort_by_key(|name| *name != HELPERS);
    for file in suspects {
        let helpers_errors: Option<&String> = broken.get(HELPERS);
        if let Err(errors) =
            attempt(&sources.over(skeleton, |name| name == file || name == HELPERS && helpers_errors.is_none()))?
        {
            let cause = helpers_errors.filter(|_| errors.contains("helpers")).cloned();
            broken.insert(file.to_owned(), cause.unwrap_or(errors));
        }
    }
    Ok(broken)
}

/// Makes room for one more.
fn forget_old_builds(folder: &Path) {
    let mut entries: Vec<PathBuf> =
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    entries.sort_by_cached_key(|entry| std::cmp::Reverse(cargo::modified(entry)));
    for old in entries.iter().skip(KEPT_BUILDS - 1) {
        let _ = std::fs::remove_dir_all(old);
    }
}
