use authoring::{Variant, variants};
use given::*;

use crate::rules::bodies::{apply_impulse, effective_mass, relative_velocity};
use crate::rules::joints::{ball_joint, hinge};
use crate::rules::sleeping::asleep;
use crate::rules::warm_start::first_guess;

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "warm-start", warm_start:
        ("`step_ratio` ignored", "The same force gives half the impulse in half the time.") =>
            |old, _, normal, friction| first_guess(old, 1.0, normal, friction);
        ("the friction dropped", "A block on a slope needs last step's friction as much as last step's push.") =>
            |old, ratio, normal, _| first_guess(old, ratio, normal, 0.0);
        ("the cone ignored", "The normal or μ may have changed, so the old friction may now be too much.") =>
            |old, ratio, normal, _| first_guess(old, ratio, normal, 1e9);
        ("the cone of the old step", "The limit on the friction comes from the push after it has been scaled.") =>
            |old, ratio, normal, friction| first_guess(old, ratio, normal, friction / ratio);
        ("a pull carried over", "If the normal has turned far enough, the old impulse points the wrong way.") =>
            |old, ratio, normal, friction|
                Impulse { normal: ratio * old.dot(&normal), ..first_guess(old, ratio, normal, friction) };
        ("scaled last") => |old, ratio, normal, friction| {
            let (pushed, across) = (old.dot(&normal), normal.cross(&old).cross(&normal));
            if pushed <= 0.0 {
                return Impulse::default();
            }
            Impulse { normal: ratio * pushed, friction: across * (friction * pushed / across.norm()).min(1.0) * ratio }
        };
    };
    all.extend(variants! { "ball-joint", ball_joint:
        ("each axis solved by itself", "An impulse along x moves the point along y and z too.") =>
            |a, b, arms, change| Vector3::from_fn(|i, _| change[i] * effective_mass(a, b, arms, Vector3::ith(i, 1.0)));
        ("the turning terms with the wrong sign",
         "Swapping the order of a cross product changes its sign. How many swaps did you make?") =>
            |a, b, arms, change| {
                let [a, b] = [a, b].map(|body| Body { inverse_inertia: -body.inverse_inertia, ..*body });
                ball_joint(&a, &b, arms, change)
            };
        ("K applied instead of solved", "K takes an impulse to a change. You have the change.") =>
            |a, b, arms, change| response(a, b, arms) * change;
        ("by trying three unit impulses") =>
            |a, b, arms, change| response(a, b, arms).lu().solve(&change).unwrap_or_default();
        ("a's terms subtracted", "a receives the opposite impulse, but its velocity is subtracted too.") =>
            |a, b, arms, change| {
                let backward = Body { inverse_mass: -a.inverse_mass, inverse_inertia: -a.inverse_inertia, ..*a };
                ball_joint(&backward, b, arms, change)
            };
        ("the turning left out", "An impulse off the centre also turns a body, and that moves the joint too.") =>
            |a, b, _, change| change / (a.inverse_mass + b.inverse_mass);
        ("b's terms subtracted", "Both bodies give way, so their terms have the same sign.") =>
            |a, b, arms, change| {
                let backward = Body { inverse_mass: -b.inverse_mass, inverse_inertia: -b.inverse_inertia, ..*b };
                ball_joint(a, &backward, arms, change)
            };
        ("each body solved by itself", "Add the two bodies' matrices first, and solve once.") =>
            |a, b, arms, change| {
                ball_joint(a, &Body::default(), arms, change) + ball_joint(&Body::default(), b, arms, change)
            };
        ("the inverse masses added to every entry", "An impulse along x moves a centre of mass along x alone.") =>
            |a, b, arms, change| {
                let off_diagonal = (a.inverse_mass + b.inverse_mass) * (Matrix3::repeat(1.0) - Matrix3::identity());
                (response(a, b, arms) + off_diagonal).try_inverse().unwrap_or_default() * change
            };
    });
    all.extend(variants! { "hinge", hinge:
        ("all turning stopped", "That is a weld. A hinge is free about its axis.") => |a, b, axis_a, axis_b, rate| {
            (a.inverse_inertia + b.inverse_inertia).try_inverse().unwrap_or_default() * wanted(a, b, axis_a, axis_b, rate)
        };
        ("the axes never brought into line", "Errors add up, and the door sags. What is `rate` for?") =>
            |a, b, axis_a, axis_b, _| hinge(a, b, axis_a, axis_b, 0.0);
        ("the axes turned further apart", "Look at the order of the cross product.") =>
            |a, b, axis_a, axis_b, rate| hinge(a, b, axis_a, axis_b, -rate);
        ("with a projection") => |a, b, axis_a, axis_b, rate| {
            let along = axis_a * axis_a.transpose();
            let across = Matrix3::identity() - along;
            let matrix = across * (a.inverse_inertia + b.inverse_inertia) * across + along;
            matrix.try_inverse().unwrap_or_default() * across * wanted(a, b, axis_a, axis_b, rate)
        };
        ("the matrix applied instead of solved", "It takes an impulse to a change of ω. You need the other way.") =>
            |a, b, axis_a, axis_b, rate| {
                across(axis_a)
                    * (a.inverse_inertia + b.inverse_inertia)
                    * across(axis_a)
                    * wanted(a, b, axis_a, axis_b, rate)
            };
        ("solved in three dimensions, and then projected", "Taking a part of the impulse away changes what it does.") =>
            |a, b, axis_a, axis_b, rate| {
                let inertia = (a.inverse_inertia + b.inverse_inertia).try_inverse().unwrap_or_default();
                across(axis_a) * inertia * across(axis_a) * wanted(a, b, axis_a, axis_b, rate)
            };
    });
    all.extend(variants! { "sleeping", sleeping:
        ("each body judged by itself", "A still block must wake when the one under it is pulled away.") =>
            |bodies, _, delay| asleep(bodies, &[], delay);
        ("only direct neighbours woken", "Waking spreads along any number of links.") =>
            |bodies, links, delay| spread(bodies, links, delay, 1);
        ("islands joined through the floor", "Then one rolling ball keeps the whole world awake.") =>
            |bodies, links, delay| {
            let loosened = |body: &Rest| if body.is_fixed { Rest { is_fixed: false, still_for: delay } } else { *body };
            asleep(&bodies.iter().map(loosened).collect::<Vec<_>>(), links, delay)
        };
        ("by spreading wakefulness") => |bodies, links, delay| spread(bodies, links, delay, bodies.len());
        ("an island that sleeps if any of its bodies is still", "One restless body keeps its whole island awake.") =>
            |bodies, links, delay| {
                let reversed = |body: &Rest| Rest { still_for: f64::from(body.still_for < delay), ..*body };
                asleep(&bodies.iter().map(reversed).collect::<Vec<_>>(), links, 1.0)
                    .iter()
                    .map(|sleeps| !sleeps)
                    .collect()
            };
        ("a body that has been still for exactly `delay` kept awake", "At least `delay` is enough.") =>
            |bodies, links, delay| asleep(bodies, links, delay.next_up());
        ("links followed one way only", "A link joins its two bodies either way round.") =>
            |bodies, links, delay| {
                let mut sleeps = asleep(bodies, &[], delay);
                for &(from, to) in links.iter().cycle().take(links.len() * bodies.len()) {
                    sleeps[to] &= sleeps[from] || bodies[from].is_fixed || bodies[to].is_fixed;
                }
                sleeps
            };
    });
    all
}

