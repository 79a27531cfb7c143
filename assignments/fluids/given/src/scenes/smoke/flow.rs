//! The air in the smoke scene, and the stages of its step.

use std::ops::Range;

use authoring::RuleTable;
use authoring::prelude::*;

use super::{Params, Setup};
use crate::advection::Paths;
use crate::grid::{Domain, Material, dot};
use crate::obstacle::Obstacle;
use crate::pressure::{Equations, Projection, Report, Solver};
use crate::{Air, Field, Rules, Stagger, Velocity, viscosity};

/// The temperature of the room (K).
pub const AMBIENT: f64 = 293.0;
/// The density of air (kg/m³).
const DENSITY: f64 = 1.2;
/// How fast warmth and dye are lost (1/s).
const COOLING: f64 = 0.6;
const FADING: f64 = 0.2;
/// The fastest that the obstacle follows the mouse (m/s).
const OBSTACLE_SPEED: f64 = 2.0;

#[derive(Serialize, Deserialize)]
pub struct Flow {
    pub velocity: Velocity,
    pub temperature: Field,
    pub dye: Field,
    /// The dye times its hue, so that two inks mix in proportion. A hue is between -1 and 1.
    pub tint: Field,
    pub pressure: Field,
    pub obstacle: Option<Obstacle>,
    pub report: Report,
    domain: Domain,
    /// These are kept until the obstacle moves.
    #[serde(skip)]
    equations: Option<Equations>,
}

impl Flow {
    pub fn new(params: &Params) -> Self {
        let (cells, dx) = (params.cells, 1.0 / params.cells as f64);
        let (inner, centre) = match params.setup {
            Setup::Plume => ([cells, cells], Vector2::new(0.5, 0.55)),
            Setup::Tunnel => ([3 * cells / 2, 3 * cells / 4], Vector2::new(0.33, 0.375)),
        };
        let mut materials = Domain::closed_box(inner, dx).materials().clone();
        let mut velocity = Velocity::zeros([materials.columns, materials.rows], dx);
        match params.setup {
            Setup::Plume => (1..=inner[0]).for_each(|i| materials[(i, inner[1] + 1)] = Material::Air),
            Setup::Tunnel => {
                for j in 1..=inner[1] {
                    (materials[(0, j)], materials[(inner[0] + 1, j)]) = (Material::Inlet, Material::Air);
                }
                // A symmetric wake would take a long time to find out that it is unstable, so it starts with a nudge.
                let nudge = |point: Vector2<f64>| (1.0 - (point - centre - Vector2::x() * 0.12).norm() / 0.12).max(0.0);
                velocity.u.values.fill(params.wind);
                velocity.v = velocity.v.with_values(|i, j| params.wind * nudge(velocity.v.position(i, j)));
            }
        }
        let domain = Domain::new(materials);
        let filled = |value| Field::filled(Stagger::Centre, domain.cells(), dx, value);
        let obstacle = Obstacle::new(centre.add_scalar(dx), params.radius, domain.cells(), dx);
        let mut flow = Self {
            velocity,
            temperature: filled(AMBIENT),
            dye: filled(0.0),
            tint: filled(0.0),
            pressure: filled(0.0),
            obstacle: (params.radius > 0.0).then_some(obstacle),
            report: Report::default(),
            domain,
            equations: None,
        };
        flow.place_obstacle();
        flow
    }

    pub fn dx(&self) -> f64 {
        self.dye.dx
    }

    /// The width and height of the box's inside (m).
    pub fn size(&self) -> Vector2<f64> {
        Vector2::from(self.domain.cells().map(|count| (count - 2) as f64 * self.dx()))
    }

    /// Advects everything, and lets warmth and dye die away. `meanwhile` is shown the flow as it was.
    pub fn carry(&mut self, rules: &Rules, params: &Params, meanwhile: impl FnOnce(&Self) + Send) -> Result<()> {
        let paths = Paths::trace(rules, &self.velocity, params.dt, params.advection);
        let losses = [(AMBIENT, COOLING), (0.0, FADING), (0.0, FADING)];
        let fade = |index: usize, field: &mut Field| {
            let Some(&(rest, rate)) = losses.get(index) else { return };
            let kept = 1.0 / (1.0 + rate * params.dt);
            for value in &mut field.values {
                // Arithmetic on the very smallest numbers is slow on some processors.
                let excess = kept * (*value - rest);
                *value = rest + if excess.abs() < 1e-12 { 0.0 } else { excess };
            }
        };
        let fields = [&self.temperature, &self.dye, &self.tint, &self.velocity.u, &self.velocity.v];
        let carried = paths.carry(rules, fields, fade, || meanwhile(self))?;
        [self.temperature, self.dye, self.tint, self.velocity.u, self.velocity.v] = carried;
        Ok(())
    }

    /// Applies every force but pressure.
    pub fn accelerate(&mut self, rules: &Rules, params: &Params) {
        if params.confinement > 0.0 {
            authoring::attempt(|| self.confine(rules, params));
        }
        if params.setup == Setup::Plume {
            self.lift(rules, params);
        }
        let obstacle = self.obstacle;
        viscosity::diffuse(rules, &mut self.velocity, params.viscosity, params.dt, |velocity, _| {
            bound(velocity, obstacle)
        });
    }

