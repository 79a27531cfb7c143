//! One turn of the particle library's loop, with the student's springs and the student's integrator.

use authoring::prelude::*;
use numerics::ode::try_with;
use particles::{Element, Environment, Step};

use super::Cloth;
use crate::cloth;

impl Cloth {
    pub(super) fn substep(&mut self, cx: &Context<Self>, environment: &Environment, dt: f64) -> Result<()> {
        let (rules, fabric, time) = (&cx.rules, cx.params.fabric(), self.sheet.time);
        // The loads are held steady through the substep, while the springs are asked at every stage.
        let loads = self.loads(&cx.params, dt);
        try_with(
            |sheet: &[Element]| cloth::spring_forces(rules, sheet, &self.springs, &fabric),
            |sheet| vec![Vector3::zeros(); sheet.len()],
            |spring_forces| {
                Step::new(dt)
                    .interaction(|sheet: &mut [Element], _: f64| {
                        let forces = spring_forces(sheet);
                        add_forces(sheet, &forces);
                    })
                    .interaction(|sheet: &mut [Element], _: f64| add_forces(sheet, &loads))
                    .environment(environment)
                    .try_run_with(&mut self.sheet, |motions, accelerations, dt| {
                        cloth::runge_kutta(rules, motions, accelerations, time, dt)
                    })
            },
        )?
    }
}

fn add_forces(sheet: &mut [Element], forces: &[Vector3<f64>]) {
    for (element, force) in sheet.iter_mut().zip(forces) {
        element.state.force += force;
    }
}
