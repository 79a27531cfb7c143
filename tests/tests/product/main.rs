//! Tests of the whole product, through its command line and its window. `cargo xtask test` builds what they start.

mod class;
mod commands;
#[cfg(target_os = "linux")]
mod confinement;
#[cfg(target_os = "linux")]
mod copies;
mod feedback;
mod pictures;
mod readers;
mod scenes;
#[cfg(target_os = "linux")]
mod window;
mod workspace;
