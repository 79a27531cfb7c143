//! Conjugate gradients with a multigrid preconditioner. Its iterations hardly grow with the number of cells.
//!
//! Relaxation soon removes the errors that change from cell to cell, and barely touches the smooth ones. Those are
//! handed to a coarser grid, on which they are less smooth, and so on down to a single cell.

use std::ops::Range;
use std::sync::Mutex;

use authoring::{Result, bail};

use super::layout::{BLACK, RED};
use super::level::{Level, MAX_PASSES};
use super::matrix::Matrix;
use super::order::{gather, scatter};
use crate::grid::{Band, add_scaled, dot};

/// A sound equation needs about six.
const MAX_ITERATIONS: usize = 100;

/// How many times both colours are relaxed, before the coarse grid and again after it.
const RELAXATIONS: usize = 2;
const _: () = assert!(2 * RELAXATIONS < MAX_PASSES);

pub struct Multigrid {
    /// From the finest to the coarsest.
    levels: Vec<Level>,
    /// The last solve's vectors, for the next to use. Solves that run side by side each need their own.
    spare: Mutex<Option<Workspace>>,
}

/// These are all in multigrid's own order.
struct Workspace {
    grids: Vec<Grid>,
    solution: Vec<f64>,
    direction: Vec<f64>,
    product: Vec<f64>,
}

/// Room for a level's unknowns `x` and right side `b`.
struct Grid {
    x: Vec<f64>,
    b: Vec<f64>,
}

impl Multigrid {
    pub fn new(finest: Matrix) -> Self {
        let matrices =
            std::iter::successors(Some(finest), |fine| (fine.columns.max(fine.rows) > 3).then(|| fine.coarser()));
        Self { levels: matrices.map(|matrix| Level::new(&matrix)).collect(), spare: Mutex::default() }
    }

    /// The matrix times `x`.
    pub fn times(&self, x: &[f64]) -> Vec<f64> {
        let finest = &self.levels[0];
        let (mut sorted, mut sorted_product, mut product) = (finest.zeros(), finest.zeros(), vec![0.0; x.len()]);
        finest.map_bands([&mut sorted], |[mut sorted], _| gather(&finest.footprint, x, &mut sorted));
        finest.map_bands([&mut sorted_product], |[mut product], _| finest.multiply(&sorted, &mut product));
        finest.map_bands([&mut product], |[mut product], _| scatter(&finest.footprint, &sorted_product, &mut product));
        product
    }

    /// Improves `x` until no residual is above the `tolerance`, and returns the number of iterations.
    pub fn solve(&self, right_side: &[f64], tolerance: f64, x: &mut [f64]) -> Result<usize> {
        let spare = || self.spare.lock().expect("nothing panics under this lock");
        let (finest, kept) = (&self.levels[0], spare().take());
        let mut workspace = kept.unwrap_or_else(|| Workspace {
            grids: self.levels.iter().map(|level| Grid { x: level.zeros(), b: level.zeros() }).collect(),
            solution: finest.zeros(),
            direction: finest.zeros(),
            product: finest.zeros(),
        });
        finest.map_bands([&mut workspace.solution, &mut workspace.grids[0].b], |[mut solution, mut b], _| {
            gather(&finest.footprint, x, &mut solution);
            gather(&finest.footprint, right_side, &mut b);
        });
        let iterations = self.descend(&mut workspace, tolerance)?;
        finest.map_bands([x], |[mut x], _| scatter(&finest.footprint, &workspace.solution, &mut x));
        *spare() = Some(workspace);
        Ok(iterations)
    }

    fn descend(&self, workspace: &mut Workspace, tolerance: f64) -> Result<usize> {
        // The finest grid's right side becomes the residual, and a cycle turns that into an estimate of the error.
        let (finest, Workspace { grids, solution: x, direction, product }) = (&self.levels[0], workspace);
        let mut are_met =
            finest.map_bands([&mut grids[0].b, direction, product], |[mut residual, mut direction, mut met], fluid| {
                fluid.iter().for_each(|cells| direction.part(cells).fill(0.0));
                finest.multiply(x, &mut met);
                lower(&mut residual, fluid, 1.0, met, tolerance)
            });
        let mut last_alignment = f64::INFINITY;
        for iteration in 0..MAX_ITERATIONS {
            if !are_met.contains(&false) {
                return Ok(iteration);
            }
            cycle(&self.levels, grids);
            let Grid { x: estimate, b: residual } = &mut grids[0];
            let alignment: f64 = finest.map_bands([], |[], fluid| dot_over(fluid, residual, estimate)).iter().sum();
            let kept = alignment / last_alignment;
            finest.map_bands([direction], |[mut direction], fluid| {
                for cells in fluid {
                    let pairs = direction.part(cells).iter_mut().zip(&estimate[cells.clone()]);
                    pairs.for_each(|(direction, new)| *direction = new + kept * *direction);
                }
            });
            let curvatures = finest.map_bands([product], |[mut product], fluid| {
                finest.multiply(direction, &mut product);
                fluid.iter().map(|cells| dot(&direction[cells.clone()], product.part(cells))).sum::<f64>()
            });
            let length = alignment / curvatures.iter().sum::<f64>();
            if !length.is_normal() || length < 0.0 {
                break;
            }
            are_met = finest.map_bands([x, residual, product], |[mut x, mut residual, product], fluid| {
                fluid.iter().for_each(|cells| add_scaled(x.part(cells), length, &direction[cells.clone()]));
                lower(&mut residual, fluid, length, product, tolerance)
            });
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
fn cycle(levels: &[Level], grids: &mut [Grid]) {
    let ([level, coarser_levels @ ..], [Grid { x, b }, coarser @ ..]) = (levels, grids) else { return };
    let colour_of = |pass: usize| [RED, BLACK][pass % 2];
    level.in_passes(x, 2 * RELAXATIONS, |pass, rows, x| match pass {
        0 => level.begin(x, b),
        _ => level.relax(colour_of(pass), rows, x, b),
    });
    if let (Some(coarse_level), Some(coarse)) = (coarser_levels.first(), coarser.first_mut()) {
        coarse_level.map_bands([&mut coarse.b], |[mut sums], fluid| {
            fluid.iter().for_each(|cells| sums.part(cells).fill(0.0));
            level.restrict(x, b, &mut sums);
        });
        cycle(coarser_levels, coarser);
    }
    level.in_passes(x, 2 * RELAXATIONS + 1, |pass, rows, x| match pass {
        0 => coarser.iter().take(1).for_each(|coarse| level.prolong(&coarse.x, x)),
        _ => level.relax(colour_of(pass), rows, x, b),
    });
}

fn dot_over(stretches: &[Range<usize>], first: &[f64], second: &[f64]) -> f64 {
    stretches.iter().map(|cells| dot(&first[cells.clone()], &second[cells.clone()])).sum()
}

/// Takes `factor` times a `product` from a band's `residual`, and returns whether all that is left is within `tolerance`.
fn lower(residual: &mut Band, fluid: &[Range<usize>], factor: f64, mut product: Band, tolerance: f64) -> bool {
    let mut is_over = false;
    for cells in fluid {
        for (left, met) in residual.part(cells).iter_mut().zip(product.part(cells)) {
            *left -= factor * *met;
            is_over |= left.abs() > tolerance;
        }
    }
    !is_over
}