    /// Moves the obstacle, and finds the pressure.
    pub fn project(&mut self, rules: &Rules, params: &Params) -> Result<()> {
        self.obstacle.iter_mut().for_each(|obstacle| obstacle.advance(OBSTACLE_SPEED, params.dt));
        let obstacle_velocity = self.obstacle.map_or(Vector2::zeros(), |obstacle| obstacle.velocity);
        if obstacle_velocity != Vector2::zeros() || obstacle_velocity != self.domain.obstacle_velocity {
            self.place_obstacle();
        }
        (self.domain.wind, self.domain.obstacle_velocity) = (params.wind, obstacle_velocity);
        let equations = match &mut self.equations {
            Some(equations) => equations,
            none => none.insert(Equations::assemble(rules, &self.domain)?),
        };
        let solver = Solver { method: params.solver, max_iterations: params.max_iterations };
        let projection = Projection { rules, domain: &self.domain, density: DENSITY, dt: params.dt };
        self.report = projection.run(equations, solver, &mut self.velocity, &mut self.pressure)?;
        bound(&mut self.velocity, self.obstacle);
        for field in [&mut self.temperature, &mut self.dye, &mut self.tint] {
            field.copy_to_sides();
            field.copy_to_ends();
        }
        Ok(())
    }

    /// The kinetic energy for each metre of depth (J/m).
    pub fn kinetic_energy(&self) -> f64 {
        let squares = |field: &Field| {
            let of_row = |j: usize| &field.row(j)[1..field.columns - 1];
            let of_band =
                |rows: Range<usize>| rows.filter(|&j| field.is_inner(1, j)).map(of_row).map(|row| dot(row, row));
            parallel::map(field.bands(), |rows| of_band(rows).sum::<f64>()).iter().sum::<f64>()
        };
        0.5 * DENSITY * (squares(&self.velocity.u) + squares(&self.velocity.v)) * self.dx() * self.dx()
    }

    /// The velocity across the stream, downstream of where the obstacle starts (m/s).
    pub fn wake(&self) -> f64 {
        let [columns, rows] = self.domain.cells();
        if columns > rows {
            self.velocity.v[(columns / 2, rows / 2)]
        } else {
            self.velocity.u[(columns / 2, 3 * rows / 4)]
        }
    }

    fn place_obstacle(&mut self) {
        let (Some(obstacle), old) = (self.obstacle, self.domain.materials()) else { return };
        let materials = old.with_values(|i, j| match old[(i, j)] {
            Material::Fluid | Material::Obstacle if obstacle.holds(old.position(i, j)) => Material::Obstacle,
            Material::Obstacle => Material::Fluid,
            other => other,
        });
        (self.domain, self.equations) = (Domain::new(materials), None);
    }

    fn lift(&mut self, rules: &Rules, params: &Params) {
        let (air, v) = (Air { ambient: AMBIENT, lift: params.lift, weight: params.weight }, &mut self.velocity.v);
        let (inner_columns, inner_rows) = (1..v.columns - 1, 1..v.rows - 1);
        v.for_each_band(|mut band| {
            Rules::in_one_call("buoyancy", rules.buoyancy, |buoyancy| {
                let mut sum = 0.0;
                for (j, row) in band.each_row().filter(|(j, _)| inner_rows.contains(j)) {
                    for (i, speed) in inner_columns.clone().zip(&mut row[1..]) {
                        let acceleration = buoyancy(&self.temperature, &self.dye, i, j, &air);
                        *speed += params.dt * acceleration;
                        sum += acceleration;
                    }
                }
                sum
            });
        });
    }

    fn confine(&mut self, rules: &Rules, params: &Params) {
        let vorticity = self.velocity.vorticity();
        let mut halves = vorticity.with_all(Vector2::zeros());
        halves.update(|i, j, half| {
            if vorticity.is_inner(i, j) {
                *half = 0.5 * params.dt * rules.confinement(&vorticity, i, j, params.confinement);
            }
        });
        // A face takes half from the cell on each side of it.
        let Velocity { u, v } = &mut self.velocity;
        u.update(|i, j, speed| {
            if (1..halves.columns).contains(&i) {
                *speed = *speed + halves[(i - 1, j)].x + halves[(i, j)].x;
            }
        });
        v.update(|i, j, speed| {
            if (1..halves.rows).contains(&j) {
                *speed = *speed + halves[(i, j - 1)].y + halves[(i, j)].y;
            }
        });
    }
}

/// Air slips along the walls, and sticks to the obstacle.
fn bound(velocity: &mut Velocity, obstacle: Option<Obstacle>) {
    for (axis, component) in velocity.components_mut().into_iter().enumerate() {
        component.copy_to_sides();
        component.copy_to_ends();
        let Some(obstacle) = obstacle else { continue };
        // Only faces between two of the obstacle's own cells are set, since the rest have been projected.
        let half = Vector2::ith(axis, 0.5 * component.dx);
        for (i, j) in component.samples_near(obstacle.centre, obstacle.radius) {
            let face = component.position(i, j);
            if obstacle.holds(face - half) && obstacle.holds(face + half) {
                component[(i, j)] = obstacle.velocity[axis];
            }
        }
    }
}
