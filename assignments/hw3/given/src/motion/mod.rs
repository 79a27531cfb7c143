//! A project's curves, evaluated by the student's rules.

mod beziers;
mod extras;
mod polyline;

use std::cell::RefCell;
use std::rc::Rc;

use authoring::{RuleTable, attempt, catch};
use numerics::nalgebra::Vector2;
pub use polyline::Polyline;

use crate::Rules;
use crate::project::{Curve, Kind, Project};

/// A point of a curve: `x` is a time in seconds, and `y` is the value then.
pub type Point = Vector2<f64>;

/// A function that gives a value at a time.
pub type Signal<'a> = &'a dyn Fn(f64) -> f64;

/// A function that cuts a Bézier curve at u, and gives the control points of both parts.
pub type Split<'a> = &'a dyn Fn(&[Point], f64) -> [Vec<Point>; 2];

/// How many straight pieces to draw a cubic with. The grader accepts any number from 24 up.
pub const SAMPLES: usize = 64;

/// The linear curve through one or more `keys`. Wrapped, it runs on to the first key of the next cycle, and comes from
/// the last key of the cycle before.
pub fn linear(keys: &[Point], length: f64, wrap: bool) -> Vec<Point> {
    if !wrap {
        return keys.to_vec();
    }
    let (first, last) = (keys[0], keys[keys.len() - 1]);
    [&[Point::new(last.x - length, last.y)], keys, &[Point::new(first.x + length, first.y)]].concat()
}

/// One evaluated channel.
pub struct Track {
    /// The samples before any point was dropped, and before any warp.
    pub raw: Vec<Point>,
    pub line: Polyline,
    /// Whether a rule was missing or failed, so that something simpler stands in.
    pub is_stand_in: bool,
}

pub struct Motion {
    /// What was evaluated.
    pub source: Project,
    /// The track of each channel.
    pub tracks: Vec<Rc<Track>>,
}

/// What to do when a rule fails.
#[derive(Clone, Copy, PartialEq)]
pub enum OnFault {
    /// Let the fault through, for the window to report. An unwritten extra is still only noted.
    Stop,
    /// Use something simpler, so that the editor goes on working.
    StandIn,
}

/// The latest motion, so that a curve is evaluated again only when it has changed.
#[derive(Default)]
pub struct MotionCache(RefCell<Option<Rc<Motion>>>);

impl MotionCache {
    pub fn get(&self, project: &Project, rules: &Rules, on_fault: OnFault) -> Rc<Motion> {
        let old = self.0.borrow().clone();
        let will_do = |old: &Rc<Motion>| {
            old.source == *project
                && (on_fault == OnFault::StandIn || !old.tracks.iter().any(|track| track.is_stand_in))
        };
        if let Some(old) = old.clone().filter(will_do) {
            return old;
        }
        let old = old.filter(|old| (old.source.length, old.source.settings) == (project.length, project.settings));
        let track = |(channel, curve)| {
            let same = old.as_ref().filter(|old| old.source.channel(channel) == Some(curve));
            let kept = same.map(|old| old.tracks[channel].clone()).filter(|track| !track.is_stand_in);
            kept.unwrap_or_else(|| Rc::new(Track::new(curve, project, rules, on_fault)))
        };
        let tracks = project.channels().enumerate().map(track).collect();
        self.0.borrow_mut().insert(Rc::new(Motion { source: project.clone(), tracks })).clone()
    }
}

impl Motion {
    /// A channel's value at a time. Past the end of the animation, a wrapped channel repeats.
    pub fn value(&self, channel: usize, time: f64) -> f64 {
        let repeats = time > self.source.length && self.source.channel(channel).is_some_and(|curve| curve.wrap);
        let time = if repeats { time % self.source.length } else { time };
        self.tracks.get(channel).map_or(0.0, |track| track.line.value(time))
    }
}

impl Track {
    pub fn new(curve: &Curve, project: &Project, rules: &Rules, on_fault: OnFault) -> Self {
        let (length, mut keys) = (project.length, curve.points());
        let is_keyed = !keys.is_empty();
        if !is_keyed {
            keys.push(Point::new(0.0, curve.rest));
        }
        let mut is_stand_in = false;
        let mut stage = |work: &dyn Fn() -> Option<Vec<Point>>| {
            let done = if on_fault == OnFault::Stop { work() } else { catch(Rules::RULES, work).ok().flatten() };
            is_stand_in |= done.is_none();
            done
        };
        let plain = || match curve.kind {
            Kind::Bezier if is_keyed => Some(rules.bezier(&keys, length, curve.wrap)),
            Kind::BSpline if is_keyed => Some(rules.b_spline(&keys, length, curve.wrap)),
            Kind::CatmullRom if is_keyed => Some(rules.catmull_rom(&keys, length, curve.wrap)),
            _ => Some(linear(&keys, length, curve.wrap)),
        };
        let has_extras = !curve.is_plain() && keys.len() > 1;
        let extra = if has_extras { stage(&|| attempt(|| extras::evaluate(curve, length, rules))) } else { None };
        let can_turn_back = match curve.kind {
            Kind::Linear | Kind::Bezier | Kind::BSpline => false,
            Kind::CatmullRom => is_keyed && (curve.wrap || keys.len() >= 4),
            Kind::C2 | Kind::FourPoint | Kind::Mask => extra.is_some(),
        };
        let raw = extra.or_else(|| stage(&plain)).unwrap_or_else(|| linear(&keys, length, curve.wrap));

        let mut points = raw.clone();
        if can_turn_back && let Some(forward) = stage(&|| Some(rules.forward_only(&raw))) {
            points = forward;
            // The last key may have been dropped, but its value is still the one that holds after it.
            if !curve.wrap {
                points.extend(keys.last());
            }
        }
        let mut line = Polyline::new(points);
        if !curve.pins.is_empty() {
            line = stage(&|| attempt(|| extras::warped(&line, curve, project, rules))).map_or(line, Polyline::new);
        }
        Self { raw, line, is_stand_in }
    }
}

/// The points of one cycle, repeated from `cycles` cycles before it to as many after it.
pub(crate) fn tiled(points: &[Point], length: f64, cycles: i32) -> Vec<Point> {
    let shifted = |cycle| points.iter().map(move |point| Point::new(point.x + f64::from(cycle) * length, point.y));
    (-cycles..=cycles).flat_map(shifted).collect()
}

/// The points of one cycle, with `margin` more from the neighbouring cycles on each side.
pub(crate) fn surrounded(points: &[Point], length: f64, margin: usize) -> Vec<Point> {
    let cycles = margin.div_ceil(points.len());
    tiled(points, length, cycles as i32)[cycles * points.len() - margin..][..points.len() + 2 * margin].to_vec()
}

/// The parameters at which a segment is sampled, after its start.
fn parameters() -> impl Iterator<Item = f64> {
    (1..=SAMPLES).map(|piece| piece as f64 / SAMPLES as f64)
}
