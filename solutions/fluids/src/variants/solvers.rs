use authoring::{Variant, variants};
use given::*;

use crate::rules::extra_solver::conjugate_gradients;
use crate::rules::pressure::sweep;

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "sweep", sweep:
        ("a Jacobi sweep", "Each cell should see the values that this very sweep has already found.") =>
            |old, stencils, right_side| old.with_values(|i, j| old[(i, j)] + correction(&old, stencils, right_side, i, j));
        ("the neighbours with the wrong sign", "The coefficients are negative already, and their terms change sides.") =>
            |pressure, stencils, right_side| {
                sweep(pressure, &changed(stencils, |stencil| Stencil { sides: stencil.sides.map(|side| -side), ..stencil }), right_side)
            };
        ("dividing by 4", "That is the centre only in open fluid, and with a cell size of 1.") =>
            |pressure, stencils, right_side| sweep(pressure, &changed(stencils, |stencil| Stencil { centre: 4.0, ..stencil }), right_side);
        ("below and above swapped", "y is up, so the cell below is in row j − 1.") => |pressure, stencils, right_side| {
            let flipped = |Stencil { centre, sides }| Stencil { centre, sides: Sides { below: sides.above, above: sides.below, ..sides } };
            sweep(pressure, &changed(stencils, flipped), right_side)
        };
        ("cells that are not fluid set to zero", "Leave them as they are.") => |pressure, stencils, right_side| {
            let swept = sweep(pressure, stencils, right_side);
            swept.with_values(|i, j| if stencils[(i, j)].is_some() { swept[(i, j)] } else { 0.0 })
        };
        ("by residuals, a column at a time") => |mut pressure, stencils, right_side| {
            for (i, j) in (0..stencils.columns).flat_map(|i| (0..stencils.rows).map(move |j| (i, j))) {
                pressure[(i, j)] += correction(&pressure, stencils, right_side, i, j);
            }
            pressure
        };
        ("the rows swept from the top", "Each cell sees the new pressures of those before it, so the order matters.") =>
            |mut pressure, stencils, right_side| {
                for (i, j) in (0..stencils.rows).rev().flat_map(|j| (0..stencils.columns).map(move |i| (i, j))) {
                    pressure[(i, j)] += correction(&pressure, stencils, right_side, i, j);
                }
                pressure
            };
        ("the new pressure added to the old", "What you solve for is the cell's whole pressure.") =>
            |mut pressure, stencils, right_side| {
                for (i, j) in (0..stencils.rows).flat_map(|j| (0..stencils.columns).map(move |i| (i, j))) {
                    let own = pressure[(i, j)] * f64::from(stencils[(i, j)].is_some());
                    pressure[(i, j)] += own + correction(&pressure, stencils, right_side, i, j);
                }
                pressure
            };
    };
    all.extend(variants! { "conjugate-gradients", conjugate_gradients:
        ("steepest descent", "Each direction is just the residual. What keeps it from undoing the steps before?") =>
            |multiply, right_side, guess, tolerance, steps| {
                (0..steps).fold(guess, |x, _| conjugate_gradients(multiply, right_side, x, tolerance, 1))
            };
        ("the right side taken as the first residual", "That holds only when the guess is zero.") =>
            |multiply, right_side, guess, tolerance, steps| &guess + conjugate_gradients(multiply, right_side, 0.0 * &guess, tolerance, steps);
        ("the squared length held to the tolerance", "The tolerance is for the residual's length.") =>
            |multiply, right_side, guess, tolerance, steps| conjugate_gradients(multiply, right_side, guess, tolerance.sqrt(), steps);
        ("the tolerance scaled by the right side", "Many libraries do that, but this one is a plain length.") =>
            |multiply, right_side, guess, tolerance, steps| conjugate_gradients(multiply, right_side, guess, tolerance * right_side.norm(), steps);
        ("one step too many", "Count how often `x` moves when `max_steps` is 1.") =>
            |multiply, right_side, guess, tolerance, steps| conjugate_gradients(multiply, right_side, guess, tolerance, steps + 1);
        ("by making each direction conjugate to all before it") => by_gram_schmidt;
    });
    all
}

/// What a cell's pressure must gain for its equation to hold.
fn correction(pressure: &Field, stencils: &Field<Option<Stencil>>, right_side: &Field, i: usize, j: usize) -> f64 {
    stencils[(i, j)].map_or(0.0, |Stencil { centre, sides }| {
        let around = [(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)].into_iter().zip(sides.to_array());
        let left_side = centre * pressure[(i, j)] + around.map(|(cell, factor)| factor * pressure[cell]).sum::<f64>();
        (right_side[(i, j)] - left_side) / centre
    })
}

fn changed(stencils: &Field<Option<Stencil>>, change: fn(Stencil) -> Stencil) -> Field<Option<Stencil>> {
    stencils.with_values(|i, j| stencils[(i, j)].map(change))
}

fn by_gram_schmidt(
    multiply: Operator,
    right_side: &DVector<f64>,
    mut x: DVector<f64>,
    tolerance: f64,
    steps: usize,
) -> DVector<f64> {
    let mut earlier: Vec<(DVector<f64>, DVector<f64>)> = Vec::new();
    while earlier.len() < steps {
        let residual = right_side - multiply(&x);
        if residual.norm() <= tolerance {
            break;
        }
        let direction = earlier
            .iter()
            .fold(residual.clone(), |new, (old, product)| &new - new.dot(product) / old.dot(product) * old);
        let product = multiply(&direction);
        x += residual.dot(&direction) / direction.dot(&product) * &direction;
        earlier.push((direction, product));
    }
    x
}
