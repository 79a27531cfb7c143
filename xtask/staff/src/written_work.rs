//! The derivations, pictures and films that `submit` packs, and those that it would miss.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xtask::kit::Homework;
use xtask::project::ASSETS;

use crate::files;
use crate::upload::MAX_SUBMISSION_BYTES;

/// Each file by its name in the zip file.
type Files = BTreeMap<String, PathBuf>;

/// A warning names this many files, and counts the rest.
const MAX_NAMED: usize = 5;

/// The `written` folder, documents that lie beside the handout, and the files named.
pub fn collect(homework: &Homework, named: &[PathBuf]) -> Result<Files> {
    let is_document = |name: &str| {
        [".md", ".pdf", ".png", ".jpg", ".jpeg", ".gif", ".mp4"].iter().any(|end| name.to_lowercase().ends_with(end))
    };
    let mut found = files::walk(&homework.folder(), |name| is_document(name) && name != "README.md")?;
    if homework.written().exists() {
        found.extend(files::walk(&homework.written(), files::is_authored)?);
    }
    for file in named {
        ensure!(file.is_file(), "{}: no such file", file.display());
        found.push((file.file_name().unwrap_or_default().to_string_lossy().into(), file.clone()));
    }
    let (mut written, mut size) = (Files::new(), 0);
    for (name, file) in found {
        size += file.metadata()?.len();
        if let Some(other) = written.insert(name, file.clone()) {
            ensure!(
                other.canonicalize()? == file.canonicalize()?,
                "{} and {} have the same name; rename one",
                other.display(),
                file.display()
            );
        }
    }
    ensure!(
        size <= MAX_SUBMISSION_BYTES / 2,
        "the written work is {} MiB, and the limit is {}",
        size >> 20,
        MAX_SUBMISSION_BYTES >> 21
    );
    Ok(written)
}

/// A warning of the student's own files that lie near the written work, and are not among the `packed`.
pub fn left_out(homework: &Homework, packed: &Files) -> Result<Option<String>> {
    let (kit, handout) = (&homework.kit, base::text::read(&homework.folder().join("README.md")).unwrap_or_default());
    let mut nearby = authored_in(&homework.folder())?;
    nearby.retain(|(name, _)| !is_kits_or_code(name, &handout));
    nearby.extend(authored_in(&kit.root.join("written"))?);
    // Where a course has exchanged two names, the other homework's folder is the natural guess.
    if let (Ok(namesake), true) = (kit.homework_by_id(&homework.name()), packed.is_empty()) {
        nearby.extend(authored_in(&namesake.written())?);
    }
    let packed: Vec<_> = packed.values().filter_map(|file| file.canonicalize().ok()).collect();
    nearby.retain(|(_, file)| file.canonicalize().is_ok_and(|file| !packed.contains(&file)));
    if nearby.is_empty() {
        return Ok(None);
    }
    let mut names: Vec<_> = nearby.iter().take(MAX_NAMED).map(|(_, file)| kit.shown(file)).collect();
    if nearby.len() > MAX_NAMED {
        names.push(format!("and {} more", nearby.len() - MAX_NAMED));
    }
    let (names, folder) = (base::text::printable(&names.join(", ")), kit.shown(&homework.written()));
    Ok(Some(format!("these files are not packed: {names}. To hand one in, move it into {folder}")))
}

fn authored_in(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    if folder.is_dir() { files::walk(folder, files::is_authored) } else { Ok(Vec::new()) }
}

/// `name` is a path within the homework's folder.
fn is_kits_or_code(name: &str, handout: &str) -> bool {
    match name.split_once('/') {
        None => ["Cargo.toml", "README.md"].contains(&name),
        Some(("pictures", _)) => handout.contains(name),
        Some(("src", _)) => name.ends_with(".rs"),
        Some((folder, _)) => ["given", "skeleton", ASSETS].contains(&folder),
    }
}

#[cfg(test)]
mod tests {
    use xtask::kit::Kit;

    use super::*;

    /// The warning for a course that calls hw2 "hw5", once the student has made these files.
    fn warning(own: &[&str]) -> Option<String> {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().to_owned();
        let write = |name: &str, text: &str| base::file::write_whole(&root.join(name), text).unwrap();
        write("course.toml", "version = 1\n[homework.hw2]\nname = 'hw5'");
        for name in ["README.md", "Cargo.toml", "given/Cargo.toml", "pictures/toy.png", "src/rules/rod.rs"] {
            write(&format!("assignments/hw2/{name}"), "![](pictures/toy.png)");
        }
        own.iter().for_each(|name| write(name, ""));
        let homework = Kit { target: root.join("target"), state: root.join("state"), root }.homework("hw5").unwrap();
        left_out(&homework, &collect(&homework, &[]).unwrap()).unwrap()
    }

    #[test]
    fn the_kits_files_and_packed_ones_bring_no_warning() {
        assert_eq!(warning(&["assignments/hw2/proof.pdf", "assignments/hw2/written/proof.tex"]), None);
    }

    #[test]
    fn a_file_that_would_be_missed_is_named() {
        let within = ["proof.docx", "pictures/mine.png", "src/rules/proof.md", "notes/proof.pdf"];
        for name in within.map(|name| format!("assignments/hw2/{name}")).into_iter().chain(["written/a.md".into()]) {
            let expected =
                format!("these files are not packed: {name}. To hand one in, move it into assignments/hw2/written");
            assert_eq!(warning(&[&name]), Some(expected));
        }
    }

    #[test]
    fn a_namesakes_written_work_is_named_only_where_the_homework_has_none() {
        let other = ["assignments/hw5/given/Cargo.toml", "assignments/hw5/written/proof.md"];
        assert!(warning(&other).unwrap().contains(other[1]));
        assert_eq!(warning(&[other[0], other[1], "assignments/hw2/written/film.md"]), None);
    }
}
