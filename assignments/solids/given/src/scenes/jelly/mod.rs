//! A soft solid to drop, drag, throw and squash flat.

mod ghost;
mod handling;
mod params;
mod shape;

use std::cell::OnceCell;

use authoring::prelude::*;
use authoring::{Grip, Key, MouseDrag};
use handling::{HOLD_TIME, SWELL_DAMPING, SWELL_TIME};
use numerics::Mesh;
use params::{Implicit, Params};
use shape::{JellyFile, Shaped};

use super::{nearest, points_of};
use crate::Rules;
use crate::fem::{Accuracy, Floor, Loads, Method, Motion, Settings, Substance};
use crate::mesh::{Anchor, signed_volume};

/// Newton's iterations, times the tetrahedra, that one step may take. A large mesh is solved less closely.
const MAX_WORK: usize = 150_000;
/// A point on the floor that slides more slowly than this counts as stuck (m/s).
const STICKING_SPEED: f64 = 0.02;
/// The tetrahedra, or the points of the skin, that a thread measures at a time.
const READOUT_PIECE: usize = 1024;

#[derive(Serialize, Deserialize)]
pub struct Jelly {
    motion: Motion,
    drag: MouseDrag,
    /// When the body was last squashed.
    squashed_at: Option<f64>,
    #[serde(skip)]
    shaped: OnceCell<Shaped>,
}

impl Scene for Jelly {
    type Rules = Rules;
    type Params = Params;
    type Document = JellyFile;

