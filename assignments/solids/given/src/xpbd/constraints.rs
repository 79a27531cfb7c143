//! The kinds of constraint, and how each is given to its rule.

use serde::{Deserialize, Serialize};

use super::Group;
use super::schedule::Constraint;
use crate::{Particle, Rules};

/// The links that a thread measures at a time.
const PIECE_LINKS: usize = 1024;

/// A distance constraint.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Link {
    pub ends: [usize; 2],
    pub length: f64,
}

/// A distance constraint that keeps a particle within reach of a pin. It has its own copy of the pin, which many share.
#[derive(Debug, Clone, Copy)]
pub struct Tether {
    pub particle: usize,
    pub pin: Particle,
    pub length: f64,
}

impl Constraint for Link {
    #[inline]
    fn particles(&self) -> &[usize] {
        &self.ends
    }

    fn renumbered(self, first: usize) -> Self {
        Self { ends: self.ends.map(|end| end - first), ..self }
    }
}

impl Constraint for Tether {
    #[inline]
    fn particles(&self) -> &[usize] {
        std::slice::from_ref(&self.particle)
    }

    fn renumbered(self, first: usize) -> Self {
        Self { particle: self.particle - first, ..self }
    }
}

impl Constraint for [usize; 3] {
    #[inline]
    fn particles(&self) -> &[usize] {
        self
    }

    fn renumbered(self, first: usize) -> Self {
        self.map(|index| index - first)
    }
}

/// The links that a sweep visits: those that are too long, those that are too short, or all.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Resists {
    Stretching,
    Shortening,
    Both,
}

impl Group<'_, Link> {
    pub fn project(&mut self, rules: &Rules, particles: &mut [Particle], dt: f64, resists: Resists) {
        let (rule, compliance) = (("distance", rules.distance), self.compliance);
        let is_active = move |&Link { ends: [a, b], length }: &Link, particles: &[Particle]| {
            let is_long = (particles[a].position - particles[b].position).norm_squared() > length * length;
            is_long == (resists == Resists::Stretching)
        };
        let is_active = (resists != Resists::Both).then_some(is_active);
        self.sweep(rule, particles, is_active, move |distance, &Link { ends: [a, b], length }, particles, lambda| {
            distance(&[particles[a], particles[b]], length, compliance, lambda, dt)
        });
    }
}

impl Group<'_, Tether> {
    pub fn project(&mut self, rules: &Rules, particles: &mut [Particle], dt: f64) {
        let (rule, compliance) = (("distance", rules.distance), self.compliance);
        let is_taut = |Tether { particle, pin, length }: &Tether, particles: &[Particle]| {
            (particles[*particle].position - pin.position).norm_squared() > length * length
        };
        self.sweep(rule, particles, Some(is_taut), move |distance, tether, particles, lambda| {
            distance(&[particles[tether.particle], tether.pin], tether.length, compliance, lambda, dt)
        });
    }
}

/// Bending constraints, each on three particles in a row.
impl Group<'_, [usize; 3]> {
    pub fn project(&mut self, rules: &Rules, particles: &mut [Particle], dt: f64) {
        let (rule, compliance) = (("bending", rules.bending), self.compliance);
        let is_active = None::<fn(&_, &_) -> bool>;
        self.sweep(rule, particles, is_active, move |bending, &[a, b, c], particles, lambda| {
            bending(&[particles[a], particles[b], particles[c]], compliance, lambda, dt)
        });
    }
}

/// The most that any of some links is longer than at rest, as a share.
pub fn greatest_stretch(links: &[Link], particles: &[Particle]) -> f64 {
    let stretch =
        |&Link { ends: [a, b], length }: &Link| (particles[a].position - particles[b].position).norm() / length - 1.0;
    let of_piece = |links: &[Link]| links.iter().map(stretch).fold(0.0, f64::max);
    parallel::map(links.chunks(PIECE_LINKS), of_piece).into_iter().fold(0.0, f64::max)
}
