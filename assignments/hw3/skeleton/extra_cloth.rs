//! Extra credit: spring cloth. See "Cloth".

use given::*;

/// The springs of a square cloth with `side` particles along each edge, `spacing` metres apart. The particle in row r
/// and column c has the index `r * side + c`. List each spring once, in any order, relaxed in the flat cloth.
pub fn springs(side: usize, spacing: f64) -> Vec<Spring> {
    // TODO(cloth-springs): make the structural, shear and bend springs.
    todo!("cloth-springs")
}

/// The total force of the damped `springs` on each particle, in newtons. A spring of no length exerts none.
pub fn spring_forces(
    positions: &[Vector3<f64>],
    velocities: &[Vector3<f64>],
    springs: &[Spring],
    fabric: &Fabric,
) -> Vec<Vector3<f64>> {
    // TODO(spring-forces): add each spring's force to both of its ends.
    todo!("spring-forces")
}

/// One step of the classical fourth-order Runge-Kutta method, from `time` to `time + dt`. `derivative(time, &state)`
/// gives the rate of change of a state.
pub fn runge_kutta(state: &DVector<f64>, time: f64, dt: f64, derivative: Derivative) -> DVector<f64> {
    // TODO(runge-kutta): sample the derivative four times, and take a weighted mean.
    todo!("runge-kutta")
}
