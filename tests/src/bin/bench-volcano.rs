//! hw4's volcano in full eruption: how the cost grows, and the gains on the first release and from a second thread.

use anyhow::Result;
use session::Session;
use tests::baseline::Trial;
use tests::bench::{readout, solved_scene};
use tests::growth::Growth;
use tests::speedup;

/// By this frame the longest-lived of the first embers has died, so the number alive is steady.
const STEADY: u64 = 650;

fn main() -> Result<()> {
    print_growth()?;
    let trial = |settings, steps| Trial {
        homework: "hw4",
        scene: "volcano",
        settings,
        first_frame: STEADY,
        steps,
        load: "alive",
    };
    trial(&[], 100).print("the default volcano")?;
    trial(&["count=100000"], 8).print("100,000 embers")?;
    println!("(target: 1.3 for 100,000)");
    speedup::print("100,000 embers", 10, || erupting(100_000))
}

fn print_growth() -> Result<()> {
    let mut volcanoes = [erupting(10_000)?, erupting(100_000)?];
    let growth = Growth::of(&mut volcanoes, [150, 15])?;
    for (volcano, cost) in volcanoes.iter().zip(&growth.costs) {
        println!("{} embers alive: {cost}", readout(volcano, "alive")?);
    }
    println!("(target: 100,000 in real time)");
    growth.print("embers");
    Ok(())
}

fn erupting(count: usize) -> Result<Session> {
    let mut session = solved_scene("hw4", "volcano", &[&format!("count={count}")])?;
    session.seek(STEADY)?;
    Ok(session)
}
