//! A sheet of springs that falls over a ball.

mod ball;
mod loads;
mod substep;

use authoring::prelude::*;
use authoring::{DragEvent, Grip, MouseDrag};
use numerics::Mesh;
use particles::{self, Element, Environment, Obstacle, System};

use super::{from_ghost, grid_triangles, to_ghost};

use crate::{Fabric, Rules, Spring};

/// The width of the sheet (m).
const WIDTH: f64 = 3.0;
/// The height at which it starts (m).
const HEIGHT: f64 = 3.2;
/// The density of the sheet (kg/m²).
const DENSITY: f64 = 0.2;
/// The particles keep this far from the ball and the floor.
const THICKNESS: f64 = 0.03;
/// Coulomb's coefficient of friction against both.
const FRICTION: f64 = 0.5;
/// Runge-Kutta 4 is stable while the step times the fastest rate stays under about 2.6.
const STABILITY_LIMIT: f64 = 2.5;
const MAX_SUBSTEPS: f64 = 200.0;
const GHOST_SIDE: usize = 8;

authoring::choice! {
    pub enum Pins { Edge = "edge", Corners = "corners", None = "none" }
}

authoring::params! {
    pub struct Params {
        /// The number of particles along each edge.
        Restart side as "Particles along an edge": usize = 32, 2..=128;
        /// What holds the sheet at first.
        Restart pins: Pins = Pins::Edge;
        /// The stiffness of a structural spring (N/m).
        Live stiffness: f64 = 75.0, 1.0..=2000.0;
        /// A shear spring's stiffness, as a share of a structural one's.
        Live shear as "Shear stiffness ratio": f64 = 0.1, 0.0..=1.0;
        /// A bend spring's stiffness, as a share of a structural one's.
        Live bend as "Bend stiffness ratio": f64 = 0.05, 0.0..=1.0;
        /// A spring's damping over its stiffness, in seconds.
        Live damping as "Damping (s)": f64 = 0.001, 0.0..=0.01;
        /// The wind's mean speed (m/s).
        Live wind: f64 = 2.0, 0.0..=15.0;
        /// The ball's radius; 0 for no ball.
        Live ball as "Radius of the ball (m)": f64 = 0.8, 0.0..=1.4;
        /// The acceleration of gravity (m/s²).
        Live gravity: f64 = 9.8, 0.0..=30.0;
        /// The time step (s).
        Live dt: f64 = 0.01, 1e-4..=0.04;
        /// Divide each step into as many substeps as stability needs. Without this, stiff springs blow up.
        Live divide as "Divide into substeps": bool = true;
    }
}

impl Params {
    fn spacing(&self) -> f64 {
        WIDTH / (self.side - 1) as f64
    }

    fn mass(&self) -> f64 {
        DENSITY * (WIDTH / self.side as f64).powi(2)
    }

    fn fabric(&self) -> Fabric {
        Fabric { stiffnesses: [1.0, self.shear, self.bend].map(|share| share * self.stiffness), damping: self.damping }
    }

