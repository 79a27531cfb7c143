//! Collision detection, against slow methods that share nothing with it.

use std::cell::RefCell;

use given::engine::{Solid, World};
use given::{Cuboid, Shape, Sphere, UnitQuaternion, Vector3};
use numerics::Random;
use testing::assert_near;

use super::{IN_SPACE, SOLUTION};

fn random_solid(random: &mut Random, spread: f64) -> Solid {
    let solid = Solid::cuboid(random.vector(-spread..spread), random.vector(0.4..2.0), 1.0);
    solid.turned(UnitQuaternion::new(random.vector::<3>(-2.0..2.0)))
}

fn random_cuboid(random: &mut Random) -> Cuboid {
    let Shape::Cuboid(cuboid) = random_solid(random, 0.9).shape else { unreachable!("it was made as a box") };
    cuboid
}

fn nearest_in(cuboid: &Cuboid, point: Vector3<f64>) -> Vector3<f64> {
    let part = |i: usize| (point - cuboid.centre).dot(&cuboid.axes[i]).clamp(-cuboid.half_size[i], cuboid.half_size[i]);
    cuboid.centre + (0..3).map(|i| cuboid.axes[i] * part(i)).sum::<Vector3<f64>>()
}

/// The distance between two boxes, by projecting a point on to each in turn.
fn distance(a: &Cuboid, b: &Cuboid) -> f64 {
    let point = (0..3000).fold(a.centre, |point, _| nearest_in(a, nearest_in(b, point)));
    point.metric_distance(&nearest_in(b, point))
}

#[test]
fn the_gap_between_boxes_is_the_shortest_way_out() {
    let (mut random, mut overlapping) = (Random::new(1), 0);
    for _ in 0..100 {
        let (a, b) = (random_cuboid(&mut random), random_cuboid(&mut random));
        let found = SOLUTION.box_box(&a, &b);
        let moved = |way: Vector3<f64>, far: f64| distance(&a, &Cuboid { centre: b.centre + way * far, ..b });
        if found.gap > 0.0 {
            assert!(distance(&a, &b) >= found.gap - 1e-9);
        } else if found.gap < -0.05 {
            overlapping += 1;
            assert!(moved(found.normal, 0.01 - found.gap) > 0.009);
            for way in [found.normal, random.direction(), (found.normal + 0.3 * random.direction()).normalize()] {
                assert!(moved(way, -0.03 - found.gap) < 1e-6);
            }
        }
    }
    assert!((30..90).contains(&overlapping), "{overlapping}");
}

#[test]
fn no_point_of_a_boxs_surface_is_nearer_to_a_sphere_than_the_one_found() {
    let mut random = Random::new(2);
    for _ in 0..50 {
        let (cuboid, sphere) = (random_cuboid(&mut random), Sphere { centre: random.vector(-1.0..1.0), radius: 0.3 });
        let touch = SOLUTION.sphere_box(&sphere, &cuboid);
        let sampled = (0..20_000).map(|sample| {
            let mut place: Vector3<f64> = random.vector::<3>(-1.2..1.2).map(|part| part.clamp(-1.0, 1.0));
            place[sample % 3] = place[sample % 3].signum();
            let point =
                cuboid.centre + (0..3).map(|i| cuboid.axes[i] * (place[i] * cuboid.half_size[i])).sum::<Vector3<f64>>();
            point.metric_distance(&sphere.centre)
        });
        let (least, found) = (sampled.fold(f64::MAX, f64::min), touch.point.metric_distance(&sphere.centre));
        assert!(found <= least + 1e-12 && least < found + 0.03);
        assert_near((touch.gap + sphere.radius).abs(), found, 1e-12);
        assert!(nearest_in(&cuboid, touch.point + 0.1 * touch.normal).metric_distance(&touch.point) < 1e-9);
    }
}

/// This passes through the given columns as well as the rule, with bodies of very different sizes.
#[test]
fn the_engine_misses_no_overlap_that_brute_force_finds() {
    thread_local!(static TESTED: RefCell<Vec<[Vector3<f64>; 2]>> = const { RefCell::new(Vec::new()) });
    let spy = |a: &Cuboid, b: &Cuboid| {
        TESTED.with_borrow_mut(|tested| tested.push([a.centre, b.centre]));
        SOLUTION.box_box(a, b)
    };
    for seed in 0..5 {
        let (mut random, mut world) = (Random::new(seed), World::default());
        world.add(Solid::cuboid(Vector3::zeros(), Vector3::new(30.0, 0.5, 30.0), 1.0), Vector3::zeros());
        for _ in 0..300 {
            world.add(random_solid(&mut random, 12.0), Vector3::zeros());
        }
        let start = world.solids.clone();
        world.step(&given::Rules { box_box: Some(spy), ..SOLUTION }, &IN_SPACE);
        let tested = TESTED.take();
        let overlap = |&[i, j]: &[usize; 2]| match (&start[i].shape, &start[j].shape) {
            (Shape::Cuboid(a), Shape::Cuboid(b)) => SOLUTION.box_box(a, b).gap < 0.0,
            _ => false,
        };
        let expected: Vec<_> = (0..start.len()).flat_map(|j| (0..j).map(move |i| [i, j])).filter(overlap).collect();
        assert!(expected.len() > 20 && tested.len() < 10 * expected.len());
        assert_eq!(
            expected.iter().find(|pair| !tested.contains(&pair.map(|body| start[body].centre()))),
            None,
            "seed {seed}"
        );
    }
}
