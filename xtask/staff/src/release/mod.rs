//! `release`: the students' repository. It is put together aside and proved there before anything is written.

mod contents;
mod handout;
mod leaks;
mod proof;
mod toolchain;
mod workspace;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
pub use contents::Contents;
pub use leaks::Secrets;
use serde::{Deserialize, Serialize};
pub use toolchain::Toolchain;
use xtask::cli::Release;
use xtask::course::Course;
use xtask::kit::{Homework, Kit};
use xtask::settings::Settings;
use xtask::{Outcome, emit};

use crate::class::Deadline;
use crate::files;

const MANIFEST: &str = ".release.json";
const VERSION: u32 = 1;

/// What has been released into a folder so far.
#[derive(Default, Serialize, Deserialize)]
struct Manifest {
    version: u32,
    homeworks: BTreeSet<String>,
    solutions: BTreeSet<String>,
    /// The Rust that it was proven with, and pins.
    #[serde(default)]
    rust: Option<String>,
    /// The hash of each file as it was written.
    files: BTreeMap<String, String>,
}

impl Manifest {
    fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(MANIFEST);
        if !path.exists() {
            // A repository that a host has just made may have these.
            let is_boilerplate =
                |name: &str| name.starts_with('.') || name.starts_with("README") || name.starts_with("LICENSE");
            let mut names = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
            let is_new = names.all(|name| is_boilerplate(&name.to_string_lossy())) && !folder.is_file();
            ensure!(is_new, "{} is neither empty nor an earlier release; name a new folder", folder.display());
            return Ok(Self::default());
        }
        let manifest: Self = serde_json::from_str(&base::text::read(&path)?)
            .with_context(|| format!("{} is damaged", path.display()))?;
        ensure!(
            manifest.version == VERSION,
            "{} is version {}, and this kit reads version {VERSION}",
            path.display(),
            manifest.version
        );
        Ok(manifest)
    }
}

pub fn run(kit: &Kit, args: &Release) -> Result<Outcome> {
    let (folder, old) = (&args.folder, Manifest::load(&args.folder)?);
    let course = Course::load(kit)?;
    course.check_names(kit)?;
    let whole = std::path::absolute(folder)?;
    let inside = contents::SOURCE_FOLDERS.iter().find(|name| whole.starts_with(kit.root.join(name)));
    ensure!(inside.is_none(), "a release cannot lie among the kit's own sources");
    let ids = |homeworks: Vec<Homework>| homeworks.into_iter().map(|homework| homework.id);
    let named = args.with_solutions.iter().map(|id| kit.homework(id)).collect::<Result<_>>()?;
    let solutions: BTreeSet<_> = ids(named).chain(old.solutions.clone()).collect();
    // Adding a solution must not also release the homeworks still to come.
    let only_solutions = args.only.is_empty() && !args.with_solutions.is_empty() && !old.homeworks.is_empty();
    let chosen = match only_solutions {
        true => Vec::new(),
        false if args.only.is_empty() => kit.offered()?,
        false => kit.several(&args.only)?,
    };
    let released: BTreeSet<_> = ids(chosen).chain(old.homeworks.clone()).chain(solutions.clone()).collect();
    let mut projects = Vec::new();
    for id in &released {
        Deadline::validate(&course.section(id)).with_context(|| format!("{}: {id}'s due date", xtask::course::FILE))?;
        match kit.homework_by_id(id)? {
            project if project.is_open() && !solutions.contains(id) => projects.push(project.id),
            homework => homework.require_solution().context("only the staff's copy can be released")?,
        }
    }

    let toolchain = Toolchain::choose(kit, args.rust.clone().or(old.rust.clone()))?;
    toolchain.require_installed()?;
    let mut contents = Contents::gather(kit, &released, &solutions, &toolchain)?;
    keep_students_files(&mut contents, folder, &old)?;
    for id in projects.iter().filter(|id| old.homeworks.contains(*id)) {
        keep_project(&mut contents, folder, &old, id)?;
    }
    let secrets = Secrets::of(kit, &solutions)?;
    let proved = (|| {
        secrets.refuse_in(&contents)?;
        secrets.refuse_in_folder(folder, &contents)?;
        proof::builds_and_scores_nothing(kit, &mut contents, &released, &toolchain)
    })();
    proved.with_context(|| format!("nothing was written to {}", folder.display()))?;
    for warning in secrets.given_away(kit, &solutions)?.iter() {
        eprintln!("warning: {warning}");
    }

    let rust = Some(toolchain.channel);
    let new = Manifest { version: VERSION, homeworks: released, solutions, rust: rust.clone(), files: BTreeMap::new() };
    let summary = write(folder, &contents, &old, new, &course)?;
    let mut settings = Settings::load(kit)?;
    settings.pinned_rust = rust;
    settings.save(kit)?;
    emit(summary)?;
    Ok(Outcome::Done)
}

