//! A disc that the mouse can drag through smoke or water.

use authoring::prelude::*;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Obstacle {
    /// Where it is on the grid (m).
    pub centre: Vector2<f64>,
    pub radius: f64,
    pub velocity: Vector2<f64>,
    /// Where the mouse has asked it to go.
    target: Vector2<f64>,
    /// The least and greatest coordinates that its centre may have.
    limits: [Vector2<f64>; 2],
}

impl Obstacle {
    /// The id under which it is picked.
    pub const PICK: usize = 0;

    /// An obstacle on a grid of so many `cells`. It stays a cell from the walls, so that it never seals in any fluid.
    pub fn new(centre: Vector2<f64>, radius: f64, cells: [usize; 2], dx: f64) -> Self {
        let margin = Vector2::repeat(radius + 2.0 * dx);
        let limits = [margin, Vector2::from(cells.map(|count| count as f64 * dx)) - margin];
        let centre = centre.sup(&limits[0]).inf(&limits[1]);
        Self { centre, radius, velocity: Vector2::zeros(), target: centre, limits }
    }

    pub fn aim_at(&mut self, target: Vector2<f64>) {
        self.target = target.sup(&self.limits[0]).inf(&self.limits[1]);
    }

    /// Moves towards the target. It eases in and has a top speed, since a mouse moves in jumps.
    pub fn advance(&mut self, max_speed: f64, dt: f64) {
        const EASING_TIME: f64 = 0.04;
        let gap = self.target - self.centre;
        if gap.norm() < 1e-3 * self.radius {
            self.velocity = Vector2::zeros();
        } else {
            self.velocity = (gap / EASING_TIME.max(dt)).cap_magnitude(max_speed);
            self.centre += self.velocity * dt;
        }
    }

    /// How far a point is outside it (m). Inside, this is negative.
    #[inline]
    pub fn distance(&self, point: Vector2<f64>) -> f64 {
        (point - self.centre).norm() - self.radius
    }

    #[inline]
    pub fn holds(&self, point: Vector2<f64>) -> bool {
        (point - self.centre).norm_squared() < self.radius * self.radius
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let diameter = 2.0 * self.radius / canvas.pixel_at(self.centre);
        canvas.pickable(Self::PICK, |canvas| {
            canvas.dot(self.centre, diameter + 2.0, Color::hex(0xaab3c2));
            canvas.dot(self.centre, diameter - 2.0, Color::hex(0x39414f));
        });
        if (self.target - self.centre).norm() > 0.1 * self.radius {
            canvas.circle(self.target, [0.0, 0.0, 1.0], self.radius, Color::MUTED, 1.0);
        }
    }
}
