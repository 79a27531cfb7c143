//! Passes on how cargo calls the compiler. `xtask` reads it from cargo's messages, and compiles students' rules alike.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    for name in ["RUSTC", "RUSTC_LINKER", "TARGET", "CARGO_ENCODED_RUSTFLAGS"] {
        let Ok(value) = var(name) else { continue };
        // An update replaces the compiler at such a path, so rustup is asked afresh each time.
        let is_rustups = name == "RUSTC" && var("RUSTUP_HOME").is_ok_and(|home| value.starts_with(&home));
        if !is_rustups {
            println!("cargo::rustc-env=NOETHER_{name}={value}");
        }
    }
}
