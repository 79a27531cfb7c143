//! Known mistakes, and correct answers written another way. `selfcheck` grades them all.

mod baking;
mod cloth;
mod curves;
mod extra_curves;
mod motion;
mod particles;
mod shapes;

use authoring::Variant;
use given::{Point, Rules};

type Variants = Vec<Variant<Rules>>;

pub fn all() -> Variants {
    let groups = [curves::all, particles::all, baking::all, cloth::all, extra_curves::all, motion::all, shapes::all];
    groups.into_iter().flat_map(|group| group()).collect()
}

fn mistake(rule: &str, name: &str, nudge: &str, install: fn(&mut Rules)) -> Variant<Rules> {
    Variant::mistake(rule, name, nudge, install)
}

fn correct(rule: &str, name: &str, install: fn(&mut Rules)) -> Variant<Rules> {
    Variant::correct(rule, name, install)
}

/// A point of a Bézier curve, by recursion on its degree.
fn blend<const N: usize>(controls: &[given::nalgebra::SVector<f64, N>], u: f64) -> given::nalgebra::SVector<f64, N> {
    match controls {
        [only] => *only,
        _ => blend(&controls[..controls.len() - 1], u).lerp(&blend(&controls[1..], u), u),
    }
}

fn shifted(points: &[Point], by: f64) -> Vec<Point> {
    points.iter().map(|point| Point::new(point.x + by, point.y)).collect()
}
