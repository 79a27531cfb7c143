//! The mouse in the graph.

use std::collections::BTreeSet;

use authoring::{Button, Phase, Pointer};
use numerics::nalgebra::Vector2;

use super::edits::move_keys;
use super::graph::{Graph, RULERS, Window};
use super::guides::snapped;
use super::{Editor, KeyId, key_places};
use crate::motion::Motion;
use crate::project::{Project, storable};
use crate::{Point, Rules};

/// How near the cursor must be to take hold of something, in pixels.
pub const REACH: f64 = 9.0;
/// A click that strays by fewer pixels than this moves nothing.
const DRAG_THRESHOLD: f64 = 3.0;

/// A drag that is under way. `from` and `to` are in pixels.
pub enum Gesture {
    /// Moves keys, from the places that they had at the press.
    Keys {
        from: Vector2<f64>,
        places: Vec<(KeyId, Point)>,
        has_moved: bool,
    },
    /// `side` is 1 for the tip ahead of the key, and −1 for the one behind.
    Handle {
        key: KeyId,
        side: f64,
    },
    Pin {
        channel: usize,
        index: usize,
    },
    Box {
        from: Vector2<f64>,
        to: Vector2<f64>,
        kept: BTreeSet<KeyId>,
    },
    Pan {
        from: Vector2<f64>,
        window: Window,
    },
    Scrub,
}

#[derive(Clone, Copy)]
enum Target {
    Key(KeyId),
    Handle(KeyId, f64),
    Pin(usize, usize),
}

impl Editor {
    /// Handles an event in the pane. Returns a time if the user has moved the time cursor there.
    pub fn pointer(&mut self, project: &mut Project, rules: &Rules, pointer: &Pointer) -> Option<f64> {
        let motion = self.motion(project, rules);
        let graph = match self.is_sheet {
            true => self.point_at_sheet(project, &motion, pointer.pane?, pointer),
            false => self.point_at_graph(project, rules, &motion, pointer.pane?, pointer),
        };
        matches!(self.gesture, Some(Gesture::Scrub)).then(|| graph.point(pointer.flat()).x.clamp(0.0, project.length))
    }

    /// Handles an event, and returns the graph that places its times.
    fn point_at_graph(
        &mut self,
        project: &mut Project,
        rules: &Rules,
        motion: &Motion,
        size: Point,
        pointer: &Pointer,
    ) -> Graph {
        let (graph, pixel) = (self.graph(motion, size), pointer.flat());
        match pointer.phase {
            Phase::Wheel(notches) => {
                let is_held = [pointer.modifiers.ctrl, pointer.modifiers.shift];
                let factors = is_held.map(|is_held| if is_held { 1.0 } else { 1.15f64.powf(notches) });
                self.window = Some(graph.window.zoomed(graph.point(pixel), factors.into()));
            }
            Phase::Press | Phase::DoublePress => {
                // A graph that fitted itself during a drag would slide away under the cursor.
                (self.window, self.refusal) = (Some(graph.window), None);
                self.gesture = self.press(project, rules, motion, &graph, pointer);
            }
            Phase::Drag => self.drag(project, motion, &graph, pointer),
            Phase::Release => {
                let was_dragging = matches!(self.gesture.take(), Some(Gesture::Keys { has_moved: true, .. }));
                let is_lost = |(key, place)| self.selected.contains(&key) && !graph.holds(graph.pixel(place));
                if was_dragging && self.keys_in_view(motion).any(is_lost) {
                    self.fit();
                }
            }
        }
        graph
    }

    fn press(
        &mut self,
        project: &mut Project,
        rules: &Rules,
        motion: &Motion,
        graph: &Graph,
        pointer: &Pointer,
    ) -> Option<Gesture> {
        let (from, shift) = (pointer.flat(), pointer.modifiers.shift);
        match (pointer.button, self.target(motion, graph, from)) {
            (Button::Left, _) if from.y < RULERS.y => return Some(Gesture::Scrub),
            (Button::Left, Some(Target::Key(key))) => {
                if !shift && !self.selected.contains(&key) {
                    self.selected.clear();
                }
                self.selected.insert(key);
                self.active = key.0;
                let places = self.keys_in_view(motion).filter(|(key, _)| self.selected.contains(key)).collect();
                return Some(Gesture::Keys { from, places, has_moved: false });
            }
            (Button::Left, Some(Target::Handle(key, side))) => return Some(Gesture::Handle { key, side }),
            (Button::Left, Some(Target::Pin(channel, index))) => return Some(Gesture::Pin { channel, index }),
            (Button::Left, None) if pointer.phase == Phase::DoublePress || pointer.modifiers.ctrl => {
                self.add(project, rules, graph.point(from));
            }
            (Button::Left, None) => {
                let gap = |channel: usize| {
                    let [start, end] = [-REACH, REACH].map(|offset| graph.point(from).x + offset / graph.scale.x);
                    let near: Vec<_> =
                        motion.tracks[channel].line.between(start, end).map(|p| graph.pixel(p).y).collect();
                    (near.iter().copied().fold(f64::MAX, f64::min) - from.y)
                        .max(from.y - near.iter().copied().fold(f64::MIN, f64::max))
                };
                let under = self.in_view(motion).into_iter().rfind(|&channel| gap(channel) < REACH / 2.0);
                self.active = under.unwrap_or(self.active);
                if !shift {
                    self.selected.clear();
                }
                return Some(Gesture::Box { from, to: from, kept: self.selected.clone() });
            }
            (Button::Right, Some(Target::Key(key))) => {
                self.selected = [key].into();
                self.delete_selected(project);
            }
            (Button::Right, Some(Target::Handle((channel, index), _))) => {
                project.channel_mut(channel)?.keys[index].handle = None;
            }
            (Button::Right, Some(Target::Pin(channel, index))) => {
                project.channel_mut(channel)?.pins.remove(index);
            }
            _ => return Some(Gesture::Pan { from, window: graph.window }),
        }
        None
    }

