//! hw4's flock: whether 10,000 boids run in real time, and how the cost grows at the same density.

use anyhow::Result;
use session::Session;
use tests::bench::{readout, solved_scene};
use tests::growth::Growth;

/// The radius of view, in metres, at which a boid in a large flock sees about 30 others.
const RADIUS: f64 = 2.95;
/// By this frame the boids have settled to their spacing.
const SETTLED: u64 = 10;

fn main() -> Result<()> {
    let mut flocks = [flock(10_000)?, flock(100_000)?];
    let before = [readout(&flocks[0], "neighbours")?, readout(&flocks[1], "neighbours")?];
    let growth = Growth::of(&mut flocks, [2, 2])?;
    for (((count, flock), before), cost) in ["10,000", "100,000"].iter().zip(&flocks).zip(before).zip(&growth.costs) {
        println!("{count} boids that see {before:.0} to {:.0} others each: {cost}", readout(flock, "neighbours")?);
    }
    println!("(target: 10,000 in real time)");
    growth.print("boids");
    Ok(())
}

fn flock(count: usize) -> Result<Session> {
    let mut session = solved_scene("hw4", "flock", &[&format!("count={count}"), &format!("radius={RADIUS}")])?;
    session.seek(SETTLED)?;
    Ok(session)
}
