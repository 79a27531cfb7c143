//! A mesh that bends with the lattice around it.

use std::f64::consts::TAU;
use std::path::PathBuf;

use authoring::prelude::*;
use numerics::Mesh;
use numerics::nalgebra::Rotation3;
use obj::repair::wind_alike;
use obj::{Diagonals, Extent};

use super::net::{Net, ShapeFile};
use super::{from_ghost, to_ghost};
use crate::{Lattice, Rules};

const BUNNY: &str = include_str!("../../../../../assets/meshes/bunny.obj");
/// The period of the sway (s).
const PERIOD: f64 = 4.0;
const GHOST_DOTS: usize = 24;

authoring::params! {
    pub struct Params {
        /// The number of lattice points along each axis.
        Restart points as "Points along an axis": usize = 3, 2..=6;
        /// How far the top of the lattice twists and leans.
        Live sway: f64 = 0.8, 0.0..=2.0;
    }
}

#[derive(Serialize, Deserialize)]
pub struct Undeformed(ShapeFile);

impl Document for Undeformed {
    fn open(files: &[PathBuf]) -> Result<Self> {
        // The copies along a seam move alike, so they need no joining. Smooth shading needs neighbours to wind alike.
        let wind = |polygons: &obj::Polygons| {
            let mut mesh = polygons.split(Diagonals::default());
            wind_alike(&mut mesh.triangles);
            (mesh, Vec::new())
        };
        ShapeFile::open(files, BUNNY, wind).map(Self)
    }
}

#[derive(Serialize, Deserialize)]
pub struct FreeForm {
    net: Net,
    vertices: Vec<Vector3<f64>>,
}

impl Scene for FreeForm {
    type Rules = Rules;
    type Params = Params;
    type Document = Undeformed;

    const ABOUT: About = About::new(
        "free-form",
        "Free-form deformation (extra credit)",
        "The lattice bends space, and the mesh goes along.",
    )
    .files("a mesh (.obj)")
    .help(&[("drag a point", "deform the mesh")]);

    const READOUTS: &'static [(&'static str, &'static str)] = &[("furthest_move", "Furthest move")];

    fn timing(_: &Context<Self>) -> Timing {
        Timing::animation(30.0, (30.0 * PERIOD) as u64)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        let (low, size) = frame(cx.document.0.extent().drawn());
        Camera::framing((low - 0.1 * size, low + 1.1 * size))
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        Ok(Self { net: Net::default(), vertices: cx.document.0.mesh.vertices.clone() })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let Extent { low: least, high: greatest } = cx.document.0.extent();
        let (lattice, (low, size)) = (self.lattice(cx), frame((least, greatest)));
        // Only a vertex that no face uses can be outside the lattice.
        let moved = |&vertex: &Vector3<f64>| {
            let is_inside = least <= vertex && vertex <= greatest;
            if is_inside { cx.rules.free_form(&lattice, (vertex - low).component_div(&size)) } else { vertex }
        };
        self.vertices = cx.document.0.mesh.vertices.iter().map(moved).collect();
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let (mut lattice, extent) = (self.lattice(cx), cx.document.0.extent());
        lattice.points.iter_mut().for_each(|point| *point = extent.as_drawn(*point));
        let (low, size) = frame(extent.drawn());
        canvas.ground(low.y - 0.02 * size.norm(), authoring::draw::tick_spacing(size.norm() / 8.0));
        canvas.transformed(extent.to_drawn(), |canvas| {
            canvas.mesh(&self.vertices, &cx.document.0.mesh.triangles, Surface::Smooth, Color::SKY);
        });
        for (index, axis) in lattice.indices().flat_map(|index| [0, 1, 2].map(|axis| (index, axis))) {
            let mut before = index;
            before[axis] = index[axis].saturating_sub(1);
            canvas.line(lattice.point(before), lattice.point(index), Color::ORANGE.faded(0.8), 2.0);
        }
        self.net.draw(canvas, &lattice.points, 0.011 * size.norm());
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let moves = self.vertices.iter().zip(&cx.document.0.mesh.vertices).map(|(now, rest)| (now - rest).norm());
        out.add("furthest_move", moves.fold(0.0, f64::max));
    }

    fn pointer(&mut self, _: &mut Context<Self>, pointer: &Pointer) -> bool {
        self.net.pointer(pointer)
    }

    fn panel(&mut self, _: &mut Context<Self>, panel: &mut Panel) {
        self.net.panel(panel);
    }

    fn mesh(&self, cx: &Context<Self>) -> Option<Mesh> {
        Some(Mesh { vertices: self.vertices.clone(), triangles: cx.document.0.mesh.triangles.clone() })
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        to_ghost(self.vertices.iter().copied().step_by(self.vertices.len().div_ceil(GHOST_DOTS)))
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        for vertex in from_ghost(ghost) {
            canvas.dot(vertex, 9.0, Color::INK);
        }
    }
}

impl FreeForm {
    fn lattice(&self, cx: &Context<Self>) -> Lattice {
        let (extent, sway) = (cx.document.0.extent(), cx.params.sway * (TAU * cx.time / PERIOD).sin());
        let (low, size) = frame((extent.low, extent.high));
        let mut lattice = Lattice::new([cx.params.points; 3], |place| {
            let twist = Rotation3::new(Vector3::y() * (sway * place.y));
            let lean = Vector3::x() * (0.3 * sway * size.y * place.y * place.y);
            low + size / 2.0 + twist * place.add_scalar(-0.5).component_mul(&size) + lean
        });
        for (index, point) in lattice.points.iter_mut().enumerate() {
            *point += self.net.offset(index) / extent.drawn_scale();
        }
        lattice
    }
}

/// The lowest corner and the size of the undeformed lattice. It has some depth even round a flat mesh.
fn frame((low, high): (Vector3<f64>, Vector3<f64>)) -> (Vector3<f64>, Vector3<f64>) {
    let depth = if low == high { 1e-9 } else { 0.05 * (high - low).norm() };
    let size = (high - low).map(|extent| extent.max(depth));
    ((low + high - size) / 2.0, size)
}
