//! Snow between six walls.

use authoring::prelude::*;

use super::snow::{GLASS, HELP, Snow, Vessel};
use crate::{Contact, Rules, Wall};

pub type SnowCube = Snow<Cube>;

#[derive(Serialize, Deserialize)]
pub struct Cube {
    walls: [Wall; 6],
}

impl Vessel for Cube {
    const ABOUT: About =
        About::new("snow-cube", "Snow cube", "Drag the cube to shake it. However hard you shake, no flake gets out.")
            .help(HELP);
    const SIZE: f64 = 1.0;

    fn new(centre: Vector3<f64>, size: f64) -> Self {
        let normal = |side: usize| Vector3::ith(side / 2, if side.is_multiple_of(2) { 1.0 } else { -1.0 });
        Self { walls: std::array::from_fn(|side| Wall { point: centre - normal(side) * size, normal: normal(side) }) }
    }

    #[inline]
    fn reach(offset: Vector3<f64>) -> f64 {
        offset.x.abs().max(offset.y.abs()).max(offset.z.abs())
    }

    #[inline]
    fn reach_towards(side: usize, offset: Vector3<f64>) -> f64 {
        if side.is_multiple_of(2) { -offset[side / 2] } else { offset[side / 2] }
    }

    #[inline]
    fn sides(&self) -> usize {
        self.walls.len()
    }

    #[inline]
    fn contact(&self, rules: &Rules, side: usize, position: Vector3<f64>, radius: f64) -> Option<Contact> {
        rules.wall_contact(position, radius, &self.walls[side])
    }

    fn draw(canvas: &mut Canvas, centre: Vector3<f64>, size: f64) {
        canvas.cuboid(centre, Vector3::repeat(2.0 * size), GLASS);
        canvas.wire_box(centre.add_scalar(-size), centre.add_scalar(size), Color::SKY, 2.0);
    }
}
