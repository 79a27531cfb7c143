//! Spreads momentum with the rule `viscosity`, in steps short enough for it to be stable.

use authoring::RuleTable;

use crate::{Field, Rules, Velocity};

/// The most that ν dt / dx² may be in one step. Above a quarter, the finest ripples grow.
const MAX_DIFFUSION_NUMBER: f64 = 0.22;

/// Lets `viscosity` act for `dt`. After each substep, `settle` is given the velocity and that substep's share of `dt`.
pub fn diffuse(rules: &Rules, velocity: &mut Velocity, viscosity: f64, dt: f64, settle: impl Fn(&mut Velocity, f64)) {
    let dx = velocity.u.dx;
    let substeps = (viscosity * dt / (dx * dx) / MAX_DIFFUSION_NUMBER).ceil();
    for _ in 0..substeps as usize {
        for component in velocity.components_mut() {
            *component = substep(rules, component, viscosity, dt / substeps);
        }
        settle(velocity, substeps.recip());
    }
}

fn substep(rules: &Rules, old: &Field, viscosity: f64, dt: f64) -> Field {
    let mut new = old.with_all(0.0);
    new.for_each_band(|mut band| {
        Rules::in_one_call("viscosity", rules.viscosity, |diffuse| {
            let mut sum = 0.0;
            for (j, row) in band.each_row() {
                row.copy_from_slice(old.row(j));
                if old.is_inner(1, j) {
                    for (i, value) in (1..old.columns - 1).zip(&mut row[1..]) {
                        *value = diffuse(old, i, j, viscosity, dt);
                        sum += *value;
                    }
                }
            }
            sum
        });
    });
    new
}
