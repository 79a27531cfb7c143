//! Snow in a sphere.

use authoring::prelude::*;

use super::snow::{GLASS, HELP, Snow, Vessel};
use crate::{Contact, Globe, Rules};

pub type SnowGlobe = Snow<Globe>;

impl Vessel for Globe {
    const ABOUT: About =
        About::new("snow-globe", "Snow globe", "Extra credit: the same snow in a sphere. Drag it to shake it.")
            .help(HELP);
    /// With this radius the globe holds as much as the cube.
    const SIZE: f64 = 1.24;

    fn new(centre: Vector3<f64>, size: f64) -> Self {
        Self { centre, radius: size }
    }

    fn reach(offset: Vector3<f64>) -> f64 {
        offset.norm()
    }

    #[inline]
    fn sides(&self) -> usize {
        1
    }

    #[inline]
    fn contact(&self, rules: &Rules, _: usize, position: Vector3<f64>, radius: f64) -> Option<Contact> {
        rules.globe_contact(position, radius, self)
    }

    fn draw(canvas: &mut Canvas, centre: Vector3<f64>, size: f64) {
        canvas.ball(centre, size, GLASS);
        canvas.circle(centre, Vector3::y(), size, Color::SKY.faded(0.3), 1.0);
        // The outline is where sight lines graze the sphere.
        let to_eye = canvas.camera().eye() - centre;
        let share = size * size / to_eye.norm_squared();
        if share < 1.0 {
            canvas.circle(centre + to_eye * share, to_eye, size * (1.0 - share).sqrt(), Color::SKY, 2.0);
        }
    }
}
