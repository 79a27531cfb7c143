//! What any correct answer obeys, as judges that checks can share.
//!
//! A probe returns raw outputs, such as a rule's results at [`nudged`] inputs. A law turns them into findings.

mod curves;
mod derivatives;
mod dynamics;

pub use curves::{continuous, interpolates, unit_quaternion};
pub use derivatives::{Differences, NUDGE, SLOPE, derivative, jacobian, nudged, rows};
pub use dynamics::{conserved, converges, hamiltonian_flow, moves, no_drift, symmetric, symplectic, symplectic_defect};
