//! Walking, copying, naming, hashing and zipping files.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;

/// The files under `folder`, each with its path within it, in order. Links to folders are not followed.
pub fn walk(folder: &Path, enters: impl Fn(&str) -> bool) -> Result<Vec<(String, PathBuf)>> {
    let mut found = Vec::new();
    let entries = WalkDir::new(folder).min_depth(1).into_iter();
    for entry in entries.filter_entry(|entry| enters(&entry.file_name().to_string_lossy())) {
        let entry = entry.with_context(|| format!("cannot read the folder {}", folder.display()))?;
        if entry.path().is_file() {
            found.push((base::file::with_slashes(entry.path().strip_prefix(folder)?), entry.into_path()));
        }
    }
    found.sort();
    Ok(found)
}

/// False for what builds, editors, merges and Windows leave lying about.
pub fn is_authored(name: &str) -> bool {
    let leftovers = ["~", ".new", ".orig", ".bak", ".rej", ".pending-snap"];
    !(name.starts_with(['.', '#'])
        || ["target", "Thumbs.db", "desktop.ini"].contains(&name)
        || leftovers.iter().any(|end| name.ends_with(end)))
}

/// Whether a path with `/` between its folders stays within the folder that it is joined to, on every system.
pub fn is_plain_path(name: &str) -> bool {
    name.split('/').all(|part| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':']))
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Copies a large file that will only be read.
pub fn link_or_copy(from: &Path, to: &Path) -> Result<()> {
    std::fs::create_dir_all(to.parent().unwrap_or(Path::new(".")))?;
    Ok(base::process::link_or_copy(from, to)?)
}

pub fn remove_folder(folder: &Path) -> Result<()> {
    if folder.exists() {
        std::fs::remove_dir_all(folder).with_context(|| format!("cannot remove {}", folder.display()))?;
    }
    Ok(())
}

/// Someone's text as part of a file name that every system accepts.
pub fn safe_name(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '-').map(|word| word.trim_matches('-'));
    let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    let name: String = joined.chars().take(48).collect();
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit()).to_lowercase();
    let is_reserved = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem.as_str());
    if is_reserved || name.is_empty() { name + "_" } else { name }
}

/// SHA-256, in hexadecimal.
pub fn hash(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A zip file in the making.
pub struct Zip<W: Write + Seek>(zip::ZipWriter<W>);

impl<W: Write + Seek> Zip<W> {
    pub fn new(into: W) -> Self {
        Self(zip::ZipWriter::new(into))
    }

    pub fn add(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        let is_script = contents.as_ref().starts_with(b"#!/");
        self.0
            .start_file(name, SimpleFileOptions::default().unix_permissions(if is_script { 0o755 } else { 0o644 }))?;
        Ok(self.0.write_all(contents.as_ref())?)
    }

    pub fn finish(self) -> Result<W> {
        Ok(self.0.finish()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_lose_what_a_path_or_a_shell_would_read() {
        assert_eq!(safe_name("../Zoë O'Neil-Kay; rm"), "Zoë_O_Neil-Kay_rm");
        assert_eq!(safe_name("--help"), "help");
        assert_eq!(safe_name("COM1"), "COM1_");
        assert_eq!(safe_name(".."), "_");
    }
}
