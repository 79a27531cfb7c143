//! Small worlds whose motion has a closed form, or keeps a quantity.

use given::engine::{Settings, Solid, World};
use given::{Matrix3, Shape, UnitQuaternion, Vector3};
use numerics::Random;
use testing::assert_near;

use super::{IN_SPACE, ON_EARTH, SECOND, SOLUTION, run};

/// A world whose body 0 is a floor, and whose body 1 is `solid`.
fn on_a_floor(solid: Solid, velocity: Vector3<f64>) -> World {
    let mut world = World::default();
    world.add(Solid::cuboid(-Vector3::y(), Vector3::new(400.0, 2.0, 400.0), f64::INFINITY), Vector3::zeros());
    world.add(solid, velocity);
    world
}

/// The momentum, and the angular momentum about the origin.
fn momenta(world: &World) -> [Vector3<f64>; 2] {
    let mut sums = [Vector3::zeros(); 2];
    for (solid, body) in world.solids.iter().zip(&world.bodies) {
        let (momentum, turn) = (body.velocity / solid.inverse_mass, solid.orientation.to_rotation_matrix());
        let inertia = turn * Matrix3::from_diagonal(&solid.inverse_moments.map(f64::recip)) * turn.inverse();
        sums = [sums[0] + momentum, sums[1] + solid.centre().cross(&momentum) + inertia * body.angular_velocity];
    }
    sums
}

#[test]
fn collisions_in_space_keep_both_momenta_and_add_no_energy() {
    for seed in 0..40 {
        let (mut random, mut world) = (Random::new(seed), World::default());
        for (index, way) in [Vector3::x(), -Vector3::x(), Vector3::y(), -Vector3::z()].into_iter().enumerate() {
            let (centre, size) = (2.0 * way + random.vector(-0.2..0.2), random.vector::<3>(0.6..1.2));
            let solid =
                if index == 3 { Solid::sphere(centre, size.x / 2.0, 1.0) } else { Solid::cuboid(centre, size, 1.0) };
            world.add(solid.turned(UnitQuaternion::new(random.vector::<3>(-2.0..2.0))), -3.0 * way);
        }
        let (before, energy) = (momenta(&world), world.kinetic_energy());
        let settings = Settings { restitution: [0.0, 0.3, 0.6, 0.9][seed as usize % 4], ..IN_SPACE };
        for _ in 0..SECOND {
            world.step(&SOLUTION, &settings);
            assert!(world.kinetic_energy() <= energy * (1.0 + 1e-12), "seed {seed}");
        }
        let after = momenta(&world);
        assert!(world.kinetic_energy() < 0.99 * energy, "seed {seed}: nothing collided");
        assert!((after[0] - before[0]).norm() < 1e-10, "seed {seed}");
        // The arms are kept while the bodies move through a step, so this one holds only to the order of the step.
        assert!((after[1] - before[1]).norm() < 0.1, "seed {seed}: {}", (after[1] - before[1]).norm());
    }
}

#[test]
fn a_ball_and_a_flat_box_rebound_to_the_square_of_their_restitution() {
    let start = Vector3::y() * 10.25;
    let solids = [Solid::sphere(start, 0.25, 1.0), Solid::cuboid(start, Vector3::new(0.8, 0.5, 0.8), 1.0)];
    for (solid, restitution) in solids.iter().flat_map(|solid| [0.0, 0.5, 0.8].map(|restitution| (solid, restitution)))
    {
        let mut world = on_a_floor(solid.clone(), Vector3::zeros());
        let (settings, mut highest) = (Settings { restitution, ..ON_EARTH }, 0.0f64);
        run(&mut world, &settings, 88);
        for _ in 0..2 * SECOND {
            world.step(&SOLUTION, &settings);
            highest = highest.max(world.solids[1].centre().y - 0.25);
        }
        assert_near(highest, 10.0 * restitution * restitution, 0.2);
    }
}

#[test]
fn a_skidding_ball_ends_up_rolling_at_five_sevenths_of_its_speed() {
    let mut world = on_a_floor(Solid::sphere(Vector3::y() * 0.25, 0.25, 1.0), 7.0 * Vector3::x());
    run(&mut world, &ON_EARTH, SECOND);
    assert_near(world.bodies[1].velocity.x, 5.0, 0.01);
    assert_near(world.bodies[1].angular_velocity.z * 0.25, -5.0, 0.01);
}

#[test]
fn a_sliding_block_stops_in_coulombs_distance_whichever_way_it_goes() {
    for way in [Vector3::x(), Vector3::new(0.6, 0.0, -0.8)] {
        let mut world = on_a_floor(Solid::cuboid(Vector3::y() * 0.2, Vector3::new(1.0, 0.4, 0.8), 1.0), 4.0 * way);
        run(&mut world, &ON_EARTH, 2 * SECOND);
        let slid = world.solids[1].centre().xz() - way.xz() * (16.0 / (2.0 * 0.5 * 9.8));
        assert!(slid.norm() < 0.02, "{slid}");
    }
}

#[test]
fn a_bullet_does_not_pass_through_a_thin_wall() {
    let mut world = World::default();
    world.add(Solid::cuboid(Vector3::zeros(), Vector3::new(0.02, 5.0, 5.0), f64::INFINITY), Vector3::zeros());
    world.add(Solid::sphere(Vector3::x() * -7.0, 0.05, 1.0), 300.0 * Vector3::x());
    run(&mut world, &IN_SPACE, 10);
    assert!(world.solids[1].centre().x < -0.05);
}

#[test]
fn a_fast_box_that_comes_in_at_a_slant_lands_on_a_ledge() {
    let mut world = World::default();
    world.add(Solid::cuboid(Vector3::zeros(), Vector3::repeat(1.0), f64::INFINITY), Vector3::zeros());
    // No part of it is over the ledge until the step in which it lands.
    world.add(Solid::cuboid(Vector3::new(0.77, 0.85, 0.0), Vector3::repeat(0.5), 1.0), Vector3::new(-15.0, -12.0, 0.0));
    run(&mut world, &IN_SPACE, 1);
    let [Shape::Cuboid(ledge), Shape::Cuboid(landed)] = [0, 1].map(|body| world.solids[body].shape) else {
        unreachable!("both were made as boxes")
    };
    // In free flight it would be 0.1 m deep.
    let gap = SOLUTION.box_box(&ledge, &landed).gap;
    assert!(gap > -0.04, "{gap}");
}

#[test]
fn a_free_box_keeps_its_angular_momentum_as_it_tumbles() {
    let mut world = World::default();
    world.add(Solid::cuboid(Vector3::zeros(), Vector3::new(4.0, 1.0, 3.0), 1.0), Vector3::zeros());
    world.bodies[0].angular_velocity = Vector3::new(0.3, 0.1, 1.0);
    let ([_, before], energy) = (momenta(&world), world.kinetic_energy());
    run(&mut world, &IN_SPACE, 10 * SECOND);
    assert!((momenta(&world)[1] - before).norm() < 0.02 * before.norm());
    assert!(world.kinetic_energy() <= energy * (1.0 + 1e-9));
}
