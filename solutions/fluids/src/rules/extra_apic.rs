//! Extra credit: the affine particle-in-cell method, which is as calm as PIC and keeps its swirls.

use given::*;

/// Like `to-grid`, but each particle gives a face the velocity that its `affine` matrix predicts there.
///
/// Every particle has four faces around it. A face that receives no mass has a velocity of zero. See "APIC".
pub fn to_grid(particles: &[Particle], blank: &Field) -> Transfer {
    // SOLUTION(apic-to-grid): share out mass and momentum as before, with each particle's velocity at each face.
    let (mut mass, mut momentum) = (blank.clone(), blank.clone());
    for particle in particles {
        let corner = (particle.position / blank.dx - blank.stagger.offset()).map(|cells| cells as usize);
        for j in corner.y..=corner.y + 1 {
            for i in corner.x..=corner.x + 1 {
                let arm = blank.position(i, j) - particle.position;
                let weight = (1.0 - arm.x.abs() / blank.dx) * (1.0 - arm.y.abs() / blank.dx);
                mass[(i, j)] += weight;
                momentum[(i, j)] += weight * (particle.velocity + particle.affine * arm)[blank.stagger.axis()];
            }
        }
    }
    let velocity = blank.with_values(|i, j| if mass[(i, j)] > 0.0 { momentum[(i, j)] / mass[(i, j)] } else { 0.0 });
    Transfer { mass, velocity }
    // END SOLUTION
}

/// The affine matrix of a particle at `point`: the gradient there of the bilinear `velocity` (1/s).
///
/// Its first row holds the derivatives of u along x and y, and its second those of v. The point has four faces of each
/// kind around it. See "APIC".
pub fn affine(velocity: &Velocity, point: Vector2<f64>) -> Matrix2<f64> {
    // SOLUTION(apic-from-grid): differentiate the bilinear blend of each component.
    let slopes = |field: &Field| {
        let cells = point / field.dx - field.stagger.offset();
        let (i, j, s, t) = (cells.x as usize, cells.y as usize, cells.x.fract(), cells.y.fract());
        let rise_x = |j: usize| field[(i + 1, j)] - field[(i, j)];
        let rise_y = |i: usize| field[(i, j + 1)] - field[(i, j)];
        Vector2::new((1.0 - t) * rise_x(j) + t * rise_x(j + 1), (1.0 - s) * rise_y(i) + s * rise_y(i + 1)) / field.dx
    };
    Matrix2::from_columns(&[slopes(&velocity.u), slopes(&velocity.v)]).transpose()
    // END SOLUTION
}
