//! Splits results into their fields, and sets each beside what was expected.

use serde_json::Value;

use super::fields::{self, Field, agree, difference, largest};
use super::inputs::{self, Input};
use super::listed;
use crate::naming::Run;

/// One field of the result, over every case that has it.
pub(super) struct Part {
    pub name: String,
    /// How many numbers make one vector. It is 1 for scalars, and for lists whose length varies.
    pub width: usize,
    pub samples: Vec<Sample>,
    pub inputs: Vec<Input>,
}

/// One field of the result, in one case.
pub(super) struct Sample {
    pub input: Value,
    pub fields: Vec<Field>,
    pub actual: Vec<f64>,
    pub expected: Vec<f64>,
    /// The length of the innermost list.
    pub width: usize,
}

impl Sample {
    pub fn is_right(&self) -> bool {
        agree(&self.actual, &self.expected)
    }

    /// Whether the expected numbers are only zeros, or an input that is passed on.
    pub fn is_trivial(&self) -> bool {
        largest(&self.expected) == 0.0 || self.fields.iter().any(|field| field.numbers == self.expected)
    }

    pub fn error(&self) -> Vec<f64> {
        difference(&self.actual, &self.expected)
    }

    /// Whether `predicted` gives the actual numbers, and far better than the expected ones do.
    pub fn is_explained_by(&self, predicted: &[f64]) -> bool {
        let rounding = 1e-7 + 3e-5 * largest(&self.actual).max(largest(&self.expected));
        let allowed = rounding.min(0.02 * largest(&self.error()));
        predicted.len() == self.actual.len() && self.actual.iter().zip(predicted).all(|(a, b)| (a - b).abs() <= allowed)
    }

    /// The input called `name`, if it has this part's shape. One vector is repeated for a list of them.
    pub fn given(&self, name: &str) -> Option<Vec<f64>> {
        let Field { numbers, width, .. } = fields::find(&self.fields, name)?;
        let fits = *width == self.width && (numbers.len() == *width || numbers.len() == self.actual.len());
        fits.then(|| numbers.repeat(self.actual.len() / numbers.len()))
    }
}

impl Part {
    pub fn is_right(&self) -> bool {
        self.samples.iter().all(Sample::is_right)
    }

    pub fn wrong(&self) -> impl Iterator<Item = &Sample> {
        self.samples.iter().filter(|sample| !sample.is_right())
    }

    /// Whether `test` holds on every wrong case. One could pass a test by chance, so two are needed.
    pub fn always(&self, test: impl Fn(&Sample) -> bool) -> bool {
        self.wrong().count() >= 2 && self.wrong().all(test)
    }

    /// Whether `predict` gives the numbers of every wrong case.
    pub fn follows(&self, predict: impl Fn(&Sample) -> Option<Vec<f64>>) -> bool {
        self.always(|sample| predict(sample).is_some_and(|predicted| sample.is_explained_by(&predicted)))
    }

    pub fn is_matrix(&self) -> bool {
        self.name.ends_with("rows")
    }

    /// Whether the part is made of vectors or quaternions, rather than of scalars or of the rows of a matrix.
    pub fn has_axes(&self) -> bool {
        (2..=4).contains(&self.width) && !self.is_matrix()
    }

    /// What a sentence calls this part, after "your" or "the expected".
    pub fn noun(&self) -> String {
        if self.name.is_empty() { "result".into() } else { format!("`{}`", self.name) }
    }
}

pub(super) fn of(run: &Run) -> Vec<Part> {
    let cases = run.snapshot.cases.iter().zip(&run.trial.outputs).enumerate();
    // A case that passes is right, even where the tolerance allows for more than rounding.
    let cases = cases.map(|(index, (case, rows))| {
        let has_failed = run.trial.verdicts[index].failure.is_some();
        (&case.input, if has_failed { &rows[..] } else { &case.rows[..] }, &case.rows[..])
    });
    split(inputs::survey(&run.snapshot.cases), cases)
}

/// Takes each case's input, actual rows and expected rows. Numbers that have no counterparts are left out.
pub(super) fn split<'a>(
    inputs: Vec<Input>,
    cases: impl Iterator<Item = (&'a Value, &'a [Value], &'a [Value])>,
) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    for (input, actual, expected) in cases {
        let (given, actual) = (fields::of(input), fields::of_rows(actual));
        for Field { name, numbers: expected, width } in fields::of_rows(expected) {
            let Some(own) = fields::find(&actual, &name).filter(|own| own.numbers.len() == expected.len()) else {
                continue;
            };
            let sample =
                Sample { input: input.clone(), fields: given.clone(), actual: own.numbers.clone(), expected, width };
            match parts.iter_mut().find(|part| part.name == name) {
                Some(part) => {
                    part.width = if part.width == width { width } else { 1 };
                    part.samples.push(sample);
                }
                None => parts.push(Part { name, width, samples: vec![sample], inputs: inputs.clone() }),
            }
        }
    }
    parts
}

/// Names the fields that are right, if others are not. A field that is only passed on from the input does not count.
pub(super) fn right_ones(parts: &[Part]) -> Option<String> {
    let is_computed = |part: &&Part| !part.samples.iter().all(Sample::is_trivial);
    let right: Vec<_> = parts.iter().filter(|part| part.is_right()).filter(is_computed).map(Part::noun).collect();
    let wrong: Vec<_> = parts.iter().filter(|part| !part.is_right()).map(Part::noun).collect();
    (!right.is_empty() && !wrong.is_empty())
        .then(|| format!("You have {} right. The mistake is in {}.", listed(&right), listed(&wrong)))
}

/// Names the wrong field that stays wrong where a second one is right. The second may only follow from the first.
pub(super) fn first_to_mend(parts: &[Part]) -> Option<String> {
    let [first, second] = parts else { return None };
    let alone = |one: &Part, other: &Part| {
        one.samples.iter().zip(&other.samples).filter(|(one, other)| !one.is_right() && other.is_right()).count()
    };
    let (cause, effect) = match (alone(first, second), alone(second, first)) {
        _ if first.samples.len() != second.samples.len() || parts.iter().any(Part::is_right) => return None,
        (2.., 0) => (first.noun(), second.noun()),
        (0, 2..) => (second.noun(), first.noun()),
        _ => return None,
    };
    Some(format!(
        "Your {cause} is wrong even in cases where {effect} is right, so begin with how you work out {cause}."
    ))
}
