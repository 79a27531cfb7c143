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

/// A check of one point for a special case, so that a slip there does not cost the whole rule.
pub fn special<I: Serialize + for<'a> Deserialize<'a>, O: Serialize + for<'a> Deserialize<'a>>(
    name: &str,
    situation: &'static str,
    inputs: impl Fn(&mut Random) -> Vec<I> + 'static,
    probe: impl Fn(&Rules, &I) -> O + 'static,
) -> Check<Rules, I, O> {
    Check::new(name, 1, inputs, probe).covers(situation).snapshot(Tolerance::FIVE_DIGITS)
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

/// A graph of some keys, joined by thin lines, and of the points that a rule makes from them.
pub fn draw_graph(caption: &str, keys: &[Point], result: &[Point]) -> Figure {
    let mut figure = Figure::graph(caption, "time (s)", "value");
    figure.line(keys.iter().copied(), "", Color::ORANGE.faded(0.4));
    for (index, &key) in keys.iter().enumerate() {
        figure.dot(key, &index.to_string(), Color::ORANGE);
    }
    figure.curve(result.iter().copied(), "curve", Color::SKY);
    result.iter().for_each(|&point| figure.speck(point, Color::INK));
    figure
}
