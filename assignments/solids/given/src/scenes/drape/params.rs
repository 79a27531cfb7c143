//! The cloth's parameters.

use super::layout::Layout;

/// The substeps in a second for each particle along a side, where the scene chooses.
const SUBSTEP_RATE: f64 = 45.0;

authoring::params! {
    pub struct Params {
        /// What the cloth does.
        Restart layout: Layout = Layout::Sphere;
        /// The number of particles along the cloth's width.
        Restart side as "Particles along a side": usize = 40, 8..=128;
        /// How far a pull of one newton stretches a link (m/N).
        Live compliance: f64 = 0.0, 0.0..=0.1;
        /// The compliance of a diagonal link against shortening, which lets the cloth shear (m/N).
        Live shear as "Shear compliance (m/N)": f64 = 0.5, 0.0..=10.0;
        /// The stiffness against bending (N m).
        Live bending as "Bending stiffness (N m)": f64 = 1e-3, 0.0..=0.1;
        /// Coulomb's coefficient of friction.
        Live friction: f64 = 0.5, 0.0..=2.0;
        /// The acceleration of gravity (m/s²).
        Live gravity: f64 = 9.8, 0.0..=30.0;
        /// The density of the air (kg/m³).
        Live air as "Air's density (kg/m³)": f64 = 1.2, 0.0..=5.0;
        /// The speed of the wind on the flag (m/s).
        Live wind: f64 = 6.0, 0.0..=15.0;
        /// Keep the cloth from passing through itself. This is extra credit.
        Live collide as "Self-collision": bool = false;
        /// Keep each particle within its flat distance of the pins.
        Restart tethers: bool = true;
        /// The parts into which a step is cut; 0 chooses enough for the cloth and its load.
        Live substeps: usize = 0, 0..=200;
        /// The visits to each constraint in a substep.
        Live iterations: usize = 1, 1..=50;
        /// The time step (s).
        Live dt as "Time step (s)": f64 = 1.0 / 60.0, 0.001..=0.05;
    }
}

impl Params {
    pub fn chosen_substeps(&self) -> usize {
        // Stretch grows as the load times the square of a substep. A flag snaps, and hangs mostly from one corner.
        let snap = if self.layout == Layout::Flag { 1.15 + self.wind / 10.0 } else { 1.0 };
        let rate = SUBSTEP_RATE * snap * (self.gravity / 9.8).max(1.0).sqrt();
        let enough = (rate * self.dt * self.side.max(24) as f64).round() as usize;
        if self.substeps > 0 { self.substeps } else { enough }
    }
}
