//! Holds the quick ways of stepping and searching a crowd to the plain ones.

use noether_particles::forces::{Drag, Gravity};
use noether_particles::{Element, Environment, Motion, Neighbourhoods, Obstacle, Shape, Step, System};
use numerics::Random;
use numerics::nalgebra::Vector3;
use numerics::ode::Integrator;

fn crowd(count: usize, spread: f64) -> Vec<Element<usize>> {
    let mut random = Random::new(5);
    let mut element =
        |index| Element::new(random.vector(-spread..spread), random.direction(), index).lasting(random.range(0.0..2.0));
    (0..count).map(&mut element).collect()
}

#[test]
fn pieces_in_any_order_end_as_the_whole_does() {
    let floor = Environment::new([Obstacle::new(Shape::floor(-1.0), 0.5, 0.2)]);
    for integrator in Integrator::ALL {
        let step = || {
            let gust = |_: &Element<usize>, time: f64| Vector3::x() * time.sin();
            Step::new(0.1).force(Gravity::down(9.8)).force(gust).integrator(integrator).environment(&floor)
        };
        let mut whole = System::new(crowd(1000, 1.0));
        let mut cut = whole.clone();
        for _ in 0..10 {
            step().run(&mut whole);
            let deaths: Vec<_> = cut.pieces(77).map(|piece| step().run_piece(piece)).collect();
            cut.finish_step(0.1, deaths.into_iter().rev());
        }
        assert!((400..600).contains(&whole.elements.len()));
        assert!(cut == whole, "{integrator:?}");
    }
}

#[test]
fn the_librarys_symplectic_euler_has_the_bits_of_its_formula() {
    let step = || Step::new(0.1).force(Gravity::down(9.8)).force(Drag::linear(0.3));
    let mut library = System::new(crowd(300, 1.0));
    let mut formula = library.clone();
    step().run(&mut library);
    let mut by_rule = step().integrate_each(|motion, acceleration, dt| {
        let velocity = motion.velocity + acceleration(motion) * dt;
        Motion { position: motion.position + velocity * dt, velocity }
    });
    by_rule.run(&mut formula);
    assert!(library == formula);
}

/// Asks for the neighbours in ranges of `size`, and holds them to trying every pair.
fn assert_neighbours(elements: &[Element<usize>], radius: f64, size: usize) {
    let (crowd, count) = (Neighbourhoods::new(elements, radius), elements.len());
    let motions = crowd.motions();
    assert!(elements.iter().enumerate().all(|(index, element)| motions[crowd.place_of(index)] == element.motion()));
    let mut visited = Vec::new();
    for first in (0..=count).step_by(size) {
        crowd.for_each(first..count.min(first + size), |place, near| {
            let distance = |other: usize| (motions[other].position - motions[place].position).norm();
            let within = |other: &usize| distance(*other) <= radius;
            assert!(near.iter().copied().filter(within).eq((0..count).filter(within)));
            assert!(near.iter().all(|&other| distance(other) < 1.003 * radius));
            visited.push(place);
        });
    }
    assert!(visited.into_iter().eq(0..count));
}

#[test]
fn neighbourhoods_agree_with_trying_every_pair() {
    for (count, spread) in [(0, 1.0), (1, 1.0), (64, 0.1), (200, 0.1), (600, 3.0), (600, 12.0)] {
        for size in [1, 50, 1000] {
            assert_neighbours(&crowd(count, spread), 1.1, size);
        }
    }
}

#[test]
fn neighbourhoods_hold_with_strays_and_at_exactly_the_radius() {
    for stray in [-1e9, 1e9] {
        let mut elements = crowd(600, 8.0);
        elements[0].state.position = Vector3::repeat(stray);
        assert_neighbours(&elements, 1.1, 50);
    }
    let at = |n: usize| Vector3::new(n % 7, n / 7 % 7, n / 49).cast::<f64>().add_scalar(-3.0) * 0.5;
    let lattice: Vec<_> = (0..343).map(|n| Element::new(at(n), Vector3::zeros(), n)).collect();
    assert_neighbours(&lattice, 1.5, 50);
}
