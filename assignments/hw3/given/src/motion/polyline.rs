//! A sampled curve, read as a function of time.

use super::Point;

/// A value as a function of time: straight between points whose times increase, and flat beyond them.
#[derive(Debug, Clone, PartialEq)]
pub struct Polyline(Vec<Point>);

impl Polyline {
    /// Where times are equal the later point wins: the earlier one moves back by the least amount possible.
    pub fn new(mut points: Vec<Point>) -> Self {
        for index in (1..points.len()).rev() {
            points[index - 1].x = points[index - 1].x.min(points[index].x.next_down());
        }
        Self(points)
    }

    pub fn points(&self) -> &[Point] {
        &self.0
    }

    pub fn value(&self, time: f64) -> f64 {
        value_before(&self.0, self.0.partition_point(|point| point.x <= time), time)
    }

    /// The part from `start` to `end`, with a point at each.
    pub fn between(&self, start: f64, end: f64) -> impl Iterator<Item = Point> {
        let inside = self.0[self.0.partition_point(|point| point.x <= start)..].iter().take_while(move |p| p.x < end);
        let at = |time| [Point::new(time, self.value(time))];
        at(start).into_iter().chain(inside.copied()).chain(at(end))
    }

    /// The value when `points`, whose time may run backwards, first go past `time`.
    pub(crate) fn first_value(points: &[Point], time: f64) -> f64 {
        value_before(points, points.iter().position(|point| point.x > time).unwrap_or(points.len()), time)
    }
}

/// The value at `time` on the piece that leads to `points[next]`.
fn value_before(points: &[Point], next: usize, time: f64) -> f64 {
    match (points[..next].last(), points.get(next)) {
        (Some(from), Some(to)) => from.y + (to.y - from.y) * ((time - from.x) / (to.x - from.x)),
        (Some(end), None) | (None, Some(end)) => end.y,
        (None, None) => 0.0,
    }
}
