//! hw3's cloth: whether a 64x64 sheet runs in real time, and how the cost of a step grows with its particles.

use anyhow::Result;
use tests::bench::{Cost, greatest, seconds, solved_scene};

/// Long enough for the sheet to fall, strike the ball and settle.
const SECONDS: f64 = 5.0;

fn main() -> Result<()> {
    cost(40)?.print_growth(&cost(127)?, "particles");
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

/// Of one Runge-Kutta step.
fn cost(side: usize) -> Result<Cost> {
    let settings = [&format!("side={side}"), "stiffness=1", "dt=0.002", "divide=false"];
    let cost = Cost::of(&mut solved_scene("hw3", "cloth", &settings)?, 100)?;
    println!("{side}x{side}: {cost}");
    Ok(cost)
}
