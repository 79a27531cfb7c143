//! What each scene must do.

use given::scenes::{Dominoes, Overhang, Pile, Slope, Tower};
use testing::{Open, assert_near, assert_readouts};

use super::{SECOND, SOLUTION, peaks};

fn slope(angle: f64, friction: f64, others: &[&str]) -> authoring::Run<Slope> {
    let own = [format!("angle={angle}"), format!("friction={friction}")];
    SOLUTION.open(&[&[own[0].as_str(), &own[1]], others].concat())
}

#[test]
fn a_block_holds_below_the_angle_of_friction() {
    for friction in [0.1f64, 0.5, 1.0, 1.8] {
        for share in [0.5, 0.995] {
            let mut run = slope((share * friction).atan().to_degrees(), friction, &[]);
            let [distance] = peaks(&mut run, 10 * SECOND, ["distance"]);
            assert!(distance < 1e-3, "μ = {friction}: {distance}");
        }
    }
}

#[test]
fn above_it_the_block_accelerates_by_coulombs_law() {
    for (angle, friction) in [(26.8f64, 0.5), (30.0, 0.0), (10.0, 0.1), (45.0, 0.5), (75.0, 1.5)] {
        for (setting, dt, gravity) in
            [("gravity=9.8", 1.0 / 60.0, 9.8), ("dt=0.005", 0.005, 9.8), ("gravity=1.6", 1.0 / 60.0, 1.6)]
        {
            let mut run = slope(angle, friction, &[setting]);
            run.advance_to(300).unwrap();
            let (time, (sin, cos)) = (300.0 * dt, angle.to_radians().sin_cos());
            let expected = gravity * (sin - friction * cos);
            assert_near(run.readout("speed") / time, expected, 0.01 * expected);
            assert_near(2.0 * run.readout("distance") / (time * time), expected, 0.01 * expected);
        }
    }
}

fn stands_for_a_minute(settings: &[&str]) {
    let [drift, depth] = peaks(&mut SOLUTION.open::<Tower>(settings), 60 * SECOND, ["drift", "depth"]);
    assert!(drift < 0.1 && depth < 0.02, "{settings:?}: drift {drift}, depth {depth}");
}

#[test]
fn fifteen_levels_stand_for_a_minute_without_sleeping() {
    stands_for_a_minute(&["levels=15", "sleeping=false"]);
}

#[test]
fn so_do_other_towers() {
    stands_for_a_minute(&["levels=15"]);
    for other in ["levels=22", "friction=0.1", "gravity=20", "restitution=0.9", "dt=0.025"] {
        stands_for_a_minute(&["levels=15", "build=tower", "sleeping=false", other]);
    }
}

#[test]
fn each_contact_of_a_tower_carries_the_blocks_above_it() {
    let mut run = SOLUTION.open::<Tower>(&["build=tower", "sleeping=false"]);
    run.advance_to(5 * SECOND).unwrap();
    let world = &run.state().world;
    let weight = 9.8 / world.solids[1].inverse_mass;
    assert_eq!(world.loads().count(), 10);
    for load in world.loads() {
        assert_near(load.force.y / weight, (11 - load.bodies[1]) as f64, 1e-3);
    }
}

#[test]
fn the_harmonic_stack_stands_just_short_of_its_limit_and_falls_just_past_it() {
    for (blocks, limit) in [(1, 0.5), (2, 0.75), (3, 11.0 / 12.0), (4, 25.0 / 24.0), (5, 137.0 / 120.0), (6, 1.225)] {
        let blocks = format!("blocks={blocks}");
        let mut short = SOLUTION.open::<Overhang>(&[&blocks, "share=0.95"]);
        assert!(peaks(&mut short, 20 * SECOND, ["drift"])[0] < 0.01, "{blocks}");
        assert_readouts(&short, "reach limit", &[0.95 * limit, limit], 1e-3);
        let mut long = SOLUTION.open::<Overhang>(&[&blocks, "share=1.05"]);
        long.advance_to(4 * SECOND).unwrap();
        assert!(long.readout("drift") > 3.0, "{blocks}");
    }
}

#[test]
fn all_the_dominoes_fall_and_then_sleep() {
    for (setting, count) in
        [("sleeping=true", 60), ("count=1", 1), ("count=110", 110), ("spacing=0.8", 60), ("friction=0.6", 60)]
    {
        let mut run = SOLUTION.open::<Dominoes>(&[setting]);
        assert_readouts(&run, "fallen", &[0.0], 0.0);
        run.advance_to(30 * SECOND).unwrap();
        assert_readouts(&run, "fallen asleep", &[f64::from(count); 2], 0.0);
    }
}

fn comes_to_rest(settings: &[&str]) {
    let mut run = SOLUTION.open::<Pile>(settings);
    let energy = |run: &authoring::Run<Pile>| {
        let loose = run.state().world.solids.iter().filter(|solid| !solid.is_fixed());
        run.readout("kinetic") + loose.map(|solid| 9.8 * solid.centre().y / solid.inverse_mass).sum::<f64>()
    };
    let mut least = energy(&run);
    for step in 1..=10 * SECOND {
        run.advance_to(step).unwrap();
        assert!(energy(&run) < 1.005 * least, "{settings:?}: energy is made at step {step}");
        assert_eq!(run.readout("outside"), 0.0, "{settings:?}");
        least = least.min(energy(&run));
    }
    let [kinetic, depth] = ["kinetic", "depth"].map(|name| run.readout(name));
    assert!(kinetic < 0.01 && depth < 0.03, "{settings:?}: {kinetic} J, depth {depth}");
}

#[test]
fn the_pile_comes_to_rest_in_its_bin() {
    for settings in
        [&[][..], &["seed=2", "sleeping=false"], &["count=150", "restitution=0.5"], &["count=100", "balls=1"]]
    {
        comes_to_rest(settings);
    }
}

#[test]
#[ignore = "slow"]
fn slow_other_piles_come_to_rest() {
    for setting in ["seed=3", "seed=4", "seed=5", "seed=6", "balls=0", "friction=0.2", "friction=1", "count=1000"] {
        comes_to_rest(&[setting]);
    }
}

#[test]
fn an_explosion_stops_the_scene_and_says_so() {
    let too_hard =
        |total: f64, velocity: f64, target: f64, mass: f64| (total + 9.0 * mass * (target - velocity)).max(0.0);
    let mut run = given::Rules { normal_impulse: Some(too_hard), ..SOLUTION }.open::<Tower>(&[]);
    assert!(run.advance_to(5 * SECOND).unwrap_err().to_string().contains("adding energy"));
}

#[test]
#[ignore = "slow"]
fn slow_no_wedged_box_buzzes_in_a_big_pile() {
    let mut run = SOLUTION.open::<Pile>(&["count=1000", "balls=0", "sleeping=false", "seed=3"]);
    run.advance_to(7 * SECOND).unwrap();
    let before = run.state().world.solids.clone();
    run.advance_to(7 * SECOND + 1).unwrap();
    // A buzzing box ends every step with the same spin, and never turns.
    let world = &run.state().world;
    for ((body, now), then) in world.bodies.iter().zip(&world.solids).zip(&before) {
        assert!(
            body.angular_velocity.norm() < 1e-3 || (now.orientation.coords - then.orientation.coords).norm() > 1e-7
        );
    }
}
