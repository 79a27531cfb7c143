//! A block on a ramp, with its cone of friction, and a second one with less friction behind it.
//!
//! The engine works in the ramp's own axes, where the ramp is the floor and gravity leans. So the angle can change
//! while the scene runs, and the ramp has no end.

use authoring::prelude::*;
use numerics::Mesh;

use super::{WOOD, add_box, ensure_in_one_piece, figure, world_with_floor};
use crate::engine::{Settings, Solid, World};
use crate::nalgebra::Isometry3;
use crate::{Rules, UnitQuaternion};

const BLOCK: Vector3<f64> = Vector3::new(1.0, 0.3, 0.8);
/// The part of the ramp that is drawn. A block that leaves its foot is drawn at its top again.
const RAMP: Vector3<f64> = Vector3::new(7.0, 0.12, 3.2);
/// Each block's z on the ramp, and its colour.
const LANES: [(f64, Color); 2] = [(0.8, Color::SKY), (-0.8, Color::ORANGE)];
/// How far from the ramp's top the blocks start (m).
const START: f64 = 1.5;
/// The length at which a block's weight is drawn (m).
const WEIGHT_LENGTH: f64 = 1.7;

params_with_solver! { [substeps = 8, sweeps = 4]
    /// The ramp's angle θ (degrees).
    Live angle: f64 = 20.0, 0.0..=80.0;
    /// Coulomb's coefficient μ for the near block, which the readouts follow.
    Live friction: f64 = 0.5, 0.0..=2.0;
    /// Coulomb's coefficient for the far block.
    Live far_friction: f64 = 0.33, 0.0..=2.0;
}

/// A world for each block. Its body 1 is the block.
#[derive(Serialize, Deserialize)]
pub struct Slope([World; 2]);

impl Params {
    /// Takes the ramp's axes, whose x runs downhill, to the world's. The ramp's foot is on the ground.
    fn ramp_frame(&self) -> Isometry3<f64> {
        let turn = UnitQuaternion::new(-self.angle.to_radians() * Vector3::z());
        Isometry3::from_parts((Vector3::y() * RAMP.y - turn * Vector3::x() * (RAMP.x - START)).into(), turn)
    }

    /// The unit vector that points down, in the ramp's axes.
    fn down(&self) -> Vector3<f64> {
        self.ramp_frame().inverse_transform_vector(&-Vector3::y())
    }

    /// What Coulomb's law gives for a block that starts from rest.
    fn acceleration(&self) -> f64 {
        (self.gravity * (self.down().x + self.friction * self.down().y)).max(0.0)
    }
}

/// Where on the drawn ramp a block is, when it has slid `distance`.
fn drawn_at(distance: f64, lane: f64) -> Vector3<f64> {
    let lead = START - BLOCK.x / 2.0;
    Vector3::new((distance + lead).rem_euclid(RAMP.x - BLOCK.x) - lead, 0.0, lane)
}

impl Scene for Slope {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About = About::new(
        "slope",
        "A block on a ramp",
        "The ramp's force (yellow) must stay in its cone. A block holds only if the cone takes in the vertical \
         (white).",
    );
    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("distance", "Distance slid (m)"),
        ("speed", "Speed (m/s)"),
        ("acceleration", "Acceleration by Coulomb's law (m/s²)"),
        ("critical_angle", "Steepest angle that holds (degrees)"),
        ("far_speed", "Speed of the far block (m/s)"),
    ];

    fn timing(cx: &Context<Self>) -> Timing {
        // In two minutes even the fastest block stays on the floor that stands for the ramp.
        Timing::simulation(cx.params.dt).until((120.0 / cx.params.dt).round() as u64)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        let middle = cx.params.ramp_frame().transform_point(&[RAMP.x / 2.0 - START, 0.6, 0.0].into());
        Camera::orbit(middle.coords, 12.0).seen_from(20.0, 16.0)
    }

    fn start(_: &Context<Self>) -> Result<Self> {
        let mut world = world_with_floor();
        add_box(&mut world, Vector3::y() * BLOCK.y / 2.0, BLOCK, WOOD);
        Ok(Self([world.clone(), world]))
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let params = &cx.params;
        for (world, friction) in self.0.iter_mut().zip([params.friction, params.far_friction]) {
            world.step(&cx.rules, &Settings { gravity: params.gravity * params.down(), friction, ..params.solver() });
        }
        self.0.iter().try_for_each(ensure_in_one_piece)
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let params = &cx.params;
        canvas.ground(0.0, 1.0);
        canvas.transformed(params.ramp_frame().to_homogeneous(), |canvas| {
            canvas.cuboid([RAMP.x / 2.0 - START, -RAMP.y / 2.0, 0.0], RAMP, figure::STONE);
            canvas.label(
                [RAMP.x - START, 0.0, RAMP.z / 2.0],
                format!("θ = {:.1}°", params.angle),
                Color::INK,
                Align::Below,
            );
            for ((world, friction), lane) in self.0.iter().zip([params.friction, params.far_friction]).zip(LANES) {
                draw_lane(world, friction, lane, params, canvas);
            }
        });
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let [near, far] = &self.0;
        out.add("distance", near.solids[1].centre().xz().norm());
        out.add_all("speed far_speed", &[near, far].map(|world| world.bodies[1].velocity.norm()));
        out.add("acceleration", cx.params.acceleration());
        out.add("critical_angle", cx.params.friction.atan().to_degrees());
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![Plot::over_time("Speed (m/s)", &["speed", "far_speed"]), Plot::over_time("Distance (m)", &["distance"])]
    }

    fn mesh(&self, cx: &Context<Self>) -> Option<Mesh> {
        let (mut mesh, frame) = (figure::mesh([&self.0[0].solids[1]].into_iter()), cx.params.ramp_frame());
        mesh.vertices.iter_mut().for_each(|vertex| *vertex = frame.transform_point(&(*vertex).into()).coords);
        Some(mesh)
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        self.0.iter().map(|world| world.solids[1].centre().x).collect()
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        canvas.transformed(Params::default().ramp_frame().to_homogeneous(), |canvas| {
            for (&distance, (lane, _)) in ghost.iter().zip(LANES) {
                canvas.cuboid(drawn_at(distance, lane) + Vector3::y() * BLOCK.y / 2.0, BLOCK, Color::INK);
            }
        });
    }
}

/// Draws a block in the ramp's axes, with its cone and the ramp's force standing on top of it.
fn draw_lane(world: &World, friction: f64, (lane, color): (f64, Color), params: &Params, canvas: &mut Canvas) {
    let mut block: Solid = world.solids[1].clone();
    let centre = block.centre();
    block.set_pose(drawn_at(centre.x, lane) + Vector3::new(0.0, centre.y, centre.z), block.orientation);
    figure::draw_solid(&block, color, canvas);

    let apex = block.centre() + Vector3::y() * BLOCK.y / 2.0;
    let height = WEIGHT_LENGTH / friction.hypot(1.0);
    let rim = apex + Vector3::y() * height;
    canvas.cone(rim, apex, (friction * height).max(1e-3), color.faded(0.25));
    canvas.circle(rim, Vector3::y(), friction * height, color, 1.5);
    canvas.label(rim + Vector3::x() * (friction * height), format!("μ = {friction:.2}"), color, Align::Right);
    canvas.line(apex, apex - 1.25 * WEIGHT_LENGTH * params.down(), Color::INK, 1.0);
    for load in world.loads() {
        canvas.arrow(apex, load.force * (WEIGHT_LENGTH * block.inverse_mass / params.gravity.max(1.0)), Color::YELLOW);
    }
}
