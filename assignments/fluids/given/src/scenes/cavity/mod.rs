//! The lid-driven cavity: a unit square of fluid, whose lid slides to the right at a speed of 1.

mod ghia;
mod look;

use authoring::params::Value;
use authoring::prelude::*;
use authoring::{Command, DragEvent, Grip, MouseDrag};

use super::{DIVERGENCE, ITERATIONS, warn};
use crate::advection::{Paths, Scheme};
use crate::grid::Domain;
use crate::pressure::{Equations, Method, Projection, Report, Solver};
use crate::{Field, Rules, Velocity, viscosity};

/// The ghost has this many points on each profile.
const GHOST_POINTS: usize = 33;

authoring::params! {
    pub struct Params {
        /// The number of cells along each side.
        Restart cells: usize = 64, 8..=256;
        /// The lid's speed times the side, over the kinematic viscosity.
        Live reynolds as "Reynolds number": f64 = 100.0, 1.0..=10_000.0;
        /// Where the probe is along x (m).
        Live probe_x: f64 = 0.5, 0.0..=1.0;
        /// Where the probe is along y (m).
        Live probe_y: f64 = 0.5, 0.0..=1.0;
        /// How the velocity is carried. MacCormack's scheme is extra credit.
        Live advection: Scheme = Scheme::SemiLagrangian;
        /// How the pressure is found: by the given solver, or by one of yours.
        Live solver: Method = Method::Multigrid;
        /// How many sweeps or steps your solver may take.
        Live max_iterations: usize = 40, 1..=2000;
        /// The time step (s).
        Live dt: f64 = 0.02, 1e-3..=0.1;
    }
}

#[derive(Serialize, Deserialize)]
pub struct Cavity {
    velocity: Velocity,
    pressure: Field,
    domain: Domain,
    #[serde(skip)]
    equations: Option<Equations>,
    report: Report,
    /// The velocity at the probe.
    probed: Vector2<f64>,
    /// u up the line x = 0.5, and v along y = 0.5, at every half cell from wall to wall.
    profiles: [Vec<f64>; 2],
    /// How far the profiles are from the furthest of Ghia's points.
    error: f64,
    drag: MouseDrag<()>,
}

