//! Conjugate gradients with a multigrid preconditioner. Its iterations hardly grow with the number of cells.
//!
//! Relaxation soon removes the errors that change from cell to cell, and barely touches the smooth ones. Those are
//! handed to a coarser grid, on which they are less smooth, and so on down to a single cell.

use authoring::{Result, bail};

use super::level::{BLACK, Level, RED};
use super::matrix::Matrix;
use crate::grid::{add_scaled, dot, largest};

/// A sound equation needs about six.
const MAX_ITERATIONS: usize = 100;

/// How many times both colours are relaxed, before the coarse grid and again after it.
const RELAXATIONS: usize = 2;

/// A grid's equations, with room for their unknowns `x` and right side `b`.
struct Grid {
    level: Level,
    x: Vec<f64>,
    b: Vec<f64>,
}

pub struct Multigrid {
    /// From the finest to the coarsest.
    grids: Vec<Grid>,
    direction: Vec<f64>,
    product: Vec<f64>,
}

impl Multigrid {
    pub fn new(finest: Matrix) -> Self {
        let zeros = vec![0.0; finest.centre.len()];
        let matrices =
            std::iter::successors(Some(finest), |fine| (fine.columns.max(fine.rows) > 3).then(|| fine.coarser()));
        let grids = matrices.map(|matrix| {
            let size = matrix.centre.len();
            Grid { level: Level::new(&matrix), x: vec![0.0; size], b: vec![0.0; size] }
        });
        Self { grids: grids.collect(), direction: zeros.clone(), product: zeros }
    }

    /// The matrix times `x`.
    pub fn times(&self, x: &[f64]) -> Vec<f64> {
        let mut product = vec![0.0; x.len()];
        multiply(&self.grids[0].level, x, &mut product);
        product
    }

    /// Improves `x` until no residual is above the `tolerance`, and returns the number of iterations.
    pub fn solve(&mut self, right_side: &[f64], tolerance: f64, x: &mut [f64]) -> Result<usize> {
        // The finest grid's right side is the residual, and a cycle turns that into an estimate of the error.
        let Self { grids, direction, product } = self;
        multiply(&grids[0].level, x, product);
        grids[0].b.iter_mut().zip(right_side.iter().zip(&*product)).for_each(|(left, (all, met))| *left = all - met);
        direction.fill(0.0);
        let mut last_alignment = f64::INFINITY;
        for iteration in 0..MAX_ITERATIONS {
            if largest(&grids[0].b) <= tolerance {
                return Ok(iteration);
            }
            cycle(grids);
            let Grid { level, x: estimate, b: residual } = &mut grids[0];
            let alignment = dot(residual, estimate);
            let kept = alignment / last_alignment;
            direction.iter_mut().zip(&*estimate).for_each(|(direction, new)| *direction = new + kept * *direction);
            multiply(level, direction, product);
            let length = alignment / dot(direction, product);
            if !length.is_normal() || length < 0.0 {
                break;
            }
            add_scaled(x, length, direction);
            add_scaled(residual, -length, product);
            last_alignment = alignment;
        }
        bail!(
            "the pressure solve did not converge. Either `stencil` is not positive definite, or `divergence` finds \
             fluid entering a closed space"
        )
    }
}

/// One V-cycle, which estimates the first grid's `x` from nothing.
///
/// The second half mirrors the first, since conjugate gradients needs a symmetric preconditioner.
fn cycle(grids: &mut [Grid]) {
    let [Grid { level, x, b }, coarser @ ..] = grids else { return };
    level.begin(x, b);
    level.relax(BLACK, x, b);
    for _ in 1..RELAXATIONS {
        level.relax(RED, x, b);
        level.relax(BLACK, x, b);
    }
    if !coarser.is_empty() {
        level.restrict(x, b, &mut coarser[0].b);
        cycle(coarser);
        level.prolong(&coarser[0].x, x);
    }
    for _ in 0..RELAXATIONS {
        level.relax(BLACK, x, b);
        level.relax(RED, x, b);
    }
}

fn multiply(level: &Level, x: &[f64], product: &mut [f64]) {
    level.multiply(RED, x, product);
    level.multiply(BLACK, x, product);
}
