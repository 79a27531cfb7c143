//! The film's camera: where it starts, and how it is keyed.

use std::f64::consts::TAU;

use authoring::Command;
use authoring::params::Value;
use authoring::prelude::*;

use super::Animator;
use crate::Point;
use crate::motion::{Motion, Polyline};
use crate::project::{camera_from, camera_values};

/// About where the keyed camera is, or with no keys a view of the whole model.
pub fn first_view(cx: &Context<Animator>) -> Camera {
    if !cx.document.0.has_camera_keys() {
        let model = &cx.document.rig().model;
        let (centre, diagonal) = ((model.bounds.0 + model.bounds.1) / 2.0, (model.bounds.1 - model.bounds.0).norm());
        return match cx.document.1.model {
            None => Camera::orbit([0.0, 1.3, 0.0], 7.0),
            Some(_) => Camera::orbit(centre, 1.5 * diagonal.max(model.size())),
        };
    }
    camera_from(cx.document.0.camera.each_ref().map(|curve| match curve.points() {
        keys if keys.is_empty() => curve.rest,
        keys => Polyline::new(keys).value(cx.time),
    }))
}

/// Whether the view is through the keyed camera.
pub fn is_directed(cx: &Context<Animator>) -> bool {
    cx.params.keyed_camera && cx.document.0.has_camera_keys()
}

/// What the camera's channels say at `time`.
pub fn camera_channels(motion: &Motion, time: f64) -> [f64; 6] {
    std::array::from_fn(|index| motion.value(motion.source.curves.len() + index, time))
}

impl Animator {
    pub(super) fn camera_controls(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        let first = cx.document.0.curves.len();
        if panel.button("Key this view") {
            let keyed = camera_channels(&self.editor.motion(&cx.document.0, &cx.rules), cx.time);
            let mut values = if is_directed(cx) { keyed } else { camera_values(panel.camera()) };
            if cx.document.0.has_camera_keys() {
                // Whole turns make no difference to the view, but the camera would spin through them.
                values[0] += TAU * ((keyed[0] - values[0]) / TAU).round();
            }
            self.editor.show(first..first + values.len());
            for (channel, value) in (first..).zip(values) {
                self.editor.set(&mut cx.document.0, channel, Point::new(cx.time, value), 0.5 / cx.params.fps, false);
            }
            cx.request(Command::Set("keyed_camera".into(), Value::Flag(true)));
        }
        panel.same_line();
        if panel.button("Show its curves") {
            self.editor.show(first..first + cx.document.0.camera.len());
        }
        panel.text("Drag the background to find a new view to key.");
    }
}
