//! Clues from how the size of a result compares with the expected one.

use base::number;
use serde_json::Value;

use super::factors::{self, times};
use super::fields::{self, agree, difference, dot, largest, scaled};
use super::inputs::Kind;
use super::parts::{Part, Sample};

/// What may have been done to each expected number, with its words.
#[allow(clippy::type_complexity, reason = "it is a plain table")]
const FUNCTIONS: [(&str, fn(f64) -> f64); 6] = [
    ("the expected one without its sign", f64::abs),
    ("the square of the expected one", |x| x * x),
    ("the square root of the expected one", f64::sqrt),
    ("1 over the expected one", f64::recip),
    ("1 minus the expected one", |x| 1.0 - x),
    ("the expected one rounded down to a whole number", f64::floor),
];

/// A relation that gives every number of the part from the expected ones. It has no capital and no full stop.
pub(super) fn exact(part: &Part) -> Option<String> {
    let (noun, names) = (part.noun(), || part.inputs.iter().map(|input| input.name.as_str()));
    if part.always(|sample| largest(&sample.actual) == 0.0) {
        return Some(format!("your {noun} is zero here"));
    }
    if let Some(name) = names().find(|name| part.follows(|sample| sample.given(name))) {
        return Some(format!("your {noun} is just the `{name}` that you were given"));
    }
    let first = &part.samples[0].actual;
    if part.samples.len() >= 3 && part.wrong().count() >= 2 && part.samples.iter().all(|sample| sample.actual == *first)
    {
        return Some(format!("your {noun} is the same whatever the input"));
    }
    let is_ever_negative = part.samples.iter().flat_map(|sample| &sample.actual).any(|&number| number < 0.0);
    for (words, function) in &FUNCTIONS[usize::from(is_ever_negative)..] {
        if part.follows(|sample| Some(sample.expected.iter().copied().map(function).collect())) {
            return Some(format!("your {noun} is {words}"));
        }
    }
    if let Some(factor) = factors::of(part, None) {
        return Some(format!("your {noun} is the expected one {factor}"));
    }
    if let Some(offset) = names().find_map(|name| offset(part, Some(name))).or_else(|| offset(part, None)) {
        return Some(format!("your {noun} is the expected one {offset}"));
    }
    let change = |name: &str| {
        let factor = factors::of(part, Some(name))?;
        Some(format!("the change from `{name}` to your {noun} is the expected change {factor}"))
    };
    names().filter_map(change).min_by_key(String::len)
}

/// Words such as "minus `radius`", if the error is always the same multiple of the input called `name`, or of 1.
fn offset(part: &Part, name: Option<&str>) -> Option<String> {
    let unit = |sample: &Sample| name.map_or(Some(vec![1.0; sample.actual.len()]), |name| sample.given(name));
    let last = part.wrong().last()?;
    let multiple = dot(&last.error(), &unit(last)?) / dot(&unit(last)?, &unit(last)?);
    if !part.follows(|sample| Some(difference(&sample.expected, &scaled(&unit(sample)?, -multiple)))) {
        return None;
    }
    let (sign, size) = (if multiple < 0.0 { "minus" } else { "plus" }, multiple.abs());
    Some(match name {
        Some(name) if name == part.name && agree(&[multiple], &[-1.0]) => {
            "minus its old value, as if `=` stood in place of `+=` or `-=`".into()
        }
        Some(name) if agree(&[size], &[1.0]) => format!("{sign} `{name}`"),
        Some(name) => format!("{sign} `{name}` {}", times(size)),
        None => format!("{sign} {}", number(size, 5)),
    })
}

/// An error that is always one scalar input times one vector or matrix, or times the difference of two.
pub(super) fn error_of_inputs(part: &Part) -> Option<String> {
    let last = part.wrong().last().filter(|last| last.actual.len() > 1)?;
    let alike: Vec<_> = part.inputs.iter().map(|input| &input.name).filter(|name| last.given(name).is_some()).collect();
    let mut terms: Vec<_> = alike.iter().map(|&name| (name, None)).collect();
    terms.extend(
        (0..alike.len())
            .flat_map(|later| alike[..later].iter().map(move |&first| (first, later)))
            .map(|(first, later)| (first, Some(alike[later]))),
    );
    for scalar in part.inputs.iter().filter(|input| input.is_single(Kind::Scalar)) {
        for &(first, second) in &terms {
            let term = |sample: &Sample| {
                let taken = second.map_or(Some(vec![0.0; sample.actual.len()]), |name| sample.given(name))?;
                let factor = fields::find(&sample.fields, &scalar.name)?.numbers[0];
                Some(scaled(&difference(&sample.given(first)?, &taken), factor))
            };
            let Some(multiple) = term(last).and_then(|term| factors::ratio(&last.error(), &term)) else { continue };
            if part.follows(|sample| Some(difference(&sample.expected, &scaled(&term(sample)?, -multiple)))) {
                let vector = second.map_or(format!("`{first}`"), |second| format!("(`{first}` − `{second}`)"));
                return Some(format!(
                    "Your error is in proportion to `{}` and to {vector}. Look at the term that has them both.",
                    scalar.name
                ));
            }
        }
    }
    None
}

/// A sum that is about one of its terms, where a count among the inputs says how many there are.
pub(super) fn one_round(part: &Part) -> Option<String> {
    let counts = fields::members(&part.wrong().last()?.input).into_iter().filter(|(_, value)| value.is_u64());
    let name = counts.map(|(name, _)| name).find(|name| {
        let count =
            |sample: &Sample| sample.input.pointer(&fields::pointer(name)).and_then(Value::as_f64).unwrap_or(0.0);
        let is_one_term = |sample: &Sample| match (&sample.actual[..], &sample.expected[..]) {
            ([actual], [expected]) => (0.5..2.0).contains(&(count(sample) * actual / expected)),
            _ => false,
        };
        part.always(is_one_term) && part.wrong().filter(|sample| count(sample) >= 4.0).count() >= 3
    })?;
    Some(format!(
        "Your {} is roughly the expected one divided by `{name}`, as if only one round of a loop counted.",
        part.noun()
    ))
}

pub(super) fn near_miss(parts: &[Part]) -> Option<String> {
    let share = |sample: &Sample| largest(&sample.error()) / largest(&sample.expected);
    let worst = parts.iter().flat_map(Part::wrong).map(share).reduce(f64::max)?;
    (worst < 5e-3).then(|| {
        format!(
            "Your result is close: within {}% of the expected one. Look for a constant with too few digits, a guard \
             above 1e-6, a loop that stops early, or a small term.",
            number(100.0 * worst, 1)
        )
    })
}
