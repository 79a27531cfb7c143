//! Fluids: smoke on a grid, then water. These are the types that your rules take and return.

mod advection;
mod calls;
mod checks;
mod grid;
mod obstacle;
mod pressure;
mod sampling;
pub mod scenes;
mod types;
mod viscosity;
mod water;

use authoring::{SceneEntry, Variant};
pub use grid::{Field, Stagger, Velocity};
pub use numerics::nalgebra::{self, DVector, Matrix2, Vector2};
pub use types::{Air, Carry, Cell, Face, Operator, Particle, Sampler, Sides, Stencil, Transfer, VelocityAt};

authoring::rules! {
    /// The functions in `src/rules/`.
    pub struct Rules {
        "sample" sample = advection::sample(field: &Field, point: Vector2<f64>) -> f64;
        "trace-back" trace_back =
            advection::trace_back(point: Vector2<f64>, velocity: Vector2<f64>, velocity_at: VelocityAt, dt: f64) -> Vector2<f64>;
        "advect" advect = advection::advect(old: &Field, departures: &Field<Vector2<f64>>, sample: Sampler) -> Field;
        "divergence" divergence =
            pressure::divergence(velocity: &Velocity, i: usize, j: usize, neighbours: &Sides<Cell>) -> f64;
        "stencil" stencil = pressure::stencil(neighbours: &Sides<Cell>, dx: f64) -> Stencil;
        "sweep" sweep = pressure::sweep(pressure: Field, stencils: &Field<Option<Stencil>>, right_side: &Field) -> Field;
        "subtract-gradient" subtract_gradient = pressure::subtract_gradient(face: &Face, density: f64, dx: f64, dt: f64) -> f64;
        "buoyancy" buoyancy = forces::buoyancy(temperature: &Field, dye: &Field, i: usize, j: usize, air: &Air) -> f64;
        "viscosity" viscosity = forces::diffuse(component: &Field, i: usize, j: usize, viscosity: f64, dt: f64) -> f64;
        "to-grid" to_grid = transfers::to_grid(particles: &[Particle], blank: &Field) -> Transfer;
        "from-grid" from_grid =
            transfers::from_grid(particle: &Particle, old_at: VelocityAt, new_at: VelocityAt, flip: f64) -> Vector2<f64>;
        "conjugate-gradients" conjugate_gradients =
            extra_solver::conjugate_gradients(multiply: Operator, right_side: &DVector<f64>, guess: DVector<f64>, tolerance: f64, max_steps: usize) -> DVector<f64>;
        "confinement" confinement = extra_smoke::confinement(vorticity: &Field, i: usize, j: usize, epsilon: f64) -> Vector2<f64>;
        "maccormack" maccormack =
            extra_smoke::maccormack(old: &Field, forwards: Carry, backwards: Carry, departures: &Field<Vector2<f64>>) -> Field;
        "apic-to-grid" apic_to_grid = extra_apic::to_grid(particles: &[Particle], blank: &Field) -> Transfer;
        "apic-from-grid" apic_from_grid = extra_apic::affine(velocity: &Velocity, point: Vector2<f64>) -> Matrix2<f64>;
    }
}

pub struct Fluids;

impl grading::Homework for Fluids {
    type Rules = Rules;

    const ID: &'static str = "fluids";
    const TITLE: &'static str = "Smoke on a grid, then water";

    fn scenes() -> Vec<SceneEntry<Rules>> {
        vec![
            SceneEntry::of::<scenes::Smoke>(),
            SceneEntry::of::<scenes::Cavity>(),
            SceneEntry::of::<scenes::DamBreak>(),
            SceneEntry::of::<scenes::Tank>(),
        ]
    }

    fn tasks() -> Vec<grading::Task<Rules>> {
        grading::in_table_order(checks::all())
    }
}

/// Runs a worker. This is not generic, so it is compiled here once rather than at each of the student's saves.
#[inline(never)]
pub fn serve(rules: Rules, variants: Vec<Variant<Rules>>) {
    grading::serve::<Fluids>(rules, variants)
}
