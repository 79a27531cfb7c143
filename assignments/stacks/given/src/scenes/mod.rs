//! The scenes, one a file, and what they share.

/// Declares a scene's own parameters, followed by the solver's, whose defaults are in brackets.
macro_rules! params_with_solver {
    ([substeps = $substeps:expr, sweeps = $sweeps:expr] $($own:tt)+) => {
        authoring::params! {
            pub struct Params {
                $($own)+
                /// How many parts the solver divides a step into.
                Live substeps: usize = $substeps, 1..=32;
                /// How many times each contact is visited in a substep.
                Live sweeps: usize = $sweeps, 1..=50;
                /// Begin with the impulses that were found last time (extra credit).
                Live warm_start: bool = true;
                /// The acceleration of gravity (m/s²).
                Live gravity: f64 = 9.8, 0.0..=30.0;
                /// The time step (s).
                Live dt as "Time step (s)": f64 = 1.0 / 60.0, 0.001..=0.04;
            }
        }

        impl Params {
            /// The settings that every scene has.
            fn solver(&self) -> Settings {
                let Self { substeps, sweeps, warm_start, dt, friction, .. } = *self;
                let gravity = -self.gravity * $crate::Vector3::y();
                let (rolling, restitution, sleeping) = ($crate::scenes::ROLLING, 0.0, false);
                Settings { gravity, friction, restitution, rolling, dt, substeps, sweeps, warm_start, sleeping }
            }
        }
    };
}

mod dominoes;
mod figure;
mod hand;
mod joints;
mod overhang;
mod pile;
mod sandbox;
mod slope;
mod tower;

pub use sandbox::{Exhibit, Sandbox};
pub use slope::Slope;

use crate::Vector3;
use crate::engine::{Solid, World};

pub type Dominoes = Sandbox<dominoes::Spiral>;
pub type Joints = Sandbox<joints::Playground>;
pub type Overhang = Sandbox<overhang::HarmonicStack>;
pub type Pile = Sandbox<pile::Bin>;
pub type Tower = Sandbox<tower::Buildings>;

/// The density of the blocks (kg/m³).
const WOOD: f64 = 500.0;
/// The density of what nothing can move.
const FIXED: f64 = f64::INFINITY;
/// The torque that resists a ball's rolling, for each newton on it. Without it, nothing round would come to rest (m).
const ROLLING: f64 = 0.015;

/// A world whose body 0 is the floor, y = 0. Nothing reaches its edge.
fn world_with_floor() -> World {
    let mut world = World::default();
    add_box(&mut world, [0.0, -50.0, 0.0], [1e6, 100.0, 1e6], FIXED);
    world
}

/// Stops a run that has exploded, before its overflow is blamed on whichever rule meets it first.
fn ensure_in_one_piece(world: &World) -> authoring::Result<()> {
    const MAX_SPEED: f64 = 5000.0;
    let is_sane = |body: &crate::Body| body.velocity.norm() < MAX_SPEED && body.angular_velocity.norm() < MAX_SPEED;
    authoring::ensure!(
        world.bodies.iter().all(is_sane),
        "the bodies have exploded, so some impulse is adding energy. `cargo xtask grade` will say which rule is wrong"
    );
    Ok(())
}

/// Adds a box that is at rest and not turned, and returns its index.
fn add_box(world: &mut World, centre: impl Into<Vector3<f64>>, size: impl Into<Vector3<f64>>, density: f64) -> usize {
    world.add(Solid::cuboid(centre.into(), size.into(), density), Vector3::zeros())
}
