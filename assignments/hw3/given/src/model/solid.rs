//! The model as solid parts, which stop each other.

use std::collections::BTreeMap;

use numerics::nalgebra::{Matrix4, Vector3};
use serde::{Deserialize, Serialize};

use super::{Model, carry_point};
use crate::Rules;

/// A joint is turned by this many degrees at a time, which is too few to skip over a part.
const STRIDE: f64 = 6.0;
/// Only this many capsules are fitted, the largest, since every pair of them is tested.
const MAX_FITTED: usize = 48;

/// Every point within `radius` of the line segment between two `ends`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Capsule {
    pub ends: [Vector3<f64>; 2],
    pub radius: f64,
}

impl Model {
    /// Changes `values` so that each joint turns from a clear pose until it is where it should be, or a part stops it.
    ///
    /// If controls say where they are `clear`, only they give way. Otherwise every joint turns from rest, roots first.
    pub fn make_solid(&self, values: &mut [f64], rules: &Rules) {
        let rest_frames = self.plain_frames(&self.rest_values());
        let is_told = self.controls.iter().any(|control| control.clear.is_some());
        let start_of = |control: usize| match is_told {
            true => Some((control, self.controls[control].clear?)),
            false => Some((control, self.controls[control].rest)),
        };
        let starts: Vec<Vec<_>> =
            self.joints.iter().map(|joint| joint.turns().filter_map(|turn| start_of(turn.0)).collect()).collect();
        let is_in_a_limb = |joint| self.lineage(joint).any(|at| !starts[at].is_empty());
        let is_obstacle = |moved: &(usize, Capsule), other: &(usize, Capsule)| match is_told {
            true => !is_in_a_limb(other.0),
            // Parts that are joined, or that touch at rest, are meant to overlap.
            false => self.carrier(moved.0) != Some(other.0) && gap(moved, other, &rest_frames, rules) > 0.0,
        };
        let wanted = values.to_vec();
        for &(control, start) in starts.iter().flatten() {
            values[control] = start;
        }
        for (joint, start) in starts.iter().enumerate() {
            let widest = start.iter().map(|&(control, from)| (wanted[control] - from).abs()).fold(0.0, f64::max);
            if widest == 0.0 {
                continue;
            }
            let (moved, others): (Vec<_>, Vec<_>) =
                self.capsules.iter().partition(|(owner, _)| self.lineage(*owner).any(|at| at == joint));
            let pairs = moved.iter().flat_map(|&moved| others.iter().map(move |&other| (moved, other)));
            let pairs: Vec<_> = pairs.filter(|(moved, other)| is_obstacle(moved, other)).collect();
            let turn = |values: &mut [f64], share: f64| {
                for &(control, from) in start {
                    values[control] = from * (1.0 - share) + wanted[control] * share;
                }
            };
            let share = furthest_clear((widest / STRIDE).ceil().min(120.0) as u32, |share| {
                turn(values, share);
                let frames = self.plain_frames(values);
                pairs.iter().any(|(moved, other)| gap(moved, other, &frames, rules) < 0.0)
            });
            turn(values, share);
        }
    }

    /// Gives the model a capsule for each part, and for the vertices of a skin that go with each joint.
    pub(super) fn fit_capsules(&mut self) {
        let frames = self.plain_frames(&self.rest_values());
        let mut capsules = Vec::new();
        for part in &self.parts {
            let mut clouds = BTreeMap::<usize, Vec<_>>::new();
            for (index, vertex) in part.vertices(&frames, None).into_iter().enumerate() {
                clouds.entry(part.joint_of(index)).or_default().push(vertex);
            }
            capsules.extend(clouds.into_iter().map(|(joint, cloud)| (joint, fitted(&cloud))));
        }
        let bulk = |Capsule { ends: [a, b], radius }: &Capsule| radius * (radius + (b - a).norm());
        capsules.sort_by(|a, b| bulk(&b.1).total_cmp(&bulk(&a.1)));
        let local = |(joint, capsule): (usize, Capsule)| Some((joint, carried(&frames[joint].try_inverse()?, capsule)));
        self.capsules = capsules.into_iter().filter_map(local).take(MAX_FITTED).collect();
    }

    /// The nearest ancestor that has a capsule.
    fn carrier(&self, joint: usize) -> Option<usize> {
        self.lineage(joint).skip(1).find(|&at| self.capsules.iter().any(|(owner, _)| *owner == at))
    }
}

fn gap(a: &(usize, Capsule), b: &(usize, Capsule), frames: &[Matrix4<f64>], rules: &Rules) -> f64 {
    rules.solid_parts(carried(&frames[a.0], a.1), carried(&frames[b.0], b.1))
}

fn carried(frame: &Matrix4<f64>, Capsule { ends, radius }: Capsule) -> Capsule {
    let scale = (0..3).map(|axis| frame.column(axis).norm()).sum::<f64>() / 3.0;
    Capsule { ends: ends.map(|end| carry_point(frame, end)), radius: radius * scale }
}

/// The share of a path, from 0 to 1, that can be taken before the first overlap.
fn furthest_clear(strides: u32, mut overlaps: impl FnMut(f64) -> bool) -> f64 {
    let share = |count: u32| f64::from(count) / f64::from(strides);
    let Some(count) = (1..=strides).find(|&count| overlaps(share(count))) else { return 1.0 };
    let (mut outside, mut inside) = (share(count - 1), share(count));
    for _ in 0..16 {
        let middle = (inside + outside) / 2.0;
        if overlaps(middle) {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    outside
}

/// A capsule along the direction in which some points spread the most, as thick as they are on average.
fn fitted(points: &[Vector3<f64>]) -> Capsule {
    let count = points.len() as f64;
    let centre = points.iter().sum::<Vector3<f64>>() / count;
    let offsets = || points.iter().map(|point| point - centre);
    let improve = |axis: Vector3<f64>, _| {
        offsets().map(|offset| offset * offset.dot(&axis)).sum::<Vector3<f64>>().try_normalize(0.0).unwrap_or(axis)
    };
    let axis = (0..12).fold(Vector3::new(0.48, 0.64, 0.6), improve);
    let radius = offsets().map(|offset| offset.cross(&axis).norm()).sum::<f64>() / count;
    let end = |way: Vector3<f64>| {
        let reach = offsets().map(|offset| offset.dot(&way)).fold(0.0, f64::max);
        centre + (reach - radius).max(0.0) * way
    };
    Capsule { ends: [end(-axis), end(axis)], radius }
}
