//! An emitter, a wind and a vortex, with obstacles to drag through the spray.

use authoring::prelude::*;
use authoring::{DragEvent, Grip, MouseDrag};
use particles::forces::{Drag, Gravity, Wind};
use particles::{Element, Emitter, Environment, Obstacle, Shape, Step, System};

use super::{PIECE, STONE, draw_ghost_dots, draw_shape, ghost_of, upward};
use crate::{Rules, Vortex};

const NOZZLE: Vector3<f64> = Vector3::new(0.0, 0.5, 0.0);
const MASS: f64 = 0.001;
/// The colours of the sphere and the triangle, and of the drops that they have touched.
const COLORS: [Color; 2] = [Color::ORANGE, Color::GREEN];
const STARTS: [Vector3<f64>; 2] = [Vector3::new(-0.9, 2.9, 0.3), Vector3::new(1.7, 1.7, 0.0)];
const CORNERS: [[f64; 3]; 3] = [[-0.8, 0.45, -1.1], [-0.6, 0.05, 1.2], [1.2, -0.5, -0.1]];
/// An obstacle follows the mouse with this delay in seconds, which turns the mouse's jumps into a steady velocity.
const LAG: f64 = 0.05;
/// The lowest that the mouse can take an obstacle's centre (m).
const MIN_HEIGHT: f64 = 0.65;

authoring::params! {
    pub struct Params {
        /// How many drops leave the nozzle each second.
        Live rate as "Drops a second": f64 = 1500.0, 0.0..=50_000.0;
        /// How long a drop lasts (s).
        Live lifespan: f64 = 2.6, 0.05..=20.0;
        /// The speed of the fastest drops (m/s).
        Live speed as "Greatest speed": f64 = 11.0, 0.0..=50.0;
        /// The cone's half angle (degrees).
        Live spread as "Half angle": f64 = 10.0, 0.0..=180.0;
        /// The wind's velocity along x (m/s).
        Live wind: f64 = 1.0, -30.0..=30.0;
        /// How fast a drop takes up the wind's velocity (1/s).
        Live drag: f64 = 0.4, 0.0..=10.0;
        /// The greatest acceleration round the jet (m/s²).
        Live vortex: f64 = 2.0, -50.0..=50.0;
        /// The radius at which the vortex is strongest (m).
        Live core as "Radius of the vortex": f64 = 1.0, 0.05..=10.0;
        /// The acceleration of gravity (m/s²).
        Live gravity: f64 = 9.8, 0.0..=50.0;
        /// The restitution of the sphere and the triangle.
        Live restitution: f64 = 0.5, 0.0..=1.0;
        /// The time step (s).
        Live dt: f64 = 0.01, 1e-4..=0.1;
        /// Chooses the random numbers.
        Restart seed: u64 = 1, 0..=u64::MAX;
    }
}

#[derive(Serialize, Deserialize)]
pub struct Fountain {
    /// A drop's own state is the last of the two obstacles that it touched.
    pub drops: System<Option<usize>>,
    emitter: Emitter,
    pub centres: [Vector3<f64>; 2],
    targets: [Vector3<f64>; 2],
    drag: MouseDrag<HeldObstacle>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct HeldObstacle {
    index: usize,
    /// The offset from the cursor to the obstacle's centre.
    offset: Vector3<f64>,
}

impl Fountain {
    pub fn shapes(&self) -> [Shape; 2] {
        let corners = CORNERS.map(|corner| self.centres[1] + Vector3::from(corner));
        [Shape::Sphere { centre: self.centres[0], radius: 0.6 }, Shape::Triangle(corners)]
    }

    /// Moves the obstacles towards where the mouse has put them.
    fn carry_obstacles(&mut self, params: &Params) -> Environment {
        let velocities = [0, 1].map(|index| (self.targets[index] - self.centres[index]) / LAG.max(params.dt));
        self.centres = [0, 1].map(|index| self.centres[index] + velocities[index] * params.dt);
        let carried = self.shapes().into_iter().zip(velocities);
        let obstacles =
            carried.map(|(shape, velocity)| Obstacle::new(shape, params.restitution, 0.05).moving(velocity));
        Environment::new(obstacles.chain([Obstacle::new(Shape::floor(0.0), 0.2, 0.4)]))
    }
}

impl Scene for Fountain {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About = About::new(
        "fountain",
        "Fountain",
        "Drag the sphere and the triangle through the spray. A drop takes the colour of what it hits.",
    )
    .help(&[("drag an obstacle", "move it")]);

