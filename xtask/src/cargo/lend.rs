//! Starts another checkout from the libraries that this one has built, which saves minutes.

use std::path::Path;

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

use super::{Target, build, metadata};
use crate::folders::Kit;

/// Copies this checkout's build into `folder`, to serve as another's target and build folder. Cargo still checks each
/// file there, so one that is missing or out of date only costs time.
pub fn lend_builds(kit: &Kit, folder: &Path) -> Result<()> {
    let workspace = metadata(kit)?;
    let builds = workspace.build_directory.as_ref().unwrap_or(&workspace.target_directory).as_std_path();
    let library = build(kit, &Target::named("xtask"))?.libraries.pop().context("xtask needs libraries")?;
    // The other folders at the top belong to other profiles, such as an editor's.
    let Some(profile) = library.strip_prefix(builds).ok().and_then(|within| within.iter().next()) else {
        return Ok(());
    };
    let is_wanted = |entry: &DirEntry| entry.path() != kit.cache() && !is_finished_program(entry);
    for entry in WalkDir::new(builds.join(profile)).into_iter().filter_entry(is_wanted).flatten() {
        if entry.file_type().is_file() {
            // Another build may be replacing the file.
            let _ = base::file::copy(entry.path(), &folder.join(entry.path().strip_prefix(builds)?));
        }
    }
    Ok(())
}

/// These take most of the room, and little time to link again.
fn is_finished_program(entry: &DirEntry) -> bool {
    let has_no_type = entry.path().extension().unwrap_or_default() == std::env::consts::EXE_EXTENSION;
    let is_build_script = entry.file_name().to_string_lossy().starts_with("build");
    has_no_type && !is_build_script && entry.metadata().is_ok_and(|file| file.is_file() && file.len() > 1 << 20)
}
