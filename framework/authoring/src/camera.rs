//! One camera for 2D and 3D views. Screen positions are in pixels from the view's top left corner.

use std::f64::consts::FRAC_PI_2;

use numerics::Ray;
use numerics::nalgebra::{Matrix4, Point3, Vector2, Vector3};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    pub target: Vector3<f64>,
    /// The angle about y, in radians. At 0 the camera is on the +z side of its target.
    pub azimuth: f64,
    /// The angle above the horizon, in radians.
    pub elevation: f64,
    /// The distance from the target. In a 2D view, it is the height of what is seen.
    pub distance: f64,
    pub lens: Lens,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Lens {
    /// A 2D view of the xy plane. Things cover each other in the order in which they are drawn.
    Flat,
    /// `spread` is tan(½ the vertical field of view). `near` and `far` are multiples of the distance, so that zooming
    /// never clips the target.
    Perspective { spread: f64, near: f64, far: f64 },
}

impl Camera {
    /// A 2D view that shows `height` units around `centre`.
    pub fn flat(centre: impl Into<Vector2<f64>>, height: f64) -> Self {
        Self { target: centre.into().push(0.0), azimuth: 0.0, elevation: 0.0, distance: height, lens: Lens::Flat }
    }

    /// A 3D view from a little above and to the side.
    pub fn orbit(target: impl Into<Vector3<f64>>, distance: f64) -> Self {
        let lens = Lens::Perspective { spread: 0.36, near: 0.02, far: 60.0 };
        Self { target: target.into(), azimuth: 0.5, elevation: 0.35, distance, lens }
    }

    /// A 3D view that holds the box from `low` to `high`.
    pub fn framing((low, high): (Vector3<f64>, Vector3<f64>)) -> Self {
        let diagonal = (high - low).norm();
        Self::orbit((low + high) / 2.0, if diagonal > 0.0 { 1.45 * diagonal } else { 1.0 })
    }

    /// The same view from other angles, in degrees.
    pub fn seen_from(self, azimuth: f64, elevation: f64) -> Self {
        Self { azimuth: azimuth.to_radians(), elevation: elevation.to_radians(), ..self }
    }

    pub fn is_flat(&self) -> bool {
        self.lens == Lens::Flat
    }

    /// Unit vectors to the right of the screen, up it, and into it.
    pub fn axes(&self) -> [Vector3<f64>; 3] {
        let (sin, cos) = self.azimuth.sin_cos();
        let right = Vector3::new(cos, 0.0, -sin);
        let forward = -Vector3::new(sin * self.elevation.cos(), self.elevation.sin(), cos * self.elevation.cos());
        [right, right.cross(&forward), forward]
    }

    pub fn eye(&self) -> Vector3<f64> {
        self.target - self.axes()[2] * self.distance
    }

    /// The world size of a pixel at the depth of `point`.
    pub fn pixel_at(&self, point: Vector3<f64>, size: Vector2<f64>) -> f64 {
        match self.lens {
            Lens::Flat => self.distance / size.y,
            Lens::Perspective { spread, .. } => {
                2.0 * spread * (self.distance + (point - self.target).dot(&self.axes()[2])) / size.y
            }
        }
    }

    pub fn ray(&self, cursor: Vector2<f64>, size: Vector2<f64>) -> Ray {
        let [right, up, forward] = self.axes();
        let offset = (cursor - size / 2.0) * self.pixel_at(self.target, size);
        let across = right * offset.x - up * offset.y;
        match self.lens {
            Lens::Flat => Ray { origin: self.eye() + across, direction: forward },
            Lens::Perspective { .. } => {
                Ray { origin: self.eye(), direction: (across + forward * self.distance).normalize() }
            }
        }
    }

    /// Where `point` appears, unless it is behind the camera.
    pub fn project(&self, point: Vector3<f64>, size: Vector2<f64>) -> Option<Vector2<f64>> {
        let [right, up, _] = self.axes();
        let (offset, pixel) = (point - self.target, self.pixel_at(point, size));
        (pixel > 0.0).then(|| size / 2.0 + Vector2::new(offset.dot(&right), -offset.dot(&up)) / pixel)
    }

    /// The matrix from world coordinates to OpenGL's clip coordinates.
    pub fn matrix(&self, size: Vector2<f64>) -> Matrix4<f64> {
        let aspect = size.x / size.y;
        match self.lens {
            Lens::Flat => {
                Matrix4::new_nonuniform_scaling(&Vector3::new(2.0 / aspect, 2.0, 0.0).unscale(self.distance))
                    * Matrix4::new_translation(&-self.target)
            }
            Lens::Perspective { spread, near, far } => {
                Matrix4::new_perspective(aspect, 2.0 * spread.atan(), near * self.distance, far * self.distance)
                    * Matrix4::look_at_rh(&Point3::from(self.eye()), &Point3::from(self.target), &self.axes()[1])
            }
        }
    }

    /// Turns about the target by a drag. A 2D view does not turn.
    pub fn rotate(&mut self, drag: Vector2<f64>) {
        const RADIANS_PER_PIXEL: f64 = 0.008;
        if !self.is_flat() {
            self.azimuth -= drag.x * RADIANS_PER_PIXEL;
            self.elevation = (self.elevation + drag.y * RADIANS_PER_PIXEL).clamp(-FRAC_PI_2, FRAC_PI_2);
        }
    }

    /// Slides so that the scene follows a drag.
    pub fn pan(&mut self, drag: Vector2<f64>, size: Vector2<f64>) {
        let [right, up, _] = self.axes();
        self.target += (up * drag.y - right * drag.x) * self.pixel_at(self.target, size);
    }

    /// Moves closer by wheel notches. A 2D view keeps the point under the cursor still.
    pub fn zoom(&mut self, notches: f64, cursor: Vector2<f64>, size: Vector2<f64>) {
        let anchor = if self.is_flat() { cursor - size / 2.0 } else { Vector2::zeros() };
        self.pan(-anchor, size);
        self.distance = (self.distance * 0.88f64.powf(notches)).clamp(1e-9, 1e12);
        self.pan(anchor, size);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Vector2<f64> = Vector2::new(800.0, 600.0);

    #[test]
    fn rays_projection_and_the_matrix_agree() {
        let cursor = Vector2::new(130.0, 410.0);
        for camera in [Camera::flat([1.0, 2.0], 7.0), Camera::orbit([1.0, 2.0, 3.0], 9.0).seen_from(200.0, -30.0)] {
            let point = camera.ray(cursor, SIZE).at(5.0);
            assert!((camera.project(point, SIZE).unwrap() - cursor).norm() < 1e-9);
            let clip = camera.matrix(SIZE).transform_point(&point.into());
            assert!((Vector2::new(1.0 + clip.x, 1.0 - clip.y).component_mul(&SIZE) / 2.0 - cursor).norm() < 1e-9);
        }
    }

    #[test]
    fn zooming_a_flat_view_keeps_the_point_under_the_cursor() {
        let (mut camera, cursor) = (Camera::flat([1.0, 2.0], 7.0), Vector2::new(100.0, 50.0));
        let before = camera.ray(cursor, SIZE).origin.xy();
        camera.zoom(3.0, cursor, SIZE);
        assert!(camera.distance < 7.0 && (camera.ray(cursor, SIZE).origin.xy() - before).norm() < 1e-12);
    }
}
