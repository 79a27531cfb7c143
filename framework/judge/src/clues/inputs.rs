//! Finds what kind of thing each input of a check is, from all of its cases.

use grading::snapshot::Case;

use super::fields::{self, Field, agree, length};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Scalar,
    Vector,
    /// A vector that always has length 1. A rule may rely on that, so no experiment changes it.
    UnitVector,
    /// A quaternion that always has length 1.
    Rotation,
    /// Any other list of numbers.
    List,
}

/// One name under which a check's inputs hold floats.
#[derive(Debug, Clone)]
pub struct Input {
    pub name: String,
    pub kind: Kind,
    /// How many numbers make one scalar, vector or list.
    pub width: usize,
    /// How many of those go by this name, if every case has the same number.
    pub count: Option<usize>,
    /// Whether another input is its inverse. A rule may then use either, so neither can be changed alone.
    pub is_redundant: bool,
}

impl Input {
    /// The last part of the name: `momentum` for `bobs.momentum`.
    pub fn own_name(&self) -> &str {
        self.name.rsplit_once('.').map_or(&self.name, |(_, own)| own)
    }

    pub fn parent(&self) -> &str {
        self.name.rsplit_once('.').map_or("", |(parent, _)| parent)
    }

    pub fn is_single(&self, kind: Kind) -> bool {
        self.kind == kind && self.count == Some(1)
    }

    /// Whether it is one vector in 2D or 3D, of any length.
    pub fn is_one_vector(&self) -> bool {
        self.is_single(Kind::Vector) || self.is_single(Kind::UnitVector)
    }

    /// Whether no scene could make it zero, so that being right there would tell a student nothing.
    pub fn is_never_zero(&self) -> bool {
        const WORDS: [&str; 10] =
            ["direction", "normal", "axis", "heading", "size", "scale", "dx", "density", "mass", "masses"];
        let words: Vec<_> = self.own_name().split('_').collect();
        is_matrix(&self.name) || words[0] != "inverse" && words.iter().any(|word| WORDS.contains(word))
    }

    /// Whether one could be mistaken for the other.
    pub fn is_like(&self, other: &Self) -> bool {
        self.name != other.name && (self.width, self.count) == (other.width, other.count)
    }
}

/// Whether the input called `name` is a table of numbers, whose rows are no entries of a list.
pub fn is_matrix(name: &str) -> bool {
    name.ends_with("_rows") || name.ends_with("axes")
}

/// How the name of a grid's numbers ends.
pub const GRID_FIELD: &str = ".bottom_first_rows";

/// Whether it is a grid of samples, which a rule indexes by column and row.
pub fn is_grid(name: &str) -> bool {
    name.ends_with(GRID_FIELD)
}

/// The inputs that are not zero in every case.
pub fn survey(cases: &[Case]) -> Vec<Input> {
    let cases: Vec<_> = cases.iter().map(|case| fields::of(&case.input)).collect();
    let mut inputs: Vec<Input> = Vec::new();
    // The last case is the likeliest to be an ordinary one.
    for field in cases.iter().rev().flatten().filter(|field| !field.name.is_empty() && !field.is_zero()) {
        if inputs.iter().any(|input| input.name == field.name) {
            continue;
        }
        let all: Vec<_> = cases.iter().filter_map(|case| fields::find(case, &field.name)).collect();
        let is_regular = all.iter().all(|other| other.width == field.width);
        let is_unit = || {
            let mut vectors = all.iter().flat_map(|other| other.numbers.chunks(field.width));
            vectors.all(|vector| agree(&[length(vector)], &[1.0]))
        };
        let kind = match field.width {
            _ if !is_regular => Kind::List,
            1 => Kind::Scalar,
            2 | 3 if is_unit() => Kind::UnitVector,
            2 | 3 => Kind::Vector,
            4 if is_unit() => Kind::Rotation,
            _ => Kind::List,
        };
        let count = |field: &Field| field.numbers.len() / field.width;
        let is_steady = all.len() == cases.len() && all.iter().all(|other| count(other) == count(field));
        let has_inverse = |other: &Field| {
            let both =
                |case: &Vec<Field>| are_inverses(fields::find(case, &field.name)?, fields::find(case, &other.name)?);
            other.name != field.name && cases.len() > 2 && cases.iter().all(|case| both(case) == Some(true))
        };
        let is_redundant = cases[0].iter().any(has_inverse);
        let (name, width) = (field.name.clone(), field.width);
        inputs.push(Input { name, kind, width, count: is_steady.then(|| count(field)), is_redundant });
    }
    inputs
}

/// Whether the product of two numbers, or of two square matrices, is the identity.
fn are_inverses(first: &Field, second: &Field) -> Option<bool> {
    let (a, b) = (&first.numbers, &second.numbers);
    let side = (1..=4).find(|side| side * side == a.len() && a.len() == b.len())?;
    let entries = (0..side).flat_map(|row| (0..side).map(move |column| (row, column)));
    let product = |row, column| (0..side).map(|k| a[row * side + k] * b[k * side + column]).sum::<f64>();
    Some(entries.into_iter().all(|(row, column)| (product(row, column) - f64::from(row == column)).abs() < 1e-6))
}
