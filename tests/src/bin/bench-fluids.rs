//! The fluids: whether each default scene runs in real time, what a second thread gains, how smoke's cost grows, and
//! its step beside Taichi's.

use anyhow::{Result, ensure};
use session::Session;
use tests::bench::{median, readout, seconds, solved_scene};
use tests::growth::Growth;
use tests::python_peer::PythonPeer;
use tests::speedup;

/// How long each default scene plays, in real seconds.
const PLAY: f64 = 8.0;
/// The plume and its peer take turns of this many steps.
const TURN: u64 = 8;
const TURNS: usize = 15;

fn main() -> Result<()> {
    for scene in ["smoke", "cavity", "dam-break", "tank"] {
        let mut session = solved_scene("fluids", scene, &[])?;
        let timing = session.status().timing;
        let steps = (PLAY * timing.pace / timing.dt).round();
        let taken = seconds(|| Ok(session.seek(steps as u64)?))?;
        println!(
            "{scene}: {:.2} ms a step, {:.1} times real time (target: at least 1, and its pace of {})",
            1e3 * taken / steps,
            steps * timing.dt / taken,
            timing.pace
        );
    }
    print_speedups()?;
    print_growth([128, 405])?;
    print_growth([256, 810])?;
    race_taichi(256)
}

/// The scenes of smoke and water, each at its default size and then at a larger one.
fn print_speedups() -> Result<()> {
    let cases: [(&str, &[&str], u64); 6] = [
        ("smoke", &[], 16),
        ("smoke", &["cells=400"], 2),
        ("dam-break", &[], 20),
        ("dam-break", &["cells=64"], 4),
        ("tank", &[], 40),
        ("tank", &["cells=96"], 4),
    ];
    cases.into_iter().try_for_each(|(scene, settings, steps)| {
        speedup::print(&[&[scene], settings].concat().join(" "), steps, || solved_scene("fluids", scene, settings))
    })
}

/// A steady burner and no sparks leave only the grid's work, and a flow that the peer can repeat.
fn plume(cells: usize) -> Result<Session> {
    solved_scene("fluids", "smoke", &[&format!("cells={cells}"), "flicker=0", "sparks=0"])
}

fn print_growth(sides: [usize; 2]) -> Result<()> {
    let mut plumes = [plume(sides[0])?, plume(sides[1])?];
    let growth = Growth::of(&mut plumes, [2, 2])?;
    for ((side, plume), cost) in sides.iter().zip(&plumes).zip(&growth.costs) {
        println!("{side}x{side} smoke, {} iterations: {cost}", readout(plume, "iterations")?);
    }
    growth.print_against("cells", 14);
    Ok(())
}

fn race_taichi(cells: usize) -> Result<()> {
    let mut peer = PythonPeer::install("taichi/smoke.py")?.start(&cells.into())?;
    let mut session = plume(cells)?;

    let mut turns = Vec::new();
    // The first turn, in which Taichi compiles, is not counted.
    for turn in 0..=TURNS {
        let own = seconds(|| Ok(session.seek(session.status().frame + TURN)?))?;
        let [theirs, energy, iterations, left] = peer.take_turn(TURN)?;
        turns.extend((turn > 0).then_some([own, theirs]));
        if turn == TURNS / 2 {
            let [own_energy, own_iterations, after, before] =
                ["kinetic", "iterations", "divergence", "divergence_before"].map(|name| readout(&session, name));
            let own_energy = own_energy?;
            println!(
                "{cells}x{cells} smoke at step {}, here and in Taichi: {own_energy:.6} and {energy:.6} J/m, {} and \
                 {iterations} iterations, {:.1e} and {left:.1e} of the divergence left",
                session.status().frame,
                own_iterations?,
                after? / before?
            );
            ensure!((own_energy / energy - 1.0).abs() < 0.01, "the peer no longer simulates the same flow");
        }
    }
    let [own, theirs] = [0, 1].map(|side| 1e3 * median(turns.iter().map(|turn| turn[side]).collect()) / TURN as f64);
    let ratio = median(turns.iter().map(|[own, theirs]| own / theirs).collect());
    println!("a step: {own:.1} ms here, {theirs:.1} ms in Taichi; {ratio:.2} of its time (target: at most 1)");
    Ok(())
}
