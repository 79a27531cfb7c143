//! hw1's colliding flakes against rapier on the same scene, and how their cost grows at the same density.

use anyhow::{Context, Result, ensure};
use numerics::nalgebra::Vector3;
use particles::Grid;
use session::Session;
use tests::bench::{median, readout, seconds, solved_scene};
use tests::growth::Growth;

const COUNT: usize = 10_000;
/// Two seconds, in which the flakes fall from rest, bounce and begin to settle.
const STEPS: u64 = 400;
/// Our drop is short, so its time is the median of this many.
const DROPS: usize = 3;
/// The scene's parameters, in the order in which the peer reads them.
const SETTINGS: [(&str, f64); 5] =
    [("gravity", 9.8), ("drag", 0.2), ("restitution", 0.85), ("friction", 0.1), ("dt", 0.005)];
/// What the scene fixes: a flake's radius and mass, and how many a cube of half-width 1 holds.
const RADIUS: f64 = 0.025;
const MASS: f64 = 0.01;
const ROOM_FOR: f64 = 5000.0;

struct Outcome {
    seconds: f64,
    energy: f64,
    positions: Vec<Vector3<f64>>,
}

fn main() -> Result<()> {
    let growth = Growth::of(&mut [gas(COUNT)?, gas(10 * COUNT)?], [100, 10])?;
    println!("{COUNT} flakes as a gas: {}\n{} flakes: {}", growth.costs[0], 10 * COUNT, growth.costs[1]);
    growth.print("flakes");

    let mut session = at_rest()?;
    let start = positions(&mut session)?;
    println!("{COUNT} flakes dropped from rest with {:.1} J, for {STEPS} steps:", readout(&session, "total")?);
    let (two, one) = (drop_on(2)?, drop_on(1)?);
    ensure!(one.positions == two.positions, "the flakes land elsewhere on two threads than on one");
    report("Noether, one thread", &one);
    report("Noether, two threads", &two);
    let theirs = rapier(&start)?;
    report("rapier, one thread", &theirs);
    println!(
        "{:.3} of rapier's time on one thread, and {:.3} on two (target: at most 0.025, with overlaps of at most 12%)",
        one.seconds / theirs.seconds,
        two.seconds / theirs.seconds
    );
    Ok(())
}

fn at_rest() -> Result<Session> {
    colliding(COUNT, SETTINGS.iter().map(|(name, value)| format!("{name}={value}")).chain(["speed=0".into()]))
}

fn drop_on(threads: usize) -> Result<Outcome> {
    base::threads::choose(Some(threads));
    let mut sessions = (0..DROPS).map(|_| at_rest()).collect::<Result<Vec<_>>>()?;
    let times = sessions.iter_mut().map(|session| seconds(|| Ok(session.seek(STEPS)?))).collect::<Result<_>>()?;
    let session = &mut sessions[0];
    Ok(Outcome { seconds: median(times), energy: readout(session, "total")?, positions: positions(session)? })
}

fn colliding(count: usize, settings: impl IntoIterator<Item = String>) -> Result<Session> {
    let settings: Vec<_> = settings.into_iter().chain([format!("count={count}"), "collide=true".into()]).collect();
    solved_scene("hw1", "snow-cube", &settings.iter().map(String::as_str).collect::<Vec<_>>())
}

/// Without gravity or losses the flakes stay evenly spread, so the density is the same at any count.
fn gas(count: usize) -> Result<Session> {
    colliding(count, ["gravity=0", "drag=0", "restitution=1", "friction=0"].map(String::from))
}

fn positions(session: &mut Session) -> Result<Vec<Vector3<f64>>> {
    Ok(session.mesh()?.context("the scene exports no flakes")?.vertices)
}

fn report(name: &str, Outcome { seconds, energy, positions }: &Outcome) {
    let mut overlaps = Vec::new();
    Grid::new(positions.iter().copied(), 2.0 * RADIUS)
        .for_each_pair(|a, b| overlaps.push(100.0 * (1.0 - (positions[a] - positions[b]).norm() / (2.0 * RADIUS))));
    println!(
        "  {name}: {:.2} ms a step; ends with {energy:.1} J, and {} pairs that overlap by {:.1}% of a diameter on \
         average and {:.1}% at worst",
        1e3 * seconds / STEPS as f64,
        overlaps.len(),
        overlaps.iter().sum::<f64>() / overlaps.len().max(1) as f64,
        overlaps.iter().copied().fold(0.0, f64::max),
    );
}

/// Runs the peer from the same positions.
fn rapier(start: &[Vector3<f64>]) -> Result<Outcome> {
    let (size, settings) = ((COUNT as f64 / ROOM_FOR).cbrt(), SETTINGS.map(|(_, value)| value.to_string()).join(" "));
    let lines: String = start.iter().map(|flake| format!("{} {} {}\n", flake.x, flake.y, flake.z)).collect();
    let input = format!("{size} {RADIUS} {MASS} {settings} {STEPS}\n{lines}");
    let numbers = tests::rapier::run("rapier-peer", &input)?;
    let (&[seconds, energy], positions) = numbers.split_first_chunk().context("the peer printed nothing")?;
    Ok(Outcome { seconds, energy, positions: positions.chunks_exact(3).map(Vector3::from_column_slice).collect() })
}
