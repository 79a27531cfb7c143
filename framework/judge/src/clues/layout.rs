//! Clues from which of a result's numbers are right, and from right numbers in the wrong places.

use super::fields::{agree, difference, largest};
use super::{Part, Sample, listed};

/// The names of a vector's components. nalgebra stores a quaternion in this order too.
const AXES: [&str; 4] = ["x", "y", "z", "w"];

/// The expected numbers, in another order or with other signs.
pub(super) fn rearranged(part: &Part) -> Option<String> {
    let (noun, width) = (part.noun(), part.width);
    let is_moved = |source: &dyn Fn(usize, usize) -> usize| {
        part.always(|Sample { actual, expected, .. }| {
            let moved = (0..expected.len()).map(|index| expected.get(source(index, expected.len())).copied());
            moved.collect::<Option<Vec<_>>>().is_some_and(|moved| agree(actual, &moved))
        })
    };
    if is_moved(&|index, count| if count == width * width { index % width * width + index / width } else { count }) {
        return Some(format!("Your {noun} is the transpose of the expected one."));
    }
    if is_moved(&|index, count| (count / width).wrapping_sub(1 + index / width) * width + index % width) {
        return Some(format!("Your {noun} has the right entries in reverse order."));
    }
    if !has_axes(part) {
        return None;
    }
    let mut findings = Vec::new();
    for axis in (0..width).filter(|&axis| !holds(part, axis, axis, 1.0)) {
        let sources = (0..width).flat_map(|source| [(source, 1.0), (source, -1.0)]);
        let (source, sign) = sources.into_iter().find(|&(source, sign)| holds(part, axis, source, sign))?;
        if part.samples.iter().all(|sample| largest(&component(&sample.actual, width, axis)) == 0.0) {
            return None;
        }
        findings.push(format!(
            "{} is {}the expected {}",
            AXES[axis],
            if sign < 0.0 { "minus " } else { "" },
            AXES[source]
        ));
    }
    (!findings.is_empty()).then(|| format!("In your {noun}, {}.", listed(&findings)))
}

/// The components, or the entries of a list, that are right in every case.
pub(super) fn partly_right(part: &Part) -> Option<String> {
    let (noun, width) = (part.noun(), part.width);
    if has_axes(part) {
        let names = |right| {
            let axes = (0..width).filter(|&axis| holds(part, axis, axis, 1.0) == right);
            axes.map(|axis| AXES[axis].to_owned()).collect::<Vec<_>>()
        };
        // A component that is always zero is right by default, and saying so would tell nothing.
        let tells = |axis| part.samples.iter().any(|sample| largest(&component(&sample.expected, width, axis)) > 0.0);
        if !names(false).is_empty() && (0..width).any(|axis| holds(part, axis, axis, 1.0) && tells(axis)) {
            let (right, wrong) = (listed(&names(true)), listed(&names(false)));
            return Some(format!("Your {noun} is right in {right}, and wrong only in {wrong}."));
        }
    }
    let is_square = part.samples.iter().all(|sample| width >= 3 && sample.expected.len() == width * width);
    let only = |may_be_wrong: &dyn Fn(usize, usize) -> bool| {
        // Zeros are right by default, so some other number must be among the right ones.
        let tells = |Sample { expected, .. }: &Sample| {
            (0..expected.len()).any(|index| expected[index] != 0.0 && !may_be_wrong(index, expected.len() / width))
        };
        part.wrong().any(tells)
            && part.always(|Sample { actual, expected, .. }| {
                let (errors, allowed) = (difference(actual, expected), 1e-7 + 3e-5 * largest(expected));
                let mut wrong = (0..errors.len()).filter(|&index| errors[index].abs() > allowed);
                wrong.all(|index| may_be_wrong(index, errors.len() / width))
            })
    };
    let longest = part.wrong().map(|sample| sample.expected.len() / width).max()?;
    let place = if is_square && only(&|index, _| index / width == index % width) {
        "on the diagonal"
    } else if is_square && only(&|index, _| index / width != index % width) {
        "off the diagonal"
    } else if longest >= 2 && only(&|index, _| index / width == 0) {
        "in its first entry"
    } else if longest >= 2 && only(&|index, count| index / width + 1 == count) {
        "in its last entry"
    } else if longest >= 4 && only(&|index, count| index / width == 0 || index / width + 1 == count) {
        "in its first and last entries"
    } else {
        return None;
    };
    Some(format!("Your {noun} is wrong only {place}."))
}

/// Whether the part is made of vectors, rather than of scalars or of the rows of a matrix.
fn has_axes(part: &Part) -> bool {
    (2..=AXES.len()).contains(&part.width) && !part.name.ends_with("rows")
}

fn component(numbers: &[f64], width: usize, axis: usize) -> Vec<f64> {
    numbers.iter().skip(axis).step_by(width).copied().collect()
}

/// Whether the actual `axis` is always `sign` times the expected `source`.
fn holds(part: &Part, axis: usize, source: usize, sign: f64) -> bool {
    part.samples.iter().all(|Sample { actual, expected, .. }| {
        let pairs = component(actual, part.width, axis).into_iter().zip(component(expected, part.width, source));
        pairs.into_iter().all(|(own, wanted)| (own - sign * wanted).abs() <= 1e-7 + 3e-5 * largest(expected))
    })
}
