//! The case that the checks of a material share, and its pictures.

use grading::prelude::*;

use super::shared::*;
use super::views::{self, Points};
use crate::{Material, Matrix3};

#[derive(Serialize, Deserialize)]
pub struct Strained {
    pub f_rows: Rows,
    pub material: Material,
}

#[derive(Serialize, Deserialize)]
pub struct Stress {
    pub stress_rows: Rows,
}

/// A change to a deformation.
#[derive(Serialize, Deserialize)]
pub struct Changed<C> {
    pub state: C,
    pub df_rows: Rows,
}

#[derive(Serialize, Deserialize)]
pub struct Change {
    pub dp_rows: Rows,
}

pub const SHEARED: Rows = [[2.0, 1.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
pub const MIRRORED: Rows = [[3.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, -1.0]];
pub const QUARTER_TURN: Rows = [[0.0, -1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]];

impl Strained {
    pub fn example(f_rows: Rows) -> Self {
        Self { f_rows, material: EXAMPLE_MATERIAL }
    }

    fn random(random: &mut Random, sizes: [f64; 3]) -> Self {
        Self { f_rows: rows_of(rotation(random) * stretch(random, sizes)), material: material(random) }
    }

    pub fn ordinary(random: &mut Random) -> Vec<Self> {
        [SWOLLEN, SHRUNK, SWOLLEN].map(|sizes| Self::random(random, sizes)).into()
    }

    /// One that is inside out, and one that is exactly flat.
    pub fn crushed(random: &mut Random) -> Vec<Self> {
        let mut flat = Self::random(random, SWOLLEN);
        flat.f_rows[1] = [0.0; 3];
        vec![Self::random(random, INVERTED), flat]
    }

    pub fn f(&self) -> Matrix3<f64> {
        matrix_of(self.f_rows)
    }

    /// The size of stress that is drawn a metre long.
    pub fn unit(&self) -> f64 {
        self.material.mu * self.f().norm() + self.material.kappa * (self.f().determinant() - 1.0).abs()
    }

    pub fn draw_energy(&self, energy: &f64, canvas: &mut Canvas) -> Points {
        views::deformed_cube(canvas, &self.f());
        vec![views::bar(canvas, v(2, -1, 0), "Ψ", *energy, 5.0)]
    }

    pub fn draw_stress(&self, stress: &Stress, canvas: &mut Canvas) -> Points {
        views::columns_on_cube(canvas, &self.f(), &matrix_of(stress.stress_rows), "P", self.unit())
    }

    pub fn draw_change(&self, df_rows: Rows, change: &Change, canvas: &mut Canvas) -> Points {
        canvas.transformed((self.f() + 0.2 * matrix_of(df_rows)).to_homogeneous(), |canvas| {
            canvas.wire_box([-0.5; 3], [0.5; 3], Color::YELLOW.faded(0.6), 1.0);
            canvas.label([-0.5, -0.5, -0.5], "F + dF / 5", Color::YELLOW, authoring::Align::Left);
        });
        views::columns_on_cube(canvas, &self.f(), &matrix_of(change.dp_rows), "dP", 1.5 * self.unit())
    }
}

impl<C> Changed<C> {
    pub fn example(state: C) -> Self {
        Self { state, df_rows: [[1.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0; 3]] }
    }

    pub fn each(states: Vec<C>, random: &mut Random) -> Vec<Self> {
        states
            .into_iter()
            .map(|state| Self { state, df_rows: [0; 3].map(|_| vector(random, 0.3..1.2).into()) })
            .collect()
    }
}
