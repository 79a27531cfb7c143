//! A bicubic Bézier patch under its net.

use std::f64::consts::TAU;

use authoring::prelude::*;
use numerics::Mesh;

use super::net::Net;
use super::{from_ghost, grid_triangles, to_ghost};
use crate::Rules;

/// The number of vertices along each edge of the drawn surface.
const SIDE: usize = 37;
const GHOST_SIDE: usize = 5;
/// The period of the wave (s).
const PERIOD: f64 = 4.0;

authoring::params! {
    pub struct Params {
        /// The height of a wave that runs through the net.
        Live wave as "Height of the wave": f64 = 0.8, 0.0..=2.0;
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Patch {
    net: Net,
    #[serde(skip)]
    surface: Vec<Vector3<f64>>,
}

impl Scene for Patch {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About = About::new(
        "patch",
        "Bézier patch (extra credit)",
        "The surface touches its net only at the corners, and is a Bézier curve along every line.",
    )
    .help(&[("drag a point", "reshape the patch")]);

    const READOUTS: &'static [(&'static str, &'static str)] = &[("area", "Surface area")];

    fn timing(_: &Context<Self>) -> Timing {
        Timing::animation(30.0, (30.0 * PERIOD) as u64)
    }

    fn camera(_: &Context<Self>) -> Camera {
        Camera::orbit([0.0, 1.3, 0.0], 8.0).seen_from(28.0, 26.0)
    }

    fn start(_: &Context<Self>) -> Result<Self> {
        Ok(Self::default())
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        self.surface = self.sampled(cx, SIDE);
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        canvas.ground(0.0, 1.0);
        let net = self.points(cx);
        for line in 0..4 {
            canvas.polyline(net[line], Color::ORANGE, 2.5);
            canvas.polyline(net.map(|row| row[line]), Color::ORANGE, 2.5);
        }
        self.net.draw(canvas, net.as_flattened(), 0.075);
        if let Some(Mesh { vertices, triangles }) = self.mesh(cx) {
            canvas.mesh(&vertices, &triangles, Surface::Smooth, Color::SKY);
            for line in (0..SIDE).step_by(6) {
                canvas.polyline(vertices[line * SIDE..][..SIDE].iter().copied(), Color::hex(0x10304d), 1.2);
                canvas.polyline(vertices[line..].iter().step_by(SIDE).copied(), Color::hex(0x10304d), 1.2);
            }
        }
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        out.add("area", self.mesh(cx).map_or(0.0, |mesh| mesh.area()));
    }

    fn pointer(&mut self, _: &mut Context<Self>, pointer: &Pointer) -> bool {
        self.net.pointer(pointer)
    }

    fn panel(&mut self, _: &mut Context<Self>, panel: &mut Panel) {
        self.net.panel(panel);
    }

    fn mesh(&self, _: &Context<Self>) -> Option<Mesh> {
        (!self.surface.is_empty()).then(|| Mesh { vertices: self.surface.clone(), triangles: grid_triangles(SIDE) })
    }

    fn ghost(&self, cx: &Context<Self>) -> Vec<f64> {
        to_ghost(self.sampled(cx, GHOST_SIDE))
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        canvas.mesh(&from_ghost(ghost), &grid_triangles(GHOST_SIDE), Surface::Smooth, Color::SKY);
    }
}

impl Patch {
    fn points(&self, cx: &Context<Self>) -> [[Vector3<f64>; 4]; 4] {
        let point = |i: usize, j: usize| {
            let (x, z) = (j as f64 - 1.5, i as f64 - 1.5);
            let wave = cx.params.wave * (TAU * cx.time / PERIOD - 1.5 * x - 0.6 * z).sin();
            Vector3::new(1.2 * x, 2.0 - 0.22 * (x * x + z * z) + wave, 1.2 * z) + self.net.offset(4 * i + j)
        };
        std::array::from_fn(|i| std::array::from_fn(|j| point(i, j)))
    }

    fn sampled(&self, cx: &Context<Self>, side: usize) -> Vec<Vector3<f64>> {
        let (net, share) = (self.points(cx), |count: usize| count as f64 / (side - 1) as f64);
        (0..side * side).map(|index| cx.rules.patch(&net, share(index / side), share(index % side))).collect()
    }
}
