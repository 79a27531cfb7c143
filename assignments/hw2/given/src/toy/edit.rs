//! Changes to a toy. Each keeps it within the limits of its file, so that whatever is built can be loaded again.

use std::ops::RangeInclusive;

use numerics::nalgebra::Vector2;

use super::{COORDINATES, Constraint, LENGTHS, MAX_CONSTRAINTS, MAX_PARTICLES, PointMass, Toy};

fn clamped(value: f64, range: RangeInclusive<f64>) -> f64 {
    value.clamp(*range.start(), *range.end())
}

fn in_bounds(point: Vector2<f64>) -> Vector2<f64> {
    point.map(|coordinate| clamped(coordinate, COORDINATES))
}

impl Toy {
    /// Starts from `positions` from now on. A particle that has fallen far away comes back to where it began.
    pub fn adopt_pose(&mut self, positions: &[Vector2<f64>]) {
        let (low, high) = self.bounds();
        let far = 10.0 + 2.0 * (high - low).norm();
        for (particle, &position) in self.particles.iter_mut().zip(positions) {
            if (position - particle.position).norm() < far {
                particle.position = in_bounds(position);
            }
        }
    }

    /// Returns its index.
    pub fn add_particle(&mut self, position: Vector2<f64>, mass: f64) -> usize {
        self.particles.push(PointMass { position: in_bounds(position), mass });
        self.particles.len() - 1
    }

    /// Adds a constraint, fitted to where its particles are.
    pub fn add_constraint(&mut self, constraint: Constraint) {
        self.constraints.push(self.fitted(constraint));
    }

    /// Removes a particle and every constraint on it.
    pub fn remove_particle(&mut self, removed: usize) {
        self.particles.remove(removed);
        self.constraints.retain(|constraint| !constraint.particles().contains(&removed));
        let renumber = |index: &mut usize| *index -= usize::from(*index > removed);
        for constraint in &mut self.constraints {
            match constraint {
                Constraint::Circle { particle, .. }
                | Constraint::Slider { particle, .. }
                | Constraint::Pin { particle, .. } => renumber(particle),
                Constraint::Rod { ends, .. } => ends.iter_mut().for_each(renumber),
                Constraint::Rivet { particles, .. } => particles.iter_mut().for_each(renumber),
            }
        }
    }

    /// Moves a particle, with those riveted to its rods, and fits their constraints to the new shape.
    pub fn move_particle(&mut self, dragged: usize, to: Vector2<f64>) {
        self.particles[dragged].position = in_bounds(to);
        let mut moved = vec![false; self.particles.len()];
        moved[dragged] = true;
        for constraint in &mut self.constraints {
            if let Constraint::Rivet { particles: [riveted, a, b], share } = constraint
                && (moved[*riveted] || moved[*a] || moved[*b])
            {
                let [from, onto] = [*a, *b].map(|end| self.particles[end].position);
                if *riveted == dragged {
                    *share = share_along(from, onto, to);
                }
                self.particles[*riveted].position = in_bounds(from.lerp(&onto, *share));
                moved[*riveted] = true;
            }
        }
        for index in 0..self.constraints.len() {
            if self.constraints[index].particles().iter().any(|&particle| moved[particle]) {
                self.constraints[index] = self.fitted(self.constraints[index]);
            }
        }
    }

    /// Moves the pivot of an arm, or the centre of a wire, and fits its radius.
    pub fn move_centre(&mut self, index: usize, to: Vector2<f64>) {
        if let Constraint::Circle { particle, radius, arm, .. } = self.constraints[index] {
            self.constraints[index] = self.fitted(Constraint::Circle { particle, centre: to, radius, arm });
        }
    }

    /// Whether any one edit still fits. A rod drawn in empty space adds the most: two particles and a constraint.
    pub fn has_room(&self) -> bool {
        self.particles.len() + 2 <= MAX_PARTICLES && self.constraints.len() < MAX_CONSTRAINTS
    }

    /// Rivets a new particle to the bar between two others, as near to `point` as it can be.
    pub fn add_rivet(&mut self, [a, b]: [usize; 2], point: Vector2<f64>, mass: f64) {
        let [from, onto] = [a, b].map(|end| self.particles[end].position);
        let share = share_along(from, onto, point);
        let riveted = self.add_particle(from.lerp(&onto, share), mass);
        self.add_constraint(Constraint::Rivet { particles: [riveted, a, b], share });
    }

    fn fitted(&self, mut constraint: Constraint) -> Constraint {
        let place = |index: usize| self.particles[index].position;
        if let Constraint::Circle { centre, .. } = &mut constraint {
            *centre = in_bounds(*centre);
        }
        let span = clamped(constraint.reach(place).norm(), LENGTHS);
        match &mut constraint {
            Constraint::Circle { radius: length, .. } | Constraint::Rod { length, .. } => *length = span,
            Constraint::Slider { particle, point, .. } | Constraint::Pin { particle, point } => {
                *point = place(*particle);
            }
            Constraint::Rivet { .. } => {}
        }
        constraint
    }
}

/// How far along the segment from `from` to `to` its nearest point to `point` is, from 0 to 1.
fn share_along(from: Vector2<f64>, to: Vector2<f64>, point: Vector2<f64>) -> f64 {
    ((point - from).dot(&(to - from)) / (to - from).norm_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}
