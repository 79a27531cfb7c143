//! Rays, and where they meet planes, spheres and triangles.

use nalgebra::Vector3;
use serde::{Deserialize, Serialize};

/// A half-line. Its methods return the distance along it to what it meets.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Ray {
    pub origin: Vector3<f64>,
    /// The direction, of unit length.
    pub direction: Vector3<f64>,
}

impl Ray {
    pub fn at(&self, distance: f64) -> Vector3<f64> {
        self.origin + self.direction * distance
    }

    /// The distance at which the ray passes closest to `point`.
    pub fn closest_approach(&self, point: Vector3<f64>) -> f64 {
        (point - self.origin).dot(&self.direction).max(0.0)
    }

    /// How far `point` is from the ray.
    pub fn gap_to(&self, point: Vector3<f64>) -> f64 {
        (self.at(self.closest_approach(point)) - point).norm()
    }

    pub fn hit_plane(&self, point: Vector3<f64>, normal: Vector3<f64>) -> Option<f64> {
        let distance = (point - self.origin).dot(&normal) / self.direction.dot(&normal);
        (distance.is_finite() && distance >= 0.0).then_some(distance)
    }

    pub fn hit_sphere(&self, centre: Vector3<f64>, radius: f64) -> Option<f64> {
        let half_chord_squared = radius * radius - self.gap_to(centre).powi(2);
        (half_chord_squared >= 0.0).then(|| (self.closest_approach(centre) - half_chord_squared.sqrt()).max(0.0))
    }

    /// Hits either side of the triangle.
    pub fn hit_triangle(&self, [a, b, c]: [Vector3<f64>; 3]) -> Option<f64> {
        let normal = (b - a).cross(&(c - a));
        let distance = self.hit_plane(a, normal)?;
        let point = self.at(distance);
        let inside =
            [(a, b), (b, c), (c, a)].iter().all(|(from, to)| (to - from).cross(&(point - from)).dot(&normal) >= 0.0);
        inside.then_some(distance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_match_hand_worked_cases() {
        let ray = Ray { origin: Vector3::new(0.0, 0.6, 5.0), direction: -Vector3::z() };
        assert!((ray.hit_sphere(Vector3::zeros(), 1.0).unwrap() - 4.2).abs() < 1e-12);
        assert_eq!(ray.hit_sphere(Vector3::new(0.0, 0.6, 9.0), 1.0), None);
        let triangle = [Vector3::new(-1.0, 0.0, 1.0), Vector3::new(1.0, 0.0, 1.0), Vector3::new(0.0, 1.0, 1.0)];
        assert_eq!(ray.hit_triangle(triangle), Some(4.0));
        assert_eq!(ray.hit_triangle(triangle.map(|corner| corner + Vector3::x())), None);
    }
}
