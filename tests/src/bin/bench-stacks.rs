//! The scenes of `stacks`: whether they play in real time, how they compare with rapier, how their cost grows, and what
//! a second thread gains.

use anyhow::{Context, Result};
use base::rules::Swap;
use numerics::nalgebra::{UnitQuaternion, Vector3};
use session::{OpenOptions, Session};
use tests::bench::{readout, seconds, solved, solved_scene};
use tests::growth::Growth;
use tests::speedup;

/// The steps in a second, here and in rapier.
const SECOND: u64 = 60;
const FRICTION: f64 = 0.5;

/// One stretch of a run. Its lengths are in metres.
struct Stage {
    seconds: f64,
    /// The furthest that any box moved in it.
    drift: f64,
    /// The deepest overlap at its end, and the mean among the pairs that overlap.
    overlap: [f64; 2],
}

fn main() -> Result<()> {
    println!("times real time in the slowest of the first eight seconds (target: at least 1)");
    println!("{:<10}{:>10}{:>18}", "", "solution", "no warm start");
    for scene in ["tower", "slope", "overhang", "dominoes", "pile", "joints"] {
        let cold =
            vec![Swap { rule: "warm-start".into(), variant: None }, Swap { rule: "sleeping".into(), variant: None }];
        println!("{scene:<10}{:>10.1}{:>18.1}", pace(scene, Vec::new())?, pace(scene, cold)?);
    }

    println!("\nagainst rapier, with no sleeping (targets: no more time, drift or overlap)");
    println!("1,000 boxes in a pile");
    let session = open("pile", &["count=1000", "balls=0"])?;
    let walls = bin(readout(&session, "half_width")?, readout(&session, "wall_height")?);
    compare(session, &walls, &[("falling", 60), ("landing", 30), ("settling", 210), ("at rest", 300)])?;
    println!("a pyramid of 40 levels, 820 boxes");
    compare(open("tower", &["build=pyramid", "levels=40"])?, "", &[("standing", 600)])?;

    let mut piles = [open("pile", &["count=1000", "balls=0"])?, open("pile", &["count=10000", "balls=0"])?];
    let growth = Growth::of(&mut piles, [12, 12])?;
    println!("\n1,000 boxes as they fall and settle: {}\n10,000: {}", growth.costs[0], growth.costs[1]);
    growth.print("boxes");
    drop(piles);

    println!("\ntwo threads against one, as the boxes fall and settle");
    speedup::print("1,000 boxes", 12, || open("pile", &["count=1000", "balls=0"]))?;
    speedup::print("10,000 boxes", 12, || open("pile", &["count=10000", "balls=0"]))?;
    Ok(())
}

fn pace(scene: &str, swaps: Vec<Swap>) -> Result<f64> {
    let mut session = solved("stacks", &OpenOptions { scene: Some(scene.into()), swaps, ..OpenOptions::default() })?;
    let times = (1..=8).map(|second| seconds(|| Ok(session.seek(second * SECOND)?)));
    Ok(times.collect::<Result<Vec<_>>>()?.into_iter().fold(0.0, f64::max).recip())
}

fn open(scene: &str, settings: &[&str]) -> Result<Session> {
    let friction = format!("friction={FRICTION}");
    solved_scene("stacks", scene, &[settings, &["sleeping=false", "restitution=0", &friction]].concat())
}

/// Runs both engines from the scene's start, through `stages` that each have a name and a number of steps.
fn compare(mut session: Session, walls: &str, stages: &[(&str, u64)]) -> Result<()> {
    let mut before = corners(&mut session)?;
    let lengths: Vec<_> = stages.iter().map(|&(_, steps)| steps).collect();
    let theirs = rapier(&before, walls, &lengths)?;
    let mut totals = [0.0; 2];
    for (&(name, steps), theirs) in stages.iter().zip(&theirs) {
        let taken = seconds(|| Ok(session.seek(session.status().frame + steps)?))?;
        let after = corners(&mut session)?;
        let drift = before.iter().zip(&after).map(|(a, b)| centre(a).metric_distance(&centre(b))).fold(0.0, f64::max);
        // The peer measures our overlaps too, so that both are measured alike.
        let ours = Stage { seconds: taken, drift, overlap: rapier(&after, walls, &[0])?[0].overlap };
        for (index, (engine, stage)) in [("Noether", &ours), ("rapier", theirs)].into_iter().enumerate() {
            let [drift, deepest, mean] = [stage.drift, stage.overlap[0], stage.overlap[1]].map(|metres| 1e3 * metres);
            println!(
                "  {name:<9}{engine:<8}{:>6.2} ms a step; drift {drift:.3} mm; overlap {deepest:.1} mm, mean {mean:.2}",
                1e3 * stage.seconds / steps as f64
            );
            totals[index] += stage.seconds;
        }
        before = after;
    }
    println!("  in all, {:.2} of rapier's time", totals[0] / totals[1]);
    Ok(())
}

/// A box as the scene exports it. Bit i of a corner's index says on which side of the box's axis i it lies.
type Corners = [Vector3<f64>; 8];

fn corners(session: &mut Session) -> Result<Vec<Corners>> {
    Ok(session.mesh()?.context("the scene exports no boxes")?.vertices.as_chunks().0.into())
}

fn centre(corners: &Corners) -> Vector3<f64> {
    (corners[0] + corners[7]) / 2.0
}

/// The peer's lines for four walls that are 1 m thick.
fn bin(half_width: f64, height: f64) -> String {
    let (out, up, long) = (half_width + 0.5, height / 2.0, half_width + 1.0);
    let two = |out: f64| format!("1 {out} {up} 0 0.5 {up} {long} 0 0 0 1\n1 0 {up} {out} {long} {up} 0.5 0 0 0 1\n");
    two(out) + &two(-out)
}

fn rapier(boxes: &[Corners], walls: &str, stages: &[u64]) -> Result<Vec<Stage>> {
    let stages: String = stages.iter().map(|steps| format!(" {steps}")).collect();
    let mut input = format!("9.8 {FRICTION} 0 {}{stages}\n1 0 -5 0 100 5 100 0 0 0 1\n{walls}", 1.0 / SECOND as f64);
    for corners in boxes {
        let edges = [1, 2, 4].map(|corner| corners[corner] - corners[0]);
        let turn = UnitQuaternion::from_basis_unchecked(&edges.map(|edge| edge.normalize()));
        let numbers =
            [centre(corners).as_slice(), &edges.map(|edge| edge.norm() / 2.0), turn.coords.as_slice()].concat();
        input += &format!("0{}\n", numbers.iter().map(|number| format!(" {number}")).collect::<String>());
    }
    let stage = |&[seconds, drift, deepest, mean]: &[f64; 4]| Stage { seconds, drift, overlap: [deepest, mean] };
    Ok(tests::rapier::run("boxes", &input)?.as_chunks().0.iter().map(stage).collect())
}
