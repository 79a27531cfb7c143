//! The pressure equation, from the rule `stencil`, and the three ways to solve it.

use std::cell::Cell;
use std::ops::Range;

use authoring::{Result, ensure};

use super::matrix::Matrix;
use super::multigrid::Multigrid;
use super::stencils::Stencils;
use crate::grid::{Domain, Material, largest};
use crate::{DVector, Field, Rules};

/// How many sweeps are made between looks at the residual.
const SWEEPS_BETWEEN_TESTS: usize = 10;

authoring::choice! {
    /// How the pressure is found.
    pub enum Method {
        Multigrid = "multigrid",
        GaussSeidel = "gauss-seidel",
        ConjugateGradients = "conjugate-gradients",
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Solver {
    pub method: Method,
    /// How many iterations the student's own solvers may take.
    pub max_iterations: usize,
}

pub struct Solve {
    pub iterations: usize,
    pub converged: bool,
}

/// One equation for each cell of fluid.
pub struct Equations {
    stencils: Stencils,
    /// The runs of cells that are not fluid, where the pressure is zero.
    dry: Vec<Range<usize>>,
    multigrid: Multigrid,
}

impl Equations {
    pub fn assemble(rules: &Rules, domain: &Domain) -> Result<Self> {
        let stencils = Stencils::of(rules, domain);
        Ok(Self { multigrid: Multigrid::new(Matrix::of(&stencils, domain)?), stencils, dry: dry_runs(domain) })
    }

    /// Improves `pressure` until the largest residual is within the `tolerance`.
    ///
    /// The student's solvers may run out of iterations, which is their lesson. If multigrid does, that is an error.
    pub fn solve(
        &self,
        rules: &Rules,
        solver: Solver,
        right_side: &Field,
        tolerance: f64,
        pressure: &mut Field,
    ) -> Result<Solve> {
        if tolerance == 0.0 {
            pressure.values.fill(0.0);
        }
        self.dry.iter().for_each(|range| pressure.values[range.clone()].fill(0.0));
        let own = match solver.method {
            Method::Multigrid => None,
            Method::GaussSeidel => Some(self.sweep(rules, right_side, tolerance, solver.max_iterations, pressure)?),
            Method::ConjugateGradients => {
                authoring::attempt(|| self.descend(rules, right_side, tolerance, solver.max_iterations, pressure))
                    .transpose()?
            }
        };
        Ok(match own {
            Some(iterations) => Solve { iterations, converged: self.residual(right_side, pressure) <= tolerance },
            None => {
                let iterations = self.multigrid.solve(&right_side.values, tolerance, &mut pressure.values)?;
                Solve { iterations, converged: true }
            }
        })
    }

    /// Repeats the rule `sweep`, and returns how many times.
    fn sweep(
        &self,
        rules: &Rules,
        right_side: &Field,
        tolerance: f64,
        most: usize,
        pressure: &mut Field,
    ) -> Result<usize> {
        let stencils = self.stencils.on(right_side);
        for sweeps in 0..most {
            if sweeps % SWEEPS_BETWEEN_TESTS == 0 && self.residual(right_side, pressure) <= tolerance {
                return Ok(sweeps);
            }
            *pressure = right_side.same_shape(rules.sweep(pressure.clone(), &stencils, right_side), "sweep")?;
        }
        Ok(most)
    }

    /// Runs the rule `conjugate-gradients`, and returns how many steps it took.
    fn descend(
        &self,
        rules: &Rules,
        right_side: &Field,
        tolerance: f64,
        most: usize,
        pressure: &mut Field,
    ) -> Result<usize> {
        let (size, products) = (pressure.values.len(), Cell::new(0usize));
        let multiply = |vector: &DVector<f64>| {
            assert_eq!(vector.len(), size, "`multiply` needs a vector as long as the right side");
            products.set(products.get() + 1);
            DVector::from_vec(self.multigrid.times(vector.as_slice()))
        };
        let [target, guess] = [right_side, pressure].map(|field| DVector::from_column_slice(&field.values));
        let found = rules.conjugate_gradients(&multiply, &target, guess, tolerance, most);
        ensure!(found.len() == size, "`conjugate-gradients` must return a vector as long as its guess");
        pressure.values.copy_from_slice(found.as_slice());
        Ok(products.get().saturating_sub(1).min(most))
    }

    fn residual(&self, right_side: &Field, pressure: &Field) -> f64 {
        let mut residual = self.multigrid.times(&pressure.values);
        residual.iter_mut().zip(&right_side.values).for_each(|(product, target)| *product -= target);
        largest(&residual)
    }
}

fn dry_runs(domain: &Domain) -> Vec<Range<usize>> {
    let (materials, footprint) = (domain.materials(), domain.footprint());
    let (mut dry, mut last_wet_end) = (Vec::new(), 0);
    for j in 0..footprint.height() {
        let mut start = j * materials.columns + footprint.span(j).start;
        for run in materials.row(j)[footprint.span(j)].chunk_by(PartialEq::eq) {
            if run[0] == Material::Fluid {
                dry.push(last_wet_end..start);
                last_wet_end = start + run.len();
            }
            start += run.len();
        }
    }
    dry.push(last_wet_end..materials.values.len());
    dry
}
