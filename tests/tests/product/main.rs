//! Tests of the whole product, through its command line and its window. `cargo xtask test` builds what they start.

mod animator;
mod attempts;
#[cfg(target_os = "linux")]
mod autograder;
mod class;
mod cliffs;
mod clues;
mod commands;
mod compile_errors;
#[cfg(target_os = "linux")]
mod confinement;
#[cfg(target_os = "linux")]
mod copies;
#[cfg(target_os = "linux")]
mod course_file;
#[cfg(target_os = "linux")]
mod debugging;
mod fairness;
mod false_leads;
mod feedback;
mod fields;
mod ghosts;
mod machine;
mod modules;
mod own_tests;
mod pictures;
mod promises;
mod readers;
mod rosters;
mod scenes;
mod sketches;
mod teams;
#[cfg(target_os = "linux")]
mod window;
mod words;
mod workspace;
