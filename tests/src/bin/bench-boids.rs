//! hw4's flock: how the cost grows at the same density, and the gains on the first release and from a second thread.

use anyhow::Result;
use session::Session;
use tests::baseline::Trial;
use tests::bench::{readout, solved_scene};
use tests::growth::Growth;
use tests::speedup;

/// The radius of view, in metres, at which a boid in a large flock sees about 30 others.
const RADIUS: f64 = 2.95;
/// By this frame the boids have settled to their spacing.
const SETTLED: u64 = 10;

fn main() -> Result<()> {
    print_growth()?;
    let radius = format!("radius={RADIUS}");
    let large = ["count=10000", &radius];
    let trial = |settings, steps| Trial {
        homework: "hw4",
        scene: "flock",
        settings,
        first_frame: SETTLED,
        steps,
        load: "neighbours",
    };
    trial(&[], 100).print("the default flock")?;
    trial(&large, 2).print("10,000 boids")?;
    println!("(target: 1.3 for 10,000)");
    speedup::print("10,000 boids", 4, || flock(10_000))
}

fn print_growth() -> Result<()> {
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
