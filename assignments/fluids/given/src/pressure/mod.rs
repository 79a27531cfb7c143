//! Projection: finds the pressure that stops the fluid from piling up, and lets it push.

mod equations;
mod layout;
mod level;
mod matrix;
mod multigrid;
mod order;
mod stencils;

use std::ops::Range;

use authoring::RuleTable;
use authoring::prelude::*;
pub use equations::{Equations, Method, Solver};

use crate::grid::{BAND_CELLS, Band, Domain, Material, largest, split};
use crate::{Cell, Face, Field, Rules, Velocity};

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
        equations: &Equations,
        solver: Solver,
        velocity: &mut Velocity,
        pressure: &mut Field,
    ) -> Result<Report> {
        let (bands, scale) = (self.domain.footprint().bands(BAND_CELLS), -self.density / self.dt);
        let mut right_side = pressure.with_all(0.0);
        let before = largest(&parallel::map(split(&mut right_side.values, pressure.columns, &bands), |band| {
            self.divergence(velocity, band.rows, |at, value| band.values[at - band.first] = value * scale)
        }));
        let solve = equations.solve(self.rules, solver, &right_side, TOLERANCE * (before * scale).abs(), pressure)?;
        self.push(velocity, pressure);
        let after = largest(&parallel::map(bands, |rows| self.divergence(velocity, rows, |_, _| {})));
        Ok(Report { before, after, iterations: solve.iterations, gave_up: !solve.converged })
    }

    /// Lets a `pressure` act on every face that touches fluid.
    pub fn push(&self, Velocity { u, v }: &mut Velocity, pressure: &Field) {
        let bands = self.domain.footprint().bands(BAND_CELLS);
        let [u, v] = [u, v].map(|component| split(&mut component.values, component.columns, &bands));
        parallel::for_each(u.zip(v), |(u, v)| {
            Rules::in_one_call("subtract-gradient", self.rules.subtract_gradient, |rule| {
                self.push_along::<0>(rule, u, pressure) + self.push_along::<1>(rule, v, pressure)
            });
        });
    }

    /// Pushes one band of faces, and returns the sum of their new velocities.
    fn push_along<const AXIS: usize>(
        &self,
        subtract_gradient: fn(&Face, f64, f64, f64) -> f64,
        mut faces: Band,
        pressure: &Field,
    ) -> f64 {
        let Self { domain, density, dt, .. } = *self;
        let (dx, mut sum) = (pressure.dx, 0.0);
        for (j, row) in faces.each_row() {
            let span = domain.footprint().faces(AXIS, j);
            if span.is_empty() {
                continue;
            }
            let materials = pairs_along::<AXIS, _>(domain.materials(), span.start, j);
            let pressures = pairs_along::<AXIS, _>(pressure, span.start, j);
            for (((i, velocity), materials), pressures) in
                span.clone().zip(&mut row[span]).zip(materials).zip(pressures)
            {
                let pushed =
                    |cells| subtract_gradient(&Face { velocity: *velocity, cells, pressures }, density, dx, dt);
                *velocity = match materials {
                    [Material::Fluid, Material::Fluid] => pushed([Cell::Fluid; 2]),
                    [Material::Fluid, _] | [_, Material::Fluid] => {
                        let (first, second) = (if AXIS == 0 { (i - 1, j) } else { (i, j - 1) }, (i, j));
                        pushed([domain.seen(first, second, AXIS), domain.seen(second, first, AXIS)])
                    }
                    _ => continue,
                };
                sum += *velocity;
            }
        }
        sum
    }

    /// Gives `keep` the index and the divergence of each cell of fluid in some `rows`. Returns the largest's size.
    fn divergence(&self, velocity: &Velocity, rows: Range<usize>, mut keep: impl FnMut(usize, f64)) -> f64 {
        let (columns, mut most) = (self.domain.materials().columns, 0.0);
        Rules::in_one_call("divergence", self.rules.divergence, |divergence| {
            let mut sum = 0.0;
            for j in rows {
                self.domain.for_each_fluid_cell(j, |i, neighbours| {
                    let value = divergence(velocity, i, j, neighbours);
                    keep(j * columns + i, value);
                    sum += value;
                    if value.abs() > most {
                        most = value.abs();
                    }
                });
            }
            sum
        });
        most
    }
}

/// What the two cells hold beside each face of row `j`, from column `i` on.
#[inline]
fn pairs_along<const AXIS: usize, T: Copy>(cells: &Field<T>, i: usize, j: usize) -> impl Iterator<Item = [T; 2]> {
    let firsts = if AXIS == 0 { &cells.row(j)[i - 1..] } else { &cells.row(j - 1)[i..] };
    firsts.iter().zip(&cells.row(j)[i..]).map(|(&first, &second)| [first, second])
}
