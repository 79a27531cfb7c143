use std::fmt::Display;

use numerics::nalgebra::Quaternion;

use crate::{Tolerance, Verdict};

/// A curve's `value` at a key must be the `key`.
pub fn interpolates(verdict: &mut Verdict, place: impl Display, value: &[f64], key: &[f64]) {
    verdict.explained("The curve must pass through its keys.", |verdict| {
        verdict.all_near(format_args!("The curve {place}"), value, key, Tolerance::FIVE_DIGITS);
    });
}

/// Two pieces of a curve must meet in value and, if `smooth`, in slope.
///
/// `before` and `after` are each sampled at the joint and at one, two and three `spacing`s away from it, which gives
/// a cubic's slope exactly.
pub fn continuous(verdict: &mut Verdict, before: [f64; 4], after: [f64; 4], spacing: f64, smooth: bool) {
    let slope_away = |[a, b, c, d]: [f64; 4]| (-11.0 * a + 18.0 * b - 9.0 * c + 2.0 * d) / (6.0 * spacing);
    verdict.explained(
        "The expected value is where the piece before the joint ends: the curve must not jump.",
        |verdict| {
            verdict.near("The value just after a joint", after[0], before[0], Tolerance::FIVE_DIGITS);
        },
    );
    if smooth {
        verdict.explained(
            "The expected slope is that of the piece before the joint: the curve must have no corner.",
            |verdict| {
                let tolerance = Tolerance::rounding(1e-4 / spacing, 1e-4);
                verdict.near("The slope just after a joint", slope_away(after), -slope_away(before), tolerance);
            },
        );
    }
}

pub fn unit_quaternion(verdict: &mut Verdict, quaternion: &Quaternion<f64>) {
    verdict.explained("Only a quaternion of length 1 is a rotation; any other also scales what it turns.", |verdict| {
        verdict.near("The quaternion's length", quaternion.norm(), 1.0, Tolerance::FIVE_DIGITS);
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_corner_is_continuous_but_not_smooth() {
        let passes = |curve: fn(f64) -> f64, smooth| {
            let side = |sign: f64| [0.0, 1.0, 2.0, 3.0].map(|steps| curve(sign * steps * 0.1));
            let mut verdict = Verdict::default();
            continuous(&mut verdict, side(-1.0), side(1.0), 0.1, smooth);
            verdict.failure.is_none()
        };
        assert!(passes(|x| 2.0 * x + x.abs().powi(3), true));
        assert!(passes(f64::abs, false));
        assert!(!passes(f64::abs, true));
        assert!(!passes(f64::signum, false));
    }
}
