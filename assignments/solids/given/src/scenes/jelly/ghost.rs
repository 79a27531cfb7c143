//! The jelly's ghost: the quadratic map that best takes its surface at rest to where it is. That is 30 numbers.

use crate::Vector3;

/// Fits the map to the vertices' positions `now`.
pub fn fit(rest: &[Vector3<f64>], now: &[Vector3<f64>]) -> Vec<f64> {
    let amount = |mode: &Vec<f64>| mode.iter().zip(now).map(|(share, point)| *share * point).sum::<Vector3<f64>>();
    modes(rest).iter().flat_map(|mode| <[f64; 3]>::from(amount(mode) / rest.len() as f64)).collect()
}

/// Where a fitted map takes the vertices.
pub fn apply(rest: &[Vector3<f64>], amounts: &[Vector3<f64>]) -> Vec<Vector3<f64>> {
    let modes = modes(rest);
    (0..rest.len()).map(|vertex| modes.iter().zip(amounts).map(|(mode, amount)| mode[vertex] * amount).sum()).collect()
}

/// The ten monomials up to the second degree, at each vertex, made orthonormal by Gram and Schmidt's method.
fn modes(rest: &[Vector3<f64>]) -> Vec<Vec<f64>> {
    let mean_product = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>() / rest.len() as f64;
    let mut modes: Vec<Vec<f64>> = Vec::new();
    for (i, j) in (0..4).flat_map(|i| (i..4).map(move |j| (i, j))) {
        let mut mode: Vec<_> = rest.iter().map(|at| [1.0, at.x, at.y, at.z]).map(|terms| terms[i] * terms[j]).collect();
        for earlier in &modes {
            let overlap = mean_product(&mode, earlier);
            mode.iter_mut().zip(earlier).for_each(|(value, other)| *value -= overlap * other);
        }
        let size = mean_product(&mode, &mode).sqrt();
        modes.push(mode.iter().map(|value| if size > 1e-9 { value / size } else { 0.0 }).collect());
    }
    modes
}
