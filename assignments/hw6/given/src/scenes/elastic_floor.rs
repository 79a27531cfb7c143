//! Extra credit: the elastic figure falls on a rough floor, bounces, and comes to rest.

use std::path::PathBuf;

use authoring::Tether;
use authoring::prelude::*;
use numerics::Mesh;

use super::figure::Figure;
use super::vertex_drag::{HeldVertex, VertexDrag};
use crate::elastic::Material;
use crate::nalgebra::Rotation2;
use crate::{Bob, Rules, Vertices};

/// Any mesh is scaled to this size, in metres. In 2D that changes none of its frequencies.
const SIZE: f64 = 2.5;
/// The mouse's pull is spread over about this distance, since one vertex could not bear the whole weight.
const GRIP_RADIUS: f64 = 0.3;
/// The greatest speed at which the mouse moves the figure (m/s).
const MAX_DRAG_SPEED: f64 = 5.0;
/// The mouse's greatest pull, as an acceleration of the whole figure (m/s²).
const MAX_PULL: f64 = 22.0;
/// The greatest pull that brings it back into view (m/s²).
const MAX_HOMING: f64 = 12.0;
/// How quickly the figure makes up its distance from the mouse (1/s).
const POSITION_GAIN: f64 = 6.0;
/// How quickly it takes up the velocity that this calls for (1/s).
const VELOCITY_GAIN: f64 = 15.0;

authoring::params! {
    pub struct Params {
        /// The height of the lowest vertex at the start (m).
        Restart height: f64 = 1.5, 0.0..=4.0;
        /// The starting turn (degrees).
        Restart tilt: f64 = 18.0, -180.0..=180.0;
        /// The starting speed along x (m/s).
        Restart throw as "Starting speed": f64 = 0.0, -5.0..=5.0;
        /// The acceleration of gravity (m/s²).
        Live gravity: f64 = 9.8, 0.0..=30.0;
        /// Coulomb's coefficient of friction.
        Live friction: f64 = 0.6, 0.0..=2.0;
        /// The rate at which motion other than a rigid one dies away (1/s).
        Live damping: f64 = 15.0, 0.0..=50.0;
        /// Lamé's μ: resistance to shear (N/m). Each vertex has a mass of 1 kg.
        Live mu as "Lamé's μ": f64 = 60000.0, 1.0..=1e6;
        /// Lamé's λ: resistance to a change of area (N/m).
        Live lambda as "Lamé's λ": f64 = 60000.0, 0.0..=1e6;
        /// The time step (s).
        Live dt: f64 = 0.0004, 1e-5..=0.01;
    }
}

impl Params {
    fn material(&self) -> Material {
        Material { mu: self.mu, lambda: self.lambda }
    }
}

/// A figure of [`SIZE`], centred on the origin.
#[derive(Serialize, Deserialize)]
pub struct Fitted(Figure);

impl Document for Fitted {
    fn open(files: &[PathBuf]) -> Result<Self> {
        let fit = |mesh: &mut Mesh| {
            let (low, high) = mesh.bounds();
            let size = (high - low).xy().max().max(f64::MIN_POSITIVE);
            for vertex in mesh.vertices.iter_mut() {
                *vertex = (*vertex - (low + high) / 2.0) / size * SIZE;
            }
        };
        Figure::read(files, fit).map(Self)
    }
}

#[derive(Serialize, Deserialize)]
pub struct ElasticFloor {
    vertices: Vertices,
    drag: VertexDrag,
    /// What keeps the figure in view once the mouse has held it.
    tether: Option<Tether>,
}

impl Scene for ElasticFloor {
    type Rules = Rules;
    type Params = Params;
    type Document = Fitted;

