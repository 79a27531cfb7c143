//! Solids: implicit finite elements and position-based cloth. These are the types that your rules take and return.

mod checks;
mod fem;
mod mesh;
pub mod scenes;
mod types;
mod xpbd;

use authoring::{SceneEntry, Variant};
pub use fem::BlockMatrix;
pub use numerics::nalgebra::{self, Matrix3, Vector3};
pub use types::{AreClose, Cell, Corners, Material, Particle, Plane, Projection, RestShape, Step};

authoring::rules! {
    /// The functions in `src/rules/`.
    pub struct Rules {
        "rest-shape" rest_shape = element::rest_shape(corners: &Corners) -> RestShape;
        "masses" masses = element::masses(vertices: usize, tetrahedra: &[[usize; 4]], volumes: &[f64], density: f64) -> Vec<f64>;
        "deformation" deformation = element::deformation(corners: &Corners, rest: &RestShape) -> Matrix3<f64>;
        "material" material = material::material(young: f64, poisson: f64) -> Material;
        "energy" energy = material::energy(f: &Matrix3<f64>, material: Material) -> f64;
        "stress" stress = material::stress(f: &Matrix3<f64>, material: Material) -> Matrix3<f64>;
        "forces" forces = element::forces(stress: &Matrix3<f64>, rest: &RestShape) -> [Vector3<f64>; 4];
        "differential" differential = material::differential(f: &Matrix3<f64>, df: &Matrix3<f64>, material: Material) -> Matrix3<f64>;
        "objective" objective = implicit::objective(step: &Step, trial: &[Vector3<f64>], potential: f64) -> f64;
        "gradient" gradient = implicit::gradient(step: &Step, trial: &[Vector3<f64>], forces: &[Vector3<f64>]) -> Vec<Vector3<f64>>;
        "matrix" matrix = implicit::matrix(step: &Step, stiffness: BlockMatrix) -> BlockMatrix;

        "predict" predict = xpbd::predict(particle: Particle, velocity: Vector3<f64>, acceleration: Vector3<f64>, dt: f64) -> Vector3<f64>;
        "velocity" velocity = xpbd::velocity(previous: Vector3<f64>, position: Vector3<f64>, dt: f64) -> Vector3<f64>;
        "distance" distance = xpbd::distance(ends: &[Particle; 2], rest_length: f64, compliance: f64, lambda: f64, dt: f64) -> Projection<2>;
        "bending" bending = xpbd::bending(row: &[Particle; 3], compliance: f64, lambda: f64, dt: f64) -> Projection<3>;
        "contact" contact = xpbd::contact(previous: Vector3<f64>, position: Vector3<f64>, surface: &Plane, friction: f64) -> Vector3<f64>;

        "polar" polar = extra_corotated::polar(f: &Matrix3<f64>) -> Matrix3<f64>;
        "corotated-energy" corotated_energy = extra_corotated::energy(f: &Matrix3<f64>, r: &Matrix3<f64>, material: Material) -> f64;
        "corotated-stress" corotated_stress = extra_corotated::stress(f: &Matrix3<f64>, r: &Matrix3<f64>, material: Material) -> Matrix3<f64>;
        "corotated-differential" corotated_differential =
            extra_corotated::differential(f: &Matrix3<f64>, r: &Matrix3<f64>, df: &Matrix3<f64>, material: Material) -> Matrix3<f64>;
        "bdf2" bdf2 = extra_bdf2::bdf2(before: &Step, now: &Step) -> Step;
        "cell" cell = extra_hash::cell(point: Vector3<f64>, size: f64) -> Cell;
        "close-pairs" close_pairs = extra_hash::close_pairs(cells: &[Cell], are_close: AreClose) -> Vec<[usize; 2]>;
    }
}

pub struct Solids;

impl grading::Homework for Solids {
    type Rules = Rules;

    const ID: &'static str = "solids";
    const TITLE: &'static str = "Implicit finite elements and position-based cloth";

    fn scenes() -> Vec<SceneEntry<Rules>> {
        vec![
            SceneEntry::of::<scenes::Beam>(),
            SceneEntry::of::<scenes::Jelly>(),
            SceneEntry::of::<scenes::Rope>(),
            SceneEntry::of::<scenes::Drape>(),
        ]
    }

    fn tasks() -> Vec<grading::Task<Rules>> {
        grading::in_table_order(checks::all())
    }
}

/// Runs a worker. This is not generic, so it is compiled here once rather than at each of the student's saves.
#[inline(never)]
pub fn serve(rules: Rules, variants: Vec<Variant<Rules>>) {
    grading::serve::<Solids>(rules, variants)
}
