//! A flat elastic figure to pull about.

use authoring::prelude::*;
use numerics::Mesh;

use super::figure::{Figure, Inverted};
use super::guard::Guarded;
use super::suggestion::Suggestion;
use super::vertex_drag::VertexDrag;
use crate::elastic::Material;
use crate::{Rules, Vertices};

/// The time in which a figure that has been let go drifts most of the way back to where it began.
const HOMING_TIME: f64 = 25.0;

authoring::params! {
    pub struct Params {
        /// The first vertex starts this far along x.
        Restart poke: f64 = 0.0, -1.0..=1.0;
        /// How hard the built-in figure starts to dance, unless it is poked.
        Restart dance: f64 = 1.0, 0.0..=2.0;
        /// Lamé's μ: resistance to shear.
        Live mu as "Lamé's μ": f64 = 1.0, 0.01..=100.0;
        /// Lamé's λ: resistance to a change of area.
        Live lambda as "Lamé's λ": f64 = 1.0, 0.0..=100.0;
        /// The mass of each vertex.
        Live mass as "Mass of a vertex": f64 = 1.0, 0.01..=100.0;
        /// The time step.
        Live dt: f64 = 0.2, 1e-4..=2.0;
        /// Keep a dragged vertex inside its faces, so that no drag wrecks the mesh (extra credit).
        Live guard as "Guard the drag": bool = false;
        /// Find the built-in figure's longest stable step, as is done for any mesh that you open (extra credit).
        Restart suggest as "Find the stable step": bool = false;
    }
}

impl Params {
    fn material(&self) -> Material {
        Material { mu: self.mu, lambda: self.lambda }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Elastic {
    vertices: Vertices,
    drag: VertexDrag,
    /// Whether the guard has taken a drag. It goes on watching after the release.
    guarded: bool,
    /// Whether the mouse has held the figure.
    was_dragged: bool,
    suggestion: Option<Suggestion>,
}

impl Scene for Elastic {
    type Rules = Rules;
    type Params = Params;
    type Document = Figure;

    const ABOUT: About = About::new(
        "elastic",
        "Elastic figure",
        "Nothing damps it, so it jiggles for ever at nearly constant energy. Orange marks the strain.",
    )
    .files("a 2D mesh (.obj)")
    .help(&[("drag the figure", "pull its nearest vertex")]);

    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("total", "Total energy"),
        ("kinetic", "Kinetic energy"),
        ("potential", "Potential energy"),
        ("stable_dt", "Longest stable step"),
    ];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt).at_pace(36.0)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        let (middle, size) = cx.document.extent();
        Camera::flat(middle, 1.35 * size.max())
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let (figure, params) = (&*cx.document, &cx.params);
        let vertices = figure.start(params.poke, params.dance * params.mass)?;
        let suggestion = if params.suggest || !figure.built_in { suggest(cx) } else { None };
        Ok(Self { vertices, drag: VertexDrag::default(), guarded: false, was_dragged: false, suggestion })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let (figure, material, Params { mass, dt, guard, .. }) = (&*cx.document, cx.params.material(), &cx.params);
        if self.suggestion.is_some_and(|suggestion| !suggestion.is_for(material, *mass)) {
            self.suggestion = suggest(cx);
        }
        let guarded = Guarded { rules: &cx.rules, figure, material, mass: *mass };
        let mut dragged = None;
        if *guard && let Some(grip) = self.drag.held() {
            dragged = authoring::attempt(|| guarded.drag(grip, &self.vertices)).transpose()?;
        }
        self.guarded = *guard && (self.guarded || dragged.is_some());
        self.vertices = if self.guarded {
            guarded.step(dragged.as_ref().unwrap_or(&self.vertices), *dt)?
        } else {
            self.plain_step(cx)?
        };
        if self.drag.held().is_some() {
            self.was_dragged = true;
        } else if self.was_dragged {
            self.drift_home(&figure.body.rest, *dt);
        }
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let (figure, positions) = (&*cx.document, &self.vertices.positions);
        canvas.grid();
        figure.draw_outline(&figure.body.rest, Color::MUTED.faded(0.45), 1.5, canvas);
        figure.draw_to_hold(cx.params.material(), positions, 3.5, canvas);
        if let Some(grip) = self.drag.held() {
            if self.guarded {
                for face in grip.faces(figure, positions).iter() {
                    canvas.line(face.a, face.b, Color::GREEN, 3.0);
                }
            }
            grip.draw(positions, canvas);
        }
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let kinetic = self.vertices.kinetic_energy(cx.params.mass);
        let potential = cx.document.body.energy(cx.params.material(), &self.vertices.positions);
        out.add_all("kinetic potential total", &[kinetic, potential, kinetic + potential]);
        if let Some(suggestion) = self.suggestion {
            out.add("stable_dt", suggestion.limit);
        }
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![Plot::over_time("Energy", &["kinetic", "potential", "total"])]
    }

    fn pointer(&mut self, _: &mut Context<Self>, pointer: &Pointer) -> bool {
        self.drag.pointer(pointer, &self.vertices.positions)
    }

    fn panel(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        cx.document.notes.iter().for_each(|note| panel.text(note));
        if let Some(command) = self.suggestion.and_then(|suggestion| suggestion.panel(cx.params.dt, panel)) {
            cx.request(command);
            cx.request(authoring::Command::Reset);
        }
    }

    fn mesh(&self, cx: &Context<Self>) -> Option<Mesh> {
        Some(cx.document.mesh(&self.vertices.positions))
    }

    fn ghost(&self, cx: &Context<Self>) -> Vec<f64> {
        cx.document.ghost(&self.vertices.positions)
    }

    fn draw_ghost(ghost: &[f64], cx: &Context<Self>, canvas: &mut Canvas) {
        cx.document.draw_ghost(ghost, canvas);
    }
}

