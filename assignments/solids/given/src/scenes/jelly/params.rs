//! The jelly's parameters.

use crate::fem::Elasticity;

authoring::choice! {
    pub enum Implicit { BackwardEuler = "implicit", Bdf2 = "bdf2" }
}

authoring::params! {
    pub struct Params {
        /// About how many tetrahedra carry an OBJ surface.
        Restart elements as "Tetrahedra for an OBJ": usize = 2000, 100..=20000;
        /// The height of the lowest point at the start (m).
        Restart height: f64 = 0.7, 0.0..=3.0;
        /// The starting turn (degrees).
        Restart tilt: f64 = -8.0, -180.0..=180.0;
        /// The starting speed along x (m/s).
        Restart throw: f64 = 0.0, -5.0..=5.0;
        /// When to squash the body, as the button does; 0 is never (s).
        Restart squash_at as "Squash at (s)": f64 = 0.0, 0.0..=60.0;
        /// The share of its height that squashing leaves. Below 0 it is turned inside out.
        Live squash_to as "Squash to": f64 = 0.01, -0.5..=0.9;
        /// Young's modulus. Every mesh is scaled to be a metre long (Pa).
        Live young as "Young's modulus (Pa)": f64 = 1.5e5, 1e4..=1e7;
        /// Poisson's ratio.
        Live poisson as "Poisson's ratio": f64 = 0.4, 0.25..=0.49;
        /// The mass of a cubic metre (kg/m³).
        Live density: f64 = 1000.0, 100.0..=5000.0;
        /// The acceleration of gravity (m/s²).
        Live gravity: f64 = 9.8, 0.0..=30.0;
        /// Coulomb's coefficient of friction.
        Live friction: f64 = 0.6, 0.0..=2.0;
        /// The elastic energy. The corotated one is extra credit.
        Live elasticity: Elasticity = Elasticity::NeoHookean;
        /// How a step is taken: backward Euler, or BDF2 (extra credit).
        Live method: Implicit = Implicit::BackwardEuler;
        /// The time step (s).
        Live dt as "Time step (s)": f64 = 0.02, 0.001..=0.1;
        /// Draw the outer edges of the tetrahedra.
        View lattice as "Show the tetrahedra": bool = false;
    }
}
