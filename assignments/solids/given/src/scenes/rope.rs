//! A rope between two posts, and the catenary on which it should settle.

use authoring::prelude::*;
use authoring::{Grip, MouseDrag};
use numerics::Mesh;

use super::nearest;
use crate::xpbd::{Contacts, Group, Link, Particles, Pull, Resists, Schedule, Substeps, greatest_stretch};
use crate::{Particle, Rules};

/// The substeps in a second for each link, where the scene chooses. A pull crosses about one link in each.
const SUBSTEP_RATE: f64 = 240.0;
const GHOST_POINTS: usize = 16;

authoring::params! {
    pub struct Params {
        /// The distance between the ends (m).
        Restart span: f64 = 1.0, 0.1..=10.0;
        /// The rope's length at rest (m).
        Restart length: f64 = 1.2, 0.1..=20.0;
        /// The number of distance constraints.
        Restart links: usize = 30, 2..=200;
        /// The mass of the whole rope (kg).
        Restart mass: f64 = 1.0, 0.01..=100.0;
        /// How far a pull of one newton stretches the whole rope. Each link has its share (m/N).
        Live compliance: f64 = 0.0, 0.0..=1.0;
        /// The acceleration of gravity (m/s²).
        Live gravity: f64 = 9.8, 0.0..=30.0;
        /// The rate at which the air slows the rope (1/s).
        Live damping: f64 = 3.0, 0.0..=20.0;
        /// The parts into which a step is cut; 0 chooses four for each link.
        Live substeps: usize = 0, 0..=1000;
        /// The visits to each constraint in a substep.
        Live iterations: usize = 2, 1..=100;
        /// The time step (s).
        Live dt as "Time step (s)": f64 = 1.0 / 60.0, 0.001..=0.05;
    }
}

impl Params {
    /// The even links, and then the odd: no two of a kind share a particle.
    fn constraints(&self) -> Vec<Link> {
        let link = |first: usize| Link { ends: [first, first + 1], length: self.length / self.links as f64 };
        (0..self.links).step_by(2).chain((1..self.links).step_by(2)).map(link).collect()
    }

    /// How far below its ends a rope that cannot stretch hangs, at `x` from the middle.
    fn catenary(&self) -> impl Fn(f64) -> f64 {
        // The curve is a cosh(x / a). With z = span / 2a, its length is the span times sinh(z) / z.
        let (mut low, mut high, half) = (1e-9, 20.0, self.span / 2.0);
        for _ in 0..80 {
            let z: f64 = (low + high) / 2.0;
            (low, high) = if self.span * z.sinh() / z < self.length { (z, high) } else { (low, z) };
        }
        move |x| half / low * (low.cosh() - (low * x / half).cosh())
    }
}

#[derive(Serialize, Deserialize)]
pub struct Rope {
    particles: Particles,
    drag: MouseDrag,
}

impl Scene for Rope {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About =
        About::new("rope", "Hanging rope", "Nothing but distance constraints, and the rope finds the catenary.")
            .help(&[("drag the rope", "pull it aside")]);

