//! A beam that is clamped at one end, beside what beam theory says of it.

mod drawing;
mod theory;

use std::cell::OnceCell;

use authoring::prelude::*;
use numerics::Mesh;

use crate::Rules;
use crate::fem::{Accuracy, Body, Elasticity, Loads, Method, Motion, Settings, Substance};
use crate::mesh::lattice::{Lattice, places};

/// The most multiplications that factorising the beam's matrix may take, which is about a second's work.
const MAX_WORK: usize = 600_000_000;
const MAX_TETRAHEDRA: usize = 40_000;
/// How many points of the centre line a ghost keeps.
const GHOST_POINTS: usize = 11;

authoring::params! {
    pub struct Params {
        /// The number of cubes across the beam. Each is cut into six tetrahedra.
        Restart cells as "Cells across": usize = 2, 1..=6;
        /// The length (m).
        Restart length: f64 = 2.0, 0.2..=8.0;
        /// The side of the square cross-section (m).
        Restart thickness: f64 = 0.2, 0.05..=1.0;
        /// Hang the beam from its clamp, so that gravity acts along it.
        Restart hang: bool = false;
        /// Young's modulus (Pa).
        Live young as "Young's modulus (Pa)": f64 = 4e7, 1e5..=1e12;
        /// Poisson's ratio.
        Live poisson as "Poisson's ratio": f64 = 0.3, 0.0..=0.49;
        /// The mass of a cubic metre (kg/m³).
        Live density: f64 = 1000.0, 10.0..=20000.0;
        /// The acceleration of gravity (m/s²).
        Live gravity: f64 = 9.8, 0.0..=30.0;
        /// The rate at which the air slows the beam (1/s).
        Live damping: f64 = 2.0, 0.0..=50.0;
        /// The elastic energy. The corotated one is extra credit.
        Live elasticity: Elasticity = Elasticity::NeoHookean;
        /// How a step is taken: backward Euler, BDF2 (extra credit), or symplectic Euler.
        Live method: Method = Method::Implicit;
        /// The time step (s).
        Live dt as "Time step (s)": f64 = 0.02, 1e-5..=10.0;
    }
}

impl Params {
    /// The number of cubes along the beam.
    fn along(&self) -> usize {
        ((self.length / self.thickness * self.cells as f64).round() as usize).max(1)
    }

    /// The number of vertices in one cross-section. They are numbered slice by slice, from the clamp.
    fn slice(&self) -> usize {
        (self.cells + 1).pow(2)
    }

    /// Takes a point from the beam's own axes, in which it lies along x, to the world's.
    fn turned(&self, point: Vector3<f64>) -> Vector3<f64> {
        if self.hang { Vector3::new(point.y, -point.x, point.z) } else { point }
    }

    fn body(&self) -> Body {
        let (side, half) = (self.thickness / self.cells as f64, self.thickness / 2.0);
        let lattice = Lattice {
            origin: Vector3::new(0.0, -half, -half),
            spacing: Vector3::new(self.length / self.along() as f64, side, side),
            boxes: places([0; 3], [self.along(), self.cells, self.cells]).collect(),
        };
        let (mut mesh, _) = lattice.carrying(&[]);
        for vertex in &mut mesh.vertices {
            *vertex = self.turned(*vertex);
        }
        Body::new(mesh, |vertex| vertex < self.slice())
    }
}

#[derive(Serialize, Deserialize)]
pub struct Beam {
    motion: Motion,
    #[serde(skip)]
    body: OnceCell<Body>,
    #[serde(skip)]
    surface: OnceCell<Mesh>,
}

