//! Walking, copying, naming, hashing and zipping files.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;

/// The files under `folder`, each with its path within it, in order. Links to folders are not followed.
pub fn walk(folder: &Path, enters: impl Fn(&str) -> bool) -> Result<Vec<(String, PathBuf)>> {
    let (mut found, mut prefixes) = (Vec::new(), vec![(String::new(), folder.to_owned())]);
    while let Some((prefix, here)) = prefixes.pop() {
        for entry in std::fs::read_dir(&here).with_context(|| format!("cannot read the folder {}", here.display()))? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if enters(&name) && entry.file_type()?.is_dir() {
                prefixes.push((format!("{prefix}{name}/"), entry.path()));
            } else if enters(&name) && entry.path().is_file() {
                found.push((prefix.clone() + &name, entry.path()));
            }
        }
    }
    found.sort();
    Ok(found)
}

/// False for what builds, editors and merges leave lying about.
pub fn is_authored(name: &str) -> bool {
    let leftovers = ["~", ".new", ".orig", ".bak", ".rej", ".pending-snap"];
    !(name.starts_with(['.', '#']) || name == "target" || leftovers.iter().any(|end| name.ends_with(end)))
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Copies a file with its permissions and its time, which cargo goes by. The old file may be a running program.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    let copy = || -> std::io::Result<()> {
        std::fs::create_dir_all(to.parent().unwrap_or(Path::new(".")))?;
        let _ = std::fs::remove_file(to);
        let (mut source, mut copy) = (std::fs::File::open(from)?, std::fs::File::create_new(to)?);
        std::io::copy(&mut source, &mut copy)?;
        copy.set_modified(source.metadata()?.modified()?)?;
        copy.set_permissions(source.metadata()?.permissions())
    };
    copy().with_context(|| format!("cannot copy {} to {}", from.display(), to.display()))
}

/// For large files that are only read.
pub fn link_or_copy(from: &Path, to: &Path) -> Result<()> {
    std::fs::create_dir_all(to.parent().unwrap_or(Path::new(".")))?;
    std::fs::hard_link(from, to).or_else(|_| copy(from, to))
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
