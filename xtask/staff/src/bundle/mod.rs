//! `bundle`: a folder that runs the solved demos with no Rust and no checkout.

mod windows;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use base::Program;
use base::launch::{BUNDLE_INDEX, LECTURE, Launch};
use session::playlist;
use xtask::course::Course;
use xtask::kit::{Homework, Kit};
use xtask::system::{self, Need};
use xtask::{Outcome, cargo, emit, viewer};

use crate::files;

/// `system` is a target such as `x86_64-pc-windows-gnu`, or `None` for this one.
pub fn run(kit: &Kit, folder: &Path, only: &[String], system: Option<&str>) -> Result<Outcome> {
    let mut homeworks = kit.several(only)?;
    homeworks.retain(|homework| homework.has_solution() || !only.is_empty());
    homeworks.iter().try_for_each(Homework::require_solution)?;
    ensure!(!homeworks.is_empty(), "this copy has no solutions to bundle");
    let is_empty = std::fs::read_dir(folder).map_or(true, |mut entries| entries.next().is_none());
    ensure!(
        is_empty || folder.join(BUNDLE_INDEX).exists(),
        "{} holds other files; name a new folder",
        folder.display()
    );
    system::ensure(&[if system == Some(windows::MINGW) { Need::WindowsBuild } else { Need::Build }])?;
    let targets: Vec<_> =
        [viewer::target()].into_iter().chain(homeworks.iter().map(Homework::solution_target)).collect();
    let built = match system {
        Some(system) => cargo::cross_build(kit, &targets, system)?,
        None => cargo::build_all(kit, &targets)?,
    };
    let (viewer, workers) = (&built[0], &built[1..]);
    let libraries = windows::libraries_for(viewer)?;

    // The index goes first, so that an interrupted bundle can be made again.
    base::file::write_whole(&folder.join(BUNDLE_INDEX), "[]")?;
    let program = folder.join(named_like("noether", &viewer.program));
    base::file::copy(&viewer.program, &program)?;
    for library in libraries {
        base::file::copy(&library, &folder.join(library.file_name().unwrap_or_default()))?;
    }
    copy_in(&kit.root.join("assets"), &folder.join("assets"))?;
    for (from, to) in [
        ("LICENSE-MIT", "LICENSE-MIT"),
        ("LICENSE-APACHE", "LICENSE-APACHE"),
        ("framework/fonts/README.md", "FONTS.md"),
    ] {
        copy_in(&kit.root.join(from), &folder.join(to))?;
    }
    let course = Course::load(kit)?.name;
    let shelf =
        homeworks.iter().zip(workers).map(|(homework, worker)| add(homework, &worker.program, folder, course.clone()));
    let shelf = shelf.collect::<Result<Vec<_>>>()?;
    base::file::write_whole(&folder.join(BUNDLE_INDEX), serde_json::to_vec_pretty(&shelf)?)?;
    let readme = include_str!("../../texts/bundle.md").replace("{course}", course.as_deref().unwrap_or("Noether"));
    base::file::write_keeping_old(&folder.join("README.md"), readme.replace("{homework}", &homeworks[0].name()))?;
    let names: Vec<_> = homeworks.iter().map(Homework::name).collect();
    emit(format!("Bundled {}. Start {}\n", names.join(", "), program.display()))?;
    Ok(Outcome::Done)
}

/// Copies a file or a folder. What the lecturer has changed in the bundle is kept aside.
fn copy_in(from: &Path, to: &Path) -> Result<()> {
    if from.is_dir() {
        return files::walk(from, files::is_authored)?
            .iter()
            .try_for_each(|(name, file)| copy_in(file, &to.join(name)));
    }
    Ok(base::file::write_keeping_old(to, files::read(from)?)?)
}

/// `stem`, with the extension that `program` has on its system.
fn named_like(stem: &str, program: &Path) -> PathBuf {
    Path::new(stem).with_extension(program.extension().unwrap_or_default())
}

fn add(homework: &Homework, solution: &Path, bundle: &Path, course: Option<String>) -> Result<Launch> {
    let own = PathBuf::from(format!("demos/{}", homework.id));
    let worker = own.join(named_like("worker", solution));
    base::file::copy(solution, &bundle.join(&worker))?;
    for (name, ghost) in
        files::walk(&homework.snapshots(), |name| name.starts_with("ghost.") && name.ends_with(".snap"))?
    {
        base::file::copy(&ghost, &bundle.join(&own).join(name))?;
    }
    Ok(Launch {
        name: homework.name(),
        course,
        solution: Some(Program { rules_folder: homework.kit.shown(&homework.solution_rules()), ..Program::at(worker) }),
        use_solution: true,
        playlist: add_playlist(homework, bundle, &own)?,
        snapshots: Some(own),
        autosave: Some("autosave".into()),
        ..Launch::default()
    })
}

/// Writes the homework's playlist at the top of the bundle, with the files that it names.
fn add_playlist(homework: &Homework, bundle: &Path, own: &Path) -> Result<Option<PathBuf>> {
    let source = homework.solution_folder().join(LECTURE);
    if !source.exists() {
        return Ok(None);
    }
    let name = PathBuf::from(format!("{}.{}", homework.id, playlist::EXTENSION));
    let (root, mut bookmarks) = (homework.kit.root.canonicalize()?, playlist::load(&source)?);
    for file in bookmarks.iter_mut().flat_map(|bookmark| &mut bookmark.opening.files) {
        let whole = file
            .canonicalize()
            .map_err(|_| base::InputError::in_file(&source, format!("names {}, which is missing", file.display())))?;
        *file = match whole.strip_prefix(&root) {
            Ok(asset) if asset.starts_with("assets") => bundle.join(asset),
            _ => {
                let place = bundle.join(own).join(&files::hash(whole.as_os_str().as_encoded_bytes())[..8]);
                let name = whole.file_name().unwrap_or_default().to_string_lossy();
                // A file may have companions, as `a.ani` has `a.ani.cam`.
                for entry in std::fs::read_dir(whole.with_file_name(""))?.flatten() {
                    let other = entry.file_name().to_string_lossy().into_owned();
                    if other == name || other.starts_with(&format!("{name}.")) {
                        copy_in(&entry.path(), &place.join(other))?;
                    }
                }
                place.join(&*name)
            }
        };
    }
    let path = bundle.join(&name);
    base::file::write_keeping_old(&path, playlist::to_text(&bookmarks, &path))?;
    Ok(Some(name))
}
