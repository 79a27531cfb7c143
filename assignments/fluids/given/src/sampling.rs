//! Calls the rule `sample`, which takes a third of a step, so that even the notes of its calls are worth trimming.

use std::cell::Cell;

use authoring::rules::{call, index_of};
use authoring::{FaultKind, RuleTable};
use base::blame;
use base::process::note;

use crate::{Field, Rules, Sampler, Vector2, Velocity};

const SAMPLE: u16 = index_of("sample", Rules::RULES);
const TRACE_BACK: u16 = index_of("trace-back", Rules::RULES);
const ADVECT: u16 = index_of("advect", Rules::RULES);

thread_local! {
    /// The function that [`sample_for_advect`] calls. A [`Sampler`] is a plain function, which cannot carry it.
    static SAMPLER: Cell<Option<Sampler>> = const { Cell::new(None) };
}

impl Velocity {
    /// The velocity at any point, by the rule `sample`.
    #[inline(always)]
    pub(crate) fn at(&self, rules: &Rules, point: Vector2<f64>) -> Vector2<f64> {
        let [u, v] = call(SAMPLE, rules.sample, |sample| self.components_at(sample, point));
        Vector2::new(u, v)
    }

    /// The same, for the rule `trace-back` to call while it is running.
    #[inline(always)]
    pub(crate) fn at_for_trace_back(&self, sample: Option<Sampler>, point: Vector2<f64>) -> Vector2<f64> {
        let [u, v] = within(TRACE_BACK, sample, |sample| self.components_at(sample, point));
        Vector2::new(u, v)
    }

    #[inline(always)]
    fn components_at(&self, sample: Sampler, point: Vector2<f64>) -> [f64; 2] {
        // Copied whole, a point that has just been worked out would stall the processor. Adding zero copies it by parts.
        let copy = || Vector2::new(point.x + 0.0, point.y + 0.0);
        [sample(&self.u, copy()), sample(&self.v, copy())]
    }
}

/// Calls the rule `advect`, with the rule `sample` as its sampler.
pub fn advect(rules: &Rules, old: &Field, departures: &Field<Vector2<f64>>) -> Field {
    SAMPLER.set(rules.sample);
    let mut new = old.with_list(Vec::new());
    call(ADVECT, rules.advect, |advect| {
        new = advect(old, departures, sample_for_advect);
        refuse_unless_finite(&new.values);
    });
    new
}

fn sample_for_advect(field: &Field, point: Vector2<f64>) -> f64 {
    // Unlike `get`, `try_with` is always inlined.
    within(ADVECT, SAMPLER.try_with(Cell::get).unwrap_or(None), |sample| [sample(field, point)])[0]
}

/// Lets `read` use `sample` while the rule `caller` is running, and lays any fault in that to `sample`.
///
/// Only the worker's note can tell which of the two has hung or overflowed the stack, so each call must be noted.
#[inline(always)]
fn within<const N: usize>(caller: u16, sample: Option<Sampler>, read: impl FnOnce(Sampler) -> [f64; N]) -> [f64; N] {
    let on_unwinding = BlameSample;
    note::set_rule(Some(SAMPLE));
    let values = read(sample.unwrap_or_else(|| blame::raise(FaultKind::Unwritten)));
    refuse_unless_finite(&values);
    note::set_rule(Some(caller));
    std::mem::forget(on_unwinding);
    values
}

/// Names `sample` as the running rule when it is dropped, which costs nothing unless there is a fault.
struct BlameSample;

impl Drop for BlameSample {
    fn drop(&mut self) {
        blame::set_running(Some(SAMPLE));
    }
}

/// Only NaN and infinity give NaN when multiplied by zero. With no early exit, several are tested at once.
#[inline(always)]
fn refuse_unless_finite(numbers: &[f64]) {
    if numbers.iter().fold(false, |is_bad, number| is_bad | (0.0 * number).is_nan()) {
        blame::raise(FaultKind::NotFinite);
    }
}