/// The matrix that takes an impulse to the change in the relative velocity.
fn response(a: &Body, b: &Body, arms: &Arms) -> Matrix3<f64> {
    Matrix3::from_columns(&[0, 1, 2].map(|axis| {
        let (mut moved_a, mut moved_b) = (*a, *b);
        apply_impulse(&mut moved_a, &mut moved_b, arms, Vector3::ith(axis, 1.0));
        relative_velocity(&moved_a, &moved_b, arms) - relative_velocity(a, b, arms)
    }))
}

fn wanted(a: &Body, b: &Body, axis_a: Vector3<f64>, axis_b: Vector3<f64>, rate: f64) -> Vector3<f64> {
    a.angular_velocity - b.angular_velocity - rate * axis_a.cross(&axis_b)
}

/// Wakes each body that is within `rounds` links of a restless one.
fn spread(bodies: &[Rest], links: &[(usize, usize)], delay: f64, rounds: usize) -> Vec<bool> {
    let mut sleeps: Vec<_> = bodies.iter().map(|body| body.is_fixed || body.still_for >= delay).collect();
    for _ in 0..rounds {
        let before = sleeps.clone();
        for (from, to) in links.iter().flat_map(|&(i, j)| [(i, j), (j, i)]) {
            sleeps[to] &= before[from] || bodies[to].is_fixed;
        }
    }
    sleeps
}

/// The matrix that takes away a vector's part along the unit `axis`.
fn across(axis: Vector3<f64>) -> Matrix3<f64> {
    Matrix3::identity() - axis * axis.transpose()
}
