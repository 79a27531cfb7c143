//! The changes to one input for which the solution's results are recorded.

use serde_json::Value;

use super::fields::{self, length};
use super::inputs::{self, Input, Kind};
use super::units;

#[derive(Debug, Clone, PartialEq)]
pub enum Change {
    One,
    /// A value near 1, which shows whether 1 itself is special.
    NearOne,
    Zero,
    UnitLength,
    Flat,
    NoRotation,
    /// The input takes the value of the one with this name.
    Equal(String),
    Negated,
    Doubled,
    /// Only the entry at this index of a short list is doubled.
    EntryDoubled(usize),
    Halved,
    Squared,
    Root,
    Inverse,
    Conjugate,
}

impl Change {
    /// Whether it gives the input another size, with nothing special about it.
    pub fn is_of_size(&self) -> bool {
        matches!(self, Self::NearOne | Self::Doubled | Self::Halved | Self::Squared | Self::Root | Self::Inverse)
    }
}

#[derive(Clone)]
pub struct Experiment {
    pub input: Input,
    pub change: Change,
    /// Whether the change makes the input drop out of a formula, and with it any mistake in its use.
    pub is_neutral: bool,
}

/// Every experiment that suits the `inputs`.
pub fn experiments(inputs: &[Input]) -> Vec<Experiment> {
    use Change::*;
    let mut all = Vec::new();
    for input in inputs {
        let (mut neutral, mut others) = match input.kind {
            _ if input.is_redundant => (vec![], vec![]),
            Kind::Rotation => (vec![NoRotation], vec![Conjugate]),
            Kind::UnitVector => (vec![], vec![Negated]),
            Kind::Scalar => (vec![One, Zero], vec![NearOne, Negated, Doubled, Halved, Squared, Root, Inverse]),
            // With every point at the origin, nothing is left of the geometry.
            Kind::Vector if input.count != Some(1) && units::is_a_length(input.own_name()) => {
                (vec![], vec![Negated, Doubled, Halved])
            }
            Kind::Vector => (vec![Zero], vec![Negated, Doubled, Halved]),
            Kind::List => (vec![Zero], vec![Negated, Doubled]),
        };
        // The length of a place is only its distance from an origin that was chosen at will.
        if input.is_single(Kind::Vector) && !units::is_a_length(input.own_name()) {
            neutral.push(UnitLength);
        }
        if input.kind == Kind::Vector && input.width == 3 {
            neutral.push(Flat);
        }
        if others.contains(&Doubled) {
            others.extend((0..entries(input)).map(EntryDoubled));
        }
        let mut add = |change, is_neutral| all.push(Experiment { input: input.clone(), change, is_neutral });
        neutral.into_iter().for_each(|change| add(change, true));
        others.into_iter().for_each(|change| add(change, false));
        for other in inputs.iter().filter(|other| other.is_like(input) && other.kind == input.kind) {
            if other.own_name() == input.own_name() {
                add(Equal(other.name.clone()), other.name < input.name);
            } else if other.parent() == input.parent() {
                add(Equal(other.name.clone()), false);
            }
        }
    }
    all
}

/// How many entries of an input are tried one by one: those of an array of a few vectors, or of four numbers.
fn entries(input: &Input) -> usize {
    match (input.kind, input.count) {
        (Kind::Scalar | Kind::Vector, Some(count @ 2..=4)) => count,
        (Kind::List, Some(1)) if input.width == 4 && !input.name.ends_with("orientation") => 4,
        _ => 0,
    }
}

impl Experiment {
    /// The name under which a snapshot stores this experiment.
    pub fn key(&self) -> String {
        let name = &self.input.name;
        let change = match &self.change {
            Change::Equal(other) => return format!("{name} = {other}"),
            Change::EntryDoubled(index) => return format!("{name}[{index}] doubled"),
            Change::One => "one",
            Change::NearOne => "near one",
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
        format!("{name} {change}")
    }

    /// What is changed, as a student would write it: `bobs[1].position`.
    pub fn subject(&self) -> String {
        let name = &self.input.name;
        match (&self.change, name.rsplit_once('.')) {
            (Change::EntryDoubled(index), Some((list, field))) if !field.ends_with('s') => {
                format!("`{list}[{index}].{field}`")
            }
            (Change::EntryDoubled(index), _) => format!("`{name}[{index}]`"),
            _ => format!("`{name}`"),
        }
    }

    /// Completes "when …".
    pub fn condition(&self) -> String {
        let change = match &self.change {
            Change::Equal(other) if self.is_neutral => &format!("equals `{other}`"),
            Change::Equal(other) => &format!("is replaced by `{other}`"),
            Change::One => "is 1",
            Change::NearOne => "is 1.2",
            Change::Zero => "is zero",
            Change::UnitLength => "has length 1",
            Change::Flat if inputs::is_matrix(&self.input.name) => "has zeros in its last column",
            Change::Flat => "has no z",
            Change::NoRotation => "is no rotation at all",
            Change::Negated => "has the opposite sign",
            Change::Doubled | Change::EntryDoubled(_) => "is doubled",
            Change::Halved => "is halved",
            Change::Squared => "is squared",
            Change::Root => "is replaced by its square root",
            Change::Inverse => "is replaced by 1 over it",
            Change::Conjugate => "turns the other way",
        };
        format!("{} {change}", self.subject())
    }

    /// The changed input, unless the change makes no sense for it.
    pub fn apply(&self, input: &Value) -> Option<Value> {
        let fields = fields::of(input);
        let Some(field) = fields::find(&fields, &self.input.name) else { return Some(input.clone()) };
        let mut numbers = Vec::new();
        for (index, vector) in field.numbers.chunks(field.width).enumerate() {
            for (axis, &number) in vector.iter().enumerate() {
                let entry = if self.input.kind == Kind::List { axis } else { index };
                numbers.push(match &self.change {
                    Change::Equal(other) => *fields::find(&fields, other)?.numbers.get(numbers.len())?,
                    Change::One => 1.0,
                    Change::NearOne => 1.2,
                    Change::Zero => 0.0,
                    Change::UnitLength if length(vector) > 0.0 => number / length(vector),
                    Change::Flat if axis == 2 => 0.0,
                    Change::NoRotation => f64::from(axis == 3),
                    Change::Conjugate if axis < 3 => -number,
                    Change::EntryDoubled(doubled) if *doubled == entry => 2.0 * number,
                    Change::UnitLength | Change::Flat | Change::Conjugate | Change::EntryDoubled(_) => number,
                    Change::Negated => -number,
                    Change::Doubled => 2.0 * number,
                    Change::Halved => number / 2.0,
                    Change::Squared => number * number,
                    Change::Root => number.sqrt(),
                    Change::Inverse => number.recip(),
                });
            }
        }
        fields::replaced(input, &self.input.name, &numbers)
    }
}
