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
        ("the gap measured from the new position", "The tail is drawn towards where the ember was before the step.") =>
            |s, head, lag, dt| Streak { head, tail: s.head + (-dt / lag).exp() * (s.tail - head) };
        ("the share that is left taken for the share that is closed", "With no time gone, the whole gap is left.") =>
            |s, head, lag, dt| Streak { head, tail: s.tail.lerp(&s.head, (-dt / lag).exp()) };
        ("`lag` and `dt` the wrong way up", "A longer step leaves less of the gap.") =>
            |streak, position, lag, dt| tail(streak, position, dt, lag);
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
        ("the share of the whole life used to blend", "The blend runs from 0 to 1 within each interval.") =>
            |age, left, p| {
                let share = age / (age + left);
                let hotter = ((share * (p.len() - 1) as f64 + 1e-9) as usize).min(p.len() - 2);
                p[hotter].lerp(&p[hotter + 1], share)
            };
        ("only the first and last colours", "The ember passes through every colour of the palette.") =>
            |age, left, p| color(age, left, &[p[0], p[p.len() - 1]]);
        ("no last interval at death", "When `lifespan` is 0 there is no next colour to blend with.") =>
            |age, left, p| if left == 0.0 { p[p.len()] } else { color(age, left, p) };
    });
    all
}

/// The colour at a `share` of the whole life.
fn at(share: f64, palette: &[Vector3<f64>]) -> Vector3<f64> {
    color(share.min(1.0), (1.0 - share).max(0.0), palette)
}
