//! `new`: a small working homework, or an empty one, copied from the template.

use anyhow::{Context, Result, ensure};
use xtask::commands::sync;
use xtask::kit::{Homework, Kit};
use xtask::{Outcome, cargo, emit};

use crate::files;

pub const TEMPLATE: &str = "xtask/staff/template";
/// Names that cargo or Windows refuses for a program, or that a homework's own code already uses.
const RESERVED: [&str; 13] =
    ["alloc", "aux", "build", "con", "core", "deps", "examples", "given", "incremental", "nul", "prn", "std", "test"];

pub fn run(kit: &Kit, id: &str, blank: bool) -> Result<Outcome> {
    let is_plain = id.starts_with(|c: char| c.is_ascii_lowercase())
        && (3..=12).contains(&id.len())
        && id.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit());
    ensure!(
        is_plain,
        "a homework's name is 3 to 12 small letters or digits, with a letter first, as in hw7 or cloth, not {}",
        base::text::quoted(id)
    );
    let homework = Homework { kit: kit.clone(), id: id.into() };
    let folders = [homework.folder(), homework.solution_folder(), homework.snapshots()];
    if let Some(taken) = folders.iter().find(|folder| folder.exists()) {
        anyhow::bail!("{} exists already", kit.shown(taken));
    }
    let lock = files::read(&kit.root.join("Cargo.lock"))?;
    let is_package = String::from_utf8_lossy(&lock).contains(&format!("name = \"{id}\""));
    ensure!(!is_package && !RESERVED.contains(&id), "the name `{id}` is taken by Rust or by a library; choose another");
    if let Err(error) = create(&homework, blank) {
        // Half a crate would stop every build in the workspace.
        folders.iter().try_for_each(|folder| files::remove_folder(folder))?;
        base::file::write_whole(&kit.root.join("Cargo.lock"), lock)?;
        return Err(error);
    }
    let [assignment, solution, _] = folders.map(|folder| kit.shown(&folder));
    emit(format!(
        "Made {assignment} and {solution}. Try `cargo xtask run {id} --solution`;\n\
         docs/writing-a-homework.md goes on from there.\n"
    ))?;
    Ok(Outcome::Done)
}

fn create(homework: &Homework, blank: bool) -> Result<()> {
    let (id, template) = (&homework.id, homework.kit.root.join(TEMPLATE));
    let parts = [("assignment", homework.folder()), ("solution", homework.solution_folder())];
    let kinds = ["common", if blank { "blank" } else { "puck" }];
    for (kind, (part, folder)) in kinds.iter().flat_map(|kind| parts.iter().map(move |part| (kind, part))) {
        let found = files::walk(&template.join(kind).join(part), files::is_authored);
        for (name, file) in found.context("only the staff's copy has the template")? {
            let contents = match String::from_utf8(files::read(&file)?) {
                Ok(text) => text.replace("hwN", id).into_bytes(),
                Err(binary) => binary.into_bytes(),
            };
            // Cargo would take a manifest in the template for a package.
            base::file::write_whole(&folder.join(name.trim_end_matches(".in")), contents)?;
        }
    }
    sync::write(homework, &sync::generate(homework)?.skeleton)?;
    // The template's lists were empty, and are not worth keeping.
    for folder in ["src", "given/src/checks", "src/variants"] {
        parts.iter().try_for_each(|(_, package)| files::remove_folder(&package.join(folder).join(".replaced")))?;
    }
    cargo::update_lock(&homework.kit.root)?;
    ensure!(sync::record(homework, true)? == Outcome::Done, "the new homework's snapshots could not be recorded");
    Ok(())
}
