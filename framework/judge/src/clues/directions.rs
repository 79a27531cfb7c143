//! Clues from the directions and lengths of vectors.

use numerics::nalgebra::{Quaternion, UnitQuaternion, Vector3};

use super::factors::ratio;
use super::fields::{self, agree, difference, dot, length, scaled};
use super::inputs::{Input, Kind};
use super::parts::{Part, Sample};

/// A vector turned by the quaternion `xyzw` or, if `way` is −1, by its inverse.
pub(super) fn rotated(vector: &[f64], xyzw: &[f64], way: f64) -> Vec<f64> {
    let turn = UnitQuaternion::new_normalize(Quaternion::new(way * xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
    (turn * Vector3::from_column_slice(vector)).as_slice().into()
}

/// The expected vectors, normalised or in other axes. It has no capital and no full stop.
pub(super) fn turned(part: &Part) -> Option<String> {
    let noun = part.noun();
    let each = |sample: &Sample, change: &dyn Fn(&[f64]) -> Vec<f64>| {
        Some(sample.expected.chunks(part.width).flat_map(change).collect())
    };
    if part.has_axes() && part.follows(|sample| each(sample, &|vector| scaled(vector, length(vector).recip()))) {
        return Some(format!("your {noun} has the right direction, but always a length of 1"));
    }
    for input in
        part.inputs.iter().filter(|input| input.is_single(Kind::Rotation) && part.has_axes() && part.width == 3)
    {
        for (way, words) in [(1.0, ""), (-1.0, "the inverse of ")] {
            let turn = |sample: &Sample| Some(fields::find(&sample.fields, &input.name)?.numbers.clone());
            if part.follows(|sample| turn(sample).and_then(|turn| each(sample, &|vector| rotated(vector, &turn, way))))
            {
                return Some(format!(
                    "your {noun} is in the wrong axes: it is the expected one turned by {words}`{}`",
                    input.name
                ));
            }
        }
    }
    let are_axes = |input: &&Input| input.name.ends_with("axes") && input.width == part.width && part.has_axes();
    part.inputs.iter().filter(are_axes).find_map(|input| {
        let along_axes = |sample: &Sample| {
            let axes = &fields::find(&sample.fields, &input.name)?.numbers;
            each(sample, &|vector| axes.chunks(part.width).map(|axis| dot(axis, vector)).collect())
        };
        part.follows(along_axes).then(|| {
            format!("your {noun} is in the wrong axes: it is the expected one measured along `{}`", input.name)
        })
    })
}

pub(super) fn clue(part: &Part) -> Option<String> {
    if !part.has_axes() {
        return None;
    }
    let origins = part.inputs.iter().filter(|input| input.kind == Kind::Vector).map(|input| Some(input.name.as_str()));
    [None].into_iter().chain(origins).find_map(|origin| compared(part, origin)).or_else(|| direction_of_error(part))
}

/// Whether the length or the direction is right, as measured from the input called `origin`.
fn compared(part: &Part, origin: Option<&str>) -> Option<String> {
    let always = |test: &dyn Fn(&[f64], &[f64]) -> bool| {
        part.always(|sample| {
            let zeros = Some(vec![0.0; sample.actual.len()]);
            let Some(origin) = origin.map_or(zeros, |name| sample.given(name)) else { return false };
            let (actual, expected) = (difference(&sample.actual, &origin), difference(&sample.expected, &origin));
            // A tiny error would pass for one of length, and for one of direction too.
            length(&sample.error()) > 0.001 * length(&expected)
                && actual.chunks(part.width).zip(expected.chunks(part.width)).all(|(a, b)| agree(a, b) || test(a, b))
        })
    };
    // That a normal has length 1 is no news.
    let is_unit = |vector: &[f64]| agree(&[length(vector)], &[1.0]);
    let is_always_unit = part.samples.iter().all(|sample| sample.expected.chunks(part.width).all(is_unit));
    let finding = if always(&|actual, expected| ratio(actual, expected).is_some_and(|ratio| ratio > 0.0)) {
        "has the right direction. The mistake is in the number that scales it"
    } else if always(&|actual, expected| ratio(actual, expected).is_some())
        && !always(&|actual, _| length(actual) == 0.0)
    {
        "lies along the right line. The mistake is in the number that scales it, which can have the wrong sign"
    } else if part.width < 4
        && !is_always_unit
        && always(&|actual, expected| agree(&[length(actual)], &[length(expected)]))
    {
        "has the right length. The mistake is in its direction"
    } else {
        return None;
    };
    let noun = part.noun();
    Some(origin.map_or(format!("Your {noun} {finding}."), |name| {
        format!("The change from `{name}` to your {noun} {finding}.")
    }))
}

fn direction_of_error(part: &Part) -> Option<String> {
    let noun = part.noun();
    for input in part.inputs.iter().filter(|input| input.is_one_vector() && input.width == part.width) {
        let always = |test: &dyn Fn(&[f64], &[f64]) -> bool| {
            part.always(|sample| {
                let line = sample.given(&input.name).unwrap_or_default();
                line.len() == part.width && sample.actual.len() == part.width && test(&sample.error(), &line)
            })
        };
        let cosine = |error: &[f64], line: &[f64]| dot(error, line).abs() / (length(error) * length(line));
        let has_a_part_along = part
            .wrong()
            .any(|sample| sample.given(&input.name).is_some_and(|line| cosine(&sample.expected, &line) > 0.01));
        let name = &input.name;
        if always(&|error, line| cosine(error, line) > 1.0 - 1e-8) {
            return Some(format!("Your {noun} is wrong only in its part along `{name}`."));
        } else if has_a_part_along && always(&|error, line| cosine(error, line) < 1e-4) {
            return Some(format!("Your {noun} is right along `{name}`, and wrong only at right angles to it."));
        }
    }
    None
}
