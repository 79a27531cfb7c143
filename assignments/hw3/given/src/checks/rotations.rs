use grading::prelude::*;

use super::shared::exact;
use crate::{Quaternion, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![euler_angles(), slerp()]
}

/// q and −q are one rotation, so only the one with a positive w is compared.
fn one_sign(quaternion: Quaternion<f64>) -> Quaternion<f64> {
    quaternion * quaternion.w.signum()
}

#[derive(Serialize, Deserialize)]
struct Angles {
    yaw: f64,
    pitch: f64,
    roll: f64,
}

fn euler_angles() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "A turn by θ about a unit axis has cos ½θ for its scalar part, and the axis times sin ½θ for the rest.",
        "In a product of quaternions, the one on the right acts first. Which ring is nearest to the aeroplane?",
    ];
    let inputs = several(3, |random| {
        let [yaw, pitch, roll] = [(); 3].map(|()| random.signed(0.3..2.8));
        Angles { yaw, pitch, roll }
    });
    let probe = |rules: &Rules, case: &Angles| one_sign(rules.euler_angles(case.yaw, case.pitch, case.roll));
    Task::extra_credit("euler-angles", HINTS)
        .shortcuts(&["from_euler_angles"])
        .check(exact(1, inputs, probe).example(Angles { yaw: 1.0, pitch: 0.0, roll: 0.0 }))
}

#[derive(Serialize, Deserialize)]
struct SlerpCase {
    from: Quaternion<f64>,
    to: Quaternion<f64>,
    u: f64,
}

fn slerp() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "The two are unit vectors in four dimensions. Move a share u of the angle between them, in their plane.",
        "If their dot product is negative, negate one first. If they are equal, the angle is 0: do not divide by it.",
    ];
    let inputs = |random: &mut Random| {
        let case = |(angle, sign): (f64, f64)| {
            let from = Quaternion::from_parts(random.signed(0.3..1.0), random.direction()).normalize();
            let turn = Quaternion::from_imag(random.direction() * (angle * random.range(0.8..1.2))).exp();
            SlerpCase { from, to: from * turn * sign, u: random.range(0.15..0.4) }
        };
        [(1.1, 1.0), (0.7, -1.0), (0.5, 1.0), (0.0, 1.0), (0.9, 1.0)].map(case).into()
    };
    let probe = |rules: &Rules, case: &SlerpCase| one_sign(rules.slerp(case.from, case.to, case.u));
    Task::extra_credit("slerp", HINTS).shortcuts(&["slerp", "try_slerp"]).check(
        exact(1, inputs, probe).example(SlerpCase {
            from: Quaternion::identity(),
            to: Quaternion::new(0.6, 0.8, 0.0, 0.0),
            u: 0.5,
        }),
    )
}
