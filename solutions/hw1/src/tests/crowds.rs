//! Snow in numbers that are shared among threads.

use authoring::Scene;
use given::scenes::{Cube, Snow, SnowCube, SnowGlobe, Vessel};
use given::{Globe, Rules};
use particles::{Grid, System};
use testing::{Open, assert_near};

use super::SOLUTION;

const DIAMETER: f64 = 0.05;
/// Enough for every loop to be cut into pieces.
const CROWD: &str = "count=6000";

fn flakes_after<V: Vessel>(rules: Rules, settings: &[&str], frame: u64) -> System {
    let mut run = rules.open::<Snow<V>>(&[&[CROWD], settings].concat());
    run.advance_to(frame).unwrap();
    run.state().flakes.clone()
}

fn bits(flakes: &System) -> Vec<u64> {
    let vectors = flakes.elements.iter().flat_map(|flake| [flake.state.position, flake.state.velocity]);
    vectors.flat_map(<[f64; 3]>::from).map(f64::to_bits).collect()
}

fn is_the_same_on_any_threads<V: Vessel>(collide: &str) {
    let on = |threads| {
        parallel::with_threads(threads, || {
            let mut run = SOLUTION.open::<Snow<V>>(&[CROWD, collide, "shake=0.3", "dt=0.02"]);
            run.advance_to(30).unwrap();
            (bits(&run.state().flakes), run.readout("total").to_bits())
        })
    };
    let alone = on(1);
    assert!(on(2) == alone && on(3) == alone, "{collide}");
}

#[test]
fn snow_is_the_same_to_the_bit_on_any_threads() {
    for collide in ["collide=false", "collide=true"] {
        is_the_same_on_any_threads::<Cube>(collide);
        is_the_same_on_any_threads::<Globe>(collide);
    }
}

#[test]
fn a_saved_state_goes_on_as_the_run_does() {
    let mut run = SOLUTION.open::<SnowCube>(&[CROWD, "collide=true", "dt=0.02"]);
    run.advance_to(25).unwrap();
    let mut saved: SnowCube = serde_json::from_str(&serde_json::to_string(run.state()).unwrap()).unwrap();
    for frame in 26..=30 {
        run.advance_to(frame).unwrap();
        saved.step(&run.cx).unwrap();
    }
    assert!(bits(&saved.flakes) == bits(&run.state().flakes));
}

#[test]
fn no_flake_in_a_drift_sinks_far_into_another() {
    let flakes = flakes_after::<Cube>(SOLUTION, &["collide=true", "speed=0"], 400);
    let (positions, mut distances) = (flakes.positions().collect::<Vec<_>>(), Vec::new());
    Grid::new(flakes.positions(), DIAMETER).for_each_pair(|a, b| distances.push((positions[a] - positions[b]).norm()));
    assert!(distances.len() > positions.len(), "the flakes lie on each other");
    let worst = 1.0 - distances.into_iter().fold(DIAMETER, f64::min) / DIAMETER;
    assert!(worst < 0.12, "{worst}");
}

#[test]
fn with_no_walls_a_crowd_keeps_its_momentum_and_its_centre_moves_evenly() {
    let rules = Rules { wall_contact: Some(|_, _, _| None), ..SOLUTION };
    let [start, end] =
        [0, 100].map(|frame| flakes_after::<Cube>(rules, &["collide=true", "gravity=0", "drag=0"], frame));
    assert!(end.kinetic_energy() < 0.9 * start.kinetic_energy(), "the flakes have collided");
    assert_near((end.momentum() - start.momentum()).norm(), 0.0, 1e-12);
    let moment = |flakes: &System| -> given::Vector3<f64> {
        flakes.elements.iter().map(|flake| flake.fixed.mass * flake.state.position).sum()
    };
    assert_near((moment(&end) - moment(&start) - start.momentum() * end.time).norm(), 0.0, 1e-11);
}

#[test]
fn an_elastic_crowd_keeps_its_energy() {
    let settings = ["collide=true", "gravity=0", "drag=0", "restitution=1", "friction=0"];
    for after in [flakes_after::<Cube>, flakes_after::<Globe>] {
        let [start, end] = [0, 250].map(|frame| after(SOLUTION, &settings, frame).kinetic_energy());
        assert_near(end / start, 1.0, 1e-12);
    }
}

#[test]
fn a_crowd_that_is_swept_into_a_corner_stays_inside() {
    let settings = [CROWD, "collide=true", "shake=10", "dt=0.05", "restitution=0"];
    let (mut cube, mut globe) = (SOLUTION.open::<SnowCube>(&settings), SOLUTION.open::<SnowGlobe>(&settings));
    for frame in 1..=20 {
        cube.advance_to(frame).unwrap();
        globe.advance_to(frame).unwrap();
        assert_eq!([cube.readout("outside"), globe.readout("outside")], [0.0; 2]);
    }
}

#[test]
fn until_their_rule_is_written_flakes_pass_through_each_other() {
    let unwritten = Rules { flake_collision: None, ..SOLUTION };
    let passing = bits(&flakes_after::<Cube>(SOLUTION, &["collide=false"], 20));
    let mut skipping = Vec::new();
    base::blame::catch(&[], || skipping = bits(&flakes_after::<Cube>(unwritten, &["collide=true"], 20))).unwrap();
    assert!(skipping == passing);
}
