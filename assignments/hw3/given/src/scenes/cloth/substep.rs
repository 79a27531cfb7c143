//! One turn of the particle library's loop, with the student's springs and the student's integrator.

use authoring::prelude::*;
use particles::{Element, Environment, Step};

use super::Cloth;
use crate::DVector;

impl Cloth {
    pub(super) fn substep(&mut self, cx: &Context<Self>, environment: &Environment, dt: f64) -> Result<()> {
        let (rules, fabric, time, count) = (&cx.rules, cx.params.fabric(), self.sheet.time, self.sheet.elements.len());
        // The loads are held steady through the substep, while the springs are asked at every stage.
        let loads = self.loads(&cx.params, dt);
        let add_loads = |sheet: &mut [Element], _: f64| {
            for (element, load) in sheet.iter_mut().zip(&loads) {
                element.state.force += load;
            }
        };
        let spring_forces = |positions: &[Vector3<f64>], velocities: &[Vector3<f64>]| {
            let forces = rules.spring_forces(positions, velocities, &self.springs, &fabric);
            ensure!(
                forces.len() == count,
                "the rule `spring-forces` returned {} forces for {count} particles",
                forces.len()
            );
            Ok(forces)
        };
        let runge_kutta = |state: &DVector<f64>, derivative: &dyn Fn(&DVector<f64>) -> DVector<f64>, dt: f64| {
            let next = rules.runge_kutta(state, time, dt, &|_, state| derivative(state));
            ensure!(
                next.len() == state.len(),
                "the rule `runge-kutta` returned {} numbers for {}",
                next.len(),
                state.len()
            );
            Ok(next)
        };
        Step::new(dt).interaction(add_loads).environment(environment).try_run_packed(
            &mut self.sheet,
            spring_forces,
            runge_kutta,
        )
    }
}
