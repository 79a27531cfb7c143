//! The mesh that the elastic scenes share: how it is read, started, stepped and drawn.

use std::path::{Path, PathBuf};

use authoring::prelude::*;
use base::InputError;
use numerics::Mesh;
use numerics::ode::try_with;

use super::flat_mesh::{FlatMesh, Layout, Plane};
use crate::elastic::{Body, Material};
use crate::{Rules, Vertices};

const FIGURE: &str = include_str!("../../../../../assets/meshes/figure.obj");

const RELAXED: Color = Color::hex(0x2f78c0);

#[derive(Serialize, Deserialize)]
pub struct Figure {
    pub(crate) body: Body,
    pub(crate) built_in: bool,
    /// The edges that belong to only one triangle.
    outline: Vec<[usize; 2]>,
    pub(crate) edges: Vec<[usize; 2]>,
    layout: Layout,
    /// What was repaired as the file was read.
    pub(crate) notes: Vec<String>,
}

impl Document for Figure {
    fn open(files: &[PathBuf]) -> Result<Self> {
        Self::read(files, |_| {})
    }
}

/// The vertices of a triangle that has turned inside out, counted from 1 as in the file.
#[derive(Debug, Clone, Copy)]
pub struct Inverted([usize; 3]);

impl Inverted {
    pub fn explained(self, advice: &str) -> anyhow::Error {
        let [a, b, c] = self.0;
        anyhow::anyhow!(
            "the triangle on vertices {a}, {b} and {c} has turned inside out. Its energy holds ln J, where J is its area \
             over its rest area, and that has no value once J ≤ 0. {advice}, then reset or scrub back"
        )
    }
}

impl Figure {
    pub(crate) fn read(files: &[PathBuf], adjust: impl FnOnce(&mut Mesh)) -> Result<Self> {
        let file = authoring::at_most_one(files)?;
        let path = file.unwrap_or(Path::new("figure.obj"));
        let polygons = if file.is_some() { obj::load_polygons(path)? } else { obj::parse(FIGURE, path)?.into() };
        let in_file = |error: anyhow::Error| InputError::in_file(path, error.to_string());
        let FlatMesh { mut mesh, layout, notes } = FlatMesh::new(&polygons).map_err(in_file)?;
        adjust(&mut mesh);
        let (edges, outline) = (mesh.edges(), mesh.boundary_edges());
        let body = Body::new(mesh).map_err(in_file)?;
        Ok(Self { body, built_in: file.is_none(), outline, edges, layout, notes: obj::repair::announce(path, notes) })
    }

    /// The middle and the size of the box around the mesh at rest.
    pub(crate) fn extent(&self) -> (Vector2<f64>, Vector2<f64>) {
        let (low, high) = numerics::mesh::bounds(self.body.rest.iter().map(|point| point.push(0.0)));
        (((low + high) / 2.0).xy(), (high - low).xy())
    }

    /// The first vertex moved by `poke` along x. With no poke, the built-in figure dances, its momenta scaled by `dance`.
    pub(crate) fn start(&self, poke: f64, dance: f64) -> Result<Vertices> {
        let mut vertices = Vertices::at_rest(self.body.rest.clone());
        vertices.positions[self.layout.first()].x += poke;
        ensure!(
            self.check(&vertices.positions).is_ok(),
            "a `poke` of {poke} turns a triangle inside out; use a smaller one"
        );
        if self.built_in && poke == 0.0 {
            vertices.momenta = star_jump(&self.body.rest).map(|velocity| velocity * dance).collect();
        }
        Ok(vertices)
    }

    pub(crate) fn check(&self, positions: &[Vector2<f64>]) -> Result<(), Inverted> {
        match self.body.inverted(positions) {
            Some(triangle) => {
                Err(Inverted(self.body.triangles[triangle].map(|index| self.layout.file_indices[index] + 1)))
            }
            None => Ok(()),
        }
    }

