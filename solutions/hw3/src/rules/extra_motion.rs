//! Extra credit: collisions, rotations and posing. See "More motion".

use given::*;

/// Two balls of the same `radius` after they collide, or unchanged if they do not overlap or have the same centre.
///
/// Move them apart along the line of their centres until they just touch, without moving their centre of mass. If they
/// are approaching, they leave along that line at `restitution` times the speed of approach. There is no friction.
pub fn collide(pair: [Particle; 2], radius: f64, restitution: f64) -> [Particle; 2] {
    // SOLUTION(collide): separate the balls, and exchange an impulse.
    let [mut a, mut b] = pair;
    let distance = (b.position - a.position).norm();
    if distance > 0.0 && distance < 2.0 * radius {
        let normal = (b.position - a.position) / distance;
        let approach = (a.velocity - b.velocity).dot(&normal).max(0.0);
        let total = a.mass + b.mass;
        for (share, ball) in [(-b.mass / total, &mut a), (pair[0].mass / total, &mut b)] {
            ball.position += share * (2.0 * radius - distance) * normal;
            ball.velocity += share * (1.0 + restitution) * approach * normal;
        }
    }
    [a, b]
    // END SOLUTION
}

/// The unit quaternion of a gimbal: `yaw` about y carries `pitch` about x, which carries `roll` about z. In radians.
///
/// Multiply the turns yourself: nalgebra's `from_euler_angles` would skip the lesson, and the report notes its use.
pub fn euler_angles(yaw: f64, pitch: f64, roll: f64) -> Quaternion<f64> {
    // SOLUTION(euler-angles): multiply three turns, in the right order.
    let turn = |axis: Vector3<f64>, angle: f64| Quaternion::from_parts((angle / 2.0).cos(), (angle / 2.0).sin() * axis);
    turn(Vector3::y(), yaw) * turn(Vector3::x(), pitch) * turn(Vector3::z(), roll)
    // END SOLUTION
}

/// The rotation a share `u` of the way between two unit quaternions, turning the short way at a steady rate.
///
/// Write it yourself: nalgebra's `slerp` would skip the lesson, and the report notes its use.
pub fn slerp(from: Quaternion<f64>, to: Quaternion<f64>, u: f64) -> Quaternion<f64> {
    // SOLUTION(slerp): move along the great circle through the two.
    let to = if from.dot(&to) < 0.0 { -to } else { to };
    let angle = 2.0 * (to - from).norm().atan2((to + from).norm());
    if angle < 1e-12 {
        return from;
    }
    (from * ((1.0 - u) * angle).sin() + to * (u * angle).sin()) / angle.sin()
    // END SOLUTION
}

/// The value at `time` of `motion`, bent smoothly through `pins`. `motion(time)` gives the original value.
///
/// The pins' times increase. Further than `reach` seconds from every pin, the motion is unchanged. What is added to it
/// has no jump and no corner.
pub fn warp(motion: Signal, pins: &[Point], reach: f64, time: f64) -> f64 {
    // SOLUTION(warp): add a smooth displacement to the motion.
    let next = pins.partition_point(|pin| pin.x <= time);
    let neighbours = [next.checked_sub(1), Some(next)].map(|index| index.and_then(|index| pins.get(index)));
    // Each pin's pull fades out within its reach, or by the next pin if that is nearer.
    let fade = if let [Some(before), Some(after)] = neighbours { reach.min(after.x - before.x) } else { reach };
    let pull = |pin: &Point| {
        let nearness = (1.0 - (time - pin.x).abs() / fade).max(0.0);
        (pin.y - motion(pin.x)) * nearness * nearness * (3.0 - 2.0 * nearness)
    };
    motion(time) + neighbours.into_iter().flatten().map(pull).sum::<f64>()
    // END SOLUTION
}

/// Joint angles, in radians, that bring the hand to `target`, or as near as it can get from the pose `angles`.
///
/// `hand(&angles)` gives the hand's position. Each angle must stay between its two `limits`.
pub fn reach(angles: &[f64], limits: &[[f64; 2]], hand: ForwardKinematics, target: Vector3<f64>) -> Vec<f64> {
    // SOLUTION(inverse-kinematics): improve the angles again and again.
    let mut angles = angles.to_vec();
    let mut damping = 0.1;
    for _ in 0..200 {
        let miss = target - hand(&angles);
        let column = |joint: usize| {
            let mut nudged = angles.clone();
            nudged[joint] += 1e-6;
            let rate = (hand(&nudged) - target + miss) / 1e-6;
            // A joint that is pressed against its limit cannot help.
            if angles[joint] == limits[joint][usize::from(rate.dot(&miss) > 0.0)] { Vector3::zeros() } else { rate }
        };
        let jacobian: Vec<Vector3<f64>> = (0..angles.len()).map(column).collect();
        let normal = jacobian.iter().fold(Matrix3::identity() * damping, |sum, rate| sum + rate * rate.transpose());
        let pull = normal.try_inverse().unwrap_or_default() * miss;
        let turned =
            |joint: usize| (angles[joint] + jacobian[joint].dot(&pull)).clamp(limits[joint][0], limits[joint][1]);
        let tried: Vec<f64> = (0..angles.len()).map(turned).collect();
        if (target - hand(&tried)).norm() < miss.norm() {
            (angles, damping) = (tried, (damping / 2.0).max(1e-4));
        } else if damping > 1e4 {
            break;
        } else {
            damping *= 4.0;
        }
    }
    angles
    // END SOLUTION
}

/// The distance between the surfaces of two capsules, negative if they overlap. Their axes may be parallel, or of no
/// length.
pub fn gap(a: Capsule, b: Capsule) -> f64 {
    // SOLUTION(solid-parts): find the nearest points of the two axes.
    let (along_a, along_b, between) = (a.ends[1] - a.ends[0], b.ends[1] - b.ends[0], b.ends[0] - a.ends[0]);
    let share = |offset: Vector3<f64>, along: Vector3<f64>| {
        if along.norm_squared() > 0.0 { (offset.dot(&along) / along.norm_squared()).clamp(0.0, 1.0) } else { 0.0 }
    };
    // Start from the nearest point of the endless lines, then take each segment's nearest point to the other's.
    let normal = along_a.cross(&along_b);
    let on_a = share(between.cross(&along_b), normal) * along_a;
    let on_b = between + share(on_a - between, along_b) * along_b;
    (share(on_b, along_a) * along_a - on_b).norm() - a.radius - b.radius
    // END SOLUTION
}
