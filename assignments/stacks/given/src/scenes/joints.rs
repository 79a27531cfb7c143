//! The extra credit at work: a wrecking ball on a chain of ball joints, a seesaw on a hinge, and stacks that sleep.

use authoring::prelude::*;

use super::{Exhibit, FIXED, Sandbox, WOOD, add_box, figure, world_with_floor};
use crate::UnitQuaternion;
use crate::engine::{Settings, Solid, World};
use crate::nalgebra::Quaternion;

const HOOK: Vector3<f64> = Vector3::new(-1.6, 5.2, 0.0);
const LINKS: usize = 7;
const LINK: Vector3<f64> = Vector3::new(0.14, 0.5, 0.14);
const BALL_RADIUS: f64 = 0.45;
const STEEL: f64 = 7800.0;
const BLOCK: Vector3<f64> = Vector3::new(0.8, 0.5, 0.8);
const PIVOT: Vector3<f64> = Vector3::new(-2.0, 0.6, 3.2);
const PLANK: Vector3<f64> = Vector3::new(4.0, 0.14, 0.8);

// The indices of the bodies, in the order in which they are built. The stacks' blocks come last.
const POST: usize = 1;
const BEAM: usize = 2;
const BALL: usize = BEAM + LINKS + 1;
const STAND: usize = BALL + 1;
const WEIGHT: usize = STAND + 3;

params_with_solver! { [substeps = 6, sweeps = 6]
    /// The density of the wrecking ball (kg/m³).
    Restart ball_density: f64 = 2500.0, 500.0..=8000.0;
    /// How high above the seesaw the weight starts (m).
    Restart height: f64 = 4.0, 0.5..=10.0;
    /// Coulomb's coefficient of friction.
    Live friction: f64 = 0.5, 0.0..=1.5;
    /// Leave alone what has come to rest, and draw it greyer (extra credit).
    Live sleeping: bool = true;
}

pub struct Playground;

fn add_wrecking_ball(world: &mut World, density: f64) {
    add_box(world, [HOOK.x, HOOK.y / 2.0, -2.0], [0.3, HOOK.y, 0.3], FIXED);
    let mut above = add_box(world, HOOK + Vector3::new(0.0, 0.15, -0.9), [0.3, 0.3, 2.5], FIXED);
    // The chain starts 62° from the vertical.
    let swing = UnitQuaternion::new_normalize(Quaternion::new(1.0, 0.0, 0.0, -0.6));
    let along = |distance: f64| HOOK + swing * Vector3::new(0.0, -distance, 0.0);
    for link in 0..=LINKS {
        let top = link as f64 * LINK.y;
        let solid = if link < LINKS {
            Solid::cuboid(along(top + LINK.y / 2.0), LINK, STEEL).turned(swing)
        } else {
            Solid::sphere(along(top + BALL_RADIUS), BALL_RADIUS, density)
        };
        let below = world.add(solid, Vector3::zeros());
        world.join([above, below], along(top), None);
        above = below;
    }
}

fn add_seesaw(world: &mut World, height: f64) {
    let stand = add_box(world, [PIVOT.x, PIVOT.y / 2.0, PIVOT.z], [0.16, PIVOT.y, 1.0], FIXED);
    let plank = add_box(world, PIVOT, PLANK, WOOD);
    world.join([stand, plank], PIVOT, Some(Vector3::z()));
    add_box(world, PIVOT + Vector3::new(1.6, PLANK.y / 2.0 + 0.18, 0.0), [0.36; 3], WOOD);
    // It lands off the plank's middle line, so only the hinge keeps the plank from rolling.
    add_box(world, PIVOT + Vector3::new(-1.5, height, 0.2), [0.5; 3], 3000.0);
}

impl Exhibit for Playground {
    type Params = Params;

    const ABOUT: About = About::new(
        "joints",
        "Joints and sleeping",
        "A chain of ball joints and a hinge share the sweeps with the contacts. A stack sleeps (greyer) until \
         it is hit.",
    );
    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("separation", "Widest gap in a joint (m)"),
        ("misalignment", "Hinge out of line (degrees)"),
        ("asleep", "Bodies asleep"),
        ("kinetic", "Kinetic energy (J)"),
    ];

    fn build(params: &Params) -> World {
        let mut world = world_with_floor();
        add_wrecking_ball(&mut world, params.ball_density);
        add_seesaw(&mut world, params.height);
        for (x, levels) in [(-0.2, 6), (0.7, 6), (3.4, 4)] {
            for level in 0..levels {
                add_box(&mut world, [x, (f64::from(level) + 0.5) * BLOCK.y, 0.0], BLOCK, WOOD);
            }
        }
        world
    }

    fn settings(params: &Params) -> Settings {
        Settings { sleeping: params.sleeping, ..params.solver() }
    }

    fn camera(_: &Params) -> Camera {
        Camera::orbit([-0.6, 2.2, 1.0], 14.5).seen_from(18.0, 14.0)
    }

    fn color(_: &Params, index: usize) -> Option<Color> {
        Some(match index {
            POST | BEAM | STAND => figure::STONE,
            BALL | WEIGHT => Color::RED,
            _ if index < BALL => figure::STEEL,
            _ if index < WEIGHT => [Color::SKY, Color::GREEN][index % 2],
            _ => figure::shade(Color::hex(0xe8b06a), index),
        })
    }

    fn decorate(world: &World, _: &Params, canvas: &mut Canvas) {
        for joint in &world.joints {
            let [end, _] = joint.ends(&world.solids);
            match joint.axes(&world.solids) {
                Some([_, axis]) => canvas.tube(end - 0.6 * axis, end + 0.6 * axis, 0.09, Color::YELLOW),
                None => canvas.ball(end, 0.12, Color::YELLOW),
            }
        }
    }

    fn readouts(sandbox: &Sandbox<Self>, _: &Params, out: &mut Readouts) {
        let World { joints, solids, .. } = &sandbox.world;
        let apart = |[a, b]: [Vector3<f64>; 2]| a.metric_distance(&b);
        let misalignment = joints.iter().filter_map(|joint| joint.axes(solids)).map(apart).fold(0.0, f64::max);
        out.add("separation", joints.iter().map(|joint| apart(joint.ends(solids))).fold(0.0, f64::max));
        out.add("misalignment", misalignment.to_degrees());
    }

    fn plots() -> Vec<Plot> {
        vec![
            Plot::over_time("Widest gap in a joint (m)", &["separation"]),
            Plot::over_time("Bodies asleep", &["asleep"]),
        ]
    }
}
