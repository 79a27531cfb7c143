//! Tests of the whole product, through its command line and its window. `cargo xtask test` builds what they start.

mod animator;
mod attempts;
#[cfg(target_os = "linux")]
mod autograder;
mod autosave;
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
mod films;
mod fluids;
mod forks;
mod ghosts;
#[cfg(target_os = "linux")]
mod lectern;
mod machine;
mod modules;
mod own_tests;
mod pictures;
mod project;
mod promises;
mod readers;
mod rosters;
mod scenes;
mod sketches;
mod teams;
mod threads;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod window_checks;
#[cfg(target_os = "linux")]
mod window_mishaps;
mod words;
mod workspace;
