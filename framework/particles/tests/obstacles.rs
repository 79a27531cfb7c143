//! Holds collisions with obstacles to closed forms.

use std::path::Path;

use noether_particles::forces::Gravity;
use noether_particles::{Element, Environment, Obstacle, Shape, Step, System};
use numerics::Random;
use numerics::nalgebra::Vector3;
use numerics::ode::Integrator;

const OCTAHEDRON: &str = "v 1 0 0\nv -1 0 0\nv 0 1 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1\n\
    f 1 3 5\nf 3 2 5\nf 2 4 5\nf 4 1 5\nf 3 1 6\nf 2 3 6\nf 4 2 6\nf 1 4 6\n";

fn octahedron() -> Shape {
    Shape::mesh(obj::parse(OCTAHEDRON, Path::new("octahedron.obj")).unwrap())
}

fn shapes() -> [Shape; 5] {
    [
        Shape::floor(0.0),
        Shape::Box { centre: Vector3::zeros(), half_size: Vector3::new(1.0, 0.01, 2.0) },
        Shape::Sphere { centre: Vector3::zeros(), radius: 0.7 },
        Shape::Triangle([Vector3::new(-1.0, 0.0, -1.0), Vector3::new(1.0, 0.0, -1.0), Vector3::z()]),
        octahedron(),
    ]
}

fn falling(environment: &Environment, dt: f64) -> Step<'_> {
    Step::new(dt).force(Gravity::down(9.8)).integrator(Integrator::Midpoint).environment(environment)
}

#[test]
fn no_speed_tunnels_and_the_hit_is_recorded() {
    let mut random = Random::new(1);
    for shape in shapes() {
        let environment = Environment::new([Shape::floor(-1e12), shape.clone()].map(|s| Obstacle::new(s, 1.0, 0.0)));
        for speed in [1e3, 1e6, 1e9] {
            let from = (random.direction() + Vector3::y() * 1.5).normalize() * 5.0;
            let mut system = System::new([Element::new(from, -from * speed, ())]);
            Step::new(0.01).environment(&environment).run(&mut system);
            let state = system.elements[0].state;
            let hit = state.hit.unwrap();
            assert_eq!(hit.obstacle, 1);
            assert!((shape.nearest(hit.point).unwrap() - hit.point).norm() < 1e-6, "{shape:?}");
            assert!(hit.point.y > 0.0 && (state.velocity.norm() / (5.0 * speed) - 1.0).abs() < 1e-12);
        }
    }
}

#[test]
fn a_fast_obstacle_bats_a_resting_element() {
    for shape in shapes() {
        // In one step it rises from 10 m below the origin, past the element.
        let environment = Environment::new([Obstacle::new(shape, 0.5, 0.0).moving(1000.0 * Vector3::y())]);
        let mut system = System::new([Element::new(Vector3::new(0.01, -5.0, 0.02), Vector3::zeros(), ())]);
        Step::new(0.01).environment(&environment).run(&mut system);
        let velocity = system.elements[0].state.velocity;
        let normal = velocity.normalize();
        assert!((velocity.norm() - 1500.0 * normal.y).abs() < 1e-6 && normal.y > 0.5);
    }
}

#[test]
fn nothing_leaks_from_a_closed_mesh_at_edges_or_corners() {
    let mut random = Random::new(2);
    for (restitution, friction) in [(1.0, 0.0), (0.0, 0.0), (0.4, 0.5)] {
        let environment = Environment::new([Obstacle::new(octahedron(), restitution, friction)]);
        let aimed = [Vector3::x(), -Vector3::y(), Vector3::new(1.0, 1.0, 0.0)];
        let directions: Vec<_> = aimed.into_iter().chain((0..60).map(|_| random.direction())).collect();
        let mut system = System::new(
            directions.iter().map(|way| Element::new(Vector3::zeros(), way * random.range(1.0..300.0), ())),
        );
        for _ in 0..300 {
            falling(&environment, 0.02).run(&mut system);
            assert!(system.positions().all(|position| position.abs().sum() < 1.0));
        }
    }
}

