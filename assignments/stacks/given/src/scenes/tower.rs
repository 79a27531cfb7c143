//! A tower, a pyramid and a wall, which have only to stand.

use authoring::prelude::*;

use super::{Exhibit, Sandbox, WOOD, add_box, figure, hand, world_with_floor};
use crate::engine::{Settings, World};

const BLOCK: Vector3<f64> = Vector3::new(1.6, 1.0, 1.6);
/// The distance from one block's centre to the next in a row. Neighbours do not touch.
const PITCH: f64 = 1.68;
/// The number of whole blocks in the wall's lowest row.
const WALL_LENGTH: usize = 3;
/// The clear space between two buildings (m).
const STREET: f64 = 1.0;

authoring::choice! {
    pub enum Build { All = "all", Tower = "tower", Pyramid = "pyramid", Wall = "wall" }
}

params_with_solver! { [substeps = 10, sweeps = 1]
    /// What is built.
    Restart build: Build = Build::All;
    /// How many blocks high each building is.
    Restart levels: usize = 10, 1..=60;
    /// The speed of a ball that is thrown at the start, or 0 for none (m/s).
    Restart throw: f64 = 0.0, 0.0..=40.0;
    /// Coulomb's coefficient of friction.
    Live friction: f64 = 0.6, 0.0..=1.5;
    /// The share of a fast approach that a bounce gives back.
    Live restitution: f64 = 0.1, 0.0..=0.9;
    /// Leave alone what has come to rest, and draw it greyer (extra credit).
    Live sleeping: bool = true;
    /// Draw the force between each two blocks.
    View forces: bool = true;
}

pub struct Buildings;

impl Params {
    /// The buildings from left to right, each with its width. The pyramid is last, to slope away under the legend.
    fn buildings(&self) -> Vec<(Build, f64)> {
        let all = [(Build::Tower, 1), (Build::Wall, WALL_LENGTH), (Build::Pyramid, self.levels)];
        let chosen = all.into_iter().filter(|&(kind, _)| self.build == Build::All || self.build == kind);
        chosen.map(|(kind, blocks)| (kind, blocks as f64 * PITCH)).collect()
    }

    /// How far the buildings reach to the left and to the right of the middle of the last, which is at x = 0.
    fn reach(&self) -> [f64; 2] {
        let buildings = self.buildings();
        let right = buildings.last().map_or(0.0, |(_, width)| width / 2.0);
        [buildings.iter().map(|(_, width)| width + STREET).sum::<f64>() - STREET - right, right]
    }
}

/// Adds a row of blocks that begins at x = `left`. Each of the `lengths` is in whole blocks.
fn add_row(world: &mut World, mut left: f64, level: usize, lengths: impl IntoIterator<Item = f64>) {
    for length in lengths {
        let centre = [left + length * PITCH / 2.0, (level as f64 + 0.5) * BLOCK.y, 0.0];
        add_box(world, centre, [length * PITCH - (PITCH - BLOCK.x), BLOCK.y, BLOCK.z], WOOD);
        left += length * PITCH;
    }
}

/// Adds a wall in running bond: every other row begins and ends with half a block.
fn add_wall(world: &mut World, left: f64, levels: usize) {
    for level in 0..levels {
        let ends = vec![0.5; level % 2];
        add_row(world, left, level, [ends.clone(), vec![1.0; WALL_LENGTH - level % 2], ends].concat());
    }
}

impl Exhibit for Buildings {
    type Params = Params;

    const ABOUT: About = About::new(
        "tower",
        "A tower, a pyramid and a wall",
        "Standing still is the hard part: each contact must carry exactly what lies above it. Pull a block out.",
    );
    const BALL_RADIUS: f64 = 0.7;
    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("drift", "Drift (block heights)"),
        ("depth", "Deepest overlap (block heights)"),
        ("kinetic", "Kinetic energy (J)"),
        ("contacts", "Points of contact"),
        ("asleep", "Bodies asleep"),
    ];

    fn build(params: &Params) -> World {
        let (mut world, mut left, levels) = (world_with_floor(), -params.reach()[0], params.levels);
        for (kind, width) in params.buildings() {
            match kind {
                Build::Wall => add_wall(&mut world, left, levels),
                Build::Pyramid => (0..levels).for_each(|level| {
                    add_row(&mut world, left + level as f64 * PITCH / 2.0, level, vec![1.0; levels - level]);
                }),
                Build::Tower | Build::All => (0..levels).for_each(|level| add_row(&mut world, left, level, [1.0])),
            }
            left += width + STREET;
        }
        if params.throw > 0.0 {
            let from = Vector3::new(0.0, 1.0 + 0.3 * levels as f64 * BLOCK.y, 8.0);
            world.add(hand::ball(from, Self::BALL_RADIUS), Vector3::new(0.0, 2.0, -params.throw));
        }
        world
    }

    fn settings(params: &Params) -> Settings {
        let Params { restitution, sleeping, .. } = *params;
        Settings { restitution, sleeping, ..params.solver() }
    }

    fn camera(params: &Params) -> Camera {
        let (height, [left, right]) = (params.levels as f64 * BLOCK.y, params.reach());
        let distance = 2.0 + (2.6 * left).max(3.5 * right).max(1.85 * height);
        // A ball that is thrown at the middle of the view still meets the pyramid.
        Camera::orbit([(right - left) / 4.0, 0.55 * height, 0.0], distance).seen_from(6.0, 12.0)
    }

    fn color(_: &Params, index: usize) -> Option<Color> {
        Some(figure::shade(Color::hex(0xe8b06a), index))
    }

    fn decorate(world: &World, params: &Params, canvas: &mut Canvas) {
        if params.forces {
            let weight = WOOD * BLOCK.product() * params.gravity.max(1.0);
            figure::draw_forces(world, weight, params.levels as f64, 0.7 * BLOCK.y, 1.3, canvas);
        }
    }

    fn readouts(sandbox: &Sandbox<Self>, params: &Params, out: &mut Readouts) {
        out.add("drift", sandbox.drift(sandbox.built() - usize::from(params.throw > 0.0)) / BLOCK.y);
        out.add("depth", sandbox.world.depth() / BLOCK.y);
    }

    fn plots() -> Vec<Plot> {
        vec![Plot::over_time("Block heights", &["drift", "depth"]), Plot::over_time("Kinetic energy (J)", &["kinetic"])]
    }
}
