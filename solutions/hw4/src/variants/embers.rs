use authoring::{Variant, variants};
use given::*;

use crate::rules::embers::{color, tail};

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "tail", tail:
        ("a tail that chases the new position", "Did you overwrite the old head before you used it?") =>
            |streak, head, lag, dt| tail(Streak { head, ..streak }, head, lag, dt);
        ("a head that stays behind", "The next step needs to know where the ember is now.") =>
            |streak, _, lag, dt| tail(streak, streak.head, lag, dt);
        ("a tail that ignores the lag", "That is right when `lag` is 0. Otherwise some gap is left.") =>
            |streak, position, _, dt| tail(streak, position, 0.0, dt);
        (
            "one Euler step of the decay",
            "That is only the start of the series, and depends on the size of the step. The decay has an exact solution."
        ) => |s, head, lag, dt| Streak { head, tail: s.tail.lerp(&s.head, (dt / lag).min(1.0)) };
        ("as a blend") => |s, head, lag, dt| {
            let closed = if lag > 0.0 { -(-dt / lag).exp_m1() } else { 1.0 };
            Streak { head, tail: s.tail.lerp(&s.head, closed) }
        };
    };
    all.extend(variants! { "color", color:
        ("the lifespan taken for the whole life", "`lifespan` is the time that is left. It counts down.") =>
            |age, left, palette| at(age / left, palette);
        ("an ember that heats up", "The first colour belongs to birth, when the age is 0.") =>
            |age, left, palette| color(left, age, palette);
        ("one interval too many", "How many gaps are there between n colours?") =>
            |age, left, p| at(age / (age + left) * p.len() as f64 / (p.len() - 1) as f64, p);
        ("steps of colour", "Blend the two colours that the ember is between.") =>
            |age, left, p| p[(age / (age + left) * (p.len() - 1) as f64 + 1e-9) as usize];
        ("as a sum of hat functions") => |age, left, palette| {
            let interval = (age + left) / (palette.len() - 1) as f64;
            let weight = |stop: usize| (1.0 - (age / interval - stop as f64).abs()).max(0.0);
            palette.iter().enumerate().map(|(stop, color)| color * weight(stop)).sum()
        };
    });
    all
}

/// The colour at a `share` of the whole life.
fn at(share: f64, palette: &[Vector3<f64>]) -> Vector3<f64> {
    color(share.min(1.0), (1.0 - share).max(0.0), palette)
}
