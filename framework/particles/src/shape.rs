//! The shapes of obstacles, and where a path crosses them.

use std::sync::Arc;

use numerics::nalgebra::Vector3;
use serde::{Deserialize, Serialize};

use super::triangles::{Face, TriangleMesh};
use numerics::Mesh;

/// A path stops this many metres short of a surface, so that rounding cannot put it on the wrong side.
pub(super) const SKIN: f64 = 1e-7;

/// The form of an obstacle. Planes, boxes and spheres are solid, and push out what is inside them. Triangles and meshes
/// are thin, and stop elements from either side.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Shape {
    /// A plane that is solid behind its normal, which has unit length.
    Plane {
        point: Vector3<f64>,
        normal: Vector3<f64>,
    },
    /// A box that is aligned with the axes.
    Box {
        centre: Vector3<f64>,
        half_size: Vector3<f64>,
    },
    Sphere {
        centre: Vector3<f64>,
        radius: f64,
    },
    Triangle([Vector3<f64>; 3]),
    Mesh(Arc<TriangleMesh>),
}

/// Where a straight path meets a surface.
#[derive(Debug, Clone, Copy)]
pub(super) struct Crossing {
    /// How much of the path is free.
    pub fraction: f64,
    pub normal: Vector3<f64>,
    /// How far inside the path began.
    pub depth: f64,
}

impl Crossing {
    /// The crossing of a path that goes from `before` in front of a plane to `after`, which is behind it.
    #[inline]
    pub fn of_plane(before: f64, after: f64, normal: Vector3<f64>) -> Self {
        let fraction = if before > SKIN { (before - SKIN) / (before - after) } else { 0.0 };
        Self { fraction, normal, depth: (-before).max(0.0) }
    }
}

impl Shape {
    /// Level ground.
    pub fn floor(height: f64) -> Self {
        Self::Plane { point: height * Vector3::y(), normal: Vector3::y() }
    }

    /// Indexes a mesh, such as one from `obj::load`. Do it once: the result is cheap to clone.
    pub fn mesh(mesh: Mesh) -> Self {
        Self::Mesh(Arc::new(mesh.into()))
    }

    /// Whether `point` is strictly inside. Thin shapes have no inside.
    #[inline]
    pub fn contains(&self, point: Vector3<f64>) -> bool {
        match self {
            Self::Plane { point: origin, normal } => (point - origin).dot(normal) < 0.0,
            Self::Box { centre, half_size } => ((point - centre).abs() - half_size).max() < 0.0,
            Self::Sphere { centre, radius } => (point - centre).norm_squared() < radius * radius,
            Self::Triangle(_) | Self::Mesh(_) => false,
        }
    }

    /// The point of the surface that is nearest to `point`. A mesh tries every triangle; an empty one has no such point.
    #[inline]
    pub fn nearest(&self, point: Vector3<f64>) -> Option<Vector3<f64>> {
        match self {
            Self::Plane { point: origin, normal } => Some(point - normal * (point - origin).dot(normal)),
            Self::Box { centre, half_size } if self.contains(point) => {
                let (normal, depth) = way_out_of_box(point - centre, half_size);
                Some(point + normal * depth)
            }
            Self::Box { centre, half_size } => Some(point.sup(&(centre - half_size)).inf(&(centre + half_size))),
            Self::Sphere { centre, radius } => Some(centre + outward(point - centre) * *radius),
            Self::Triangle(corners) => Face::new(*corners).map(|face| face.nearest(point)),
            Self::Mesh(mesh) => mesh.nearest(point),
        }
    }

    #[inline]
    pub(super) fn crossing(&self, from: Vector3<f64>, to: Vector3<f64>) -> Option<Crossing> {
        match self {
            Self::Plane { point, normal } => cross_plane(from - point, to - point, normal),
            Self::Box { centre, half_size } => cross_box(from - centre, to - centre, half_size),
            Self::Sphere { centre, radius } => cross_sphere(from - centre, to - centre, *radius),
            Self::Triangle(corners) => Face::new(*corners)?.crossing(from, to),
            Self::Mesh(mesh) => mesh.crossing(from, to),
        }
    }

