//! A ball joint that turns between its keys as a quaternion does.

use std::f64::consts::PI;

use numerics::nalgebra::{Matrix3, Quaternion, UnitQuaternion, Vector3};

use super::Joint;
use crate::Rules;
use crate::motion::Motion;

impl Joint {
    /// Whether it has three turns at right angles, which can reach any rotation.
    pub fn is_ball(&self) -> bool {
        let axes: Vec<_> = self.turns().map(|(_, axis)| axis).collect();
        axes.len() == 3 && (0..3).all(|index| axes[index].dot(&axes[(index + 1) % 3]).abs() < 1e-5)
    }

    /// Changes the angles of a ball joint to the slerp of its poses at the keys before and after `time`.
    pub fn slerp(&self, values: &mut [f64], motion: &Motion, time: f64, rules: &Rules) {
        let turns: Vec<_> = self.turns().collect();
        let times = || turns.iter().flat_map(|&(control, _)| motion.source.curves[control].points()).map(|key| key.x);
        let before = times().filter(|&key| key <= time).max_by(f64::total_cmp);
        let after = times().filter(|&key| key > time).min_by(f64::total_cmp);
        let (Some(before), Some(after)) = (before, after) else { return };
        let rotation_at = |time: f64| {
            let turn = |&(control, axis): &(usize, Vector3<f64>)| {
                UnitQuaternion::new(motion.value(control, time).to_radians() * axis).into_inner()
            };
            turns.iter().map(turn).fold(Quaternion::identity(), |whole, turn| whole * turn)
        };
        let rotation = rules.slerp(rotation_at(before), rotation_at(after), (time - before) / (after - before));
        let Some(rotation) = UnitQuaternion::try_new(rotation, 1e-9) else { return };
        let axes = Matrix3::from_columns(&[turns[0].1, turns[1].1, turns[2].1]);
        let near = Vector3::from_fn(|index, _| values[turns[index].0].to_radians());
        for (&(control, _), angle) in turns.iter().zip(&angles(rotation, axes, near)) {
            values[control] = angle.to_degrees();
        }
    }
}

/// The turns about the three columns of `axes` that make up `rotation`. Of the many answers, it is the nearest to `near`.
fn angles(rotation: UnitQuaternion<f64>, axes: Matrix3<f64>, near: Vector3<f64>) -> Vector3<f64> {
    let m = axes.transpose() * rotation.to_rotation_matrix().matrix() * axes;
    let cosine = m[(0, 0)].hypot(m[(0, 1)]);
    let second = m[(0, 2)].atan2(cosine);
    let is_locked = cosine < 1e-7;
    let (first, third) = if is_locked {
        (m[(2, 1)].atan2(m[(1, 1)]), 0.0)
    } else {
        ((-m[(1, 2)]).atan2(m[(2, 2)]), (-m[(0, 1)]).atan2(m[(0, 0)]))
    };
    // Left-handed axes turn the other way.
    let handedness = axes.column(0).cross(&axes.column(1)).dot(&axes.column(2)).signum();
    let [a, b] =
        [Vector3::new(first, second, third), Vector3::new(first + PI, PI - second, third + PI)].map(|angles| {
            (handedness * angles).zip_map(&near, |angle, near| angle + 2.0 * PI * ((near - angle) / (2.0 * PI)).round())
        });
    if (a - near).norm() <= (b - near).norm() { a } else { b }
}
