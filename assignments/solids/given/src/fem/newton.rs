//! Newton's method, with a line search, on backward Euler's objective.

use authoring::{Result, RuleTable, ensure};

use super::elastic::{Elastic, Workspace};
use super::linear::Preconditioner;
use super::loads::Touch;
use super::{BlockMatrix, Loads, pipelined};
use crate::{Rules, Step, Vector3};

/// How often the line search halves a step before it gives up.
const MAX_HALVINGS: i32 = 24;
/// A failed search for a step this many times the tolerance is no matter of rounding.
const PLAINLY_UPHILL: f64 = 20.0;

/// How closely a step is solved.
#[derive(Clone, Copy)]
pub struct Accuracy {
    /// Newton's method stops once it moves no vertex further than this (m).
    pub tolerance: f64,
    pub max_iterations: usize,
    /// The share of its residual that each linear solve may leave.
    pub residual: f64,
}

pub struct Problem<'a> {
    pub rules: &'a Rules,
    pub elastic: &'a Elastic<'a>,
    pub loads: &'a Loads<'a>,
    pub is_pinned: &'a [bool],
    pub step: &'a Step,
}

impl Problem<'_> {
    /// Returns the positions at the end of the step, and the iterations that it took to find them.
    pub fn minimise(
        &self,
        factor: Option<&Preconditioner>,
        accuracy: Accuracy,
        workspace: &mut Workspace,
    ) -> Result<(Vec<Vector3<f64>>, usize)> {
        let (mut value, mut positions) = self.first_guess();
        for iteration in 1..=accuracy.max_iterations {
            let touches = self.loads.touches(&positions);
            let downhill = self.downhill(&positions, &touches)?;
            let matrix = self.matrix(&positions, &touches, workspace);
            let direction = match factor {
                Some(factor) => factor.solve(&matrix, &downhill, accuracy.residual)?,
                None => pipelined::solve(&matrix, &downhill, accuracy.residual)?,
            };
            workspace.spare_matrix = Some(matrix);
            let length = direction.iter().map(|part| part.norm_squared()).fold(0.0, f64::max).sqrt();
            if length < accuracy.tolerance {
                // Rounding can hide what so short a step gains, so it is taken on trust.
                return Ok((moved(&positions, &direction, 1.0), iteration));
            }
            let tries = (0..MAX_HALVINGS).map(|halvings| moved(&positions, &direction, 0.5f64.powi(halvings)));
            let Some(lower) = tries.map(|trial| (self.objective(&trial), trial)).find(|(tried, _)| *tried < value)
            else {
                ensure!(
                    iteration > 1 || length < PLAINLY_UPHILL * accuracy.tolerance,
                    "Newton's direction leads uphill, so the gradient is not that of the objective. Check the signs in \
                     `stress`, `forces` and `gradient`: a force is minus a gradient"
                );
                return Ok((positions, iteration));
            };
            (value, positions) = lower;
        }
        Ok((positions, accuracy.max_iterations))
    }

    pub(super) fn matrix(
        &self,
        positions: &[Vector3<f64>],
        touches: &[Touch],
        workspace: &mut Workspace,
    ) -> BlockMatrix {
        let stiffness = self
            .elastic
            .stiffness(positions, workspace, |rows| self.loads.add_stiffness(&self.step.masses, touches, rows));
        // The table's own method would search the whole result for NaN on one thread.
        let mut result = None;
        authoring::rules::call(
            const { authoring::rules::index_of("matrix", Rules::RULES) },
            self.rules.matrix,
            |rule| result.insert(rule(self.step, stiffness)).zero_if_finite(),
        );
        let mut matrix = result.expect("the rule has returned");
        matrix.isolate(self.is_pinned);
        matrix
    }

    /// The best of staying still, coasting and falling, with its objective.
    fn first_guess(&self) -> (f64, Vec<Vector3<f64>>) {
        let Step { positions, velocities, dt, .. } = self.step;
        let mut guesses = vec![positions.clone(), moved(positions, velocities, *dt)];
        if !self.is_pinned.contains(&true) {
            guesses.push(moved(&guesses[1], &vec![Vector3::y(); positions.len()], -self.loads.gravity * dt * dt));
        }
        let valued = guesses.into_iter().map(|guess| (self.objective(&guess), guess));
        valued.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are guesses")
    }

    fn objective(&self, positions: &[Vector3<f64>]) -> f64 {
        let potential = self.elastic.energy(positions) + self.loads.energy(&self.step.masses, positions);
        self.rules.objective(self.step, positions, potential)
    }

    /// Minus the objective's gradient, for the vertices that may move.
    fn downhill(&self, positions: &[Vector3<f64>], touches: &[Touch]) -> Result<Vec<Vector3<f64>>> {
        let mut forces = self.elastic.forces(positions);
        self.loads.add_forces(&self.step.masses, positions, touches, &mut forces);
        let gradient = self.rules.gradient(self.step, positions, &forces);
        let (found, wanted) = (gradient.len(), positions.len());
        ensure!(found == wanted, "the rule `gradient` gave {found} vectors for {wanted} vertices");
        Ok(gradient
            .iter()
            .zip(self.is_pinned)
            .map(|(part, &pinned)| if pinned { Vector3::zeros() } else { -part })
            .collect())
    }
}

fn moved(positions: &[Vector3<f64>], direction: &[Vector3<f64>], amount: f64) -> Vec<Vector3<f64>> {
    positions.iter().zip(direction).map(|(position, part)| position + amount * part).collect()
}
