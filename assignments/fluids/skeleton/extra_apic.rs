//! Extra credit: the affine particle-in-cell method, which is as calm as PIC and keeps its swirls.

use given::*;

/// Like `to-grid`, but each particle gives a face the velocity that its `affine` matrix predicts there.
///
/// Every particle has four faces around it. A face that receives no mass has a velocity of zero. See "APIC".
pub fn to_grid(particles: &[Particle], blank: &Field) -> Transfer {
    // TODO(apic-to-grid): share out mass and momentum as before, with each particle's velocity at each face.
    todo!("apic-to-grid")
}

/// The affine matrix of a particle at `point`: the gradient there of the bilinear `velocity` (1/s).
///
/// Its first row holds the derivatives of u along x and y, and its second those of v. The point has four faces of each
/// kind around it. See "APIC".
pub fn affine(velocity: &Velocity, point: Vector2<f64>) -> Matrix2<f64> {
    // TODO(apic-from-grid): differentiate the bilinear blend of each component.
    todo!("apic-from-grid")
}
