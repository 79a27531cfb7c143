//! `sync` and `record`: what is generated from a solution.

use std::path::{Path, PathBuf};

use anyhow::Result;
use base::outline::Outline;
use base::snapshot_names;

use crate::compile::Sources;
use crate::judge::Judge;
use crate::kit::{Homework, Kit};
use crate::{Outcome, cargo, emit, markers, module_lists, outline, rule_table};

/// A solution's rule files with the answers cut out.
pub struct Generated {
    pub skeleton: Sources,
    /// Each marked rule, with the lines that were cut from it.
    pub answers: Vec<(String, Vec<String>)>,
}

pub fn generate(homework: &Homework) -> Result<Generated> {
    let mut generated = Generated { skeleton: Sources::default(), answers: Vec::new() };
    let folder = homework.solution_rules();
    for (name, text) in Sources::read(&folder)?.0 {
        let skeleton = markers::skeleton(&text, Path::new(&homework.kit.shown(&folder.join(&name))))?;
        generated.skeleton.0.insert(name, skeleton.text);
        generated.answers.extend(skeleton.answers);
    }
    Ok(generated)
}

pub fn run(kit: &Kit) -> Result<Outcome> {
    let solved: Vec<_> = kit.homeworks()?.into_iter().filter(Homework::has_solution).collect();
    // Every solution is read before anything is written, so that a bad marker changes nothing.
    let skeletons = solved.iter().map(|homework| Ok(generate(homework)?.skeleton)).collect::<Result<Vec<_>>>()?;
    for (homework, skeleton) in solved.iter().zip(&skeletons) {
        let result = match write(homework, skeleton)? {
            0 => "in step".into(),
            1 => "1 file updated; anything that it held is in .replaced beside it".into(),
            changed => format!("{changed} files updated; anything that they held is in .replaced beside them"),
        };
        emit(format!("{}: {result}\n", homework.id))?;
    }
    Ok(Outcome::Done)
}

/// Updates the skeleton, the lists of modules and rules, and those of the student's files that nobody has edited.
///
/// Returns how many files changed. What they held is in `.replaced` beside them.
pub fn write(homework: &Homework, new: &Sources) -> Result<usize> {
    let read = |folder: &Path| if folder.exists() { Sources::read(folder) } else { Ok(Sources::default()) };
    let (old, rules) = (read(&homework.skeleton())?, read(&homework.rules())?);
    let mut changed = usize::from(rule_table::update(homework, new)?) + module_lists::update(homework, new)?;
    for name in new.0.keys().chain(old.0.keys().filter(|name| !new.0.contains_key(*name))) {
        let (wanted, was, own) = (new.0.get(name), old.0.get(name), rules.0.get(name));
        let edited = own.is_some() && own != was;
        if edited && wanted != was && own != wanted {
            eprintln!("{} has been edited, so it is left as it is.", homework.kit.shown(&homework.rules().join(name)));
        }
        for (folder, stale) in [(homework.skeleton(), was != wanted), (homework.rules(), !edited && own != wanted)] {
            if !stale {
                continue;
            }
            base::file::keep_copy(&folder.join(name))?;
            match wanted {
                Some(text) => base::file::write_whole(&folder.join(name), text)?,
                None => std::fs::remove_file(folder.join(name))?,
            }
            changed += 1;
        }
    }
    Ok(changed)
}

pub fn record(homework: &Homework, accept: bool) -> Result<Outcome> {
    if homework.is_open() {
        base::file::write_whole(&outline::path(homework), outline::to_text(outline::as_released(homework)?)?)?;
        return Ok(Outcome::Done);
    }
    homework.require_solution()?;
    let mut test = cargo::command(&homework.kit, "test");
    test.args(["--package", &homework.solution_target().package, "snapshots"]).stdout(std::io::stderr());
    let status =
        test.env("INSTA_UPDATE", if accept { "always" } else { "new" }).env("INSTA_FORCE_PASS", "1").status()?;
    if !status.success() {
        return Ok(Outcome::FellShort);
    }
    let outline = Judge::of(homework)?.outline()?;
    if accept {
        unused_snapshots(homework, &outline).iter().try_for_each(std::fs::remove_file)?;
    } else {
        emit(
            "Any changes are in .snap.new files. Review them with `cargo insta review`, after \
             `cargo install --locked cargo-insta`, or take them all with --accept.\n",
        )?;
    }
    base::file::write_whole(&outline::path(homework), outline::to_text(outline)?)?;
    Ok(Outcome::Done)
}

/// The snapshots of checks and scenes that no longer exist.
pub fn unused_snapshots(homework: &Homework, outline: &Outline) -> Vec<PathBuf> {
    let checks = outline.tasks.iter().flat_map(|task| &task.checks).map(|id| snapshot_names::check_name(id));
    let used: Vec<_> = checks.chain(outline.scenes.iter().map(|scene| snapshot_names::ghost_name(&scene.id))).collect();
    let is_unused = |name: &str| name.strip_suffix(".snap").is_some_and(|stem| !used.iter().any(|known| known == stem));
    let files = std::fs::read_dir(homework.snapshots()).into_iter().flatten().flatten();
    files.filter(|file| is_unused(&file.file_name().to_string_lossy())).map(|file| file.path()).collect()
}
