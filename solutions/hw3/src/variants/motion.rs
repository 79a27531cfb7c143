use authoring::{Variant, variants};
use given::nalgebra::{Rotation3, UnitQuaternion};
use given::*;

use crate::rules::extra_motion as solved;

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "collide", collide:
        ("equal masses assumed", "The lighter ball is moved and turned back more.") => |pair, radius, restitution| {
            let [a, b] = solved::collide(pair.map(|ball| Particle { mass: 1.0, ..ball }), radius, restitution);
            [Particle { mass: pair[0].mass, ..a }, Particle { mass: pair[1].mass, ..b }]
        };
        ("in the frame of the centre of mass") => |[a, b], radius, restitution| {
            let (apart, share) = (b.position - a.position, b.mass / (a.mass + b.mass));
            let Some(normal) = apart.try_normalize(0.0).filter(|_| apart.norm() < 2.0 * radius) else {
                return [a, b];
            };
            let (centre, drift) = (a.position.lerp(&b.position, share), a.velocity.lerp(&b.velocity, share));
            let parting = (b.velocity - a.velocity).dot(&normal).min(0.0);
            let relative = b.velocity - a.velocity - (1.0 + restitution) * parting * normal;
            [(a, -share), (b, 1.0 - share)].map(|(ball, arm)| Particle {
                position: centre + arm * 2.0 * radius * normal,
                velocity: drift + arm * relative,
                ..ball
            })
        };
        ("dividing by a distance of zero", "Balls with the same centre have no line between them.") =>
            |pair, radius, restitution| {
                let unit = (pair[1].position - pair[0].position).normalize().norm();
                solved::collide(pair, radius, restitution).map(|ball| Particle { velocity: ball.velocity * unit, ..ball })
            };
    };
    all.extend(variants! { "solid-parts", solid_parts:
        ("only the ends measured", "Two axes that cross are nearest in their middles.") => |a, b| {
            let ends = [(a, b), (b, a)].map(|(own, other)| own.ends.map(|end| from_axis(other, end)));
            ends.into_iter().flatten().fold(f64::MAX, f64::min) - a.radius - b.radius
        };
        ("by a ternary search along one axis") => |a, b| {
            let [mut low, mut high] = a.ends;
            for _ in 0..90 {
                let (near, far) = (low.lerp(&high, 1.0 / 3.0), low.lerp(&high, 2.0 / 3.0));
                if from_axis(b, near) < from_axis(b, far) { high = far } else { low = near }
            }
            from_axis(b, low) - a.radius - b.radius
        };
        ("dividing by zero for parallel axes", "Parallel axes have no one nearest pair of points, and a point has no direction.") =>
            |a, b| solved::gap(a, b) * (a.ends[1] - a.ends[0]).cross(&(b.ends[1] - b.ends[0])).normalize().norm();
        ("the axes taken for endless lines", "The nearest points must stay between the ends of their axes.") =>
            |a, b| {
                let stretched =
                    |own: Capsule| Capsule { ends: [-1e3, 1e3].map(|u| own.ends[0].lerp(&own.ends[1], u)), ..own };
                solved::gap(stretched(a), stretched(b))
            };
        ("an overlap given as zero", "The gap is negative where the capsules overlap.") =>
            |a, b| solved::gap(a, b).max(0.0);
    });
    all.extend(variants! { "euler-angles", euler_angles:
        ("the turns in reverse order", "The outermost ring's turn is applied last.") =>
            |yaw, pitch, roll| solved::euler_angles(-yaw, -pitch, -roll).conjugate();
        ("through matrices") => |yaw, pitch, roll| {
            let turns = [Vector3::y() * yaw, Vector3::x() * pitch, Vector3::z() * roll].map(Rotation3::new);
            *UnitQuaternion::from(turns[0] * turns[1] * turns[2]).quaternion()
        };
        ("whole angles in place of half angles", "A quaternion turns a vector by twice the angle in its sine.") =>
            |yaw, pitch, roll| solved::euler_angles(2.0 * yaw, 2.0 * pitch, 2.0 * roll);
        ("yaw about z and roll about y", "Here y is up, so that is what yaw turns about.") =>
            |yaw, pitch, roll| turns([Vector3::z() * yaw, Vector3::x() * pitch, Vector3::y() * roll]);
        ("yaw about x and pitch about y", "Here y is up, so that is what yaw turns about.") =>
            |yaw, pitch, roll| turns([Vector3::x() * yaw, Vector3::y() * pitch, Vector3::z() * roll]);
        ("pitch about z and roll about x", "Look again at which axis goes with each angle.") =>
            |yaw, pitch, roll| turns([Vector3::y() * yaw, Vector3::z() * pitch, Vector3::x() * roll]);
    });
    all.extend(variants! { "slerp", slerp:
        ("a straight line, normalised", "That follows the right arc, but hurries through its middle.") =>
            |from, to, u| from.lerp(&(to * from.dot(&to).signum()), u).normalize();
        ("as a power of the relative turn") =>
            |from, to, u| from * UnitQuaternion::new_normalize(from.conjugate() * to).powf(u).quaternion();
        ("the long way round", "q and −q are one rotation. Choose the nearer of the two.") => |from, to, u| {
            let angle = from.dot(&to).min(1.0).acos();
            if angle < 1e-6 { from } else { (from * ((1.0 - u) * angle).sin() + to * (u * angle).sin()) / angle.sin() }
        };
        ("the angle found before the sign was flipped",
            "When you negate one quaternion, the dot product changes too.") =>
            |from, to, u| {
                let (cosine, near) = (from.dot(&to).min(1.0), to * from.dot(&to).signum());
                let weight = |share: f64| (share * cosine.acos()).sin() / cosine.acos().sin();
                if cosine.abs() > 1.0 - 1e-9 { from } else { from * weight(1.0 - u) + near * weight(u) }
            };
        ("the sign flipped when it was right already", "Which sign of the dot product means the long way round?") =>
            |from, to, u| {
                let far = to * -from.dot(&to).signum();
                let angle = from.dot(&far).acos();
                if angle.sin() > 1e-6 {
                    (from * ((1.0 - u) * angle).sin() + far * (u * angle).sin()) / angle.sin()
                } else {
                    from
                }
            };
    });
    all.extend(variants! { "warp", warp:
        ("a linear fade", "A tent has corners at its peak and its feet.") =>
            |motion, pins, reach, time| warp(motion, pins, reach, time, |distance| 1.0 - distance);
        ("with a cosine fade") => |motion, pins, reach, time| {
            warp(motion, pins, reach, time, |distance| (1.0 + (distance * std::f64::consts::PI).cos()) / 2.0)
        };
    });
    all.extend(variants! { "inverse-kinematics", inverse_kinematics:
        ("the limits ignored", "Clamp each angle after every step.") =>
            |angles, _, hand, target| solved::reach(angles, &vec![[-99.0, 99.0]; angles.len()], hand, target);
        ("one joint at a time") => one_joint_at_a_time;
        ("stopping part of the way", "One short step is not enough. Repeat it until nothing helps.") =>
            |angles, limits, hand, target| {
                let end = solved::reach(angles, limits, hand, target);
                angles.iter().zip(end).map(|(start, end)| start + 0.3 * (end - start)).collect()
            };
    });
    all
}

