use authoring::{Variant, variants};
use given::*;

use crate::rules::mass::{block, mesh};

const NO_DENSITY: (&str, &str) = ("the density left out", "Mass is not volume. The default density of 1 hides this.");
const SPREAD: (&str, &str) = (
    "the integrals of x², y² and z² on the diagonal",
    "The moment about x measures distance from the x axis. Which coordinates is that made of?",
);

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "block-mass", block_mass:
        (NO_DENSITY.0, NO_DENSITY.1) => |size, _| block(size, 1.0);
        (SPREAD.0, SPREAD.1) => |size, density| with_inertia(block(size, density), spread);
        ("integrating from a corner", "The block is centred on the origin. What are your limits?") =>
            |size, density| with_inertia(block(size, density), |inertia| 4.0 * inertia);
        ("by two-point Gaussian quadrature") => |size, density| {
            let (mass, node) = (density * size.product(), size / 12f64.sqrt());
            let inertia = Matrix3::from_diagonal(&node.map(|along| mass * (node.norm_squared() - along * along)));
            MassProperties { mass, centre: Vector3::zeros(), inertia }
        };
    };
    all.extend(variants! { "mesh-mass", mesh_mass:
        (NO_DENSITY.0, NO_DENSITY.1) => |triangles, _| mesh(triangles, 1.0);
        ("every tetrahedron counted as positive", "What cancels the space between the origin and the solid?") =>
            |triangles, density| {
                let positive =
                    |&[a, b, c]: &Triangle| if a.dot(&b.cross(&c)) < 0.0 { [a, c, b] } else { [a, b, c] };
                mesh(&triangles.iter().map(positive).collect::<Vec<_>>(), density)
            };
        ("the mean of the vertices taken as the centre", "The mass fills the volume. Weigh each piece.") =>
            |triangles, density| MassProperties {
                centre: triangles.as_flattened().iter().sum::<Vector3<f64>>() / (3 * triangles.len()) as f64,
                ..mesh(triangles, density)
            };
        ("each triangle's centroid used for its tetrahedron", "A tetrahedron has four corners.") =>
            |triangles, density| {
                let found = mesh(triangles, density);
                let shift = found.mass * 7.0 / 9.0 * found.centre.cross_matrix().pow(2);
                MassProperties { centre: found.centre * 4.0 / 3.0, inertia: found.inertia + shift, ..found }
            };
        ("the inertia taken about the origin", "The body turns about its centre of mass. Move the tensor there.") =>
            |triangles, density| {
                let found = mesh(triangles, density);
                with_inertia(found, |inertia| inertia - found.mass * found.centre.cross_matrix().pow(2))
            };
        (SPREAD.0, SPREAD.1) => |t, density| with_inertia(mesh(t, density), spread);
        ("the products of inertia with the wrong sign", "Read an off-diagonal entry of |r|²·1 − r rᵀ.") =>
            |triangles, density| {
                with_inertia(mesh(triangles, density), |all| 2.0 * Matrix3::from_diagonal(&all.diagonal()) - all)
            };
        ("by quadrature, in two passes") => by_quadrature;
        ("the tensor moved the wrong way", "The inertia about the centre of mass is the least of all.") =>
            |triangles, density| {
                let found = mesh(triangles, density);
                with_inertia(found, |inertia| inertia - 2.0 * found.mass * found.centre.cross_matrix().pow(2))
            };
        ("the shift to the centre without the mass", "Check the units of the term with c cᵀ.") => |triangles, density| {
            let found = mesh(triangles, density);
            with_inertia(found, |inertia| inertia - (found.mass - 1.0) * found.centre.cross_matrix().pow(2))
        };
        ("the square of the corners' sum left out",
            "Compare your integral over a tetrahedron with the handout's, term by term.") =>
            |triangles, density| {
                let missing =
                    |&[a, b, c]: &Triangle| density * a.dot(&b.cross(&c)) / 120.0 * (a + b + c).cross_matrix().pow(2);
                with_inertia(mesh(triangles, density), |inertia| {
                    inertia + triangles.iter().map(missing).sum::<Matrix3<f64>>()
                })
            };
        ("a wrong constant in each tetrahedron's second moment",
            "Is your constant for the volume, or for six times it?") =>
            |triangles, density| {
                let found = mesh(triangles, density);
                let shift = found.mass * found.centre.cross_matrix().pow(2);
                with_inertia(found, |inertia| (inertia - shift) / 6.0 + shift)
            };
        ("the second moment added to its trace", "A moment about an axis leaves out the distance along that axis.") =>
            |triangles, density| with_inertia(mesh(triangles, density), |inertia| inertia + 2.0 * spread(inertia));
    });
    all
}

fn with_inertia(found: MassProperties, change: impl Fn(Matrix3<f64>) -> Matrix3<f64>) -> MassProperties {
    MassProperties { inertia: change(found.inertia), ..found }
}

/// ∫ρ r rᵀ, from the inertia tensor.
fn spread(inertia: Matrix3<f64>) -> Matrix3<f64> {
    inertia.trace() / 2.0 * Matrix3::identity() - inertia
}

/// Four point masses match a tetrahedron's moments up to the second. The tetrahedra meet at a vertex of the mesh.
fn by_quadrature(triangles: &[Triangle], density: f64) -> MassProperties {
    let apex = triangles[0][0];
    let mut points = Vec::new();
    for &[a, b, c] in triangles {
        let mass = density * Matrix3::from_columns(&[a - apex, b - apex, c - apex]).determinant() / 24.0;
        let middle = (apex + a + b + c) / 4.0;
        points.extend([apex, a, b, c].map(|corner| (mass, middle + (corner - middle) / 5f64.sqrt())));
    }
    let mass: f64 = points.iter().map(|(mass, _)| mass).sum();
    let centre = points.iter().map(|&(mass, point)| mass * point).sum::<Vector3<f64>>() / mass;
    let inertia = points.iter().map(|&(mass, point)| -mass * (point - centre).cross_matrix().pow(2)).sum();
    MassProperties { mass, centre, inertia }
}