#[test]
fn a_bounce_returns_the_square_of_the_restitution_in_height() {
    let environment = Environment::new([Obstacle::new(Shape::floor(0.0), 0.8, 0.0)]);
    let mut system = System::new([Element::new(2.0 * Vector3::y(), Vector3::zeros(), ())]);
    for _ in 0..100 {
        falling(&environment, 0.01).run(&mut system);
    }
    let height = (system.kinetic_energy() + Gravity::down(9.8).energy(&system.elements)) / 9.8;
    assert!((height - 2.0 * 0.64).abs() < 1e-3, "{height}");
    for _ in 0..1000 {
        falling(&environment, 0.01).run(&mut system);
    }
    assert!(system.kinetic_energy() < 1e-12 && system.elements[0].state.position.y < 1e-6);
}

#[test]
fn a_slope_holds_or_slides_by_coulombs_law() {
    let (sin, cos) = 0.5f64.sin_cos();
    let slope = Shape::Plane { point: Vector3::zeros(), normal: Vector3::new(sin, cos, 0.0) };
    for friction in [0.0, 0.3, 0.6] {
        let environment = Environment::new([Obstacle::new(slope.clone(), 0.5, friction)]);
        let mut system = System::new([Element::new(Vector3::zeros(), Vector3::zeros(), ())]);
        for _ in 0..100 {
            falling(&environment, 0.01).run(&mut system);
        }
        let speed = system.elements[0].state.velocity.norm();
        assert!((speed - (9.8 * (sin - friction * cos)).max(0.0)).abs() < 1e-3, "{friction}: {speed}");
    }
}

#[test]
fn solids_push_out_what_starts_inside() {
    for shape in &shapes()[..3] {
        let environment = Environment::new([Obstacle::new(shape.clone(), 0.5, 0.0)]);
        let inside = Vector3::new(0.1, -0.005, 0.0);
        assert!(shape.contains(inside));
        let mut system = System::new([Element::new(inside, Vector3::zeros(), ())]);
        Step::new(0.01).environment(&environment).run(&mut system);
        assert!((system.elements[0].state.position - shape.nearest(inside).unwrap()).norm() < 1e-6);
        assert!(!shape.contains(system.elements[0].state.position) && system.kinetic_energy() == 0.0);
    }
}

#[test]
fn an_indexed_mesh_acts_as_its_triangles_do() {
    let mesh = obj::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/meshes/figure.obj")).unwrap();
    let (low, high) = mesh.bounds();
    let (centre, size) = ((low + high) / 2.0, (high - low).norm());
    let mut random = Random::new(4);
    let start = System::new((0..300).map(|_| {
        let from = centre + random.direction() * size * random.range(0.0..0.7);
        Element::new(from, (centre - from) * random.range(0.0..2.0) + random.direction() * size * 0.2, ())
    }));
    let environments = [mesh.corners().map(Shape::Triangle).collect(), vec![Shape::mesh(mesh)]]
        .map(|shapes| Environment::new(shapes.into_iter().map(|shape| Obstacle::new(shape, 0.5, 0.1))));
    // Long paths are searched alone, and short ones in batches.
    for steps in [1, 60] {
        let [(loose, _), (indexed, hits)] = environments.each_ref().map(|environment| {
            let (mut system, mut hits) = (start.clone(), 0);
            for _ in 0..steps {
                Step::new(1.0 / f64::from(steps)).environment(environment).run(&mut system);
                hits += system.elements.iter().filter(|element| element.state.hit.is_some()).count();
            }
            (system, hits)
        });
        assert!(hits > 50);
        assert!(loose.positions().zip(indexed.positions()).all(|(a, b)| (a - b).norm() < 1e-9));
    }
}

#[test]
fn a_rule_can_be_the_response() {
    let environment = Environment::new([Obstacle::new(Shape::floor(0.0), 0.5, 0.0)]);
    let mut system = System::new([Element::new(Vector3::y(), -2.0 * Vector3::y(), ())]);
    Step::new(1.0).environment(&environment).response(|_, contact| 7.0 * contact.normal).run(&mut system);
    assert!((system.elements[0].state.position.y - 3.5).abs() < 1e-5);
}
