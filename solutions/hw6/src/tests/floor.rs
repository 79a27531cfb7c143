//! Holds contact, friction and damping to closed forms.

use given::scenes::ElasticFloor;
use given::{Bob, Vector2, Vertices};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::rules::extra_floor::{contact, damp};

#[test]
fn a_sliding_vertex_stops_where_coulomb_says_and_stays() {
    let (mass, friction, dt) = (2.0, 0.3, 1e-4);
    let start = Bob { position: Vector2::zeros(), momentum: Vector2::new(4.0 * mass, 0.0) };
    let end = (0..20_000).fold(start, |bob, _| {
        let momentum = bob.momentum - dt * mass * 9.8 * Vector2::y();
        contact(Bob { position: bob.position + dt * momentum / mass, momentum }, mass, friction, dt)
    });
    assert!((end.position - Vector2::new(16.0 / (2.0 * friction * 9.8), 0.0)).norm() < 4.0 * dt);
    assert!(end.momentum.norm() < 1e-12);
}

#[test]
fn the_figure_falls_freely_bounces_and_comes_to_rest() {
    let mut run = SOLUTION.open::<ElasticFloor>(&[]);
    let (start, dt) = (run.readout("total"), run.cx.params.dt);
    run.advance_to(1000).unwrap();
    assert_readouts(&run, "lowest", &[1.5 - 9.8 * dt * dt * 1000.0 * 1001.0 / 2.0], 1e-9);
    let (mut landed, mut rebound) = (false, 0.0f64);
    for frame in (1000..=50_000).step_by(10) {
        run.advance_to(frame).unwrap();
        let lowest = run.readout("lowest");
        assert!(lowest > -1e-12 && run.readout("total") <= start, "step {frame}");
        landed |= lowest < 1e-9;
        rebound = rebound.max(if landed { lowest } else { 0.0 });
    }
    assert!(rebound > 0.1, "{rebound}");
    assert_readouts(&run, "lowest kinetic", &[0.0, 0.0], 1e-6 * start);
}

#[test]
fn a_smooth_floor_leaves_the_sideways_speed_alone() {
    let mut run = SOLUTION.open::<ElasticFloor>(&["friction=0", "throw=2", "height=0.2"]);
    let start = run.readout("x");
    run.advance_to(2500).unwrap();
    assert_readouts(&run, "x", &[start + 2.0 * run.cx.time], 1e-9);
}

fn vector() -> impl Strategy<Value = Vector2<f64>> {
    prop::array::uniform2(-3.0..3.0).prop_map(Vector2::from)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn contact_adds_no_energy_to_a_vertex_that_began_above_the_floor(
        from in vector(), momentum in vector(), friction in 0.0..2.0,
    ) {
        let after = contact(Bob { position: from.abs() + momentum, momentum }, 0.5, friction, 0.5);
        prop_assert!(after.position.y > -1e-12 && after.momentum.norm() <= momentum.norm() + 1e-12);
    }

    #[test]
    fn full_damping_leaves_no_pair_moving_apart_and_adds_no_energy(
        pairs in prop::collection::vec((vector(), vector()), 2..9),
    ) {
        let (positions, momenta) = pairs.into_iter().unzip();
        let before = Vertices { positions, momenta };
        let Vertices { positions, momenta } = damp(&before, 0.0);
        for (a, b) in (0..momenta.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            prop_assert!((momenta[a] - momenta[b]).dot(&(positions[a] - positions[b])).abs() < 1e-10);
        }
        let energy = |momenta: &[Vector2<f64>]| momenta.iter().map(Vector2::norm_squared).sum::<f64>();
        prop_assert!(energy(&momenta) <= energy(&before.momenta) + 1e-12);
    }
}
