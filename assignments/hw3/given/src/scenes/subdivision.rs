//! A mesh that is subdivided once more each second.

use std::path::PathBuf;

use authoring::prelude::*;
use numerics::Mesh;
use obj::Diagonals;
use obj::repair::Repaired;

use super::net::{MAX_TRIANGLES, ShapeFile};
use super::{from_ghost, to_ghost};
use crate::{HalfEdgeMesh, Rules};

const JACK: &str = include_str!("../../../../../assets/meshes/jack.obj");
/// With more triangles than this, their edges would hide them.
const MAX_OUTLINED: usize = 4000;

authoring::params! {
    pub struct Params {
        /// The last level. It is lowered if it would make more than 500,000 triangles.
        Live levels: u64 = 4, 0..=6;
        /// Draw the mesh that it started from.
        View cage as "Show the cage": bool = true;
    }
}

#[derive(Serialize, Deserialize)]
pub struct Cage(ShapeFile);

impl Document for Cage {
    fn open(files: &[PathBuf]) -> Result<Self> {
        // Subdivision would open a gap along every seam, and along every edge whose triangles wind against each other.
        let connect = |polygons: &_| {
            let mut repaired = Repaired::new(polygons, Diagonals::default());
            repaired.wind_alike();
            (repaired.without_copies(), repaired.notes())
        };
        ShapeFile::open(files, JACK, connect).map(Self)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Subdivision {
    /// Levels 1, 2 and so on, as far as they have been needed.
    #[serde(skip)]
    levels: Vec<Mesh>,
}

impl Scene for Subdivision {
    type Rules = Rules;
    type Params = Params;
    type Document = Cage;

    const ABOUT: About = About::new(
        "subdivision",
        "Subdivision surface (extra credit)",
        "Each frame is one more level of Loop subdivision. The corners melt into a smooth surface.",
    )
    .files("a mesh (.obj)");

    const READOUTS: &'static [(&'static str, &'static str)] =
        &[("vertices", "Vertices"), ("triangles", "Triangles"), ("area", "Surface area")];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::animation(1.0, last_level(cx))
    }

    fn camera(cx: &Context<Self>) -> Camera {
        let camera = Camera::framing(cx.document.0.extent().drawn());
        Camera { distance: 0.8 * camera.distance, ..camera }
    }

    fn start(_: &Context<Self>) -> Result<Self> {
        Ok(Self::default())
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        while (self.levels.len() as u64) < cx.frame.min(last_level(cx)) {
            let coarse = HalfEdgeMesh::new(self.levels.last().unwrap_or(&cx.document.0.mesh));
            let refined = cx.rules.subdivision(&coarse);
            let found = [refined.vertices.len(), refined.on_edges.len()];
            let wanted = [coarse.positions.len(), coarse.half_edges.len()];
            ensure!(
                found == wanted,
                "the rule `subdivision` returned {found:?} vertices and edge points, not {wanted:?}"
            );
            self.levels.push(coarse.quartered(refined));
        }
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let extent = cx.document.0.extent();
        let (low, high) = extent.drawn();
        canvas.ground(low.y, authoring::draw::tick_spacing((high - low).norm().max(1e-9) / 8.0));
        canvas.transformed(extent.to_drawn(), |canvas| self.draw_surface(cx, canvas));
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let mesh = self.present(cx);
        out.add_all("vertices triangles area", &[mesh.vertices.len() as f64, mesh.triangles.len() as f64, mesh.area()]);
    }

    fn panel(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        cx.document.0.notes.iter().for_each(|note| panel.text(note));
    }

    fn mesh(&self, cx: &Context<Self>) -> Option<Mesh> {
        Some(self.present(cx).clone())
    }

    fn ghost(&self, cx: &Context<Self>) -> Vec<f64> {
        to_ghost(self.present(cx).vertices.iter().copied().take(cx.document.0.mesh.vertices.len()))
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        for vertex in from_ghost(ghost) {
            canvas.dot(vertex, 10.0, Color::INK);
        }
    }
}

impl Subdivision {
    fn draw_surface(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let mesh = self.present(cx);
        let is_coarse = mesh.triangles.len() <= MAX_OUTLINED;
        canvas.mesh(
            &mesh.vertices,
            &mesh.triangles,
            if is_coarse { Surface::Faceted } else { Surface::Smooth },
            Color::SKY,
        );
        for (mesh, color, width, is_wanted) in
            [(mesh, Color::hex(0x10304d), 1.2, true), (&cx.document.0.mesh, Color::ORANGE, 2.0, cx.params.cage)]
        {
            if is_wanted && mesh.triangles.len() <= MAX_OUTLINED {
                for &[a, b] in mesh.edges().iter() {
                    canvas.line(mesh.vertices[a], mesh.vertices[b], color, width);
                }
            }
        }
    }

    fn present<'a>(&'a self, cx: &'a Context<Self>) -> &'a Mesh {
        self.levels.iter().take(cx.frame.min(cx.params.levels) as usize).next_back().unwrap_or(&cx.document.0.mesh)
    }
}

fn last_level(cx: &Context<Subdivision>) -> u64 {
    let fits = |level: &u64| cx.document.0.mesh.triangles.len() << (2 * level) <= MAX_TRIANGLES;
    (0..=cx.params.levels).rfind(fits).unwrap_or(0)
}