    fn substeps(&self) -> f64 {
        if self.divide { (self.dt * self.fabric().fastest_rate(self.mass()) / STABILITY_LIMIT).ceil() } else { 1.0 }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Cloth {
    sheet: System,
    drag: MouseDrag,
    /// How many substeps the last step took.
    substeps: f64,
    #[serde(skip)]
    springs: Vec<Spring>,
}

impl Scene for Cloth {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About =
        About::new("cloth", "Cloth (extra credit)", "Three kinds of spring make a sheet that drapes and flutters.")
            .help(&[("drag the cloth", "pull it"), ("double-click", "add or remove a pin")]);

    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("kinetic", "Kinetic energy (J)"),
        ("stretch", "Worst stretch"),
        ("lowest", "Lowest point (m)"),
        ("parts", "Substeps"),
    ];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt)
    }

    fn camera(_: &Context<Self>) -> Camera {
        Camera::orbit([0.0, 1.8, 0.0], 7.0).seen_from(40.0, 16.0)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let Params { side, pins, .. } = cx.params;
        let particle = |index: usize| {
            let [x, z] = [index % side, index / side].map(|count| count as f64 * cx.params.spacing() - WIDTH / 2.0);
            let is_pinned = match pins {
                Pins::Edge => index < side,
                Pins::Corners => index == 0 || index == side - 1,
                Pins::None => false,
            };
            Element::new(Vector3::new(x, HEIGHT, z), Vector3::zeros(), ()).with_mass(cx.params.mass()).pinned(is_pinned)
        };
        let sheet = System::new((0..side * side).map(particle));
        Ok(Self { sheet, drag: MouseDrag::default(), substeps: cx.params.substeps(), springs: Vec::new() })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let (params, count, substeps) = (&cx.params, self.sheet.elements.len(), cx.params.substeps());
        ensure!(
            substeps <= MAX_SUBSTEPS,
            "each step would need {substeps} parts, and the limit is {MAX_SUBSTEPS}; lower `dt`"
        );
        if self.springs.is_empty() {
            let springs = cx.rules.cloth_springs(params.side, params.spacing());
            let stray = springs.iter().find(|spring| spring.ends.iter().any(|&end| end >= count));
            ensure!(stray.is_none(), "the rule `cloth-springs` names a particle past the {count} that there are");
            self.springs = springs;
        }
        let ball = particles::Shape::Sphere { centre: ball::CENTRE, radius: params.ball + THICKNESS };
        let shapes = [particles::Shape::floor(THICKNESS)].into_iter().chain((params.ball > 0.0).then_some(ball));
        let environment = Environment::new(shapes.map(|shape| Obstacle::new(shape, 0.0, FRICTION)));
        self.substeps = substeps;
        if params.divide && params.ball > 0.0 {
            self.substeps = ball::substeps(&self.sheet.elements, params.ball, params.dt).clamp(substeps, MAX_SUBSTEPS);
        }
        let is_fine = ball::rests_on_particles(params.spacing(), params.ball);
        for left in (0..self.substeps as u32).rev() {
            self.substep(cx, &environment, params.dt / self.substeps)?;
            if params.ball > 0.0 && (left == 0 || !is_fine) {
                ball::keep_faces_out(&mut self.sheet.elements, params.side, params.ball);
            }
        }
        let is_whole = self.sheet.elements.iter().all(|element| element.state.velocity.amax() < 1e4);
        ensure!(is_whole, "the cloth has blown up: the step is too long for its springs. Lower `dt`, or set `divide`");
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let (side, positions) = (cx.params.side, self.sheet.positions().collect::<Vec<_>>());
        canvas.ground(0.0, 1.0);
        if cx.params.ball > 0.0 {
            canvas.ball(ball::CENTRE, cx.params.ball, Color::ORANGE);
        }
        let color_of = |triangle: usize| gingham(triangle / 2, side - 1);
        canvas
            .pickable(0, |canvas| canvas.patterned_mesh(&positions, &grid_triangles(side), Surface::Smooth, color_of));
        for pinned in self.sheet.elements.iter().filter(|element| element.fixed.pinned) {
            canvas.sprite(pinned.state.position, 0.04, Color::RED);
        }
        if let Some(Grip { held: particle, target: mouse }) = self.drag.grip() {
            canvas.line(positions[particle], mouse, Color::YELLOW, 2.0);
        }
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let (side, elements) = (cx.params.side, &self.sheet.elements);
        let across = (1..elements.len()).filter(|index| index % side > 0).map(|index| [index - 1, index]);
        let threads = across.chain((side..elements.len()).map(|index| [index - side, index]));
        let squares = threads.map(|[a, b]| (elements[a].state.position - elements[b].state.position).norm_squared());
        let stretch = squares.fold(0.0, f64::max).sqrt() / cx.params.spacing() - 1.0;
        let lowest = self.sheet.positions().map(|position| position.y).fold(f64::MAX, f64::min);
        out.add_all("kinetic stretch lowest parts", &[self.sheet.kinetic_energy(), stretch, lowest, self.substeps]);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![Plot::over_time("Kinetic energy (J)", &["kinetic"]), Plot::over_time("Worst stretch", &["stretch"])]
    }

    fn pointer(&mut self, _: &mut Context<Self>, pointer: &Pointer) -> bool {
        let event = self.drag.update(pointer, |pick| {
            let distance = |position: &Vector3<f64>| (position - pick.point).norm();
            let (held, target) =
                self.sheet.positions().enumerate().min_by(|(_, a), (_, b)| distance(a).total_cmp(&distance(b)))?;
            Some(Grip { held, target })
        });
        if let DragEvent::Grabbed(grip) = event
            && pointer.phase == Phase::DoublePress
        {
            let element = &mut self.sheet.elements[grip.held];
            element.fixed.pinned = !element.fixed.pinned;
            element.state.velocity = Vector3::zeros();
        }
        event.is_used()
    }

    fn mesh(&self, cx: &Context<Self>) -> Option<Mesh> {
        Some(Mesh { vertices: self.sheet.positions().collect(), triangles: grid_triangles(cx.params.side) })
    }

    fn ghost(&self, cx: &Context<Self>) -> Vec<f64> {
        let side = cx.params.side;
        let lines = || (0..GHOST_SIDE).map(move |line| line * (side - 1) / (GHOST_SIDE - 1));
        let indices = lines().flat_map(|row| lines().map(move |column| row * side + column));
        to_ghost(indices.map(|index| self.sheet.elements[index].state.position))
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        canvas.mesh(&from_ghost(ghost), &grid_triangles(GHOST_SIDE), Surface::Smooth, Color::SKY);
    }
}

/// The colour of one cell of a sheet that has `cells` along each edge.
fn gingham(cell: usize, cells: usize) -> Color {
    let stripes = [cell % cells, cell / cells].map(|line| line * cells.min(8) / cells % 2);
    Color::hex(0xe8eef5).mix(Color::BLUE, (stripes[0] + stripes[1]) as f64 / 2.0)
}
