//! The scenes, and what they share.

/// Declares a scene's own parameters, followed by those that all three scenes have.
macro_rules! params_with_surroundings {
    ($($own:tt)+) => {
        authoring::params! {
            pub struct Params {
                $($own)+
                /// Steer back to C = 0. Without this, errors pile up.
                Live feedback: bool = true;
                /// The feedback's gain on C (1/s²).
                Live k_s as "Feedback gain on C": f64 = 100.0, 0.0..=10_000.0;
                /// The feedback's gain on dC/dt (1/s).
                Live k_d as "Feedback gain on dC/dt": f64 = 20.0, 0.0..=200.0;
                /// Whether gravity acts.
                Live gravity_on as "Gravity acts": bool = true;
                /// The acceleration of gravity (m/s²).
                Live gravity: f64 = 9.8, 0.0..=50.0;
                /// The rate at which the air slows a particle (1/s).
                Live drag: f64 = 0.0, 0.0..=10.0;
                /// The mouse spring's stiffness (N/m).
                Live mouse_k_m as "Mouse stiffness": f64 = 40.0, 0.0..=500.0;
                /// The mouse spring's damping (N·s/m).
                Live mouse_k_d as "Mouse damping": f64 = 5.0, 0.0..=50.0;
            }
        }

        impl Params {
            fn surroundings(&self, mouse: $crate::scenes::mouse::MousePull) -> $crate::dynamics::Surroundings {
                let (k_s, k_d) = if self.feedback { (self.k_s, self.k_d) } else { (0.0, 0.0) };
                $crate::dynamics::Surroundings {
                    gravity: if self.gravity_on { self.gravity } else { 0.0 },
                    drag: self.drag,
                    feedback: $crate::Feedback { k_s, k_d },
                    pull: mouse.pull(self.mouse_k_m, self.mouse_k_d),
                }
            }
        }
    };
}

mod bead;
mod chain;
mod mouse;
mod pattern;
mod pieces;
mod tinkertoy;

use authoring::{Plot, Readouts};
pub use bead::Bead;
pub use chain::Chain;
pub use tinkertoy::Tinkertoy;

/// The words for the readouts of all three scenes. Each has some of them.
const READOUTS: &[(&str, &str)] = &[
    ("violation", "Violation (m)"),
    ("force", "Constraint force (N)"),
    ("faults", "Constraints at fault"),
    ("stretch", "Worst stretch"),
    ("total", "Total energy (J)"),
    ("kinetic", "Kinetic energy (J)"),
    ("potential", "Potential energy (J)"),
    ("parts", "Substeps"),
    ("x", "Position x (m)"),
    ("y", "Position y (m)"),
];

fn add_energies(out: &mut Readouts, [kinetic, potential]: [f64; 2]) {
    out.add_all("kinetic potential total", &[kinetic, potential, kinetic + potential]);
}

fn plots() -> Vec<Plot> {
    vec![
        Plot::over_time("Violation (m)", &["violation"]).logarithmic(),
        Plot::over_time("Energy (J)", &["kinetic", "potential", "total"]),
    ]
}
