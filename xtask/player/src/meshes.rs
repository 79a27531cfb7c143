//! `view` and `smooth`.

use std::path::Path;

use anyhow::{Result, ensure};
use base::InputError;
use base::launch::Launch;
use base::launch::OpenOptions;
use numerics::Mesh;
use numerics::nalgebra::Vector3;
use obj::repair::{Repaired, announce};
use obj::{Diagonals, Extent};

use xtask::kit::Kit;
use xtask::viewer::{self, Viewer};
use xtask::{Outcome, emit, emit_json};

/// Each keyframe's number, and how far it is smoothed, as a share of the square root of the mesh's area.
const KEYFRAMES: [(u32, f64); 5] = [(0, 0.0), (5, 0.016), (10, 0.035), (15, 0.065), (20, 0.12)];

pub fn view(kit: &Kit, path: &Path, stats: bool) -> Result<Outcome> {
    if stats {
        let mesh = obj::load(path)?;
        check_size(&mesh, path)?;
        emit_json(
            &serde_json::json!({"vertices": mesh.vertices.len(), "triangles": mesh.triangles.len(), "area": mesh.area()}),
        )?;
        return Ok(Outcome::Done);
    }
    // A bad file is refused before the viewer is built. The viewer gives any note.
    check_size(&obj::parse(&base::text::read(path)?, path)?, path)?;
    let opening = OpenOptions { files: vec![path.to_owned()], ..OpenOptions::default() };
    let mut launch = Launch { name: "view".into(), opening, ..Launch::default() };
    if !base::process::has_display() {
        viewer::clip_instead(&mut launch);
    }
    Viewer::start(kit, &launch)?.wait()
}

fn check_size(mesh: &Mesh, path: &Path) -> Result<(), InputError> {
    Extent::of(mesh).check_size().map_err(|cause| InputError::in_file(path, cause))
}

/// The keyframes have the file's vertices, in their order. The copies along a seam move as one.
pub fn smooth(path: &Path, out: &Path) -> Result<Outcome> {
    let mut repaired = Repaired::new(&obj::load_polygons(path)?, Diagonals::default());
    check_size(&repaired.mesh, path)?;
    // A sliver's cotangents would swamp all the others.
    repaired.remove_slivers();
    ensure!(!repaired.mesh.triangles.is_empty(), "{}: has no surface to smooth", path.display());
    announce(path, repaired.notes());
    let mesh = &repaired.mesh;
    // The comments at the top usually hold the mesh's credit and terms, which its keyframes inherit.
    let credit: String = base::text::read(path)?
        .lines()
        .take_while(|line| line.starts_with('#'))
        .map(|line| format!("{line}\n"))
        .collect();
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    for (frame, reach) in KEYFRAMES {
        let mut smoothed = numerics::smoothing::smooth(mesh, reach * reach * mesh.area());
        smoothed.vertices = repaired.originals.iter().map(|&original| smoothed.vertices[original]).collect();
        // Six digits of the mesh's size are plenty, and keep the files small.
        let unit = 10f64.powf((6.0 - mesh.area().sqrt().log10()).ceil());
        smoothed
            .vertices
            .iter_mut()
            .for_each(|vertex: &mut Vector3<f64>| vertex.apply(|x| *x = (*x * unit).round() / unit));
        base::file::write_keeping_old(
            &out.join(format!("{stem}{frame:02}.obj")),
            credit.clone() + &obj::to_text(&smoothed),
        )?;
    }
    emit(format!("Wrote {} keyframes into {}\n", KEYFRAMES.len(), out.display()))?;
    Ok(Outcome::Done)
}
