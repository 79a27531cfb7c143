//! hw2's chain: how its cost grows with its links, and whether a fine one runs in real time.

use anyhow::Result;
use tests::bench::{greatest, seconds, seconds_a_step, solved_scene, worker_megabytes};

/// How long the fine chain swings: more than one whole period.
const SECONDS: f64 = 6.0;

fn main() -> Result<()> {
    let (short, long) = (cost(200)?, cost(2000)?);
    println!("ten times the links: {:.1} times the time (target: at most 12)", long.0 / short.0);
    if let Some((short, long)) = short.1.zip(long.1) {
        println!("ten times the links: {:.1} times the memory (target: at most 12)", long / short);
    }

    let mut session = solved_scene("hw2", "chain", &["links=1000", "length=10", "angle=20"])?;
    let last = (SECONDS / session.status().timing.dt).round() as u64;
    let taken = seconds(|| Ok(session.seek(last)?))?;
    println!(
        "1,000 links, 10 m, from 20°, for {SECONDS} s: {:.2} times real time (target: at least 1), worst stretch of a \
         link {:.1e}% (target: under 0.1%)",
        SECONDS / taken,
        100.0 * greatest(&session, "stretch")?,
    );
    Ok(())
}

/// The seconds a step, and the worker's peak memory, for links of 5 cm.
fn cost(links: usize) -> Result<(f64, Option<f64>)> {
    let settings = [format!("links={links}"), format!("length={}", links / 20), format!("mass={}", links / 20)];
    let mut session = solved_scene("hw2", "chain", &settings.each_ref().map(String::as_str))?;
    let (step, memory) = (seconds_a_step(&mut session, 400)?, worker_megabytes());
    println!(
        "{links} links of 5 cm: {:.0} µs a step of {} s, in at most {} part(s); memory {}",
        1e6 * step,
        session.status().timing.dt,
        greatest(&session, "parts")?,
        memory.map_or("not measured on this system".into(), |megabytes| format!("{megabytes:.1} MB")),
    );
    Ok((step, memory))
}
