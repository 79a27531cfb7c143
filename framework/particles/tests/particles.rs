//! Holds forces, integrators, emitters and the grid to closed forms.

use noether_particles::forces::{Attraction, Drag, Friction, Gravity, Wind};
use noether_particles::{Element, Emitter, Force, Grid, Motion, Spring, Step, System, Visitor};
use numerics::Random;
use numerics::nalgebra::Vector3;
use numerics::ode::Integrator;

fn after_one_second(force: impl Force, position: Vector3<f64>, velocity: Vector3<f64>) -> Motion {
    let mut system = System::new([Element::new(position, velocity, ()).with_mass(2.0)]);
    let mut step = Step::new(0.002).force(force).integrator(Integrator::RungeKutta4);
    for _ in 0..500 {
        step.run(&mut system);
    }
    system.elements[0].motion()
}

#[test]
fn forces_match_their_closed_forms() {
    let (zero, x) = (Vector3::zeros(), Vector3::x());
    let close = |a: f64, b: f64| assert!((a - b).abs() < 1e-9, "{a} is not {b}");
    close(after_one_second(Gravity::down(9.8), zero, zero).position.y, -4.9);
    close(after_one_second(Drag::linear(3.0), zero, x).velocity.x, (-1.5f64).exp());
    close(after_one_second(Drag { linear: 0.0, quadratic: 3.0 }, zero, x).velocity.x, 1.0 / 2.5);
    close(after_one_second(Wind { velocity: x, drag: Drag::linear(2.0) }, zero, zero).velocity.x, 1.0 - (-1f64).exp());
    close(after_one_second(Friction { deceleration: 3.0, creep: 0.01 }, zero, 5.0 * x).position.x, 3.5);
    let sun = Attraction { centre: zero, strength: 8.0, softening: 0.0 };
    close(after_one_second(sun, 2.0 * x, 2.0 * Vector3::y()).position.x, 2.0 * 1f64.cos());
    close(after_one_second(|_: &Element, time: f64| x * time, zero, zero).position.x, 1.0 / 12.0);
}

#[test]
fn a_damped_spring_rings_down_as_it_should_and_keeps_momentum() {
    let mut system = System::new([0.0, 1.5].map(|x| Element::new(x * Vector3::x(), Vector3::y(), ()).with_mass(2.0)));
    let springs = [Spring { ends: [0, 1], rest_length: 1.0, stiffness: 26.0, damping: 2.0 }];
    let mut step = Step::new(0.001).interaction(&springs[..]).integrator(Integrator::RungeKutta4);
    for _ in 0..1000 {
        step.run(&mut system);
    }
    let stretch = 0.5 * (-1f64).exp() * (5f64.cos() + 5f64.sin() / 5.0);
    assert!((springs[0].length(&system.elements) - 1.0 - stretch).abs() < 1e-9);
    assert!((system.momentum() - Vector3::y() * 4.0).norm() < 1e-12);
}

#[test]
fn a_rule_can_be_the_integrator() {
    let start = System::new([0.0, 1.5].map(|x| Element::new(x * Vector3::x(), Vector3::y(), ()).pinned(x == 0.0)));
    let springs = [Spring { ends: [0, 1], rest_length: 1.0, stiffness: 26.0, damping: 2.0 }];
    let step = || Step::new(0.01).interaction(&springs[..]).force(Drag::linear(0.3));
    let euler = |m: Motion, a: Vector3<f64>, dt: f64| Motion {
        position: m.position + m.velocity * dt,
        velocity: m.velocity + a * dt,
    };
    let [library, each, all, summed] = [
        step().integrator(Integrator::Euler),
        step().integrate_each(|motion, acceleration, dt| euler(motion, acceleration(motion), dt)),
        step().integrate_all(|all, find, dt| all.iter().zip(find(all)).map(|(m, a)| euler(*m, a, dt)).collect()),
        step().integrate_forces(|motion, forces, dt| euler(motion, forces.iter().map(|force| force(motion)).sum(), dt)),
    ]
    .map(|mut step| {
        let mut system = start.clone();
        for _ in 0..50 {
            step.run(&mut system);
        }
        system.positions().collect::<Vec<_>>()
    });
    assert_eq!(library[0], Vector3::zeros());
    assert!((library[1] - start.elements[1].state.position).norm() > 0.1);
    assert_eq!(library, each);
    assert_eq!(library, all);
    assert_eq!(library, summed);
}

