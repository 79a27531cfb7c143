//! What several files of checks need.

use grading::prelude::*;

use crate::{Point, Rules};

/// The usual check of an extra-credit rule: a few cases, whose results must be the solution's.
pub fn exact<I: Serialize + for<'a> Deserialize<'a>, O: Serialize + for<'a> Deserialize<'a>>(
    points: u32,
    inputs: impl Fn(&mut Random) -> Vec<I> + 'static,
    probe: impl Fn(&Rules, &I) -> O + 'static,
) -> Check<Rules, I, O> {
    Check::new("values", points, inputs, probe).snapshot(Tolerance::FIVE_DIGITS)
}

/// Keys that zigzag at uneven times, so that no two ways of joining them look alike, and a length that holds them.
pub fn zigzag(random: &mut Random, count: usize) -> (Vec<Point>, f64) {
    const GAPS: [f64; 3] = [0.6, 1.0, 1.5];
    let (level, sign) = (random.signed(0.5..2.0), random.signed(1.0..1.0));
    let (mut keys, mut time) = (Vec::new(), random.range(0.2..0.35));
    for index in 0..count {
        let side = if index % 2 == 0 { sign } else { -sign };
        keys.push(Point::new(time, level + side * (random.range(0.6..0.8) + 0.3 * (index % 3) as f64)));
        time += GAPS[index % 3] * random.range(0.9..1.1);
    }
    let length = time - keys[0].x;
    (keys, length)
}

/// Four points that can be worked by hand.
pub const SQUARE_WAVE: [Point; 4] =
    [Point::new(0.0, 0.0), Point::new(2.0, 8.0), Point::new(4.0, 0.0), Point::new(8.0, 4.0)];

pub fn graph_camera(keys: &[Point]) -> Camera {
    let (low, high) = numerics::mesh::bounds(keys.iter().map(|key| key.push(0.0)));
    Camera::flat(((low + high) / 2.0).xy(), (high - low).max() + 3.0)
}

pub fn draw_graph(canvas: &mut Canvas, keys: &[Point], curve: &[Point]) -> Vec<Vector3<f64>> {
    canvas.grid();
    canvas.polyline(curve.iter().copied(), Color::SKY, 2.5);
    keys.iter().for_each(|&key| canvas.dot(key, 10.0, Color::ORANGE));
    curve.iter().map(|point| point.push(0.0)).collect()
}
