//! Carries fields along the flow, with the rules `trace-back`, `advect` and `sample`.

use authoring::Result;

use crate::{Field, Rules, Vector2, Velocity};

authoring::choice! {
    /// How fields are carried.
    pub enum Scheme {
        SemiLagrangian = "semi-lagrangian",
        MacCormack = "maccormack",
    }
}

/// The paths that lead to one set of samples. Every field on those samples can share them.
pub struct Paths {
    departures: Field<Vector2<f64>>,
    /// Where each sample is going, which only MacCormack's scheme needs.
    arrivals: Option<Field<Vector2<f64>>>,
}

impl Paths {
    /// Traces the flow through each of `field`'s samples.
    pub fn to(rules: &Rules, field: &Field, velocity: &Velocity, dt: f64, scheme: Scheme) -> Self {
        let trace = |dt: f64| {
            field.with_values(|i, j| {
                let point = field.position(i, j);
                if !field.is_inner(i, j) {
                    return point;
                }
                rules.trace_back(point, velocity.at_sample(field.stagger, i, j), &|at| velocity.at(rules, at), dt)
            })
        };
        Self { departures: trace(dt), arrivals: (scheme == Scheme::MacCormack).then(|| trace(-dt)) }
    }

    /// The field a step later. MacCormack's scheme gives way to the plain one until it is written.
    pub fn carry(&self, rules: &Rules, old: &Field) -> Result<Field> {
        let along = |field: &Field, points| rules.advect(field, points, &|field, point| rules.sample(field, point));
        let forwards = |field: &Field| along(field, &self.departures);
        let corrected = self.arrivals.as_ref().and_then(|arrivals| {
            authoring::attempt(|| rules.maccormack(old, &forwards, &|field| along(field, arrivals), &self.departures))
        });
        match corrected {
            Some(new) => old.same_shape(new, "maccormack"),
            None => old.same_shape(forwards(old), "advect"),
        }
    }
}

/// The velocity after it has carried itself for `dt`.
pub fn carry_velocity(rules: &Rules, velocity: &Velocity, dt: f64, scheme: Scheme) -> Result<Velocity> {
    let carry = |component| Paths::to(rules, component, velocity, dt, scheme).carry(rules, component);
    Ok(Velocity { u: carry(&velocity.u)?, v: carry(&velocity.v)? })
}

/// Where the flow takes a `point` in `dt`. That is tracing back, with time reversed.
#[inline]
pub fn drift(rules: &Rules, velocity: &Velocity, point: Vector2<f64>, dt: f64) -> Vector2<f64> {
    rules.trace_back(point, velocity.at(rules, point), &|at| velocity.at(rules, at), -dt)
}
