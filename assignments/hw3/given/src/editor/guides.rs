//! What a scene tells the editor about its channels, and the frames and limits that follow from it.

use authoring::{Align, Canvas, Color};
use serde::{Deserialize, Serialize};

use super::Editor;
use super::graph::{Graph, RULERS, Window};
use crate::Point;
use crate::motion::Motion;
use crate::project::Project;

/// The height of the strip that the curves' names take, in pixels. Dashes there would strike them out.
const LEGEND: f64 = 20.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Guides {
    /// The frame rate that keys snap to.
    pub fps: f64,
    /// The least and greatest value of each of the first channels.
    pub limits: Vec<[f64; 2]>,
    /// Channels that share a row of the dope sheet, with its name.
    pub groups: Vec<(String, Vec<usize>)>,
}

/// The time of the nearest frame, if there is a frame rate.
pub fn snapped(time: f64, frame_rate: Option<f64>) -> f64 {
    frame_rate.map_or(time, |fps| (time * fps).round() / fps)
}

impl Editor {
    /// The frame rate, if keys snap to it.
    pub(super) fn frame_rate(&self) -> Option<f64> {
        Some(self.guides.fps).filter(|&fps| self.snaps && fps > 0.0)
    }

    /// Why a selected key will not move the model as its maker may expect.
    pub fn advice(&self, project: &Project) -> Option<String> {
        self.selected.iter().find_map(|&(channel, index)| {
            let (curve, &[least, most]) = (project.channel(channel)?, self.guides.limits.get(channel)?);
            let (name, key) = (&curve.name, curve.keys.get(index).filter(|key| !key.dummy)?.point);
            if !(least..=most).contains(&key.y) {
                return Some(format!(
                    "A key of `{name}` is past its limits, {least} to {most}. The model stops there."
                ));
            }
            let is_alone = curve.keys.len() == 1 && key.x > 0.0 && key.y != curve.rest;
            is_alone.then(|| format!("`{name}` has one key, so it never moves. Key another pose at another time."))
        })
    }

    /// A window on the curves in view. While none of them moves, it shows where the active one may go.
    pub(super) fn fitted_window(&self, motion: &Motion) -> Window {
        let channels = self.in_view(motion);
        let moves = |&channel: &usize| {
            let line = &motion.tracks[channel].line;
            line.between(0.0, motion.source.length).any(|point| point.y != line.value(0.0))
        };
        let limits = self.guides.limits.get(self.active).filter(|_| !channels.iter().any(moves));
        Window::around(motion, &channels, limits.map_or(&[], |limits| limits))
    }

    /// Dashes each limit in its curve's colour, and shades what lies beyond the active curve's.
    pub(super) fn draw_limits(&self, canvas: &mut Canvas, graph: &Graph, motion: &Motion) {
        for channel in self.in_view(motion) {
            let Some(&limits) = self.guides.limits.get(channel) else { continue };
            let (color, is_active) = (Color::nth(channel), channel == self.active);
            for (limit, beyond) in limits.into_iter().zip([0.0, graph.size.y]) {
                let y = graph.pixel(Point::new(graph.window.low.x, limit)).y.clamp(-2.0, graph.size.y + 2.0);
                if is_active {
                    canvas.rectangle([0.0, y], [graph.size.x, beyond], Color::MUTED.faded(0.1));
                }
                if y > graph.size.y - LEGEND {
                    continue;
                }
                // Curves that share a limit take turns along it.
                for x in (RULERS.x as usize + 8 * (channel % 3)..graph.size.x as usize).step_by(24) {
                    canvas.line(
                        [x as f64, y],
                        [x as f64 + 6.0, y],
                        color.faded(if is_active { 0.9 } else { 0.55 }),
                        1.0,
                    );
                }
            }
            if is_active {
                let text = format!("limits {} to {}", limits[0], limits[1]).replace('-', "−");
                canvas.label([graph.size.x, RULERS.y + 10.0], text, color, Align::Left);
            }
        }
    }
}