    pub(super) fn drag(&mut self, project: &mut Project, motion: &Motion, graph: &Graph, pointer: &Pointer) {
        let (pixel, point) = (pointer.flat(), graph.point(pointer.flat()));
        let keys: Vec<_> = self.keys_in_view(motion).collect();
        let frame_rate = self.frame_rate();
        match &mut self.gesture {
            Some(Gesture::Keys { from, places, has_moved }) => {
                let mut pull = pixel - *from;
                *has_moved |= pull.norm() >= DRAG_THRESHOLD;
                if pointer.modifiers.shift {
                    let lesser = pull.iamin();
                    pull[lesser] = 0.0;
                }
                let mut offset =
                    Vector2::new(pull.x, if self.is_sheet { 0.0 } else { pull.y }).component_div(&graph.scale);
                if let Some((_, first)) = places.first().filter(|_| pull.x != 0.0) {
                    offset.x = snapped(first.x + offset.x, frame_rate) - first.x;
                }
                if *has_moved {
                    move_keys(project, places, offset);
                }
            }
            &mut Some(Gesture::Handle { key: (channel, index), side }) => {
                if let Some(key) = project.channel_mut(channel).and_then(|curve| curve.keys.get_mut(index)) {
                    key.handle = Some((side * (point - key.point)).map(storable));
                }
            }
            &mut Some(Gesture::Pin { channel, index }) => {
                if let Some(pin) = project.channel_mut(channel).and_then(|curve| curve.pins.get_mut(index)) {
                    pin.y = storable(point.y);
                }
            }
            Some(Gesture::Box { from, to, kept }) => {
                *to = pixel;
                let is_inside = |place: Point| from.inf(to) <= graph.pixel(place) && graph.pixel(place) <= from.sup(to);
                let boxed = keys.into_iter().filter(|&(_, place)| is_inside(place)).map(|(key, _)| key);
                self.selected = boxed.chain(kept.iter().copied()).collect();
            }
            Some(Gesture::Pan { from, window }) => {
                self.window = Some(Window { low: window.low - (pixel - *from).component_div(&graph.scale), ..*window });
            }
            Some(Gesture::Scrub) | None => {}
        }
    }

    fn keys_in_view(&self, motion: &Motion) -> impl Iterator<Item = (KeyId, Point)> {
        let keys_of =
            |channel| key_places(motion, channel).enumerate().map(move |(key, place)| ((channel, key), place));
        self.in_view(motion).into_iter().flat_map(keys_of)
    }

    /// The nearest thing within reach. Among equals, the one that is drawn last.
    fn target(&self, motion: &Motion, graph: &Graph, pixel: Vector2<f64>) -> Option<Target> {
        let mut targets = Vec::new();
        for (key @ (channel, index), place) in self.keys_in_view(motion) {
            let curve = motion.source.channel(channel)?;
            let has_handle = self.selected.contains(&key) || curve.keys[index].handle.is_some();
            if has_handle && let Some(handle) = curve.handle(index, motion.source.length) {
                targets.extend([-1.0, 1.0].map(|side| (Target::Handle(key, side), place + side * handle)));
            }
            targets.push((Target::Key(key), place));
        }
        for channel in self.in_view(motion) {
            let pins = motion.source.channel(channel)?.pins.iter().enumerate();
            targets.extend(pins.map(|(index, &pin)| (Target::Pin(channel, index), pin)));
        }
        let gaps = targets.into_iter().rev().map(|(target, place)| (target, (graph.pixel(place) - pixel).norm()));
        gaps.filter(|(_, gap)| *gap <= REACH).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(target, _)| target)
    }
}