    /// One step of the rule `elastic`, under the elastic forces and `load`, which gives the force on a vertex by its
    /// number. The outer error is the rule's fault. The result is still to be [checked](Self::check).
    pub(crate) fn step(
        &self,
        rules: &Rules,
        vertices: &Vertices,
        (material, mass): (Material, f64),
        load: impl Fn(usize) -> Vector2<f64>,
        dt: f64,
    ) -> Result<Result<Vertices, Inverted>> {
        // Past an inversion the forces are undefined, which is no fault of the rule that asked for them.
        let forces = |positions: &[Vector2<f64>]| {
            self.check(positions)?;
            let mut forces = self.body.forces(material, positions);
            for (vertex, force) in forces.iter_mut().enumerate() {
                *force += load(vertex);
            }
            Ok(forces)
        };
        let no_forces = |positions: &[Vector2<f64>]| vec![Vector2::zeros(); positions.len()];
        match try_with(forces, no_forces, |forces| rules.elastic(vertices, mass, forces, dt)) {
            Ok(next) => Ok(Ok(next.counted("elastic", self.body.rest.len())?)),
            Err(inverted) => Ok(Err(inverted)),
        }
    }

    pub(crate) fn draw(&self, material: Material, positions: &[Vector2<f64>], canvas: &mut Canvas) {
        for (triangle, f) in self.body.triangles.iter().zip(self.body.deformations(positions)) {
            let strain = (material.energy_density(f).max(0.0) / material.mu).sqrt();
            // Blue mixed straight into orange would pass through a muddy grey.
            let color = RELAXED.mix(Color::hex(0xb9dcf2), 10.0 * strain).mix(Color::ORANGE, 10.0 * strain - 1.0);
            canvas.polygon(&triangle.map(|index| positions[index]), color);
        }
        let seam = Color::hex(0x0d1a2b).faded(0.55);
        for &[a, b] in &self.edges {
            canvas.line(positions[a], positions[b], seam, 1.0);
        }
        self.draw_outline(positions, Color::INK, 2.5, canvas);
    }

    /// The figure with a dot on each vertex. A press anywhere on it is picked.
    pub(crate) fn draw_to_hold(&self, material: Material, positions: &[Vector2<f64>], dot: f64, canvas: &mut Canvas) {
        canvas.key(&[(Color::ORANGE, "Strained"), (RELAXED, "Relaxed")]);
        canvas.pickable(0, |canvas| {
            self.draw(material, positions, canvas);
            for &position in positions.iter() {
                canvas.dot(position, dot, Color::INK.faded(0.7));
            }
        });
    }

    pub(crate) fn draw_outline(&self, positions: &[Vector2<f64>], color: Color, width: f64, canvas: &mut Canvas) {
        for &[a, b] in &self.outline {
            canvas.line(positions[a], positions[b], color, width);
        }
    }

    /// The file's mesh at `positions`, in the plane that the file has it in.
    pub(crate) fn mesh(&self, positions: &[Vector2<f64>]) -> Mesh {
        self.layout.export(positions, &self.body.triangles, self.layout.plane)
    }

    /// The file's mesh at `positions`, in the xy plane.
    pub(crate) fn upright_mesh(&self, positions: &[Vector2<f64>]) -> Mesh {
        self.layout.export(positions, &self.body.triangles, Plane::XY)
    }

    pub(crate) fn ghost(&self, positions: &[Vector2<f64>]) -> Vec<f64> {
        self.outline.iter().flat_map(|&[start, _]| <[f64; 2]>::from(positions[start])).collect()
    }

    pub(crate) fn draw_ghost(&self, ghost: &[f64], canvas: &mut Canvas) {
        let mut positions = self.body.rest.clone();
        for (&[start, _], point) in self.outline.iter().zip(ghost.chunks_exact(2)) {
            positions[start] = Vector2::from_column_slice(point);
        }
        self.draw_outline(&positions, Color::INK, 5.0, canvas);
    }
}

/// Velocities that raise the built-in figure's arms and swing its legs, without moving or turning it as a whole.
fn star_jump(rest: &[Vector2<f64>]) -> impl Iterator<Item = Vector2<f64>> {
    let velocity = |point: &Vector2<f64>| {
        // Each limb bends: it turns about its root, and its speed grows as the square of the distance from there.
        let (x, y) = (point.x.abs(), point.y);
        let (root, turn) = if y > -0.25 { ([0.2, 0.45], 0.1 * (x - 0.25)) } else { ([0.15, -0.4], 0.05 * (-0.45 - y)) };
        let arm = Vector2::new(x, y) - Vector2::from(root);
        turn.max(0.0) * Vector2::new(-arm.y * point.x.signum(), arm.x)
    };
    let mean = rest.iter().map(velocity).sum::<Vector2<f64>>() / rest.len() as f64;
    rest.iter().map(move |point| velocity(point) - mean)
}
