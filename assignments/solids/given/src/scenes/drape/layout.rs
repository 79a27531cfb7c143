//! Where the cloth starts, what holds it, and what it meets.

use authoring::prelude::*;

use crate::xpbd::Obstacle;

authoring::choice! {
    pub enum Layout { Sphere = "sphere", Table = "table", Flag = "flag", Curtain = "curtain", Fold = "fold" }
}

const TABLE: [Obstacle; 2] = [
    Obstacle::Box { centre: Vector3::new(0.0, 0.77, 0.0), size: Vector3::new(1.1, 0.06, 1.1) },
    Obstacle::Box { centre: Vector3::new(0.0, 0.37, 0.0), size: Vector3::new(0.22, 0.74, 0.22) },
];
const BALL: Obstacle = Obstacle::Ball { centre: Vector3::new(0.0, 1.08, 0.0), radius: 0.28 };
const WOOD: Color = Color::hex(0xa9825a);
/// The width of every cloth (m).
pub const WIDTH: f64 = 2.0;
const FLAG_POLE: f64 = -1.0;
const TOP: f64 = 2.2;

impl Layout {
    /// The cloth's height, as a share of its [`WIDTH`].
    pub fn aspect(self) -> f64 {
        if self == Self::Flag { 0.6 } else { 1.0 }
    }

    /// Where the point of the cloth that is `across` and `down` from its corner starts (m).
    ///
    /// Each cloth is set a little askew, since a perfect one would balance where a real one folds.
    pub fn place(self, across: f64, down: f64) -> Vector3<f64> {
        let (x, z) = (across - 1.0, down - 1.0);
        match self {
            Self::Sphere => Vector3::new(0.02 + 0.96 * x + 0.28 * z, 1.5, 0.96 * z - 0.28 * x - 0.01),
            Self::Table => Vector3::new(0.02 + 0.96 * x + 0.28 * z, 1.1, 0.96 * z - 0.28 * x - 0.01),
            Self::Flag => Vector3::new(FLAG_POLE + 0.96 * across, TOP - down, 0.28 * across),
            Self::Curtain => Vector3::new(x, TOP, down),
            Self::Fold => Vector3::new(x, TOP - 0.998752 * down, 0.049938 * z),
        }
    }

    pub fn is_pinned(self, column: usize, row: usize) -> bool {
        self == Self::Flag && column == 0 || self == Self::Curtain && row == 0
    }

    pub fn obstacles(self) -> Vec<Obstacle> {
        match self {
            Self::Sphere => vec![Obstacle::Floor, TABLE[0], TABLE[1], BALL],
            Self::Table => vec![Obstacle::Floor, TABLE[0], TABLE[1]],
            Self::Flag | Self::Curtain | Self::Fold => vec![Obstacle::Floor],
        }
    }

    pub fn camera(self) -> Camera {
        match self {
            Self::Sphere | Self::Table => Camera::orbit([0.0, 0.75, 0.0], 3.4).seen_from(30.0, 20.0),
            Self::Flag => Camera::orbit([0.0, 1.3, 0.0], 3.8).seen_from(15.0, 8.0),
            Self::Curtain => Camera::orbit([0.0, 1.2, 0.3], 4.8).seen_from(50.0, 14.0),
            Self::Fold => Camera::orbit([0.0, 0.6, 0.0], 3.8).seen_from(65.0, 16.0),
        }
    }

    pub fn draw(self, canvas: &mut Canvas) {
        for obstacle in self.obstacles() {
            match obstacle {
                Obstacle::Floor => canvas.ground(0.0, 0.25),
                Obstacle::Ball { centre, radius } => canvas.ball(centre, radius, Color::SKY),
                Obstacle::Box { centre, size } => canvas.cuboid(centre, size, WOOD),
            }
        }
        if self == Self::Flag {
            canvas.tube([FLAG_POLE - 0.02, 0.0, 0.0], [FLAG_POLE - 0.02, TOP + 0.06, 0.0], 0.016, Color::INK);
        }
        if self == Self::Curtain {
            canvas.tube([-1.1, TOP + 0.02, 0.0], [1.1, TOP + 0.02, 0.0], 0.016, Color::INK);
        }
    }
}
