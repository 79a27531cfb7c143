//! A large cloth's bands, and the substeps that a cloth is given.

use given::scenes::Cloth;
use given::*;
use testing::Open;

use super::SOLUTION;
use crate::rules::extra_cloth;

#[test]
fn a_large_cloth_has_the_same_bits_on_any_threads() {
    let [one, two, three] = [1, 2, 3].map(|threads| {
        parallel::with_threads(threads, || {
            let mut run = SOLUTION.open::<Cloth>(&["side=98", "stiffness=5", "ball=1.4", "gravity=30"]);
            run.advance_to(12).unwrap();
            serde_json::to_string(run.state()).unwrap()
        })
    });
    assert!(one == two && one == three);
}

#[test]
fn the_bands_give_the_forces_of_the_whole_sheet() {
    const SIDE: usize = 50;
    /// Asks for the derivative of a crumpled sheet, and holds it to one call of the rule on every spring.
    fn probe(state: &DVector<f64>, time: f64, _: f64, derivative: Derivative) -> DVector<f64> {
        let crumpled = DVector::from_fn(state.len(), |index, _| state[index] + 0.01 * (index as f64).sin());
        let vectors: Vec<_> = crumpled.as_slice().chunks(3).map(Vector3::from_column_slice).collect();
        let (positions, velocities) = vectors.split_at(SIDE * SIDE);
        let springs = extra_cloth::springs(SIDE, 3.0 / (SIDE - 1) as f64);
        let fabric = Fabric { stiffnesses: [75.0, 7.5, 3.75], damping: 0.001 };
        let forces = extra_cloth::spring_forces(positions, velocities, &springs, &fabric);
        let inverse_mass = (0.2 * (3.0 / SIDE as f64).powi(2)).recip();
        let accelerations: Vec<_> = forces.iter().map(|force| force * inverse_mass).collect();
        let expected = velocities.iter().chain(&accelerations).flatten();
        assert!(derivative(time, &crumpled).iter().eq(expected));
        crumpled
    }
    let settings = ["side=50", "pins=none", "wind=0", "gravity=0", "divide=false"];
    let mut run = Rules { runge_kutta: Some(probe), ..SOLUTION }.open::<Cloth>(&settings);
    run.advance_to(1).unwrap();
    assert!(run.readout("kinetic") > 0.0);
}

#[test]
fn the_substeps_suffice_at_light_or_heavy_damping_and_half_as_many_do_not() {
    let substeps_if_calm = |damping: f64, more: &[&str]| {
        let damping = format!("damping={damping}");
        let mut run = SOLUTION.open::<Cloth>(&[&["side=12", "stiffness=1200", "ball=0", &damping], more].concat());
        while run.cx.time < 1.0 {
            if run.advance_to(run.cx.frame + 1).is_err() || run.readout("stretch") > 0.1 {
                return None;
            }
        }
        Some(run.readout("parts"))
    };
    for damping in [0.0, 0.001, 0.01] {
        let substeps = substeps_if_calm(damping, &["dt=0.04"]).unwrap_or_else(|| panic!("{damping} s blew up"));
        let longer = format!("dt={}", 0.04 / (substeps / 2.0));
        assert_eq!(substeps_if_calm(damping, &["divide=false", &longer]), None, "{damping} s, {substeps} substeps");
    }
}
