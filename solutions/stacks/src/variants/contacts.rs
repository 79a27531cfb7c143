use authoring::{Variant, variants};
use given::*;

use crate::rules::contacts::{friction_impulse, normal_impulse, target_velocity};

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "normal-impulse", normal_impulse:
        ("each impulse clamped instead of the sum",
         "If an earlier visit pushed too hard, how can this one put that right?") =>
            |total, velocity, target, mass| total + normal_impulse(0.0, velocity, target, mass);
        ("no clamp", "A contact is not glue: its total must never pull.") =>
            |total, velocity, target, mass| total + mass * (target - velocity);
        ("the total so far left out", "The bodies have had `total` already. This visit adds to it.") =>
            |_, velocity, target, mass| normal_impulse(0.0, velocity, target, mass);
        ("the change returned", "Return the new total. The solver works out the change in it.") =>
            |total, velocity, target, mass| normal_impulse(total, velocity, target, mass) - total;
        ("the target ignored", "The velocity should end at `target`, which need not be zero.") =>
            |total, velocity, _, mass| normal_impulse(total, velocity, 0.0, mass);
        ("as a change that is at most all of the total") =>
            |total, velocity, target, mass| total - ((velocity - target) * mass).min(total);
    };
    all.extend(variants! { "friction-impulse", friction_impulse:
        ("the cone ignored", "A contact that is pressed lightly slides.") =>
            |contact, velocity, _| wanted(contact, velocity);
        ("the whole velocity taken for the slip", "Friction acts only along the surface.") =>
            |contact, velocity, friction|
                friction_impulse(&Contact { normal: Vector3::zeros(), ..*contact }, velocity, friction);
        ("the addition limited instead of the sum", "Coulomb's law limits the total.") =>
            |contact, velocity, friction|
                contact.total.friction + friction_impulse(&afresh(contact), velocity, friction);
        ("the total so far left out", "Return the new total: the old one, with this visit's impulse added.") =>
            |contact, velocity, friction| friction_impulse(&afresh(contact), velocity, friction);
        ("each component clamped by itself", "That is a box, not a cone: it allows more friction along a diagonal.") =>
            |contact, velocity, friction| {
                let limit = friction * contact.total.normal;
                wanted(contact, velocity).map(|part| part.min(limit).max(-limit))
            };
        ("the whole limit always used", "Friction can stop a slip, but it cannot reverse one.") =>
            |contact, velocity, friction| {
            wanted(contact, velocity).try_normalize(0.0).unwrap_or_default() * friction * contact.total.normal
        };
        ("a zero vector normalised", "A block at rest has no slip, and so no direction of slip.") =>
            |contact, velocity, friction| {
            let wanted = wanted(contact, velocity);
            wanted.normalize() * wanted.norm().min(friction * contact.total.normal)
        };
        ("the total kept whenever there is no slip",
         "The normal impulse may have fallen since the last visit. Is the total still inside the cone?") =>
            |contact, velocity, friction| {
                let kept = contact.total.friction;
                if slips(contact, velocity) { friction_impulse(contact, velocity, friction) } else { kept }
            };
        ("zero returned whenever there is no slip", "A block that holds on a ramp has no slip, but it has friction.") =>
            |contact, velocity, friction|
                if slips(contact, velocity) { friction_impulse(contact, velocity, friction) } else { Vector3::zeros() };
        ("with two cross products") =>
            |contact, velocity, friction| wanted(contact, velocity).cap_magnitude(friction * contact.total.normal);
        ("the normal part added to find the slip", "The slip has nothing left along the normal.") =>
            |contact, velocity, friction| {
                let doubled = velocity + velocity.dot(&contact.normal) * contact.normal;
                friction_impulse(&Contact { normal: Vector3::zeros(), ..*contact }, doubled, friction)
            };
    });
    all.extend(variants! { "target-velocity", target_velocity:
        ("an open gap not allowed to close", "With a target of zero, a falling body would stop in mid-air.") =>
            |gap, velocity, response| target_velocity(gap, velocity, response).max(0.0);
        ("only β of an open gap allowed to close",
         "`correction` is for overlaps. A gap may close wholly in one step.") =>
            |gap, velocity, response|
                target_velocity(if gap > 0.0 { gap * response.correction } else { gap }, velocity, response);
        ("1 + e in place of e", "This is the velocity afterwards, not the change in it.") =>
            |gap, velocity, response|
                target_velocity(gap, velocity, &Response { restitution: 1.0 + response.restitution, ..*response });
        ("the whole overlap undone in one step", "That flings bodies apart. Only the share `correction` should go.") =>
            |gap, velocity, response| {
                let correction = if response.correction > 0.0 { 1.0 } else { 0.0 };
                target_velocity(gap, velocity, &Response { correction, ..*response })
            };
        ("the bounce and the push added", "A bounce already undoes some overlap, so the sum makes energy.") =>
            |gap, velocity, response|
                if gap > 0.0 { -gap / response.dt } else { parts(gap, velocity, response).iter().sum() };
        ("a slow approach bounced", "Without the threshold, a resting body would never stop hopping.") =>
            |gap, velocity, response| target_velocity(gap, velocity, &Response { bounce_threshold: 0.0, ..*response });
        ("the bounce compared with the threshold", "`bounce_threshold` is for the speed of approach.") =>
            |gap, velocity, response| {
                let bounce_threshold = response.bounce_threshold / response.restitution;
                target_velocity(gap, velocity, &Response { bounce_threshold, ..*response })
            };
        ("bodies that are parting bounced", "Only an approach bounces, and its `velocity` is negative.") =>
            |gap, velocity, response| target_velocity(gap, -velocity.abs(), response);
        ("a gap of zero taken as open", "Bodies with no gap are touching, so they may bounce.") =>
            |gap, velocity, response| if gap == 0.0 { 0.0 } else { target_velocity(gap, velocity, response) };
        ("`max_push` ignored", "A deep overlap would end in an explosion.") =>
            |gap, velocity, response| target_velocity(gap, velocity, &Response { max_push: f64::MAX, ..*response });
        ("`max_push` taken as the least push", "It is a ceiling. Which of `min` and `max` keeps a number under one?") =>
            |gap, velocity, response| {
                let unlimited = target_velocity(gap, velocity, &Response { max_push: f64::MAX, ..*response });
                if gap > 0.0 { unlimited } else { unlimited.max(response.max_push) }
            };
        ("`max_push` applied to the bounce too", "It limits only the push that undoes an overlap.") =>
            |gap, velocity, response| target_velocity(gap, velocity, response).min(response.max_push);
        ("as the greatest of a list") => |gap, velocity, response| {
            if gap <= 0.0 { parts(gap, velocity, response).into_iter().fold(0.0, f64::max) } else { gap / -response.dt }
        };
        ("the lesser of the bounce and the push", "The target must be enough for both.") =>
            |gap, velocity, response| {
                let [bounce, push] = parts(gap, velocity, response);
                if gap > 0.0 { -gap / response.dt } else { bounce.min(push) }
            };
    });
    all
}

/// The total that would stop the slip.
fn wanted(contact: &Contact, velocity: Vector3<f64>) -> Vector3<f64> {
    contact.total.friction + contact.normal.cross(&contact.normal.cross(&velocity)) * contact.tangent_mass
}

fn slips(contact: &Contact, velocity: Vector3<f64>) -> bool {
    contact.normal.cross(&velocity).norm() > 1e-9
}

fn afresh(contact: &Contact) -> Contact {
    Contact { total: Impulse { friction: Vector3::zeros(), ..contact.total }, ..*contact }
}

/// The bounce and the push.
fn parts(gap: f64, velocity: f64, response: &Response) -> [f64; 2] {
    let is_fast = velocity + response.bounce_threshold <= 0.0;
    [
        f64::from(is_fast) * response.restitution * velocity.abs(),
        response.max_push.min(gap.abs() / response.dt * response.correction),
    ]
}
