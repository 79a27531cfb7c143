//! Whole meshes as keyframes.

use std::path::{Path, PathBuf};

use anyhow::Context as _;
use authoring::prelude::*;
use base::InputError;
use numerics::Mesh;
use obj::repair::{announce, wind_alike};
use obj::{Diagonals, Extent, Polygons};
use walkdir::WalkDir;

use crate::{Rules, Segment};

const BUILT_IN: [(&str, &str); 5] = [
    ("bunny00.obj", include_str!("../../../../../assets/bunny/bunny00.obj")),
    ("bunny05.obj", include_str!("../../../../../assets/bunny/bunny05.obj")),
    ("bunny10.obj", include_str!("../../../../../assets/bunny/bunny10.obj")),
    ("bunny15.obj", include_str!("../../../../../assets/bunny/bunny15.obj")),
    ("bunny20.obj", include_str!("../../../../../assets/bunny/bunny20.obj")),
];
const MAX_FRAME: usize = 100_000;

authoring::params! {
    pub struct Params {
        /// The frame rate (frames a second).
        Live fps: f64 = 8.0, 1.0..=240.0;
        /// Draw the keyframes in a row.
        View keyframes as "Show the keyframes": bool = true;
    }
}

#[derive(Serialize, Deserialize)]
pub struct Keyframes {
    /// The frame of each keyframe, in increasing order.
    frames: Vec<usize>,
    vertices: Vec<Vec<Vector3<f64>>>,
    triangles: Vec<[usize; 3]>,
    bounds: (Vector3<f64>, Vector3<f64>),
    /// What is odd about the files.
    notes: Vec<String>,
}

impl Document for Keyframes {
    fn open(files: &[PathBuf]) -> Result<Self> {
        let paths = match files {
            [folder] if folder.is_dir() => meshes_in(folder)?,
            _ => files.to_vec(),
        };
        let meshes: Result<Vec<(_, Polygons)>, InputError> = if files.is_empty() {
            BUILT_IN
                .iter()
                .map(|(name, text)| Ok((Path::new(name), obj::parse(text, Path::new(name))?.into())))
                .collect()
        } else {
            paths.iter().map(|path| Ok((path.as_path(), obj::load_polygons(path)?))).collect()
        };
        let mut keys = meshes?
            .into_iter()
            .map(|(path, mesh)| Ok((frame_number(path)?, path, mesh)))
            .collect::<Result<Vec<_>>>()?;
        ensure!(
            keys.len() >= 2,
            "{}: at least two numbered .obj keyframes are needed, found {}",
            files[0].display(),
            keys.len()
        );
        keys.sort_by_key(|(frame, ..)| *frame);
        for ((frame, path, mesh), (earlier_frame, earlier_path, earlier_mesh)) in keys[1..].iter().zip(&keys) {
            let (path, earlier) = (path.display(), earlier_path.display());
            let (count, earlier_count) = (mesh.vertices.len(), earlier_mesh.vertices.len());
            ensure!(frame != earlier_frame, "{path}: frame {frame} already has a keyframe, {earlier}");
            ensure!(
                count == earlier_count,
                "{path}: has {count} vertices, but {earlier} has {earlier_count}; keyframes must match vertex for vertex"
            );
        }
        // Some exporters write the faces only once.
        let (_, first_path, first) = keys.iter().find(|(.., mesh)| !mesh.faces.is_empty()).unwrap_or(&keys[0]);
        let mut mesh = first.split(Diagonals::default());
        let extent = Extent::of(&mesh);
        extent.check_size().map_err(|cause| InputError::in_file(first_path, cause))?;
        // Smooth shading needs neighbours to agree.
        wind_alike(&mut mesh.triangles);
        let faces = corner_sets(first);
        let notes = match keys.iter().find(|(.., mesh)| !mesh.faces.is_empty() && corner_sets(mesh) != faces) {
            Some((frame, path, _)) => announce(
                path,
                vec![format!(
                    "Keyframe {frame} has other faces than the first. Vertices are matched by their order, so export every \
                 keyframe in the same way."
                )],
            ),
            None if faces.is_empty() => announce(first_path, vec!["No keyframe has any faces to draw.".into()]),
            None => Vec::new(),
        };
        let (frames, vertices) = keys.into_iter().map(|(frame, _, mesh)| (frame, mesh.vertices)).unzip();
        Ok(Self { frames, vertices, triangles: mesh.triangles, bounds: (extent.low, extent.high), notes })
    }
}

/// The faces, in a form that neither their order nor their winding affects.
fn corner_sets(polygons: &Polygons) -> Vec<Vec<usize>> {
    let mut faces = polygons.faces.clone();
    faces.iter_mut().for_each(|face| face.sort_unstable());
    faces.sort_unstable();
    faces
}

fn meshes_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name() {
        let entry = entry.with_context(|| format!("cannot read {}", folder.display()))?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if name.ends_with(".obj") && !name.starts_with('.') {
            paths.push(entry.into_path());
        }
    }
    Ok(paths)
}

