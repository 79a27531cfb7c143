//! The `Cargo.toml` of a students' copy.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

/// Leaves the tests out, and names each homework. Under a pattern, any folder that a student made among the homeworks
/// would count as a member, and stop cargo.
pub fn with_members(manifest: &str, homeworks: &BTreeSet<String>) -> Result<String> {
    ensure!(manifest.contains("\"tests\", "), "Cargo.toml does not list its members as the kit does");
    let members: Vec<_> = homeworks.iter().map(|id| format!("\"assignments/{id}\"")).collect();
    Ok(manifest.replacen("\"tests\", ", "", 1).replacen("\"assignments/*\"", &members.join(", "), 1))
}

/// Leaves out the profile's lines for crates that `lock` lacks. Cargo would warn of each.
pub fn without_idle_settings(manifest: &str, lock: &str) -> String {
    let is_idle = |line: &str| match line.split_once(" = { opt-level") {
        Some((package, _)) => package != "\"*\"" && !lock.contains(&format!("name = \"{package}\"")),
        None => false,
    };
    manifest.split_inclusive('\n').filter(|line| !is_idle(line)).collect()
}