    /// Reports crossings with the index of their path. A path's earliest is the one that `crossing` finds.
    #[inline]
    pub(super) fn for_each_crossing(
        &self,
        paths: impl Iterator<Item = [Vector3<f64>; 2]>,
        mut found: impl FnMut(usize, Crossing),
    ) {
        match self {
            Self::Plane { point, normal } => {
                cross_each(paths, |from, to| cross_plane(from - point, to - point, normal), found);
            }
            Self::Box { centre, half_size } => {
                cross_each(paths, |from, to| cross_box(from - centre, to - centre, half_size), found);
            }
            Self::Sphere { centre, radius } => {
                cross_each(paths, |from, to| cross_sphere(from - centre, to - centre, *radius), found);
            }
            Self::Triangle(corners) => {
                let face = Face::new(*corners);
                cross_each(paths, |from, to| face.as_ref()?.crossing(from, to), found);
            }
            Self::Mesh(mesh) => mesh.for_each_crossing(&paths.collect::<Vec<_>>(), &mut found),
        }
    }
}

#[inline]
fn cross_each(
    paths: impl Iterator<Item = [Vector3<f64>; 2]>,
    cross: impl Fn(Vector3<f64>, Vector3<f64>) -> Option<Crossing>,
    mut found: impl FnMut(usize, Crossing),
) {
    for (index, [from, to]) in paths.enumerate() {
        if let Some(crossing) = cross(from, to) {
            found(index, crossing);
        }
    }
}

#[inline]
fn cross_plane(from: Vector3<f64>, to: Vector3<f64>, normal: &Vector3<f64>) -> Option<Crossing> {
    let after = to.dot(normal);
    (after < 0.0).then(|| Crossing::of_plane(from.dot(normal), after, *normal))
}

#[inline]
fn outward(offset: Vector3<f64>) -> Vector3<f64> {
    offset.try_normalize(0.0).unwrap_or_else(Vector3::y)
}

#[inline]
fn cross_sphere(from: Vector3<f64>, to: Vector3<f64>, radius: f64) -> Option<Crossing> {
    let excess = from.norm_squared() - radius * radius;
    if excess < 0.0 {
        let stays_inside = to.norm_squared() < radius * radius;
        return stays_inside.then(|| Crossing { fraction: 0.0, normal: outward(from), depth: radius - from.norm() });
    }
    let path = to - from;
    let approach = -from.dot(&path);
    let discriminant = approach * approach - path.norm_squared() * excess;
    if approach <= 0.0 || discriminant <= 0.0 {
        return None;
    }
    // This form of the smaller root keeps its digits when the path starts close to the surface.
    let fraction = excess / (approach + discriminant.sqrt());
    (fraction <= 1.0).then(|| {
        let normal = outward(from + path * fraction);
        Crossing::of_plane(from.dot(&normal) - radius, to.dot(&normal) - radius, normal)
    })
}

fn way_out_of_box(point: Vector3<f64>, half_size: &Vector3<f64>) -> (Vector3<f64>, f64) {
    let (axis, depth) = (half_size - point.abs()).argmin();
    (Vector3::ith(axis, point[axis].signum()), depth)
}

#[inline]
fn cross_box(from: Vector3<f64>, to: Vector3<f64>, half_size: &Vector3<f64>) -> Option<Crossing> {
    let (enter, leave, axis) = clip_to_box(from, to, half_size)?;
    match axis {
        Some(axis) => (enter < leave).then(|| {
            let (side, face) = (from[axis].signum(), half_size[axis]);
            Crossing::of_plane(side * from[axis] - face, side * to[axis] - face, Vector3::ith(axis, side))
        }),
        None => (leave == 1.0).then(|| {
            let (normal, depth) = way_out_of_box(from, half_size);
            Crossing { fraction: 0.0, normal, depth }
        }),
    }
}

/// The fractions of a path between which it is in a box about the origin, and the axis of the face that it enters by.
#[inline]
pub(super) fn clip_to_box(
    from: Vector3<f64>,
    to: Vector3<f64>,
    half_size: &Vector3<f64>,
) -> Option<(f64, f64, Option<usize>)> {
    let (mut enter, mut leave, mut entry) = (0.0, 1.0f64, None);
    for axis in 0..3 {
        let (from, to, half) = (from[axis], to[axis], half_size[axis]);
        if from.min(to) >= half || from.max(to) <= -half {
            return None;
        }
        let reaches = |outside: f64| (half.copysign(outside) - from) / (to - from);
        if from.abs() >= half && reaches(from) >= enter {
            (enter, entry) = (reaches(from), Some(axis));
        }
        if to.abs() > half {
            leave = leave.min(reaches(to));
        }
    }
    (enter <= leave).then_some((enter, leave, entry))
}