impl Scene for Cavity {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About = About::new(
        "cavity",
        "Lid-driven cavity",
        "The lid drags the fluid round, and its profiles settle on the published points.",
    )
    .help(&[("drag the probe", "read the velocity elsewhere")]);

    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("ghia_error", "Furthest from Ghia's points (m/s)"),
        ("u", "u at the probe (m/s)"),
        ("v", "v at the probe (m/s)"),
        ("u_min", "Least u on x = 0.5 (m/s)"),
        ("v_min", "Least v on y = 0.5 (m/s)"),
        ("v_max", "Greatest v on y = 0.5 (m/s)"),
        DIVERGENCE,
        ITERATIONS,
    ];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt).at_pace(2.0)
    }

    fn camera(_: &Context<Self>) -> Camera {
        Camera::flat([0.56, 0.49], 1.36)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let (cells, dx) = (cx.params.cells, 1.0 / cx.params.cells as f64);
        let domain = Domain::closed_box([cells; 2], dx);
        let mut velocity = Velocity::zeros(domain.cells(), dx);
        stick_to_walls(&mut velocity);
        let mut profiles = [0, 1].map(|_| vec![0.0; 2 * cells + 1]);
        profiles[0][2 * cells] = 1.0;
        let (pressure, error) = (domain.materials().with_all(0.0), error_of(&profiles));
        let (report, probed, drag) = Default::default();
        Ok(Self { velocity, pressure, domain, equations: None, report, probed, profiles, error, drag })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let (rules, params) = (&cx.rules, &cx.params);
        let projection = Projection { rules, domain: &self.domain, density: 1.0, dt: params.dt };
        let paths = Paths::trace(rules, &self.velocity, params.dt, params.advection);
        let Velocity { u, v } = &mut self.velocity;
        [*u, *v] = paths.carry(rules, [u, v], |_, _| {}, || {})?;
        // The last pressure acts while viscosity does, or the steady flow would slip along the walls in proportion to dt.
        let mut kick = Velocity::zeros(self.domain.cells(), self.pressure.dx);
        projection.push(&mut kick, &self.pressure);
        stick_to_walls(&mut self.velocity);
        viscosity::diffuse(rules, &mut self.velocity, params.reynolds.recip(), params.dt, |velocity, share| {
            velocity.add_scaled(share, &kick);
            stick_to_walls(velocity);
        });
        self.velocity.add_scaled(-1.0, &kick);

        let equations = match &mut self.equations {
            Some(equations) => equations,
            none => none.insert(Equations::assemble(rules, &self.domain)?),
        };
        let solver = Solver { method: params.solver, max_iterations: params.max_iterations };
        self.report = projection.run(equations, solver, &mut self.velocity, &mut self.pressure)?;
        stick_to_walls(&mut self.velocity);

        let dx = self.pressure.dx;
        let at = |x: f64, y: f64| self.velocity.at(rules, Vector2::new(x + dx, y + dx));
        let places = (0..=2 * params.cells).map(|index| 0.5 * dx * index as f64);
        self.probed = at(params.probe_x, params.probe_y);
        self.profiles = [places.clone().map(|y| at(0.5, y).x).collect(), places.map(|x| at(x, 0.5).y).collect()];
        self.error = error_of(&self.profiles);
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        look::draw_flow(canvas, &self.velocity);
        look::draw_axes(canvas);
        look::draw_profiles(canvas, [&self.profiles[0], &self.profiles[1]]);
        look::draw_points(canvas, cx.params.reynolds);
        let probe = Vector2::new(cx.params.probe_x, cx.params.probe_y);
        canvas.arrow(probe, look::SCALE * self.probed, Color::INK);
        canvas.pickable(0, |canvas| canvas.circle(probe, [0.0, 0.0, 1.0], 0.012, Color::INK, 2.0));
        warn(canvas, &self.report, Vector2::new(0.5, 1.1));
    }

    fn readouts(&self, _: &Context<Self>, out: &mut Readouts) {
        let [u, v] = self.profiles.each_ref().map(|profile| profile.iter().copied());
        out.add_all("u v", &self.probed);
        out.add("u_min", u.fold(0.0, f64::min));
        out.add("v_min", v.clone().fold(0.0, f64::min));
        out.add("v_max", v.fold(0.0, f64::max));
        out.add("ghia_error", self.error);
        self.report.add_readouts(out);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        let error = Plot::over_time("Furthest from Ghia's points at Re 100 (m/s)", &["ghia_error"]).logarithmic();
        vec![Plot::over_time("Extremes of the profiles (m/s)", &["u_min", "v_min", "v_max"]), error]
    }

    fn pointer(&mut self, cx: &mut Context<Self>, pointer: &Pointer) -> bool {
        let event = self.drag.update(pointer, |pick| Some(Grip { held: (), target: pick.point }));
        if let DragEvent::Moved(_) = event {
            for (name, place) in ["probe_x", "probe_y"].into_iter().zip(&pointer.flat()) {
                cx.request(Command::Set(name.into(), Value::Number(place.clamp(0.0, 1.0))));
            }
        }
        event.is_used()
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        let places = (0..GHOST_POINTS).map(|index| index as f64 / (GHOST_POINTS - 1) as f64);
        self.profiles.iter().flat_map(|profile| places.clone().map(|place| read(profile, place))).collect()
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        look::draw_profiles(canvas, ghost.split_at(GHOST_POINTS).into());
    }
}

/// Gives each face within a wall the velocity that makes its mean with the fluid's equal to the wall's own.
fn stick_to_walls(Velocity { u, v }: &mut Velocity) {
    let (lid, right) = (u.rows - 1, v.columns - 1);
    for j in 0..u.rows {
        (u[(1, j)], u[(right, j)]) = (0.0, 0.0);
    }
    for i in 0..v.columns {
        (v[(i, 1)], v[(i, lid)]) = (0.0, 0.0);
    }
    for i in 0..u.columns {
        (u[(i, 0)], u[(i, lid)]) = (-u[(i, 1)], 2.0 - u[(i, lid - 1)]);
    }
    for j in 0..v.rows {
        (v[(0, j)], v[(right, j)]) = (-v[(1, j)], -v[(right - 1, j)]);
    }
}

/// A profile's value at a `place` from 0 to 1.
fn read(profile: &[f64], place: f64) -> f64 {
    let along = place * (profile.len() - 1) as f64;
    let before = (along as usize).min(profile.len() - 2);
    profile[before] + (along - before as f64) * (profile[before + 1] - profile[before])
}

fn error_of(profiles: &[Vec<f64>; 2]) -> f64 {
    let gaps = profiles
        .iter()
        .zip([ghia::U, ghia::V])
        .flat_map(|(own, points)| points.map(|[at, value]| read(own, at) - value));
    gaps.map(f64::abs).fold(0.0, f64::max)
}
