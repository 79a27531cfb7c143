use authoring::{Variant, variants};
use given::*;

use crate::rules::element::{deformation, forces, masses, rest_shape};

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "rest-shape", rest_shape:
        ("the volume of the whole box", "The determinant measures the box that three edges span. A tetrahedron is less.") =>
            |corners| RestShape { volume: 6.0 * rest_shape(corners).volume, ..rest_shape(corners) };
        ("a signed volume", "The determinant is negative when the corners come in the other orientation.") =>
            |corners| RestShape { volume: edges(corners).determinant() / 6.0, ..rest_shape(corners) };
        ("edges as rows", "Each edge is a column. `Matrix3::new` takes its numbers row by row.") =>
            |corners| RestShape { inverse_edges: rest_shape(corners).inverse_edges.transpose(), ..rest_shape(corners) };
        ("edges not inverted", "`inverse_edges` is the inverse of Dm.") =>
            |corners| RestShape { inverse_edges: edges(corners), ..rest_shape(corners) };
        ("edges from the last corner", "Some books measure from corner 3. Here every edge starts at corner 0.") =>
            |&[a, b, c, d]| rest_shape(&[d, a, b, c]);
        ("edges from each corner to the next", "All three edges leave corner 0.") =>
            |&[a, b, c, d]| rest_shape(&[Vector3::zeros(), b - a, c - b, d - c]);
        ("by cross products") => |&[o, a, b, c]| {
            let (a, b, c) = (a - o, b - o, c - o);
            let (rows, triple) = ([b.cross(&c), c.cross(&a), a.cross(&b)], a.dot(&b.cross(&c)));
            RestShape { inverse_edges: Matrix3::from_columns(&rows).transpose() / triple, volume: (triple / 6.0).abs() }
        };
        ("the volume found from the inverse", "The determinant of Dm⁻¹ is 1 over that of Dm.") =>
            |corners| RestShape { volume: 1.0 / (36.0 * rest_shape(corners).volume), ..rest_shape(corners) };
        ("edges transposed, not inverted", "Only a rotation's transpose is its inverse.") =>
            |corners| RestShape { inverse_edges: edges(corners).transpose(), ..rest_shape(corners) };
    };
    all.extend(variants! { "masses", masses:
        ("the whole mass at every corner", "The masses must add up to that of the body.") =>
            |count, tetrahedra, volumes, density| masses(count, tetrahedra, volumes, 4.0 * density);
        ("only the last element's share", "A vertex belongs to several elements. Add with `+=`.") =>
            |count, tetrahedra, volumes, density| {
                let last = |vertex| tetrahedra.iter().rposition(|corners| corners.contains(&vertex));
                (0..count).map(|vertex| last(vertex).map_or(0.0, |element| density * volumes[element] / 4.0)).collect()
            };
        ("the same mass at every vertex", "A vertex among large elements stands for more of the body.") =>
            |count, _, volumes, density| vec![density * volumes.iter().sum::<f64>() / count as f64; count];
        ("gathered vertex by vertex") => |count, tetrahedra, volumes, density| {
            let around = |vertex| tetrahedra.iter().zip(volumes).filter(move |(corners, _)| corners.contains(&vertex));
            (0..count).map(|vertex| 0.25 * density * around(vertex).map(|(_, volume)| volume).sum::<f64>()).collect()
        };
    });
    all.extend(variants! { "deformation", deformation:
        ("the product in the wrong order", "F Dm = Ds. On which side must Dm⁻¹ go to leave F alone?") =>
            |corners, rest| rest.inverse_edges * edges(corners);
        ("edges as rows", "Each edge is a column. `Matrix3::new` takes its numbers row by row.") =>
            |corners, rest| edges(corners).transpose() * rest.inverse_edges;
        ("edges from the last corner", "Some books measure from corner 3. Here every edge starts at corner 0.") =>
            |&[a, b, c, d], rest| deformation(&[d, a, b, c], rest);
        ("Dm⁻¹ transposed", "F Dm = Ds has no transpose in it. Use `rest.inverse_edges` as it is.") =>
            |corners, rest| edges(corners) * rest.inverse_edges.transpose();
        ("corners in place of edges", "Subtract corner 0 from the others, or merely moving the element would deform it.") =>
            |&[_, a, b, c], rest| deformation(&[Vector3::zeros(), a, b, c], rest);
        ("as a sum of outer products") =>
            |corners, rest| (1..4).map(|a| (corners[a] - corners[0]) * rest.inverse_edges.row(a - 1)).sum();
        ("a product entry by entry", "`*` multiplies two matrices, and `component_mul` does not.") =>
            |corners, rest| edges(corners).component_mul(&rest.inverse_edges);
        ("Dm⁻¹ inverted again", "`inverse_edges` is the inverse already.") =>
            |corners, rest| edges(corners) * rest.inverse_edges.try_inverse().unwrap_or_default();
        ("edges from each corner to the next", "Ds must be made as Dm was, with every edge from corner 0.") =>
            |&[a, b, c, d], rest| deformation(&[Vector3::zeros(), b - a, c - b, d - c], rest);
    });
    all.extend(variants! { "forces", forces:
        ("the gradient in place of the force", "Every sign is reversed. The gradient points uphill, and a force is minus it.") =>
            |stress, rest| forces(&-stress, rest);
        ("Dm⁻¹ without its transpose", "Moving a factor across the colon in A : B transposes it.") =>
            |stress, rest| forces(stress, &RestShape { inverse_edges: rest.inverse_edges.transpose(), ..*rest });
        ("no volume", "Ψ is the energy of a cubic metre. How many does this element have?") =>
            |stress, rest| forces(stress, &RestShape { volume: 1.0, ..*rest });
        ("the wrong sign at corner 0", "The four forces must add up to nothing.") => |stress, rest| {
            let [first, a, b, c] = forces(stress, rest);
            [-first, a, b, c]
        };
        ("corner 0's force put last", "The three columns belong to corners 1, 2 and 3. The force that balances them comes first.") =>
            |stress, rest| {
                let [first, a, b, c] = forces(stress, rest);
                [a, b, c, first]
            };
        ("rows in place of columns", "Each corner's move is a column of dDs, so its force is a column too.") => |stress, rest| {
            let [_, a, b, c] = forces(stress, rest);
            let [a, b, c] = [0, 1, 2].map(|axis| Vector3::new(a[axis], b[axis], c[axis]));
            [-a - b - c, a, b, c]
        };
        ("from the shape functions' gradients") => |stress, rest| {
            let gradient = |a: usize| if a == 0 { -rest.inverse_edges.row_sum() } else { rest.inverse_edges.row(a - 1).into() };
            std::array::from_fn(|a| stress * gradient(a).transpose() * -rest.volume)
        };
        ("the product in the wrong order", "P takes a vector at rest to a force, so it acts last.") =>
            |stress, rest| {
                forces(&rest.inverse_edges.transpose(), &RestShape { inverse_edges: stress.transpose(), ..*rest })
            };
        ("Dm⁻¹ inverted again", "`inverse_edges` is the inverse already.") =>
            |stress, rest| {
                forces(
                    stress,
                    &RestShape { inverse_edges: rest.inverse_edges.try_inverse().unwrap_or_default(), ..*rest },
                )
            };
    });
    all
}

fn edges([origin, a, b, c]: &Corners) -> Matrix3<f64> {
    Matrix3::from_columns(&[a - origin, b - origin, c - origin])
}
