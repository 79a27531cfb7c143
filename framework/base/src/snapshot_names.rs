//! The names of the files in a homework's folder of snapshots.

/// The seed of the snapshots that students have.
pub const PUBLIC_SEED: u64 = 1918;

/// The name of a check's snapshot, without `.snap`.
pub fn check_name(check: &str) -> String {
    check.replace('/', ".")
}

/// The name of a scene's ghost, without `.snap`.
pub fn ghost_name(scene: &str) -> String {
    format!("ghost.{scene}")
}
