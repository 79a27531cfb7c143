//! Extra credit: the explicit and the implicit step side by side, at a `dt` that only one of them survives.

use authoring::prelude::*;
use numerics::Mesh;

use super::figure::Figure;
use crate::elastic::{ElasticPotential, Material};
use crate::{Rules, Vertices};

authoring::params! {
    pub struct Params {
        /// The first vertex starts this far along x.
        Restart poke: f64 = 0.0, -1.0..=1.0;
        /// How hard the built-in figure starts to dance, unless it is poked.
        Restart dance: f64 = 0.6, 0.0..=2.0;
        /// Lamé's μ: resistance to shear. Each vertex has a mass of 1.
        Restart mu as "Lamé's μ": f64 = 1.0, 0.01..=100.0;
        /// Lamé's λ: resistance to a change of area.
        Restart lambda as "Lamé's λ": f64 = 1.0, 0.0..=100.0;
        /// The time step of both.
        Restart dt: f64 = 1.0, 0.01..=10.0;
    }
}

#[derive(Serialize, Deserialize)]
pub struct ElasticImplicit {
    implicit: Vertices,
    /// The explicit figure's last state with no triangle inside out.
    explicit: Vertices,
    /// The step at which the explicit figure blew up, and where that step took it.
    wreck: Option<(u64, Vec<Vector2<f64>>)>,
}

impl Scene for ElasticImplicit {
    type Rules = Rules;
    type Params = Params;
    type Document = Figure;

    const ABOUT: About = About::new(
        "elastic-implicit",
        "Extra: implicit step",
        "At this dt the explicit step blows up at once. The implicit one dances on, and its energy stays level.",
    )
    .files("a 2D mesh (.obj)");

    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("total", "Total energy"),
        ("kinetic", "Kinetic energy"),
        ("potential", "Potential energy"),
        ("explicit", "Explicit step's energy"),
    ];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt).at_pace(30.0)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        let (middle, size) = cx.document.extent();
        Camera::flat(middle - spacing(cx) / 2.0, (2.4 * size.x).max(1.5 * size.y))
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let vertices = cx.document.start(cx.params.poke, cx.params.dance)?;
        Ok(Self { explicit: vertices.clone(), implicit: vertices, wreck: None })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let (figure, material, dt) = (&*cx.document, material(cx), cx.params.dt);
        let elastic = ElasticPotential { body: &figure.body, material };
        let implicit =
            cx.rules.implicit(&self.implicit, 1.0, &elastic, dt).counted("implicit", figure.body.rest.len())?;
        let advice = "The implicit step guards only the middle of each step, so it has a limit too. Lower `dt`";
        figure.check(&implicit.positions).map_err(|inverted| inverted.explained(advice))?;
        if self.wreck.is_none() {
            match figure.step(&cx.rules, &self.explicit, (material, 1.0), |_| Vector2::zeros(), dt)? {
                Ok(next) if figure.check(&next.positions).is_ok() => self.explicit = next,
                Ok(next) => self.wreck = Some((cx.frame, next.positions)),
                Err(_) => self.wreck = Some((cx.frame, self.explicit.positions.clone())),
            }
        }
        self.implicit = implicit;
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let (figure, (middle, size)) = (&*cx.document, cx.document.extent());
        let caption = middle + Vector2::new(0.0, 0.62 * size.y);
        figure.draw(material(cx), &self.implicit.positions, canvas);
        canvas.label(caption, "implicit", Color::SKY, Align::Above);
        canvas.transformed(Matrix4::new_translation(&-spacing(cx).push(0.0)), |canvas| {
            let Some((step, positions)) = &self.wreck else {
                figure.draw(material(cx), &self.explicit.positions, canvas);
                return canvas.label(caption, "explicit", Color::ORANGE, Align::Above);
            };
            canvas.faded(0.55, |canvas| figure.draw(material(cx), positions, canvas));
            for (triangle, f) in figure.body.triangles.iter().zip(figure.body.deformations(positions)) {
                if f.determinant() <= 0.0 {
                    canvas.polyline([0, 1, 2, 0].map(|corner| positions[triangle[corner]]), Color::RED, 3.0);
                }
            }
            canvas.label(caption, format!("explicit: inside out at step {step}"), Color::ORANGE, Align::Above);
        });
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let [[kinetic, potential], explicit] = [&self.implicit, &self.explicit]
            .map(|state| [state.kinetic_energy(1.0), cx.document.body.energy(material(cx), &state.positions)]);
        out.add_all("kinetic potential total", &[kinetic, potential, kinetic + potential]);
        out.add("explicit", explicit.iter().sum());
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![
            Plot::over_time("Implicit energy", &["kinetic", "potential", "total"]),
            Plot::over_time("Both totals", &["total", "explicit"]).logarithmic(),
        ]
    }

    fn panel(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        cx.document.notes.iter().for_each(|note| panel.text(note));
    }

    fn mesh(&self, cx: &Context<Self>) -> Option<Mesh> {
        Some(cx.document.mesh(&self.implicit.positions))
    }

    fn ghost(&self, cx: &Context<Self>) -> Vec<f64> {
        cx.document.ghost(&self.implicit.positions)
    }

    fn draw_ghost(ghost: &[f64], cx: &Context<Self>, canvas: &mut Canvas) {
        cx.document.draw_ghost(ghost, canvas);
    }
}

fn material(cx: &Context<ElasticImplicit>) -> Material {
    Material { mu: cx.params.mu, lambda: cx.params.lambda }
}

/// The offset from the explicit figure to the implicit one.
fn spacing(cx: &Context<ElasticImplicit>) -> Vector2<f64> {
    Vector2::new(1.2 * cx.document.extent().1.x, 0.0)
}
