//! Extra credit: spring cloth. See "Cloth".

use given::*;

/// The springs of a square cloth with `side` particles along each edge, `spacing` metres apart. The particle in row r
/// and column c has the index `r * side + c`. List each spring once, in any order, relaxed in the flat cloth.
pub fn springs(side: usize, spacing: f64) -> Vec<Spring> {
    // SOLUTION(cloth-springs): make the structural, shear and bend springs.
    use SpringKind::*;
    let reaches = [(0, 1, Structural), (1, 0, Structural), (1, 1, Shear), (1, -1, Shear), (0, 2, Bend), (2, 0, Bend)];
    let mut springs = Vec::new();
    for index in 0..side * side {
        for (down, across, kind) in reaches {
            let (row, column) = (index / side + down, (index % side).checked_add_signed(across));
            if let Some(column) = column.filter(|&column| row < side && column < side) {
                let rest_length = spacing * ((down * down) as f64 + (across * across) as f64).sqrt();
                springs.push(Spring { ends: [index, row * side + column], kind, rest_length });
            }
        }
    }
    springs
    // END SOLUTION
}

/// The total force of the damped `springs` on each particle, in newtons. A spring of no length exerts none.
pub fn spring_forces(
    positions: &[Vector3<f64>],
    velocities: &[Vector3<f64>],
    springs: &[Spring],
    fabric: &Fabric,
) -> Vec<Vector3<f64>> {
    // SOLUTION(spring-forces): add each spring's force to both of its ends.
    let mut forces = vec![Vector3::zeros(); positions.len()];
    for &Spring { ends: [a, b], kind, rest_length } in springs {
        let span = positions[b] - positions[a];
        let length = span.norm();
        if length > 0.0 {
            let along = span * length.recip();
            let lengthening = (velocities[b] - velocities[a]).dot(&along);
            let pull = fabric.stiffness(kind) * (length - rest_length + fabric.damping * lengthening) * along;
            forces[a] += pull;
            forces[b] -= pull;
        }
    }
    forces
    // END SOLUTION
}

/// One step of the classical fourth-order Runge-Kutta method, from `time` to `time + dt`. `derivative(time, &state)`
/// gives the rate of change of a state.
pub fn runge_kutta(state: &DVector<f64>, time: f64, dt: f64, derivative: Derivative) -> DVector<f64> {
    // SOLUTION(runge-kutta): sample the derivative four times, and take a weighted mean.
    let ahead = |slope: &DVector<f64>, by: f64| derivative(time + by, &(slope * by + state));
    let k1 = derivative(time, state);
    let k2 = ahead(&k1, dt / 2.0);
    let k3 = ahead(&k2, dt / 2.0);
    let k4 = ahead(&k3, dt);
    (k1 + (k2 + k3) * 2.0 + k4) * (dt / 6.0) + state
    // END SOLUTION
}
