//! With no extra credit, every default scene still stands.

use authoring::RuleTable;
use given::Rules;
use given::scenes::{Dominoes, Joints, Overhang, Pile, Slope, Tower};
use testing::{Open, assert_readouts};

use super::{SECOND, SOLUTION, peaks};

fn required() -> Rules {
    let mut rules = SOLUTION;
    ["warm-start", "ball-joint", "hinge", "sleeping"].into_iter().for_each(|rule| rules.erase(rule));
    rules
}

fn buildings_stand(seconds: u64) {
    let mut run = required().open::<Tower>(&[]);
    let [drift, depth] = peaks(&mut run, seconds * SECOND, ["drift", "depth"]);
    assert!(drift < 0.1 && depth < 0.02, "drift {drift}, depth {depth}");
    assert_readouts(&run, "kinetic asleep", &[0.0, 0.0], 1e-6);
}

#[test]
fn the_buildings_stand_and_do_not_creep() {
    buildings_stand(5);
}

#[test]
#[ignore = "slow"]
fn slow_the_buildings_stand_for_a_minute() {
    buildings_stand(60);
}

#[test]
fn the_block_and_the_harmonic_stack_hold() {
    assert!(peaks(&mut required().open::<Slope>(&[]), 10 * SECOND, ["distance"])[0] < 1e-3);
    assert!(peaks(&mut required().open::<Overhang>(&[]), 10 * SECOND, ["drift"])[0] < 0.05);
}

#[test]
fn the_dominoes_wait_their_turn_and_all_fall() {
    let mut run = required().open::<Dominoes>(&[]);
    assert!(peaks(&mut run, 2 * SECOND, ["fallen"])[0] < 20.0);
    assert_eq!(peaks(&mut run, 11 * SECOND, ["fallen"]), [60.0]);
}

#[test]
fn the_pile_settles() {
    let mut run = required().open::<Pile>(&[]);
    assert_eq!(peaks(&mut run, 5 * SECOND, ["outside"]), [0.0]);
    assert!(run.readout("kinetic") < 1.0 && run.readout("depth") < 0.05);
}

#[test]
fn bodies_whose_joints_are_unwritten_stay_where_they_are() {
    let mut run = required().open::<Joints>(&[]);
    let start = run.state().world.clone();
    run.advance_to(3 * SECOND).unwrap();
    assert_eq!(start.joints.len(), 9);
    for body in start.joints.iter().flat_map(|joint| joint.bodies) {
        assert_eq!(run.state().world.solids[body].centre(), start.solids[body].centre());
    }
    assert!(run.readout("kinetic") < 0.01);
}
