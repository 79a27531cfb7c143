//! Changes to a project's keys.

use authoring::attempt;
use numerics::nalgebra::Vector2;

use super::guides::snapped;
use super::{Editor, KeyId, Tool};
use crate::project::{Curve, Key, Kind, MAX_KEYS, MAX_KEYS_A_CURVE, MAX_PINS_A_CURVE, Project, storable};
use crate::{Point, Rules};

impl Editor {
    /// Gives a channel a value at a time: by a key, or if `as_pin` by a pin. One within `slack` seconds is replaced.
    pub fn set(&mut self, project: &mut Project, channel: usize, point: Point, slack: f64, as_pin: bool) {
        let point = Point::new(point.x.clamp(0.0, project.length), storable(point.y));
        let Some(curve) = self.with_room(project, channel) else { return };
        self.selected.retain(|&(selected, _)| selected != channel);
        if !as_pin {
            self.selected.insert((channel, curve.set(point.x, point.y, slack)));
            return;
        }
        let had_room = curve.pin(point, slack);
        if !had_room {
            self.refusal = Some(format!("A curve may have at most {MAX_PINS_A_CURVE} pins."));
        }
    }

    /// Adds what the tool says to the active curve.
    pub(super) fn add(&mut self, project: &mut Project, rules: &Rules, point: Point) {
        let (channel, length, point) =
            (self.active, project.length, Point::new(snapped(point.x, self.frame_rate()), point.y));
        self.selected.clear();
        self.shown.insert(channel);
        if self.tool != Tool::Dummy {
            return self.set(project, channel, point, if self.snaps { 1e-6 } else { 0.0 }, self.tool == Tool::Pin);
        }
        let time = point.x.clamp(0.0, length);
        let Some(curve) = self.with_room(project, channel) else { return };
        let was_split = split_bezier(curve, time, length, rules).is_some();
        if !was_split {
            let index = curve.insert(Key { dummy: true, ..Key::at(time, 0.0) });
            self.selected.insert((channel, index));
        }
    }

    pub(super) fn delete_selected(&mut self, project: &mut Project) {
        self.gesture = None;
        for (channel, index) in std::mem::take(&mut self.selected).into_iter().rev() {
            if let Some(curve) = project.channel_mut(channel).filter(|curve| index < curve.keys.len()) {
                curve.keys.remove(index);
            }
        }
    }

    pub(super) fn with_room<'a>(&mut self, project: &'a mut Project, channel: usize) -> Option<&'a mut Curve> {
        let most_added = project.channel(channel)?.degree;
        if !project.has_room(channel, most_added) {
            self.refusal =
                Some(format!("A curve may have at most {MAX_KEYS_A_CURVE} keys, and an animation {MAX_KEYS}."));
            return None;
        }
        project.channel_mut(channel)
    }
}

/// Moves keys from their `places` by `offset`. They keep their order, so the others and the animation's ends stop them.
pub fn move_keys(project: &mut Project, places: &[(KeyId, Point)], offset: Vector2<f64>) {
    let length = project.length;
    let runs = || places.chunk_by(|(a, _), (b, _)| *b == (a.0, a.1 + 1));
    let room = |project: &Project, run: &[(KeyId, Point)]| {
        let ((channel, first), (_, last)) = (run[0].0, run[run.len() - 1].0);
        let time = |index: usize| Some(project.channel(channel)?.keys.get(index)?.point.x);
        (first.checked_sub(1).and_then(time).unwrap_or(0.0), time(last + 1).unwrap_or(length))
    };
    let delay = runs().fold(offset.x, |delay, run| {
        let (earliest, latest) = room(project, run);
        delay.max(earliest - run[0].1.x).min(latest - run[run.len() - 1].1.x)
    });
    for run in runs() {
        let (earliest, latest) = room(project, run);
        for &((channel, index), place) in run {
            if let Some(key) = project.channel_mut(channel).and_then(|curve| curve.keys.get_mut(index)) {
                key.point = Point::new((place.x + delay).max(earliest).min(latest), storable(place.y + offset.y));
                key.dummy = false;
            }
        }
    }
}

/// Cuts the Bézier segment that holds `time` in two. `None` if there is none, or the cut would change the curve.
fn split_bezier(curve: &mut Curve, time: f64, length: f64, rules: &Rules) -> Option<()> {
    if curve.kind != Kind::Bezier || curve.smooth {
        return None;
    }
    let (mut controls, degree) = (curve.points(), curve.degree);
    let closes = curve.wrap && controls.len().is_multiple_of(degree);
    if closes {
        controls.push(controls.first()? + Point::new(length, 0.0));
    }
    let holds = |segment: &[Point]| segment[0].x < time && time < segment[degree].x;
    let first = degree * controls.windows(degree + 1).step_by(degree).position(holds)?;
    let split = |controls: &[Point], u: f64| rules.de_casteljau(controls, u);
    let halves = attempt(|| rules.dummy_key(&controls[first..=first + degree], time, &split))?;
    let inner = halves.get(1..2 * degree).filter(|inner| inner.iter().all(|point| point.x <= length))?;

    let indices: Vec<_> = curve.real_keys().map(|(index, _)| index).collect();
    let (start, end) = (controls[first].x, controls[first + degree].x);
    let keys = inner.iter().scan(start, |time, point| {
        *time = point.x.max(*time).min(end);
        Some(Key::at(*time, point.y))
    });
    let replaced = indices[first] + 1..indices[first + degree - 1] + 1;
    let dummies: Vec<_> = curve.keys.splice(replaced, keys).filter(|key| key.dummy).collect();
    curve.keys.extend(dummies);
    curve.sort();
    Some(())
}