    const READOUTS: &'static [(&'static str, &'static str)] = &[("alive", "Drops")];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt)
    }

    fn camera(_: &Context<Self>) -> Camera {
        Camera::orbit([0.4, 2.5, 0.0], 11.0).seen_from(12.0, 16.0)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let emitter = Emitter::new(cx.params.seed);
        Ok(Self { drops: System::default(), emitter, centres: STARTS, targets: STARTS, drag: MouseDrag::default() })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let (rules, params) = (&cx.rules, &cx.params);
        let environment = self.carry_obstacles(params);
        self.emitter.emit(&mut self.drops, params.rate, params.dt, |random| {
            let velocity = upward(rules, params.spread, params.speed, 0.85, random);
            Element::new(NOZZLE, velocity, None).with_mass(MASS).lasting(params.lifespan)
        });
        let vortex = Vortex { centre: NOZZLE, axis: Vector3::y(), core: params.core, strength: params.vortex };
        let deaths = parallel::map(self.drops.pieces(PIECE), |piece| {
            Step::<Option<usize>>::new(params.dt)
                .force(Gravity::down(params.gravity))
                .force(Wind { velocity: Vector3::x() * params.wind, drag: Drag::linear(params.drag * MASS) })
                .force(|drop: &Element<_>, _: f64| rules.vortex(drop.state.position, drop.fixed.mass, &vortex))
                .environment(&environment)
                .update(|drop| {
                    let touched = drop.state.hit.map(|hit| hit.obstacle).filter(|&obstacle| obstacle < COLORS.len());
                    drop.state.extra = touched.or(drop.state.extra);
                })
                .run_piece(piece)
        });
        self.drops.finish_step(params.dt, deaths);
        Ok(())
    }

    fn draw(&self, _: &Context<Self>, canvas: &mut Canvas) {
        canvas.ground(0.0, 1.0);
        canvas.tube([0.0, 0.0], [0.0, 0.1], 0.4, STONE);
        canvas.tube([0.0, 0.1], NOZZLE, 0.09, STONE);
        for (index, shape) in self.shapes().iter().enumerate() {
            canvas.pickable(index, |canvas| draw_shape(canvas, shape, COLORS[index].mix(STONE, 0.45)));
        }
        for Element { state, .. } in &self.drops.elements {
            let water = Color::hex(0xd5eeff).mix(Color::SKY, state.age);
            let color = state.extra.map_or(water, |obstacle| COLORS[obstacle]).faded((3.0 * state.lifespan).min(0.9));
            let behind = state.position - state.velocity * state.age.min(0.02);
            canvas.streak(behind, state.position, [color.faded(0.3), color], 2.2);
        }
    }

    fn readouts(&self, _: &Context<Self>, out: &mut Readouts) {
        out.add("alive", self.drops.elements.len() as f64);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![Plot::over_time("Drops", &["alive"])]
    }

    fn pointer(&mut self, _: &mut Context<Self>, pointer: &Pointer) -> bool {
        let event = self.drag.update(pointer, |pick| {
            let centre = self.targets[pick.id];
            let target = pointer.at_depth_of(centre);
            Some(Grip { held: HeldObstacle { index: pick.id, offset: centre - target }, target })
        });
        if let DragEvent::Moved(Grip { held, .. }) = event {
            // The floor can change an obstacle's depth, so the cursor is met at the depth that it has now.
            let centre = &mut self.targets[held.index];
            *centre = pointer.at_depth_of(*centre) + held.offset;
            centre.y = centre.y.max(MIN_HEIGHT);
        }
        event.is_used()
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        ghost_of(&self.drops)
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        draw_ghost_dots(ghost, canvas);
    }
}
