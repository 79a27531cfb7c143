//! The mouse in the `elastic` scene: a plain hand, and a guarded one that cannot wreck the mesh.
//!
//! The student's guard stops the vertex from crushing its own triangles. That is not enough by itself, since a vertex
//! can also be pulled away without limit, or shaken until the waves invert a triangle somewhere else. So a guarded
//! hand also has an energy budget, and a step that fails is taken again in shorter parts.

use authoring::prelude::*;

use super::figure::Figure;
use crate::elastic::Material;
use crate::nalgebra::Matrix2;
use crate::{Face, Rules, Vertices};

/// How fast a plainly held vertex follows the mouse, in lengths of its shortest edge per unit of time. Waves cross about
/// one edge in that time, so a much faster vertex would overrun its neighbours.
const HAND_SPEED: f64 = 0.15;
/// The share of its rest area that the guard leaves each triangle.
const LEAST_AREA: f64 = 0.6;
/// A guarded hand stops pulling at this energy per rest area, in units of μ, in any triangle that it holds.
const HARDEST_PULL: f64 = 0.5;
/// The same, for the mean over the whole mesh, kinetic energy included.
const BUDGET: f64 = 0.03;
const MAX_HALVINGS: i32 = 12;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Grip {
    pub vertex: usize,
    pub mouse: Vector2<f64>,
}

impl Grip {
    /// What is held after `pointer`, or `None` if the event is not about a drag.
    pub fn after(held: Option<Self>, pointer: &Pointer, positions: &[Vector2<f64>]) -> Option<Option<Self>> {
        match (pointer.grabbed(), pointer.phase, held) {
            (Some(_), _, _) => {
                let distance = |vertex: &usize| (positions[*vertex] - pointer.flat()).norm();
                let vertex = (0..positions.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
                Some(Some(Self { vertex, mouse: positions[vertex] }))
            }
            (_, Phase::Drag, Some(grip)) => Some(Some(Self { mouse: pointer.flat(), ..grip })),
            (_, Phase::Release, Some(_)) => Some(None),
            _ => None,
        }
    }

    /// Where a plain hand takes the vertex in `dt`.
    pub fn follow(&self, figure: &Figure, positions: &[Vector2<f64>], dt: f64) -> Vector2<f64> {
        let (rest, from) = (&figure.body.rest, positions[self.vertex]);
        let edges = figure.edges.iter().filter(|edge| edge.contains(&self.vertex));
        let shortest = edges.map(|&[a, b]| (rest[a] - rest[b]).norm()).fold(f64::MAX, f64::min);
        from + (self.mouse - from).cap_magnitude(HAND_SPEED * shortest * dt)
    }

    pub fn draw(&self, positions: &[Vector2<f64>], canvas: &mut Canvas) {
        canvas.line(positions[self.vertex], self.mouse, Color::YELLOW, 1.5);
        canvas.dot(positions[self.vertex], 11.0, Color::YELLOW);
    }

    /// The triangles around the vertex, whichever way the file winds them.
    pub fn faces(&self, figure: &Figure, positions: &[Vector2<f64>]) -> Vec<Face> {
        let rest = &figure.body.rest;
        let face = |triangle: &[usize; 3]| {
            let corner = triangle.iter().position(|&corner| corner == self.vertex)?;
            let [a, b] = [1, 2].map(|ahead| triangle[(corner + ahead) % 3]);
            let area = Matrix2::from_columns(&[a, b].map(|end| rest[end] - rest[self.vertex])).determinant() / 2.0;
            let [a, b] = if area > 0.0 { [a, b] } else { [b, a] };
            Some(Face { a: positions[a], b: positions[b], least_area: LEAST_AREA * area.abs() })
        };
        figure.body.triangles.iter().filter_map(face).collect()
    }
}

pub struct Guarded<'a> {
    pub rules: &'a Rules,
    pub figure: &'a Figure,
    pub material: Material,
    pub mass: f64,
}

impl Guarded<'_> {
    /// Takes the vertex as far towards the mouse as the guard and the budget allow.
    pub fn drag(&self, grip: Grip, vertices: &Vertices) -> Result<Vertices> {
        let (Grip { vertex, mouse }, mut next) = (grip, vertices.clone());
        let from = vertices.positions[vertex];
        let goal = self.rules.drag_guard(from, mouse, &grip.faces(self.figure, &vertices.positions));
        (next.positions[vertex], next.momenta[vertex]) = (goal, Vector2::zeros());
        let advice = "The rule `drag-guard` let the vertex leave its faces. Mend that";
        self.figure.check(&next.positions).map_err(|inverted| inverted.explained(advice))?;

        let body = &self.figure.body;
        let pull = |positions: &[Vector2<f64>]| {
            let held = body.deformations(positions).zip(&body.triangles).filter(|(_, face)| face.contains(&vertex));
            held.map(|(f, _)| self.material.energy_density(f)).fold(HARDEST_PULL * self.material.mu, f64::max)
        };
        let (hardest, most) = (pull(&vertices.positions), self.potential(vertices).max(self.budget()));
        for halvings in 0..MAX_HALVINGS {
            next.positions[vertex] = from.lerp(&goal, 0.5f64.powi(halvings));
            if pull(&next.positions) <= hardest && self.potential(&next) <= most {
                return Ok(next);
            }
        }
        next.positions[vertex] = from;
        Ok(next)
    }

    /// A step that ends with no triangle inverted and with bounded energy. If even short parts fail, the mesh stops.
    pub fn step(&self, vertices: &Vertices, dt: f64) -> Result<Vertices> {
        let most = 1.2 * (self.potential(vertices) + vertices.kinetic_energy(self.mass)) + 0.01 * self.budget();
        let ceiling = self.potential(vertices).max(2.0 * self.budget());
        for parts in [1, 4, 16, 64] {
            let Some(mut next) = self.in_parts(vertices, dt, parts)? else { continue };
            let (potential, kinetic) = (self.potential(&next), next.kinetic_energy(self.mass));
            if potential + kinetic <= most && potential <= ceiling {
                // Motion beyond the budget is damped away. A little is always left, so that the mesh can relax.
                let allowed = (self.budget() - potential).max(0.1 * self.budget());
                next.momenta.iter_mut().for_each(|momentum| *momentum *= (allowed / kinetic).min(1.0).sqrt());
                return Ok(next);
            }
        }
        Ok(Vertices::at_rest(vertices.positions.clone()))
    }

    fn in_parts(&self, vertices: &Vertices, dt: f64, parts: u32) -> Result<Option<Vertices>> {
        let (mut now, dt) = (vertices.clone(), dt / f64::from(parts));
        for _ in 0..parts {
            match self.figure.step(self.rules, &now, (self.material, self.mass), |_| Vector2::zeros(), dt)? {
                Ok(next) if self.figure.check(&next.positions).is_ok() => now = next,
                _ => return Ok(None),
            }
        }
        Ok(Some(now))
    }

    fn potential(&self, vertices: &Vertices) -> f64 {
        self.figure.body.energy(self.material, &vertices.positions)
    }

    fn budget(&self) -> f64 {
        BUDGET * self.material.mu * self.figure.body.area()
    }
}
