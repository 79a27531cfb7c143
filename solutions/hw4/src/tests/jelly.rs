//! A right network keeps its shape at any size, and a wrong one still shows.

use authoring::Run;
use given::scenes::Springs;
use given::{Lattice, Link, Rules, Vector3};
use testing::{Mouse, Open, Pixel, pixel_of};

use crate::rules;

const SOLUTION: Rules = given::rule_table!();

fn jelly(run: &Run<Springs>, side: usize) -> Vec<Vector3<f64>> {
    run.state().bodies.system.positions().take(side.pow(3)).collect()
}

/// Holds the jelly to being a cube of a metre, give or take its wobble, with no cell inside out.
#[track_caller]
fn assert_is_a_cube(run: &Run<Springs>, side: usize) {
    let (points, last) = (jelly(run, side), side - 1);
    let at = |x: usize, y: usize, z: usize| points[(z * side + y) * side + x];
    for cell in 0..last.pow(3) {
        let (x, y, z) = (cell % last, cell / last % last, cell / last / last);
        let [a, b, c] = [at(x + 1, y, z), at(x, y + 1, z), at(x, y, z + 1)].map(|end| end - at(x, y, z));
        assert!(a.dot(&b.cross(&c)) > 0.0, "side {side}: cell {cell} is inside out");
    }
    for (y, z) in [(0, 0), (0, last), (last, 0), (last, last)] {
        let diagonal = (at(0, y, z) - at(last, last - y, last - z)).norm();
        assert!((diagonal / 3f64.sqrt() - 1.0).abs() < 0.15, "side {side}: a diagonal is {diagonal} m");
    }
}

fn lands_whole(sides: &[usize]) {
    for &side in sides {
        let mut run = SOLUTION.open::<Springs>(&[&format!("side={side}")]);
        let start = run.readout("total");
        run.advance_to(1000).unwrap();
        assert_is_a_cube(&run, side);
        assert!(run.readout("total") < start);
    }
}

#[test]
fn the_jelly_keeps_its_shape_at_any_size() {
    lands_whole(&[2, 3, 4, 5, 6, 7, 12]);
}

#[test]
#[ignore = "slow"]
fn slow_the_jelly_keeps_its_shape_at_the_other_sizes() {
    lands_whole(&[8, 9, 10, 11]);
}

#[test]
fn a_jelly_that_is_slammed_and_thrown_comes_back_whole() {
    for side in [5, 7] {
        let mut run = SOLUTION.open::<Springs>(&[&format!("side={side}")]);
        let middle = |run: &Run<Springs>| jelly(run, side).iter().sum::<Vector3<f64>>() / side.pow(3) as f64;
        let start = middle(&run);
        let cursor = pixel_of(&mut run, start);
        let mut mouse = Mouse::press(&mut run, cursor);
        for (frame, offset) in [(100, [-200.0, -200.0]), (220, [-100.0, 2000.0]), (380, [3000.0, -1000.0])] {
            mouse.move_to(&mut run, cursor + Pixel::from(offset));
            run.advance_to(frame).unwrap();
        }
        mouse.release(&mut run);
        run.advance_to(2000).unwrap();
        assert_is_a_cube(&run, side);
        assert!(middle(&run).xz().norm() < 2.8, "side {side}: {}", middle(&run));
    }
}

#[test]
fn springs_along_the_edges_alone_still_collapse() {
    fn edges_only(lattice: &Lattice) -> Vec<Link> {
        let longest = 1.1 / (lattice.counts[0] - 1) as f64;
        rules::jelly::jelly(lattice).into_iter().filter(|link| link.rest_length < longest).collect()
    }
    for side in [5, 7] {
        let mut run = Rules { jelly: Some(edges_only), ..SOLUTION }.open::<Springs>(&[&format!("side={side}")]);
        run.advance_to(750).unwrap();
        let height = jelly(&run, side).iter().map(|point| point.y).sum::<f64>() / side.pow(3) as f64;
        assert!(height < 0.35, "side {side}: its centre is {height} m up");
    }
}