fn is_students(name: &str) -> bool {
    name.starts_with("assignments/") && name.contains("/src/rules/")
}

/// A released rule file never changes, or every student's `git pull` would conflict with their work.
fn keep_students_files(contents: &mut Contents, folder: &Path, old: &Manifest) -> Result<()> {
    for name in old.files.keys().filter(|name| is_students(name) && folder.join(name).exists()) {
        let released = files::read(&folder.join(name))?;
        if contents.add(name, released.clone()).is_some_and(|new| new != released) {
            eprintln!(
                "note: {name} stays as it was released. Its new form is in `skeleton`, where `cargo xtask reset` finds it."
            );
        }
    }
    Ok(())
}

/// Nor does a project's code change, and it gains no file, since a student may have made one of that name.
fn keep_project(contents: &mut Contents, folder: &Path, old: &Manifest, id: &str) -> Result<()> {
    let code = format!("assignments/{id}/src/");
    contents.remove_folder(&code);
    for name in old.files.keys().filter(|name| name.starts_with(&code) && folder.join(name).exists()) {
        contents.add(name, files::read(&folder.join(name))?);
    }
    Ok(())
}

fn write(folder: &Path, contents: &Contents, old: &Manifest, mut new: Manifest, course: &Course) -> Result<String> {
    let save = |manifest: &Manifest| {
        Ok::<_, anyhow::Error>(base::file::write_whole(
            &folder.join(MANIFEST),
            serde_json::to_string_pretty(manifest)? + "\n",
        )?)
    };
    if old.files.is_empty() {
        // An interrupted first release can then be run again.
        save(&new)?;
    }
    new.files = contents.iter().map(|(name, bytes)| (name.clone(), files::hash(bytes))).collect();
    let mut changed = 0;
    for name in new.files.keys().chain(old.files.keys().filter(|name| !new.files.contains_key(*name))) {
        let path = folder.join(name);
        let (wanted, was, present) =
            (new.files.get(name), old.files.get(name), std::fs::read(&path).ok().map(files::hash));
        let is_edited = present.is_some() && present.as_ref() != was;
        if present.as_ref() == wanted || is_edited && wanted == was && name.ends_with(".md") || name.contains("..") {
            continue;
        }
        if is_edited {
            base::file::keep_copy(&path)?;
            eprintln!("note: {} had been edited; that version is in .replaced beside it", path.display());
        }
        match contents.get(name) {
            Some(bytes) => base::file::write_whole(&path, bytes)?,
            None => std::fs::remove_file(path)?,
        }
        changed += 1;
    }
    save(&new)?;
    let list = |ids: &BTreeSet<String>| ids.iter().map(|id| course.name_of(id)).collect::<Vec<_>>().join(", ");
    let solutions = if new.solutions.is_empty() {
        "no solution".into()
    } else {
        format!("only the solutions of {}", list(&new.solutions))
    };
    Ok(format!(
        "Released {} into {}: {changed} files changed.\nIt builds, scores 0, and holds {solutions}. It pins Rust {}. Commit and push it from there.\n",
        list(&new.homeworks),
        folder.display(),
        new.rust.unwrap_or_default()
    ))
}
