//! A guarded drag, which cannot wreck the mesh.
//!
//! The student's guard stops the vertex from crushing its own triangles. That is not enough by itself, since a vertex
//! can also be pulled away without limit, or shaken until the waves invert a triangle somewhere else. So a guarded
//! drag also has an energy budget, and a step that fails is taken again in shorter substeps.

use authoring::prelude::*;

use super::figure::Figure;
use super::vertex_drag::HeldVertex;
use crate::elastic::Material;

use crate::{Rules, Vertices};

/// A guarded drag stops pulling at this energy per rest area, in units of μ, in any triangle that it holds.
const MAX_ENERGY_DENSITY: f64 = 0.5;
/// The limit on the mean of that energy over the whole mesh, kinetic energy included.
const ENERGY_BUDGET: f64 = 0.03;
const MAX_HALVINGS: i32 = 12;

pub struct Guarded<'a> {
    pub rules: &'a Rules,
    pub figure: &'a Figure,
    pub material: Material,
    pub mass: f64,
}

impl Guarded<'_> {
    /// Takes the vertex as far towards the mouse as the guard and the budget allow.
    pub fn drag(&self, grip: HeldVertex, vertices: &Vertices) -> Result<Vertices> {
        let (HeldVertex { vertex, mouse }, mut next) = (grip, vertices.clone());
        let from = vertices.positions[vertex];
        let goal = self.rules.drag_guard(from, mouse, &grip.faces(self.figure, &vertices.positions));
        (next.positions[vertex], next.momenta[vertex]) = (goal, Vector2::zeros());
        let advice = "The rule `drag-guard` let the vertex leave its faces. Mend that";
        self.figure.check(&next.positions).map_err(|inverted| inverted.explained(advice))?;

        let body = &self.figure.body;
        let pull = |positions: &[Vector2<f64>]| {
            let held = body.deformations(positions).zip(&body.triangles).filter(|(_, face)| face.contains(&vertex));
            held.map(|(f, _)| self.material.energy_density(f)).fold(MAX_ENERGY_DENSITY * self.material.mu, f64::max)
        };
        let max_pull = pull(&vertices.positions);
        let max_energy = self.potential(vertices).max(self.budget());
        for halvings in 0..MAX_HALVINGS {
            next.positions[vertex] = from.lerp(&goal, 0.5f64.powi(halvings));
            if pull(&next.positions) <= max_pull && self.potential(&next) <= max_energy {
                return Ok(next);
            }
        }
        next.positions[vertex] = from;
        Ok(next)
    }

    /// A step that ends with no triangle inverted and with bounded energy. If even short substeps fail, the mesh stops.
    pub fn step(&self, vertices: &Vertices, dt: f64) -> Result<Vertices> {
        let max_energy = 1.2 * (self.potential(vertices) + vertices.kinetic_energy(self.mass)) + 0.01 * self.budget();
        let ceiling = self.potential(vertices).max(2.0 * self.budget());
        for substeps in [1, 4, 16, 64] {
            let Some(mut next) = self.in_substeps(vertices, dt, substeps)? else { continue };
            let (potential, kinetic) = (self.potential(&next), next.kinetic_energy(self.mass));
            if potential + kinetic <= max_energy && potential <= ceiling {
                // Motion beyond the budget is damped away. A little is always left, so that the mesh can relax.
                let allowed = (self.budget() - potential).max(0.1 * self.budget());
                for momentum in next.momenta.iter_mut() {
                    *momentum *= (allowed / kinetic).min(1.0).sqrt();
                }
                return Ok(next);
            }
        }
        Ok(Vertices::at_rest(vertices.positions.clone()))
    }

    fn in_substeps(&self, vertices: &Vertices, dt: f64, substeps: u32) -> Result<Option<Vertices>> {
        let (mut now, dt) = (vertices.clone(), dt / f64::from(substeps));
        for _ in 0..substeps {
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
        ENERGY_BUDGET * self.material.mu * self.figure.body.area()
    }
}
