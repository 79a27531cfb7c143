//! What several files of checks need.

use std::ops::Range;

use grading::prelude::*;

use crate::nalgebra::Rotation3;
use crate::{Material, Matrix3, Particle};

/// A matrix row by row, as a failure prints it.
pub type Rows = [[f64; 3]; 3];

pub const FIVE: Tolerance = Tolerance::FIVE_DIGITS;

pub fn rows_of(matrix: Matrix3<f64>) -> Rows {
    matrix.transpose().into()
}

pub fn matrix_of(rows: Rows) -> Matrix3<f64> {
    Matrix3::from(rows).transpose()
}

pub fn listed(matrix: Matrix3<f64>) -> Vec<Vec<f64>> {
    rows_of(matrix).map(Vec::from).into()
}

pub fn v(x: i32, y: i32, z: i32) -> Vector3<f64> {
    Vector3::new(x, y, z).cast()
}

/// A vector whose components are each safely not zero.
pub fn vector(random: &mut Random, sizes: Range<f64>) -> Vector3<f64> {
    Vector3::from_fn(|_, _| random.signed(sizes.clone()))
}

/// A rotation that is far from both no turn and a half turn.
pub fn rotation(random: &mut Random) -> Matrix3<f64> {
    Rotation3::new(vector(random, 0.4..1.0)).into()
}

/// A symmetric matrix with these principal stretches, each varied a little, along random axes.
pub fn stretch(random: &mut Random, sizes: [f64; 3]) -> Matrix3<f64> {
    let axes = rotation(random);
    axes * Matrix3::from_diagonal(&sizes.map(|size| size * random.range(0.92..1.08)).into()) * axes.transpose()
}

/// Principal stretches that swell an element, that shrink it, and that turn it inside out.
pub const SWOLLEN: [f64; 3] = [1.9, 1.4, 0.8];
pub const SHRUNK: [f64; 3] = [1.3, 0.7, 0.4];
pub const INVERTED: [f64; 3] = [1.9, 1.3, -0.5];

pub const EXAMPLE_MATERIAL: Material = Material { mu: 2.0, lambda: 4.0, kappa: 6.0 };

pub fn material(random: &mut Random) -> Material {
    let (mu, lambda) = (random.range(1.5..2.5), random.range(3.0..5.0));
    Material { mu, lambda, kappa: mu + lambda }
}

pub fn particle(position: Vector3<f64>, inverse_mass: f64) -> Particle {
    Particle { position, inverse_mass }
}
