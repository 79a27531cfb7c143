//! The loop for a stiff network, whose integrator works on one flat list of numbers.

use numerics::nalgebra::{DVector, Vector3};
use numerics::ode::try_with;

use super::Step;
use crate::System;

impl<X> Step<'_, X> {
    /// Advances the system with `rule(state, derivative, dt)`, where the state is every position and then every
    /// velocity. After an error from either closure, nothing has moved.
    ///
    /// `stiff_forces(positions, velocities)` is asked at each of the rule's stages, and must give a force for each
    /// element. The step's own forces are found once and held, so that the stages need not visit the elements.
    pub fn try_run_packed<E>(
        &mut self,
        system: &mut System<X>,
        stiff_forces: impl Fn(&[Vector3<f64>], &[Vector3<f64>]) -> Result<Vec<Vector3<f64>>, E>,
        rule: impl Fn(&DVector<f64>, &dyn Fn(&DVector<f64>) -> DVector<f64>, f64) -> Result<DVector<f64>, E>,
    ) -> Result<(), E> {
        self.advance(system, true, |step, elements, starts, time| {
            let count = elements.len();
            let (mut state, mut held) = (vec![[0.0; 3]; 2 * count], Vec::with_capacity(count));
            step.interact(elements, time);
            for (index, (element, start)) in elements.iter_mut().zip(starts).enumerate() {
                step.accelerate(element, time);
                held.push((element.state.force, if start.moves { element.fixed.mass.recip() } else { 0.0 }));
                state[index] = start.motion.position.into();
                if start.moves {
                    state[count + index] = start.motion.velocity.into();
                }
            }
            let derivative = |state: &DVector<f64>| {
                let vectors: Vec<_> = triples(state).iter().map(|&[x, y, z]| Vector3::new(x, y, z)).collect();
                let forces = stiff_forces(&vectors[..count], &vectors[count..])?;
                let mut rates = Vec::with_capacity(2 * count);
                rates.extend_from_slice(&triples(state)[count..]);
                rates.extend(forces.iter().zip(&held).map(|(stiff, (steady, inverse_mass))| {
                    let acceleration = (stiff + steady) * *inverse_mass;
                    [acceleration.x, acceleration.y, acceleration.z]
                }));
                Ok(DVector::from_vec(rates.into_flattened()))
            };
            let (state, still) =
                (DVector::from_vec(state.into_flattened()), |_: &DVector<f64>| DVector::zeros(6 * count));
            let end = try_with(derivative, still, |derivative| rule(&state, derivative, step.dt))??;
            assert_eq!(end.len(), 6 * count, "an integrator must return a state of the length that it was given");
            let (positions, velocities) = triples(&end).split_at(count);
            for (index, element) in elements.iter_mut().enumerate().filter(|(index, _)| starts[*index].moves) {
                element.state.position = positions[index].into();
                element.state.velocity = velocities[index].into();
            }
            Ok(())
        })
    }
}

#[inline]
fn triples(state: &DVector<f64>) -> &[[f64; 3]] {
    state.as_slice().as_chunks().0
}