fn from_axis(Capsule { ends: [start, end], .. }: Capsule, point: Vector3<f64>) -> f64 {
    let direction = (end - start).try_normalize(0.0).unwrap_or_default();
    (start + direction * direction.dot(&(point - start)).clamp(0.0, (end - start).norm()) - point).norm()
}

/// Adds each pin's displacement, faded by `fade(distance)`, where the distance is 1 at the reach or the next pin.
fn warp(motion: Signal, pins: &[Point], reach: f64, time: f64, fade: fn(f64) -> f64) -> f64 {
    let displacement = |pin: &Point| {
        let others = pins.iter().filter(|other| (other.x - pin.x) * (time - pin.x) > 0.0);
        let width = others.map(|other| (other.x - pin.x).abs()).fold(reach, f64::min);
        (pin.y - motion(pin.x)) * fade(((time - pin.x).abs() / width).min(1.0))
    };
    motion(time) + pins.iter().map(displacement).sum::<f64>()
}

/// Cyclic coordinate descent: each joint in turn takes the best step along its own tangent.
fn one_joint_at_a_time(angles: &[f64], limits: &[[f64; 2]], hand: ForwardKinematics, target: Vector3<f64>) -> Vec<f64> {
    let mut angles = angles.to_vec();
    for joint in (0..limits.len()).cycle().take(200 * limits.len()) {
        let here = hand(&angles);
        angles[joint] += 1e-5;
        let tangent = (hand(&angles) - here) / 1e-5;
        let turn = (tangent.dot(&(target - here)) / (tangent.norm_squared() + 1e-6)).clamp(-0.2, 0.2);
        angles[joint] = (angles[joint] + turn - 1e-5).clamp(limits[joint][0], limits[joint][1]);
    }
    angles
}

/// The product of three turns, each given by its axis times its angle.
fn turns(axes: [Vector3<f64>; 3]) -> Quaternion<f64> {
    let [first, second, third] = axes.map(UnitQuaternion::new);
    *(first * second * third)
}
