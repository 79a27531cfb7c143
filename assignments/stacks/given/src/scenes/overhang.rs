//! The harmonic stack: how far past a table's edge a pile of blocks can reach.

use authoring::prelude::*;

use super::{Exhibit, FIXED, Sandbox, WOOD, add_box, figure, world_with_floor};
use crate::engine::{Settings, World};

const BLOCK: Vector3<f64> = Vector3::new(2.0, 0.3, 0.8);
/// The table's edge is at x = 0.
const TABLE: Vector3<f64> = Vector3::new(2.4, 1.2, 1.1);
/// The index of the lowest block, after the floor and the table.
const FIRST: usize = 2;

params_with_solver! { [substeps = 20, sweeps = 4]
    /// How many blocks are stacked.
    Restart blocks: usize = 6, 1..=14;
    /// The share of the greatest possible offset that each block is given.
    Restart share as "Share of each offset": f64 = 0.95, 0.0..=1.5;
    /// Coulomb's coefficient of friction.
    Live friction: f64 = 0.6, 0.0..=1.5;
    /// Draw the weight that rests on each edge, and each block's offset.
    View weights: bool = true;
}

pub struct HarmonicStack;

/// The greatest reach of a stack, in block lengths: ½ (1 + ½ + … + 1/n).
fn greatest_reach(blocks: usize) -> f64 {
    (1..=blocks).map(|from_top| 0.5 / from_top as f64).sum()
}

impl Exhibit for HarmonicStack {
    type Params = Params;

    const ABOUT: About = About::new(
        "overhang",
        "The harmonic stack",
        "The top block is wholly past the table. It stands while the weight above each edge (arrows) falls inside it.",
    );
    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("reach", "Reach (block lengths)"),
        ("limit", "Greatest reach (block lengths)"),
        ("drift", "Drift (block heights)"),
    ];

    fn build(params: &Params) -> World {
        let (mut world, mut end) = (world_with_floor(), 0.0);
        add_box(&mut world, [-TABLE.x / 2.0, TABLE.y / 2.0, 0.0], TABLE, FIXED);
        for level in 0..params.blocks {
            end += params.share * BLOCK.x / (2 * (params.blocks - level)) as f64;
            add_box(&mut world, [end - BLOCK.x / 2.0, TABLE.y + (level as f64 + 0.5) * BLOCK.y, 0.0], BLOCK, WOOD);
        }
        world
    }

    /// Nothing sleeps here: a stack that only just falls begins very slowly.
    fn settings(params: &Params) -> Settings {
        params.solver()
    }

    fn camera(params: &Params) -> Camera {
        let (height, reach) = (TABLE.y + params.blocks as f64 * BLOCK.y, greatest_reach(params.blocks) * BLOCK.x);
        let distance = (1.55 * (reach + TABLE.x + 0.4)).max(1.8 * height);
        Camera::orbit([(reach - TABLE.x + 0.5) / 2.0, 0.55 * height, 0.0], distance).seen_from(0.0, 8.0)
    }

    fn color(_: &Params, index: usize) -> Option<Color> {
        Some(if index < FIRST { figure::STONE } else { [Color::BLUE, Color::SKY][index % 2] })
    }

    fn decorate(world: &World, params: &Params, canvas: &mut Canvas) {
        if !params.weights {
            return;
        }
        let (front, top) = (BLOCK.z / 2.0 + 0.02, TABLE.y + params.blocks as f64 * BLOCK.y + 0.3);
        canvas.line([0.0, TABLE.y, front], [0.0, top, front], Color::INK.faded(0.5), 1.0);
        canvas.label([0.0, top, front], "the table's edge", Color::INK, Align::Above);
        for load in world.loads().filter(|load| load.bodies[0] > 0 && load.bodies[1] < FIRST + params.blocks) {
            // This is where the solver found that the force acts. In balance, it is under the centre of all above.
            let (point, way) = (load.point + Vector3::z() * front, load.force.normalize() * 0.85 * BLOCK.y);
            canvas.arrow(point + way, -way, Color::YELLOW);
        }
        for (level, block) in world.solids[FIRST..FIRST + params.blocks].iter().enumerate() {
            let end = block.frame().transform_point(&[BLOCK.x / 2.0, 0.0, front].into()).coords;
            canvas.label(end, format!("1/{}", 2 * (params.blocks - level)), Color::INK, Align::Right);
        }
    }

    fn readouts(sandbox: &Sandbox<Self>, params: &Params, out: &mut Readouts) {
        out.add("drift", sandbox.drift(sandbox.built()) / BLOCK.y);
        out.add("reach", sandbox.world.solids[sandbox.built() - 1].centre().x / BLOCK.x + 0.5);
        out.add("limit", greatest_reach(params.blocks));
    }

    fn plots() -> Vec<Plot> {
        vec![Plot::over_time("Drift (block heights)", &["drift"])]
    }
}
