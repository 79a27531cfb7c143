//! The derivations, pictures and films that `submit` packs, and those that it would miss.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::WalkDir;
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

/// Warnings of what the student may have meant to hand in, and is not among the `packed`.
pub fn left_out(homework: &Homework, packed: &Files) -> Result<Vec<String>> {
    let (kit, folder) = (&homework.kit, homework.kit.shown(&homework.written()));
    let mut missed = nearby(homework, packed.is_empty())?;
    let packed: Vec<_> = packed.values().filter_map(|file| file.canonicalize().ok()).collect();
    missed.retain(|file| file.canonicalize().is_ok_and(|file| !packed.contains(&file)));

    let mut warnings = Vec::new();
    if !missed.is_empty() {
        let mut names: Vec<_> = missed.iter().take(MAX_NAMED).map(|file| kit.shown(file)).collect();
        if missed.len() > MAX_NAMED {
            names.push(format!("and {} more", missed.len() - MAX_NAMED));
        }
        let data = if homework.is_open() { format!(", or into {ASSETS} if your code reads it") } else { String::new() };
        warnings.push(format!(
            "these files are not packed: {}. To hand one in, move it into {folder}{data}",
            names.join(", ")
        ));
    }
    for entry in WalkDir::new(homework.written()).min_depth(1).into_iter().flatten() {
        if entry.path_is_symlink() && !entry.path().is_file() {
            warnings.push(format!("{} is not packed, since it is a link and not to a file", kit.shown(entry.path())));
        } else if entry.file_name() == "target" {
            warnings
                .push(format!("{} is not packed, since it has the name of a build folder", kit.shown(entry.path())));
        }
    }
    Ok(warnings.iter().map(|warning| base::text::printable(warning)).collect())
}

/// The student's files in the homework's folder, and in the other places where they are often put.
fn nearby(homework: &Homework, has_no_written_work: bool) -> Result<Vec<PathBuf>> {
    let (kit, name) = (&homework.kit, homework.name().to_lowercase());
    let handout = base::text::read(&homework.folder().join("README.md")).unwrap_or_default();
    let mut found = authored_in(&homework.folder())?;
    found.retain(|(file, _)| !is_kits_or_code(file, &handout));

    let names_homework = |file: &str| file.to_lowercase().contains(&name);
    found.extend(files::walk(&kit.root, |file| files::is_authored(file) && names_homework(file))?);
    let shared = authored_in(&kit.root.join("written"))?;
    found.extend(shared.into_iter().filter(|(file, _)| has_no_written_work || names_homework(file)));
    // Where a course has exchanged two names, the other homework's folder is the natural guess.
    if let (Ok(namesake), true) = (kit.homework_by_id(&name), has_no_written_work) {
        found.extend(authored_in(&namesake.written())?);
    }

    // These are `submit`'s own.
    found.retain(|(file, _)| !file.to_lowercase().ends_with(&format!("_{name}.zip")));
    Ok(found.into_iter().map(|(_, path)| path).collect())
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
        left_out(&homework, &collect(&homework, &[]).unwrap()).unwrap().pop()
    }

    #[test]
    fn the_kits_files_and_packed_ones_bring_no_warning() {
        let own = ["proof.pdf", "written/proof.tex", "kim_jo_hw5.zip", "pictures/Thumbs.db"];
        let own = own.map(|name| format!("assignments/hw2/{name}"));
        let elsewhere = ["kim_jo_hw5.zip", "syllabus.pdf", "written/hw1.pdf"];
        assert_eq!(warning(&Vec::from_iter(own.iter().map(String::as_str).chain(elsewhere))), None);
    }

    #[test]
    fn a_file_that_would_be_missed_is_named() {
        let within = ["proof.docx", "pictures/mine.png", "src/rules/proof.md", "notes/proof.pdf"];
        for name in within
            .map(|name| format!("assignments/hw2/{name}"))
            .into_iter()
            .chain(["written/a.md".into(), "HW5 answers.pdf".into()])
        {
            let expected =
                format!("these files are not packed: {name}. To hand one in, move it into assignments/hw2/written");
            assert_eq!(warning(&[&name]), Some(expected));
        }
        assert!(
            warning(&["assignments/hw2/written/target/pose.png"]).unwrap().contains("written/target is not packed")
        );
    }

    #[test]
    fn a_namesakes_written_work_is_named_only_where_the_homework_has_none() {
        let other = ["assignments/hw5/given/Cargo.toml", "assignments/hw5/written/proof.md"];
        assert!(warning(&other).unwrap().contains(other[1]));
        assert_eq!(warning(&[other[0], other[1], "assignments/hw2/written/film.md"]), None);
    }
}
