//! hw3's cloth: whether a 64x64 sheet runs in real time, and how the cost of a step grows with its particles.

use anyhow::Result;
use session::Session;
use tests::bench::{greatest, readout, seconds, solved_scene};
use tests::growth::Growth;

/// Long enough for the sheet to fall, strike the ball and settle.
const SECONDS: f64 = 5.0;

fn main() -> Result<()> {
    let growth = Growth::of(&mut [sheet(40)?, sheet(127)?], [30, 30])?;
    println!("40x40: {}\n127x127: {}", growth.costs[0], growth.costs[1]);
    growth.print("particles");
    print_growth_with_substeps()?;
    for side in [20, 63, 128] {
        print_substeps(side)?;
    }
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

/// A finer sheet has lighter particles on the same springs. It vibrates faster, and so needs more substeps.
fn print_growth_with_substeps() -> Result<()> {
    const SIDES: [usize; 2] = [20, 63];
    let mut sheets = [default_sheet(SIDES[0])?, default_sheet(SIDES[1])?];
    let growth = Growth::of(&mut sheets, [10, 10])?;
    for ((side, sheet), cost) in SIDES.iter().zip(&sheets).zip(&growth.costs) {
        let substeps = readout(sheet, "parts")?;
        let nanoseconds = 1e9 * cost.seconds / substeps / (side * side) as f64;
        println!("{side}x{side} in its own {substeps} substeps: {cost}, {nanoseconds:.0} ns a particle and substep");
    }
    growth.print("particles, with their own substeps");
    Ok(())
}

/// Takes substeps away until the sheet blows up within its first second.
fn print_substeps(side: usize) -> Result<()> {
    let (dt, taken) =
        default_sheet(side).and_then(|sheet| Ok((sheet.status().timing.dt, readout(&sheet, "parts")?)))?;
    let is_stable = |substeps: f64| -> Result<bool> {
        let settings = [&format!("side={side}"), &format!("dt={}", dt / substeps), "divide=false"];
        let mut sheet = solved_scene("hw3", "cloth", &settings)?;
        Ok(sheet.seek((substeps / dt) as u64).is_ok() && greatest(&sheet, "stretch")? < 1.0)
    };
    let mut fewest = taken;
    while fewest > 1.0 && is_stable(fewest - 1.0)? {
        fewest -= 1.0;
    }
    println!("{side}x{side} takes {taken} substeps, and can last a second with {fewest}");
    Ok(())
}

fn default_sheet(side: usize) -> Result<Session> {
    solved_scene("hw3", "cloth", &[&format!("side={side}")])
}

/// One that takes a single Runge-Kutta step a frame.
fn sheet(side: usize) -> Result<Session> {
    solved_scene("hw3", "cloth", &[&format!("side={side}"), "stiffness=1", "dt=0.002", "divide=false"])
}