    const ABOUT: About = About::new(
        "elastic-floor",
        "Extra: figure on a floor",
        "The figure bounces by its own elasticity. Contact, friction and damping take its energy until it rests.",
    )
    .files("a 2D mesh (.obj)")
    .help(&[("drag the figure", "pick it up, or throw it")]);

    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("total", "Total energy (J)"),
        ("kinetic", "Kinetic energy (J)"),
        ("potential", "Potential energy (J)"),
        ("strain", "Strain energy (J)"),
        ("y", "Centre height (m)"),
        ("lowest", "Lowest point (m)"),
        ("x", "Position x (m)"),
    ];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        let top = cx.params.height.max(1.5) + SIZE;
        Camera::flat([0.5 * cx.params.throw, 0.47 * top], 1.35 * top)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let turn = Rotation2::new(cx.params.tilt.to_radians());
        let mut vertices = Vertices::at_rest(cx.document.0.body.rest.iter().map(|point| turn * point).collect());
        let lift = cx.params.height - lowest(&vertices);
        for position in vertices.positions.iter_mut() {
            position.y += lift;
        }
        vertices.momenta.fill(Vector2::new(cx.params.throw, 0.0));
        Ok(Self { vertices, drag: VertexDrag::default(), tether: None })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let (figure, Params { gravity, friction, damping, dt, .. }) = (&cx.document.0, cx.params.clone());
        let explain = |inverted: super::figure::Inverted| inverted.explained("Raise `mu`, or lower `dt` or `height`");
        let damped = authoring::attempt(|| cx.rules.damping(&self.vertices, (-damping * dt).exp()));
        let damped = damped.map(|damped| damped.counted("damping", figure.body.rest.len())).transpose()?;

        let pulls = self.drag.held().map(|grip| self.pulls(grip, figure));
        if pulls.is_some() {
            let view = Self::camera(cx);
            self.tether = Some(Tether { home: view.target, reach: 0.2 * view.distance });
        }
        let homing = self.homing();
        let load = |vertex: usize| pulls.as_ref().map_or(homing, |pulls| pulls[vertex]) - gravity * Vector2::y();
        let now = damped.as_ref().unwrap_or(&self.vertices);
        let mut next = figure.step(&cx.rules, now, (cx.params.material(), 1.0), load, dt)?.map_err(explain)?;
        for (position, momentum) in next.positions.iter_mut().zip(&mut next.momenta) {
            let vertex = cx.rules.floor(Bob { position: *position, momentum: *momentum }, 1.0, friction, dt);
            (*position, *momentum) = (vertex.position, vertex.momentum);
        }
        figure.check(&next.positions).map_err(explain)?;
        self.vertices = next;
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let (positions, centre) = (&self.vertices.positions, canvas.camera().target);
        let half = canvas.size() * canvas.pixel_at(centre) / 2.0;
        let (left, right) = (centre.x - half.x, centre.x + half.x);
        canvas.rectangle([left, 0.0], [right, (centre.y - half.y).min(0.0)], Color::MUTED.faded(0.22));
        canvas.grid();
        canvas.line([left, 0.0], [right, 0.0], Color::MUTED, 2.0);
        cx.document.0.draw_to_hold(cx.params.material(), positions, 2.0, canvas);
        for &point in positions.iter().filter(|point| point.y < 1e-9) {
            canvas.dot(point, 8.0, Color::GREEN);
        }
        if let Some(grip) = self.drag.held() {
            grip.draw(positions, canvas);
        }
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let (positions, kinetic) = (&self.vertices.positions, self.vertices.kinetic_energy(1.0));
        let (sum, strain) =
            (positions.iter().sum::<Vector2<f64>>(), cx.document.0.body.energy(cx.params.material(), positions));
        let potential = strain + cx.params.gravity * sum.y;
        out.add_all("kinetic potential total strain", &[kinetic, potential, kinetic + potential, strain]);
        out.add_all("x y", &(sum / positions.len() as f64));
        out.add("lowest", lowest(&self.vertices));
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![
            Plot::over_time("Energy (J)", &["kinetic", "potential", "total", "strain"]),
            Plot::over_time("Height (m)", &["y", "lowest"]),
        ]
    }

    fn pointer(&mut self, _: &mut Context<Self>, pointer: &Pointer) -> bool {
        self.drag.pointer(pointer, &self.vertices.positions)
    }

    fn panel(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        cx.document.0.notes.iter().for_each(|note| panel.text(note));
    }

    fn mesh(&self, cx: &Context<Self>) -> Option<Mesh> {
        Some(cx.document.0.upright_mesh(&self.vertices.positions))
    }

    fn ghost(&self, cx: &Context<Self>) -> Vec<f64> {
        cx.document.0.ghost(&self.vertices.positions)
    }

    fn draw_ghost(ghost: &[f64], cx: &Context<Self>, canvas: &mut Canvas) {
        cx.document.0.draw_ghost(ghost, canvas);
    }
}

impl ElasticFloor {
    /// The tether's force on every vertex.
    fn homing(&self) -> Vector2<f64> {
        let Some(tether) = self.tether else { return Vector2::zeros() };
        let mean = |vectors: &[Vector2<f64>]| vectors.iter().sum::<Vector2<f64>>().push(0.0) / vectors.len() as f64;
        tether.acceleration(mean(&self.vertices.positions), mean(&self.vertices.momenta)).xy().cap_magnitude(MAX_HOMING)
    }

    /// The mouse's force on each vertex.
    fn pulls(&self, HeldVertex { vertex, mouse }: HeldVertex, figure: &Figure) -> Vec<Vector2<f64>> {
        let (Vertices { positions, momenta }, rest) = (&self.vertices, &figure.body.rest);
        let shares: Vec<_> =
            rest.iter().map(|point| (-((point - rest[vertex]).norm() / GRIP_RADIUS).powi(2)).exp()).collect();
        let whole: f64 = shares.iter().sum();
        let velocity =
            momenta.iter().zip(&shares).map(|(momentum, share)| momentum * *share).sum::<Vector2<f64>>() / whole;
        let wanted = (POSITION_GAIN * (mouse - positions[vertex])).cap_magnitude(MAX_DRAG_SPEED);
        let pull = (VELOCITY_GAIN * (wanted - velocity)).cap_magnitude(MAX_PULL) * rest.len() as f64;
        shares.iter().map(|share| pull * (share / whole)).collect()
    }
}

fn lowest(vertices: &Vertices) -> f64 {
    vertices.positions.iter().map(|position| position.y).fold(f64::INFINITY, f64::min)
}
