//! A mesh that bends with the lattice around it.

use std::f64::consts::TAU;
use std::path::PathBuf;

use authoring::prelude::*;
use numerics::Mesh;
use numerics::nalgebra::Rotation3;

use super::net::{Net, open_mesh};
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
pub struct Undeformed(Mesh);

impl Document for Undeformed {
    fn open(files: &[PathBuf]) -> Result<Self> {
        open_mesh(files, BUNNY).map(Self)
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
        let (low, size) = frame(cx);
        Camera::framing((low - 0.1 * size, low + 1.1 * size))
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        Ok(Self { net: Net::default(), vertices: cx.document.0.vertices.clone() })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let (lattice, (low, size)) = (self.lattice(cx), frame(cx));
        let places = cx.document.0.vertices.iter().map(|vertex| (vertex - low).component_div(&size));
        self.vertices = places.map(|place| cx.rules.free_form(&lattice, place)).collect();
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let (lattice, (low, size)) = (self.lattice(cx), frame(cx));
        canvas.ground(low.y - 0.02 * size.norm(), authoring::draw::tick_spacing(size.norm() / 8.0));
        canvas.mesh(&self.vertices, &cx.document.0.triangles, Surface::Smooth, Color::SKY);
        for (index, axis) in lattice.indices().flat_map(|index| [0, 1, 2].map(|axis| (index, axis))) {
            let mut before = index;
            before[axis] = index[axis].saturating_sub(1);
            canvas.line(lattice.point(before), lattice.point(index), Color::ORANGE.faded(0.8), 2.0);
        }
        self.net.draw(canvas, &lattice.points, 0.011 * size.norm());
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let moves = self.vertices.iter().zip(&cx.document.0.vertices).map(|(now, rest)| (now - rest).norm());
        out.add("furthest_move", moves.fold(0.0, f64::max));
    }

    fn pointer(&mut self, _: &mut Context<Self>, pointer: &Pointer) -> bool {
        self.net.pointer(pointer)
    }

    fn panel(&mut self, _: &mut Context<Self>, panel: &mut Panel) {
        self.net.panel(panel);
    }

    fn mesh(&self, cx: &Context<Self>) -> Option<Mesh> {
        Some(Mesh { vertices: self.vertices.clone(), triangles: cx.document.0.triangles.clone() })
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
        let ((low, size), sway) = (frame(cx), cx.params.sway * (TAU * cx.time / PERIOD).sin());
        let mut lattice = Lattice::new([cx.params.points; 3], |place| {
            let twist = Rotation3::new(Vector3::y() * (sway * place.y));
            let lean = Vector3::x() * (0.3 * sway * size.y * place.y * place.y);
            low + size / 2.0 + twist * place.add_scalar(-0.5).component_mul(&size) + lean
        });
        for (index, point) in lattice.points.iter_mut().enumerate() {
            *point += self.net.offset(index);
        }
        lattice
    }
}

/// The lowest corner and the size of the undeformed lattice. It has some depth even round a flat mesh.
fn frame(cx: &Context<FreeForm>) -> (Vector3<f64>, Vector3<f64>) {
    let (low, high) = cx.document.0.bounds();
    let size = (high - low).map(|extent| extent.max(0.05 * (high - low).norm()).max(1e-9));
    ((low + high - size) / 2.0, size)
}