impl Elastic {
    /// Nothing else would stop the momentum of a drag from carrying the figure out of view for good. Moving every
    /// vertex alike changes neither its shape nor its jiggling.
    fn drift_home(&mut self, rest: &[Vector2<f64>], dt: f64) {
        let mean = |vectors: &[Vector2<f64>]| vectors.iter().sum::<Vector2<f64>>() / vectors.len() as f64;
        let Vertices { positions, momenta } = &mut self.vertices;
        let (shift, drift) = ((mean(rest) - mean(positions)) * (1.0 - (-dt / HOMING_TIME).exp()), mean(momenta));
        for (position, momentum) in positions.iter_mut().zip(momenta) {
            *position += shift;
            *momentum -= drift;
        }
    }

    fn plain_step(&self, cx: &Context<Self>) -> Result<Vertices> {
        let (figure, Params { mass, dt, .. }) = (&*cx.document, &cx.params);
        let stepped =
            figure.step(&cx.rules, &self.vertices, (cx.params.material(), *mass), |_| Vector2::zeros(), *dt)?;
        let explain = |inverted: Inverted| match self.suggestion {
            Some(Suggestion { limit, .. }) if *dt >= limit => {
                inverted.explained(&format!("This mesh needs a `dt` below {limit:.4}. Lower it"))
            }
            _ => inverted.explained("Pull more gently or lower `dt`"),
        };
        let mut next = stepped.map_err(explain)?;
        if let Some(grip) = self.drag.held() {
            next.positions[grip.vertex] = grip.follow(figure, &self.vertices.positions, *dt);
            next.momenta[grip.vertex] = Vector2::zeros();
        }
        figure.check(&next.positions).map_err(explain)?;
        Ok(next)
    }
}

fn suggest(cx: &Context<Elastic>) -> Option<Suggestion> {
    Suggestion::new(&cx.rules, &cx.document.body, cx.params.material(), cx.params.mass)
}
