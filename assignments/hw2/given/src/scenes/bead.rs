//! One bead on a circular wire about the origin.

use authoring::prelude::*;
use numerics::ode::Integrator;

use super::mouse::{self, MousePull};
use crate::dynamics::{circle_row, is_collapsed};
use crate::toy::heading;
use crate::{Particle, Rules};

/// The scene stops once the bead is this many radii from the centre.
const MAX_DISTANCE: f64 = 100.0;
/// The length, in radii, of the arrow for the bead's weight on Earth.
const WEIGHT_ARROW: f64 = 0.3;

authoring::choice! {
    pub enum Method { Euler = "euler", SymplecticEuler = "symplectic-euler", Midpoint = "midpoint", Rk4 = "rk4" }
}

params_with_surroundings! {
    /// The radius of the wire (m).
    Restart radius: f64 = 1.0, 0.1..=10.0;
    /// Where the bead starts (degrees from the bottom).
    Restart angle as "Starting angle": f64 = 90.0, -180.0..=180.0;
    /// The mass of the bead (kg).
    Live mass: f64 = 1.0, 0.1..=100.0;
    /// The integrator. With feedback off, a crude one soon loses the wire.
    Live method as "Integrator": Method = Method::Rk4;
    /// The time step (s).
    Live dt: f64 = 0.005, 1e-5..=0.1;
}

#[derive(Serialize, Deserialize)]
pub struct Bead {
    bead: Particle,
    mouse: MousePull,
    trail: Trail,
}

impl Bead {
    /// The applied force Q, and the wire's force.
    fn forces(&self, bead: Particle, cx: &Context<Self>) -> [Vector3<f64>; 2] {
        let (surroundings, mass) = (cx.params.surroundings(self.mouse), cx.params.mass);
        let pulled = surroundings.pull.map(|pull| pull.force(bead, &cx.rules)).unwrap_or_default();
        let applied = surroundings.force(mass, bead.velocity) + pulled;
        let row = circle_row(&cx.rules, bead, cx.params.radius);
        // `multiplier` is promised a row that it can divide by.
        if is_collapsed(bead.position.xy(), cx.params.radius) || row.j[0] == Vector3::zeros() {
            return [applied, Vector3::zeros()];
        }
        [applied, row.j[0] * cx.rules.multiplier(&row, bead.velocity, applied, mass, surroundings.feedback)]
    }

    /// The wire's force on the bead. It is zero if a rule fails, which the next step will report.
    fn wire_force(&self, cx: &Context<Self>) -> Vector3<f64> {
        authoring::catch(&[], || self.forces(self.bead, cx)[1]).unwrap_or_default()
    }
}

impl Scene for Bead {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About = About::new(
        "bead",
        "Bead on a wire",
        "The wire pushes only along its normal, and just hard enough. Turn feedback off, and the violation grows.",
    )
    .help(&[mouse::HELP]);

    const READOUTS: &'static [(&'static str, &'static str)] = super::READOUTS;

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        Camera::flat([0.0, -0.1 * cx.params.radius], 3.1 * cx.params.radius)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let position = (heading(cx.params.angle - 90.0) * cx.params.radius).push(0.0);
        Ok(Self {
            bead: Particle { position, velocity: Vector3::zeros() },
            mouse: MousePull::default(),
            trail: Trail::new(90),
        })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let integrator = match cx.params.method {
            Method::Euler => Integrator::Euler,
            Method::SymplecticEuler => Integrator::SymplecticEuler,
            Method::Midpoint => Integrator::Midpoint,
            Method::Rk4 => Integrator::RungeKutta4,
        };
        let start = (self.bead.position, self.bead.velocity);
        let (position, velocity) = integrator.step(start, cx.time, cx.params.dt, |_, &position, &velocity| {
            self.forces(Particle { position, velocity }, cx).iter().sum::<Vector3<f64>>() / cx.params.mass
        });
        ensure!(
            position.norm() < MAX_DISTANCE * cx.params.radius,
            "the bead has left the wire for good. If your rules pass their checks, turn `feedback` on or lower `dt`, \
             then reset"
        );
        self.bead = Particle { position, velocity };
        self.trail.push(position);
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let (&Params { radius, mass, .. }, place) = (&cx.params, self.bead.position.xy());
        canvas.grid();
        canvas.circle([0.0, 0.0], [0.0, 0.0, 1.0], radius, Color::MUTED.faded(0.7), 3.0);
        canvas.trail(&self.trail, Color::SKY);
        self.mouse.draw(canvas, &[place]);
        let weight = -mass * cx.params.surroundings(self.mouse).gravity * Vector2::y();
        for (force, name, color) in
            [(weight, "gravity", Color::PINK), (self.wire_force(cx).xy(), "constraint force", Color::ORANGE)]
        {
            let arrow = force * WEIGHT_ARROW * radius / (9.8 * mass);
            if arrow.norm() > 25.0 * canvas.pixel_at(place) {
                canvas.arrow(place, arrow, color);
                canvas.label(place + arrow, name, color, if arrow.y < 0.0 { Align::Below } else { Align::Above });
            }
        }
        canvas.ball(place, 0.08 * radius, Color::SKY);
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let (Particle { position, velocity }, mass) = (self.bead, cx.params.mass);
        let gravity = cx.params.surroundings(self.mouse).gravity;
        out.add_all("x y", &position);
        super::add_energies(out, [mass * velocity.norm_squared() / 2.0, mass * gravity * position.y]);
        out.add("violation", (position.xy().norm() - cx.params.radius).abs());
        out.add("force", self.wire_force(cx).norm());
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        super::plots()
    }

    fn pointer(&mut self, _: &mut Context<Self>, pointer: &Pointer) -> bool {
        self.mouse.pointer(pointer, &[self.bead.position.xy()])
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        vec![self.bead.position.x, self.bead.position.y]
    }

    fn draw_ghost(ghost: &[f64], cx: &Context<Self>, canvas: &mut Canvas) {
        canvas.ball([ghost[0], ghost[1]], 0.08 * cx.params.radius, Color::SKY);
    }
}
