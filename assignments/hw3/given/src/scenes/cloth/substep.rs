//! One turn of the particle library's loop, with the student's springs and the student's integrator.

use authoring::prelude::*;
use numerics::ode::try_with;
use particles::{Environment, Motion, Step};

use super::Cloth;
use super::bands::{self, Band};
use super::loads::Load;
use crate::DVector;

impl Cloth {
    pub(super) fn substep(&mut self, cx: &Context<Self>, environment: &Environment, dt: f64) -> Result<()> {
        // The loads are held steady through the substep, while the springs are asked at every stage.
        let (loads, time) = (self.loads(&cx.params, dt), self.sheet.time);
        Step::new(dt).environment(environment).try_run_with(&mut self.sheet, |motions, _, dt| {
            let state = pack(motions);
            let next = try_with(
                |state| derivative(cx, &self.bands, &loads, state),
                |_| DVector::zeros(state.len()),
                |derivative| cx.rules.runge_kutta(&state, time, dt, &|_, state| derivative(state)),
            )?;
            let (found, count) = (next.len(), state.len());
            ensure!(found == count, "the rule `runge-kutta` returned {found} numbers for {count}");
            Ok(unpack(&next))
        })
    }
}

/// Every velocity, and then every acceleration.
fn derivative(cx: &Context<Cloth>, bands: &[Band], loads: &[Load], state: &DVector<f64>) -> Result<DVector<f64>> {
    let (rules, fabric, count) = (&cx.rules, cx.params.fabric(), loads.len());
    let (positions, velocities) = triples(state).split_at(count);
    let mut rates = Vec::with_capacity(2 * count);
    rates.extend_from_slice(velocities);
    rates.resize(2 * count, [0.0; 3]);
    let pieces = bands.iter().zip(rates[count..].chunks_mut(bands::size(cx.params.side)));
    let results =
        parallel::map(pieces, |(band, out)| band.accelerate(rules, &fabric, [positions, velocities], loads, out));
    results.into_iter().collect::<Result<()>>()?;
    Ok(DVector::from_vec(rates.into_flattened()))
}

/// Every position, and then every velocity.
fn pack(motions: &[Motion]) -> DVector<f64> {
    let mut state = Vec::with_capacity(2 * motions.len());
    state.extend(motions.iter().map(|Motion { position, .. }| [position.x, position.y, position.z]));
    state.extend(motions.iter().map(|Motion { velocity, .. }| [velocity.x, velocity.y, velocity.z]));
    DVector::from_vec(state.into_flattened())
}

fn unpack(state: &DVector<f64>) -> Vec<Motion> {
    let (positions, velocities) = triples(state).split_at(state.len() / 6);
    let motion = |(&[x, y, z], &[u, v, w]): (&[f64; 3], &[f64; 3])| Motion {
        position: Vector3::new(x, y, z),
        velocity: Vector3::new(u, v, w),
    };
    positions.iter().zip(velocities).map(motion).collect()
}

fn triples(state: &DVector<f64>) -> &[[f64; 3]] {
    state.as_slice().as_chunks().0
}
