//! hw4's volcano in full eruption: whether 100,000 embers run in real time, and how the cost grows.

use anyhow::Result;
use session::Session;
use tests::bench::{readout, solved_scene};
use tests::growth::Growth;

/// By this frame the longest-lived of the first embers has died, so the number alive is steady.
const STEADY: u64 = 650;

fn main() -> Result<()> {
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
