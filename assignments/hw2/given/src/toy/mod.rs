//! A toy: particles in the xy plane, and the constraints that tie them.

mod edit;
mod format;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::Result;
use authoring::Document;
use numerics::nalgebra::Vector2;
use serde::{Deserialize, Serialize};

pub const MAX_PARTICLES: usize = 10_000;
pub const MAX_CONSTRAINTS: usize = 20_000;
/// The range of a coordinate (m).
pub const COORDINATES: RangeInclusive<f64> = -1e4..=1e4;
/// The range of a length or a radius (m).
pub const LENGTHS: RangeInclusive<f64> = 1e-3..=1e4;
/// The range of a mass (kg). Much wider ratios of mass would look to the solver like dependent rows.
pub const MASSES: RangeInclusive<f64> = 0.01..=100.0;

macro_rules! presets {
    ($($name:literal),+) => {
        /// Each built-in toy's name and text. The first is the default.
        pub const PRESETS: &[(&str, &str)] =
            &[$(($name, include_str!(concat!("../../../../../assets/toys/", $name, ".toy")))),+];
    };
}

presets!("hanging-mass", "double-pendulum", "four-bar", "bridge", "engine", "faults");

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Toy {
    pub particles: Vec<PointMass>,
    pub constraints: Vec<Constraint>,
}

/// A particle as it starts, at rest.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct PointMass {
    pub position: Vector2<f64>,
    pub mass: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Constraint {
    /// A circular wire, or, with `arm`, the same circle drawn as a bar from a fixed pivot.
    Circle {
        particle: usize,
        centre: Vector2<f64>,
        radius: f64,
        arm: bool,
    },
    Rod {
        ends: [usize; 2],
        length: f64,
    },
    /// A straight wire through `point`, at `degrees` anticlockwise from the x axis.
    Slider {
        particle: usize,
        point: Vector2<f64>,
        degrees: f64,
    },
    Pin {
        particle: usize,
        point: Vector2<f64>,
    },
    /// Holds the first particle a `share` of the way from the second to the third.
    Rivet {
        particles: [usize; 3],
        share: f64,
    },
}

impl Constraint {
    /// The particles that it ties, in the order of its blocks.
    #[inline]
    pub fn particles(&self) -> &[usize] {
        match self {
            Self::Circle { particle, .. } | Self::Slider { particle, .. } | Self::Pin { particle, .. } => {
                std::slice::from_ref(particle)
            }
            Self::Rod { ends, .. } => ends,
            Self::Rivet { particles, .. } => particles,
        }
    }

    /// The fixed point that it is measured from, if it has one.
    pub fn anchor(&self) -> Option<Vector2<f64>> {
        match *self {
            Self::Circle { centre: point, .. } | Self::Slider { point, .. } | Self::Pin { point, .. } => Some(point),
            Self::Rod { .. } | Self::Rivet { .. } => None,
        }
    }

    /// How many rows of J it takes.
    pub fn rows(&self) -> usize {
        if matches!(self, Self::Pin { .. } | Self::Rivet { .. }) { 3 } else { 1 }
    }

    /// The radius of the circle that it keeps a particle on, if it does.
    #[inline]
    pub fn radius(&self) -> Option<f64> {
        match *self {
            Self::Circle { radius, .. } | Self::Rod { length: radius, .. } => Some(radius),
            _ => None,
        }
    }

    /// The vector from its anchor to its first particle, when particle i is at `place(i)`.
    #[inline]
    pub fn reach(&self, place: impl Fn(usize) -> Vector2<f64>) -> Vector2<f64> {
        let anchor = match *self {
            Self::Circle { centre: point, .. } | Self::Pin { point, .. } => point,
            Self::Rod { ends: [_, other], .. } => place(other),
            Self::Slider { particle, point, degrees } => {
                point + heading(degrees) * heading(degrees).dot(&(place(particle) - point))
            }
            Self::Rivet { particles: [_, a, b], share } => place(a).lerp(&place(b), share),
        };
        place(self.particles()[0]) - anchor
    }

    /// How far it is from being met, in metres.
    #[inline]
    pub fn gap(&self, place: impl Fn(usize) -> Vector2<f64>) -> f64 {
        (self.reach(place).norm() - self.radius().unwrap_or(0.0)).abs()
    }

    /// The gap as a share of its radius, or of a metre if it has none.
    #[inline]
    pub fn relative_gap(&self, place: impl Fn(usize) -> Vector2<f64>) -> f64 {
        self.gap(place) / self.radius().unwrap_or(1.0)
    }
}

/// The unit vector at `degrees` anticlockwise from the x axis.
pub fn heading(degrees: f64) -> Vector2<f64> {
    let (sin, cos) = degrees.to_radians().sin_cos();
    Vector2::new(cos, sin)
}

impl Toy {
    /// One of the [`PRESETS`].
    pub fn preset(index: usize) -> Self {
        let (name, text) = PRESETS[index];
        Self::parse(text, Path::new(name)).expect("the presets are tested")
    }

    /// A straight chain from the origin, at `degrees` from the bottom.
    pub fn chain(links: usize, length: f64, mass: f64, degrees: f64) -> Self {
        let step = heading(degrees - 90.0) * length;
        let top = Constraint::Circle { particle: 0, centre: Vector2::zeros(), radius: length, arm: true };
        let rods = (1..links).map(|link| Constraint::Rod { ends: [link - 1, link], length });
        Self {
            particles: (1..=links).map(|link| PointMass { position: step * link as f64, mass }).collect(),
            constraints: [top].into_iter().chain(rods).collect(),
        }
    }

    pub fn positions(&self) -> Vec<Vector2<f64>> {
        self.particles.iter().map(|particle| particle.position).collect()
    }

    /// The corners of a box around its particles, wires and pivots.
    pub fn bounds(&self) -> (Vector2<f64>, Vector2<f64>) {
        let mut points = self.positions();
        for constraint in &self.constraints {
            if let Constraint::Circle { centre, radius, arm, .. } = *constraint {
                points.extend([-1.0, 1.0].map(|side| centre.add_scalar(if arm { 0.0 } else { side * radius })));
            }
        }
        let first = points.first().copied().unwrap_or_default();
        points.iter().fold((first, first), |(low, high), point| (low.inf(point), high.sup(point)))
    }
}

impl Document for Toy {
    const EXTENSION: Option<&'static str> = Some("toy");

    fn open(files: &[PathBuf]) -> Result<Self> {
        match authoring::at_most_one(files)? {
            Some(path) => Ok(Self::parse(&base::text::read(path)?, path)?),
            None => Ok(Self::preset(0)),
        }
    }

    fn save(&self, path: &Path) -> Result<()> {
        Ok(base::file::write_whole(path, self.to_string())?)
    }
}
