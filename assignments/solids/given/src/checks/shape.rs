use grading::prelude::*;

use super::shared::*;
use super::views::{self, Points};
use crate::{Corners, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![rest_shape(), masses()]
}

#[derive(Serialize, Deserialize)]
struct AtRest {
    corners: Corners,
}

#[derive(Serialize, Deserialize)]
struct Inverse {
    inverse_edges_rows: Rows,
}

pub(super) fn example_corners() -> Corners {
    [v(0, 0, 0), v(2, 0, 0), v(0, 1, 0), v(0, 0, 3)]
}

/// A tetrahedron of positive orientation, with no edge along an axis and no corner at the origin.
pub(super) fn random_corners(random: &mut Random) -> Corners {
    let (origin, edges) = (vector(random, 0.4..1.0), rotation(random) * stretch(random, [2.6, 2.0, 1.4]));
    [origin, origin + edges.column(0), origin + edges.column(1), origin + edges.column(2)]
}

fn rest_shape() -> Task<Rules> {
    let cases = || several(4, |random| AtRest { corners: random_corners(random) });
    let example = || AtRest { corners: example_corners() };
    let camera = |case: &AtRest| views::around(case.corners);
    let volume = |rules: &Rules, case: &AtRest| rules.rest_shape(&case.corners).volume;
    let inverse = |rules: &Rules, case: &AtRest| Inverse {
        inverse_edges_rows: rows_of(rules.rest_shape(&case.corners).inverse_edges),
    };
    let both_ways = |rules: &Rules, &AtRest { corners: [a, b, c, d] }: &AtRest| {
        [[a, b, c, d], [a, b, d, c]].map(|corners| rules.rest_shape(&corners).volume)
    };
    let hints = &[
        "Subtract corner 0 from each of the others. `Matrix3::from_columns(&[a, b, c])` puts three vectors side by side.",
        "The determinant of three edges is the volume of the slanted box that they span. How many such tetrahedra fill it?",
        "`try_inverse()` gives an `Option`; you may `unwrap()` it. Swapping two corners changes the determinant's sign.",
    ];
    Task::required("rest-shape", hints)
        .check(Check::new("volume", 2, cases(), volume).example(example()).snapshot(FIVE).shown(camera, draw_volume))
        .check(Check::new("edges", 3, cases(), inverse).example(example()).snapshot(FIVE).shown(camera, draw_inverse))
        .check(
            Check::new("mirrored", 1, cases(), both_ways)
                .example(example())
                .covers("when the corners come in the other orientation")
                .law(|_, rows, verdict| {
                    let [volume, mirrored] = rows[0];
                    verdict.at_least("The volume", volume, 1e-3);
                    verdict.near("With corners 2 and 3 swapped, the volume", mirrored, volume, FIVE);
                })
                .shown(camera, |case, [_, mirrored], canvas| draw_volume(case, mirrored, canvas)),
        )
}

fn draw_volume(case: &AtRest, volume: &f64, canvas: &mut Canvas) -> Points {
    views::tetrahedron(canvas, &case.corners, "X", Color::SKY);
    vec![views::bar(canvas, case.corners.iter().sum::<Vector3<f64>>() / 4.0, "volume", *volume, 1.0)]
}

/// Each row of the inverse is perpendicular to the face opposite one corner.
fn draw_inverse(case: &AtRest, inverse: &Inverse, canvas: &mut Canvas) -> Points {
    views::tetrahedron(canvas, &case.corners, "X", Color::SKY);
    let row = |(index, row): (usize, &[f64; 3])| {
        views::arrow(canvas, case.corners[index + 1], (*row).into(), &format!("row {index}"), Color::GREEN)
    };
    inverse.inverse_edges_rows.iter().enumerate().map(row).collect()
}

#[derive(Serialize, Deserialize)]
struct Joined {
    vertices: usize,
    tetrahedra: Vec<[usize; 4]>,
    volumes: Vec<f64>,
    density: f64,
}

fn masses() -> Task<Rules> {
    // A strip, in which each element shares a face with the next.
    let strip = |random: &mut Random| {
        let count = random.index(3..6);
        let element = |first: usize| std::array::from_fn(|corner| first + (corner + first) % 4);
        let volumes = (0..count).map(|element| random.range(0.3..0.9) + (element % 3) as f64).collect();
        Joined {
            vertices: count + 3,
            tetrahedra: (0..count).map(element).collect(),
            volumes,
            density: random.range(2.0..5.0),
        }
    };
    let example =
        Joined { vertices: 5, tetrahedra: vec![[0, 1, 2, 3], [1, 2, 3, 4]], volumes: vec![1.0, 2.0], density: 8.0 };
    let probe =
        |rules: &Rules, case: &Joined| rules.masses(case.vertices, &case.tetrahedra, &case.volumes, case.density);
    let hints = &[
        "An element's mass is its volume times the density. Each of its four corners gets an equal share.",
        "Start from `vec![0.0; vertices]`, and loop over the elements. A vertex in several of them gets a share from each.",
    ];
    let camera = |case: &Joined| views::around((0..case.vertices).map(on_strip));
    Task::required("masses", hints).check(
        Check::new("values", 4, several(3, strip), probe).example(example).snapshot(FIVE).shown(camera, draw_masses),
    )
}

/// The case has no positions, so its strip is drawn as a helix of regular tetrahedra.
fn on_strip(vertex: usize) -> Vector3<f64> {
    let (sin, cos) = (2.3 * vertex as f64).sin_cos();
    Vector3::new(0.95 * vertex as f64, 1.56 * cos, 1.56 * sin)
}

#[allow(clippy::ptr_arg, reason = "a view is given the probe's own type")]
fn draw_masses(case: &Joined, masses: &Vec<f64>, canvas: &mut Canvas) -> Points {
    for corners in &case.tetrahedra {
        let path = [0, 1, 2, 3, 0, 2, 1, 3].map(|corner| on_strip(corners[corner]));
        canvas.polyline(path, Color::SKY, 2.0);
    }
    let bar = |(vertex, &mass)| views::bar(canvas, on_strip(vertex), &format!("m{vertex}"), mass, 4.0);
    masses.iter().take(case.vertices).enumerate().map(bar).collect()
}
