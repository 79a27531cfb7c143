//! hw4's volcano in full eruption: whether 100,000 embers run in real time, and how the cost grows.

use anyhow::Result;
use tests::bench::{Cost, readout, solved_scene};

/// By this frame the longest-lived of the first embers has died, so the number alive is steady.
const STEADY: u64 = 650;

fn main() -> Result<()> {
    let (few, many) = (cost(10_000)?, cost(100_000)?);
    println!("100,000 embers: {:.2} times real time (target: at least 1)", many.dt / many.seconds);
    few.print_growth(&many, "embers");
    Ok(())
}

fn cost(count: usize) -> Result<Cost> {
    let mut session = solved_scene("hw4", "volcano", &[&format!("count={count}")])?;
    session.seek(STEADY)?;
    let cost = Cost::of(&mut session, 40)?;
    println!("{} embers alive: {cost}", readout(&session, "alive")?);
    Ok(cost)
}
