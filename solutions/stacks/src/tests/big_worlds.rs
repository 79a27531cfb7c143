//! Worlds that are large enough to be cut into slabs, and shared among threads.

use authoring::RuleTable;
use given::engine::{Pull, Settings, Solid, World};
use given::scenes::{Pile, Tower};
use given::{Rules, Shape, UnitQuaternion, Vector3};
use numerics::Random;
use testing::{Open, assert_near};

use super::{IN_SPACE, ON_EARTH, SECOND, SOLUTION, run};

/// A flat cloud of boxes and balls that is falling in on itself, and a beam that reaches across all its slabs.
fn collapsing_cloud() -> World {
    let (mut random, mut world) = (Random::new(1), World::default());
    for index in 0..900 {
        let centre = Vector3::new(f64::from(index % 30) - 14.5, 0.0, f64::from(index / 30) - 14.5) * 0.8;
        let solid = match index % 4 {
            0 => Solid::sphere(centre, 0.3, 1.0),
            _ => Solid::cuboid(centre, random.vector(0.35..0.45), 1.0),
        };
        let turn = UnitQuaternion::new(random.vector::<3>(-2.0..2.0));
        world.add(solid.turned(turn), random.vector::<3>(-2.0..2.0) - centre);
    }
    world.add(Solid::cuboid(0.7 * Vector3::y(), Vector3::new(0.5, 0.5, 22.0), 1.0), -3.0 * Vector3::y());
    world
}

fn saved(world: &World) -> String {
    serde_json::to_string(world).unwrap()
}

#[test]
fn every_number_is_the_same_on_any_threads() {
    let mut cold = SOLUTION;
    cold.erase("warm-start");
    let after = |rules: &Rules, settings: &Settings| {
        let mut world = collapsing_cloud();
        world.add(Solid::cuboid(-1.4 * Vector3::y(), Vector3::new(40.0, 2.0, 40.0), f64::INFINITY), Vector3::zeros());
        world.pull = Some(Pull::new(450, Vector3::zeros(), Vector3::y()));
        (0..20).for_each(|_| world.step(rules, settings));
        assert!(world.slab_count() >= 8 && world.loads().count() > 300);
        (saved(&world), world.kinetic_energy(), world.depth())
    };
    for (rules, substeps) in [(SOLUTION, 8), (cold, 2)] {
        let settings = Settings { substeps, sleeping: true, ..ON_EARTH };
        let [one, two, three] = [1, 2, 3].map(|count| parallel::with_threads(count, || after(&rules, &settings)));
        assert!(one == two && one == three);
    }
}

#[test]
fn a_saved_world_goes_on_as_it_would_have() {
    let mut world = collapsing_cloud();
    run(&mut world, &IN_SPACE, 15);
    let mut restored: World = serde_json::from_str(&saved(&world)).unwrap();
    [&mut world, &mut restored].into_iter().for_each(|world| run(world, &IN_SPACE, 5));
    assert!(saved(&world) == saved(&restored));
}

#[test]
fn collisions_across_slabs_keep_momentum_and_add_no_energy() {
    let mut world = collapsing_cloud();
    let momentum = |world: &World| world.bodies.iter().map(|body| body.velocity / body.inverse_mass).sum();
    let (before, energy): (Vector3<f64>, _) = (momentum(&world), world.kinetic_energy());
    for _ in 0..50 {
        world.step(&SOLUTION, &IN_SPACE);
        assert!(world.slab_count() >= 8 && world.kinetic_energy() <= energy * (1.0 + 1e-12));
    }
    assert!((momentum(&world) - before).norm() < 1e-9 && world.kinetic_energy() < 0.5 * energy);
    assert!(world.bodies[900].velocity.y > -2.5, "nothing slowed the beam");
}

#[test]
fn a_joint_holds_across_slabs() {
    let (mut world, ends) = (collapsing_cloud(), [0, 899]);
    world.join(ends, Vector3::zeros(), None);
    world.bodies[0].velocity = Vector3::new(-1.0, 0.0, -1.0);
    run(&mut world, &Settings { sweeps: 6, ..IN_SPACE }, 3);
    let [a, b] = world.joints[0].ends(&world.solids);
    assert!(world.slab_count() >= 8 && a.metric_distance(&b) < 0.01);
}

#[test]
fn the_floor_carries_the_weight_of_a_big_pyramid() {
    let mut run = SOLUTION.open::<Tower>(&["build=pyramid", "levels=40", "sleeping=false"]);
    run.advance_to(4 * SECOND).unwrap();
    let world = &run.state().world;
    let carried: f64 = world.loads().filter(|load| load.bodies[0] == 0).map(|load| load.force.y).sum();
    assert_near(carried * world.solids[1].inverse_mass / 9.8, 820.0, 1.0);
    assert!(world.slab_count() >= 8 && run.readout("drift") < 0.1 && run.readout("depth") < 0.02);
}

/// The top layer lands at 15 m/s, and so moves by more than half its size in a step.
#[test]
fn boxes_do_not_sink_far_into_a_pile_that_they_land_on() {
    let mut run = SOLUTION.open::<Pile>(&["count=1000", "balls=0"]);
    let mut depths = Vec::new();
    for frame in 70..=90 {
        run.advance_to(frame).unwrap();
        let solids = run.state().world.solids.iter().filter(|solid| !solid.is_fixed());
        let boxes: Vec<_> = solids
            .filter_map(|solid| if let Shape::Cuboid(cuboid) = solid.shape { Some(cuboid) } else { None })
            .collect();
        let pairs = boxes.iter().enumerate().flat_map(|(index, a)| boxes[..index].iter().map(move |b| (a, b)));
        let near = pairs.filter(|(a, b)| (a.centre - b.centre).norm_squared() < 1.0);
        depths.push(near.map(|(a, b)| -SOLUTION.box_box(a, b).gap).fold(0.0, f64::max));
    }
    let mean = depths.iter().sum::<f64>() / depths.len() as f64;
    assert!((0.001..0.06).contains(&mean), "{depths:?}");
}

#[test]
fn a_small_world_is_one_slab() {
    let mut run = SOLUTION.open::<Pile>(&[]);
    run.advance_to(1).unwrap();
    assert_eq!(run.state().world.slab_count(), 1);
}
