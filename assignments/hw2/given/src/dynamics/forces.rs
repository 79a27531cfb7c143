//! One evaluation of a toy: from positions and velocities, through λ, to accelerations.

use anyhow::{Result, anyhow, ensure};
use numerics::sparse::ConstraintSolver;

use super::state::Motion;
use super::{Surroundings, WrittenRules, rows};

use crate::toy::Toy;
use crate::{DVector, Particles, Rules, SparseMatrix, System, Vector3};

/// The matrices and vectors of the last evaluation. Keeping them saves allocating, and planning the solve, each time.
#[derive(Debug)]
pub struct Forces {
    pub system: System,
    pub solver: ConstraintSolver,
    /// The Lagrange multipliers λ.
    pub multipliers: DVector<f64>,
    /// The constraint that each row belongs to.
    pub owners: Vec<usize>,
    /// The inverse of each particle's mass.
    pub inverse_masses: Vec<f64>,
    particles: Particles,
    /// What the solver's factors were found from, if they are to be [kept](Self::keep_factors).
    kept: Option<Factorised>,
}

/// All that a toy's factors depend on.
#[derive(Debug)]
struct Factorised {
    positions: Vec<[f64; 3]>,
    blocks: Vec<Vector3<f64>>,
}

impl Factorised {
    fn is_for(&self, motion: Motion, j: &SparseMatrix) -> bool {
        self.positions == motion.positions && self.blocks.iter().eq(j.blocks().iter().map(|block| &block.value))
    }
}

impl Forces {
    pub fn new(toy: &Toy) -> Self {
        let owners = toy.constraints.iter().enumerate().flat_map(|(index, constraint)| vec![index; constraint.rows()]);
        let owners: Vec<_> = owners.collect();
        let inverse_masses: Vec<_> = toy.particles.iter().map(|particle| particle.mass.recip()).collect();
        let columns = 3 * toy.particles.len();
        Self {
            system: System::zeros(owners.len(), toy.particles.len()),
            solver: ConstraintSolver::default(),
            multipliers: DVector::zeros(owners.len()),
            particles: Particles {
                velocities: DVector::zeros(columns),
                forces: DVector::zeros(columns),
                inverse_masses: DVector::from_fn(columns, |column, _| inverse_masses[column / 3]),
            },
            owners,
            inverse_masses,
            kept: None,
        }
    }

    /// Finds λ.
    pub fn solve(
        &mut self,
        toy: &Toy,
        motion: Motion,
        surroundings: &Surroundings,
        rules: &Rules,
        written: WrittenRules,
    ) -> Result<()> {
        self.apply_forces(toy, motion, surroundings, rules);
        if self.owners.is_empty() {
            return Ok(());
        }
        rows::assemble(&mut self.system, toy, motion, rules, written);
        self.multipliers = rules.right_side(&self.system, &self.particles, surroundings.feedback);
        let (found, rows) = (self.multipliers.len(), self.owners.len());
        ensure!(found == rows, "the rule `right-side` returned {found} entries for {rows} rows");

        let violation = |row: usize| toy.constraints[self.owners[row]].relative_gap(|index| motion.place(index));
        if !self.kept.take().is_some_and(|kept| kept.is_for(motion, &self.system.j)) {
            self.solver
                .factorise(&self.system.j, &self.inverse_masses, violation)
                .map_err(|error| anyhow!("the toy is too densely connected: {error}. {}", advice_on_density(toy)))?;
        }
        self.solver.solve(self.multipliers.as_mut_slice());
        Ok(())
    }

    /// Lets the next [`solve`](Self::solve) use the last one's factors, should it be at the same `motion`.
    pub fn keep_factors(&mut self, motion: Motion) {
        let blocks = self.system.j.blocks().iter().map(|block| block.value).collect();
        self.kept = Some(Factorised { positions: motion.positions.to_vec(), blocks });
    }

    /// Newton's second law, with the forces of the last [`solve`](Self::solve).
    pub fn accelerations(&self) -> DVector<f64> {
        let mut out = self.particles.forces.as_slice().to_vec();
        self.system.j.add_transposed(self.multipliers.as_slice(), out.as_chunks_mut().0);
        for (force, inverse) in out.iter_mut().zip(self.particles.inverse_masses.as_slice()) {
            *force *= inverse;
        }
        out.into()
    }

    fn apply_forces(&mut self, toy: &Toy, motion: Motion, surroundings: &Surroundings, rules: &Rules) {
        self.particles.velocities.as_mut_slice().copy_from_slice(motion.velocities.as_flattened());
        let (forces, _) = self.particles.forces.as_mut_slice().as_chunks_mut::<3>();
        for ((force, particle), &velocity) in forces.iter_mut().zip(&toy.particles).zip(motion.velocities) {
            *force = surroundings.force(particle.mass, velocity.into()).into();
        }
        if let Some(pull) = surroundings.pull {
            let force = &mut forces[pull.particle];
            *force = (pull.force(motion.particle(pull.particle), rules) + Vector3::from(*force)).into();
        }
    }
}

/// A solve is slow either because of one crowded particle, or because of the loops in the toy as a whole.
fn advice_on_density(toy: &Toy) -> String {
    const CROWDED: usize = 100;
    let mut ties = vec![0; toy.particles.len()];
    for &particle in toy.constraints.iter().flat_map(|constraint| constraint.particles()) {
        ties[particle] += 1;
    }
    match ties.iter().enumerate().max_by_key(|(_, count)| **count) {
        Some((particle, &count)) if count >= CROWDED => {
            format!("Particle {particle} has {count} constraints: tie fewer to it")
        }
        _ => format!(
            "Its {} constraints close too many loops. Make it smaller, or take out those that join distant parts",
            toy.constraints.len()
        ),
    }
}
