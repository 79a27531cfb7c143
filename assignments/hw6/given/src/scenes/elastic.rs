//! A flat elastic figure to pull about.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use scene::prelude::*;
use sim::{InputError, Mesh};

use crate::elastic::{Body, Material};
use crate::{Rules, Vertices};

const FIGURE: &str = include_str!("../../../../../assets/meshes/figure.obj");

/// How fast a held vertex follows the mouse, in lengths of its shortest edge per unit of time. Waves cross about one
/// edge in that time, so a much faster vertex would overrun its neighbours.
const HAND_SPEED: f64 = 0.15;

scene::params! {
    pub struct Params {
        /// The first vertex starts this far along x.
        Restart poke: f64 = 0.0, -1.0..=1.0;
        /// How hard the built-in figure starts to dance, unless it is poked.
        Restart dance: f64 = 1.0, 0.0..=2.0;
        /// Lamé's μ: resistance to shear.
        Live mu: f64 = 1.0, 0.01..=100.0;
        /// Lamé's λ: resistance to a change of area.
        Live lambda: f64 = 1.0, 0.0..=100.0;
        /// Of each vertex.
        Live mass: f64 = 1.0, 0.01..=100.0;
        /// The time step.
        Live dt: f64 = 0.2, 1e-4..=2.0;
    }
}

impl Params {
    fn material(&self) -> Material {
        Material { mu: self.mu, lambda: self.lambda }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Figure {
    body: Body,
    built_in: bool,
    /// The edges that belong to only one triangle.
    outline: Vec<[usize; 2]>,
    edges: Vec<[usize; 2]>,
}

impl Document for Figure {
    fn open(files: &[PathBuf]) -> Result<Self> {
        let file = scene::at_most_one(files)?;
        let path = file.unwrap_or(Path::new("figure.obj"));
        let mesh = if file.is_some() { sim::obj::load(path)? } else { sim::obj::parse(FIGURE, path)? };
        let (edges, outline) = (mesh.edges(), mesh.boundary_edges());
        let body = Body::new(mesh).map_err(|error| InputError::in_file(path, error.to_string()))?;
        Ok(Self { body, built_in: file.is_none(), outline, edges })
    }
}

#[derive(Serialize, Deserialize)]
pub struct Elastic {
    vertices: Vertices,
    /// The vertex in the user's hand, and where the mouse is.
    held: Option<(usize, Vector2<f64>)>,
}

impl Scene for Elastic {
    type Rules = Rules;
    type Params = Params;
    type Document = Figure;

    const ABOUT: About = About::new(
        "elastic",
        "Elastic figure",
        "Nothing damps it, so it jiggles for ever at nearly constant energy. Orange marks the strain.",
    )
    .files("a 2D mesh (.obj)")
    .help(&[("drag a vertex", "pull the figure")]);

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt).at_pace(36.0)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        let (low, high) = sim::mesh::bounds(cx.document.body.rest.iter().map(|point| point.push(0.0)));
        Camera::flat(((low + high) / 2.0).xy(), 1.35 * (high - low).max())
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let Figure { body, built_in, .. } = &*cx.document;
        let mut positions = body.rest.clone();
        positions[0].x += cx.params.poke;
        ensure!(
            body.inverted(&positions).is_none(),
            "a `poke` of {} turns a triangle inside out; use a smaller one",
            cx.params.poke
        );
        let strength = if *built_in && cx.params.poke == 0.0 { cx.params.dance * cx.params.mass } else { 0.0 };
        let momenta = dance(&body.rest).map(|velocity| velocity * strength).collect();
        Ok(Self { vertices: Vertices { positions, momenta }, held: None })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let (body, params) = (&cx.document.body, &cx.params);
        // Past an inversion the forces are undefined, which is no fault of the rule that asked for them.
        let inverted = Cell::new(None);
        let forces = |positions: &[Vector2<f64>]| {
            inverted.set(inverted.get().or(body.inverted(positions)));
            if inverted.get().is_some() {
                vec![Vector2::zeros(); positions.len()]
            } else {
                body.forces(params.material(), positions)
            }
        };
        let mut next = cx.rules.elastic(&self.vertices, params.mass, &forces, params.dt);
        let (count, positions, momenta) = (body.rest.len(), next.positions.len(), next.momenta.len());
        ensure!(
            [positions, momenta] == [count; 2],
            "the rule `elastic` returned {positions} positions and {momenta} momenta for {count} vertices"
        );

        if let Some((vertex, mouse)) = self.held {
            let edges = cx.document.edges.iter().filter(|edge| edge.contains(&vertex));
            let shortest = edges.map(|&[a, b]| (body.rest[a] - body.rest[b]).norm()).fold(f64::MAX, f64::min);
            let from = self.vertices.positions[vertex];
            next.positions[vertex] = from + (mouse - from).cap_magnitude(HAND_SPEED * shortest * params.dt);
            next.momenta[vertex] = Vector2::zeros();
        }
        if let Some(triangle) = inverted.get().or(body.inverted(&next.positions)) {
            let [a, b, c] = body.triangles[triangle].map(|index| index + 1);
            bail!(
                "the triangle on vertices {a}, {b} and {c} has turned inside out. Its energy holds ln J, where J is its area \
                 over its rest area, and that has no value once J ≤ 0. Pull more gently or lower `dt`, then reset or scrub back"
            );
        }
        self.vertices = next;
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let (Figure { body, edges, outline, .. }, positions) = (&*cx.document, &self.vertices.positions);
        canvas.grid();
        for (triangle, f) in body.triangles.iter().zip(body.deformations(positions)) {
            let strain = (cx.params.material().energy_density(f).max(0.0) / cx.params.mu).sqrt();
            canvas.polygon(
                &triangle.map(|index| positions[index]),
                Color::hex(0x2b6cab).mix(Color::ORANGE, 4.0 * strain),
            );
        }
        edges.iter().for_each(|&[a, b]| canvas.line(positions[a], positions[b], Color::hex(0x0d1a2b).faded(0.55), 1.0));
        outline.iter().for_each(|&[a, b]| canvas.line(positions[a], positions[b], Color::INK, 2.0));
        for (index, &position) in positions.iter().enumerate() {
            canvas.pickable(index, |canvas| canvas.dot(position, 3.5, Color::INK.faded(0.7)));
        }
        if let Some((vertex, mouse)) = self.held {
            canvas.line(positions[vertex], mouse, Color::YELLOW, 1.5);
            canvas.dot(positions[vertex], 11.0, Color::YELLOW);
        }
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let kinetic = self.vertices.momenta.iter().map(Vector2::norm_squared).sum::<f64>() / (2.0 * cx.params.mass);
        let potential = cx.document.body.energy(cx.params.material(), &self.vertices.positions);
        out.add_all("kinetic potential total", &[kinetic, potential, kinetic + potential]);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![Plot::over_time("Energy", &["kinetic", "potential", "total"])]
    }

