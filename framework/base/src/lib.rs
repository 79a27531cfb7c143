//! Files, text, processes, and the messages between the kit's programs. Nothing here waits for nalgebra.

pub mod blame;
mod digits;
mod fault;
pub mod file;
pub mod job;
pub mod launch;
pub mod outline;
pub mod params;
pub mod process;
mod program;
pub mod proof;
pub mod report;
pub mod rules;
pub mod snapshot_names;
pub mod text;
pub mod threads;

pub use digits::number;
pub use fault::{Fault, FaultKind, Location};
pub use program::Program;
pub use text::InputError;
