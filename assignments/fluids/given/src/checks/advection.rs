use authoring::Align;
use grading::prelude::*;

use super::shared::{STAGGERS, Samples, cell_size, signed_pair, weighed};
use super::views;
use crate::{Field, Rules, Stagger};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![advect(), maccormack()]
}

/// A field, all of which moves by `shift` in a step.
#[derive(Serialize, Deserialize)]
struct Shifted {
    stagger: Stagger,
    dx: f64,
    shift: Vector2<f64>,
    old: Samples,
}

impl Shifted {
    fn typed<const N: usize>(shift: f64, rows: &[[i32; N]]) -> Self {
        Self { stagger: Stagger::Centre, dx: 2.0, shift: Vector2::x() * shift, old: Samples::typed(rows) }
    }

    /// One case for each stagger, whose shift along each axis is so many `cells`.
    fn random(random: &mut Random, cells: std::ops::Range<f64>, old: fn(&mut Random) -> Samples) -> Vec<Self> {
        let case = |stagger| {
            let dx = cell_size(random);
            Self { stagger, dx, shift: dx * signed_pair(random, cells.clone()), old: old(random) }
        };
        STAGGERS.map(case).into()
    }

    fn field(&self) -> Field {
        self.old.field(self.stagger, self.dx)
    }

    fn departures(&self) -> Field<Vector2<f64>> {
        let field = self.field();
        field.with_values(|i, j| field.position(i, j) - self.shift)
    }

    fn draw(&self, new: &Samples, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
        let field = self.field();
        views::draw_field(canvas, &field);
        let start = field.position(1, 1) - self.shift;
        canvas.arrow(start, self.shift, Color::GREEN);
        canvas.label(start, "one step", Color::GREEN, Align::Above);
        views::draw_bars(canvas, &field, &new.values(), "the new field; numbers: the old one")
    }
}

fn advect() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Each new sample asks one question: what did the old field hold where my fluid came from?",
        "Read only from `old`, and write only to a new field. `old.with_values(|i, j| …)` makes one.",
    ];
    let step = |rules: &Rules, case: &Shifted, field: &Field| rules.advect(field, &case.departures(), weighed);
    let cases = |random: &mut Random| Shifted::random(random, 0.3..1.4, |random| Samples::random(random, [4, 3]));
    let values =
        Check::new("values", 4, cases, move |rules: &Rules, case| Samples::of(&step(rules, case, &case.field())))
            .example(Shifted::typed(1.0, &[[0, 8, 0, 0], [4, 0, 0, 2]]))
            .snapshot(Tolerance::FIVE_DIGITS)
            .shown(|case| views::over_field(&case.field()), Shifted::draw);

    let long_steps = |random: &mut Random| Shifted::random(random, 1.2..1.8, |random| Samples::random(random, [4, 3]));
    let probe = move |rules: &Rules, case: &Shifted| {
        let first = step(rules, case, &case.field());
        vec![Samples::of(&first), Samples::of(&step(rules, case, &first))]
    };
    let bounded = Check::series("no-new-extremes", 2, "step", long_steps, probe)
        .example(Shifted::typed(3.0, &[[2, 8, 8, 2], [2, 8, 8, 2]]))
        .law(|case, steps, verdict| {
            let old = case.old.values();
            let (lowest, highest) =
                (old.iter().copied().fold(f64::MAX, f64::min), old.iter().copied().fold(f64::MIN, f64::max));
            for (step, new) in steps.iter().enumerate() {
                verdict
                    .at(step)
                    .require(new.values().len() == old.len(), "The new field must have the old one's samples.");
                verdict.explained(
                    "Advection only moves values about, so none can leave the old range, however long the step.",
                    |verdict| {
                        for value in new.values() {
                            verdict.near("A new value", value, value.clamp(lowest, highest), Tolerance::FIVE_DIGITS);
                        }
                    },
                );
            }
        })
        .shown(|case| views::over_field(&case.field()), Shifted::draw);
    Task::required("advect", HINTS).check(values).check(bounded)
}

fn maccormack() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Going forwards and then backwards should give `old` again. What it gives instead holds the error of two steps.",
        "Correct the forward result by half of that error. Mind its sign: a peak that was blurred must grow again.",
        "For the limiter, find the four samples as `sample` does, but around the departure point.",
    ];
    // Only the samples that are a `margin` from the edges are compared, since the limiter has a choice at an edge.
    let probe = |margin: usize| {
        move |rules: &Rules, case: &Shifted| {
            let carry = |field: &Field, sign: f64| {
                field.with_values(|i, j| weighed(field, field.position(i, j) - sign * case.shift))
            };
            let old = case.field();
            let new =
                rules.maccormack(&old, &|field| carry(field, 1.0), &|field| carry(field, -1.0), &case.departures());
            let inner = Samples::of(&new).bottom_first_rows.into_iter().take(old.rows - margin).skip(margin);
            Samples {
                bottom_first_rows: inner
                    .map(|row| row.into_iter().take(old.columns - margin).skip(margin).collect())
                    .collect(),
            }
        }
    };
    let bowl = |random: &mut Random| {
        let (slope, curve) = (signed_pair(random, 4.0..6.0), random.range(0.3..0.5));
        Samples::from_fn([6, 5], |i, j| {
            let place = Vector2::new(i as f64 - 2.5, j as f64 - 2.0);
            slope.dot(&place) + curve * place.norm_squared()
        })
    };
    // The flow is uphill along x, so that a limiter which reads the wrong field has nothing to clamp here.
    let smooth = move |random: &mut Random| {
        let mut cases = Shifted::random(random, 0.3..0.7, bowl);
        for Shifted { shift, old, .. } in &mut cases {
            shift.x = shift.x.copysign(old.bottom_first_rows[2][3] - old.bottom_first_rows[2][2]);
        }
        cases
    };
    let values = Check::new("values", 4, smooth, probe(2))
        .example(Shifted::typed(1.0, &[[0, 4, 16, 36, 64, 100]; 5]))
        .without_experiments()
        .snapshot(Tolerance::FIVE_DIGITS);
    // One ridge is above zero and one below, so that neither end of the range can be taken for zero.
    let rough = |random: &mut Random| {
        let below_zero = Shifted { stagger: Stagger::XFace, ..Shifted::typed(1.0, &[[-10, -10, -2, -2, -10, -10]; 3]) };
        let noisy = Shifted::random(random, 0.1..0.4, |random| Samples::random(random, [8, 6]));
        [below_zero].into_iter().chain(noisy).collect()
    };
    let limiter = Check::new("limiter", 3, rough, probe(1))
        .example(Shifted::typed(1.0, &[[2, 2, 10, 10, 2, 2]; 3]))
        .without_experiments()
        .covers("at a sharp edge, where the limiter acts")
        .snapshot(Tolerance::FIVE_DIGITS);
    Task::extra_credit("maccormack", HINTS).check(values).check(limiter)
}
