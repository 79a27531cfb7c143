//! From a fresh clone to the first verdict, and to the first window. The crates have been downloaded already.

use anyhow::Result;
use tests::bench::seconds;
use tests::desk::{Desk, Ran};
use tests::window::Window;

fn main() -> Result<()> {
    let desk = Desk::default();
    for name in ["grading", "running"] {
        desk.copy_checkout(name, &["assignments", "solutions", "tests/snapshots"]);
    }
    let verdict = seconds(|| {
        Ran::of(&mut desk.cargo_in("grading", "xtask grade hw6")).says("hw6: ");
        Ok(())
    })?;
    println!("fresh clone to first verdict: {verdict:.0} s (target: 60)");
    let window = seconds(|| {
        Window::start(&desk, desk.cargo_in("running", "xtask run hw6 --solution"));
        Ok(())
    })?;
    println!("fresh clone to first window: {window:.0} s (target: 120)");
    Ok(())
}