    const READOUTS: &'static [(&'static str, &'static str)] =
        &[("sag", "Sag (m)"), ("catenary", "The catenary's sag (m)"), ("stretch", "Greatest stretch of a link")];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        let sag = cx.params.catenary()(0.0);
        Camera::flat([0.0, -sag / 2.0], (1.3 * cx.params.span).max(1.6 * sag))
    }

    /// The rope starts as a V, with every link at its length.
    fn start(cx: &Context<Self>) -> Result<Self> {
        let Params { span, length, links, mass, .. } = cx.params;
        let (bend, link) = (links / 2, length.max(span) / links as f64);
        let (left, right) = (bend as f64 * link, (links - bend) as f64 * link);
        let along = ((left * left - right * right + span * span) / (2.0 * span)).max(-left);
        let corner = Vector3::new(along - span / 2.0, -(left * left - along * along).max(0.0).sqrt(), 0.0);
        let particle = |index: usize| {
            let (end, share) = match index <= bend {
                true => (-span / 2.0, index as f64 / bend as f64),
                false => (span / 2.0, (links - index) as f64 / (links - bend) as f64),
            };
            let inverse_mass = if index == 0 || index == links { 0.0 } else { links as f64 / mass };
            Particle { position: Vector3::new(end, 0.0, 0.0).lerp(&corner, share), inverse_mass }
        };
        Ok(Self { particles: Particles::at_rest((0..=links).map(particle).collect()), drag: MouseDrag::default() })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let Params { links, compliance, gravity, damping, substeps, iterations, dt, .. } = cx.params;
        let substeps =
            if substeps > 0 { substeps } else { (SUBSTEP_RATE * dt * links.max(10) as f64).round() as usize };
        let (dt, constraints) = (dt / substeps as f64, cx.params.constraints());
        // A rope is too short to share among threads, so it is one band.
        let schedule = Schedule::new(&constraints, links + 1, links + 1);
        let mut group = Group::new(&schedule, compliance / links as f64, iterations);
        let mut pull = self.drag.grip().map(|grip| Pull::new(grip, vec![grip.held], &self.particles.all));
        let acceleration = |_, velocity: Vector3<f64>| Vector3::new(0.0, -gravity, 0.0) - damping * velocity;
        let substeps = Substeps { count: substeps, dt, band: links + 1 };
        self.particles.step(&cx.rules, substeps, &mut Contacts::none(links + 1), acceleration, |_, particles, _| {
            if let Some(pull) = &mut pull {
                pull.apply(particles, dt);
            }
            group.reset();
            (0..iterations).for_each(|_| group.project(&cx.rules, particles, dt, Resists::Both));
            Ok(())
        })
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let (half, catenary) = (cx.params.span / 2.0, cx.params.catenary());
        canvas.grid();
        let curve = (-60..=60).map(|point| half * f64::from(point) / 60.0).map(|x| [x, -catenary(x)]);
        canvas.polyline(curve, Color::YELLOW.faded(0.55), 9.0);
        let name = if cx.params.length > cx.params.span { "catenary" } else { "too short to hang" };
        canvas.label([0.0, -catenary(0.0) - 14.0 * canvas.pixel_at([0.0, 0.0])], name, Color::YELLOW, Align::Below);
        canvas.pickable(0, |canvas| canvas.polyline(self.particles.positions(), Color::BLUE, 3.0));
        for particle in &self.particles.all {
            let (size, color) = if particle.inverse_mass == 0.0 { (16.0, Color::INK) } else { (7.0, Color::SKY) };
            canvas.dot(particle.position, size, color);
        }
        if let Some(grip) = self.drag.grip() {
            canvas.line(self.particles.all[grip.held].position, grip.target, Color::ORANGE, 1.5);
        }
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        out.add("sag", self.particles.positions().map(|position| -position.y).fold(0.0, f64::max));
        out.add("stretch", greatest_stretch(&cx.params.constraints(), &self.particles.all));
        out.add("catenary", cx.params.catenary()(0.0));
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![
            Plot::over_time("Sag (m)", &["sag", "catenary"]),
            Plot::over_time("Greatest stretch of a link", &["stretch"]),
        ]
    }

    fn pointer(&mut self, cx: &mut Context<Self>, pointer: &Pointer) -> bool {
        let grab = |pick: authoring::Pick| {
            let held = nearest(self.particles.positions(), pick.point)?.clamp(1, cx.params.links - 1);
            Some(Grip { held, target: self.particles.all[held].position })
        };
        self.drag.update(pointer, grab).is_used()
    }

    fn mesh(&self, _: &Context<Self>) -> Option<Mesh> {
        Some(Mesh { vertices: self.particles.positions().collect(), triangles: Vec::new() })
    }

    fn ghost(&self, cx: &Context<Self>) -> Vec<f64> {
        let sample = |point: usize| self.particles.all[point * cx.params.links / (GHOST_POINTS - 1)].position;
        (0..GHOST_POINTS).map(sample).flat_map(|position| [position.x, position.y]).collect()
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        canvas.polyline(ghost.as_chunks::<2>().0.iter().copied(), Color::SKY, 4.0);
    }
}