    fn pointer(&mut self, _: &mut Context<Self>, pointer: &Pointer) -> bool {
        self.held = match (pointer.grabbed(), pointer.phase, self.held) {
            (Some(pick), _, _) => Some((pick.id, self.vertices.positions[pick.id])),
            (_, Phase::Drag, Some((vertex, _))) => Some((vertex, pointer.flat())),
            (_, Phase::Release, Some(_)) => None,
            _ => return false,
        };
        true
    }

    fn mesh(&self, cx: &Context<Self>) -> Option<Mesh> {
        let vertices = self.vertices.positions.iter().map(|position| position.push(0.0)).collect();
        Some(Mesh { vertices, triangles: cx.document.body.triangles.clone() })
    }

    fn ghost(&self, cx: &Context<Self>) -> Vec<f64> {
        cx.document.outline.iter().flat_map(|&[start, _]| <[f64; 2]>::from(self.vertices.positions[start])).collect()
    }

    fn draw_ghost(ghost: &[f64], cx: &Context<Self>, canvas: &mut Canvas) {
        let mut positions = cx.document.body.rest.clone();
        for (&[start, _], point) in cx.document.outline.iter().zip(ghost.chunks_exact(2)) {
            positions[start] = Vector2::from_column_slice(point);
        }
        cx.document.outline.iter().for_each(|&[a, b]| canvas.line(positions[a], positions[b], Color::INK, 5.0));
    }
}

/// Velocities that raise the built-in figure's arms and spread its legs, without moving it as a whole.
fn dance(rest: &[Vector2<f64>]) -> impl Iterator<Item = Vector2<f64>> {
    let velocity = |point: &Vector2<f64>| 0.022 * Vector2::new(point.x * (-point.y).max(0.0), point.x * point.x);
    let mean = rest.iter().map(velocity).sum::<Vector2<f64>>() / rest.len() as f64;
    rest.iter().map(move |point| velocity(point) - mean)
}
