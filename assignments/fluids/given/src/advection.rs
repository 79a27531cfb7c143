//! Carries fields along the flow, with the rules `trace-back`, `advect` and `sample`.

use authoring::{Result, RuleTable};

use crate::calls::side_by_side;
use crate::grid::MIN_SHARED_CELLS;
use crate::sampling::advect;
use crate::{Field, Rules, Stagger, Vector2, Velocity};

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
        // If several rules are unwritten, this is the one to begin with.
        rules.sample(&velocity.u, velocity.u.position(1, 1));
        let arrivals = || trace(rules, velocity, -dt);
        Self { departures: trace(rules, velocity, dt), arrivals: (scheme == Scheme::MacCormack).then(arrivals) }
    }

    /// The `fields` a step later. `finish` gets each after its index, and `meanwhile` runs beside them all.
    pub fn carry<const N: usize>(
        &self,
        rules: &Rules,
        fields: [&Field; N],
        finish: impl Fn(usize, &mut Field) + Sync,
        meanwhile: impl FnOnce() + Send,
    ) -> Result<[Field; N]> {
        let (finish, mut carried) = (&finish, fields.map(|old| old.with_list(Vec::new())));
        let jobs = fields.into_iter().zip(&mut carried).enumerate().map(|(index, (old, new))| {
            move || {
                *new = match old.stagger {
                    Stagger::Centre => self.carried(rules, old)?,
                    Stagger::XFace | Stagger::YFace => self.to_faces(old).carried(rules, old)?,
                };
                finish(index, new);
                Ok(())
            }
        });
        side_by_side(self.departures.values.len() >= MIN_SHARED_CELLS, jobs, || {
            meanwhile();
            Ok(())
        })?;
        Ok(carried)
    }

    fn to_faces(&self, faces: &Field) -> Self {
        let arrivals = self.arrivals.as_ref().map(|arrivals| between(arrivals, faces));
        Self { departures: between(&self.departures, faces), arrivals }
    }

    /// The field a step later. MacCormack's scheme gives way to the plain one until it is written.
    fn carried(&self, rules: &Rules, old: &Field) -> Result<Field> {
        let forwards = |field: &Field| advect(rules, field, &self.departures);
        let corrected = self.arrivals.as_ref().and_then(|arrivals| {
            let backwards = |field: &Field| advect(rules, field, arrivals);
            authoring::attempt(|| rules.maccormack(old, &forwards, &backwards, &self.departures))
        });
        match corrected {
            Some(new) => old.same_shape(new, "maccormack"),
            None => old.same_shape(forwards(old), "advect"),
        }
    }
}

/// Where the fluid at each centre was `dt` ago.
fn trace(rules: &Rules, velocity: &Velocity, dt: f64) -> Field<Vector2<f64>> {
    let cells = velocity.cells();
    let xs: Vec<f64> = (0..cells.columns).map(|i| cells.position(i, 0).x).collect();
    let mut points = cells.with_all(Vector2::zeros());
    points.for_each_band(|mut band| {
        Rules::in_one_call("trace-back", rules.trace_back, |trace_back| {
            let (sample, mut sum) = (rules.sample, 0.0);
            let velocity_at = move |point| velocity.at_for_trace_back(sample, point);
            for (j, row) in band.each_row() {
                let y = cells.position(0, j).y;
                for ((point, &x), own) in row.iter_mut().zip(&xs).zip(velocity.at_centres(j)) {
                    let found = trace_back(Vector2::new(x, y), own, &velocity_at, dt);
                    (point.x, point.y) = (found.x, found.y);
                    sum += found.x + found.y;
                }
            }
            sum
        });
    });
    points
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
    faces.with_list(values)
}

/// Where the flow takes a `point` in `dt`. That is tracing back, with time reversed.
#[inline]
pub fn drift(rules: &Rules, velocity: &Velocity, point: Vector2<f64>, dt: f64) -> Vector2<f64> {
    rules.trace_back(point, velocity.at(rules, point), &|at| velocity.at(rules, at), -dt)
}
