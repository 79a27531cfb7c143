//! Clues from which of a result's numbers are right, and from right numbers in the wrong places.

use std::collections::BTreeSet;

use super::factors::times;
use super::fields::{self, agree, dot, largest};
use super::parts::{Part, Sample};
use super::{joined, listed};

/// The names of a vector's components. nalgebra stores a quaternion in this order too.
const AXES: [&str; 4] = ["x", "y", "z", "w"];

/// The expected numbers, in another order or with other signs. It has no capital and no full stop.
pub(super) fn rearranged(part: &Part) -> Option<String> {
    let (noun, width) = (part.noun(), part.width);
    let is_moved = |source: &dyn Fn(usize, usize) -> usize| {
        part.follows(|Sample { expected, .. }| {
            (0..expected.len()).map(|index| expected.get(source(index, expected.len())).copied()).collect()
        })
    };
    if is_moved(&|index, count| if count == width * width { index % width * width + index / width } else { count }) {
        return Some(format!("your {noun} is the transpose of the expected one"));
    }
    if is_moved(&|index, count| (count / width).wrapping_sub(1 + index / width) * width + index % width) {
        return Some(format!("your {noun} has the right entries in reverse order"));
    }
    let sorted =
        |numbers: &[f64], length: usize| -> Vec<f64> { numbers.chunks(length).flat_map(fields::sorted).collect() };
    let is_shuffled = |length: fn(&Sample) -> usize| {
        part.is_matrix()
            && part.always(|one| agree(&sorted(&one.actual, length(one)), &sorted(&one.expected, length(one))))
    };
    if is_shuffled(|sample| sample.width) {
        return Some(format!("your {noun} has the right numbers in each row, but in the wrong columns"));
    } else if is_shuffled(|sample| sample.expected.len()) {
        return Some(format!("your {noun} has the right numbers in the wrong places"));
    }
    moved_axes(part).map(|moves| format!("in your {noun}, {moves}"))
}

/// Words such as "x is minus the expected z", for each component that is wrong.
pub(super) fn moved_axes(part: &Part) -> Option<String> {
    let mut findings = Vec::new();
    for axis in (0..part.width).filter(|&axis| part.has_axes() && !holds(part, axis, axis, 1.0)) {
        let last = part.wrong().last()?;
        let own = component(&last.actual, part.width, axis);
        let relation = |source: usize| {
            let expected = component(&last.expected, part.width, source);
            let factor = dot(&own, &expected) / dot(&expected, &expected);
            let words = if (factor - 1.0).abs() < 1e-4 { String::new() } else { format!(" {}", times(factor)) };
            holds(part, axis, source, factor).then(|| format!("is the expected {}{words}", AXES[source]))
        };
        let is_zero = holds(part, axis, axis, 0.0);
        let finding =
            if is_zero { "is zero".into() } else { (0..part.width).filter_map(relation).min_by_key(String::len)? };
        findings.push(format!("{} {finding}", AXES[axis]));
    }
    (!findings.is_empty() && part.wrong().count() >= 2).then(|| listed(&findings))
}

/// The components, the entries of a list, or the places in a matrix, to which the error keeps.
pub(super) fn partly_right(part: &Part) -> Option<String> {
    // Each wrong number's row, its column, and how many rows there are. A vector is one row, and so is a scalar.
    let (mut wrong, mut right) = (BTreeSet::new(), BTreeSet::new());
    for sample in part.wrong() {
        let width = if part.is_matrix() { sample.width } else { part.width };
        let allowed = (1e-7 + 3e-5 * largest(&sample.expected)).min(0.002 * largest(&sample.error()));
        for (index, error) in sample.error().into_iter().enumerate() {
            let place = [index / width, index % width, sample.expected.len() / width];
            if error.abs() > allowed {
                wrong.insert(place);
            } else if sample.expected[index] != 0.0 && !is_given(sample, sample.expected[index]) {
                // A zero, or a number that is only passed on, is right by default and would tell nothing.
                right.insert(place);
            }
        }
    }
    let only = |holds: &dyn Fn(&[usize; 3]) -> bool| {
        part.wrong().count() >= 2 && wrong.iter().all(holds) && !right.iter().all(holds)
    };
    let [rows, columns] = [0, 1].map(|side| wrong.iter().map(|place| place[side]).collect::<BTreeSet<_>>());
    let numbers = |set: &BTreeSet<usize>| listed(&set.iter().map(usize::to_string).collect::<Vec<_>>());
    let plural = |set: &BTreeSet<usize>| if set.len() == 1 { "" } else { "s" };
    let is_steady = part.samples.iter().all(|sample| sample.expected.len() == part.samples[0].expected.len());
    let item = if part.has_axes() { "vector" } else { "number" };

    let mut places = Vec::new();
    if part.is_matrix() && is_steady {
        let is_square = part.samples[0].expected.len() == part.width * part.width;
        if wrong.len() > 1 && is_square && only(&|[row, column, _]| row == column) {
            places.push("on the diagonal".into());
        } else if wrong.len() > 1 && is_square && only(&|[row, column, _]| row != column) {
            places.push("off the diagonal".into());
        }
        for (side, name, set) in [(0, "row", &rows), (1, "column", &columns)] {
            if set.len() <= 3 && only(&|place| set.contains(&place[side])) {
                places.push(format!("in {name}{} {}", plural(set), numbers(set)));
            }
        }
    } else if !part.is_matrix() {
        if part.has_axes() && only(&|[_, column, _]| columns.contains(column)) {
            places.push(format!("in {}", listed(&columns.iter().map(|&axis| AXES[axis].into()).collect::<Vec<_>>())));
        }
        // In a longer list the entries may be nested, and then their indices would not be the student's.
        let is_short = is_steady && wrong.iter().all(|[.., count]| *count <= 4);
        if is_short && only(&|[row, ..]| rows.contains(row)) {
            let rows: Vec<_> = rows.iter().map(usize::to_string).collect();
            places.push(format!("in the {item} at index {}", joined(&rows, "or")));
        } else if only(&|[row, ..]| *row == 0) {
            places.push(format!("in the first {item} of the list"));
        } else if only(&|[row, _, count]| row + 1 == *count) {
            places.push(format!("in the last {item} of the list"));
        } else if only(&|[row, _, count]| *row == 0 || row + 1 == *count) {
            places.push(format!("in the first or last {item} of the list"));
        } else if right.iter().all(|[row, ..]| *row == 0) && only(&|[row, ..]| *row > 0) {
            places.push(format!("after the first {item} of the list"));
        }
    }
    (!places.is_empty()).then(|| format!("Your {} is wrong only {}.", part.noun(), places.join(", and only ")))
}

