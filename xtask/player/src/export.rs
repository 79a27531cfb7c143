//! `export`: a scene's mesh as numbered OBJ files.

use std::path::Path;

use anyhow::{Context, Result};
use session::{HistoryBudget, Session};

use xtask::cli::SceneArgs;
use xtask::kit::Kit;
use xtask::{Outcome, emit};

pub fn run(kit: &Kit, args: &SceneArgs, out: &Path, frames: Option<(u64, u64)>) -> Result<Outcome> {
    let program = args.program(&kit.homework(&args.homework)?)?;
    let mut session =
        Session::open(&program, &args.opening(), HistoryBudget { checkpoints: 0, ..HistoryBudget::default() })?;
    let scene = session.info().id.clone();
    let (first, last) = frames.unwrap_or((0, if session.status().timing.is_animation { session.end() } else { 20 }));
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
