use authoring::{Variant, variants};
use given::*;

use super::shared::NO_CELL_SIZE;
use crate::rules::advection::sample;
use crate::rules::extra_smoke::confinement;
use crate::rules::forces::{buoyancy, diffuse};

const GUARD: f64 = 1e-20;

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "buoyancy", buoyancy:
        ("the ambient temperature left out", "Air as warm as the room should stay where it is.") =>
            |temperature, dye, i, j, air| buoyancy(temperature, dye, i, j, &Air { ambient: 0.0, ..*air });
        ("dye that lifts", "Dye is heavier than air, and y is up.") =>
            |temperature, dye, i, j, air| buoyancy(temperature, dye, i, j, &Air { weight: -air.weight, ..*air });
        ("one cell's values used for the face", "The face is half a cell below that centre.") =>
            |temperature, dye, i, j, air| (temperature[(i, j)] - air.ambient) * air.lift - dye[(i, j)] * air.weight;
        ("the top face taken for the bottom one", "`v[(i, j)]` lies between rows j − 1 and j.") =>
            |temperature, dye, i, j, air| buoyancy(temperature, dye, i, (j + 1).min(dye.rows - 1), air);
        ("by sampling at the face") => |temperature, dye, i, j, air| {
            let face = dye.position(i, j) - Vector2::y() * dye.dx / 2.0;
            -air.weight * sample(dye, face) - air.lift * (air.ambient - sample(temperature, face))
        };
    };
    all.extend(variants! { "viscosity", viscosity:
        (NO_CELL_SIZE.0, NO_CELL_SIZE.1) => |field, i, j, viscosity, dt| diffuse(field, i, j, viscosity * field.dx.powi(2), dt);
        ("dividing by dx only once", "The Laplacian is a second derivative.") =>
            |field, i, j, viscosity, dt| diffuse(field, i, j, viscosity * field.dx, dt);
        ("the sign of the pressure's stencil", "That one is minus the Laplacian. Viscosity must lower a peak.") =>
            |field, i, j, viscosity, dt| diffuse(field, i, j, -viscosity, dt);
        ("only the change returned", "The result replaces the sample.") =>
            |field, i, j, viscosity, dt| diffuse(field, i, j, viscosity, dt) - field[(i, j)];
        ("the sample taken off only twice", "Each of the two second derivatives takes it off twice.") =>
            |field, i, j, viscosity, dt| diffuse(field, i, j, viscosity, dt) + 2.0 * field[(i, j)] * viscosity * dt / field.dx.powi(2);
        ("spreading along x alone", "The Laplacian has a second derivative along y too.") =>
            |field, i, j, viscosity, dt| diffuse(&field.with_values(|column, _| field[(column, j)]), i, j, viscosity, dt);
        ("as a weighted mean") => |field, i, j, viscosity, dt| {
            let share = viscosity / field.dx * dt / field.dx;
            let around = [(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)].map(|face| share * field[face]);
            (1.0 - 4.0 * share) * field[(i, j)] + around.iter().sum::<f64>()
        };
    });
    all.extend(variants! { "confinement", confinement:
        ("the cross product the wrong way round", "That slows each vortex down. Try it on one that turns anticlockwise.") =>
            |vorticity, i, j, epsilon| -confinement(vorticity, i, j, epsilon);
        ("the gradient of ω rather than of its size", "A clockwise vortex is a hollow in ω, and N must still point to its middle.") =>
            |vorticity, i, j, epsilon| push(gradient(vorticity, i, j, |value| value), vorticity, i, j, epsilon, GUARD);
        ("the size of ω in the cross product", "Only N uses the size. A clockwise vortex must be pushed clockwise.") =>
            |vorticity, i, j, epsilon| vorticity[(i, j)].signum() * confinement(vorticity, i, j, epsilon);
        ("the sizes of the differences", "Take the size of each ω first, and then the difference. N may point left or down.") =>
            |vorticity, i, j, epsilon| push(gradient(vorticity, i, j, |value| value).abs(), vorticity, i, j, epsilon, GUARD);
        ("the gradient not normalised", "N gives only a direction.") =>
            |vorticity, i, j, epsilon| gradient(vorticity, i, j, f64::abs).norm() * confinement(vorticity, i, j, epsilon);
        ("normalising a gradient of zero", "Where the vorticity is level, N has no direction.") =>
            |vorticity, i, j, epsilon| push(gradient(vorticity, i, j, f64::abs), vorticity, i, j, epsilon, 0.0);
        ("with a cross product in three dimensions") =>
            |vorticity, i, j, epsilon| push(gradient(vorticity, i, j, f64::abs), vorticity, i, j, epsilon, GUARD);
    });
    all
}

/// The gradient of some `measure` of the vorticity.
fn gradient(vorticity: &Field, i: usize, j: usize, measure: fn(f64) -> f64) -> Vector2<f64> {
    let slope = |before, after| (measure(vorticity[after]) - measure(vorticity[before])) / (2.0 * vorticity.dx);
    Vector2::new(slope((i - 1, j), (i + 1, j)), slope((i, j - 1), (i, j + 1)))
}

fn push(uphill: Vector2<f64>, vorticity: &Field, i: usize, j: usize, epsilon: f64, guard: f64) -> Vector2<f64> {
    let spin = nalgebra::Vector3::z() * vorticity[(i, j)];
    (uphill / (uphill.norm() + guard)).push(0.0).cross(&spin).xy() * vorticity.dx * epsilon
}
