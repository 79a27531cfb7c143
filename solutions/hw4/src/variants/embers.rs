use authoring::Variant;
use given::*;

use crate::rules::embers::{color, tail};

pub fn tails() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("tail", name, nudge, install);
    vec![
        mistake("a tail that chases the new position", "Did you overwrite the old head before you used it?", |r| {
            r.tail = Some(|streak, head, lag, dt| tail(Streak { head, ..streak }, head, lag, dt));
        }),
        mistake("a head that stays behind", "The next step needs to know where the ember is now.", |r| {
            r.tail = Some(|streak, _, lag, dt| tail(streak, streak.head, lag, dt));
        }),
        mistake("a tail that ignores the lag", "That is right when `lag` is 0. Otherwise some gap is left.", |r| {
            r.tail = Some(|streak, position, _, dt| tail(streak, position, 0.0, dt));
        }),
        mistake(
            "one Euler step of the decay",
            "That is only the start of the series, and depends on the size of the step. The decay has an exact solution.",
            |r| r.tail = Some(|s, head, lag, dt| Streak { head, tail: s.tail.lerp(&s.head, (dt / lag).min(1.0)) }),
        ),
        Variant::correct("tail", "as a blend", |r| {
            r.tail = Some(|s, head, lag, dt| {
                let closed = if lag > 0.0 { -(-dt / lag).exp_m1() } else { 1.0 };
                Streak { head, tail: s.tail.lerp(&s.head, closed) }
            });
        }),
    ]
}

/// The colour at a `share` of the whole life.
fn at(share: f64, palette: &[Vector3<f64>]) -> Vector3<f64> {
    color(share.min(1.0), (1.0 - share).max(0.0), palette)
}

pub fn colors() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("color", name, nudge, install);
    vec![
        mistake("the lifespan taken for the whole life", "`lifespan` is the time that is left. It counts down.", |r| {
            r.color = Some(|age, left, palette| at(age / left, palette));
        }),
        mistake("an ember that heats up", "The first colour belongs to birth, when the age is 0.", |r| {
            r.color = Some(|age, left, palette| color(left, age, palette));
        }),
        mistake("one interval too many", "How many gaps are there between n colours?", |r| {
            r.color = Some(|age, left, p| at(age / (age + left) * p.len() as f64 / (p.len() - 1) as f64, p));
        }),
        mistake("steps of colour", "Blend the two colours that the ember is between.", |r| {
            r.color = Some(|age, left, p| p[(age / (age + left) * (p.len() - 1) as f64 + 1e-9) as usize]);
        }),
        Variant::correct("color", "as a sum of hat functions", |r| {
            r.color = Some(|age, left, palette| {
                let interval = (age + left) / (palette.len() - 1) as f64;
                let weight = |stop: usize| (1.0 - (age / interval - stop as f64).abs()).max(0.0);
                palette.iter().enumerate().map(|(stop, color)| color * weight(stop)).sum()
            });
        }),
    ]
}
