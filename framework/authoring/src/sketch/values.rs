//! The things that a rule may pass to the macros, and the figures that are made of them.

use numerics::nalgebra::{Dim, Matrix, Point, RawStorage, Unit, Vector3};
use serde::{Deserialize, Serialize};

/// A place or a vector, in 2D or 3D.
#[diagnostic::on_unimplemented(message = "`{Self}` cannot be drawn; give a `Vector2`, a `Vector3` or `[x, y, z]`")]
pub trait Coordinates {
    /// The first three coordinates, as far as there are any.
    fn leading(&self) -> [Option<f64>; 3];
}

impl<R: Dim, C: Dim, S: RawStorage<f64, R, C>> Coordinates for Matrix<f64, R, C, S> {
    fn leading(&self) -> [Option<f64>; 3] {
        [0, 1, 2].map(|axis| (axis < self.len()).then(|| self[axis]))
    }
}

impl<const N: usize> Coordinates for [f64; N] {
    fn leading(&self) -> [Option<f64>; 3] {
        [0, 1, 2].map(|axis| self.get(axis).copied())
    }
}

impl<const N: usize> Coordinates for Point<f64, N> {
    fn leading(&self) -> [Option<f64>; 3] {
        self.coords.leading()
    }
}

impl<T: Coordinates> Coordinates for Unit<T> {
    fn leading(&self) -> [Option<f64>; 3] {
        self.as_ref().leading()
    }
}

impl<T: Coordinates> Coordinates for &T {
    fn leading(&self) -> [Option<f64>; 3] {
        T::leading(self)
    }
}

impl<T: Coordinates> Coordinates for &mut T {
    fn leading(&self) -> [Option<f64>; 3] {
        T::leading(self)
    }
}

#[diagnostic::on_unimplemented(message = "`{Self}` cannot be plotted; give one number, such as `v.x` or `v.norm()`")]
pub trait Number {
    fn to_f64(&self) -> f64;
}

macro_rules! numbers {
    ($($type:ty),+) => {
        $(impl Number for $type {
            fn to_f64(&self) -> f64 {
                *self as f64
            }
        })+
    };
}

numbers!(f64, f32, usize, u64, u32, u16, u8, isize, i64, i32);

impl Number for bool {
    fn to_f64(&self) -> f64 {
        f64::from(*self)
    }
}

impl<T: Number> Number for &T {
    fn to_f64(&self) -> f64 {
        T::to_f64(self)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Kind {
    Point,
    Arrow,
    Line,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Figure {
    pub(super) kind: Kind,
    pub(super) from: Vector3<f64>,
    /// The way from its start to its end, which is zero for a point.
    pub(super) along: Vector3<f64>,
    /// Whether it was given in 2D.
    pub(super) is_flat: bool,
}

impl Figure {
    pub fn point(at: &impl Coordinates) -> Self {
        Self { kind: Kind::Point, ..Self::arrow(at, &[0.0; 2]) }
    }

    pub fn arrow(from: &impl Coordinates, vector: &impl Coordinates) -> Self {
        let (from, vector) = (from.leading(), vector.leading());
        let is_flat = from[2].is_none() && vector[2].is_none();
        let [from, along] = [from, vector].map(|given| given.map(Option::unwrap_or_default).into());
        Self { kind: Kind::Arrow, from, along, is_flat }
    }

    pub fn line(from: &impl Coordinates, to: &impl Coordinates) -> Self {
        let ends = Self::arrow(from, to);
        Self { kind: Kind::Line, along: ends.along - ends.from, ..ends }
    }

    pub(super) fn is_finite(&self) -> bool {
        self.from.iter().chain(&self.along).all(|part| part.is_finite())
    }

    /// Its numbers, as the rule gave them.
    pub(super) fn describe(&self) -> String {
        let tuple = |vector: Vector3<f64>| {
            let parts = vector.iter().take(if self.is_flat { 2 } else { 3 }).map(|&part| base::number(part, 4));
            format!("({})", parts.collect::<Vec<_>>().join(", "))
        };
        match self.kind {
            Kind::Point => tuple(self.from),
            Kind::Arrow => format!("{} from {}", tuple(self.along), tuple(self.from)),
            Kind::Line => format!("{} to {}", tuple(self.from), tuple(self.from + self.along)),
        }
    }
}
