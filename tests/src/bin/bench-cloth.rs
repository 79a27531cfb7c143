//! hw3's cloth: whether a 64x64 sheet runs in real time, and how the cost of a step grows with its particles.

use anyhow::Result;
use session::Session;
use tests::bench::{greatest, seconds, solved_scene};
use tests::growth::Growth;

/// Long enough for the sheet to fall, strike the ball and settle.
const SECONDS: f64 = 5.0;

fn main() -> Result<()> {
    let growth = Growth::of(&mut [sheet(40)?, sheet(127)?], [30, 30])?;
    println!("40x40: {}\n127x127: {}", growth.costs[0], growth.costs[1]);
    growth.print("particles");
    for stiffness in [75, 150] {
        let mut session = solved_scene("hw3", "cloth", &["side=64", &format!("stiffness={stiffness}")])?;
        let dt = session.status().timing.dt;
        let taken = seconds(|| Ok(session.seek((SECONDS / dt).round() as u64)?))?;
        println!(
            "64x64 at {stiffness} N/m, Runge-Kutta steps of {:.2} ms, for {SECONDS} s: {:.2} times real time (target: at \
             least 1), worst stretch of a thread {:.0}%",
            1e3 * dt / greatest(&session, "parts")?,
            SECONDS / taken,
            100.0 * greatest(&session, "stretch")?,
        );
    }
    Ok(())
}

/// One that takes a single Runge-Kutta step a frame.
fn sheet(side: usize) -> Result<Session> {
    solved_scene("hw3", "cloth", &[&format!("side={side}"), "stiffness=1", "dt=0.002", "divide=false"])
}
