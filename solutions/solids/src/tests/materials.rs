//! Holds both materials to Hooke's law, and their derivatives to finite differences.

use given::Matrix3;

use super::*;
use crate::rules::{extra_corotated, material};

type Energy = fn(&Matrix3<f64>, given::Material) -> f64;
type Stress = fn(&Matrix3<f64>, given::Material) -> Matrix3<f64>;

const MATERIALS: [(Energy, Stress); 2] = [
    (material::energy, material::stress),
    (
        |f, constants| extra_corotated::energy(f, &extra_corotated::polar(f), constants),
        |f, constants| extra_corotated::stress(f, &extra_corotated::polar(f), constants),
    ),
];

#[test]
fn a_small_pull_meets_youngs_modulus_and_leaves_the_sides_free() {
    for ((_, stress), poisson) in MATERIALS.into_iter().flat_map(|both| [0.0, 0.3, 0.49].map(|poisson| (both, poisson)))
    {
        let strain: Vector3<f64> = 1e-7 * Vector3::new(1.0, -poisson, -poisson);
        let found = stress(&Matrix3::from_diagonal(&strain.add_scalar(1.0)), material::material(7.0, poisson)) / 1e-7;
        assert!((found - Matrix3::from_diagonal(&Vector3::new(7.0, 0.0, 0.0))).amax() < 1e-4, "{found}");
    }
}

#[test]
fn each_stress_is_the_slope_of_its_energy_even_inside_out() {
    let (constants, df) = (material::material(7.0, 0.3), Matrix3::new(0.3, -1.0, 0.2, 0.5, 0.1, -0.7, 0.9, 0.4, -0.6));
    for ((energy, stress), sign) in MATERIALS.into_iter().flat_map(|both| [(both, 1.0), (both, -1.0)]) {
        let f = sign * Matrix3::new(1.4, 0.3, -0.2, -0.5, 0.9, 0.1, 0.2, 0.4, 0.5);
        let slope = (energy(&(f + 1e-5 * df), constants) - energy(&(f - 1e-5 * df), constants)) / 2e-5;
        assert_near(stress(&f, constants).dot(&df), slope, 1e-6);
    }
}
