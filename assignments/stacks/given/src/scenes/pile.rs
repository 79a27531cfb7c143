//! Boxes and balls poured into a glass bin.

use authoring::prelude::*;
use numerics::Random;

use super::{Exhibit, FIXED, Sandbox, WOOD, add_box, figure, world_with_floor};
use crate::UnitQuaternion;
use crate::engine::{Settings, Solid, World};
use crate::nalgebra::Quaternion;

/// The lengths that a box's edges, and a ball's diameter, may have (m).
const SIZES: std::ops::Range<f64> = 0.35..0.55;
/// The edge of an average box, which `depth` is measured in (m).
const TYPICAL: f64 = 0.45;
/// Bodies start on a lattice with this spacing, which the longest diagonal fits in (m).
const SPACING: f64 = 0.96;
/// More bodies make the bin wider, and the lattice no higher than this.
const LAYERS: usize = 13;
const WALL_HEIGHT: f64 = 4.5;
const WALL_THICKNESS: f64 = 1.0;
/// The index of the first loose body, after the floor and the walls.
const FIRST: usize = 5;

params_with_solver! { [substeps = 8, sweeps = 1]
    /// How many bodies are poured.
    Restart count: usize = 300, 1..=12_000;
    /// The share of the bodies that are balls.
    Restart balls as "Share of balls": f64 = 0.3, 0.0..=1.0;
    /// Chooses the sizes and the turns.
    Restart seed: u64 = 1, 0..=1_000_000;
    /// Coulomb's coefficient of friction.
    Live friction: f64 = 0.5, 0.0..=1.5;
    /// The share of a fast approach that a bounce gives back.
    Live restitution: f64 = 0.0, 0.0..=0.9;
    /// Leave alone what has come to rest, and draw it greyer (extra credit).
    Live sleeping: bool = true;
    /// Draw the chains of force in place of the bodies.
    View forces: bool = false;
}

pub struct Bin;

impl Params {
    /// How many bodies lie along one side of a layer.
    fn across(&self) -> usize {
        ((self.count as f64 / LAYERS as f64).sqrt().ceil() as usize).max(3)
    }

    /// Half the bin's inner width (m).
    fn half_width(&self) -> f64 {
        (self.across() as f64 + 0.6) * SPACING / 2.0
    }
}

fn random_solid(random: &mut Random, centre: Vector3<f64>, balls: f64) -> Solid {
    let (is_ball, size) = (random.unit() < balls, random.vector::<3>(SIZES));
    let turn = UnitQuaternion::new_normalize(Quaternion::from(random.vector::<4>(-1.0..1.0)));
    if is_ball { Solid::sphere(centre, size.max() / 2.0, WOOD) } else { Solid::cuboid(centre, size, WOOD).turned(turn) }
}

impl Exhibit for Bin {
    type Params = Params;

    const ABOUT: About = About::new(
        "pile",
        "A pile",
        "Every rule works at once, on thousands of contacts. The energy must drain away, and nothing may sink \
         or escape.",
    );
    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("kinetic", "Kinetic energy (J)"),
        ("depth", "Deepest overlap (box edges)"),
        ("outside", "Outside the bin"),
        ("contacts", "Points of contact"),
        ("asleep", "Bodies asleep"),
    ];

    fn build(params: &Params) -> World {
        let (mut world, mut random) = (world_with_floor(), Random::new(params.seed));
        let (across, length) = (params.across(), 2.0 * (params.half_width() + WALL_THICKNESS));
        for (axis, side) in [(0, -1.0), (0, 1.0), (2, -1.0), (2, 1.0)] {
            let (mut centre, mut size) = (Vector3::y() * WALL_HEIGHT / 2.0, Vector3::new(length, WALL_HEIGHT, length));
            (centre[axis], size[axis]) = (side * (length - WALL_THICKNESS) / 2.0, WALL_THICKNESS);
            add_box(&mut world, centre, size, FIXED);
        }
        // Neighbours get close indices, which keeps a big pile's memory in the processor's cache.
        let mut places: Vec<_> = (0..params.count).collect();
        places.sort_by_key(|index| index % (across * across));
        for index in places {
            let (layer, row, column) = (index / (across * across), index / across % across, index % across);
            // Layers are staggered, so that no body lands squarely on the one below.
            let stagger = Vector2::new((layer % 2) as f64, (layer / 2 % 2) as f64) / 2.0;
            let place = (Vector2::new(column as f64, row as f64) + stagger).add_scalar(0.25 - across as f64 / 2.0);
            let centre = Vector3::new(place.x, layer as f64 + 0.7, place.y) * SPACING;
            world.add(random_solid(&mut random, centre, params.balls), Vector3::zeros());
        }
        world
    }

    fn settings(params: &Params) -> Settings {
        let Params { restitution, sleeping, .. } = *params;
        Settings { restitution, sleeping, ..params.solver() }
    }

    fn camera(params: &Params) -> Camera {
        Camera::orbit([0.0, 2.6, 0.0], 3.0 * params.half_width() + 6.0).seen_from(28.0, 20.0)
    }

    fn color(params: &Params, index: usize) -> Option<Color> {
        let color = figure::shade([Color::ORANGE, Color::SKY, Color::GREEN, Color::RED][index % 4], index);
        (index >= FIRST && !params.forces).then_some(color)
    }

    fn decorate(world: &World, params: &Params, canvas: &mut Canvas) {
        let half = params.half_width();
        canvas.wire_box([-half, 0.0, -half], [half, WALL_HEIGHT, half], Color::INK.faded(0.6), 1.5);
        if params.forces {
            let weight = WOOD * TYPICAL.powi(3) * params.gravity.max(1.0);
            figure::draw_forces(world, weight, 10.0, TYPICAL, 0.0, canvas);
        }
    }

    fn readouts(sandbox: &Sandbox<Self>, params: &Params, out: &mut Readouts) {
        let half = params.half_width();
        let is_outside = |solid: &&Solid| solid.centre().xz().amax() > half || solid.centre().y < 0.0;
        out.add("depth", sandbox.world.depth() / TYPICAL);
        out.add("outside", sandbox.world.solids[FIRST..sandbox.built()].iter().filter(is_outside).count() as f64);
        out.add_all("half_width wall_height", &[half, WALL_HEIGHT]);
    }

    fn plots() -> Vec<Plot> {
        vec![
            Plot::over_time("Kinetic energy (J)", &["kinetic"]),
            Plot::over_time("Deepest overlap (box edges)", &["depth"]),
        ]
    }
}