/// The number at the end of a file's name.
fn frame_number(path: &Path) -> Result<usize> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let digits = &stem[stem.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
    digits.parse().ok().filter(|&frame| frame <= MAX_FRAME).with_context(|| {
        format!(
            "{}: a keyframe's name must end in its frame number (0 to {MAX_FRAME}), as bunny05.obj does",
            path.display()
        )
    })
}

#[derive(Default, Serialize, Deserialize)]
pub struct Bunny {
    /// The blended vertices. There are none until the rules have given a mesh.
    vertices: Vec<Vector3<f64>>,
    segment: Option<Segment>,
}

impl Scene for Bunny {
    type Rules = Rules;
    type Params = Params;
    type Document = Keyframes;

    const ABOUT: About = About::new(
        "bunny",
        "Keyframed mesh",
        "Every vertex follows its own spline through the keyframes below, so the mesh melts smoothly.",
    )
    .files("a folder of numbered .obj keyframes, or the files");

    const READOUTS: &'static [(&'static str, &'static str)] = &[("area", "Surface area")];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::animation(cx.params.fps, cx.document.frames[cx.document.frames.len() - 1] as u64)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        let (low, high) = Extent::from(cx.document.bounds).drawn();
        let framed = Camera::framing((low, high)).seen_from(0.0, 20.0);
        Camera {
            target: framed.target - Vector3::y() * 0.2 * (high.y - low.y),
            distance: 1.08 * framed.distance,
            ..framed
        }
    }

    fn start(_: &Context<Self>) -> Result<Self> {
        Ok(Self::default())
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        *self = Self::default();
        let Keyframes { frames, vertices, .. } = &*cx.document;
        let (frame, last) = ((cx.frame as usize).max(frames[0]), frames.len() - 1);
        if frame >= frames[last] {
            self.vertices.clone_from(&vertices[last]);
            return Ok(());
        }
        let segment = cx.rules.bunny_segment(frame, frames);
        let keys = segment.pick(vertices, "bunny-segment")?.map(Vec::as_slice);
        self.segment = Some(segment);
        let blended = cx.rules.bunny_blend(keys, segment.u, &|values, u| cx.rules.catmull_rom(values, u));
        ensure!(
            blended.len() == keys[0].len(),
            "the rule `bunny-blend` returned {} vertices for a mesh of {}",
            blended.len(),
            keys[0].len()
        );
        self.vertices = blended;
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let Keyframes { frames, vertices, triangles, bounds, .. } = &*cx.document;
        let (to_drawn, (low, high)) = (Extent::from(*bounds).to_drawn(), Extent::from(*bounds).drawn());
        let size = high - low;
        canvas.ground(low.y, authoring::draw::tick_spacing(size.max() / 8.0));
        if !self.vertices.is_empty() {
            let color = Color::hex(0xe8c9a0);
            canvas.transformed(to_drawn, |canvas| canvas.mesh(&self.vertices, triangles, Surface::Smooth, color));
        }
        if !cx.params.keyframes {
            return;
        }
        let (scale, foot) =
            (0.9 / frames.len().max(5) as f64, Vector3::new((low.x + high.x) / 2.0, low.y, (low.z + high.z) / 2.0));
        for (index, (frame, key)) in frames.iter().zip(vertices).enumerate() {
            let across = (index as f64 - (frames.len() - 1) as f64 / 2.0) * 1.15 * scale * size.x;
            let place = foot + Vector3::new(across, 0.0, 0.5 * size.z + 0.2 * size.max());
            let is_end = self.segment.map_or(cx.frame as usize >= *frame && index + 1 == frames.len(), |segment| {
                segment.keys[1..3].contains(&index)
            });
            let color = if is_end { Color::ORANGE } else { Color::MUTED };
            let shrunk = Matrix4::new_translation(&-foot).append_scaling(scale).append_translation(&place);
            canvas.transformed(shrunk * to_drawn, |canvas| canvas.mesh(key, triangles, Surface::Smooth, color));
            canvas.label(place + Vector3::z() * scale * size.z / 2.0, frame.to_string(), color, Align::Below);
        }
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        out.add("area", self.mesh(cx).map_or(0.0, |mesh| mesh.area()));
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![Plot::over_time("Surface area", &["area"])]
    }

    fn panel(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        cx.document.notes.iter().for_each(|note| panel.text(note));
    }

    fn mesh(&self, cx: &Context<Self>) -> Option<Mesh> {
        (!self.vertices.is_empty())
            .then(|| Mesh { vertices: self.vertices.clone(), triangles: cx.document.triangles.clone() })
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        // Every eighth vertex is enough to show the shape.
        self.vertices.iter().step_by(8).flatten().copied().collect()
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        for point in ghost.chunks_exact(3) {
            canvas.dot(Vector3::from_column_slice(point), 8.0, Color::SKY);
        }
    }
}
