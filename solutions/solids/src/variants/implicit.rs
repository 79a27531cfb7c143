use authoring::{Variant, variants};
use given::*;

use crate::rules::implicit::{gradient, matrix, objective};

const SCALED: &str = "That has the same minimum, but the three rules must agree: here U has a coefficient of 1.";
const NO_VELOCITY: &str = "With no force a vertex keeps moving. Measure from where it would coast to.";

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "objective", objective:
        ("multiplied through by dt²", SCALED) => |step, trial, potential| step.dt.powi(2) * objective(step, trial, potential);
        ("the potential subtracted", "This is no Lagrangian. Φ's gradient must hold plus the gradient of U.") =>
            |step, trial, potential| objective(step, trial, -potential);
        ("no velocity", NO_VELOCITY) => |step, trial, potential| objective(&stopped(step), trial, potential);
        ("no half", "The gradient of |x − y|² is twice x − y.") =>
            |step, trial, potential| 2.0 * objective(step, trial, 0.0) + potential;
        ("a distance that is not squared", "The term for inertia is an energy, like ½ m v². Use `norm_squared`.") =>
            |step, trial, potential| {
                let term = |i: usize| step.masses[i] * (trial[i] - step.positions[i] - step.dt * step.velocities[i]).norm();
                potential + (0..trial.len()).map(term).sum::<f64>() / (2.0 * step.dt.powi(2))
            };
        ("in the new velocities, with a constant dropped") => |step, trial, potential| {
            let term = |i: usize| {
                let velocity = (trial[i] - step.positions[i]) / step.dt;
                step.masses[i] * velocity.dot(&(velocity / 2.0 - step.velocities[i]))
            };
            potential + (0..trial.len()).map(term).sum::<f64>()
        };
    };
    all.extend(variants! { "gradient", gradient:
        ("the force in place of the gradient", "You added the forces. They are MINUS the gradient of U, which is what Φ holds.") =>
            |step, trial, forces| gradient(step, trial, &scaled(forces, -1.0));
        ("the net force, which points downhill", "Every sign is reversed. Return the gradient; Newton's loop negates it.") =>
            |step, trial, forces| scaled(&gradient(step, trial, forces), -1.0);
        ("multiplied through by dt²", SCALED) => |step, trial, forces| scaled(&gradient(step, trial, forces), step.dt.powi(2));
        ("no velocity", NO_VELOCITY) => |step, trial, forces| gradient(&stopped(step), trial, forces);
        ("as mass times acceleration, less the force") => |step, trial, forces| {
            let acceleration = |i: usize| ((trial[i] - step.positions[i]) / step.dt - step.velocities[i]) / step.dt;
            (0..trial.len()).map(|i| step.masses[i] * acceleration(i) - forces[i]).collect()
        };
    });
    all.extend(variants! { "matrix", matrix:
        ("the force's derivative in place of the stiffness", "Books subtract ∂f/∂x. `stiffness` is minus that already.") =>
            |step, stiffness| matrix(step, times(stiffness, -1.0));
        ("multiplied through by dt²", SCALED) => |step, stiffness| times(matrix(step, stiffness), step.dt.powi(2));
        ("dt not squared", "The matrix is in N/m, which is kg/s².") =>
            |step, stiffness| matrix(&Step { dt: step.dt.sqrt(), ..step.clone() }, stiffness);
        ("M + dt² K, and then divided") => |step, stiffness| {
            let mut sum = times(stiffness, step.dt.powi(2));
            (0..sum.vertices()).for_each(|i| sum.add(i, i, Matrix3::from_diagonal_element(step.masses[i])));
            times(sum, step.dt.powi(-2))
        };
    });
    all
}

fn stopped(step: &Step) -> Step {
    Step { velocities: scaled(&step.velocities, 0.0), ..step.clone() }
}

fn scaled(vectors: &[Vector3<f64>], factor: f64) -> Vec<Vector3<f64>> {
    vectors.iter().map(|vector| factor * vector).collect()
}

fn times(mut matrix: BlockMatrix, factor: f64) -> BlockMatrix {
    matrix.scale(factor);
    matrix
}
