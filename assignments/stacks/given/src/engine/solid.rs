//! A body's shape, mass and place, and the integration that moves it.

use std::f64::consts::PI;

use serde::{Deserialize, Serialize};

use crate::nalgebra::{Isometry3, Quaternion};
use crate::{Body, Cuboid, Shape, Sphere, UnitQuaternion, Vector3};

/// A body whose every point is slower than this counts as still (m/s).
const STILL: f64 = 0.02;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Solid {
    pub shape: Shape,
    pub orientation: UnitQuaternion<f64>,
    pub inverse_mass: f64,
    /// The inverses of the principal moments of inertia, about the body's own axes.
    pub inverse_moments: Vector3<f64>,
    pub is_asleep: bool,
    /// The distance from the centre to the furthest point.
    pub(crate) radius: f64,
    pub(super) still_for: f64,
    /// A bound on how far the surface has moved since the start. What was found out about the body stays true until
    /// this has grown by enough.
    pub(super) odometer: f64,
    /// How far the surface would move in the coming step, and the part of that which is due to turning.
    pub(super) stride: f64,
    pub(super) swing: f64,
    /// The reading of the odometer at which the body could leave the box that the broad phase gave it.
    pub(super) bounds_expire: f64,
}

impl Solid {
    /// A box with the given whole `size`. An infinite `density` makes it fixed.
    pub fn cuboid(centre: Vector3<f64>, size: Vector3<f64>, density: f64) -> Self {
        let shape = Cuboid { centre, axes: [Vector3::x(), Vector3::y(), Vector3::z()], half_size: size / 2.0 };
        let gyration = size.map(|edge| (size.norm_squared() - edge * edge) / 12.0);
        Self::new(Shape::Cuboid(shape), size.norm() / 2.0, density * size.product(), gyration)
    }

    pub fn sphere(centre: Vector3<f64>, radius: f64, density: f64) -> Self {
        let volume = 4.0 / 3.0 * PI * radius * radius * radius;
        let gyration = Vector3::repeat(0.4 * radius * radius);
        Self::new(Shape::Sphere(Sphere { centre, radius }), radius, density * volume, gyration)
    }

    /// `gyration` holds the principal moments for a mass of 1.
    fn new(shape: Shape, radius: f64, mass: f64, gyration: Vector3<f64>) -> Self {
        Self {
            shape,
            orientation: UnitQuaternion::identity(),
            inverse_mass: mass.recip(),
            inverse_moments: (mass * gyration).map(f64::recip),
            is_asleep: false,
            radius,
            still_for: 0.0,
            odometer: 0.0,
            stride: 0.0,
            swing: 0.0,
            bounds_expire: -1.0,
        }
    }

    pub fn turned(mut self, orientation: UnitQuaternion<f64>) -> Self {
        self.set_pose(self.centre(), orientation);
        self
    }

    pub fn centre(&self) -> Vector3<f64> {
        self.shape.centre()
    }

    pub fn is_fixed(&self) -> bool {
        self.inverse_mass == 0.0
    }

    pub(super) fn is_awake(&self) -> bool {
        !self.is_fixed() && !self.is_asleep
    }

    /// The transform from the body's own coordinates to the world's.
    pub fn frame(&self) -> Isometry3<f64> {
        Isometry3::from_parts(self.centre().into(), self.orientation)
    }

    pub(crate) fn set_pose(&mut self, centre: Vector3<f64>, orientation: UnitQuaternion<f64>) {
        self.orientation = orientation;
        match &mut self.shape {
            Shape::Sphere(sphere) => sphere.centre = centre,
            Shape::Cuboid(cuboid) => {
                cuboid.centre = centre;
                cuboid.axes = orientation.to_rotation_matrix().into_inner().data.0.map(Vector3::from);
            }
        }
    }

    /// Puts the body somewhere else at once.
    pub(crate) fn teleport(&mut self, centre: Vector3<f64>) {
        self.odometer += centre.metric_distance(&self.centre());
        (self.is_asleep, self.still_for) = (false, 0.0);
        self.set_pose(centre, self.orientation);
    }

    pub(super) fn kinetic_energy(&self, body: &Body) -> f64 {
        if !self.is_awake() {
            return 0.0;
        }
        let spin = self.orientation.inverse_transform_vector(&body.angular_velocity);
        0.5 * (body.velocity.norm_squared() / self.inverse_mass + spin.dot(&spin.component_div(&self.inverse_moments)))
    }

    /// How fast turning moves the surface. A sphere's stays where it is.
    fn swing_speed(&self, body: &Body) -> f64 {
        if matches!(self.shape, Shape::Cuboid(_)) { self.radius * body.angular_velocity.norm() } else { 0.0 }
    }

    pub(super) fn look_ahead(&mut self, body: &Body, dt: f64) {
        self.swing = self.swing_speed(body) * dt;
        self.stride = body.velocity.norm() * dt + self.swing;
    }

    pub(super) fn may_leave_bounds(&self) -> bool {
        self.odometer + self.stride > self.bounds_expire
    }

    /// Moves for one step at the velocities in `mean`.
    pub(super) fn advance(&mut self, body: &mut Body, mean: &Body, dt: f64) {
        if !self.is_awake() {
            (body.velocity, body.angular_velocity) = (Vector3::zeros(), Vector3::zeros());
            return;
        }
        let (speed, before) = (mean.velocity.norm(), self.orientation);
        self.odometer += (speed + self.swing_speed(mean)) * dt;
        let is_still = speed + self.radius * mean.angular_velocity.norm() < STILL;
        self.still_for = if is_still { self.still_for + dt } else { 0.0 };

        // A series for the half angle's tangent gives the same bits on every system, which `tan` would not.
        let half_turn = mean.angular_velocity * (dt / 2.0);
        let turn = Quaternion::from_parts(1.0, half_turn * (1.0 + half_turn.norm_squared() / 3.0));
        self.set_pose(self.centre() + mean.velocity * dt, UnitQuaternion::new_normalize(turn * *before));

        if self.inverse_moments != Vector3::repeat(self.inverse_moments.x) {
            body.angular_velocity = self.tumbled(body.angular_velocity, before);
        }
    }

    /// The angular velocity that keeps the angular momentum, now that the body has turned from `before`.
    fn tumbled(&self, angular_velocity: Vector3<f64>, before: UnitQuaternion<f64>) -> Vector3<f64> {
        let old_spin = before.inverse_transform_vector(&angular_velocity);
        let old_momentum = old_spin.component_div(&self.inverse_moments);
        let momentum = self.orientation.inverse_transform_vector(&(before * old_momentum));
        let spin = momentum.component_mul(&self.inverse_moments);
        // An explicit step would slowly add energy to a fast tumble.
        let (old_energy, energy) = (old_spin.dot(&old_momentum), spin.dot(&momentum));
        self.orientation * if energy > old_energy { spin * (old_energy / energy).sqrt() } else { spin }
    }
}
