//! Extra credit: the double spring pendulum in space.

use authoring::prelude::*;
use authoring::{DragEvent, Grip, MouseDrag};

use super::swing;
use crate::pendulum::angular_momentum;
use crate::{Bob3d, DoublePendulum, Link, Rules};

const START: [[f64; 3]; 2] = [[1.7, -1.0, 0.0], [2.6, -1.2, 1.6]];
/// The height of the ground. It only takes shadows: the bobs pass through it.
const GROUND: f64 = -6.0;

authoring::params! {
    pub struct Params {
        /// How fast the whole pendulum starts to turn about the vertical (rad/s).
        Restart swirl: f64 = 1.3, -5.0..=5.0;
        /// The mass of each bob (kg).
        Live mass: f64 = 1.0, 0.01..=100.0;
        /// The stiffness of each spring (N/m).
        Live stiffness: f64 = 30.0, 0.0..=1000.0;
        /// The rest length of each spring (m).
        Live rest_length: f64 = 1.5, 0.0..=10.0;
        /// The acceleration of gravity (m/s²).
        Live gravity: f64 = 9.8, 0.0..=50.0;
        /// The time step (s).
        Live dt: f64 = 0.01, 1e-6..=0.5;
    }
}

impl Params {
    fn pendulum(&self) -> DoublePendulum {
        let link = Link { mass: self.mass, stiffness: self.stiffness, rest_length: self.rest_length };
        DoublePendulum { upper: link, lower: link, gravity: self.gravity }
    }
}

#[derive(Serialize, Deserialize)]
pub struct DoublePendulum3d {
    bobs: [Bob3d; 2],
    trails: [Trail; 2],
    drag: MouseDrag,
}

impl Scene for DoublePendulum3d {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About = About::new(
        "double-pendulum-3d",
        "Extra: pendulum in 3D",
        "A turn about the vertical changes nothing, so the angular momentum about y is conserved exactly.",
    )
    .help(swing::HELP);

    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("lx", "Angular momentum x (kg·m²/s)"),
        ("ly", "Angular momentum y (kg·m²/s)"),
        ("lz", "Angular momentum z (kg·m²/s)"),
        ("total", "Total energy (J)"),
        ("kinetic", "Kinetic energy (J)"),
        ("potential", "Potential energy (J)"),
        ("x1", "First bob, x (m)"),
        ("y1", "First bob, y (m)"),
        ("z1", "First bob, z (m)"),
        ("x2", "Second bob, x (m)"),
        ("y2", "Second bob, y (m)"),
        ("z2", "Second bob, z (m)"),
    ];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt)
    }

    fn camera(_: &Context<Self>) -> Camera {
        Camera::orbit([0.0, -3.3, 0.0], 11.5).seen_from(25.0, 24.0)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let swirl = cx.params.mass * cx.params.swirl * Vector3::y();
        let bobs = START.map(Vector3::from).map(|position| Bob3d { position, momentum: swirl.cross(&position) });
        Ok(Self { bobs, trails: [Trail::new(250), Trail::new(700)], drag: MouseDrag::default() })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        self.bobs = cx.rules.double_pendulum_3d(self.bobs, &cx.params.pendulum(), cx.params.dt);
        self.hold();
        for (trail, bob) in self.trails.iter_mut().zip(self.bobs) {
            trail.push(bob.position);
        }
        Ok(())
    }

    fn draw(&self, _: &Context<Self>, canvas: &mut Canvas) {
        canvas.ground(GROUND, 1.0);
        canvas.line([0.0, 0.0, 0.0], [0.0, GROUND, 0.0], Color::MUTED.faded(0.4), 1.0);
        for (index, trail) in self.trails.iter().enumerate() {
            canvas.trail(trail, Color::nth(index));
        }
        draw_chain(canvas, self.bobs.map(|bob| bob.position));
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let ([first, second], pendulum) = (self.bobs.map(|bob| bob.position), cx.params.pendulum());
        let kinetic = self.bobs.iter().map(|bob| bob.momentum.norm_squared()).sum::<f64>() / (2.0 * cx.params.mass);
        let potential = pendulum.upper.potential_energy(first.norm(), first.y, pendulum.gravity)
            + pendulum.lower.potential_energy(second.metric_distance(&first), second.y, pendulum.gravity);
        out.add_all("x1 y1 z1 x2 y2 z2", first.iter().chain(&second));
        out.add_all("lx ly lz", &angular_momentum(&self.bobs));
        out.add_all("kinetic potential total", &[kinetic, potential, kinetic + potential]);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![Plot::over_time("Angular momentum (kg·m²/s)", &["lx", "ly", "lz"]), swing::energy_plot()]
    }

    fn pointer(&mut self, _: &mut Context<Self>, pointer: &Pointer) -> bool {
        let before = self.drag;
        let event = self.drag.update(pointer, |pick| Some(Grip { held: pick.id, target: self.bobs[pick.id].position }));
        match event {
            DragEvent::Grabbed(_) => self.trails.iter_mut().for_each(Trail::clear),
            // A spring of no length has no direction.
            DragEvent::Moved(grip) if grip.target == Vector3::zeros() => self.drag = before,
            _ => {}
        }
        self.hold();
        event.is_used()
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        self.bobs.iter().flat_map(|bob| &bob.position).copied().collect()
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        if let &[x1, y1, z1, x2, y2, z2] = ghost {
            draw_chain(canvas, [Vector3::new(x1, y1, z1), Vector3::new(x2, y2, z2)]);
        }
    }
}

impl DoublePendulum3d {
    fn hold(&mut self) {
        if let Some(Grip { held: bob, target: position }) = self.drag.grip() {
            self.bobs[bob] = Bob3d { position, momentum: Vector3::zeros() };
        }
    }
}

pub fn draw_chain(canvas: &mut Canvas, positions: [Vector3<f64>; 2]) {
    canvas.ball([0.0, 0.0, 0.0], 0.11, Color::MUTED);
    for (index, top) in [Vector3::zeros(), positions[0]].into_iter().enumerate() {
        canvas.spring(top, positions[index], 0.12, Color::INK);
        canvas.pickable(index, |canvas| canvas.ball(positions[index], 0.3, Color::nth(index)));
    }
}
