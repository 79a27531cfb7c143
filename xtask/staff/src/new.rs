//! `new`: a small working homework, copied from the template.

use anyhow::{Context, Result, ensure};
use xtask::commands::sync;
use xtask::kit::{Homework, Kit};
use xtask::{Outcome, cargo, emit};

use crate::files;

pub const TEMPLATE: &str = "xtask/staff/template";

pub fn run(kit: &Kit, id: &str) -> Result<Outcome> {
    let is_plain = id.starts_with("hw")
        && (3..=12).contains(&id.len())
        && id.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit());
    ensure!(
        is_plain,
        "a homework's name is `hw` and then digits or small letters, as in hw7, not {}",
        sim::text::quoted(id)
    );
    let homework = Homework { kit: kit.clone(), id: id.into() };
    let folders = [homework.folder(), homework.solution_folder(), homework.snapshots()];
    if let Some(taken) = folders.iter().find(|folder| folder.exists()) {
        anyhow::bail!("{} exists already", kit.shown(taken));
    }
    let lock = files::read(&kit.root.join("Cargo.lock"))?;
    if let Err(error) = create(&homework) {
        // Half a crate would stop every build in the workspace.
        folders.iter().try_for_each(|folder| files::remove_folder(folder))?;
        sim::file::write_whole(&kit.root.join("Cargo.lock"), lock)?;
        return Err(error);
    }
    let [assignment, solution, _] = folders.map(|folder| kit.shown(&folder));
    emit(format!(
        "Made {assignment} and {solution}. Try `cargo xtask run {id} --solution` and `cargo xtask selfcheck {id}`;\n\
         docs/writing-a-homework.md goes on from there.\n"
    ))?;
    Ok(Outcome::Done)
}

fn create(homework: &Homework) -> Result<()> {
    let (id, template) = (&homework.id, homework.kit.root.join(TEMPLATE));
    for (part, folder) in [("assignment", homework.folder()), ("solution", homework.solution_folder())] {
        for (name, file) in
            files::walk(&template.join(part), files::is_authored).context("only the staff's copy has the template")?
        {
            let contents = match String::from_utf8(files::read(&file)?) {
                Ok(text) => text.replace("hwN", id).into_bytes(),
                Err(binary) => binary.into_bytes(),
            };
            // Cargo would take a manifest in the template for a package.
            sim::file::write_whole(&folder.join(name.trim_end_matches(".in")), contents)?;
        }
    }
    sync::write(homework, &sync::generate(homework)?.skeleton)?;
    cargo::update_lock(&homework.kit.root)?;
    ensure!(sync::record(homework, true)? == Outcome::Done, "the new homework's snapshots could not be recorded");
    Ok(())
}
