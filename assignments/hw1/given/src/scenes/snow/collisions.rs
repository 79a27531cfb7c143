//! The student's rules find contacts and change velocities. This file moves flakes out of what they have hit.

use particles::{Element, Grid};

use super::{Params, RADIUS, Vessel};
use crate::{Contact, Flake, Rules, Surface, Vector3};

pub fn with_vessel(
    flakes: &mut [Element],
    vessel: &impl Vessel,
    velocity: Vector3<f64>,
    rules: &Rules,
    params: &Params,
) {
    for Element { state, .. } in flakes {
        for side in 0..vessel.sides() {
            if let Some(contact) = vessel.contact(rules, side, state.position, RADIUS) {
                let share = arrival_speed_ratio(state.velocity - velocity, &contact, params.gravity);
                let surface = Surface { velocity, restitution: params.restitution * share, friction: params.friction };
                state.velocity = rules.wall_response(state.velocity, contact.normal, &surface);
                state.position += contact.normal * contact.depth;
            }
        }
    }
}

/// The speed at which a flake reached the surface, as a share of the speed at which it is now sinking in.
///
/// Gravity has gone on working since it arrived. A bounce that gave that back too would add energy at every hit, and
/// no flake would ever lie still.
fn arrival_speed_ratio(relative: Vector3<f64>, contact: &Contact, gravity: f64) -> f64 {
    let squared = relative.dot(&contact.normal).powi(2);
    let gained = 2.0 * gravity * contact.depth * contact.normal.y;
    if squared > 1e-18 { (1.0 - gained / squared).max(0.0).sqrt() } else { 0.0 }
}

pub fn between_flakes(flakes: &mut [Element], rules: &Rules, restitution: f64) {
    let grid = Grid::new(flakes.iter().map(|flake| flake.state.position), 2.0 * RADIUS);
    grid.for_each_pair(|first, second| {
        let Ok([a, b]) = flakes.get_disjoint_mut([first, second]) else { return };
        let gap = b.state.position - a.state.position;
        let distance = gap.norm();
        // An earlier pair may have moved them apart.
        if distance >= 2.0 * RADIUS {
            return;
        }
        // A corner can put two flakes on one spot, where there is no line between them.
        let shift = if distance > 1e-9 {
            [a.state.velocity, b.state.velocity] = rules.flake_collision(&flake(a), &flake(b), restitution);
            gap * (RADIUS / distance - 0.5)
        } else {
            Vector3::new(0.48, 0.64, 0.6) * RADIUS
        };
        // Their masses are equal, so this leaves their centre of mass, and their potential energy, as they were.
        a.state.position -= shift;
        b.state.position += shift;
    });
}

#[inline]
fn flake(element: &Element) -> Flake {
    Flake { position: element.state.position, velocity: element.state.velocity, mass: element.fixed.mass }
}
