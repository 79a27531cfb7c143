//! Carries fields along the flow, with the rules `trace-back`, `advect` and `sample`.

use authoring::Result;

use crate::{Field, Rules, Sampler, Vector2, Velocity, VelocityAt};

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
    /// Traces the flow through the centre of each cell.
    pub fn trace(rules: &Rules, velocity: &Velocity, dt: f64, scheme: Scheme) -> Self {
        let (cells, Velocity { u, v }) = (velocity.cells(), velocity);
        let trace_with = |dt, velocity_at: VelocityAt| {
            cells.with_values(|i, j| rules.trace_back(cells.position(i, j), velocity.at_centre(i, j), velocity_at, dt))
        };
        let trace = |dt| {
            let sample = bare_sample(rules, u);
            quietly(|| trace_with(dt, &|point| Vector2::new(sample(u, point), sample(v, point))))
                .unwrap_or_else(|| trace_with(dt, &|point| velocity.at(rules, point)))
        };
        Self { departures: trace(dt), arrivals: (scheme == Scheme::MacCormack).then(|| trace(-dt)) }
    }

    /// The field a step later. MacCormack's scheme gives way to the plain one until it is written.
    pub fn carry(&self, rules: &Rules, old: &Field) -> Result<Field> {
        let along = |field: &Field, points: &Field<Vector2<f64>>| {
            let sample = bare_sample(rules, field);
            quietly(|| rules.advect(field, points, sample)).unwrap_or_else(|| {
                for &point in &points.values {
                    rules.sample(field, point);
                }
                rules.advect(field, points, sample)
            })
        };
        let forwards = |field: &Field| along(field, &self.departures);
        let corrected = self.arrivals.as_ref().and_then(|arrivals| {
            authoring::attempt(|| rules.maccormack(old, &forwards, &|field| along(field, arrivals), &self.departures))
        });
        match corrected {
            Some(new) => old.same_shape(new, "maccormack"),
            None => old.same_shape(forwards(old), "advect"),
        }
    }

    /// Lets the velocity carry itself along these paths, which lead to the centres.
    pub fn carry_velocity(&self, rules: &Rules, velocity: &mut Velocity) -> Result<()> {
        for component in velocity.components_mut() {
            let arrivals = self.arrivals.as_ref().map(|arrivals| between(arrivals, component));
            *component = Self { departures: between(&self.departures, component), arrivals }.carry(rules, component)?;
        }
        Ok(())
    }
}

/// The function `sample` itself. Calling it through `rules` notes each call, which takes a quarter of their time.
fn bare_sample(rules: &Rules, field: &Field) -> Sampler {
    // One noted call comes first, so that a `sample` that is unwritten or never returns is named.
    rules.sample(field, field.position(1, 1));
    rules.sample.expect("it has just been called")
}

/// Gives nothing if a rule fails. The caller then repeats the `work` through `rules`, which names the culprit.
fn quietly<T>(work: impl FnOnce() -> T) -> Option<T> {
    authoring::catch(&[], work).ok()
}

/// A face's path is the mean of those of the two centres beside it. That keeps second order, and saves tracing it.
fn between(points: &Field<Vector2<f64>>, faces: &Field) -> Field<Vector2<f64>> {
    let mut values = Vec::with_capacity(faces.values.len());
    let mean = |(first, second): (&Vector2<f64>, &Vector2<f64>)| {
        Vector2::new(0.5 * (first.x + second.x), 0.5 * (first.y + second.y))
    };
    // The outermost faces have only one centre beside them, and stay where they are.
    for j in 0..faces.rows {
        if faces.stagger.axis() == 0 {
            values.push(faces.position(0, j));
            values.extend(points.row(j).iter().zip(&points.row(j)[1..]).map(mean));
            values.push(faces.position(faces.columns - 1, j));
        } else if j == 0 || j == faces.rows - 1 {
            values.extend((0..faces.columns).map(|i| faces.position(i, j)));
        } else {
            values.extend(points.row(j - 1).iter().zip(points.row(j)).map(mean));
        }
    }
    Field { stagger: faces.stagger, dx: faces.dx, columns: faces.columns, rows: faces.rows, values }
}

/// Where the flow takes a `point` in `dt`. That is tracing back, with time reversed.
#[inline]
pub fn drift(rules: &Rules, velocity: &Velocity, point: Vector2<f64>, dt: f64) -> Vector2<f64> {
    rules.trace_back(point, velocity.at(rules, point), &|at| velocity.at(rules, at), -dt)
}
