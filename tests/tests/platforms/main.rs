//! The kit on other toolchains and systems, tried from Linux. `cargo xtask test --platforms` runs a module at a time.

#![cfg(target_os = "linux")]

mod checkout;
mod layout;
mod toolchains;
mod types;
mod wayland;
mod wine;
