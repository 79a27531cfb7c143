//! Remembers a finished build, so that cargo can be skipped until something that it is made from changes.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use cargo_metadata::Message;
use serde::{Deserialize, Serialize};

use super::artifacts::compiled;
use super::{Artifacts, Target, modified};
use crate::folders::Kit;

/// A finished build, and the state of every file that it depends on.
#[derive(Serialize, Deserialize)]
struct Stamp {
    /// Several checkouts may share one target folder.
    root: PathBuf,
    artifacts: Artifacts,
    files: Vec<(PathBuf, Option<SystemTime>)>,
}

fn path(kit: &Kit, target: &Target) -> PathBuf {
    kit.cache().join(format!("{}.stamp", target.program))
}

fn load(kit: &Kit, target: &Target) -> Option<Stamp> {
    serde_json::from_slice(&std::fs::read(path(kit, target)).ok()?).ok()
}

/// The program as it was last built, however much has changed since.
pub fn last_built(kit: &Kit, target: &Target) -> Option<PathBuf> {
    Some(load(kit, target)?.artifacts.program).filter(|program| program.exists())
}

/// The last build of `target`, if building it again would change nothing.
pub fn still_fresh(kit: &Kit, target: &Target) -> Option<Artifacts> {
    let stamp = load(kit, target)?;
    // A copied checkout brings along the stamps of the original.
    let is_ours = stamp.root == kit.root && stamp.files.iter().any(|(path, _)| *path == kit.xtask());
    let is_unchanged = stamp.files.iter().all(|(path, time)| modified(path) == *time);
    (is_ours && is_unchanged).then_some(stamp.artifacts)
}

/// Saves nothing if the sources are not known for certain, or if one changed after the build `began`.
pub(super) fn save(
    kit: &Kit,
    target: &Target,
    artifacts: &Artifacts,
    messages: &[Message],
    began: SystemTime,
) -> Result<()> {
    let Some(mut files) = sources_of(&artifacts.program, &kit.root) else { return Ok(()) };
    let manifests = compiled(messages).map(|artifact| PathBuf::from(&artifact.manifest_path));
    files.extend(manifests.filter(|manifest| manifest.starts_with(&kit.root)));
    files.extend(["Cargo.toml", "Cargo.lock"].map(|name| kit.root.join(name)));
    if !files.iter().all(|source| modified(source).is_some_and(|time| time < began)) {
        return Ok(());
    }
    // A new compiler, linker, flag or layout rebuilds xtask too, so it stands in for them.
    files.extend([kit.xtask(), artifacts.program.clone()]);
    // A library is of no use once one that it was built against has been replaced.
    files.extend(artifacts.libraries.clone());
    let files = files.into_iter().map(|path| (path.clone(), modified(&path))).collect();
    let stamp = Stamp { root: kit.root.clone(), artifacts: artifacts.clone(), files };
    Ok(base::file::write_whole(&path(kit, target), serde_json::to_vec(&stamp)?)?)
}

/// Reads the makefile rule that cargo writes beside each finished program, for tools such as this one.
fn sources_of(program: &Path, root: &Path) -> Option<Vec<PathBuf>> {
    let makefile = std::fs::read_to_string(program.with_extension("d")).ok()?;
    let (_, listed) = makefile.lines().next()?.split_once(": ")?;
    let listed = listed.replace("\\ ", "\0");
    Some(listed.split_whitespace().map(|path| root.join(path.replace('\0', " "))).collect())
}
