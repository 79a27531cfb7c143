//! A body of tetrahedra, and the step that moves it.

mod block_matrix;
mod elastic;
mod linear;
mod loads;
mod newton;
mod patches;
mod pipelined;
mod positive;

use std::cell::RefCell;

use authoring::{Result, ensure};
pub use block_matrix::BlockMatrix;
pub(crate) use block_matrix::Pattern;
use elastic::{Elastic, Workspace};
pub use elastic::{Elasticity, Substance};
use linear::Preconditioner;
pub use loads::{Floor, Loads, Tether};
pub use newton::Accuracy;
use newton::Problem;
use patches::Patches;
use serde::{Deserialize, Serialize};

use crate::mesh::TetMesh;
use crate::{Rules, Step, Vector3};

/// An explicit step has blown up once an element is stretched about this many times.
const BLOWN_UP: f64 = 12.0;

authoring::choice! {
    pub enum Method { Implicit = "implicit", Bdf2 = "bdf2", Explicit = "explicit" }
}

/// A mesh, and all that follows from it alone. No timeline need store it.
pub struct Body {
    pub mesh: TetMesh,
    is_pinned: Vec<bool>,
    patches: Patches,
    workspace: RefCell<Workspace>,
    /// For a pinned body, which cannot turn far: the factor of its matrix at rest, with the substance and step it is for.
    factor: RefCell<Option<((Substance, f64), Preconditioner)>>,
}

impl Body {
    pub fn new(mesh: TetMesh, is_pinned: impl Fn(usize) -> bool) -> Self {
        let patches = Patches::new(&mesh);
        let is_pinned = (0..mesh.vertices.len()).map(is_pinned).collect();
        Self { mesh, is_pinned, patches, workspace: RefCell::default(), factor: RefCell::new(None) }
    }

    fn solve(&self, problem: &Problem, settings: &Settings) -> Result<(Vec<Vector3<f64>>, usize)> {
        let (mut factor, key) = (self.factor.borrow_mut(), (settings.substance, problem.step.dt));
        let workspace = &mut self.workspace.borrow_mut();
        if self.is_pinned.contains(&true) && factor.as_ref().is_none_or(|(made_for, _)| *made_for != key) {
            let unloaded = Problem { loads: &Loads::default(), ..*problem };
            *factor = Some((key, Preconditioner::new(&unloaded.matrix(&self.mesh.vertices, &[], workspace))?));
        }
        problem.minimise(factor.as_ref().map(|(_, factor)| factor), settings.accuracy, workspace)
    }
}

pub struct Settings {
    pub substance: Substance,
    pub method: Method,
    pub accuracy: Accuracy,
    /// The rate at which the air slows every vertex (1/s).
    pub damping: f64,
    pub dt: f64,
}

/// What changes as a body moves.
#[derive(Serialize, Deserialize)]
pub struct Motion {
    pub positions: Vec<Vector3<f64>>,
    pub velocities: Vec<Vector3<f64>>,
    /// Where the last step began, while BDF2 needs that.
    pub last_step: Option<Step>,
    /// How many of Newton's iterations the last step took.
    pub iterations: usize,
    /// The energies after the last step (J).
    pub kinetic: f64,
    pub elastic: f64,
    pub gravitational: f64,
}

impl Motion {
    pub fn at_rest(positions: Vec<Vector3<f64>>) -> Self {
        let velocities = vec![Vector3::zeros(); positions.len()];
        Self { positions, velocities, last_step: None, iterations: 0, kinetic: 0.0, elastic: 0.0, gravitational: 0.0 }
    }

    pub fn step(&mut self, rules: &Rules, body: &Body, loads: &Loads, settings: &Settings) -> Result<()> {
        let (elastic, dt) = (Elastic::new(rules, body, settings.substance), settings.dt);
        let velocities = self.velocities.iter().map(|velocity| velocity / (1.0 + settings.damping * dt)).collect();
        let now = Step { positions: self.positions.clone(), velocities, masses: elastic.masses()?, dt };
        if settings.method == Method::Explicit {
            self.step_explicitly(&now, &elastic, loads, &body.is_pinned)?;
        } else {
            let before = self.last_step.as_ref().filter(|before| settings.method == Method::Bdf2 && before.dt == dt);
            let blended = before.map(|before| blend(rules, before, &now, &body.is_pinned)).transpose()?;
            let step = blended.as_ref().unwrap_or(&now);
            let problem = Problem { rules, elastic: &elastic, loads, is_pinned: &body.is_pinned, step };
            (self.positions, self.iterations) = body.solve(&problem, settings)?;
            self.velocities =
                self.positions.iter().zip(&step.positions).map(|(to, from)| (to - from) / step.dt).collect();
        }
        self.measure(&elastic, loads, &now.masses);
        self.last_step = (settings.method == Method::Bdf2).then_some(now);
        Ok(())
    }

    /// Finds the energies of a body that is held where it is.
    pub fn hold(&mut self, rules: &Rules, body: &Body, loads: &Loads, substance: Substance) -> Result<()> {
        let elastic = Elastic::new(rules, body, substance);
        self.measure(&elastic, loads, &elastic.masses()?);
        Ok(())
    }

    fn measure(&mut self, elastic: &Elastic, loads: &Loads, masses: &[f64]) {
        self.kinetic = masses.iter().zip(&self.velocities).map(|(mass, v)| mass * v.norm_squared() / 2.0).sum();
        self.elastic = elastic.energy(&self.positions);
        self.gravitational = loads.weight_energy(masses, &self.positions);
    }

    fn step_explicitly(&mut self, now: &Step, elastic: &Elastic, loads: &Loads, is_pinned: &[bool]) -> Result<()> {
        let mut forces = elastic.forces(&now.positions);
        loads.add_forces(&now.masses, &now.positions, &loads.touches(&now.positions), &mut forces);
        for vertex in (0..forces.len()).filter(|&vertex| !is_pinned[vertex]) {
            self.velocities[vertex] = now.velocities[vertex] + forces[vertex] * (now.dt / now.masses[vertex]);
            self.positions[vertex] += self.velocities[vertex] * now.dt;
        }
        self.iterations = 0;
        ensure!(
            elastic.greatest_deformation(&self.positions) < BLOWN_UP,
            "the explicit step has blown up. It needs a `dt` in which sound crosses less than one element"
        );
        Ok(())
    }
}

/// The backward Euler step that BDF2 amounts to. Rounding in the blend must not move a pin.
fn blend(rules: &Rules, before: &Step, now: &Step, is_pinned: &[bool]) -> Result<Step> {
    let mut step = rules.bdf2(before, now);
    let count = now.positions.len();
    ensure!(
        [step.positions.len(), step.velocities.len(), step.masses.len()] == [count; 3] && step.dt > 0.0,
        "the rule `bdf2` must give a positive `dt`, and a position, a velocity and a mass for each of {count} vertices"
    );
    for vertex in (0..count).filter(|&vertex| is_pinned[vertex]) {
        (step.positions[vertex], step.velocities[vertex]) = (now.positions[vertex], Vector3::zeros());
    }
    Ok(step)
}
