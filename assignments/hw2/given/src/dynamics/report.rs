//! What each constraint is doing at one instant, and which are at fault.

use numerics::sparse::{Block, INDEPENDENT, MIN_INDEPENDENCE};

use super::forces::Forces;
use super::state::Motion;
use super::{WrittenRules, is_collapsed};
use crate::Vector3;

use crate::toy::Toy;

/// A constraint is unmet when its gap is more than this share of its size.
const UNMET: f64 = 1e-4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trouble {
    /// It belongs to a group in which one constraint only repeats the others.
    Redundant,
    /// It belongs to a group that cannot all be met.
    Conflicting,
    /// Its two ends are at one point, so it has no direction to push in.
    Collapsed,
    /// Its extra-credit rule is not written.
    Unwritten,
}

#[derive(Debug, Clone)]
pub struct Report {
    /// The force that each constraint puts on its first particle.
    pub forces: Vec<Vector3<f64>>,
    /// What is wrong with each constraint, if anything.
    pub troubles: Vec<Option<Trouble>>,
    /// The constraint that each row belongs to.
    pub owners: Vec<usize>,
    /// The stored blocks of J.
    pub(crate) blocks: Vec<Block>,
}

impl Report {
    pub(super) fn new(toy: &Toy, motion: Motion, solved: &Forces, written: WrittenRules) -> Self {
        let Forces { system, solver, multipliers, owners, .. } = solved;
        let place = |index| motion.place(index);
        let mut forces = vec![Vector3::zeros(); toy.constraints.len()];
        for block in system.j.blocks() {
            if block.particle == toy.constraints[owners[block.row]].particles()[0] {
                forces[owners[block.row]] += block.value * multipliers[block.row];
            }
        }

        let depends = |row: usize, limit: f64| solver.independence(row).is_some_and(|share| share < limit);
        // An unmet constraint rattles about the place where its row depends on the others, and the further from met it
        // is, the further it strays.
        let conflicts = |row: usize| {
            let gap = toy.constraints[owners[row]].relative_gap(place);
            gap > UNMET && depends(row, (30.0 * gap).min(INDEPENDENT))
        };
        let redundant = solver.involved(|row| depends(row, MIN_INDEPENDENCE));
        let conflicting = solver.involved(conflicts);
        let mut troubles = vec![None; toy.constraints.len()];
        for (row, &owner) in owners.iter().enumerate() {
            let constraint = &toy.constraints[owner];
            let findings = [
                (redundant[row], Trouble::Redundant),
                (conflicting[row], Trouble::Conflicting),
                (
                    constraint.radius().is_some_and(|radius| is_collapsed(constraint.reach(place), radius)),
                    Trouble::Collapsed,
                ),
                (!written.acts(constraint), Trouble::Unwritten),
            ];
            let worst = findings.into_iter().filter_map(|(found, trouble)| found.then_some(trouble)).max();
            troubles[owner] = troubles[owner].max(worst);
        }
        Self { forces, troubles, owners: owners.clone(), blocks: system.j.blocks().to_vec() }
    }

    /// How many constraints have this trouble.
    pub fn count(&self, trouble: Trouble) -> usize {
        self.troubles.iter().filter(|found| **found == Some(trouble)).count()
    }
}
