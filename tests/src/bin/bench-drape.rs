//! The position-based cloth at 64x64: its stretch and speed, and a swinging curtain against the same one in pypbd.
//! Also what a second thread gains it at several sizes.

use anyhow::{Context, Result};
use serde_json::json;
use tests::bench::{greatest, seconds, solved_scene};
use tests::python_peer::PythonPeer;
use tests::speedup;

const SIDE: usize = 64;
const DT: f64 = 1.0 / 60.0;
/// One second, in which the curtain swings down from level and is pulled hardest.
const STEPS: u64 = 60;
/// What the scene fixes: the mass of a particle, in a cloth 2 m wide of 0.2 kg/m².
const MASS: f64 = 0.2 * 4.0 / ((SIDE - 1) * (SIDE - 1)) as f64;

fn main() -> Result<()> {
    let mut session = solved_scene("solids", "drape", &[&format!("side={SIDE}")])?;
    let taken = seconds(|| Ok(session.seek(3 * STEPS)?))?;
    println!(
        "{SIDE}x{SIDE} over the sphere and the table, for 3 s: {:.2} times real time, worst stretch of an edge {:.1}% \
         (target: under 5%), {} penetrations",
        3.0 / taken,
        100.0 * greatest(&session, "stretch")?,
        greatest(&session, "penetrations")?,
    );
    for (settings, steps) in [("side=40", 6), ("side=64", 4), ("side=128", 1), ("side=64 layout=fold collide=true", 4)]
    {
        let open = || solved_scene("solids", "drape", &Vec::from_iter(settings.split(' ')));
        speedup::print(&format!("drape with {settings}"), steps, open)?;
    }

    let peer = PythonPeer::install("pypbd/cloth.py")?;
    for (name, bending, tethers) in [
        ("as the scene has it", 1e-3, true),
        ("without tethers", 1e-3, false),
        ("with neither tethers nor bending", 0.0, false),
    ] {
        // pypbd's links resist shortening as they do stretching, and its cloth meets no air.
        let settings = format!("side={SIDE} layout=curtain air=0 shear=0 bending={bending} tethers={tethers}");
        let mut session = solved_scene("solids", "drape", &Vec::from_iter(settings.split(' ')))?;
        let mesh = session.mesh()?.context("the scene exports no mesh")?;
        let ours = seconds(|| Ok(session.seek(STEPS)?))?;
        let (stretch, substeps) = (greatest(&session, "stretch")?, greatest(&session, "substeps")?);
        let run = |substeps: f64| {
            let case = json!({
                "vertices": mesh.vertices, "triangles": mesh.triangles, "pinned": Vec::from_iter(0..SIDE), "mass": MASS,
                "bending": bending, "dt": DT, "steps": STEPS, "substeps": substeps as u64,
            });
            peer.run(&case, ["seconds", "stretch"])
        };
        // Stretch falls as the square of the substeps. Rounding down favours the peer.
        let matched = (substeps * (run(substeps)?[1] / stretch).sqrt()).floor();
        let [theirs, their_stretch] = run(matched)?;
        println!("a {SIDE}x{SIDE} curtain, {name}, for {STEPS} steps on one thread:");
        for (name, seconds, substeps, stretch) in
            [("Noether", ours, substeps, stretch), ("pypbd", theirs, matched, their_stretch)]
        {
            let each = 1e3 * seconds / STEPS as f64;
            println!("  {name}: {each:.1} ms a step of {substeps} substeps; worst stretch {:.2}%", 100.0 * stretch);
        }
        println!("  {:.2} of pypbd's time (target: at most 0.5)", ours / theirs);
    }
    Ok(())
}
