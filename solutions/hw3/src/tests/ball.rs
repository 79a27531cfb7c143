//! The ball never shows through the cloth.

use authoring::Scene;
use given::Vector3;
use given::scenes::Cloth;
use numerics::Ray;
use testing::Open;

use super::SOLUTION;

const CENTRE: Vector3<f64> = Vector3::new(0.15, 1.7, 0.1);

/// The least distance from the centre to a face, going by a fine grid of points on each face that is near.
fn least_gap(corners: impl Iterator<Item = [Vector3<f64>; 3]>, radius: f64) -> f64 {
    let mut least = f64::MAX;
    for [a, b, c] in corners.filter(|[a, b, c]| (a - CENTRE).norm() < radius + (b - a).norm() + (c - a).norm()) {
        for (i, j) in (0..=16).flat_map(|i| (0..=16 - i).map(move |j| (i, j))) {
            least = least.min((a + (b - a) * f64::from(i) / 16.0 + (c - a) * f64::from(j) / 16.0 - CENTRE).norm());
        }
    }
    least
}

#[test]
fn no_face_enters_the_ball_however_coarse_the_sheet_or_small_the_ball() {
    for (radius, settings) in [
        (0.8, "side=8"),
        (0.8, "side=2"),
        (1.4, "side=4 pins=corners"),
        (0.8, "side=8 pins=none dt=0.04 gravity=30"),
        (0.1, "side=32"),
        (0.1, "side=8 pins=none"),
        (0.01, "side=16 pins=none stiffness=5"),
    ] {
        let ball = format!("ball={radius}");
        let mut run = SOLUTION.open::<Cloth>(&settings.split(' ').chain([ball.as_str()]).collect::<Vec<_>>());
        let mut nearest = f64::MAX;
        while run.cx.time < 2.0 {
            run.advance_to(run.cx.frame + 1).unwrap();
            nearest = nearest.min(least_gap(run.state().mesh(&run.cx).unwrap().corners(), radius + 0.1));
        }
        assert!((radius..radius + 0.1).contains(&nearest), "{ball} {settings}: {nearest}");
    }
}

#[test]
fn a_small_ball_does_not_slip_between_the_threads() {
    for side in ["side=6", "side=32"] {
        let mut run = SOLUTION.open::<Cloth>(&[side, "ball=0.05", "pins=none", "wind=0"]);
        run.advance_to(100).unwrap();
        let upward = Ray { origin: CENTRE, direction: Vector3::y() };
        assert!(run.state().mesh(&run.cx).unwrap().corners().any(|face| upward.hit_triangle(face).is_some()), "{side}");
    }
}
