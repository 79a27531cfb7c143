//! Clues from how the size of a result compares with the expected one.

use base::number;

use super::fields::{self, agree, difference, largest, scaled};
use super::{Part, Sample};

/// A relation that gives every number of the part from the expected ones.
pub(super) fn exact(part: &Part) -> Option<String> {
    let noun = part.noun();
    if part.always(|sample| largest(&sample.actual) == 0.0) {
        return Some(format!("Your {noun} is always zero here."));
    }
    for input in part.inputs() {
        if part.always(|sample| given(sample, &input.name).is_some_and(|given| agree(&sample.actual, &given))) {
            return Some(format!("Your {noun} is just the `{}` that you were given.", input.name));
        }
    }
    if let Some(factor) = factor(part, None) {
        return Some(format!("Your {noun} is the expected one {factor}."));
    }
    for input in part.inputs() {
        let name = &input.name;
        for (sign, word) in [(1.0, "plus"), (-1.0, "minus")] {
            let is_offset = |sample: &Sample| {
                let offset = given(sample, name).map(|given| scaled(&given, sign));
                offset.is_some_and(|offset| agree(&difference(&sample.actual, &offset), &sample.expected))
            };
            if part.always(is_offset) {
                return Some(format!("Your {noun} is the expected one {word} `{name}`."));
            }
        }
    }
    for input in part.inputs() {
        if let Some(factor) = factor(part, Some(&input.name)) {
            return Some(format!("The change from `{}` to your {noun} is the expected change {factor}.", input.name));
        }
    }
    None
}

/// Vectors that have the right direction and the wrong length.
pub(super) fn parallel(part: &Part) -> Option<String> {
    let noun = part.noun();
    let origins = part.inputs().iter().map(|input| Some(input.name.as_str()));
    for origin in [None].into_iter().chain(origins).filter(|_| part.width >= 2) {
        let is_parallel = |sample: &Sample| {
            let Some((actual, expected)) = measured(sample, origin) else { return false };
            let mut pairs = actual.chunks(part.width).zip(expected.chunks(part.width));
            pairs.all(|(actual, expected)| agree(actual, expected) || ratio(actual, expected).is_some())
        };
        if part.always(is_parallel) {
            let what = origin.map_or(format!("Your {noun}"), |name| format!("The change from `{name}` to your {noun}"));
            return Some(format!("{what} lies along the right line. The mistake is in the number that scales it."));
        }
    }
    None
}

pub(super) fn near_miss(part: &Part) -> Option<String> {
    let noun = part.noun();
    let error = |sample: &Sample| largest(&difference(&sample.actual, &sample.expected)) / largest(&sample.expected);
    let worst = part.wrong().map(error).fold(0.0, f64::max);
    (worst < 5e-3).then(|| {
        format!(
            "Your {noun} is close: within {}% of the expected one. Look for a constant with too few digits, a guard \
             above 1e-6, a loop that stops early, or a small term.",
            number(100.0 * worst, 1)
        )
    })
}

/// The input called `name`, repeated to the length of the result if that is a list of its like.
fn given(sample: &Sample, name: &str) -> Option<Vec<f64>> {
    let numbers = &fields::find(&sample.inputs, name)?.numbers;
    let length = sample.actual.len();
    length.is_multiple_of(numbers.len()).then(|| numbers.repeat(length / numbers.len()))
}

/// The actual and the expected numbers, measured from the input called `origin`.
fn measured(sample: &Sample, origin: Option<&str>) -> Option<(Vec<f64>, Vec<f64>)> {
    let origin = match origin {
        Some(name) => given(sample, name)?,
        None => vec![0.0; sample.actual.len()],
    };
    Some((difference(&sample.actual, &origin), difference(&sample.expected, &origin)))
}

/// The number by which `expected` must be multiplied to give `actual`, if there is one.
pub(super) fn ratio(actual: &[f64], expected: &[f64]) -> Option<f64> {
    let dot = |other: &[f64]| expected.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
    let ratio = dot(actual) / dot(expected);
    (largest(expected) > 1e-6 && agree(actual, &scaled(expected, ratio))).then_some(ratio)
}

/// Words such as "times −1" or "divided by `mass`", if they hold on every case.
fn factor(part: &Part, origin: Option<&str>) -> Option<String> {
    let holds = |factor: &dyn Fn(&Sample) -> Option<f64>| {
        let fits = |sample: &Sample| {
            let both = measured(sample, origin).zip(factor(sample));
            both.is_some_and(|((actual, expected), factor)| agree(&actual, &scaled(&expected, factor)))
        };
        part.always(fits)
    };
    let last = part.wrong().last()?;
    let (actual, expected) = measured(last, origin)?;
    let ratio = ratio(&actual, &expected)?;
    if holds(&|_| Some(ratio)) {
        return Some(times(ratio));
    }
    for input in last.inputs.iter().filter(|input| input.numbers.len() == 1 || input.numbers.len() == input.width) {
        // A vector counts by its length.
        let size = |sample: &Sample| match &fields::find(&sample.inputs, &input.name)?.numbers[..] {
            [scalar] => Some(*scalar),
            vector => Some(vector.iter().map(|number| number * number).sum::<f64>().sqrt()),
        };
        let name = format!("{}`{}`", if input.numbers.len() == 1 { "" } else { "the length of " }, input.name);
        for (power, words) in POWERS {
            let constant = ratio / size(last)?.powf(power);
            if holds(&|sample| Some(constant * size(sample)?.powf(power))) {
                let rest =
                    if agree(&[constant], &[1.0]) { String::new() } else { format!(", and {}", times(constant)) };
                return Some(format!("{words} {name}{rest}"));
            }
        }
    }
    None
}

const POWERS: [(f64, &str); 6] = [
    (1.0, "times"),
    (-1.0, "divided by"),
    (2.0, "times the square of"),
    (-2.0, "divided by the square of"),
    (0.5, "times the root of"),
    (-0.5, "divided by the root of"),
];

pub(super) fn times(ratio: f64) -> String {
    if agree(&[ratio], &[-1.0]) {
        return "with the opposite sign".into();
    }
    if (ratio - 1.0).abs() < 0.01 {
        return format!("times {}, as when a constant has too few digits", number(ratio, 6));
    }
    let is_whole = |denominator: &f64| agree(&[ratio * denominator], &[(ratio * denominator).round()]);
    match (2..=12).map(f64::from).find(is_whole) {
        Some(denominator) if !is_whole(&1.0) => format!("times {}/{denominator}", (ratio * denominator).round()),
        _ => format!("times {}", number(ratio, 5)),
    }
}
