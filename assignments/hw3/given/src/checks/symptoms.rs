//! Gross faults of a curve that point to their cause. They are found from the rule's own results on special keys.

use grading::prelude::*;

use crate::Point;
use crate::motion::Polyline;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Symptom {
    NotSampled,
    FirstWeight,
    SecondWeight,
    ThirdWeight,
    FourthWeight,
    SumOfWeights,
    TimeWeighedOtherwise,
    StartsLate,
    EndsEarly,
    EndsDiffer,
}

impl Symptom {
    pub fn clue(self) -> String {
        const SUM: &str =
            "When every key has the value 1, your curve does not, so your four weights do not add up to 1.";
        let weight = |which: &str| {
            format!("{SUM} It is the weight of the {which} key that is not the mirror image of its partner.")
        };
        match self {
            Self::NotSampled => {
                "Your polyline has hardly more different points than there are keys. Does u really run \
                                 from 0 to 1, and does your loop reach every segment?"
                    .into()
            }
            Self::FirstWeight => weight("first"),
            Self::SecondWeight => weight("second"),
            Self::ThirdWeight => weight("third"),
            Self::FourthWeight => weight("fourth"),
            Self::SumOfWeights => SUM.into(),
            Self::TimeWeighedOtherwise => {
                "When each key's value equals its time, your points' do not. Either times and \
                                           values have different weights, or a stretch of the curve is missing."
                    .into()
            }
            Self::StartsLate => "Your wrapped curve begins after time 0. What comes before the first key?".into(),
            Self::EndsEarly => "Your wrapped curve stops before `length`. What comes after the last key?".into(),
            Self::EndsDiffer => {
                "Your wrapped curve has one value at 0 and another at `length`. Look at which keys each \
                 segment uses, and at the copies beyond each end."
                    .into()
            }
        }
    }
}

type Evaluate<'a> = &'a dyn Fn(&[Point]) -> Vec<Point>;

/// For four or more `keys` that do not wrap. `times` are those at which the curve is graded.
pub fn of_cubics(evaluate: Evaluate, keys: &[Point], times: &[f64]) -> Option<Symptom> {
    let with_values = |value: &dyn Fn(&Point) -> f64| -> Vec<Point> {
        evaluate(&keys.iter().map(|key| Point::new(key.x, value(key))).collect::<Vec<_>>())
    };
    if evaluate(keys).windows(2).filter(|pair| pair[0] != pair[1]).count() < keys.len() + 4 {
        return Some(Symptom::NotSampled);
    }
    if with_values(&|_| 1.0).iter().any(|point| (point.y - 1.0).abs() > 0.01) {
        return Some(odd_weight(evaluate, &keys[..4]).unwrap_or(Symptom::SumOfWeights));
    }
    let diagonal = with_values(&|key| key.x);
    let mut between_keys = times.iter().filter(|time| (keys[0].x..keys[keys.len() - 1].x).contains(time));
    between_keys
        .any(|&time| (Polyline::first_value(&diagonal, time) - time).abs() > 0.05)
        .then_some(Symptom::TimeWeighedOtherwise)
}

/// A curve is the same backwards, so each weight has the same mean as its partner. One that lacks it by as much as the
/// four together lack a mean of 1 is the wrong one.
fn odd_weight(evaluate: Evaluate, four_keys: &[Point]) -> Option<Symptom> {
    let means = [0, 1, 2, 3].map(|raised: usize| {
        let keys: Vec<_> = (0..4).map(|key| Point::new(four_keys[key].x, f64::from(key == raised))).collect();
        let points = evaluate(&keys);
        points.iter().map(|point| point.y).sum::<f64>() / points.len() as f64
    });
    let excess = means.iter().sum::<f64>() - 1.0;
    let is_odd = |key: usize| (means[key] - means[3 - key] - excess).abs() < 0.25 * excess.abs();
    match [0, 1, 2, 3].map(is_odd) {
        // A sample that is missing at one end shifts the means by about this much.
        _ if excess.abs() < 0.06 => None,
        [true, false, false, false] => Some(Symptom::FirstWeight),
        [false, true, false, false] => Some(Symptom::SecondWeight),
        [false, false, true, false] => Some(Symptom::ThirdWeight),
        [false, false, false, true] => Some(Symptom::FourthWeight),
        _ => None,
    }
}

pub fn of_wrapping(points: &[Point], length: f64) -> Option<Symptom> {
    if (Polyline::first_value(points, 0.0) - Polyline::first_value(points, length)).abs() < 0.1 {
        None
    } else if points.iter().all(|point| point.x > 0.05) {
        Some(Symptom::StartsLate)
    } else if points.iter().all(|point| point.x < length - 0.05) {
        Some(Symptom::EndsEarly)
    } else {
        Some(Symptom::EndsDiffer)
    }
}
