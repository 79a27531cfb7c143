//! hw6's elastic mesh: how its cost grows with its vertices, and what a second thread gains.

use anyhow::Result;
use numerics::Mesh;
use numerics::nalgebra::Vector3;
use session::{OpenOptions, Session};
use tests::bench::solved;
use tests::growth::Growth;
use tests::speedup;

/// Vertices across and up. Each sheet has ten times as many as the one before.
const SHEETS: [(usize, usize); 3] = [(40, 25), (125, 80), (400, 250)];
/// Steps in a timed run, times vertices.
const WORK: usize = 1_000_000;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let poked = |(across, up)| -> Result<Session> {
        let file = folder.path().join(format!("{across}.obj"));
        obj::save(&sheet(across, up), &file)?;
        let settings = vec!["poke=0.02".into()];
        solved(
            "hw6",
            &OpenOptions { scene: Some("elastic".into()), files: vec![file], settings, ..OpenOptions::default() },
        )
    };
    for pair in SHEETS.windows(2) {
        let vertices = [pair[0], pair[1]].map(|(across, up)| across * up);
        let growth = Growth::of(&mut [poked(pair[0])?, poked(pair[1])?], vertices.map(|count| (WORK / count) as u64))?;
        vertices.iter().zip(&growth.costs).for_each(|(count, cost)| println!("{count} vertices: {cost}"));
        growth.print("vertices");
    }
    for &(across, up) in &SHEETS[1..] {
        speedup::print(&format!("{} vertices", across * up), (WORK / (across * up)) as u64, || poked((across, up)))?;
    }
    Ok(())
}

/// Squares of 10 cm, each cut in two.
fn sheet(across: usize, up: usize) -> Mesh {
    let place = |index: usize| 0.1 * Vector3::new((index % across) as f64, (index / across) as f64, 0.0);
    let corners = (0..across * (up - 1)).filter(|index| (index + 1) % across != 0);
    let halves = |at: usize| [[at, at + 1, at + across + 1], [at, at + across + 1, at + across]];
    Mesh { vertices: (0..across * up).map(place).collect(), triangles: corners.flat_map(halves).collect() }
}
