//! The solids: whether each default scene runs in real time, what a second thread gains the jelly, and the jelly's
//! step against the same step in Taichi.

use anyhow::{Context, Result};
use numerics::nalgebra::Vector3;
use serde_json::json;
use session::OpenOptions;
use tests::bench::{readout, seconds, solved, solved_scene};
use tests::python_peer::PythonPeer;
use tests::speedup;

const SECONDS: f64 = 5.0;
/// The cubes along each side of the block that both programs drop. Each is six tetrahedra.
const CUBES: usize = 7;
/// Long enough for the block to land on an edge, topple and wobble.
const STEPS: u64 = 100;
/// The block and its peer take turns of this many steps.
const TURN: u64 = 5;
const SETTINGS: [(&str, f64); 6] =
    [("young", 1.5e5), ("poisson", 0.4), ("density", 1000.0), ("gravity", 9.8), ("friction", 0.6), ("dt", 0.02)];

fn main() -> Result<()> {
    for scene in ["beam", "jelly", "rope", "drape"] {
        let mut session = solved_scene("solids", scene, &[])?;
        let steps = (SECONDS / session.status().timing.dt).round() as u64;
        let taken = seconds(|| Ok(session.seek(steps)?))?;
        let size = readout(&session, "tetrahedra").map_or(String::new(), |count| format!(" of {count} tetrahedra"));
        println!("{scene}{size}, for {SECONDS} s: {:.1} times real time (target: at least 1)", SECONDS / taken);
    }
    // The turns cover the fall, the landing and the wobble that follows.
    for (elements, steps) in [(2000, 10), (12000, 4)] {
        let open = || solved_scene("solids", "jelly", &[&format!("elements={elements}")]);
        speedup::print(&format!("jelly of about {elements} tetrahedra"), steps, open)?;
    }

    let (folder, (text, tetrahedra)) = (tempfile::tempdir()?, block());
    let files = vec![folder.path().join("block.mesh")];
    std::fs::write(&files[0], text)?;
    let settings = SETTINGS.iter().map(|(name, value)| format!("{name}={value}")).collect();
    let mut session =
        solved("solids", &OpenOptions { scene: Some("jelly".into()), files, settings, ..OpenOptions::default() })?;
    let start = session.mesh()?.context("the scene exports no mesh")?.vertices;
    let mut case = json!({ "vertices": start, "tetrahedra": tetrahedra });
    for (name, value) in SETTINGS {
        case[name] = value.into();
    }
    let mut peer = PythonPeer::install("taichi/jelly.py")?.start(&case)?;
    // Taichi compiles in a turn of no steps.
    let [_, mut their_iterations, mut their_height] = peer.take_turn(0)?;
    let (mut ours, mut theirs) = (0.0, 0.0);
    for turn in 1..=STEPS / TURN {
        ours += seconds(|| Ok(session.seek(turn * TURN)?))?;
        let [taken, iterations, height] = peer.take_turn(TURN)?;
        (theirs, their_iterations, their_height) = (theirs + taken, their_iterations + iterations, height);
    }
    let column = session.status().columns.iter().position(|name| name == "iterations").context("no `iterations`")?;
    let iterations: f64 = session.history().between(0, STEPS).map(|row| row.values[column]).sum();
    let end = session.mesh()?.context("the scene exports no mesh")?.vertices;
    let height = end.iter().sum::<Vector3<f64>>().y / end.len() as f64;

    println!(
        "a block of {} tetrahedra, dropped on an edge, for {STEPS} steps in turns of {TURN}, on one thread:",
        tetrahedra.len()
    );
    for (name, seconds, iterations, height) in
        [("Noether", ours, iterations, height), ("Taichi", theirs, their_iterations, their_height)]
    {
        let each = 1e3 * seconds / STEPS as f64;
        println!(
            "  {name}: {each:.2} ms a step, {iterations} Newton iterations; ends at a mean height of {height:.5} m"
        );
    }
    println!("{:.2} of Taichi's time (target: under 1)", ours / theirs);
    Ok(())
}

/// A cube of one metre as a MEDIT file, and its tetrahedra.
fn block() -> (String, Vec<[usize; 4]>) {
    let side = CUBES + 1;
    let place = |vertex: usize| [vertex / (side * side), vertex / side % side, vertex % side];
    let (mut text, mut tetrahedra) =
        (format!("MeshVersionFormatted 2\nDimension 3\nVertices {}\n", side.pow(3)), Vec::new());
    for vertex in 0..side.pow(3) {
        let [x, y, z] = place(vertex).map(|along| along as f64 / CUBES as f64);
        text += &format!("{x} {y} {z} 0\n");
        if !place(vertex).contains(&CUBES) {
            let strides = [side * side, side, 1];
            let corners = |(a, b): (usize, usize)| {
                [0, strides[a], strides[a] + strides[b], strides.iter().sum()].map(|on| vertex + on)
            };
            tetrahedra.extend([(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)].map(corners));
        }
    }
    text += &format!("Tetrahedra {}\n", tetrahedra.len());
    text.extend(tetrahedra.iter().map(|[a, b, c, d]| format!("{} {} {} {} 0\n", a + 1, b + 1, c + 1, d + 1)));
    (text, tetrahedra)
}
