//! The scenes, one a file. The two vessels share `snow`.

mod galileo;
mod snow;
mod snow_cube;
mod snow_globe;
mod tower;

pub use galileo::Galileo;
use particles::{Element, Step};
pub use snow::{Snow, Vessel};
pub use snow_cube::{Cube, SnowCube};
pub use snow_globe::SnowGlobe;

use crate::Rules;

authoring::choice! {
    pub enum Method { Euler = "euler", Midpoint = "midpoint" }
}

/// A step of the particle library, with the student's gravity and one of the student's integrators.
fn falling(rules: &Rules, method: Method, gravity: f64, dt: f64) -> Step<'_> {
    let step = Step::new(dt).force(move |element: &Element, _: f64| rules.gravity(element.fixed.mass, gravity));
    match method {
        Method::Euler => step.integrate_each(|motion, acceleration, dt| rules.euler(motion, acceleration, dt)),
        Method::Midpoint => step.integrate_each(|motion, acceleration, dt| rules.midpoint(motion, acceleration, dt)),
    }
}
