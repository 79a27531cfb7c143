use std::sync::Arc;

use grading::prelude::*;

use super::implicit::random_step;
use super::shared::*;
use super::views::Points;
use crate::fem::Pattern;
use crate::{BlockMatrix, Matrix3, Rules, Step};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![matrix()]
}

/// Two vertices, so that the matrix has six rows.
#[derive(Serialize, Deserialize)]
struct Stiff {
    step: Step,
    stiffness_rows: [[f64; 6]; 6],
}

#[derive(Serialize, Deserialize)]
struct Dense {
    matrix_rows: [[f64; 6]; 6],
}

/// The stiffness of a spring between two vertices, from its block.
fn spring(block: Matrix3<f64>) -> [[f64; 6]; 6] {
    std::array::from_fn(|i| {
        std::array::from_fn(|j| if i / 3 == j / 3 { block[(i % 3, j % 3)] } else { 0.0 - block[(i % 3, j % 3)] })
    })
}

fn matrix() -> Task<Rules> {
    let case = |random: &mut Random| Stiff {
        step: random_step(random),
        stiffness_rows: spring(stretch(random, [9.0, 5.0, 2.0])),
    };
    let probe = |rules: &Rules, case: &Stiff| {
        let mut stiffness = BlockMatrix::zeros(Arc::new(Pattern::joining(2, &[[0, 1]])));
        for (a, b) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            stiffness.add(a, b, Matrix3::from_fn(|i, j| case.stiffness_rows[3 * a + i][3 * b + j]));
        }
        let matrix = rules.matrix(&case.step, stiffness);
        Dense {
            matrix_rows: std::array::from_fn(|i| std::array::from_fn(|j| matrix.block(i / 3, j / 3)[(i % 3, j % 3)])),
        }
    };
    let step = Step {
        positions: vec![v(0, 0, 0), v(1, 0, 0)],
        velocities: vec![v(0, 0, 0); 2],
        masses: vec![2.0, 3.0],
        dt: 0.5,
    };
    let hints = &[
        "Differentiate your gradient once more. The part from U is `stiffness`, which is in the matrix already.",
        "A vertex's inertia depends on its own position alone, and alike along each axis: a number times `Matrix3::identity()`.",
    ];
    Task::required("matrix", hints).check(
        Check::new("values", 3, several(2, case), probe)
            .example(Stiff { step, stiffness_rows: spring(Matrix3::from_diagonal(&v(5, 0, 0))) })
            .snapshot(FIVE)
            .shown(|_| Camera::flat([2.5, -2.5], 9.0), draw_matrix),
    )
}

/// Each entry is a bar, in its row and column.
fn draw_matrix(_: &Stiff, result: &Dense, canvas: &mut Canvas) -> Points {
    let mut tops = Vec::new();
    for (i, row) in result.matrix_rows.iter().enumerate() {
        let name = format!("vertex {}, {}", i / 3, ["x", "y", "z"][i % 3]);
        canvas.label([-0.5, -(i as f64)], name, Color::INK, authoring::Align::Left);
        for (j, &entry) in row.iter().enumerate() {
            let foot = Vector3::new(j as f64, -(i as f64), 0.0);
            let top = foot + 0.8 * entry / (10.0 + entry.abs()) * Vector3::y();
            canvas.line(foot, top, if i / 3 == j / 3 { Color::GREEN } else { Color::SKY }, 10.0);
            canvas.label(top, grading::number(entry, 3), Color::INK, authoring::Align::Right);
            tops.push(top);
        }
    }
    tops
}
