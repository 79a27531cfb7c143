//! The changes that an experiment can make to one input.

use serde_json::Value;

use super::fields::{self, Field};

#[derive(Debug, Clone, PartialEq)]
pub enum Change {
    One,
    Zero,
    UnitLength,
    Flat,
    NoRotation,
    /// The field takes the value of the one with this name.
    Equal(String),
    Negated,
    Doubled,
    Halved,
    Squared,
    Root,
    Inverse,
    Conjugate,
}

pub struct Experiment {
    pub field: String,
    pub change: Change,
    /// Whether the change makes the field drop out of a formula, and with it any mistake in its use.
    pub is_neutral: bool,
}

/// Every experiment that suits the fields of `input`, the more telling first.
pub fn experiments(input: &Value) -> Vec<Experiment> {
    use Change::*;
    let fields = fields::of(input);
    let mut all = Vec::new();
    for field in fields.iter().filter(|field| !field.name.is_empty() && !field.is_zero()) {
        let is_rotation = field.width == 4 && (field.name.ends_with("orientation") || field.name.ends_with("xyzw"));
        let (neutral, others) = match field.width {
            _ if is_rotation => (vec![NoRotation], vec![Conjugate, Doubled]),
            1 => (vec![One, Zero], vec![Negated, Doubled, Halved, Squared, Root, Inverse]),
            2 => (vec![Zero, UnitLength], vec![Negated, Doubled, Halved]),
            3 => (vec![Zero, UnitLength, Flat], vec![Negated, Doubled, Halved]),
            _ => (vec![Zero], vec![Negated, Doubled]),
        };
        let mut add = |change, is_neutral| all.push(Experiment { field: field.name.clone(), change, is_neutral });
        neutral.into_iter().for_each(|change| add(change, true));
        others.into_iter().for_each(|change| add(change, false));
        for other in fields.iter().filter(|other| other.name != field.name && is_alike(other, field)) {
            if other.own_name() == field.own_name() {
                add(Equal(other.name.clone()), other.name < field.name);
            } else if other.parent() == field.parent() {
                add(Equal(other.name.clone()), false);
            }
        }
    }
    all.sort_by_key(|experiment| experiment.change == Zero);
    all
}

fn is_alike(first: &Field, second: &Field) -> bool {
    first.width == second.width && first.numbers.len() == second.numbers.len() && !first.is_zero()
}

impl Experiment {
    /// The name under which a snapshot stores this experiment.
    pub fn key(&self) -> String {
        let change = match &self.change {
            Change::Equal(other) => return format!("{} = {other}", self.field),
            Change::One => "one",
            Change::Zero => "zero",
            Change::UnitLength => "unit",
            Change::Flat => "flat",
            Change::NoRotation => "identity",
            Change::Negated => "negated",
            Change::Doubled => "doubled",
            Change::Halved => "halved",
            Change::Squared => "squared",
            Change::Root => "root",
            Change::Inverse => "inverse",
            Change::Conjugate => "conjugate",
        };
        format!("{} {change}", self.field)
    }

    /// Completes "when …".
    pub fn condition(&self) -> String {
        let change = match &self.change {
            Change::Equal(other) => return format!("`{}` is replaced by `{other}`", self.field),
            Change::One => "is 1",
            Change::Zero => "is zero",
            Change::UnitLength => "has length 1",
            Change::Flat => "has no z",
            Change::NoRotation => "is no rotation at all",
            Change::Negated => "has the opposite sign",
            Change::Doubled => "is doubled",
            Change::Halved => "is halved",
            Change::Squared => "is squared",
            Change::Root => "is replaced by its square root",
            Change::Inverse => "is replaced by 1 over it",
            Change::Conjugate => "turns the other way",
        };
        format!("`{}` {change}", self.field)
    }

    /// The changed input, unless the change makes no sense for it.
    pub fn apply(&self, input: &Value) -> Option<Value> {
        let fields = fields::of(input);
        let Some(field) = fields::find(&fields, &self.field) else { return Some(input.clone()) };
        let mut numbers = Vec::new();
        for vector in field.numbers.chunks(field.width) {
            let length = vector.iter().map(|number| number * number).sum::<f64>().sqrt();
            for (axis, &number) in vector.iter().enumerate() {
                numbers.push(match &self.change {
                    Change::Equal(other) => *fields::find(&fields, other)?.numbers.get(numbers.len())?,
                    Change::One => 1.0,
                    Change::Zero => 0.0,
                    Change::UnitLength if length > 0.0 => number / length,
                    Change::Flat if axis == 2 => 0.0,
                    Change::NoRotation => f64::from(axis == 3),
                    Change::Conjugate if axis < 3 => -number,
                    Change::UnitLength | Change::Flat | Change::Conjugate => number,
                    Change::Negated => -number,
                    Change::Doubled => 2.0 * number,
                    Change::Halved => number / 2.0,
                    Change::Squared => number * number,
                    Change::Root => number.sqrt(),
                    Change::Inverse => number.recip(),
                });
            }
        }
        if !numbers.iter().all(|number| number.is_finite()) {
            return None;
        }
        let mut changed = numbers.into_iter();
        Some(fields::mapped(input, &mut |name, old| {
            if name == self.field { changed.next().unwrap_or(old) } else { old }
        }))
    }
}
