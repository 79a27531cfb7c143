//! Projection: finds the pressure that stops the fluid from piling up, and lets it push.

mod equations;
mod level;
mod matrix;
mod multigrid;

use authoring::prelude::*;
pub use equations::{Equations, Method, Solver};

use crate::grid::{Domain, Material};
use crate::{Cell, Face, Field, Rules, Stagger, Velocity};

/// The share of the divergence that a solve may leave.
pub const TOLERANCE: f64 = 5e-7;

/// How one projection went.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Report {
    /// The largest divergence before it (1/s).
    pub before: f64,
    /// The largest divergence after it (1/s).
    pub after: f64,
    pub iterations: usize,
    /// Whether the solver ran out of iterations.
    pub gave_up: bool,
}

impl Report {
    pub fn add_readouts(&self, out: &mut Readouts) {
        out.add("divergence", self.after);
        out.add("divergence_before", self.before);
        out.add("iterations", self.iterations as f64);
        out.add("converged", f64::from(!self.gave_up));
    }

    /// What went wrong, if anything.
    pub fn warning(&self) -> Option<String> {
        let left = || grading::number(100.0 * self.after / self.before, 2);
        if self.gave_up {
            Some(format!(
                "The pressure did not converge: {} iterations left {}% of the divergence",
                self.iterations,
                left()
            ))
        } else if self.after > 1e-3 * self.before + 1e-9 {
            Some(format!("{}% of the divergence is left: the rules of projection disagree", left()))
        } else {
            None
        }
    }
}

/// One step's projection.
pub struct Projection<'a> {
    pub rules: &'a Rules,
    pub domain: &'a Domain,
    /// The fluid's density (kg/m³).
    pub density: f64,
    pub dt: f64,
}

impl Projection<'_> {
    /// Makes `velocity` free of divergence. `pressure` holds the first guess, and then the result.
    pub fn run(
        &self,
        equations: &mut Equations,
        solver: Solver,
        velocity: &mut Velocity,
        pressure: &mut Field,
    ) -> Result<Report> {
        let mut right_side = self.divergence(velocity);
        let before = right_side.largest();
        let scale = -self.density / self.dt;
        right_side.values.iter_mut().for_each(|value| *value *= scale);
        let solve = equations.solve(self.rules, solver, &right_side, TOLERANCE, pressure)?;
        self.push(velocity, pressure);
        let after = self.divergence(velocity).largest();
        Ok(Report { before, after, iterations: solve.iterations, gave_up: !solve.converged })
    }

    /// Lets a `pressure` act on every face that touches fluid.
    pub fn push(&self, velocity: &mut Velocity, pressure: &Field) {
        self.push_along::<0>(&mut velocity.u, pressure);
        self.push_along::<1>(&mut velocity.v, pressure);
    }

    fn push_along<const AXIS: usize>(&self, component: &mut Field, pressure: &Field) {
        let Self { rules, domain, density, dt } = *self;
        for j in 1..component.rows - 1 {
            let materials = pairs_along::<AXIS, _>(&domain.materials, j);
            for (((i, velocity), materials), pressures) in
                component.inner_of_row(j).zip(materials).zip(pairs_along::<AXIS, _>(pressure, j))
            {
                let cells = match materials {
                    [Material::Fluid, Material::Fluid] => [Cell::Fluid; 2],
                    [Material::Fluid, _] | [_, Material::Fluid] => {
                        let (first, second) = (if AXIS == 0 { (i - 1, j) } else { (i, j - 1) }, (i, j));
                        [domain.seen(first, second, AXIS), domain.seen(second, first, AXIS)]
                    }
                    _ => continue,
                };
                *velocity =
                    rules.subtract_gradient(&Face { velocity: *velocity, cells, pressures }, density, pressure.dx, dt);
            }
        }
    }

    fn divergence(&self, velocity: &Velocity) -> Field {
        let mut divergence = Field::filled(Stagger::Centre, self.domain.cells(), velocity.u.dx, 0.0);
        self.domain
            .for_each_fluid_cell(&mut divergence, |i, j, neighbours| self.rules.divergence(velocity, i, j, neighbours));
        divergence
    }
}

/// What the two cells hold beside each face of row `j`, from its second face on.
#[inline]
fn pairs_along<const AXIS: usize, T: Copy>(cells: &Field<T>, j: usize) -> impl Iterator<Item = [T; 2]> {
    let firsts = if AXIS == 0 { cells.row(j) } else { &cells.row(j - 1)[1..] };
    firsts.iter().zip(&cells.row(j)[1..]).map(|(&first, &second)| [first, second])
}
