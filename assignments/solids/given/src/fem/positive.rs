//! Turns the stress differential into an element's stiffness, with its negative eigenvalues raised to zero.
//!
//! Write F = U Σ Vᵀ, with U and V rotations and Σ diagonal. Seen from the frames U and V, the 9 × 9 derivative of an
//! isotropic material's stress falls apart into one 3 × 3 block for stretching and three 2 × 2 blocks for shearing
//! (Teran and others, 2005). So three calls of the differential measure all of it, and each block is mended alone.

use crate::{Matrix3, Vector3};

/// Each axis, followed by the other two in right-handed order.
const AXES: [[usize; 3]; 3] = [[0, 1, 2], [1, 2, 0], [2, 0, 1]];
/// The pairs of an element's corners whose blocks are worked out. The other six are their transposes.
pub const CORNER_PAIRS: [[usize; 2]; 10] =
    [[1, 1], [2, 2], [3, 3], [1, 2], [2, 3], [3, 1], [1, 0], [2, 0], [3, 0], [0, 0]];
/// Columns count as perpendicular below this cosine. It bears on how fast Newton's method converges, not on where.
const PERPENDICULAR: f64 = 1e-3;
const MAX_SWEEPS: usize = 8;

/// The derivative of one element's stress, in its own frames.
pub struct Tangent {
    u: Matrix3<f64>,
    v: Matrix3<f64>,
    /// Entry (i, j) is ∂Pᵢᵢ / ∂Fⱼⱼ.
    stretch: Matrix3<f64>,
    /// Entry (i, j) is ∂Pᵢⱼ / ∂Fᵢⱼ, off the diagonal.
    shear: Matrix3<f64>,
    /// Entry (i, j) is ∂Pᵢⱼ / ∂Fⱼᵢ, off the diagonal.
    cross_shear: Matrix3<f64>,
}

impl Tangent {
    pub fn positive(f: &Matrix3<f64>, differential: impl Fn(&Matrix3<f64>) -> Matrix3<f64>) -> Self {
        let (u, v) = principal_frames(f);
        let [mut stretch, mut shear, mut cross_shear] = [Matrix3::zeros(); 3];
        let (left, right) = ([0, 1, 2].map(|axis| column(&u, axis)), [0, 1, 2].map(|axis| column(&v, axis)));
        for [i, j, k] in AXES {
            let change = left[i] * right[i].transpose() + left[j] * right[k].transpose();
            let turned = differential(&change) * v;
            let response = |row: usize, across: usize| left[row].dot(&column(&turned, across));
            for row in 0..3 {
                stretch[(row, i)] = response(row, row);
            }
            let (ahead, behind) = (response(j, k), response(k, j));
            let (flip, twist) = ((ahead + behind).max(0.0), (ahead - behind).max(0.0));
            for entry in [(j, k), (k, j)] {
                shear[entry] = (flip + twist) / 2.0;
                cross_shear[entry] = (flip - twist) / 2.0;
            }
        }
        Self { u, v, stretch: positive_part((stretch + stretch.transpose()) / 2.0), shear, cross_shear }
    }

    /// The block of each of the [`CORNER_PAIRS`], from the gradients of the shape functions of corners 1, 2 and 3.
    pub fn blocks(&self, gradients: [Vector3<f64>; 3]) -> [Matrix3<f64>; 10] {
        let gradients = gradients.map(|gradient| self.v.transpose() * gradient);
        let block = |a: usize, b: usize| {
            let outer = gradients[a] * gradients[b].transpose();
            let mut local = self.stretch.component_mul(&outer) + self.cross_shear.component_mul(&outer.transpose());
            for [i, j, k] in AXES {
                local[(i, i)] += self.shear[(i, j)] * outer[(j, j)] + self.shear[(i, k)] * outer[(k, k)];
            }
            self.u * local * self.u.transpose()
        };
        let (k11, k22, k33) = (block(0, 0), block(1, 1), block(2, 2));
        let (k12, k23, k31) = (block(0, 1), block(1, 2), block(2, 0));
        // Moving all four corners together changes no force, which gives the blocks of corner 0.
        let k10 = -(k11 + k12 + k31.transpose());
        let k20 = -(k22 + k23 + k12.transpose());
        let k30 = -(k33 + k31 + k23.transpose());
        [k11, k22, k33, k12, k23, k31, k10, k20, k30, -(k10 + k20 + k30)]
    }
}

#[inline]
fn column(matrix: &Matrix3<f64>, index: usize) -> Vector3<f64> {
    matrix.data.0[index].into()
}

