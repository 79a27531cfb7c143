//! Task 1: mass, centre of mass and inertia.

use given::*;

/// Weighs a solid block that is centred on the origin. `size` holds its whole lengths along x, y and z.
///
/// `Matrix3::from_diagonal(&vector)` makes a diagonal matrix. See "Mass and inertia".
pub fn block(size: Vector3<f64>, density: f64) -> MassProperties {
    // SOLUTION(block-mass): integrate over the block for its mass, centre and inertia tensor.
    let mass = density * size.x * size.y * size.z;
    let squares = size.component_mul(&size);
    let moments = mass / 12.0 * Vector3::new(squares.y + squares.z, squares.z + squares.x, squares.x + squares.y);
    MassProperties { mass, centre: Vector3::zeros(), inertia: Matrix3::from_diagonal(&moments) }
    // END SOLUTION
}

/// Weighs the solid that `triangles` enclose. The inertia tensor is about the centre of mass.
///
/// Each triangle is `[a, b, c]`, anticlockwise from outside. The solid may be concave or in pieces, and need not hold
/// the origin. `a * b.transpose()` is the 3×3 outer product. See "Mass and inertia".
pub fn mesh(triangles: &[Triangle], density: f64) -> MassProperties {
    // SOLUTION(mesh-mass): sum exact integrals over the signed tetrahedra between the origin and each triangle.
    let outer = |v: Vector3<f64>| v * v.transpose();
    let (mut mass, mut first_moment, mut second_moment) = (0.0, Vector3::zeros(), Matrix3::zeros());
    for &[a, b, c] in triangles {
        let piece = density * a.dot(&b.cross(&c)) / 6.0;
        mass += piece;
        first_moment += piece / 4.0 * (a + b + c);
        second_moment += piece / 20.0 * (outer(a) + outer(b) + outer(c) + outer(a + b + c));
    }
    let centre = first_moment / mass;
    let spread = second_moment - mass * outer(centre);
    MassProperties { mass, centre, inertia: spread.trace() * Matrix3::identity() - spread }
    // END SOLUTION
}