#[test]
fn a_rule_that_fails_leaves_the_motion_and_the_clock_alone() {
    let mut system = System::new([Element::new(Vector3::x(), Vector3::y(), ())]);
    let before = system.elements[0].motion();
    let result = Step::new(0.1).force(Gravity::down(2.0)).try_run_with(&mut system, |_, accelerations, _| {
        Err(accelerations(&[Motion { position: Vector3::z(), velocity: Vector3::z() }])[0].y)
    });
    assert_eq!((result, system.elements[0].motion(), system.time), (Err(-2.0), before, 0.0));
}

#[test]
fn an_emitter_keeps_its_rate_and_spaces_its_elements_evenly() {
    let (mut system, mut emitter) = (System::default(), Emitter::new(0));
    for _ in 0..100 {
        emitter.emit(&mut system, 333.0, 0.07, |_| Element::new(Vector3::zeros(), Vector3::x(), ()).lasting(2.0));
        Step::<()>::new(0.07).update(|element| assert!(element.state.lifespan > 0.0)).run(&mut system);
    }
    let mut distances: Vec<_> = system.positions().map(|position| position.x).collect();
    distances.sort_by(f64::total_cmp);
    assert!(distances.len().abs_diff(666) <= 1);
    assert!(distances.windows(2).all(|pair| (pair[1] - pair[0] - 1.0 / 333.0).abs() < 1e-9));
}

#[test]
fn the_visitor_chooses_who_takes_part() {
    struct Awake;
    impl Visitor<u32> for Awake {
        fn takes_part(&self, element: &Element<u32>) -> bool {
            element.state.extra > 0
        }
        fn update(&mut self, element: &mut Element<u32>) {
            element.state.extra -= 1;
        }
    }
    let mut system = System::new([0, 2, 9].map(|steps| Element::new(Vector3::zeros(), Vector3::x(), steps)));
    for _ in 0..5 {
        Step::new(1.0).visitor(Awake).run(&mut system);
    }
    assert_eq!(system.positions().map(|position| position.x).collect::<Vec<_>>(), [0.0, 2.0, 5.0]);
}

#[test]
fn the_grid_agrees_with_trying_every_pair() {
    let mut random = Random::new(3);
    for (count, spread, stray) in [(0, 1.0, 0.0), (40, 0.1, 0.0), (300, 3.0, 0.0), (300, 12.0, 0.0), (300, 3.0, -1e7)] {
        let mut points: Vec<Vector3<f64>> = (0..count).map(|_| random.vector(-spread..spread)).collect();
        points.extend((stray != 0.0).then(|| Vector3::repeat(stray)));
        let grid = Grid::new(points.iter().copied(), 1.1);
        let near = |centre: Vector3<f64>| -> Vec<_> {
            (0..points.len()).filter(|&other| (points[other] - centre).norm() <= 1.1).collect()
        };
        let mut pairs = Vec::new();
        grid.for_each_pair(|a, b| pairs.push((a.min(b), a.max(b))));
        pairs.sort_unstable();
        let every = (0..points.len()).flat_map(|a| near(points[a]).into_iter().map(move |b| (a, b)));
        assert_eq!(pairs, every.filter(|(a, b)| a < b).collect::<Vec<_>>());

        let mut found = Vec::new();
        for _ in 0..200 {
            let centre = random.vector(-spread - 2.0..spread + 2.0);
            grid.near(centre, &mut found);
            found.sort_unstable();
            assert_eq!(found, near(centre));
        }
    }
}
