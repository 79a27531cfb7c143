//! hw6's elastic mesh: how its cost grows with its vertices.

use anyhow::Result;
use scene::session::Opening;
use sim::Mesh;
use sim::nalgebra::Vector3;
use tests::bench::{seconds_a_step, solved, worker_megabytes};

/// Vertices across and up. Each sheet has ten times as many as the one before.
const SHEETS: [(usize, usize); 3] = [(40, 25), (125, 80), (400, 250)];
/// Steps in a timed run, times vertices.
const WORK: usize = 4_000_000;

fn main() -> Result<()> {
    let costs = SHEETS.into_iter().map(cost).collect::<Result<Vec<_>>>()?;
    for pair in costs.windows(2) {
        let ((small_step, small_memory), (step, memory)) = (pair[0], pair[1]);
        println!("ten times the vertices: {:.1} times the time (target: at most 12)", step / small_step);
        if let Some((small, large)) = small_memory.zip(memory) {
            println!("ten times the vertices: {:.1} times the memory (target: at most 12)", large / small);
        }
    }
    Ok(())
}

/// The seconds a step, and the worker's peak memory.
fn cost((across, up): (usize, usize)) -> Result<(f64, Option<f64>)> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("sheet.obj");
    sim::obj::save(&sheet(across, up), &file)?;
    let settings = vec!["poke=0.02".into()];
    let opening = Opening { scene: Some("elastic".into()), files: vec![file], settings, ..Opening::default() };
    let (mut session, vertices) = (solved("hw6", &opening)?, across * up);
    let (step, memory) = (seconds_a_step(&mut session, (WORK / vertices) as u64)?, worker_megabytes());
    println!(
        "{vertices} vertices: {:.0} µs a step; memory {}",
        1e6 * step,
        memory.map_or("not measured on this system".into(), |megabytes| format!("{megabytes:.1} MB")),
    );
    Ok((step, memory))
}

/// Squares of 10 cm, each cut in two.
fn sheet(across: usize, up: usize) -> Mesh {
    let place = |index: usize| 0.1 * Vector3::new((index % across) as f64, (index / across) as f64, 0.0);
    let corners = (0..across * (up - 1)).filter(|index| (index + 1) % across != 0);
    let halves = |at: usize| [[at, at + 1, at + across + 1], [at, at + across + 1, at + across]];
    Mesh { vertices: (0..across * up).map(place).collect(), triangles: corners.flat_map(halves).collect() }
}
