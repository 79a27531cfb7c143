//! Shapes, and what collision detection finds out about them. All is in the world's axes and in metres, and y is up.

use serde::{Deserialize, Serialize};

use crate::Vector3;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Sphere {
    pub centre: Vector3<f64>,
    pub radius: f64,
}

/// A box, turned in any way. Rust keeps the name `Box` for something else.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Cuboid {
    pub centre: Vector3<f64>,
    /// The directions of its edges: three unit vectors at right angles.
    pub axes: [Vector3<f64>; 3],
    /// `half_size[i]` is the distance from the centre to a face, along `axes[i]`.
    pub half_size: Vector3<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Sphere(Sphere),
    Cuboid(Cuboid),
}

/// An axis-aligned bounding box: every point from the corner `low` to the corner `high`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Aabb {
    pub low: Vector3<f64>,
    pub high: Vector3<f64>,
}

/// The stretch of the x axis that a bounding box covers.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

/// Tests whether the bounding boxes with these two indices overlap, along all three axes.
pub type Overlap<'a> = &'a dyn Fn(usize, usize) -> bool;

/// Where a sphere is nearest to a box.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Touch {
    /// The point of the box's surface that is nearest to the sphere's centre.
    pub point: Vector3<f64>,
    /// The unit vector out of the box there: the way to move the sphere to part them.
    pub normal: Vector3<f64>,
    /// The distance between the two surfaces. It is negative if they overlap.
    pub gap: f64,
}

/// How far apart two boxes, a and b, are along one direction.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Separation {
    /// The direction, as a unit vector from a towards b.
    pub normal: Vector3<f64>,
    /// The distance between their shadows on it. It is negative if the shadows overlap.
    pub gap: f64,
}

impl Shape {
    pub(crate) fn centre(&self) -> Vector3<f64> {
        match self {
            Self::Sphere(sphere) => sphere.centre,
            Self::Cuboid(cuboid) => cuboid.centre,
        }
    }
}

impl Cuboid {
    /// The point whose coordinates along the box's own axes are `local`.
    pub(crate) fn place(&self, local: Vector3<f64>) -> Vector3<f64> {
        self.centre + self.axes[0] * local.x + self.axes[1] * local.y + self.axes[2] * local.z
    }

    /// The parts of `vector` along the box's own axes.
    pub(crate) fn resolve(&self, vector: Vector3<f64>) -> Vector3<f64> {
        Vector3::new(self.axes[0].dot(&vector), self.axes[1].dot(&vector), self.axes[2].dot(&vector))
    }

    /// Bit i of a corner's index says whether it lies on the positive side of `axes[i]`.
    pub(crate) fn corners(&self) -> [Vector3<f64>; 8] {
        let signs = |bits: usize| Vector3::from_fn(|axis, _| if bits >> axis & 1 == 1 { 1.0 } else { -1.0 });
        std::array::from_fn(|bits| self.place(signs(bits).component_mul(&self.half_size)))
    }
}

impl Aabb {
    #[inline]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        // With no short cut there is no branch to mispredict.
        (0..3).fold(true, |all, axis| all & (self.low[axis] <= other.high[axis]) & (other.low[axis] <= self.high[axis]))
    }

    pub(crate) fn along_x(&self) -> Interval {
        Interval { low: self.low.x, high: self.high.x }
    }
}
