//! Immediate-mode controls that cross a process boundary.
//!
//! A scene's `panel` runs once for each picture, to list its controls, and once more when one of them is used. A
//! control is known by its label. Text after `##` tells equal labels apart and is not shown.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::params::{Domain, ParamType, Value};
use crate::{Camera, Color};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Widget {
    Text(String, Option<Color>),
    Button(String),
    Edit { label: String, domain: Domain, value: Value },
    Item { label: String, selected: bool, swatch: Color },
    Pattern { rows: usize, columns: usize, cells: Vec<(usize, usize, Color)> },
    SameLine,
    Section { title: String, open: bool, widgets: Vec<Widget> },
}

pub struct Panel {
    pub(crate) widgets: Vec<Widget>,
    used: Option<(String, Value)>,
    camera: Camera,
}

impl Panel {
    pub(crate) fn new(camera: Camera, used: Option<(String, Value)>) -> Self {
        Self { widgets: Vec::new(), used, camera }
    }

    /// The user's camera.
    pub fn camera(&self) -> Camera {
        self.camera
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.widgets.push(Widget::Text(text.into(), None));
    }

    pub fn colored_text(&mut self, text: impl Into<String>, color: Color) {
        self.widgets.push(Widget::Text(text.into(), Some(color)));
    }

    /// Puts the next control beside the last one, if it fits.
    pub fn same_line(&mut self) {
        self.widgets.push(Widget::SameLine);
    }

    /// Returns whether it was clicked.
    pub fn button(&mut self, label: &str) -> bool {
        self.widgets.push(Widget::Button(label.into()));
        self.take_use(label).is_some()
    }

    /// A row of a list, with a colour swatch. Returns whether it was clicked.
    pub fn item(&mut self, label: &str, selected: bool, swatch: Color) -> bool {
        self.widgets.push(Widget::Item { label: label.into(), selected, swatch });
        self.take_use(label).is_some()
    }

    /// A slider for an `f64`, `usize` or `u64`. Returns whether it changed.
    pub fn slider<T: ParamType<Limits = (RangeInclusive<T>,)>>(
        &mut self,
        label: &str,
        value: &mut T,
        range: RangeInclusive<T>,
    ) -> bool {
        self.control(label, value, T::domain((range,)))
    }

    /// A checkbox for a `bool`, a menu for a [`choice!`](crate::choice), or a field for a `String`. Returns whether it
    /// changed.
    pub fn edit<T: ParamType<Limits = ()>>(&mut self, label: &str, value: &mut T) -> bool {
        self.control(label, value, T::domain(()))
    }

    /// A menu of `options`. Returns whether `chosen` changed.
    pub fn menu(&mut self, label: &str, chosen: &mut usize, options: &[&str]) -> bool {
        let mut name = options.get(*chosen).copied().unwrap_or_default().to_owned();
        let changed = self.control(label, &mut name, Domain::Choice(options.iter().map(ToString::to_string).collect()));
        *chosen = options.iter().position(|option| *option == name).unwrap_or(*chosen);
        changed
    }

    /// A picture of a sparse matrix: its filled cells as (row, column, colour).
    pub fn pattern(&mut self, rows: usize, columns: usize, cells: Vec<(usize, usize, Color)>) {
        self.widgets.push(Widget::Pattern { rows, columns, cells });
    }

    /// Controls under a heading that folds. `open` is how it starts.
    pub fn section(&mut self, title: &str, open: bool, contents: impl FnOnce(&mut Self)) {
        let outer = std::mem::take(&mut self.widgets);
        contents(self);
        let widgets = std::mem::replace(&mut self.widgets, outer);
        self.widgets.push(Widget::Section { title: title.into(), open, widgets });
    }

    fn control<T: ParamType>(&mut self, label: &str, value: &mut T, domain: Domain) -> bool {
        self.widgets.push(Widget::Edit { label: label.into(), domain, value: value.to_value() });
        let Some(new) = self.take_use(label).and_then(|new| T::from_value(&new)) else { return false };
        *value = new;
        true
    }

    fn take_use(&mut self, label: &str) -> Option<Value> {
        self.used.take_if(|(used, _)| used == label).map(|(_, value)| value)
    }
}
