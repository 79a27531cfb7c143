//! `export`: a scene's mesh as numbered OBJ files, and its animation as glTF.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use session::{HistoryBudget, Session};

use xtask::cli::SceneArgs;
use xtask::kit::Kit;
use xtask::{Outcome, emit};

pub fn run(kit: &Kit, args: &SceneArgs, out: &Path, frames: Option<(u64, u64)>) -> Result<Outcome> {
    base::threads::choose(args.threads);
    let program = args.program(&kit.homework(&args.homework)?)?;
    let mut session =
        Session::open(&program, &args.opening(), HistoryBudget { checkpoints: 0, ..HistoryBudget::default() })?;
    let scene = session.info().id.clone();
    let (first, last) = frames.unwrap_or((0, if session.status().timing.is_animation { session.end() } else { 20 }));
    let is_named = |extension: &str| out.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
    ensure!(!is_named("gltf"), "glTF is written as one binary file, so end {} with .glb", out.display());
    // Showing a frame names any rule that is missing, before anything is written.
    if is_named("glb") {
        session.seek(last)?;
    }
    let gltf = session.gltf(first, last)?;
    ensure!(gltf.is_some() || !is_named("glb"), "the scene `{scene}` has no glTF to export; give --out a folder");
    if let Some(bytes) = gltf {
        let path = if is_named("glb") { out.to_owned() } else { out.join(format!("{scene}.glb")) };
        base::file::write_keeping_old(&path, bytes)?;
        emit(format!("Wrote frames {first} to {last} as {}\n", path.display()))?;
        if is_named("glb") {
            super::report_skipped(&session);
            return Ok(Outcome::Done);
        }
    }
    let digits = last.to_string().len().max(2);
    for frame in first..=last {
        session.seek(frame)?;
        let mesh = session.mesh()?.with_context(|| format!("the scene `{scene}` has no mesh to export"))?;
        let path = out.join(format!("{scene}{frame:0digits$}.obj"));
        base::file::write_keeping_old(&path, obj::to_text(&mesh))?;
    }
    super::report_skipped(&session);
    emit(format!("Wrote frames {first} to {last} into {}\n", out.display()))?;
    Ok(Outcome::Done)
}
