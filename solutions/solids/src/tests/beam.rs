//! Holds the beam to the classical theories.

use given::scenes::Beam;

use super::*;

/// Where the tip comes to rest. A few very long steps get there.
fn resting_tip(settings: &str) -> f64 {
    let mut run = SOLUTION.open::<Beam>(&Vec::from_iter(settings.split(' ').chain(["dt=10"])));
    run.advance_to(3).unwrap();
    run.readout("tip")
}

/// q L⁴ / 8 E I + q L² / 2 k G A, for the default beam.
fn timoshenko(young: f64, poisson: f64) -> f64 {
    let (area, shear_modulus) = (0.2 * 0.2, young / (2.0 * (1.0 + poisson)));
    let (load, inertia) = (1000.0 * 9.8 * area, area * area / 12.0);
    load * 16.0 / (8.0 * young * inertia) + load * 4.0 / (2.0 * 5.0 / 6.0 * shear_modulus * area)
}

#[test]
fn a_hanging_beam_stretches_as_its_weight_says() {
    for (settings, expected) in [
        ("cells=2", 1000.0 * 9.8 * 4.0 / 8e7),
        ("cells=1 young=2e11 density=7800", 7800.0 * 9.8 * 4.0 / 4e11),
        ("cells=3 length=1 thickness=0.3 young=1e6 gravity=3", 1000.0 * 3.0 / 2e6),
        ("elasticity=corotated", 1000.0 * 9.8 * 4.0 / 8e7),
    ] {
        assert_near(resting_tip(&format!("hang=true poisson=0 {settings}")) / expected, 1.0, 0.01);
    }
}

#[test]
fn a_bent_beam_is_too_stiff_and_converges_on_timoshenko() {
    let shares = [2, 3, 4, 6].map(|cells| resting_tip(&format!("cells={cells}")) / timoshenko(4e7, 0.3));
    // These are from a linear finite-element solve of the same meshes, made apart from the kit with SciPy.
    for (share, linear) in shares.into_iter().zip([0.6035, 0.7594, 0.8481, 0.9206]) {
        assert_near(share, linear, 0.005);
    }
    // The error falls as the square of the cell's size.
    assert_near((36.0 * shares[3] - 16.0 * shares[2]) / 20.0, 1.0, 0.03);
    assert_near(resting_tip("young=1e10 poisson=0") / timoshenko(1e10, 0.0), 0.5761, 1e-3);
}

#[test]
fn the_default_beam_settles_within_five_seconds_beside_the_theory() {
    let mut run = SOLUTION.open::<Beam>(&[]);
    run.advance_to(250).unwrap();
    assert_readouts(&run, "tip theory", &[resting_tip("cells=2"), timoshenko(4e7, 0.3)], 1e-5);
}

#[test]
fn the_explicit_step_blows_up_where_the_implicit_one_is_calm() {
    let mut explicit = SOLUTION.open::<Beam>(&["method=explicit"]);
    assert!(explicit.advance_to(10).unwrap_err().to_string().contains("has blown up"));
    let [tip] = greatest(&mut SOLUTION.open::<Beam>(&[]), 50, ["tip"]);
    assert!(tip < timoshenko(4e7, 0.3));
}

#[test]
fn backward_euler_converges_on_the_explicit_step_at_first_order_and_bdf2_is_closer() {
    let tip = |method: &str, steps: u64| {
        let (method, dt) = (format!("method={method}"), format!("dt={}", 0.2 / steps as f64));
        let mut run = SOLUTION.open::<Beam>(&["cells=1", "young=1e7", "damping=0", &method, &dt]);
        run.advance_to(steps).unwrap();
        run.readout("tip")
    };
    let exact = tip("explicit", 8000);
    let error = |method, steps| (tip(method, steps) - exact).abs();
    assert_near(error("implicit", 40) / error("implicit", 80), 2.0, 0.4);
    assert!(error("bdf2", 80) < error("implicit", 80) / 4.0);
}

#[test]
fn bdf2_follows_an_oscillator_at_second_order() {
    let error = |steps: u32| {
        let dt = 2.0 / f64::from(steps);
        let state = |x: f64, v: f64| given::Step {
            positions: vec![x * Vector3::x()],
            velocities: vec![v * Vector3::x()],
            masses: vec![1.0],
            dt,
        };
        let (mut before, mut now) = (state(dt.cos(), dt.sin()), state(1.0, 0.0));
        for _ in 0..steps {
            let from = rules::extra_bdf2::bdf2(&before, &now);
            let (x, v, h) = (from.positions[0].x, from.velocities[0].x, from.dt);
            let next = (x + h * v) / (1.0 + h * h);
            before = std::mem::replace(&mut now, state(next, (next - x) / h));
        }
        now.positions[0].x - 2f64.cos()
    };
    assert_near(error(100) / error(200), 4.0, 0.1);
}

#[test]
fn a_force_taken_for_a_gradient_is_explained() {
    let mut run = with_mistake("gradient", "the force in place of the gradient").open::<Beam>(&[]);
    assert!(run.advance_to(5).unwrap_err().to_string().contains("a force is minus a gradient"));
}

#[test]
fn a_beam_that_is_too_large_is_refused() {
    let error = Run::<Beam>::open(SOLUTION, &[], &["cells=6", "length=8"]).err().unwrap();
    assert!(error.to_string().contains("lower `cells`"));
}
