//! Small fields for the checks' inputs and results.

use grading::prelude::*;

use crate::{Field, Particle, Stagger};

pub const STAGGERS: [Stagger; 3] = [Stagger::Centre, Stagger::XFace, Stagger::YFace];
pub const FACES: [Stagger; 2] = [Stagger::XFace, Stagger::YFace];

/// A field's samples, in the form that a failure prints as a matrix.
#[derive(Clone, Serialize, Deserialize)]
pub struct Samples {
    pub bottom_first_rows: Vec<Vec<f64>>,
}

impl Samples {
    pub fn typed<const N: usize>(rows: &[[i32; N]]) -> Self {
        Self::from_fn([N, rows.len()], |i, j| rows[j][i].into())
    }

    pub fn from_fn([columns, rows]: [usize; 2], mut value_at: impl FnMut(usize, usize) -> f64) -> Self {
        Self { bottom_first_rows: (0..rows).map(|j| (0..columns).map(|i| value_at(i, j)).collect()).collect() }
    }

    pub fn random(random: &mut Random, size: [usize; 2]) -> Self {
        Self::from_fn(size, |_, _| random.signed(1.0..5.0))
    }

    /// A rule's field may have any shape.
    pub fn of(field: &Field) -> Self {
        Self { bottom_first_rows: field.values.chunks(field.columns.max(1)).map(<[f64]>::to_vec).collect() }
    }

    pub fn values(&self) -> Vec<f64> {
        self.bottom_first_rows.concat()
    }

    pub fn field(&self, stagger: Stagger, dx: f64) -> Field {
        let (columns, rows) = (self.bottom_first_rows.first().map_or(0, Vec::len), self.bottom_first_rows.len());
        Field { stagger, dx, columns, rows, values: self.values() }
    }
}

/// A cell's side, well away from 1 so that leaving it out shows.
pub fn cell_size(random: &mut Random) -> f64 {
    random.range(0.2..0.6)
}

/// The point that is `place` cells from a field's first sample.
pub fn point_at(stagger: Stagger, dx: f64, place: Vector2<f64>) -> Vector2<f64> {
    (place + stagger.offset()) * dx
}

/// The handout's weight for a sample that is `gap` cells from a point.
pub fn tent(gap: Vector2<f64>) -> f64 {
    gap.map(|along| (1.0 - along.abs()).max(0.0)).product()
}

/// Stands in for the rule `sample`, by weighing every sample of the field. That is far too slow for a scene.
pub fn weighed(field: &Field, point: Vector2<f64>) -> f64 {
    let point = point.sup(&field.position(0, 0)).inf(&field.position(field.columns - 1, field.rows - 1));
    field.with_values(|i, j| tent((point - field.position(i, j)) / field.dx) * field[(i, j)]).values.iter().sum()
}

/// A particle without its affine matrix.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Droplet {
    pub position: Vector2<f64>,
    pub velocity: Vector2<f64>,
}

impl Droplet {
    pub fn typed(position: [f64; 2], velocity: [f64; 2]) -> Self {
        Self { position: position.into(), velocity: velocity.into() }
    }

    pub fn at(random: &mut Random, position: Vector2<f64>) -> Self {
        Self { position, velocity: signed_pair(random, 1.0..4.0) }
    }

    pub fn particle(&self) -> Particle {
        Particle::new(self.position, self.velocity)
    }
}

/// A vector with neither component near zero.
pub fn signed_pair(random: &mut Random, sizes: std::ops::Range<f64>) -> Vector2<f64> {
    Vector2::new(random.signed(sizes.clone()), random.signed(sizes))
}