impl Scene for Beam {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About = About::new(
        "beam",
        "Cantilever beam",
        "The beam settles short of the line that beam theory draws: linear tetrahedra are too stiff. Raise `cells`.",
    );

    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("tip", "Tip's drop (m)"),
        ("theory", "Beam theory (m)"),
        ("ratio", "Share of the theory"),
        ("iterations", "Newton iterations"),
        ("tetrahedra", "Tetrahedra"),
    ];

    fn timing(cx: &Context<Self>) -> Timing {
        // Short steps play in slow motion, one to a picture.
        Timing::simulation(cx.params.dt).at_pace((cx.params.dt / 0.02).min(1.0))
    }

    fn camera(cx: &Context<Self>) -> Camera {
        drawing::camera(&cx.params)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let (params, band) = (&cx.params, 3 * (cx.params.slice() + cx.params.cells + 2));
        let tetrahedra = 6 * params.along() * params.cells.pow(2);
        ensure!(
            tetrahedra <= MAX_TETRAHEDRA && 3 * params.slice() * params.along() <= MAX_WORK / (band * band),
            "a beam of {tetrahedra} tetrahedra, {} cells across, would take too long to solve; lower `cells` or \
             `length`, or raise `thickness`",
            params.cells
        );
        let body = params.body();
        Ok(Self { motion: Motion::at_rest(body.mesh.vertices.clone()), body: body.into(), surface: OnceCell::new() })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let Params { elasticity, young, poisson, density, gravity, method, damping, dt, length, .. } = cx.params;
        let substance = Substance { elasticity, young, poisson, density };
        let accuracy = Accuracy { tolerance: 1e-4 * length, max_iterations: 10, residual: 1e-2 };
        let settings = Settings { substance, method, accuracy, damping, dt };
        let body = self.body.get_or_init(|| cx.params.body());
        self.motion.step(&cx.rules, body, &Loads { gravity, ..Loads::default() }, &settings)
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        drawing::draw(&cx.params, self.surface(&cx.params), &self.motion.positions, canvas);
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let params = &cx.params;
        let (tip, theory) =
            (0.0 - self.mean_displacement(params, params.along()).y, theory::drop_at(params, params.length));
        out.add_all("tip theory ratio", &[tip, theory, if theory > 0.0 { tip / theory } else { 0.0 }]);
        out.add_all("kinetic elastic", &[self.motion.kinetic, self.motion.elastic]);
        out.add("iterations", self.motion.iterations as f64);
        out.add("tetrahedra", self.body(params).mesh.tetrahedra.len() as f64);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![
            Plot::over_time("Drop of the tip (m)", &["tip", "theory"]),
            Plot::over_time("Energy (J)", &["kinetic", "elastic"]),
        ]
    }

    fn mesh(&self, cx: &Context<Self>) -> Option<Mesh> {
        Some(Mesh { vertices: self.motion.positions.clone(), triangles: self.surface(&cx.params).triangles.clone() })
    }

    fn ghost(&self, cx: &Context<Self>) -> Vec<f64> {
        let slice = |point: usize| point * cx.params.along() / (GHOST_POINTS - 1);
        (0..GHOST_POINTS).map(|point| -self.mean_displacement(&cx.params, slice(point)).y).collect()
    }

    fn draw_ghost(ghost: &[f64], cx: &Context<Self>, canvas: &mut Canvas) {
        drawing::draw_outline(&cx.params, ghost, Color::SKY, canvas);
    }

    fn rules_changed(&mut self) {
        self.body.take();
    }
}

impl Beam {
    fn body(&self, params: &Params) -> &Body {
        self.body.get_or_init(|| params.body())
    }

    /// The beam's skin at rest, with all its vertices.
    fn surface(&self, params: &Params) -> &Mesh {
        let mesh = &self.body(params).mesh;
        self.surface.get_or_init(|| Mesh { vertices: mesh.vertices.clone(), triangles: mesh.boundary() })
    }

    fn mean_displacement(&self, params: &Params, slice: usize) -> Vector3<f64> {
        let (rest, count) = (&self.body(params).mesh.vertices, params.slice());
        let moved = |vertex: usize| self.motion.positions[vertex] - rest[vertex];
        (slice * count..(slice + 1) * count).map(moved).sum::<Vector3<f64>>() / count as f64
    }
}