fn positive_part(symmetric: Matrix3<f64>) -> Matrix3<f64> {
    let minor = symmetric.m11 * symmetric.m22 - symmetric.m12 * symmetric.m21;
    if symmetric.m11 > 0.0 && minor > 0.0 && symmetric.determinant() > 0.0 {
        return symmetric;
    }
    let Some(mut eigen) = symmetric.try_symmetric_eigen(1e-12, 100) else { return Matrix3::zeros() };
    eigen.eigenvalues.apply(|value| *value = value.max(0.0));
    eigen.recompose()
}

/// The rotations U and V. Pairs of F's columns are turned until all are perpendicular (one-sided Jacobi).
///
/// It stops as soon as a stiffness matrix can use them, which a general singular value decomposition cannot do.
fn principal_frames(f: &Matrix3<f64>) -> (Matrix3<f64>, Matrix3<f64>) {
    let mut images = [column(f, 0), column(f, 1), column(f, 2)];
    let mut axes = [Vector3::new(1.0, 0.0, 0.0), Vector3::new(0.0, 1.0, 0.0), Vector3::new(0.0, 0.0, 1.0)];
    for _ in 0..MAX_SWEEPS {
        // Written out, the three turns keep their vectors in registers.
        let ([x, y, z], [i, j, k]) = (&mut images, &mut axes);
        if !(turn([x, y], [i, j]) | turn([y, z], [j, k]) | turn([z, x], [k, i])) {
            break;
        }
    }
    // A crushed element has a column of nothing, so the shortest is rebuilt from the other two.
    let lengths = Vector3::from(images.map(|image| image.norm_squared()));
    let [shortest, i, j] = AXES[lengths.imin()];
    let (long, middle) = if lengths[i] >= lengths[j] { (i, j) } else { (j, i) };
    let first = images[long].try_normalize(1e-12).unwrap_or(Vector3::x());
    let any_across = || first.cross(&Vector3::ith(first.iamin(), 1.0)).normalize();
    images[middle] =
        (images[middle] - first * first.dot(&images[middle])).try_normalize(1e-12).unwrap_or_else(any_across);
    images[long] = first;
    images[shortest] = images[i].cross(&images[j]);
    (Matrix3::from_columns(&images), Matrix3::from_columns(&axes))
}

/// Turns two of F's columns until they are perpendicular, and V's with them. Returns whether they needed it.
#[inline(always)]
fn turn(images: [&mut Vector3<f64>; 2], axes: [&mut Vector3<f64>; 2]) -> bool {
    let (first, second, overlap) = (images[0].norm_squared(), images[1].norm_squared(), images[0].dot(images[1]));
    if overlap * overlap <= PERPENDICULAR * PERPENDICULAR * first * second + 1e-30 {
        return false;
    }
    let gap = (second - first) / 2.0;
    let adjacent = gap + (gap * gap + overlap * overlap).sqrt().copysign(gap);
    let scale = (adjacent * adjacent + overlap * overlap).sqrt().recip();
    let (cos, sin) = (adjacent * scale, overlap * scale);
    let rotate = |[a, b]: [&mut Vector3<f64>; 2]| (*a, *b) = (cos * *a - sin * *b, sin * *a + cos * *b);
    rotate(images);
    rotate(axes);
    true
}

#[cfg(test)]
mod tests {
    use numerics::Random;
    use numerics::nalgebra::DMatrix;

    use super::*;

    #[test]
    fn the_blocks_are_those_of_a_dense_eigendecomposition() {
        let mut random = Random::new(1);
        for case in 0..40 {
            let mut f = Matrix3::from_fn(|_, _| random.range(-1.0..1.0));
            (0..case % 4).for_each(|row| f.row_mut(row).fill(0.0));
            // St Venant and Kirchhoff's material, which has negative eigenvalues of every kind.
            let differential = |df: &Matrix3<f64>| {
                df * (f.transpose() * f - Matrix3::identity()) + f * (df.transpose() * f + f.transpose() * df)
            };
            let unit = |entry: usize| Matrix3::from_fn(|row, column| f64::from(row + 3 * column == entry));
            let mut eigen = DMatrix::from_fn(9, 9, |row, column| differential(&unit(column))[row]).symmetric_eigen();
            eigen.eigenvalues.apply(|value| *value = value.max(0.0));
            let dense = eigen.recompose();
            let gradients = [Vector3::repeat(-1.0), Vector3::x(), Vector3::y(), Vector3::z()];
            let blocks = Tangent::positive(&f, differential).blocks([1, 2, 3].map(|corner| gradients[corner]));
            for ([a, b], block) in CORNER_PAIRS.into_iter().zip(blocks) {
                let entry = |i: usize, j: usize| {
                    gradients[a].dot(&(Matrix3::from_fn(|m, n| dense[(3 * m + i, 3 * n + j)]) * gradients[b]))
                };
                let expected = Matrix3::from_fn(entry);
                assert!((block - expected).amax() < 20.0 * PERPENDICULAR, "case {case}: {block} {expected}");
            }
        }
    }
}