    const ABOUT: About = About::new(
        "jelly",
        "Jelly",
        "Fifty steps a second are enough, however it is handled. Squash it flat, and it recovers.",
    )
    .files("a closed surface (.obj), or tetrahedra (.mesh, or .node beside its .ele)")
    .help(&[("drag the body", "pick it up, or throw it"), ("x", "squash it flat")]);

    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("volume_ratio", "Volume, as a share of that at rest"),
        ("inverted", "Tetrahedra inside out"),
        ("total", "Total energy (J)"),
        ("iterations", "Newton iterations"),
        ("tetrahedra", "Tetrahedra"),
    ];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        let top = 1.0 + cx.params.height.max(0.5);
        Camera::orbit([0.3 * cx.params.throw, 0.48 * top, 0.0], 1.9 * top).seen_from(15.0, 14.0)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let shaped = Shaped::new(&cx.document, cx.params.elements);
        let motion = handling::dropped(&shaped, &cx.params);
        Ok(Self { motion, drag: MouseDrag::default(), squashed_at: None, shaped: shaped.into() })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let Params { elasticity, young, poisson, density, gravity, friction, squash_at, dt, .. } = cx.params;
        if squash_at > 0.0 && cx.time >= squash_at && self.squashed_at.is_none_or(|last| last < squash_at) {
            self.squash(cx);
        }
        let since_squash = self.squashed_at.map_or(f64::INFINITY, |then| cx.time - then);

        let shaped = self.shaped.get_or_init(|| Shaped::new(&cx.document, cx.params.elements));
        let substance = Substance { elasticity, young, poisson, density };
        if since_squash < HOLD_TIME {
            return self.motion.hold(&cx.rules, &shaped.body, &Loads { gravity, ..Loads::default() }, substance);
        }
        let floor = Floor {
            points: &shaped.feet,
            start: self.motion.positions.clone(),
            // It must be far stiffer than an element, and than the weight of a very soft body calls for.
            stiffness: 10.0 * shaped.element_size() * young.max(100.0 * density),
            friction,
            sticking_slip: STICKING_SPEED * dt,
        };
        let tethers = self.drag.grip().map(|grip| handling::tethers(shaped, &self.motion.positions, grip));
        let loads = Loads { gravity, floor: Some(floor), tethers: tethers.unwrap_or_default() };
        let max_iterations = (MAX_WORK / shaped.body.mesh.tetrahedra.len()).clamp(2, 12);
        let settings = Settings {
            substance,
            method: if cx.params.method == Implicit::Bdf2 { Method::Bdf2 } else { Method::Implicit },
            accuracy: Accuracy { tolerance: 0.05 * dt, max_iterations, residual: 0.03 },
            damping: if since_squash < HOLD_TIME + SWELL_TIME { SWELL_DAMPING } else { 0.0 },
            dt,
        };
        self.motion.step(&cx.rules, &shaped.body, &loads, &settings)
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let (shaped, positions) = (self.shaped(cx), &self.motion.positions);
        let skin = shaped.skin_at(positions);
        // A file with few faces has sharp edges, however finely its skin has been split.
        let surface = if cx.document.surface.triangles.len() < 500 { Surface::Faceted } else { Surface::Smooth };
        canvas.ground(0.0, 0.25);
        canvas.pickable(0, |canvas| canvas.mesh(&skin, &shaped.triangles, surface, Color::PINK));
        for &[a, b] in shaped.edges.iter().filter(|_| cx.params.lattice) {
            canvas.line(positions[a], positions[b], Color::SKY.faded(0.6), 1.0);
        }
        if let Some(grip) = self.drag.grip() {
            canvas.line(skin[grip.held], grip.target, Color::YELLOW, 1.5);
            canvas.dot(grip.target, 11.0, Color::YELLOW);
        }
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let (shaped, Motion { positions, kinetic, elastic, gravitational, .. }) = (self.shaped(cx), &self.motion);
        let tetrahedra = &shaped.body.mesh.tetrahedra;
        let volumes = parallel::collect(tetrahedra.len(), READOUT_PIECE, |index| {
            let [a, b, c, d] = tetrahedra[index];
            signed_volume(&[positions[a], positions[b], positions[c], positions[d]])
        });
        let lowest_of = |skin: &[Anchor]| skin.iter().map(|point| point.height(positions)).fold(f64::MAX, f64::min);
        let lowest = parallel::map(shaped.skin.chunks(READOUT_PIECE), lowest_of).into_iter().fold(f64::MAX, f64::min);
        out.add_all(
            "vertices tetrahedra rest_volume",
            &[shaped.vertices as f64, volumes.len() as f64, cx.document.volume],
        );
        out.add("volume_ratio", volumes.iter().sum::<f64>() / shaped.volume);
        out.add("inverted", volumes.iter().filter(|&&volume| volume <= 0.0).count() as f64);
        out.add_all("total kinetic elastic", [&(kinetic + elastic + gravitational), kinetic, elastic]);
        out.add_all("lowest iterations", &[lowest, self.motion.iterations as f64]);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![
            Plot::over_time("Energy (J)", &["kinetic", "elastic", "total"]),
            Plot::over_time("Volume, as a share of that at rest", &["volume_ratio"]),
        ]
    }

    fn pointer(&mut self, cx: &mut Context<Self>, pointer: &Pointer) -> bool {
        let shaped = self.shaped.get_or_init(|| Shaped::new(&cx.document, cx.params.elements));
        let grab = |pick: authoring::Pick| {
            let skin = shaped.skin_at(&self.motion.positions);
            nearest(skin.iter().copied(), pick.point).map(|held| Grip { held, target: skin[held] })
        };
        self.drag.update(pointer, grab).is_used()
    }

    fn key(&mut self, cx: &mut Context<Self>, key: &Key) -> bool {
        if key.name == "x" {
            self.squash(cx);
        }
        key.name == "x"
    }

    fn panel(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        cx.document.notes.iter().for_each(|note| panel.text(note));
        if panel.button("Squash it flat") {
            self.squash(cx);
        }
    }

    fn mesh(&self, cx: &Context<Self>) -> Option<Mesh> {
        let (surface, skin) = (&cx.document.surface, self.shaped(cx).skin_at(&self.motion.positions));
        let vertices = skin[..surface.vertices.len()].iter().map(|point| point * cx.document.size).collect();
        Some(Mesh { vertices, triangles: surface.triangles.clone() })
    }

    fn ghost(&self, cx: &Context<Self>) -> Vec<f64> {
        ghost::fit(&cx.document.surface.vertices, &self.shaped(cx).skin_at(&self.motion.positions))
    }

    fn draw_ghost(ghost: &[f64], cx: &Context<Self>, canvas: &mut Canvas) {
        let Mesh { vertices, triangles } = &cx.document.surface;
        canvas.mesh(&ghost::apply(vertices, &points_of(ghost)), triangles, Surface::Smooth, Color::SKY);
    }
}

impl Jelly {
    fn shaped(&self, cx: &Context<Self>) -> &Shaped {
        self.shaped.get_or_init(|| Shaped::new(&cx.document, cx.params.elements))
    }

    fn squash(&mut self, cx: &Context<Self>) {
        let shaped = self.shaped.get_or_init(|| Shaped::new(&cx.document, cx.params.elements));
        handling::squash(shaped, &mut self.motion, cx.params.squash_to);
        self.squashed_at = Some(cx.time);
    }
}
