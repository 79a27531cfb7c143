//! A long chain of rods, released from a straight line.

use authoring::prelude::*;

use super::mouse::{self, MousePull};
use super::{pattern, pieces};
use crate::Rules;
use crate::dynamics::{Report, Simulation};
use crate::toy::Toy;

/// How many points of the chain its ghost keeps.
const GHOST_POINTS: usize = 16;

params_with_surroundings! {
    /// How many rods, each with a particle at its lower end.
    Restart links: usize = 200, 1..=5000;
    /// The length of the whole chain (m).
    Restart length: f64 = 10.0, 1.0..=1000.0;
    /// The mass of the whole chain (kg).
    Restart mass: f64 = 10.0, 1.0..=1000.0;
    /// Where the chain starts (degrees from the bottom).
    Restart angle as "Starting angle": f64 = 20.0, -180.0..=180.0;
    /// The time step (s). It is divided into substeps when the chain needs that.
    Live dt: f64 = 0.001, 1e-5..=0.01;
}

#[derive(Serialize, Deserialize)]
pub struct Chain {
    toy: Toy,
    simulation: Simulation,
    mouse: MousePull,
}

impl Chain {
    fn report(&self, cx: &Context<Self>) -> Option<Report> {
        self.simulation.report(&self.toy, &cx.params.surroundings(self.mouse), &cx.rules)
    }
}

impl Scene for Chain {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About = About::new(
        "chain",
        "Chain",
        "Each link meets only its neighbours, so J is a narrow band and a solve takes linear time.",
    )
    .help(&[mouse::HELP]);

    const READOUTS: &'static [(&'static str, &'static str)] = super::READOUTS;

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        let Params { length, angle, .. } = cx.params;
        let (width, rise) = (angle.abs().min(90.0).to_radians().sin(), (-angle.to_radians().cos()).max(0.0));
        Camera::flat([0.0, (rise - 1.0) / 2.0 * length], 1.2 * length * (1.0 + rise).max(1.9 * width))
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let Params { links, length, mass, angle, .. } = cx.params;
        let toy = Toy::chain(links, length / links as f64, mass / links as f64, angle);
        Ok(Self { simulation: Simulation::new(&toy), toy, mouse: MousePull::default() })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        self.simulation.step(&self.toy, &cx.params.surroundings(self.mouse), &cx.rules, cx.params.dt)
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let (places, report) = (self.simulation.state.places(), self.report(cx));
        let tension = |link: usize| report.as_ref().map_or(0.0, |report| report.forces[link].norm());
        let color = |link: usize| Color::SKY.mix(Color::ORANGE, tension(link) / (9.8 * cx.params.mass));
        let link_pixels = cx.params.length / places.len() as f64 / canvas.pixel_at([0.0, 0.0]);
        canvas.grid();
        pieces::pivot(canvas, Vector2::zeros(), self.toy.particles[0].position);
        for (link, (&top, &bottom)) in [Vector2::zeros()].iter().chain(&places).zip(&places).enumerate() {
            canvas.line(top, bottom, color(link), if link_pixels > 5.0 { 3.0 } else { 6.0 });
        }
        if link_pixels > 5.0 {
            let diameter = (0.7 * link_pixels).min(14.0);
            for (link, &place) in places.iter().enumerate() {
                canvas.dot(place, diameter, color(link));
            }
        }
        if report.is_some() {
            canvas.key(&[(Color::ORANGE, "Taut"), (Color::SKY, "Slack")]);
            let text = format!("  tension {:.0} N", tension(0));
            canvas.label([12.0 * canvas.pixel_at([0.0, 0.0]), 0.0], text, Color::ORANGE, Align::Right);
        }
        self.mouse.draw(canvas, &places);
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let [violation, stretch] = self.simulation.violations(&self.toy);
        out.add_all("x y", &self.simulation.state.motion().place(self.toy.particles.len() - 1));
        super::add_energies(out, self.simulation.energies(&self.toy, cx.params.surroundings(self.mouse).gravity));
        out.add_all("violation stretch parts", &[violation, stretch, self.simulation.substeps as f64]);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        super::plots()
    }

    fn pointer(&mut self, _: &mut Context<Self>, pointer: &Pointer) -> bool {
        self.mouse.pointer(pointer, &self.simulation.state.places())
    }

    fn panel(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        pattern::show(panel, &self.toy, self.report(cx).as_ref());
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        let places = self.simulation.state.places();
        let sample = |point: usize| places[(point * places.len()).div_ceil(GHOST_POINTS) - 1];
        (1..=GHOST_POINTS).map(sample).flat_map(|place| [place.x, place.y]).collect()
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        canvas.polyline([[0.0; 2]].iter().chain(ghost.as_chunks().0).copied(), Color::INK, 6.0);
    }
}
