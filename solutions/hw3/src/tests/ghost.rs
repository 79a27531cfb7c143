//! The graph shows the correct curve behind the student's.

use authoring::draw::picture::{Batch, Segment};
use authoring::{Scene, SceneEntry};
use given::Rules;
use given::scenes::{Animator, Curves};
use testing::{Open, Pixel, picture};

use super::SOLUTION;

/// How far the ghost's bands stray from the curves that `rules` give, in pixels.
fn furthest_from_the_ghost<S: Scene<Rules = Rules>>(rules: Rules) -> f64 {
    let mut drawn = picture(&mut rules.open::<S>(&[]), None);
    drawn.add_ghost_curves(&SceneEntry::of::<S>().record_ghost(SOLUTION).unwrap());
    let batches = drawn.layers.pop().unwrap().batches.into_iter();
    let segments: Vec<_> =
        batches.flat_map(|batch| if let Batch::Segments(segments) = batch { segments } else { Vec::new() }).collect();
    let is_band = |segment: &Segment| segment.widths == [10.0; 2];
    let is_curve = |segment: &Segment| matches!(segment.widths[0], 2.5 | 3.5);
    assert!(
        segments.iter().rposition(is_band).unwrap() < segments.iter().position(is_curve).unwrap(),
        "it lies behind"
    );

    let ends = |segment: &Segment| segment.ends.map(|[x, y, _]| Pixel::new(x.into(), y.into()));
    let gap = |band: &Segment| {
        let own = segments.iter().filter(|curve| is_curve(curve) && curve.colors[0].0[..3] == band.colors[0].0[..3]);
        let point = ends(band)[0];
        let to_segment = |[a, b]: [Pixel; 2]| {
            let share = ((point - a).dot(&(b - a)) / (b - a).norm_squared()).clamp(0.0, 1.0);
            (a.lerp(&b, share) - point).norm()
        };
        own.map(ends).map(to_segment).fold(f64::MAX, f64::min)
    };
    segments.iter().filter(|segment| is_band(segment)).map(gap).fold(0.0, f64::max)
}

#[test]
fn a_right_curve_runs_along_the_ghost_and_a_wrong_one_leaves_it() {
    assert!(furthest_from_the_ghost::<Curves>(SOLUTION) < 1.0);
    assert!(furthest_from_the_ghost::<Animator>(SOLUTION) < 1.0);
    let straight = Rules { b_spline: Some(given::linear), ..SOLUTION };
    assert!(furthest_from_the_ghost::<Curves>(straight) > 10.0);
}
