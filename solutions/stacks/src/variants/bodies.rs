use authoring::{Variant, variants};
use given::*;

use crate::rules::bodies::{apply_impulse, effective_mass, inverse_inertia, relative_velocity};

const AT_THE_CENTRES: Arms = Arms { a: Vector3::new(0.0, 0.0, 0.0), b: Vector3::new(0.0, 0.0, 0.0) };

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "inverse-inertia", inverse_inertia:
        ("the inertia left in the body's frame",
         "The solver's impulses are in the world's axes, and the body has turned.") =>
            |moments, _| Matrix3::from_diagonal(&moments);
        ("turned the wrong way", "Which matrix acts first on a vector of the world: R, or its transpose?") =>
            |moments, orientation| inverse_inertia(moments, orientation.inverse());
        ("turned on one side only", "The vector must be turned into the body's axes, and the result turned back.") =>
            |moments, orientation| orientation.to_rotation_matrix() * Matrix3::from_diagonal(&moments);
        ("the moments inverted again", "`inverse_moments` are already the inverses.") =>
            |moments, orientation| inverse_inertia(moments.map(f64::recip), orientation);
        ("the moments turned as if they were a vector", "A turned tensor is not diagonal. Turn what it acts on.") =>
            |moments, orientation| Matrix3::from_diagonal(&(orientation * moments));
        ("matrices multiplied entry by entry", "`*` is the matrix product, and `component_mul` is not.") =>
            |moments, orientation| {
                let turn = orientation.to_rotation_matrix().into_inner();
                turn.component_mul(&Matrix3::from_diagonal(&moments)).component_mul(&turn.transpose())
            };
        ("as a sum over the body's axes") => |moments, orientation| {
            let axis = |i: usize| orientation * Vector3::ith(i, 1.0);
            (0..3).map(|i| moments[i] * axis(i) * axis(i).transpose()).sum()
        };
        ("R on both sides, with no transpose", "One of the two takes a vector into the body's axes.") =>
            |moments, orientation| {
                let turn = orientation.to_rotation_matrix();
                turn * Matrix3::from_diagonal(&moments) * turn
            };
    };
    all.extend(variants! { "relative-velocity", relative_velocity:
        ("a's velocity as seen from b", "With the normal from a to b, bodies that part must give a positive number.") =>
            |a, b, arms| -relative_velocity(a, b, arms);
        ("the turning left out", "The point also goes round each centre.") => |a, b, _| b.velocity - a.velocity;
        ("r × ω for ω × r", "Try it on a wheel: the order of a cross product sets its sign.") =>
            |a, b, arms| relative_velocity(a, b, &reversed(arms));
        ("a's turning added", "All of a's velocity at the point is taken away, its turning included.") =>
            |a, b, arms| relative_velocity(a, b, &Arms { a: -arms.a, ..*arms });
        ("with cross matrices") => |a, b, arms| {
            b.velocity - a.velocity + arms.a.cross_matrix() * a.angular_velocity - arms.b.cross_matrix() * b.angular_velocity
        };
        ("a product entry by entry", "A turning point moves at right angles to both ω and its arm.") =>
            |a, b, arms| {
                b.velocity - a.velocity + b.angular_velocity.component_mul(&arms.b)
                    - a.angular_velocity.component_mul(&arms.a)
            };
    });
    all.extend(variants! { "apply-impulse", apply_impulse:
        ("the same impulse given to both", "Newton's third law: a receives the opposite.") => |a, b, arms, impulse| {
            give(a, arms.a, impulse);
            give(b, arms.b, impulse);
        };
        ("a left as it was", "Both bodies change. A fixed one looks after itself, since its inverses are zero.") =>
            |_, b, arms, impulse| give(b, arms.b, impulse);
        ("the angular velocities left unchanged", "The impulse acts at the point, not at the centres.") =>
            |a, b, _, impulse| apply_impulse(a, b, &AT_THE_CENTRES, impulse);
        ("p × r for r × p", "The moment of an impulse is its arm crossed with it, in that order.") =>
            |a, b, arms, impulse| apply_impulse(a, b, &reversed(arms), impulse);
        ("the impulse given to a", "It is b that receives `impulse`.") =>
            |a, b, arms, impulse| apply_impulse(a, b, arms, -impulse);
        ("the inertia applied before the cross product", "The tensor acts on the moment r × p, not on p.") =>
            |a, b, arms, impulse| {
                apply_impulse(a, b, &AT_THE_CENTRES, impulse);
                a.angular_velocity -= arms.a.cross(&(a.inverse_inertia * impulse));
                b.angular_velocity += arms.b.cross(&(b.inverse_inertia * impulse));
            };
        ("one body at a time") => |a, b, arms, impulse| {
            give(a, arms.a, -impulse);
            give(b, arms.b, impulse);
        };
    });
    all.extend(variants! { "effective-mass", effective_mass:
        ("the sum not inverted", "The sum is the velocity for each unit of impulse. What are its units?") =>
            |a, b, arms, direction| effective_mass(a, b, arms, direction).recip();
        ("the bodies taken for point masses",
         "An impulse off the centre also turns a body, and that moves the point too.") =>
            |a, b, _, direction| effective_mass(a, b, &AT_THE_CENTRES, direction);
        ("a taken to be fixed", "Both bodies give way.") =>
            |_, b, arms, direction| effective_mass(&Body::default(), b, arms, direction);
        ("a's terms subtracted",
         "a receives the opposite impulse, but its velocity is subtracted too. The signs cancel.") =>
            |a, b, arms, direction| {
                let backward = Body { inverse_mass: -a.inverse_mass, inverse_inertia: -a.inverse_inertia, ..*a };
                effective_mass(&backward, b, arms, direction)
            };
        ("the turning subtracted",
         "Turning can only make a point give way more. Check the order of each cross product.") =>
            |a, b, arms, direction| {
                let [a, b] = [a, b].map(|body| Body { inverse_inertia: -body.inverse_inertia, ..*body });
                effective_mass(&a, &b, arms, direction)
            };
        ("the whole speed of the turning point used", "Only the part of Δω × r along `direction` counts.") =>
            |a, b, arms, direction| {
                let gives = |body: &Body, arm: Vector3<f64>|
                    body.inverse_mass + (body.inverse_inertia * arm.cross(&direction)).cross(&arm).norm();
                (gives(a, arms.a) + gives(b, arms.b)).recip()
            };
        ("the two bodies' masses added", "Both bodies give way, so it is the inverses that add.") =>
            |a, b, arms, direction| {
                let fixed = Body::default();
                effective_mass(a, &fixed, arms, direction) + effective_mass(&fixed, b, arms, direction)
            };
        ("the masses of the bodies that can move added", "Both bodies give way, so it is the inverses that add.") =>
            |a, b, arms, direction| {
                let fixed = Body::default();
                let each = [effective_mass(a, &fixed, arms, direction), effective_mass(&fixed, b, arms, direction)];
                each.into_iter().filter(|mass| mass.is_finite()).sum()
            };
        ("an infinite mass worked out", "A fixed body has no finite mass. Stay with the inverses.") =>
            |a, b, arms, direction|
                if a.inverse_mass == 0.0 { f64::NAN } else { effective_mass(a, b, arms, direction) };
        ("by trying a unit impulse") => |a, b, arms, direction| {
            let before = relative_velocity(a, b, arms);
            let (mut a, mut b) = (*a, *b);
            apply_impulse(&mut a, &mut b, arms, direction);
            direction.dot(&(relative_velocity(&a, &b, arms) - before)).recip()
        };
        ("the arm in place of r × n", "Only the part of the arm across the direction turns the body.") =>
            |a, b, arms, _| with_turning(a, b, arms, |inverse, arm| arm.dot(&(inverse * arm)));
        ("the last cross product left out", "A change of ω moves the point by ω × r.") =>
            |a, b, arms, n| with_turning(a, b, arms, |inverse, arm| n.dot(&(inverse * arm.cross(&n))));
        ("the inverse inertia applied twice", "An impulse passes through it once, on its way to ω.") =>
            |a, b, arms, n| with_turning(a, b, arms, |inverse, arm| (inverse * arm.cross(&n)).norm_squared());
        ("the turning added after inverting", "All four terms are inverse masses. Look at your brackets.") =>
            |a, b, arms, direction| {
                let sliding = a.inverse_mass + b.inverse_mass;
                sliding.recip() + effective_mass(a, b, arms, direction).recip() - sliding
            };
    });
    all
}

fn reversed(arms: &Arms) -> Arms {
    Arms { a: -arms.a, b: -arms.b }
}

fn give(body: &mut Body, arm: Vector3<f64>, impulse: Vector3<f64>) {
    body.velocity += impulse * body.inverse_mass;
    body.angular_velocity += body.inverse_inertia * arm.cross_matrix() * impulse;
}

/// The effective mass, when each body's turning adds `turning(inverse_inertia, arm)` to its inverse.
fn with_turning(a: &Body, b: &Body, arms: &Arms, turning: impl Fn(Matrix3<f64>, Vector3<f64>) -> f64) -> f64 {
    (a.inverse_mass + b.inverse_mass + turning(a.inverse_inertia, arms.a) + turning(b.inverse_inertia, arms.b)).recip()
}
