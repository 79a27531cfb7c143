//! Finds the factor by which a result is out, as a constant or in terms of the inputs.

use base::number;

use super::fields::{self, agree, difference, dot, largest, length, scaled};
use super::inputs::Kind;
use super::parts::{Part, Sample};

const POWERS: [(f64, &str); 6] = [
    (1.0, "times"),
    (-1.0, "divided by"),
    (2.0, "times the square of"),
    (-2.0, "divided by the square of"),
    (0.5, "times the root of"),
    (-0.5, "divided by the root of"),
];

/// The number by which `expected` must be multiplied to give `actual`, if there is one.
pub(super) fn ratio(actual: &[f64], expected: &[f64]) -> Option<f64> {
    let ratio = dot(actual, expected) / dot(expected, expected);
    (largest(expected) > 1e-6 && agree(actual, &scaled(expected, ratio))).then_some(ratio)
}

/// Words such as "times 2" or "divided by `mass`", if they hold on every wrong case.
///
/// With an `origin`, they describe the change from the input of that name.
pub(super) fn of(part: &Part, origin: Option<&str>) -> Option<String> {
    let ratios: Vec<f64> = part.wrong().map(|sample| sample_ratio(sample, origin)).collect::<Option<_>>()?;
    // Returns what is left of the ratios once each is divided by its size, if that is the same in every case.
    let constant_beside = |sizes: &[f64]| {
        let constant = ratios.last()? / sizes.last()?;
        let fits = |(ratio, size): (&f64, &f64)| {
            (ratio - constant * size).abs() <= (1e-4 * ratio.abs()).min(0.02 * (ratio - 1.0).abs())
        };
        (ratios.len() >= 2 && constant.abs() > 1e-6 && ratios.iter().zip(sizes).all(fits)).then_some(constant)
    };
    if let Some(constant) = constant_beside(&vec![1.0; ratios.len()]) {
        return Some(times(constant));
    }

    let (quantities, mut candidates) = (quantities(part), Vec::new());
    let raised = |sizes: &[f64], power: f64| sizes.iter().map(|size| size.powf(power)).collect::<Vec<_>>();
    for (name, sizes) in &quantities {
        candidates.extend(POWERS.map(|(power, words)| (format!("{words} {name}"), raised(sizes, power))));
    }
    // Two cases are too few to choose among so many products.
    for (index, (first, first_sizes)) in quantities.iter().enumerate().filter(|_| ratios.len() >= 3) {
        // A change that is out by x / (1 + x) or the like has a term too many or too few, and no wrong factor.
        let is_other =
            |(second, _): &&(String, _)| origin.is_none() || first.split('`').nth(1) != second.split('`').nth(1);
        for (second, second_sizes) in quantities[..index].iter().filter(is_other) {
            for [(a, first_words), (b, second_words)] in
                [[0, 0], [0, 1], [1, 0], [1, 1]].map(|pair| pair.map(|k| POWERS[k]))
            {
                let sizes = first_sizes.iter().zip(second_sizes).map(|(x, y)| x.powf(a) * y.powf(b)).collect();
                candidates.push((format!("{second_words} {second} and {first_words} {first}"), sizes));
            }
        }
    }
    let describe = |(words, sizes): (String, Vec<f64>)| match constant_beside(&sizes)? {
        constant if agree(&[constant], &[1.0]) => Some(words),
        constant => Some(format!("{words}, and {}", times(constant))),
    };
    candidates.into_iter().filter_map(describe).min_by_key(String::len)
}

fn sample_ratio(sample: &Sample, origin: Option<&str>) -> Option<f64> {
    let origin = origin.map_or(Some(vec![0.0; sample.actual.len()]), |name| sample.given(name))?;
    let (actual, expected) = (difference(&sample.actual, &origin), difference(&sample.expected, &origin));
    let ratio = dot(&actual, &expected) / dot(&expected, &expected);
    sample.is_explained_by(&difference(&origin, &scaled(&expected, -ratio))).then_some(ratio)
}

/// The numbers that a result might be out by: each with its name, and its size in each wrong case.
fn quantities(part: &Part) -> Vec<(String, Vec<f64>)> {
    let mut all = Vec::new();
    let mut add = |name: String, size: &dyn Fn(&Sample) -> Option<f64>| {
        all.extend(part.wrong().map(size).collect::<Option<Vec<_>>>().map(|sizes| (name, sizes)));
    };
    let numbers = |sample: &Sample, name: &str| Some(fields::find(&sample.fields, name)?.numbers.clone());
    for (index, input) in part.inputs.iter().enumerate() {
        let name = &input.name;
        if input.is_single(Kind::Scalar) {
            add(format!("`{name}`"), &|sample| Some(numbers(sample, name)?[0]));
            add(format!("(1 + `{name}`)"), &|sample| Some(1.0 + numbers(sample, name)?[0]));
            add(format!("(1 − `{name}`)"), &|sample| Some(1.0 - numbers(sample, name)?[0]));
        } else if input.is_single(Kind::Vector) {
            add(format!("the length of `{name}`"), &|sample| Some(length(&numbers(sample, name)?)));
            add(format!("the product of the parts of `{name}`"), &|sample| {
                Some(numbers(sample, name)?.iter().product())
            });
            for other in part.inputs[..index].iter().filter(|other| other.is_like(input)) {
                add(format!("the length of (`{}` − `{name}`)", other.name), &|sample| {
                    Some(length(&difference(&numbers(sample, name)?, &numbers(sample, &other.name)?)))
                });
            }
        } else if input.kind == Kind::Vector && input.count == Some(2) {
            add(format!("the length of the difference between the two `{name}`"), &|sample| {
                numbers(sample, name).map(|both| length(&difference(&both[..input.width], &both[input.width..])))
            });
        }
    }
    for (name, value) in part.wrong().last().map(|sample| fields::members(&sample.input)).unwrap_or_default() {
        let pointer = fields::pointer(&name);
        if value.is_u64() {
            add(format!("`{name}`"), &|sample| sample.input.pointer(&pointer)?.as_f64());
        } else if value.is_array() {
            let count = |sample: &Sample| Some(sample.input.pointer(&pointer)?.as_array()?.len() as f64);
            add(format!("the number of `{name}`"), &count);
        }
    }
    all
}

pub(super) fn times(ratio: f64) -> String {
    let is_near = |other: f64| (ratio / other - 1.0).abs() < 1e-4;
    let is_whole = |denominator: &f64| agree(&[ratio * denominator], &[(ratio * denominator).round()]);
    if is_near(-1.0) {
        "with the opposite sign".into()
    } else if (ratio - 1.0).abs() < 0.01 {
        format!("times {}, as when a constant has too few digits", number(ratio, 7))
    } else if is_near(1f64.to_degrees()) {
        "in degrees, not radians".into()
    } else if let Some(denominator) = (2..=12).map(f64::from).find(is_whole).filter(|_| !is_whole(&1.0)) {
        format!("times {}/{denominator}", (ratio * denominator).round())
    } else {
        format!("times {}", number(ratio, 5))
    }
}
