//! The substeps that a cloth is given.

use given::scenes::Cloth;
use testing::Open;

use super::SOLUTION;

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
