//! The curve editor that `curves` and `animator` share: a graph in the pane, and controls in the panel.

mod clipboard;
mod draw;
mod edits;
mod gestures;
mod graph;
mod guides;
mod panel;
mod sheet;

use std::collections::BTreeSet;
use std::rc::Rc;

pub use draw::InGhost;
use gestures::Gesture;
use graph::{Graph, Window};
pub use guides::Guides;
use serde::{Deserialize, Serialize};

use crate::motion::{Motion, MotionCache, OnFault};
use crate::project::{Key, Project};
use crate::{Point, Rules};

/// The editor's gestures, for a scene's help sheet.
pub const HELP: [(&str, &str); 12] = [
    ("double-click, ctrl+click", "add a key to the active curve"),
    ("click a curve", "make it the active one"),
    ("drag a key", "move the selected keys (with shift, along one axis)"),
    ("drag the background", "select the keys in a box (with shift, as well)"),
    ("right-click, Delete", "remove a key, handle or pin; remove the selected keys"),
    ("drag the time ruler", "move the time cursor"),
    ("wheel", "zoom the graph (with shift only time, with ctrl only values)"),
    ("right drag", "move the graph"),
    ("a", "fit the graph to its curves"),
    ("d", "switch between the graph and the dope sheet"),
    ("ctrl+c, ctrl+x, ctrl+v", "copy or cut the selected keys; paste them at the time cursor"),
    ("ctrl+a", "select every key in view"),
];

authoring::choice! {
    #[derive(Default, Serialize, Deserialize)]
    pub enum Tool {
        #[default]
        Key = "a key",
        Dummy = "a dummy key",
        Pin = "a pin",
    }
}

/// A channel, and the index of one of its keys.
type KeyId = (usize, usize);

#[derive(Default, Serialize, Deserialize)]
pub struct Editor {
    shown: BTreeSet<usize>,
    /// The channel that new keys and the panel's options go to.
    active: usize,
    selected: BTreeSet<KeyId>,
    /// What a double click adds.
    tool: Tool,
    /// The part of the graph in view, or `None` while it fits itself to the curves.
    window: Option<Window>,
    /// Whether a change of length keeps the keys at their times.
    keeps_times: bool,
    /// Why the last edit was refused.
    refusal: Option<String>,
    /// The scene keeps these up to date.
    pub guides: Guides,
    /// Whether keys that are added or dragged land on frames.
    pub snaps: bool,
    /// Whether the pane shows the dope sheet rather than the graph.
    is_sheet: bool,
    sheet_window: Option<Window>,
    rows_scrolled: usize,
    /// The keys that were last copied, each with its channel.
    copied: Vec<(usize, Key)>,
    #[serde(skip)]
    gesture: Option<Gesture>,
    #[serde(skip)]
    cache: MotionCache,
}

impl Editor {
    pub fn showing(channels: impl IntoIterator<Item = usize>) -> Self {
        let mut editor = Self::default();
        editor.show(channels);
        editor
    }

    pub fn show(&mut self, channels: impl IntoIterator<Item = usize>) {
        self.shown = channels.into_iter().collect();
        self.active = self.shown.first().copied().unwrap_or(self.active);
        (self.selected, self.window, self.refusal) = (BTreeSet::new(), None, None);
    }

    pub fn shown(&self) -> &BTreeSet<usize> {
        &self.shown
    }

    /// Makes a channel the active one, if it is in view.
    pub fn activate(&mut self, channel: usize) {
        self.active = self.shown.get(&channel).copied().unwrap_or(self.active);
    }

    /// Lets the graph fit itself to the curves again.
    pub fn fit(&mut self) {
        self.window = None;
    }

    pub fn deselect(&mut self) {
        self.selected.clear();
    }

    pub fn refuse(&mut self, why: impl Into<String>) {
        self.refusal = Some(why.into());
    }

    pub fn refusal(&self) -> Option<&String> {
        self.refusal.as_ref()
    }

    /// The curves as well as the rules can evaluate them. This never fails, so the editor works with any rules.
    pub fn motion(&self, project: &Project, rules: &Rules) -> Rc<Motion> {
        self.cache.get(project, rules, OnFault::StandIn)
    }

    /// The curves as the rules evaluate them. A required rule that is missing or fails stops the scene.
    pub fn exact_motion(&self, project: &Project, rules: &Rules) -> Rc<Motion> {
        self.cache.get(project, rules, OnFault::Stop)
    }

    /// Drops the selection and the cache. After an undo or a rebuild, keys may have other indices.
    pub fn forget_keys(&mut self) {
        (self.selected, self.gesture, self.cache) = Default::default();
    }

    /// The same, and drops the copied keys too, for when channels have other indices.
    pub fn forget_channels(&mut self) {
        self.forget_keys();
        self.copied.clear();
    }

    /// Returns whether the editor used the key.
    pub fn key(&mut self, project: &mut Project, key: &authoring::Key, time: f64) -> bool {
        match (key.name.as_str(), key.modifiers.ctrl) {
            ("a", false) => (self.window, self.sheet_window) = (None, None),
            ("a", true) => self.select_all(project),
            ("c", true) => self.copy(project),
            ("x", true) => {
                self.copy(project);
                self.delete_selected(project);
            }
            ("v", true) => self.paste(project, time),
            ("d", false) => (self.is_sheet, self.gesture) = (!self.is_sheet, None),
            ("delete" | "backspace", _) => self.delete_selected(project),
            ("escape", _) => self.selected.clear(),
            _ => return false,
        }
        true
    }

    /// The shown channels that exist, with the active one last, so that it is drawn on top and picked first.
    fn in_view(&self, motion: &Motion) -> Vec<usize> {
        let mut channels: Vec<_> = self.shown.range(..motion.tracks.len()).copied().collect();
        channels.sort_by_key(|&channel| channel == self.active);
        channels
    }

    fn graph(&self, motion: &Motion, size: Point) -> Graph {
        Graph::new(self.window.unwrap_or_else(|| self.fitted_window(motion)), size)
    }
}

/// Where each of a channel's keys is drawn. A dummy rides on the curve.
fn key_places(motion: &Motion, channel: usize) -> impl Iterator<Item = Point> {
    let keys = motion.source.channel(channel).into_iter().flat_map(|curve| &curve.keys);
    keys.map(move |key| if key.dummy { Point::new(key.point.x, motion.value(channel, key.point.x)) } else { key.point })
}