/// Entries of a list that are left as they were given, where the others have been worked out rightly.
pub(super) fn passed_over(part: &Part) -> Option<String> {
    let width = if part.has_axes() { part.width } else { 1 };
    let list = part.inputs.iter().find(|input| {
        let mut is_ever_changed = false;
        for sample in part.wrong() {
            let Some(given) =
                fields::find(&sample.fields, &input.name).filter(|given| given.numbers.len() == sample.actual.len())
            else {
                return false;
            };
            for ((own, right), old) in
                sample.actual.chunks(width).zip(sample.expected.chunks(width)).zip(given.numbers.chunks(width))
            {
                if own != old && !agree(own, right) {
                    return false;
                }
                is_ever_changed |= own != old;
            }
        }
        is_ever_changed && part.wrong().any(|sample| sample.actual.len() > 4)
    })?;
    Some(format!(
        "Each wrong entry of your {} is just as it was in `{}`. Look at where your loop starts and stops, and at what \
         it skips.",
        part.noun(),
        list.name
    ))
}

/// A matrix that is not symmetric, though every expected one is.
pub(super) fn lopsided(part: &Part) -> Option<String> {
    let is_symmetric = |numbers: &[f64]| {
        let transposed: Vec<_> = (0..part.width).flat_map(|column| component(numbers, part.width, column)).collect();
        numbers.len() == part.width * part.width && agree(numbers, &transposed)
    };
    let should_be = part.is_matrix() && part.samples.iter().all(|sample| is_symmetric(&sample.expected));
    (should_be && part.always(|sample| !is_symmetric(&sample.actual))).then(|| {
        format!(
            "Your {} is not symmetric, and should be. Look at each transpose, and at the entries that mirror each \
             other.",
            part.noun()
        )
    })
}

/// Compares the total of a list of amounts, such as masses, with the expected one.
pub(super) fn shared_out(part: &Part) -> Option<String> {
    let are_amounts =
        |sample: &Sample| sample.expected.len() >= 4 && sample.expected.iter().all(|&amount| amount >= 0.0);
    if part.has_axes() || !part.samples.iter().all(are_amounts) {
        return None;
    }
    let has_the_total = |sample: &Sample| agree(&[sample.actual.iter().sum()], &[sample.expected.iter().sum()]);
    let finding = if part.always(has_the_total) {
        "has the right total, but shares it out wrongly. Look at which entry gets which share"
    } else if part.always(|sample| sample.error().iter().all(|&error| error < 1e-6)) {
        "is too small wherever it is wrong, as when a share is left out or overwritten"
    } else if part.name.starts_with("mass") && part.always(|sample| !has_the_total(sample)) {
        "has the wrong total. Look at each weight, and at whether the shares of one item add up to the whole"
    } else {
        return None;
    };
    Some(format!("Your {} {finding}.", part.noun()))
}

fn is_given(sample: &Sample, number: f64) -> bool {
    sample.fields.iter().any(|field| field.numbers.contains(&number))
}

fn component(numbers: &[f64], width: usize, axis: usize) -> Vec<f64> {
    numbers.iter().skip(axis).step_by(width).copied().collect()
}

/// Whether, in every wrong case, the actual `axis` is `factor` times the expected `source`.
fn holds(part: &Part, axis: usize, source: usize, factor: f64) -> bool {
    part.wrong().all(|sample| {
        let allowed = (1e-7 + 3e-5 * largest(&sample.expected)).min(0.002 * largest(&sample.error()));
        let (own, wanted) =
            (component(&sample.actual, part.width, axis), component(&sample.expected, part.width, source));
        own.into_iter().zip(wanted).all(|(own, wanted)| (own - factor * wanted).abs() <= allowed)
    })
}
