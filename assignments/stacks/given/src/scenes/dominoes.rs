//! A run of dominoes that winds inward.

use std::f64::consts::TAU;

use authoring::ColorMap;
use authoring::prelude::*;

use super::{Exhibit, Sandbox, WOOD, world_with_floor};
use crate::UnitQuaternion;
use crate::engine::{Settings, Solid, World};
use crate::nalgebra::Quaternion;

/// A domino falls along its own z.
const DOMINO: Vector3<f64> = Vector3::new(0.5, 1.0, 0.14);
const INNER_RADIUS: f64 = 1.8;
/// The distance between neighbouring turns of the spiral (m).
const LANE: f64 = 1.4;
/// The angular velocity that the first domino starts with (rad/s).
const NUDGE: f64 = 2.0;

params_with_solver! { [substeps = 8, sweeps = 1]
    /// How many dominoes there are.
    Restart count: usize = 60, 1..=1000;
    /// The distance from one domino to the next (m).
    Restart spacing: f64 = 0.55, 0.3..=1.3;
    /// Coulomb's coefficient of friction.
    Live friction: f64 = 0.35, 0.0..=1.5;
    /// Leave alone what has come to rest, and draw it greyer (extra credit).
    Live sleeping: bool = true;
}

pub struct Spiral;

impl Params {
    /// How far from the middle a domino stands, if `later` more follow it. Each takes the same area.
    fn radius(&self, later: usize) -> f64 {
        (INNER_RADIUS * INNER_RADIUS + 2.0 * later as f64 * self.spacing * LANE / TAU).sqrt()
    }
}

impl Exhibit for Spiral {
    type Params = Params;

    const ABOUT: About = About::new(
        "dominoes",
        "Dominoes",
        "Contacts come and go all along the run. Dominoes sleep (greyer) until the wave reaches them.",
    );
    const READOUTS: &'static [(&'static str, &'static str)] =
        &[("fallen", "Fallen"), ("asleep", "Asleep"), ("kinetic", "Kinetic energy (J)")];

    fn build(params: &Params) -> World {
        let (mut world, mut heading) = (world_with_floor(), UnitQuaternion::identity());
        for later in (0..params.count).rev() {
            let radius = params.radius(later);
            let centre = heading * Vector3::new(radius, DOMINO.y / 2.0, 0.0);
            world.add(Solid::cuboid(centre, DOMINO, WOOD).turned(heading), Vector3::zeros());
            heading *= UnitQuaternion::new_normalize(Quaternion::new(1.0, 0.0, -params.spacing / radius / 2.0, 0.0));
        }
        // The first one turns about its front edge.
        world.bodies[1].angular_velocity = NUDGE * Vector3::x();
        world.bodies[1].velocity = NUDGE / 2.0 * Vector3::new(0.0, DOMINO.z, DOMINO.y);
        world
    }

    fn settings(params: &Params) -> Settings {
        Settings { sleeping: params.sleeping, ..params.solver() }
    }

    fn camera(params: &Params) -> Camera {
        Camera::orbit([0.0, -0.3, 0.0], 3.0 * params.radius(params.count) + 0.5).seen_from(35.0, 42.0)
    }

    fn color(params: &Params, index: usize) -> Option<Color> {
        Some(ColorMap::Viridis.at(1.0 - 0.6 * index as f64 / params.count as f64))
    }

    fn decorate(_: &World, _: &Params, _: &mut Canvas) {}

    fn readouts(sandbox: &Sandbox<Self>, _: &Params, out: &mut Readouts) {
        let has_fallen = |domino: &&Solid| (domino.orientation * Vector3::y()).y < 0.8;
        out.add("fallen", sandbox.world.solids[..sandbox.built()].iter().filter(has_fallen).count() as f64);
    }

    fn plots() -> Vec<Plot> {
        vec![Plot::over_time("Dominoes", &["fallen", "asleep"]), Plot::over_time("Kinetic energy (J)", &["kinetic"])]
    }
}
