//! Copying, pasting and typing keys.

use authoring::Panel;
use base::text;

use super::{Editor, KeyId};
use crate::project::{Key, Project, storable};

impl Editor {
    /// The selected keys' controls. `time` is that of the frame on show.
    pub fn key_section(&mut self, panel: &mut Panel, project: &mut Project, time: f64) {
        panel.section("Selected keys", true, |panel| {
            // The fields show the active curve's first selected key, or failing that any curve's.
            let keys = self.selected_keys(project);
            let first = keys.iter().find(|((channel, _), _)| *channel == self.active).or(keys.first()).copied();
            for (axis, label) in ["key time", "key value"].into_iter().enumerate() {
                let shown = first.map(|(_, key)| (key.point[axis] * 1e4).round() / 1e4 + 0.0);
                let mut typed = shown.map(|number| number.to_string()).unwrap_or_default();
                // Each letter arrives as it is typed, so what is not yet a number is ignored.
                match (panel.edit(label, &mut typed).then(|| text::number(typed.trim())), first) {
                    (Some(Ok(number)), Some((_, key))) if axis == 0 => self.retime(project, number - key.point.x),
                    (Some(Ok(number)), Some(((channel, _), _))) => self.revalue(project, channel, number),
                    (Some(_), None) => self.refuse("Select a key first."),
                    _ => {}
                }
            }
            if panel.button("Copy") {
                self.copy(project);
            }
            panel.same_line();
            if panel.button("Paste") {
                self.paste(project, time);
            }
            panel.same_line();
            if panel.button("Delete keys") {
                self.delete_selected(project);
            }
            panel.edit("snap to frames", &mut self.snaps);
            panel.same_line();
            panel.edit("dope sheet", &mut self.is_sheet);
        });
    }

    pub(super) fn copy(&mut self, project: &Project) {
        let keys = self.selected_keys(project);
        if keys.is_empty() {
            return self.refuse("Select some keys first.");
        }
        self.copied = keys.into_iter().map(|((channel, _), key)| (channel, key)).collect();
        self.refusal = None;
    }

    /// The earliest key lands at `time`. Keys go to the curves that they came from, but those of one curve to the active one.
    pub(super) fn paste(&mut self, project: &mut Project, time: f64) {
        let Some(&(only, _)) = self.copied.first() else { return self.refuse("Copy some keys first.") };
        let is_one_curve = self.copied.iter().all(|&(channel, _)| channel == only) && !self.is_sheet;
        let earliest = self.copied.iter().map(|(_, key)| key.point.x).fold(f64::MAX, f64::min);
        let moved = |&(channel, mut key): &(usize, Key)| {
            key.point.x += time - earliest;
            (if is_one_curve { self.active } else { channel }, key)
        };
        let (mut keys, late): (Vec<_>, Vec<_>) =
            self.copied.iter().map(moved).partition(|(_, key)| key.point.x <= project.length + 1e-9);
        self.refusal =
            (!late.is_empty()).then(|| format!("{} of the keys fell after the end, and were left out.", late.len()));
        for (channel, key) in &mut keys {
            key.point.x = key.point.x.clamp(0.0, project.length);
            if let Some(curve) = project.channel_mut(*channel) {
                curve.keys.retain(|old| (old.point.x - key.point.x).abs() > 1e-6);
            }
        }
        self.insert_and_select(project, keys);
    }

    pub(super) fn select_all(&mut self, project: &Project) {
        let channels =
            project.channels().enumerate().filter(|(channel, _)| self.is_sheet || self.shown.contains(channel));
        self.selected =
            channels.flat_map(|(channel, curve)| (0..curve.keys.len()).map(move |key| (channel, key))).collect();
    }

    /// Moves the selected keys by `delay` seconds, past their neighbours if need be, but not past the film's ends.
    fn retime(&mut self, project: &mut Project, delay: f64) {
        let (keys, length) = (self.selected_keys(project), project.length);
        let delay = keys.iter().fold(delay, |delay, (_, key)| delay.max(-key.point.x).min(length - key.point.x));
        self.delete_selected(project);
        let moved = keys.into_iter().map(|((channel, _), mut key)| {
            key.point.x = (key.point.x + delay).clamp(0.0, length);
            (channel, key)
        });
        self.insert_and_select(project, moved.collect());
    }

    /// Only one curve's keys take the value, since the others may be in other units.
    fn revalue(&mut self, project: &mut Project, channel: usize, value: f64) {
        for &(_, index) in self.selected.range((channel, 0)..(channel + 1, 0)) {
            if let Some(key) = project.channel_mut(channel).and_then(|curve| curve.keys.get_mut(index)) {
                (key.point.y, key.dummy) = (storable(value), false);
            }
        }
        self.fit();
    }

    /// Each curve's `keys` must be in order of time, so that none shifts the index of one before it.
    fn insert_and_select(&mut self, project: &mut Project, keys: Vec<(usize, Key)>) {
        (self.selected, self.gesture) = Default::default();
        for (channel, key) in keys {
            if let Some(curve) = self.with_room(project, channel) {
                self.selected.insert((channel, curve.insert(key)));
            }
        }
        self.fit();
    }

    fn selected_keys(&self, project: &Project) -> Vec<(KeyId, Key)> {
        let key = |&(channel, index): &KeyId| Some(((channel, index), *project.channel(channel)?.keys.get(index)?));
        self.selected.iter().filter_map(key).collect()
    }
}
