//! Holds the integrators to their orders and closed forms.

use noether_numerics::nalgebra::DVector;
use noether_numerics::ode::{Integrator, RUNGE_KUTTA_4, try_with};

#[test]
fn each_method_has_its_order_on_a_driven_damped_oscillator() {
    // q̈ = −q − q̇ + cos t is solved by q = sin t.
    let error = |method: Integrator, steps: u32| {
        let dt = 1.0 / f64::from(steps);
        let (q, v) = (0..steps).fold((0.0, 1.0), |state, step| {
            method.step(state, f64::from(step) * dt, dt, |t, q: &f64, v| -q - v + t.cos())
        });
        (q - 1f64.sin()).hypot(v - 1f64.cos())
    };
    for (method, order) in Integrator::ALL.into_iter().zip([1.0, 1.0, 2.0, 4.0]) {
        let measured = (error(method, 50) / error(method, 100)).log2();
        assert!((measured - order).abs() < 0.05, "{method:?} has order {measured}");
    }
}

#[test]
fn euler_gains_energy_where_symplectic_euler_keeps_it() {
    let energy = |method: Integrator| {
        let (q, v) = (0..1000).fold((1.0, 0.0), |state, _| method.step(state, 0.0, 0.1, |_, q: &f64, _| -q));
        q * q + v * v
    };
    assert!((energy(Integrator::Euler) / 1.01f64.powi(1000) - 1.0).abs() < 1e-9);
    assert!((energy(Integrator::SymplecticEuler) - 1.0).abs() < 0.06);
}

#[test]
fn runge_kutta_gives_the_taylor_polynomial_of_growth() {
    let y = RUNGE_KUTTA_4.step(DVector::from_element(3, 1.0), 0.0, 1.0, |_, y| y.clone());
    assert!((y[2] - (1.0 + 1.0 + 1.0 / 2.0 + 1.0 / 6.0 + 1.0 / 24.0)).abs() < 1e-15);
}

#[test]
fn a_step_stops_at_its_first_error() {
    let mut times = Vec::new();
    let result = Integrator::RungeKutta4.try_step((1.0, 0.0), 0.0, 1.0, |time, q: &f64, _| {
        times.push(time);
        if time > 0.0 { Err("too late") } else { Ok(-q) }
    });
    assert_eq!((result, times), (Err("too late"), vec![0.0, 0.5]));
}

#[test]
fn a_stepper_that_knows_no_errors_gets_the_fallback_and_the_first_error_is_returned() {
    let root = |&x: &f64| if x < 0.0 { Err(x) } else { Ok(x.sqrt()) };
    assert_eq!(try_with(root, |_| 0.0, |root| root(&4.0) + root(&9.0)), Ok(5.0));
    let failed =
        try_with(root, |_| 7.0, |root| assert_eq!([4.0, -1.0, -2.0, 9.0].map(|x| root(&x)), [2.0, 7.0, 7.0, 7.0]));
    assert_eq!(failed, Err(-1.0));
}
