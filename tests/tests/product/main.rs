//! Tests of the whole product, through its command line and its window. `cargo xtask test` builds what they start.

#[cfg(target_os = "linux")]
mod autograder;
mod class;
mod clues;
mod commands;
#[cfg(target_os = "linux")]
mod confinement;
#[cfg(target_os = "linux")]
mod copies;
mod fairness;
mod feedback;
mod machine;
mod modules;
mod pictures;
mod promises;
mod readers;
mod scenes;
#[cfg(target_os = "linux")]
mod window;
mod workspace;
