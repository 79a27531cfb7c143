//! hw4's flock: whether 10,000 boids run in real time, and how the cost grows at the same density.

use anyhow::Result;
use tests::bench::{Cost, readout, solved_scene};

/// The radius of view, in metres, at which a boid in a large flock sees about 30 others.
const RADIUS: f64 = 2.95;
/// By this frame the boids have settled to their spacing.
const SETTLED: u64 = 10;

fn main() -> Result<()> {
    let (few, many) = (cost(10_000)?, cost(100_000)?);
    println!("10,000 boids: {:.2} times real time (target: at least 1)", few.dt / few.seconds);
    few.print_growth(&many, "boids");
    Ok(())
}

fn cost(count: usize) -> Result<Cost> {
    let mut session = solved_scene("hw4", "flock", &[&format!("count={count}"), &format!("radius={RADIUS}")])?;
    session.seek(SETTLED)?;
    let before = readout(&session, "neighbours")?;
    let cost = Cost::of(&mut session, 6)?;
    println!("{count} boids that see {before:.0} to {:.0} others each: {cost}", readout(&session, "neighbours")?);
    Ok(cost)
}
