//! Elastic sheets that are large enough for threads to share.

use given::scenes::Elastic;

use super::*;

const SIDE: usize = 70;

/// Squares of 10 cm, each cut in two. The triangles at the first vertex come last.
fn sheet(settings: &[&str]) -> Run<Elastic> {
    let vertices = (0..SIDE * SIDE).map(|at| format!("v {}e-1 {}e-1 0\n", at % SIDE, at / SIDE));
    let corners = (1..SIDE * (SIDE - 1)).rev().filter(|at| at % SIDE > 0);
    let faces = corners.map(|a| format!("f {a} {} {c}\nf {a} {c} {}\n", a + 1, a + SIDE, c = a + SIDE + 1));
    SOLUTION.open_text("sheet.obj", &vertices.chain(faces).collect::<String>(), settings).unwrap()
}

#[test]
fn a_large_sheet_keeps_its_energy_with_the_same_bits_on_any_threads() {
    let [one, two, three] = [1, 2, 3].map(|threads| {
        parallel::with_threads(threads, || {
            let mut run = sheet(&["poke=0.02", "dt=0.1"]);
            let start = run.readout("total");
            let (least, greatest) = energy_band(&mut run, 300);
            assert!(start > 0.0 && least > 0.85 * start && greatest < 1.15 * start, "{least} {start} {greatest}");
            (run.state().mesh(&run.cx).unwrap().vertices, run.readout("kinetic"), run.readout("potential"))
        })
    });
    assert!(one == two && one == three);
}

#[test]
fn the_inverted_triangle_of_a_large_sheet_is_named() {
    let error = parallel::with_threads(2, || sheet(&["poke=0.09", "dt=1"]).advance_to(9).unwrap_err());
    let message = error.to_string();
    let first = message.strip_prefix("the triangle on vertices ").and_then(|rest| rest.split(',').next());
    assert!(first.is_some_and(|vertex| ["1", "2", "71", "72"].contains(&vertex)), "{message}");
}
